"""One sentence a line: `word/TAG`, `word_TAG`, `word\\TAG` or `word<TAG>`."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from ..sentence import Column, Sentence, present
from . import layout
from .base import (
    SAMPLE_LINES,
    BadSentence,
    Line,
    Options,
    Report,
    format_each,
    join_fields,
    parse_each,
)

ANGLES = "<>"
SEPARATORS = ("/", "\\", ANGLES, "_")  # "_" is last, since tags may hold it

_TAG = r"[A-Za-z][A-Za-z0-9_$:?.+-]{0,40}|-[A-Z]{3}-|[,.:$#()`']{1,2}"
_IN_ANGLES = re.compile(rf"<({_TAG})>")
_ENDINGS = {
    "/": re.compile(rf"(?<=.)/({_TAG})$"),
    "\\": re.compile(rf"(?<=.)\\({_TAG})$"),
    # BIS tags hold underscores themselves (N_NN), so the tag is the longest in one letter case.
    "_": re.compile(r"(?<=.)_([A-Z][A-Z0-9_$:?.+-]{0,40}|[a-z][a-z0-9_$-]{0,40}|[,.:])$"),
}


def find_separator(sample: list[Line]) -> tuple[str, float]:
    """The likeliest separator, and the share of words that it tags."""
    words = [word for _, text in sample for word in text[:2000].split()]
    tagged = {
        separator: sum(map(bool, map(_ENDINGS.get(separator, _IN_ANGLES).search, words)))
        for separator in SEPARATORS
    }
    most = max(tagged.values())
    best = next(separator for separator in SEPARATORS if tagged[separator] >= 0.7 * most)
    return best, tagged[best] / max(len(words), 1)


def _split(text: str, separator: str) -> tuple[list[str], Column, list[bool] | None]:
    if separator != ANGLES:
        pairs = [(token, _ENDINGS[separator].search(token)) for token in text.split()]
        words = [token[: match.start()] if match else token for token, match in pairs]
        return words, [match[1] if match else None for _, match in pairs], None
    pieces = _IN_ANGLES.split(text.strip())
    texts, tags = pieces[::2], [*pieces[1::2], None]
    if not texts[-1]:
        del texts[-1], tags[-1]
    if not all(piece.strip() for piece in texts):
        raise BadSentence("a tag has no word")
    spaces = [piece[0].isspace() for piece in texts[1:]] + [True]
    return [piece.strip() for piece in texts], tags, spaces


def read(lines: Iterable[Line], options: Options, report: Report) -> Iterator[Sentence]:
    filled = (line for line in lines if line[1].strip())
    sample = list(islice(filled, SAMPLE_LINES))
    separator = options.separator or find_separator(sample)[0]
    pattern = _ENDINGS.get(separator, _IN_ANGLES)
    matches = (pattern.search(word) for _, text in sample for word in text[:2000].split())
    layer = chosen_layer(options) or layout.guess_layer([match[1] for match in matches if match])

    def parse(block: list[Line]) -> Sentence:
        words, labels, spaces = _split(block[0][1], separator)
        if present(labels) is None:
            raise BadSentence("no word on the line has a tag")
        sentence = Sentence(words, spaces)
        setattr(sentence, layer, labels)
        return sentence

    return parse_each(([line] for line in chain(sample, filled)), parse, report)


def chosen_layer(options: Options) -> str | None:
    return next((name for name in options.columns or () if name in layout.LAYERS[1:]), None)


def written_layer(sentence: Sentence, options: Options) -> str:
    layers = (name for name in ("tags", "upos", "names", "chunks") if getattr(sentence, name))
    return chosen_layer(options) or next(layers, "tags")


def write(sentences: Iterable[Sentence], options: Options, report: Report) -> Iterator[str]:
    separator = options.separator or "/"
    opening, closing = separator[0], separator[1:]

    def render(sentence: Sentence) -> str:
        labels = getattr(sentence, written_layer(sentence, options))
        if not labels:
            raise BadSentence("it has no tags to write inline")
        spaces = (separator == ANGLES and sentence.spaces) or [True] * len(labels)
        text = "".join(
            word + (f"{opening}{label}{closing}" if label else "") + " " * space
            for word, label, space in zip(sentence.words, labels, spaces, strict=True)
        ).rstrip()
        if _split(text, separator)[:2] != (sentence.words, labels):
            raise BadSentence(
                f"with {separator!r} it would be read back differently, "
                "as when a word holds a space or a tag is not in Latin letters"
            )
        return join_fields([text]) + "\n"

    return format_each(sentences, render, report)
