"""Time-major order for a batch of sentences, so that recurrences need no padding."""

from typing import NamedTuple

import numpy as np


class Packing:
    """Every first word, then every second word and so on, longest sentence first.

    A word's *flat* position is its place in the sentences laid end to end.
    """

    def __init__(self, lengths: np.ndarray):
        self.lengths = lengths
        self.ends = np.cumsum(lengths)
        self.starts = self.ends - lengths
        by_length = np.argsort(-lengths, kind="stable")
        sizes = len(lengths) - np.cumsum(np.bincount(lengths))[:-1]
        offsets = np.cumsum(sizes) - sizes
        time = np.repeat(np.arange(len(sizes)), sizes)
        rank = np.arange(len(time)) - offsets[time]
        # For each step, its first packed position and the number of sentences still running.
        self.steps: list[tuple[int, int]] = list(zip(offsets.tolist(), sizes.tolist(), strict=True))
        # For each packed position: its sentence, and its flat position read either way.
        self.sentence = by_length[rank]
        self.forward = self.starts[self.sentence] + time
        self.backward = self.ends[self.sentence] - 1 - time
        # For each packed position after the first step, the one a step earlier.
        self.previous = (offsets[time - 1] + rank)[len(lengths) :]


class Sequences(NamedTuple):
    """Word vectors of a batch. `rows` gives each flat position's row, so repeats can share one."""

    table: np.ndarray
    packing: Packing
    rows: np.ndarray | None = None

    @property
    def words(self) -> np.ndarray:
        return self.table if self.rows is None else self.table[self.rows]
