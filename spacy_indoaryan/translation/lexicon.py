"""The trained model behind `lookup`: word lists, vectors, bridges, links and a ranker."""

from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

import numpy as np
from thinc.api import Model

from ..errors import InputError
from ..lang import LANGUAGES
from ..layers.retrieval import unit
from .bridge import Bridge
from .candidates import Candidates
from .links import Links

ENGLISH, HINDI = "en", "hi"
NAMES = {**LANGUAGES, ENGLISH: "English"}
# A pair is written with English, or else Hindi, second.
PAIRS = [(lang, hub) for hub in (ENGLISH, HINDI) for lang in LANGUAGES if lang != hub]
DIRECTIONS = [direction for pair in PAIRS for direction in (pair, pair[::-1])]
# The links of all five languages with English, together.
POOLED = "pooled"
# The smaller languages borrow freely, so Hindi's commonest words are candidates in them too.
BORROWED_WORDS = 20_000
ZIPF_STEPS = 10


def check_direction(source: str, target: str) -> tuple[str, str]:
    """The codes of two languages given by code or name."""
    codes = {name.lower(): code for code, name in NAMES.items()}
    first, second = (codes.get(key := str(x).strip().lower(), key) for x in (source, target))
    if (first, second) not in DIRECTIONS:
        raise InputError(
            f"cannot translate from {source!r} to {target!r}; one language must be hi or en, "
            f"and the other a different one of {', '.join(NAMES)}"
        )
    return first, second


def pair_of(source: str, target: str) -> tuple[str, str]:
    return (source, target) if (source, target) in PAIRS else (target, source)


def bridge_name(source: str, target: str) -> str:
    """One bridge serves all five languages with English, as they share their vectors."""
    lang, hub = pair_of(source, target)
    return ENGLISH if hub == ENGLISH else lang


@dataclass
class WordList:
    """The norms of one script. Languages that share a word share its number."""

    norms: list[str]

    @cached_property
    def ids(self) -> dict[str, int]:
        return dict(zip(self.norms, range(len(self.norms)), strict=True))

    def find(self, norms: list[str]) -> np.ndarray:
        """Each word's number, or -1."""
        return np.array([self.ids.get(norm, -1) for norm in norms], "intp")


@dataclass
class Lexicon:
    devanagari: WordList
    english: WordList
    # For each language, every word's uses in a billion words as a power of ten; 0 if it has none.
    zipf: dict[str, np.ndarray]
    # For each language, the words whose usual spelling is not their norm.
    spellings: dict[str, dict[int, str]]
    subwords: Any
    english_vectors: np.ndarray
    bridges: dict[str, Bridge] = field(default_factory=dict)
    links: dict[str, Links] = field(default_factory=dict)
    hubs: dict[str, np.ndarray] = field(default_factory=dict)
    ranker: Model | None = None
    _candidates: dict[str, Candidates] = field(default_factory=dict, init=False)

    def words(self, lang: str) -> WordList:
        return self.english if lang == ENGLISH else self.devanagari

    def candidates(self, lang: str) -> Candidates:
        if lang not in self._candidates:
            zipf = self.zipf[lang]
            chosen = zipf > 0
            if lang not in (ENGLISH, HINDI):
                chosen[self.candidates(HINDI).ids[:BORROWED_WORDS]] = True
            # As they are stored, or saving would reorder the words under their hubs.
            order = np.argsort(-np.rint(zipf * ZIPF_STEPS), kind="stable")
            known, embed = self.words(lang).norms, partial(self.vectors, lang)
            self._candidates[lang] = Candidates(order[chosen[order]], known, embed)
        return self._candidates[lang]

    def vectors(self, lang: str, norms: list[str]) -> np.ndarray:
        """Unit vectors. Any Devanagari word has one, and an unknown English word has zeros."""
        if lang != ENGLISH:
            return unit(self.subwords.get_batch(norms))
        rows = self.english.find(norms)
        return self.english_vectors[rows] * (rows >= 0)[:, None]

    def spelling(self, lang: str, word: int) -> str:
        own = self.spellings[lang if self.zipf[lang][word] else HINDI]
        return own.get(word) or self.words(lang).norms[word]

    def link_names(self, lang: str, hub: str) -> list[str]:
        """Links from the pair's own parallel text, through a third language, and pooled."""
        return [f"{lang}-{hub}", f"{lang}-{hub}-pivot"] + [POOLED] * (hub == ENGLISH)

    def evidence(self, source: str, target: str) -> list[Links]:
        pair = pair_of(source, target)
        found = [self.links.get(name) or Links.joined() for name in self.link_names(*pair)]
        found += [Links.joined()] * (3 - len(found))
        return found if pair == (source, target) else [links.flipped() for links in found]
