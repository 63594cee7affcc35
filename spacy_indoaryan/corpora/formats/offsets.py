"""Between words and character offsets."""

import re
from collections.abc import Iterable
from itertools import repeat

from ..sentence import Sentence

Extent = tuple[int, int]

_SPACE = re.compile(r"\s*")


def join_words(sentence: Sentence) -> str:
    if sentence.spaces is None:
        return " ".join(sentence.words)
    pairs = zip(sentence.words[:-1], sentence.spaces, strict=False)
    return "".join([word + " " if space else word for word, space in pairs] + sentence.words[-1:])


def align(words: list[str], text: str) -> list[Extent] | None:
    """Where each word is, if the text is just these words and whitespace."""
    extents = []
    end = 0
    for word in words:
        start = end
        if not text.startswith(word, start):
            start = _SPACE.match(text, start).end()  # type: ignore[union-attr]
            if not text.startswith(word, start):
                return None
        end = start + len(word)
        extents.append((start, end))
    return None if text[end:].strip() else extents


def spaces_between(extents: list[Extent]) -> list[bool]:
    return [left[1] < right[0] for left, right in zip(extents, extents[1:], strict=False)]


def locate(sentence: Sentence) -> tuple[str, list[Extent]]:
    """The sentence's text, exact if it is known and fits the words, and each word's place."""
    text = sentence.meta.get("text")
    if sentence.extents:
        return str(text), sentence.extents
    extents = align(sentence.words, text) if isinstance(text, str) else None
    if extents and (sentence.spaces is None or spaces_between(extents) == sentence.spaces[:-1]):
        return str(text), extents
    extents = []
    start = 0
    for word, space in zip(sentence.words, sentence.spaces or repeat(True), strict=False):
        extents.append((start, start + len(word)))
        start += len(word) + bool(space)
    return join_words(sentence), extents


def cut(text: str, edges: Iterable[int]) -> list[Extent]:
    """Cut text that came without tokens at whitespace, and at `edges` so no span is lost."""
    bounds = sorted({0, len(text), *edges})
    word = re.compile(r"\S+")
    return [
        match.span()
        for start, end in zip(bounds, bounds[1:], strict=False)
        for match in word.finditer(text, start, end)
    ]
