"""A word vector from its characters: convolution, then the maximum over positions."""

from collections.abc import Callable
from typing import Any

import numpy as np
from thinc.api import Model

from .arrays import OPS, ranges, sum_rows, uniform

ASCII, DEVANAGARI, OTHER = 128, 128, 64
FIRST_DEVANAGARI = 0x900
# A longer word is read by its two ends.
EDGE_CHARACTERS = 12


def CharCNN(filters: int, window: int, char_width: int) -> Model[list[str], np.ndarray]:
    return Model(
        "char_cnn",
        forward,
        init=init,
        dims={"nO": filters, "window": window, "char_width": char_width},
        params={"E": None, "W": None, "b": None},
    )


def init(model: Any, X: Any = None, Y: Any = None) -> None:
    filters, char_width = model.get_dim("nO"), model.get_dim("char_width")
    nI = model.get_dim("window") * char_width
    model.set_param("E", uniform(ASCII + DEVANAGARI + OTHER, char_width, fan_in=4))
    model.set_param("W", uniform(nI, filters, fan_in=nI))
    model.set_param("b", np.zeros(filters, "float32"))


def forward(model: Any, words: list[str], is_train: bool) -> tuple[np.ndarray, Callable]:
    E, W = model.get_param("E"), model.get_param("W")
    characters, counts = _windows(words, model.get_dim("window"))
    windows = E.take(characters, axis=0).reshape(len(characters), -1)
    pooled, winners = OPS.reduce_max(windows @ W, counts)

    def backprop(d_pooled: np.ndarray) -> list:
        d_filters = OPS.backprop_reduce_max(np.ascontiguousarray(d_pooled), winners, counts)
        d_characters = (d_filters @ W.T).reshape(-1, E.shape[1])
        model.inc_grad("b", d_pooled.sum(axis=0))
        model.inc_grad("W", windows.T @ d_filters)
        model.inc_grad("E", sum_rows(d_characters, characters.ravel(), len(E)))
        return []

    return pooled + model.get_param("b"), backprop


def _windows(words: list[str], window: int) -> tuple[np.ndarray, np.ndarray]:
    """The character ids of every window, and the number of windows in each word."""
    opening, closing = "\x02" * (window // 2), "\x03" * (window // 2)
    padded = [
        f"{opening}{word}{closing}"
        if len(word) <= 2 * EDGE_CHARACTERS
        else f"{opening}{word[:EDGE_CHARACTERS]}{word[-EDGE_CHARACTERS:]}{closing}"
        for word in words
    ]
    codes = np.frombuffer("".join(padded).encode("utf-32-le"), "<i4")
    letters = codes - FIRST_DEVANAGARI
    ids = np.where(codes < ASCII, codes, ASCII + DEVANAGARI + codes % OTHER)
    ids = np.where((letters >= 0) & (letters < DEVANAGARI), ASCII + letters, ids)
    lengths = np.fromiter(map(len, padded), "int32", len(padded))
    counts = lengths - window + 1
    firsts = ranges(np.cumsum(lengths) - lengths, counts)
    return ids[firsts[:, None] + np.arange(window)], counts
