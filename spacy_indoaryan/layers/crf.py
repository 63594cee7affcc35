"""A linear-chain conditional random field over a packed batch.

`transitions[i, j]` scores label j after label i. Its last row and column stand for the edges of
the sentence. The `legal` attribute, of the same shape, rules transitions out.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from thinc.api import Model

from .kernels import load_kernels
from .packing import Packing

# In the loss a ruled-out step is this unlikely, not impossible, so that gold labels which
# contradict each other still give a finite gradient.
ILLEGAL_SCORE = -100.0


class Lattice(NamedTuple):
    """Label scores for each word in flat order, and the labels that the gold data allows."""

    scores: np.ndarray
    packing: Packing
    allowed: np.ndarray


def CRF(nO: int | None = None) -> Model[Lattice, np.ndarray]:
    """Gives each sentence's negative log probability of taking only allowed labels."""
    load_kernels()
    return Model(
        "crf",
        forward,
        init=init,
        dims={"nO": nO},
        attrs={"legal": None, "decode": viterbi, "marginals": marginals},
        params={"transitions": None},
    )


def init(model: Any, X: Any = None, Y: Any = None) -> None:
    size = model.get_dim("nO") + 1
    model.set_param("transitions", np.zeros((size, size), "float32"))


def legal_bio_transitions(labels: Sequence[str]) -> np.ndarray:
    """I-X may only follow B-X or I-X."""
    states = [*labels, "edge"]
    return np.array(
        [
            [not to.startswith("I-") or before in (to, "B" + to[1:]) for to in states]
            for before in states
        ]
    )


def forward(model: Any, lattice: Lattice, is_train: bool) -> tuple[np.ndarray, Callable]:
    scores, packing, allowed = lattice
    transitions = _transitions(model, ILLEGAL_SCORE).astype("float64")
    free = _with_edges(scores, packing, transitions)[packing.forward]
    gold = np.where(allowed[packing.forward], free, -np.inf)
    steps = np.exp(transitions[:-1, :-1])
    log_total, alpha, beta, ahead = _forward_backward(np.stack([free, gold]), steps, packing)

    def backprop(d_loss: np.ndarray) -> np.ndarray:
        weighted = alpha * d_loss[packing.sentence, None]
        d_scores = np.empty_like(scores)
        d_scores[packing.forward] = weighted[0] * beta[0] - weighted[1] * beta[1]
        pairs = weighted[:, packing.previous].transpose(0, 2, 1) @ ahead[:, len(d_loss) :]
        d_transitions = np.zeros_like(model.get_param("transitions"))
        d_transitions[:-1, :-1] = (pairs[0] - pairs[1]) * steps
        d_transitions[-1, :-1] = d_scores[packing.starts].sum(axis=0)
        d_transitions[:-1, -1] = d_scores[packing.ends - 1].sum(axis=0)
        if model.attrs["legal"] is not None:
            d_transitions *= model.attrs["legal"]
        model.inc_grad("transitions", d_transitions)
        return d_scores

    return np.bincount(packing.sentence, log_total[0] - log_total[1]), backprop


def viterbi(model: Model, scores: np.ndarray, packing: Packing) -> np.ndarray:
    """The best legal label of each word, in flat order. `scores` is overwritten."""
    steps = _transitions(model, -np.inf)
    shortcuts = _shortcuts(steps.tobytes(), steps.dtype, len(steps))
    return load_kernels().best_paths(scores, packing.lengths, steps, *shortcuts)


@lru_cache(maxsize=32)
def _shortcuts(data: bytes, dtype: np.dtype, size: int) -> tuple[np.ndarray, np.ndarray]:
    """What lets `best_paths` skip most steps and still find the best path."""
    steps = np.frombuffer(data, dtype).reshape(size, size)[:-1, :-1]
    legal = np.isfinite(steps)
    narrow = legal.sum(axis=0) <= 2
    few = [(label, *np.flatnonzero(legal[:, label])[[0, -1]]) for label in np.flatnonzero(narrow)]
    wide = steps[:, ~narrow]
    gains = np.array([(wide - row).max(axis=1, initial=0) for row in wide], dtype)
    return gains, np.array(few, "intp").reshape(-1, 3)


def marginals(model: Model, scores: np.ndarray, packing: Packing) -> np.ndarray:
    """The probability of each label of each word, in flat order."""
    transitions = _transitions(model, ILLEGAL_SCORE).astype("float64")
    packed = _with_edges(scores, packing, transitions)[None, packing.forward]
    _, alpha, beta, _ = _forward_backward(packed, np.exp(transitions[:-1, :-1]), packing)
    probabilities = np.empty_like(scores)
    probabilities[packing.forward] = alpha[0] * beta[0]
    return probabilities


def _transitions(model: Any, illegal: float) -> np.ndarray:
    transitions, legal = model.get_param("transitions"), model.attrs["legal"]
    return transitions if legal is None else np.where(legal, transitions, illegal)


def _with_edges(scores: np.ndarray, packing: Packing, transitions: np.ndarray) -> np.ndarray:
    scores = scores.astype(transitions.dtype)
    scores[packing.starts] += transitions[-1, :-1]
    scores[packing.ends - 1] += transitions[:-1, -1]
    return scores


def _forward_backward(
    scores: np.ndarray, steps: np.ndarray, packing: Packing
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """The scaled recursions for a stack of packed lattices.

    Returns each word's share of the log partition, alpha, beta, and beta times the word's own
    scaled weight. Working with probabilities makes each step one matrix product.
    """
    peak = scores.max(axis=2, keepdims=True)
    weights = np.exp(scores - peak)
    alpha, totals = weights.copy(), np.empty_like(peak)
    before = None
    for start, size in packing.steps:
        current = alpha[:, start : start + size]
        if before is not None:
            current *= before[:, :size] @ steps
        current /= current.sum(axis=2, keepdims=True, out=totals[:, start : start + size])
        before = current
    ahead = np.divide(weights, totals, out=weights)
    beta = np.ones_like(alpha)
    for (earlier, _), (start, size) in zip(
        packing.steps[-2::-1], packing.steps[:0:-1], strict=True
    ):
        ahead[:, start : start + size] *= beta[:, start : start + size]
        beta[:, earlier : earlier + size] = ahead[:, start : start + size] @ steps.T
    return (np.log(totals) + peak)[..., 0], alpha, beta, ahead
