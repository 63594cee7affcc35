"""A bidirectional LSTM that steps both directions of a whole batch at once.

Weights are stacked by direction. The gates are laid out as input, forget, output, candidate.
A sigmoid gate is (tanh(z) + 1) / 2, so that one tanh call serves all four.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from thinc.api import Model

from .arrays import sum_rows, uniform
from .packing import Packing, Sequences


def BiLSTM(nI: int, units: int) -> Model[Sequences, Sequences]:
    """`units` cells a direction; the output joins the two directions."""
    return Model(
        "bilstm",
        forward,
        init=init,
        dims={"nI": nI, "nO": 2 * units},
        params={"W_input": None, "W_state": None, "b": None},
    )


def init(model: Model, X: Any = None, Y: Any = None) -> None:
    nI, units = model.get_dim("nI"), model.get_dim("nO") // 2
    bias = np.zeros((2, 1, 4 * units), "float32")
    bias[..., units : 2 * units] = 0.5  # start by remembering
    params: Any = model
    params.set_param("W_input", uniform(2, nI, 4 * units, fan_in=4 * nI))
    params.set_param("W_state", uniform(2, units, 4 * units, fan_in=4 * units))
    params.set_param("b", bias)


def forward(model: Any, batch: Sequences, is_train: bool) -> tuple[Sequences, Callable]:
    table, packing, rows = batch
    W_input, W_state = model.get_param("W_input"), model.get_param("W_state")
    positions = np.stack([packing.forward, packing.backward])
    sources = positions if rows is None else rows[positions]
    projected = table @ W_input
    projected += model.get_param("b")
    trace: list[tuple[np.ndarray, ...]] = []
    states = _recur(projected, sources, W_state, packing, trace if is_train else None)
    units = states.shape[2]
    output = np.empty((states.shape[1], 2 * units), states.dtype)
    output[packing.forward, :units] = states[0]
    output[packing.backward, units:] = states[1]

    def backprop(d_output: np.ndarray) -> np.ndarray:
        d_states = np.stack([d_output[packing.forward, :units], d_output[packing.backward, units:]])
        d_gates = _recur_backward(d_states, W_state, packing, trace)
        later = d_gates[:, len(packing.lengths) :]
        model.inc_grad("W_state", states[:, packing.previous].transpose(0, 2, 1) @ later)
        model.inc_grad("W_input", table[sources].transpose(0, 2, 1) @ d_gates)
        model.inc_grad("b", d_gates.sum(axis=1, keepdims=True))
        d_words = d_gates @ W_input.transpose(0, 2, 1)
        return sum_rows(d_words.reshape(-1, table.shape[1]), sources.ravel(), len(table))

    return Sequences(output, packing), backprop


def _recur(
    projected: np.ndarray,
    sources: np.ndarray,
    W_state: np.ndarray,
    packing: Packing,
    trace: list[tuple[np.ndarray, ...]] | None,
) -> np.ndarray:
    """Hidden states in packed order. `trace` gathers what the backward pass needs."""
    units = W_state.shape[1]
    inputs = projected.reshape(-1, 4 * units)
    sources = sources + np.array([[0], [projected.shape[1]]])
    states = np.empty((2, sources.shape[1], units), projected.dtype)
    state = cell = np.zeros((2, len(packing.lengths), units), projected.dtype)
    shift = np.repeat(np.array([0.5, 0.5, 0.5, 0.0], projected.dtype), units)
    scale = 1 - shift
    for start, size in packing.steps:
        gates = state[:, :size] @ W_state
        gates += inputs.take(sources[:, start : start + size], axis=0)
        np.tanh(gates, out=gates)
        gates *= scale
        gates += shift
        enter, keep, show, candidate = _split_gates(gates)
        old_cell = cell[:, :size]
        cell = keep * old_cell
        cell += enter * candidate
        squashed = np.tanh(cell)
        state = np.multiply(show, squashed, out=states[:, start : start + size])
        if trace is not None:
            trace.append((gates, old_cell, squashed))
    return states


def _recur_backward(
    d_states: np.ndarray, W_state: np.ndarray, packing: Packing, trace: list[tuple[np.ndarray, ...]]
) -> np.ndarray:
    """The gradient of the gates before their tanh, in packed order."""
    units = W_state.shape[1]
    W_back = np.ascontiguousarray(W_state.transpose(0, 2, 1))
    d_gates = np.empty((2, d_states.shape[1], 4 * units), d_states.dtype)
    carried_state = carried_cell = d_states[:, :0]
    for (start, size), (gates, old_cell, squashed) in zip(
        packing.steps[::-1], trace[::-1], strict=True
    ):
        enter, keep, show, candidate = _split_gates(gates)
        continuing = carried_state.shape[1]
        d_state = d_states[:, start : start + size]
        d_state[:, :continuing] += carried_state
        d_cell = d_state * show * (1 - squashed * squashed)
        d_cell[:, :continuing] += carried_cell
        slope = gates - gates * gates
        slope += slope
        slope[..., 3 * units :] = 1 - candidate * candidate
        step = [d_cell * candidate, d_cell * old_cell, d_state * squashed, d_cell * enter]
        d_step = np.multiply(np.concatenate(step, 2), slope, out=d_gates[:, start : start + size])
        carried_state, carried_cell = d_step @ W_back, d_cell * keep
    return d_gates


def _split_gates(gates: np.ndarray) -> np.ndarray:
    return gates.reshape(2, gates.shape[1], 4, -1).transpose(2, 0, 1, 3)
