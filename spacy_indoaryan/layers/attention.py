"""Attention within each sentence. A word's output joins its input to what it attends to."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from thinc.api import Model

from .arrays import uniform
from .packing import Sequences

# Bounds the energies of a chunk, so that their exponentials need no shifting.
ENERGY_BOUND = 5.0


def SelfAttention(nI: int) -> Model[Sequences, Sequences]:
    """Multiplicative attention: a softmax over the whole sentence."""
    return _attention("self_attention", _soft_weights, nI, energies=1)


def ChunkwiseAttention(nI: int, chunk: int) -> Model[Sequences, Sequences]:
    """Monotonic chunkwise attention (Chiu and Raffel), always in its expected form."""
    return _attention("chunkwise_attention", partial(_chunkwise_weights, chunk), nI, energies=2)


def _attention(name: str, weigh: Callable, nI: int, energies: int) -> Model:
    return Model(
        name,
        partial(forward, weigh),
        init=init,
        dims={"nI": nI, "nO": 2 * nI, "energies": energies},
        params={"W": None},
    )


def init(model: Any, X: Any = None, Y: Any = None) -> None:
    nI = model.get_dim("nI")
    model.set_param("W", uniform(model.get_dim("energies"), nI, nI, fan_in=nI))


def forward(
    weigh: Callable, model: Any, batch: Sequences, is_train: bool
) -> tuple[Sequences, Callable]:
    words, W, lengths = batch.words, model.get_param("W"), batch.packing.lengths
    real = np.arange(lengths.max()) < lengths[:, None]
    scale = words.shape[1] ** -0.5

    def pad(rows: np.ndarray) -> np.ndarray:
        padded = np.zeros((*real.shape, rows.shape[1]), rows.dtype)
        padded[real] = rows
        return padded

    keys = pad(words)
    queries = np.stack([pad(rows) for rows in words @ W * scale])
    weights, backprop_weights = weigh(queries @ keys.mT, real[:, None, :])

    def backprop(d_output: np.ndarray) -> np.ndarray:
        d_own, d_attended = np.split(d_output, 2, axis=1)
        d_attended = pad(d_attended)
        d_energies = backprop_weights(d_attended @ keys.mT)
        d_queries = (d_energies @ keys)[:, real] * scale
        d_keys = weights.mT @ d_attended + (d_energies.mT @ queries).sum(axis=0)
        model.inc_grad("W", words.T @ d_queries)
        d_words = d_own + d_keys[real] + (d_queries @ W.mT).sum(axis=0)
        return batch.table_gradient(d_words)

    return batch.with_words(np.hstack([words, (weights @ keys)[real]])), backprop


def _soft_weights(energies: np.ndarray, real: np.ndarray) -> tuple[np.ndarray, Callable]:
    masked = np.where(real, energies[0], -np.inf)
    weights = np.exp(masked - masked.max(axis=2, keepdims=True))
    weights /= weights.sum(axis=2, keepdims=True)

    def backprop(d_weights: np.ndarray) -> np.ndarray:
        return (weights * (d_weights - (d_weights * weights).sum(axis=2, keepdims=True)))[None]

    return weights, backprop


def _chunkwise_weights(
    chunk: int, energies: np.ndarray, real: np.ndarray
) -> tuple[np.ndarray, Callable]:
    from .kernels.monotonic import reach, reach_back

    stops = (0.5 + 0.5 * np.tanh(energies[0] / 2)) * real
    reached = reach(stops)
    bounded = np.tanh(energies[1] / ENERGY_BOUND)
    strengths = np.exp(ENERGY_BOUND * bounded) * real
    # A place is in the chunk of each of the next `chunk` stops, its own included.
    ones = np.ones(stops.shape[1:], stops.dtype)
    in_chunk = np.triu(ones) - np.triu(ones, chunk)
    totals = strengths @ in_chunk + ~real
    shares = stops * reached / totals
    gathered = shares @ in_chunk.T

    def backprop(d_weights: np.ndarray) -> np.ndarray:
        d_alignment = (d_weights * strengths) @ in_chunk / totals
        d_strengths = d_weights * gathered - (d_alignment * shares) @ in_chunk.T
        d_stops = reach_back(stops, reached, d_alignment)
        return np.stack([d_stops * stops * (1 - stops), d_strengths * strengths * (1 - bounded**2)])

    return strengths * gathered, backprop
