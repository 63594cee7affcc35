"""Deciding which full stops belong to the word before them."""

import re
from collections.abc import Iterable, Iterator

from . import WORD_LISTS
from .script import CONSONANTS, VOWEL_SIGNS, normalize, norms
from .words import common

_INITIALS = norms(common.INITIALS)
_LIKELY_INITIALS = norms(common.LIKELY_INITIALS)
_FINAL_WORDS = norms(common.FINAL_WORDS)
_is_syllable = re.compile(
    f"(?:(?:[{CONSONANTS}]्){{0,2}}[{CONSONANTS}][{VOWEL_SIGNS}]?|[अ-औ])ं?|[a-z]"
).fullmatch
_split_at_stops = re.compile(r"(?<!\d)\.").split  # a decimal point is no stop
_MAX_PARTS = 12


def is_initial(word: str) -> bool:
    """Whether a word is the name of an English letter, or a capital one."""
    return normalize(word) in _INITIALS or (len(word) == 1 and "A" <= word <= "Z")


class Abbreviations:
    """A language's abbreviations and the user's, held as norms without the last stop."""

    def __init__(self, lang: str):
        self.ambiguous = norms(WORD_LISTS[lang].AMBIGUOUS_INITIALS)
        self._stop_words = norms(WORD_LISTS[lang].STOP_WORDS)
        self.added: list[str] = []
        self._known = set(norms(common.ABBREVIATIONS) | (_INITIALS - self.ambiguous))

    def add(self, abbreviations: Iterable[str]) -> None:
        for abbreviation in abbreviations:
            norm = normalize(abbreviation.strip()).removesuffix(".")
            if len(norm.split()) != 1:
                raise ValueError(f"an abbreviation is one word with no spaces: {abbreviation!r}")
            self._known.add(norm)
            if abbreviation not in self.added:
                self.added.append(abbreviation)

    def __contains__(self, word: object) -> bool:
        if not isinstance(word, str):
            return False
        return normalize(word) in self._known or (word.isascii() and is_initial(word))

    def starts_name(self, initial: str, following: str) -> bool:
        """Whether an ambiguous initial stands before a name (पी. राव), not a sentence (पी. फिर)."""
        return (
            initial in _LIKELY_INITIALS
            and following[:1].isalpha()
            and normalize(following) not in self._stop_words
        )

    def _is_short(self, part: str) -> bool:
        norm = normalize(part)
        if norm in self._known or norm in _INITIALS:
            return True
        return norm not in _FINAL_WORDS and _is_syllable(norm) is not None

    def _count_parts(self, parts: list[str]) -> int:
        """How many of the leading parts form one abbreviation. The last has no stop after it."""
        stopped = len(parts) - 1
        short = next((i for i in range(stopped) if not self._is_short(parts[i])), stopped)
        last = parts[-1]
        if short == stopped > 0 and is_initial(last) and is_initial(parts[-2]):
            return len(parts)
        for count in range(len(parts), max(short, 1), -1):
            if parts[count - 1] and ".".join(parts[:count]) in self:
                return count
        return short if short > 1 else int(stopped > 0 and parts[0] in self)

    def split(self, dotted: str) -> Iterator[str]:
        """Cut words joined by full stops into abbreviations, words and lone stops."""
        parts = _split_at_stops(dotted)
        start = 0
        while start < len(parts) and parts[start]:
            count = self._count_parts(parts[start : start + _MAX_PARTS])
            end = start + max(count, 1)
            stop = "." if end < len(parts) else ""
            if count:
                yield ".".join(parts[start:end]) + stop
            else:
                yield parts[start]
                yield from stop
            start = end
