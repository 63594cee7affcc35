"""The layers that a config can put into `indoaryan.Encoder.v1` and `indoaryan.JoinedEmbedder.v1`.

A layer of the encoder's stack is registered as a function of its input's width.
"""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
from spacy.util import registry
from thinc.api import Model

from ..layers.attention import ChunkwiseAttention, SelfAttention
from ..layers.char_cnn import CharCNN
from ..layers.char_lstm import CharLSTM, StringEmbeddings
from ..layers.gru import BiGRU
from ..layers.lstm import BiLSTM
from ..layers.per_language import PerLanguage
from ..layers.word_table import WordTable
from .encoder import MakeLayer, WordsInContext
from .word_embedder import StaticVectors, no_gradient, on_strings

TAG_ROWS = 1024
# Training keeps the string embeddings of this many sentences, since they never change.
CACHED_SENTENCES = 200_000


@registry.layers("indoaryan.BiLSTM.v1")
def make_lstm(units: int) -> MakeLayer:
    return partial(BiLSTM, units=units)


@registry.layers("indoaryan.BiGRU.v1")
def make_gru(units: int) -> MakeLayer:
    return partial(BiGRU, units=units)


@registry.layers("indoaryan.SelfAttention.v1")
def make_self_attention() -> MakeLayer:
    return SelfAttention


@registry.layers("indoaryan.ChunkwiseAttention.v1")
def make_chunkwise_attention(chunk: int) -> MakeLayer:
    return partial(ChunkwiseAttention, chunk=chunk)


@registry.layers("indoaryan.PerLanguage.v1")
def make_per_language(layer: MakeLayer, languages: list[str]) -> MakeLayer:
    return lambda nI: PerLanguage([layer(nI) for _ in languages])


@registry.layers("indoaryan.CharCNN.v1")
def make_char_cnn(filters: int, window: int, char_width: int, first_filters: int = 0) -> Model:
    return on_strings(CharCNN(filters, window, char_width, first_filters))


@registry.layers("indoaryan.CharLSTM.v1")
def make_char_lstm(char_width: int, units: int) -> Model:
    return on_strings(CharLSTM(char_width, units))


@registry.layers("indoaryan.WordTable.v1")
def make_word_table(width: int, rows: int = 20000, word_dropout: float = 0.3) -> Model:
    return on_strings(WordTable(width, rows, word_dropout))


@registry.layers("indoaryan.Vectors.v1")
def make_vectors(width: int) -> Model:
    return StaticVectors(width)


@registry.layers("indoaryan.TagTable.v1")
def make_tag_table(width: int) -> Model[WordsInContext, np.ndarray]:
    """Embeds `token.tag_`, which an earlier component or the corpus must give."""
    return _in_context("tag_table", _embed_tags, WordTable(width, TAG_ROWS, word_dropout=0.0))


@registry.layers("indoaryan.StringEmbeddings.v1")
def make_string_embeddings(char_width: int, units: int) -> Model[WordsInContext, np.ndarray]:
    """A character language model's states, frozen. `indoaryan.StartFrom.v1` loads its weights."""
    states = StringEmbeddings(char_width, units)
    return _in_context("frozen_states", partial(_embed_strings, {}), states)


def _in_context(name: str, forward: Callable, layer: Model) -> Model:
    def init(model: Model, X: Any = None, Y: Any = None) -> None:
        layer.initialize()

    return Model(name, forward, init=init, layers=[layer], dims={"nO": layer.get_dim("nO")})


def _embed_tags(model: Model, words: WordsInContext, is_train: bool) -> tuple[np.ndarray, Callable]:
    if not words.tags.all():
        raise ValueError("This encoder embeds tags: put a tagger before it, or give tagged Docs.")
    return model.layers[0]([words.vocab.strings[key] for key in words.tags.tolist()], is_train)


def _embed_strings(
    cache: dict[bytes, np.ndarray], model: Model, words: WordsInContext, is_train: bool
) -> tuple[np.ndarray, Callable]:
    sentences = np.split(words.norms, words.packing.ends[:-1])
    known = cache if is_train and len(cache) < CACHED_SENTENCES else {}
    if new := [norms for norms in sentences if norms.tobytes() not in known]:
        strings = words.vocab.strings
        states = model.layers[0].predict([[strings[key] for key in n.tolist()] for n in new])
        bounds = pairwise(np.cumsum([0, *map(len, new)]))
        for norms, (start, end) in zip(new, bounds, strict=True):
            known[norms.tobytes()] = states[start:end].astype("float16")
    rows = np.concatenate([known[norms.tobytes()] for norms in sentences], dtype="float32")
    return rows, no_gradient
