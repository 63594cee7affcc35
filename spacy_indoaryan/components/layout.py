"""How the models see a batch of Docs: sentences of words, with whitespace tokens left out."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from spacy.attrs import IS_ALPHA, IS_SPACE, SENT_START
from spacy.tokens import Doc

from ..lang.foreign import IS_FOREIGN
from ..layers.arrays import ranges
from ..layers.packing import Packing

# A longer sentence is read in windows of this size, which bounds the steps of a recurrence.
WINDOW_WORDS = 256
# Prediction works on about this many words at a time, which bounds its memory.
GROUP_WORDS = 8192


class Layout:
    """`tokens` holds the asked-for attributes of every token of the Docs, laid end to end."""

    def __init__(self, docs: Sequence[Doc], attributes: Sequence[int] = ()):
        wanted = [IS_SPACE, SENT_START, *attributes]
        arrays = [doc.to_array(wanted) for doc in docs]
        table = np.concatenate(arrays) if len(arrays) > 1 else arrays[0]
        self.docs = docs
        self.tokens = dict(zip(wanted, table.T, strict=True))
        self.doc_lengths = np.fromiter(map(len, arrays), "intp", len(arrays))
        self.doc_starts = np.cumsum(self.doc_lengths) - self.doc_lengths
        # The token position of each word.
        self.words = np.flatnonzero(self.tokens[IS_SPACE] == 0)

    @cached_property
    def sentence_ids(self) -> np.ndarray:
        """A number for each token's sentence, rising through the batch."""
        starts = self.tokens[SENT_START] == 1
        starts[self.doc_starts[self.doc_lengths > 0]] = True
        return np.cumsum(starts) - 1

    @cached_property
    def lengths(self) -> np.ndarray:
        """The number of words in each window."""
        sizes = np.bincount(self.sentence_ids[self.words])
        if sizes.max(initial=0) <= WINDOW_WORDS:
            return sizes[sizes > 0]
        windows = -(-sizes // WINDOW_WORDS)
        before = ranges(np.zeros_like(windows), windows) * WINDOW_WORDS
        return np.minimum(np.repeat(sizes, windows) - before, WINDOW_WORDS)

    @cached_property
    def foreign_text(self) -> np.ndarray:
        """The tokens of sentences mostly in another script, less their Devanagari words."""
        foreign = self.tokens[IS_FOREIGN] == 1
        if not foreign.any():
            return foreign
        native = np.zeros_like(foreign)
        for number in set(np.searchsorted(self.doc_starts, np.flatnonzero(foreign), "right") - 1):
            doc, start = self.docs[number], self.doc_starts[number]
            native[start : start + len(doc)] = doc.to_array(IS_ALPHA)
        native &= ~foreign
        ids = self.sentence_ids
        return (np.bincount(ids, foreign) > np.bincount(ids, native))[ids] & ~native

    def groups(self) -> Iterator[tuple[np.ndarray, Packing]]:
        """Words in bounded groups of whole windows of like length, each with its packing."""
        lengths = self.lengths
        if len(self.words) <= GROUP_WORDS:
            if len(lengths):
                yield np.arange(len(self.words)), Packing(lengths)
            return
        starts = np.cumsum(lengths) - lengths
        order = np.argsort(lengths, kind="stable")
        cuts = np.flatnonzero(np.diff(np.cumsum(lengths[order]) // GROUP_WORDS)) + 1
        for windows in np.split(order, cuts):
            yield ranges(starts[windows], lengths[windows]), Packing(lengths[windows])

    def per_word(self, per_doc: Sequence[int]) -> np.ndarray:
        return np.repeat(per_doc, self.doc_lengths)[self.words]

    def spread(self, per_word: np.ndarray, blank: int = 0) -> np.ndarray:
        """Values for every token, with `blank` at the whitespace."""
        total = len(self.tokens[IS_SPACE])
        if total == len(per_word):
            return per_word
        per_token = np.full((total, *per_word.shape[1:]), blank, per_word.dtype)
        per_token[self.words] = per_word
        return per_token

    def gather(self, per_doc: Sequence[np.ndarray]) -> np.ndarray:
        """The words' rows, from one array of token rows for each Doc."""
        per_token = np.concatenate(per_doc) if len(per_doc) > 1 else per_doc[0]
        return per_token if len(per_token) == len(self.words) else per_token[self.words]

    def split(self, per_token: np.ndarray) -> list[np.ndarray]:
        bounds = zip(self.doc_starts.tolist(), self.doc_lengths.tolist(), strict=True)
        return [per_token[start : start + length] for start, length in bounds]

    def write(self, attributes: list[int | str], per_token: np.ndarray) -> None:
        per_doc: list[Any] = self.split(per_token)
        for doc, values in zip(self.docs, per_doc, strict=True):
            if len(values):
                doc.from_array(attributes, values)
