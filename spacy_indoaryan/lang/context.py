"""Joins that depend on the neighbouring words, and so cannot be cached with a word."""

import re
from collections.abc import Container, Iterator

from .abbreviations import Abbreviations, is_initial
from .script import CONSONANTS, LETTERS, normalize

_APOSTROPHES = frozenset("'’‘ʼ`´")
_ends_in_consonant = re.compile(f"[{CONSONANTS}]$").search
_starts_with_letter = re.compile(f"[{LETTERS}]").match
_SENTENCE_ENDS = ("।", "॥", "?", "!")


def find_elisions(words: list[str], spaces: list[bool]) -> Iterator[int]:
    """Yield tokens to join to the next: an apostrophe for a dropped vowel (क') is no quote."""
    opened = None
    for i in [i for i, word in enumerate(words) if word in _APOSTROPHES or "\n" in word]:
        if words[i].isspace():
            if words[i].count("\n") > 1:
                opened = None
            continue
        before = normalize(words[i - 1]) if i and not spaces[i - 1] else ""
        word_follows = i + 1 < len(words) and not spaces[i] and not words[i + 1].isspace()
        # Inside a quotation only a lone consonant is taken to have lost its vowel.
        if _ends_in_consonant(before) and (opened is None or (len(before) == 1 and opened < i - 2)):
            yield i - 1
            if word_follows and _starts_with_letter(words[i + 1]):
                yield i
        elif word_follows and not _starts_with_letter(before) and words[i + 1][0].isalnum():
            opened = i
        else:
            opened = i if words[i] == "‘" and not before else None


def find_initials(words: list[str], spaces: list[bool], known: Abbreviations) -> Iterator[int]:
    """Yield tokens to join to their stop: words such as आई, where they stand as initials."""
    for stop in [i for i, word in enumerate(words) if word == "."]:
        if not stop or spaces[stop - 1] or normalize(words[stop - 1]) not in known.ambiguous:
            continue
        before = normalize(words[stop - 2]) if stop > 1 else "।"
        first, second = (*words[stop + 1 : stop + 3], "", "")[:2]
        initial_follows = (
            is_initial(first[:-1]) if first.endswith(".") else is_initial(first) and second == "."
        )
        after_abbreviation = before.endswith(".") and not before.endswith("..")
        starts_sentence = bool(first) and before in _SENTENCE_ENDS
        starts_name = known.starts_name(normalize(words[stop - 1]), first)
        if initial_follows or after_abbreviation or starts_sentence or starts_name:
            yield stop - 1


def join_tokens(
    words: list[str], spaces: list[bool], joins: Container[int]
) -> tuple[list[str], list[bool]]:
    """Join each token in `joins` to the one after it."""
    ends = [i + 1 for i in range(len(words)) if i not in joins]
    joined = ["".join(words[start:end]) for start, end in zip([0, *ends], ends, strict=False)]
    return joined, [spaces[end - 1] for end in ends]
