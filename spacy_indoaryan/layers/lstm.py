"""A bidirectional LSTM. The gates are laid out as input, forget, output, candidate."""

from collections.abc import Callable

import numpy as np
from thinc.api import Model

from .kernels import load_kernels
from .packing import Packing, Sequences
from .recurrent import Bidirectional

# The forget gate starts by remembering.
GATE_BIASES = (0.0, 0.5, 0.0, 0.0)


def BiLSTM(nI: int, units: int) -> Model[Sequences, Sequences]:
    """`units` cells a direction; the output joins the two directions."""
    load_kernels()
    return Bidirectional("bilstm", recur, GATE_BIASES, nI, units)


def recur(
    inputs: np.ndarray, rows: np.ndarray, W_state: np.ndarray, packing: Packing, is_train: bool
) -> tuple[np.ndarray, Callable]:
    kernels = load_kernels()
    units, width, total = W_state.shape[1], len(packing.lengths), rows.shape[1]
    states = np.empty((2, total, units), inputs.dtype)
    # Prediction keeps one step's gates and cells, and the backward pass needs them all.
    gates = np.empty((2, total if is_train else width, 4 * units), inputs.dtype)
    cells = np.zeros((2, gates.shape[1], units), inputs.dtype)
    gates[:, :width] = 0
    before = 0
    for start, size in packing.steps:
        slot, old_slot = (start, before) if is_train else (0, 0)
        if start:
            np.matmul(states[:, before : before + size], W_state, out=gates[:, slot : slot + size])
        kernels.lstm_step(inputs, rows, gates, cells, states, start, size, slot, old_slot)
        before = start

    def backprop(d_states: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        W_back = np.ascontiguousarray(W_state.transpose(0, 2, 1))
        d_cells = np.zeros((2, width, units), inputs.dtype)
        d_gates = np.empty_like(gates)
        earlier = [-1] + [start for start, _ in packing.steps[:-1]]
        for (start, size), before in zip(packing.steps[::-1], earlier[::-1], strict=True):
            kernels.lstm_step_back(gates, cells, d_states, d_cells, d_gates, start, size, before)
            if start:
                d_states[:, before : before + size] += d_gates[:, start : start + size] @ W_back
        return d_gates, d_gates

    return states, backprop
