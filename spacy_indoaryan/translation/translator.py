"""Ranked translations of words as users type them."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from threading import Lock

import numpy as np

from ..lang.script import LETTERS, normalize
from .direction import Direction
from .lexicon import ENGLISH

Translations = list[tuple[str, float]]

BATCH_WORDS = 128
CACHED_WORDS = 50_000
MOST_TRANSLATIONS = 20
LONGEST_WORD = 40
LOWEST_SCORE = 0.01
# A word that the model has never seen is taken for nonsense unless it is this sure of something.
LOWEST_SCORE_FOR_UNSEEN = 0.15

is_english = re.compile("[a-z]+(?:['-][a-z]+)*").fullmatch
is_devanagari = re.compile(f"[{LETTERS}]+(?:['-][{LETTERS}]+)*").fullmatch


def is_word(norm: str, lang: str) -> bool:
    return len(norm) <= LONGEST_WORD and bool(
        (is_english if lang == ENGLISH else is_devanagari)(norm)
    )


class Translator:
    def __init__(self, direction: Direction):
        self.direction = direction
        self._cache: dict[str, Translations] = {}
        self._lock = Lock()

    def __call__(self, words: Iterable[str]) -> Iterator[Translations]:
        """The lists are shared with the cache, and must not be changed."""
        words = iter(words)
        while batch := list(islice(words, BATCH_WORDS)):
            norms = [normalize(word.strip()) for word in batch]
            with self._lock:
                if len(self._cache) > CACHED_WORDS:
                    self._cache.clear()
                unseen = (norm for norm in dict.fromkeys(norms) if norm not in self._cache)
                if new := [norm for norm in unseen if is_word(norm, self.direction.source)]:
                    self._cache.update(zip(new, self._rank(new), strict=True))
                found = [self._cache.get(norm, []) for norm in norms]
            yield from found

    def _rank(self, norms: list[str]) -> list[Translations]:
        direction, lexicon = self.direction, self.direction.lexicon
        assert lexicon.ranker is not None
        queries, words, features = direction.shortlist(norms)
        scores = probability(lexicon.ranker.predict(features)[:, 0])
        order = np.lexsort((-scores, queries))
        order = order[scores[order] >= LOWEST_SCORE]
        ranked: list[Translations] = [[] for _ in norms]
        columns = (queries[order], direction.candidates.ids[words[order]], scores[order])
        for query, word, score in zip(*(column.tolist() for column in columns), strict=True):
            if len(ranked[query]) < MOST_TRANSLATIONS:
                ranked[query].append((lexicon.spelling(direction.target, word), round(score, 3)))
        known = lexicon.words(direction.source).ids
        return [
            own
            if own and (own[0][1] >= LOWEST_SCORE_FOR_UNSEEN or direction.stem(norm) in known)
            else []
            for norm, own in zip(norms, ranked, strict=True)
        ]


def probability(logits: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(logits / 2)
