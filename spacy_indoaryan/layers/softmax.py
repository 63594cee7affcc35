"""The CRF's interface with no transitions: each word is labelled by itself."""

from collections.abc import Callable

import numpy as np
from thinc.api import Model

from .crf import Lattice
from .packing import Packing


def Softmax(nO: int | None = None) -> Model[Lattice, np.ndarray]:
    """Gives each sentence's negative log probability of taking only allowed labels."""
    return Model(
        "softmax", forward, dims={"nO": nO}, attrs={"decode": argmax, "marginals": marginals}
    )


def forward(model: Model, lattice: Lattice, is_train: bool) -> tuple[np.ndarray, Callable]:
    scores, packing, allowed = lattice
    free, log_total = _normalize(scores)
    gold, log_allowed = _normalize(np.where(allowed, scores, -np.inf))

    def backprop(d_loss: np.ndarray) -> np.ndarray:
        return (free - gold) * np.repeat(d_loss, packing.lengths).astype(scores.dtype)[:, None]

    return np.add.reduceat(log_total - log_allowed, packing.starts), backprop


def argmax(model: Model, scores: np.ndarray, packing: Packing) -> np.ndarray:
    return scores.argmax(axis=1)


def marginals(model: Model, scores: np.ndarray, packing: Packing) -> np.ndarray:
    return _normalize(scores)[0]


def _normalize(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    peak = scores.max(axis=1, keepdims=True)
    weights = np.exp(scores - peak)
    total = weights.sum(axis=1, keepdims=True)
    return weights / total, (np.log(total) + peak)[:, 0]
