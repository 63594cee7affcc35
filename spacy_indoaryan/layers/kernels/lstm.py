"""One step of an LSTM, for both directions of all the sentences that are still running.

A sigmoid gate is (tanh(z) + 1) / 2, so that one loop serves all four.
"""

import numba
import numpy as np
from numpy import float32 as f

from .compiling import kernel

_CUBE = "float32[:, :, ::1]"


@numba.njit(inline="always")
def tanh(x: f) -> f:
    """Lambert's continued fraction. Unlike the library's it vectorises, and is within 1e-5."""
    x = min(max(x, f(-6.25)), f(6.25))
    s = x * x
    above = f(34459425) + s * (f(4729725) + s * (f(135135) + s * (f(990) + s)))
    below = f(34459425) + s * (f(16216200) + s * (f(945945) + s * (f(13860) + s * f(45))))
    return x * above / below


@kernel(f"(float32[:, ::1], intp[:, ::1], {_CUBE}, {_CUBE}, {_CUBE}, intp, intp, intp, intp)")
def step(
    inputs: np.ndarray,
    rows: np.ndarray,
    gates: np.ndarray,
    cells: np.ndarray,
    states: np.ndarray,
    start: int,
    size: int,
    slot: int,
    old_slot: int,
) -> None:
    """`gates` holds the projected states from `slot` on, and is left holding the open gates."""
    units = states.shape[2]
    for side in range(2):
        for rank in range(size):
            given, opened = inputs[rows[side, start + rank]], gates[side, slot + rank]
            for i in range(4 * units):
                opened[i] = tanh(opened[i] + given[i])
            for i in range(3 * units):
                opened[i] = opened[i] * f(0.5) + f(0.5)
            enter, keep = opened[:units], opened[units : 2 * units]
            show, candidate = opened[2 * units : 3 * units], opened[3 * units :]
            old, cell = cells[side, old_slot + rank], cells[side, slot + rank]
            state = states[side, start + rank]
            # `cell` may be `old`, and a loop that read one and wrote the other would not vectorise.
            for i in range(units):
                state[i] = keep[i] * old[i] + enter[i] * candidate[i]
            for i in range(units):
                cell[i] = state[i]
                state[i] = show[i] * tanh(state[i])


@kernel()
def step_back(
    gates: np.ndarray,
    cells: np.ndarray,
    d_states: np.ndarray,
    d_cells: np.ndarray,
    d_gates: np.ndarray,
    start: int,
    size: int,
    before: int,
) -> None:
    """The gradient of the gates before their tanh. `d_cells` carries over to the earlier step."""
    units = cells.shape[2]
    empty = np.zeros(units, cells.dtype)
    for side in range(2):
        for rank in range(size):
            enter, keep, show, candidate = gates[side, start + rank].reshape(4, units)
            d_enter, d_keep, d_show, d_candidate = d_gates[side, start + rank].reshape(4, units)
            cell, d_cell = cells[side, start + rank], d_cells[side, rank]
            old = cells[side, before + rank] if start else empty
            d_state = d_states[side, start + rank]
            for i in range(units):
                squashed = tanh(cell[i])
                d_cell[i] += d_state[i] * show[i] * (f(1) - squashed * squashed)
                d_show[i] = d_state[i] * squashed * f(2) * show[i] * (f(1) - show[i])
            for i in range(units):
                d_enter[i] = d_cell[i] * candidate[i] * f(2) * enter[i] * (f(1) - enter[i])
                d_candidate[i] = d_cell[i] * enter[i] * (f(1) - candidate[i] * candidate[i])
            for i in range(units):
                d_keep[i] = d_cell[i] * old[i] * f(2) * keep[i] * (f(1) - keep[i])
                d_cell[i] *= keep[i]
