"""The Viterbi recursion, compiled: in NumPy it would take as long as the whole encoder."""

import numpy as np

from .compiling import kernel


@kernel("(float32[:, ::1], intp[::1], float32[:, ::1], float32[:, ::1], intp[:, ::1])")
def best_paths(
    scores: np.ndarray, lengths: np.ndarray, steps: np.ndarray, gains: np.ndarray, few: np.ndarray
) -> np.ndarray:
    """The best label of each word of each sentence. `scores` is overwritten.

    The last row and column of `steps` stand for the edges of the sentence. A row of `few` is a
    label and the only two that may precede it. `gains[a, b]` is the most that b can gain on a in
    a step to any other label, so a label that trails the leader by more needs no look.
    """
    labels = scores.shape[1]
    path = np.empty(len(scores), np.intp)
    arriving = np.empty(labels, scores.dtype)
    start = 0
    for length in lengths:
        last = start + length - 1
        lead, leader = -np.inf, 0
        for label in range(labels):
            arriving[label] = steps[labels, label]
        for word in range(start, last + 1):
            lead = -np.inf
            for label in range(labels):
                scores[word, label] += arriving[label]
                if scores[word, label] > lead:
                    lead, leader = scores[word, label], label
            for label in range(labels):
                arriving[label] = scores[word, leader] + steps[leader, label]
            for before in range(labels):
                if scores[word, before] + gains[leader, before] > lead:
                    for label in range(labels):
                        option = scores[word, before] + steps[before, label]
                        arriving[label] = option if option > arriving[label] else arriving[label]
            for row in range(len(few)):
                label, first, second = few[row, 0], few[row, 1], few[row, 2]
                option = scores[word, first] + steps[first, label]
                other = scores[word, second] + steps[second, label]
                arriving[label] = option if option > other else other
        # Finding the one winning predecessor again is cheaper than storing one for every label.
        following = labels
        for word in range(last, start - 1, -1):
            lead = -np.inf
            for label in range(labels):
                total = scores[word, label] + steps[label, following]
                if total > lead:
                    lead, leader = total, label
            path[word] = following = leader
        start = last + 1
    return path
