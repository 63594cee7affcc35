"""Label scores from a head that all corpora share, plus a head of each corpus's own."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from thinc.api import Model

from .kernels import load_kernels

SHARED_ONLY = -1


class Choices(NamedTuple):
    """A word of kind k can only take the labels `labels[starts[k] : starts[k + 1]]`."""

    kinds: np.ndarray
    starts: np.ndarray
    labels: np.ndarray


def Heads(nI: int | None, own_heads: int, nO: int | None = None) -> Model:
    """Takes word vectors and the head of each or of all, `SHARED_ONLY` for none of its own."""
    return Model(
        "heads",
        forward,
        init=init,
        dims={"nI": nI, "nO": nO, "heads": own_heads + 1},
        params={"W_heads": None, "b_heads": None},
    )


def init(model: Any, X: Any = None, Y: Any = None) -> None:
    heads, nI, nO = (model.get_dim(name) for name in ("heads", "nI", "nO"))
    model.set_param("W_heads", np.zeros((heads, nI, nO), "float32"))
    model.set_param("b_heads", np.zeros((heads, nO), "float32"))


def forward(
    model: Any, inputs: tuple[np.ndarray, Any], is_train: bool
) -> tuple[np.ndarray, Callable]:
    X, heads = inputs
    W, b = model.get_param("W_heads"), model.get_param("b_heads")
    present = np.unique(heads).tolist() if np.ndim(heads) else [heads]
    groups = {head: heads == head if len(present) > 1 else slice(None) for head in present}

    def summed(weights: np.ndarray, head: int) -> np.ndarray:
        return weights[head] if head == SHARED_ONLY else weights[head] + weights[SHARED_ONLY]

    if len(present) == 1:
        scores = X @ summed(W, present[0])
        scores += summed(b, present[0])
    else:
        scores = np.empty((len(X), W.shape[2]), X.dtype)
        for head, rows in groups.items():
            scores[rows] = X[rows] @ summed(W, head) + summed(b, head)

    def backprop(d_scores: np.ndarray) -> np.ndarray:
        dW, db, dX = np.zeros_like(W), np.zeros_like(b), np.empty_like(X)
        for head, rows in groups.items():
            d_group = d_scores[rows]
            dW[head], db[head] = X[rows].T @ d_group, d_group.sum(axis=0)
            dX[rows] = d_group @ summed(W, head).T
        dW[SHARED_ONLY], db[SHARED_ONLY] = dW.sum(axis=0), db.sum(axis=0)
        model.inc_grad("W_heads", dW)
        model.inc_grad("b_heads", db)
        return dX

    return scores, backprop


def choose(model: Any, X: np.ndarray, choices: Choices) -> np.ndarray:
    """Each word's best choice under the shared head."""
    W, b = (model.get_param(name)[SHARED_ONLY] for name in ("W_heads", "b_heads"))
    return load_kernels().best_choices(X, np.ascontiguousarray(W.T), b, *choices)
