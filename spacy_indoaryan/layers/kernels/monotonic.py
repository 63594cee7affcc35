"""The expected alignment of monotonic attention, and its backward pass.

For each word, attention moves right from where it stopped for the word before, and stops at each
place with the chance in `stops`.
"""

import numpy as np

from .compiling import kernel


@kernel()
def reach(stops: np.ndarray) -> np.ndarray:
    """The chance that each word's attention gets as far as each place."""
    reached = np.zeros_like(stops)
    for p, q in zip(stops, reached):  # noqa: B905
        for word in range(len(p)):
            for place in range(len(p)):
                if place:
                    q[word, place] = (1 - p[word, place - 1]) * q[word, place - 1]
                q[word, place] += p[word - 1, place] * q[word - 1, place] if word else place == 0
    return reached


@kernel()
def reach_back(stops: np.ndarray, reached: np.ndarray, d_alignment: np.ndarray) -> np.ndarray:
    """The gradient of `stops`, given that of `stops * reached`."""
    d_stops = np.zeros_like(stops)
    size = stops.shape[1]
    for p, q, d_given, d_p in zip(stops, reached, d_alignment, d_stops):  # noqa: B905
        d_q = np.zeros((size + 1, size + 1), stops.dtype)
        for word in range(size - 1, -1, -1):
            for place in range(size - 1, -1, -1):
                stopped, moved = d_given[word, place] + d_q[word + 1, place], d_q[word, place + 1]
                d_q[word, place] = stopped * p[word, place] + moved * (1 - p[word, place])
                d_p[word, place] = (stopped - moved) * q[word, place]
    return d_stops
