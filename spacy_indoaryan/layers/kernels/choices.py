"""The best of the few labels that each word can take, without scoring all the others."""

import numpy as np

from .compiling import kernel


@kernel(
    "(float32[:, ::1], float32[:, ::1], float32[::1], intp[::1], intp[::1], intp[::1])",
    reorder_sums=True,
)
def best_choices(
    words: np.ndarray,
    weights: np.ndarray,
    biases: np.ndarray,
    kinds: np.ndarray,
    starts: np.ndarray,
    labels: np.ndarray,
) -> np.ndarray:
    """A word of kind k chooses among `labels[starts[k] : starts[k + 1]]`."""
    path = np.zeros(len(words), np.intp)
    for word in range(len(words)):
        best, vector = -np.inf, words[word]
        for label in labels[starts[kinds[word]] : starts[kinds[word] + 1]]:
            score, row = biases[label], weights[label]
            for i in range(len(vector)):
                score += vector[i] * row[i]
            if score > best:
                best, path[word] = score, label
    return path
