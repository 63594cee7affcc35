"""LSTMs over characters: a word's vector, a language model, and that model's view of a word."""

from collections.abc import Callable
from typing import Any

import numpy as np
from thinc.api import Model

from .arrays import uniform
from .characters import CHARACTERS, character_ids, shorten
from .lstm import BiLSTM
from .packing import Packing, Sequences


def CharStates(char_width: int, units: int) -> Model[list[str], Sequences]:
    """The forward and the backward state at every character of each text."""
    return Model(
        "char_states",
        _read_characters,
        init=_init_states,
        layers=[BiLSTM(char_width, units)],
        dims={"nO": 2 * units},
        params={"E": None},
    )


def CharLSTM(char_width: int, units: int) -> Model[list[str], np.ndarray]:
    """Each direction's last state over a word by itself."""
    return _over("char_lstm", _read_words, CharStates(char_width, units))


def StringEmbeddings(char_width: int, units: int) -> Model[list[list[str]], np.ndarray]:
    """Each direction's state just past each word, having read its sentence up to there."""
    return _over("string_embeddings", _read_sentences, CharStates(char_width, units))


def CharLanguageModel(char_width: int, units: int) -> Model[list[list[str]], np.ndarray]:
    """For each character, the loss of guessing it from the left plus that from the right."""
    states = CharStates(char_width, units)
    return Model("char_lm", _guess, init=_init_guesses, layers=[states], params={"W": None})


def _over(name: str, forward: Callable, states: Model) -> Model:
    dims: Any = {"nO": states.get_dim("nO")}
    return Model(name, forward, init=_init_child, layers=[states], dims=dims)


def _init_child(model: Model, X: Any = None, Y: Any = None) -> None:
    model.layers[0].initialize()


def _init_states(model: Any, X: Any = None, Y: Any = None) -> None:
    _init_child(model)
    model.set_param("E", uniform(CHARACTERS, model.layers[0].get_dim("nI"), fan_in=1))


def _init_guesses(model: Any, X: Any = None, Y: Any = None) -> None:
    _init_child(model)
    units = model.layers[0].get_dim("nO") // 2
    model.set_param("W", uniform(2, units, CHARACTERS, fan_in=units))


def _read_characters(model: Any, texts: list[str], is_train: bool) -> tuple[Sequences, Callable]:
    ids, lengths = character_ids(texts)
    characters = Sequences(model.get_param("E"), Packing(lengths.astype("intp")), ids)
    states, backprop_lstm = model.layers[0](characters, is_train)

    def backprop(d_states: np.ndarray) -> list:
        model.inc_grad("E", backprop_lstm(d_states))
        return []

    return states, backprop


def _read_words(model: Model, words: list[str], is_train: bool) -> tuple[np.ndarray, Callable]:
    states, backprop = model.layers[0]([shorten(word) or " " for word in words], is_train)
    return _pick(states, states.packing.ends - 1, states.packing.starts, backprop)


def _read_sentences(
    model: Model, sentences: list[list[str]], is_train: bool
) -> tuple[np.ndarray, Callable]:
    states, backprop = model.layers[0](_spaced(sentences), is_train)
    sizes = np.array([len(shorten(word)) + 1 for words in sentences for word in words])
    earlier_sentences = np.repeat(np.arange(len(sentences)), [len(words) for words in sentences])
    after = np.cumsum(sizes) + earlier_sentences
    return _pick(states, after, after - sizes, backprop)


def _spaced(sentences: list[list[str]]) -> list[str]:
    return [f" {' '.join(map(shorten, words))} " for words in sentences]


def _pick(
    states: Sequences, rightmost: np.ndarray, leftmost: np.ndarray, backprop_states: Callable
) -> tuple[np.ndarray, Callable]:
    units = states.table.shape[1] // 2

    def backprop(d_output: np.ndarray) -> list:
        d_states = np.zeros_like(states.table)
        d_states[rightmost, :units] = d_output[:, :units]
        d_states[leftmost, units:] = d_output[:, units:]
        return backprop_states(d_states)

    return np.hstack([states.table[rightmost, :units], states.table[leftmost, units:]]), backprop


def _guess(model: Any, sentences: list[list[str]], is_train: bool) -> tuple[np.ndarray, Callable]:
    texts, W = _spaced(sentences), model.get_param("W")
    states, backprop_states = model.layers[0](texts, is_train)
    units, edges = W.shape[1], [states.packing.starts, states.packing.ends - 1]
    inner = np.delete(np.arange(len(states.table)), np.concatenate(edges))
    truth = np.s_[:, np.arange(len(inner)), character_ids(texts)[0][inner]]
    contexts = np.stack([states.table[inner - 1, :units], states.table[inner + 1, units:]])
    scores = contexts @ W
    scores -= scores.max(axis=2, keepdims=True)
    weights = np.exp(scores)
    totals = weights.sum(axis=2)

    def backprop(d_loss: np.ndarray) -> list:
        d_scores = weights * (d_loss / totals)[..., None]
        d_scores[truth] -= d_loss
        model.inc_grad("W", contexts.mT @ d_scores)
        d_states = np.zeros_like(states.table)
        d_states[inner - 1, :units], d_states[inner + 1, units:] = d_scores @ W.mT
        return backprop_states(d_states)

    return (np.log(totals) - scores[truth]).sum(axis=0), backprop
