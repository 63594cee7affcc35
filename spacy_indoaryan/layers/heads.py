"""Label scores from a head that all corpora share, plus a head of each corpus's own."""

from collections.abc import Callable
from typing import Any

import numpy as np
from thinc.api import Model

SHARED_ONLY = -1


def Heads(nI: int | None, own_heads: int, nO: int | None = None) -> Model:
    """Takes word vectors and each word's head, `SHARED_ONLY` for none of its own."""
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
    model: Any, inputs: tuple[np.ndarray, np.ndarray], is_train: bool
) -> tuple[np.ndarray, Callable]:
    X, heads = inputs
    W, b = model.get_param("W_heads"), model.get_param("b_heads")
    present = np.unique(heads).tolist()
    groups = {head: heads == head if len(present) > 1 else slice(None) for head in present}

    def summed(weights: np.ndarray, head: int) -> np.ndarray:
        return weights[head] if head == SHARED_ONLY else weights[head] + weights[SHARED_ONLY]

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
