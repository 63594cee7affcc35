"""A word vector from its characters: convolution, then the maximum over positions."""

from collections.abc import Callable
from typing import Any

import numpy as np
from thinc.api import Model

from .arrays import OPS, ranges, sum_rows, uniform
from .characters import CHARACTERS, character_ids, shorten


def CharCNN(
    filters: int, window: int, char_width: int, first_filters: int = 0
) -> Model[list[str], np.ndarray]:
    """`first_filters` adds a convolution with a tanh before the one that is pooled."""
    first = {"W_first": None} if first_filters else {}
    return Model(
        "char_cnn",
        forward,
        init=init,
        dims={"nO": filters, "window": window, "char_width": char_width},
        attrs={"first_filters": first_filters} if first else {},
        params={"E": None, "W": None, "b": None, **first},
    )


def init(model: Any, X: Any = None, Y: Any = None) -> None:
    filters, window, width = (model.get_dim(name) for name in ("nO", "window", "char_width"))
    model.set_param("E", uniform(CHARACTERS, width, fan_in=4))
    if first := model.attrs.get("first_filters"):
        model.set_param("W_first", uniform(window * width, first, fan_in=window * width))
        width = first
    model.set_param("W", uniform(window * width, filters, fan_in=window * width))
    model.set_param("b", np.zeros(filters, "float32"))


def forward(model: Any, words: list[str], is_train: bool) -> tuple[np.ndarray, Callable]:
    window, deep = model.get_dim("window"), "W_first" in model.param_names
    margin = window // 2 * (1 + deep)
    opening, closing = "\x02" * margin, "\x03" * margin
    rows, lengths = character_ids([f"{opening}{shorten(word)}{closing}" for word in words])
    table = model.get_param("E")
    if deep:
        first, lengths, backprop_first = _convolve(model, "W_first", table, rows, lengths)
        table, rows = np.tanh(first), np.arange(len(first))
    responses, counts, backprop_last = _convolve(model, "W", table, rows, lengths)
    pooled, winners = OPS.reduce_max(responses, counts)

    def backprop(d_pooled: np.ndarray) -> list:
        model.inc_grad("b", d_pooled.sum(axis=0))
        d_pooled = np.ascontiguousarray(d_pooled)
        d_table = backprop_last(OPS.backprop_reduce_max(d_pooled, winners, counts))
        model.inc_grad("E", backprop_first(d_table * (1 - table * table)) if deep else d_table)
        return []

    return pooled + model.get_param("b"), backprop


def _convolve(
    model: Any, name: str, table: np.ndarray, rows: np.ndarray, lengths: np.ndarray
) -> tuple[np.ndarray, np.ndarray, Callable]:
    """The response to every window within a word, and the number of windows in each word."""
    W, window = model.get_param(name), model.get_dim("window")
    counts = lengths - window + 1
    cells = rows[ranges(np.cumsum(lengths) - lengths, counts)[:, None] + np.arange(window)]
    windows = table.take(cells, axis=0).reshape(len(cells), -1)

    def backprop(d_responses: np.ndarray) -> np.ndarray:
        model.inc_grad(name, windows.T @ d_responses)
        return sum_rows((d_responses @ W.T).reshape(-1, table.shape[1]), cells.ravel(), len(table))

    return windows @ W, counts, backprop
