"""Fully connected layers with a tanh between each two."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from thinc.api import Model

from .arrays import uniform


def Dense(sizes: Sequence[int]) -> Model[np.ndarray, np.ndarray]:
    """`sizes` runs from the input's width to the output's."""
    params = dict.fromkeys(f"{name}{n}" for n in range(len(sizes) - 1) for name in "Wb")
    return Model("dense", forward, init=init, attrs={"sizes": list(sizes)}, params=params)


def init(model: Any, X: Any = None, Y: Any = None) -> None:
    for n, (nI, nO) in enumerate(pairwise(model.attrs["sizes"])):
        model.set_param(f"W{n}", uniform(nI, nO, fan_in=nI))
        model.set_param(f"b{n}", np.zeros(nO, "float32"))


def forward(model: Any, X: np.ndarray, is_train: bool) -> tuple[np.ndarray, Callable]:
    inputs = []
    for n in range(len(model.attrs["sizes"]) - 1):
        inputs.append(np.tanh(X) if n else X)
        X = inputs[n] @ model.get_param(f"W{n}") + model.get_param(f"b{n}")

    def backprop(dX: np.ndarray) -> np.ndarray:
        for n in reversed(range(len(inputs))):
            model.inc_grad(f"W{n}", inputs[n].T @ dX)
            model.inc_grad(f"b{n}", dX.sum(axis=0))
            dX = dX @ model.get_param(f"W{n}").T
            if n:
                dX *= 1 - inputs[n] ** 2
        return dX

    return X, backprop
