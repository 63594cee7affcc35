"""Translating from one language to another: a shortlist of candidates, and their features."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from ..lang.endings import split_ending
from ..lang.suffixes import BUNDLED_SUFFIXES, SuffixSplitter
from ..layers.kernels.spelling import shortlist
from ..layers.retrieval import csls, hubness
from .lexicon import ENGLISH, HINDI, NAMES, Lexicon, bridge_name, pair_of
from .spelling import find_grams, letter_ids, likeness, sound_ids

# Candidates by each of meaning, spelling and both, and from each kind of link.
FROM_SEARCH, FROM_LINKS = 16, 4
# How much spelling counts beside meaning, in the search by both.
BALANCE = 0.6
# A word is a hub if it is near many of this many of the source's commonest words.
HUB_REFERENCES = 5000
# The column of the features that scores a candidate as a transliteration.
ALIKE = 3


class Shortlist(NamedTuple):
    """A row for each candidate of each query, in order of query."""

    queries: np.ndarray
    words: np.ndarray  # places in the direction's `candidates`
    features: np.ndarray


class Direction:
    def __init__(self, lexicon: Lexicon, source: str, target: str):
        self.lexicon, self.source, self.target = lexicon, source, target
        self.bridge = lexicon.bridges[bridge_name(source, target)]
        self.side = pair_of(source, target).index(source)
        self.candidates = lexicon.candidates(target)
        self.norms = self.candidates.norms
        self.spaces = self.bridge.project(1 - self.side, self.candidates.vectors)
        if (name := f"{source}-{target}") not in lexicon.hubs:
            lexicon.hubs[name] = self._measure_hubs()
        self.hubs = lexicon.hubs[name]
        self.links = lexicon.evidence(source, target)
        size = len(lexicon.words(source).norms) + 1
        self.linked = np.hstack([links.best(size, FROM_LINKS) for links in self.links])

    def _measure_hubs(self) -> np.ndarray:
        common = self.lexicon.candidates(self.source).norms[:HUB_REFERENCES]
        return np.stack([*map(hubness, self.spaces, self.project(common))])

    def project(self, norms: list[str]) -> tuple[np.ndarray, np.ndarray]:
        return self.bridge.project(self.side, self.lexicon.vectors(self.source, norms))

    def stem(self, norm: str) -> str:
        """The word without the case endings that its language joins to it."""
        if self.source == "ne":
            return _nepali_suffixes().split(norm)[0]
        base = split_ending(norm, self.source)[0]
        if base == norm:
            return norm
        whole, part = _pick(self.lexicon.zipf[self.source], self._find([norm, base]))
        return base if part > whole else norm

    def _find(self, norms: list[str]) -> np.ndarray:
        return self.lexicon.words(self.source).find(norms)

    def shortlist(self, norms: list[str]) -> Shortlist:
        stems = [self.stem(norm) for norm in norms]
        ids, projected = self._find(stems), self.project(stems)
        found = list(self._search(stems, ids, projected[0]))
        words, overlap = (np.concatenate(column) for column in zip(*found, strict=True))
        sizes = np.array([len(own) for own, _ in found])
        queries = np.repeat(np.arange(len(norms)), sizes)
        cosines = np.array(
            [
                np.einsum("ij,ij->i", ours[queries], theirs[words])
                for ours, theirs in zip(projected, self.spaces, strict=True)
            ]
        )
        said = (letter_ids if self.side else sound_ids)(stems)[queries]
        other = (self.candidates.sounds if self.side else self.candidates.letters)[words]
        pair = (other, said) if self.side else (said, other)
        alike = likeness(self.bridge.transliteration, *pair)
        lengths = np.count_nonzero(said, axis=1), np.count_nonzero(other, axis=1)
        source_ids, target_ids = ids[queries], self.candidates.ids[words]
        evidence = np.hstack([links.evidence(source_ids, target_ids) for links in self.links]).T
        scores = np.array(
            [
                *(4 * (cosines - self.hubs[:, words] / 2)),
                2 * overlap,
                alike.clip(-20) / 10,
                (alike / np.maximum(*lengths).clip(1)).clip(-2),
                2 * evidence.max(axis=0),
            ]
        )
        bests = np.maximum.reduceat(scores, np.cumsum(sizes) - sizes, axis=1)[:, queries]
        same_script = ENGLISH not in (self.source, self.target)
        features = [
            *scores,
            *(scores - bests),
            *(2 * cosines),
            *(2 * evidence),
            *(length / 5 - 1 for length in lengths),
            *self._frequencies(source_ids, target_ids, same_script),
            (source_ids == target_ids) & same_script,
            np.array([a != b for a, b in zip(norms, stems, strict=True)])[queries],
            *(np.full(len(words), (x == self.source) - (x == self.target)) for x in NAMES),
        ]
        return Shortlist(queries, words, np.array(features, "float32").T)

    def _search(
        self, stems: list[str], ids: np.ndarray, codes: np.ndarray
    ) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Each word's candidates, and the overlap of their spellings with its own."""
        grams, sizes = find_grams(stems)
        rows = (row for block in csls(codes, self.spaces[0], self.hubs[0]) for row in block)
        given = self.linked[ids]
        if ENGLISH not in (self.source, self.target):
            given = np.column_stack([given, ids])
        index, found = self.candidates.index, np.empty((3, FROM_SEARCH), "intp")
        overlap = np.empty(len(self.norms), "float32")
        places = self.candidates.places[given].tolist()
        each_grams = np.split(grams, np.cumsum(sizes)[:-1])
        for row, own, linked in zip(rows, each_grams, places, strict=True):
            shortlist(row, own, index.starts, index.postings, index.sizes, BALANCE, found, overlap)
            words = np.array(sorted({*found.ravel().tolist(), *linked} - {-1}))
            yield words, overlap[words]

    def _frequencies(
        self, source_ids: np.ndarray, target_ids: np.ndarray, same_script: bool
    ) -> list[np.ndarray]:
        zipf = self.lexicon.zipf
        source, target = _pick(zipf[self.source], source_ids), zipf[self.target][target_ids]
        in_hindi = _pick(zipf[HINDI], target_ids if self.side else source_ids)
        swapped = [np.zeros_like(source)] * 2
        if same_script:
            swapped = [_pick(zipf[self.target], source_ids), zipf[self.source][target_ids]]
        values = [source, target, abs(source - target), in_hindi, *swapped]
        return [*(value / 2 - 1.5 for value in values), source > 0, target > 0]


def _pick(values: np.ndarray, ids: np.ndarray) -> np.ndarray:
    return values[ids] * (ids >= 0)


@cache
def _nepali_suffixes() -> SuffixSplitter:
    return SuffixSplitter.from_disk(BUNDLED_SUFFIXES)
