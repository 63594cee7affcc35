"""A bidirectional GRU. The gates are laid out as reset, update, candidate."""

from collections.abc import Callable

import numpy as np
from thinc.api import Model

from .packing import Packing, Sequences
from .recurrent import Bidirectional, split_gates


def BiGRU(nI: int, units: int) -> Model[Sequences, Sequences]:
    """`units` cells a direction; the output joins the two directions."""
    return Bidirectional("bigru", recur, (0.0, 0.0, 0.0), nI, units)


def recur(
    inputs: np.ndarray, rows: np.ndarray, W_state: np.ndarray, packing: Packing, is_train: bool
) -> tuple[np.ndarray, Callable]:
    units = W_state.shape[1]
    states = np.empty((2, rows.shape[1], units), inputs.dtype)
    state = np.zeros((2, len(packing.lengths), units), inputs.dtype)
    trace = []
    for start, size in packing.steps:
        old = state[:, :size]
        given = split_gates(inputs.take(rows[:, start : start + size], axis=0), units)
        recalled = split_gates(old @ W_state, units)
        reset, keep = 0.5 + 0.5 * np.tanh(given[:2] + recalled[:2])
        candidate = np.tanh(given[2] + reset * recalled[2])
        state = np.add(candidate, keep * (old - candidate), out=states[:, start : start + size])
        if is_train:
            trace.append((old, reset, keep, candidate, recalled[2]))

    def backprop(d_states: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        W_back = np.ascontiguousarray(W_state.transpose(0, 2, 1))
        d_inputs, d_recalled = np.empty((2, 2, rows.shape[1], 3 * units), d_states.dtype)
        carried = d_states[:, :0]
        for (start, size), step in zip(packing.steps[::-1], trace[::-1], strict=True):
            old, reset, keep, candidate, recalled = step
            now = np.s_[:, start : start + size]
            d_state = d_states[now]
            d_state[:, : carried.shape[1]] += carried
            d_candidate = d_state * (1 - keep) * (1 - candidate * candidate)
            d_reset = d_candidate * recalled * 2 * reset * (1 - reset)
            d_keep = d_state * (old - candidate) * 2 * keep * (1 - keep)
            np.concatenate([d_reset, d_keep, d_candidate], 2, out=d_inputs[now])
            np.concatenate([d_reset, d_keep, d_candidate * reset], 2, out=d_recalled[now])
            carried = d_recalled[now] @ W_back + d_state * keep
        return d_inputs, d_recalled

    return states, backprop
