"""What the LSTM and the GRU share: both directions of a packed batch, stepped together.

Weights are stacked by direction. A cell's `recur` takes each row's projected input, and for each
packed position its row. It gives the states in packed order and its backward pass, which gives the
gradient of the projected inputs and that of the projected states.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from thinc.api import Model

from .arrays import sum_rows, uniform
from .packing import Sequences


def Bidirectional(
    name: str, recur: Callable, gate_biases: tuple[float, ...], nI: int, units: int
) -> Model[Sequences, Sequences]:
    return Model(
        name,
        partial(forward, recur),
        init=partial(init, gate_biases),
        dims={"nI": nI, "nO": 2 * units},
        params={"W_input": None, "W_state": None, "b": None},
    )


def init(gate_biases: tuple[float, ...], model: Any, X: Any = None, Y: Any = None) -> None:
    nI, units = model.get_dim("nI"), model.get_dim("nO") // 2
    bias = np.repeat(np.array(gate_biases, "float32"), units)
    model.set_param("W_input", uniform(2, nI, len(bias), fan_in=4 * nI))
    model.set_param("W_state", uniform(2, units, len(bias), fan_in=4 * units))
    model.set_param("b", np.tile(bias, (2, 1, 1)))


def forward(
    recur: Callable, model: Any, batch: Sequences, is_train: bool
) -> tuple[Sequences, Callable]:
    table, packing = batch.table, batch.packing
    W_input, W_state = model.get_param("W_input"), model.get_param("W_state")
    positions = np.stack([packing.forward, packing.backward])
    sources = positions if batch.rows is None else batch.rows[positions]
    projected = table @ W_input
    projected += model.get_param("b")
    inputs = projected.reshape(-1, projected.shape[2])
    rows = sources + np.array([[0], [len(table)]])
    states, backprop_steps = recur(inputs, rows, W_state, packing, is_train)
    units = states.shape[2]
    output = np.empty((states.shape[1], 2 * units), states.dtype)
    output[packing.forward, :units] = states[0]
    output[packing.backward, units:] = states[1]

    def backprop(d_output: np.ndarray) -> np.ndarray:
        d_states = np.stack([d_output[packing.forward, :units], d_output[packing.backward, units:]])
        d_inputs, d_recurrent = backprop_steps(d_states)
        later = d_recurrent[:, len(packing.lengths) :]
        model.inc_grad("W_state", states[:, packing.previous].transpose(0, 2, 1) @ later)
        model.inc_grad("W_input", table[sources].transpose(0, 2, 1) @ d_inputs)
        model.inc_grad("b", d_inputs.sum(axis=1, keepdims=True))
        d_words = d_inputs @ W_input.transpose(0, 2, 1)
        return sum_rows(d_words.reshape(-1, table.shape[1]), sources.ravel(), len(table))

    return batch.with_words(output), backprop


def split_gates(gates: np.ndarray, units: int) -> np.ndarray:
    return gates.reshape(2, gates.shape[1], -1, units).transpose(2, 0, 1, 3)
