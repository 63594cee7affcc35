"""Time-major order for a batch of sentences, so that recurrences need no padding."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from .arrays import sum_rows


class Packing:
    """Every first word, then every second word and so on, longest sentence first.

    A word's *flat* position is its place in the sentences laid end to end.
    """

    def __init__(self, lengths: np.ndarray):
        self.lengths = lengths
        self.ends = np.cumsum(lengths)
        self.starts = self.ends - lengths

    @cached_property
    def _order(self) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        """Each step's offset and size, and each packed position's step and rank within it."""
        sizes = len(self.lengths) - np.cumsum(np.bincount(self.lengths))[:-1]
        offsets = np.cumsum(sizes) - sizes
        time = np.repeat(np.arange(len(sizes)), sizes)
        return offsets, sizes, time, np.arange(len(time)) - offsets[time]

    @cached_property
    def steps(self) -> list[tuple[int, int]]:
        """For each step, its first packed position and the number of sentences still running."""
        offsets, sizes, _, _ = self._order
        return list(zip(offsets.tolist(), sizes.tolist(), strict=True))

    @cached_property
    def sentence(self) -> np.ndarray:
        """The sentence of each packed position."""
        _, _, _, rank = self._order
        return np.argsort(-self.lengths, kind="stable")[rank]

    @cached_property
    def forward(self) -> np.ndarray:
        """The flat position of each packed one."""
        _, _, time, _ = self._order
        return self.starts[self.sentence] + time

    @cached_property
    def backward(self) -> np.ndarray:
        """The same when sentences are read from their ends."""
        _, _, time, _ = self._order
        return self.ends[self.sentence] - 1 - time

    @cached_property
    def previous(self) -> np.ndarray:
        """For each packed position after the first step, the one a step earlier."""
        offsets, _, time, rank = self._order
        return (offsets[time - 1] + rank)[len(self.lengths) :]


class Sequences(NamedTuple):
    """Word vectors of a batch. `rows` gives each flat position's row, so repeats can share one."""

    table: np.ndarray
    packing: Packing
    rows: np.ndarray | None = None
    languages: np.ndarray | None = None  # of each flat position

    @property
    def words(self) -> np.ndarray:
        return self.table if self.rows is None else self.table[self.rows]

    def table_gradient(self, d_words: np.ndarray) -> np.ndarray:
        return d_words if self.rows is None else sum_rows(d_words, self.rows, len(self.table))

    def with_words(self, words: np.ndarray) -> "Sequences":
        return Sequences(words, self.packing, None, self.languages)
