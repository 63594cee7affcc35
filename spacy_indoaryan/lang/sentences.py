"""Sentence boundaries. Only punctuation and line breaks are looked at, never every word."""

import re
import unicodedata
from collections.abc import Container, Sequence
from typing import Any

import numpy
from spacy.attrs import SENT_START
from spacy.tokens import Doc

from .script import CONSONANTS, INVISIBLES, is_blank, normalize, norms
from .words import common

_CONTINUATIONS = norms(common.CONTINUATIONS)
_FINAL_WORDS = norms(common.FINAL_WORDS)
_SPEECH_VERBS = norms(common.SPEECH_VERBS)
_REPORTING_CLAUSE_TOKENS = 6

_LINE_BREAKS = "\n\r\v\x85\u2028"
_PARAGRAPH_BREAKS = "\f\u2029"
_FIRST_CHARACTERS = frozenset(
    "।॥|৷∣│ǀ｜?？!！.．۔؟。\"'“”‘’`«»()[]Il \t\xa0" + _LINE_BREAKS + _PARAGRAPH_BREAKS + INVISIBLES
)
_QUOTES = ('"', "'")
_BULLETS = frozenset("•●○◦▪■□►▶➢➤→✓✔*-")
_is_terminal = re.compile(r"[।॥?!۔؟。]+|\.").fullmatch
_is_item_number = re.compile(rf"\d{{1,2}}(?:\.\d{{1,2}})*|[{CONSONANTS}a-z]|[ivx]{{1,4}}").fullmatch


def _count_line_breaks(whitespace: str) -> int:
    text = whitespace.replace("\r\n", "\n")
    return sum(map(text.count, _LINE_BREAKS)) + 2 * sum(map(text.count, _PARAGRAPH_BREAKS))


class _Scanner:
    """One pass over the punctuation of a text, tracking which quotes and brackets are open."""

    def __init__(self, words: Sequence[str], spaces: Sequence[bool], abbreviations: Container[str]):
        self.words = words
        self.spaces = spaces
        self.abbreviations = abbreviations
        self.open_quotes: set[str] = set()
        self.bracket: int | None = None
        self.first = self.skip_blanks(0)  # the first word of the current sentence

    def norm(self, i: int) -> str:
        return normalize(self.words[i]) if 0 <= i < len(self.words) else ""

    def skip_blanks(self, i: int) -> int:
        while i < len(self.words) and is_blank(self.words[i]):
            i += 1
        return i

    def touches_next(self, i: int) -> bool:
        return i + 1 < len(self.words) and not self.spaces[i] and not self.words[i + 1].isspace()

    def closes_quote(self, i: int) -> bool:
        joined_left, joined_right = i > 0 and self.touches_next(i - 1), self.touches_next(i)
        if joined_left != joined_right:
            return joined_left
        return self.norm(i) in self.open_quotes or self.words[i][0] in "”’»"

    def track(self, i: int, norm: str) -> None:
        if norm in _QUOTES:
            if self.closes_quote(i):
                self.open_quotes.discard(norm)
            else:
                self.open_quotes.add(norm)
        elif norm in ("(", "["):
            self.bracket = i
        elif norm in (")", "]"):
            self.bracket = None

    def starts_list_item(self, i: int) -> bool:
        if self.norm(i) in _BULLETS:
            return True
        number = i + (self.norm(i) == "(")
        return bool(_is_item_number(self.norm(number))) and self.norm(number + 1) in (".", ")")

    def is_false_stop(self, i: int) -> bool:
        """A full stop after a list number, or after an abbreviation that was cut from it."""
        if i - 1 == self.first and _is_item_number(self.norm(i - 1)):
            return True
        return i > 0 and self.words[i - 1] in self.abbreviations

    def is_letter_for_danda(self, i: int) -> bool:
        """A Latin l after Devanagari, or an I after a word such as है: "भाग I" is a numeral."""
        if self.words[i] == "l":
            return "अ" <= self.norm(i - 1)[:1] <= "ह"
        return self.words[i] == "I" and self.norm(i - 1) in _FINAL_WORDS

    def is_ending(self, i: int) -> bool:
        if self.norm(i) == ".":
            return not self.is_false_stop(i)
        return _is_terminal(self.norm(i)) is not None or self.is_letter_for_danda(i)

    def count_trailing(self, i: int) -> int:
        """How many tokens from `i` on still belong to the sentence that ended before them."""
        norm = self.norm(i)
        if not norm or norm[0].isalpha():
            return 0
        if _is_terminal(norm) or norm in (")", "]", "}", "...", ".."):
            return 1
        if norm in _QUOTES:
            return int(self.closes_quote(i))
        if norm.isdigit() and self.norm(i - 1) == self.norm(i + 1) == "॥":  # verse number
            return 2
        if norm == "[" and self.norm(i + 1).isdigit() and self.norm(i + 2) == "]":  # footnote
            return 3
        is_emoji = unicodedata.category(norm[0]) == "So" and norm not in _BULLETS
        return int(is_emoji or (len(norm) > 1 and norm[0] in ":;"))

    def reports_speech(self, i: int) -> bool:
        for end in range(i + 1, i + _REPORTING_CLAUSE_TOKENS):
            norm = self.norm(end)
            if _is_terminal(norm):
                return self.norm(end - 1) in _SPEECH_VERBS
            if not norm[:1].isalpha():
                break
        return False

    def read_ending(self, i: int) -> tuple[int, bool]:
        """From a terminal mark: the index after all that closes with it, and whether it ends."""
        in_aside = self.bracket is not None and self.bracket > self.first
        end = i + 1
        while count := self.count_trailing(end):
            self.track(end, self.norm(end))
            end += count
        last, following = self.norm(end - 1), self.skip_blanks(end)
        if self.norm(following) in (",", ";") and last not in "।॥":
            return end, False
        if last == ")" and in_aside:
            return end, self.norm(i) in "।॥." and self.norm(following) not in _CONTINUATIONS
        if last in _QUOTES:
            following += self.norm(following) == "-"
            return end, not (
                self.norm(following) in _CONTINUATIONS or self.reports_speech(following)
            )
        return end, True

    def find_starts(self) -> list[int]:
        words = self.words
        starts = [0]
        done, last = self.first, len(words) - 1
        for i in [i for i, word in enumerate(words) if word[0] in _FIRST_CHARACTERS]:
            if i < done:
                continue
            if words[i] == "।" and i < last and "अ" <= words[i + 1][0] <= "ह":  # the usual case
                starts.append(i + 1)
                self.first, self.bracket = i + 1, None
                continue
            if is_blank(words[i]):
                done = self.skip_blanks(i)
                breaks = _count_line_breaks("".join(words[i:done]))
                ends = breaks > 1 or (breaks == 1 and self.starts_list_item(done))
                if breaks > 1:
                    self.open_quotes.clear()
            elif self.is_ending(i):
                done, ends = self.read_ending(i)
            else:
                self.track(i, normalize(words[i]))
                continue
            if ends and self.first < (start := self.skip_blanks(done)) < len(words):
                starts.append(start)
                self.first, self.bracket = start, None
        return starts


def find_sentence_starts(
    words: Sequence[str], spaces: Sequence[bool], abbreviations: Container[str]
) -> list[int]:
    """The index of each sentence's first token. Whitespace goes with the sentence before it."""
    return _Scanner(words, spaces, abbreviations).find_starts() if words else []


def set_sentence_starts(doc: Doc, starts: list[int]) -> None:
    flags: Any = numpy.full(len(doc), -1, dtype=numpy.int64)
    flags[starts] = 1
    doc.from_array([SENT_START], flags.view(numpy.uint64))
