"""The words that a language offers as translations, set out for searching."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from .spelling import GramIndex, letter_ids, sound_ids


class Candidates:
    """`ids` are their numbers in the word list, commonest first; a *place* is an index into it."""

    def __init__(self, ids: np.ndarray, known: list[str], embed: Callable[[list[str]], np.ndarray]):
        self.ids = ids
        self.norms = [known[word] for word in ids.tolist()]
        # One more cell, so that -1 for no word stays -1.
        self.places = np.full(len(known) + 1, -1)
        self.places[ids] = np.arange(len(ids))
        self._embed = embed

    @cached_property
    def vectors(self) -> np.ndarray:
        return self._embed(self.norms)

    @cached_property
    def index(self) -> GramIndex:
        return GramIndex(self.norms)

    @cached_property
    def sounds(self) -> np.ndarray:
        return sound_ids(self.norms)

    @cached_property
    def letters(self) -> np.ndarray:
        return letter_ids(self.norms)
