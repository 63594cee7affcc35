"""The Viterbi recursion, compiled: in NumPy it would take as long as the whole encoder."""

import numpy as np

from .compiling import kernel


@kernel("(float32[:, ::1], intp[::1], float32[:, ::1])")
def best_paths(scores: np.ndarray, lengths: np.ndarray, transitions: np.ndarray) -> np.ndarray:
    """The best label of each word of each sentence. `scores` is overwritten."""
    labels = scores.shape[1]
    path = np.empty(len(scores), np.intp)
    arriving = np.empty(labels, scores.dtype)
    start = 0
    for length in lengths:
        last = start + length - 1
        for word in range(start + 1, last + 1):
            arriving[:] = -np.inf
            for before in range(labels):
                so_far, steps = scores[word - 1, before], transitions[before]
                for label in range(labels):
                    candidate = so_far + steps[label]
                    arriving[label] = candidate if candidate > arriving[label] else arriving[label]
            for label in range(labels):
                scores[word, label] += arriving[label]
        # Finding the one winning predecessor again is cheaper than storing one for every label.
        for word in range(last, start - 1, -1):
            best, winner = -np.inf, 0
            for label in range(labels):
                score = scores[word, label]
                if word < last:
                    score += transitions[label, path[word + 1]]
                if score > best:
                    best, winner = score, label
            path[word] = winner
        start = last + 1
    return path
