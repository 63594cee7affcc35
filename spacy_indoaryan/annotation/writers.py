"""The output formats of `annotate`. Each turns a sentence and its number into text."""

import re
from collections.abc import Callable
from dataclasses import replace

from ..corpora.formats import format_conllu, format_jsonl
from ..corpora.formats.base import UNSAFE_IN_FIELD
from ..corpora.formats.offsets import locate
from ..corpora.sentence import Sentence

# Terminals disagree on how wide Devanagari is, so the word comes last and nothing aligns to it.
_COLUMNS = {"UPOS": ("upos", 5), "TAG": ("tags", 7), "CHUNK": ("chunks", 7), "NAME": ("names", 14)}
_OFFSET_WIDTH = 8
# Control characters, and the marks that make a terminal reorder the rest of a line.
_UNSAFE_ON_SCREEN = re.compile(f"{UNSAFE_IN_FIELD.pattern}|[\u202a-\u202e\u2066-\u2069]")


def escape_controls(text: str) -> str:
    return _UNSAFE_ON_SCREEN.sub(lambda found: ascii(found[0])[1:-1], text)


def _find_extents(sentence: Sentence) -> list[tuple[int, int]]:
    offset = sentence.meta["offset"]
    return [(offset + start, offset + end) for start, end in locate(sentence)[1]]


def write_table(sentence: Sentence, number: int) -> str:
    starts = ["OFFSET", *(str(start) for start, _ in _find_extents(sentence))]
    width = max(_OFFSET_WIDTH, len(starts[-1]))
    columns = [[start.rjust(width) for start in starts]]
    for title, (layer, least) in _COLUMNS.items():
        labels = getattr(sentence, layer) or [None] * len(sentence.words)
        cells = [title, *(label if label and label != "O" else "-" for label in labels)]
        width = max(least, *map(len, cells))
        columns.append([cell.ljust(width) for cell in cells])
    rows = map("  ".join, zip(*columns, ["WORD", *sentence.words], strict=True))
    text = " ".join(sentence.meta["text"].split())
    lines = [f"{sentence.meta['file']}:{sentence.meta['line']}: {text}", *rows]
    if _UNSAFE_ON_SCREEN.search("".join(lines)):
        lines = list(map(escape_controls, lines))
    return "\n".join(lines) + "\n\n"


def write_conllu(sentence: Sentence, number: int) -> str:
    ranges = [f"TokenRange={start}:{end}" for start, end in _find_extents(sentence)]
    sentence = replace(sentence, misc=[*ranges], meta={"sent_id": number} | sentence.meta)
    if UNSAFE_IN_FIELD.search("".join(sentence.words)):
        sentence.words = list(map(_mask_controls, sentence.words))
        sentence.lemmas = sentence.lemmas and [
            lemma and _mask_controls(lemma) for lemma in sentence.lemmas
        ]
        sentence.meta["text"] = _mask_controls(sentence.meta["text"])
    return format_conllu(sentence)


def _mask_controls(text: str) -> str:
    """CoNLL-U has no escapes; one character for one keeps the offsets right."""
    return UNSAFE_IN_FIELD.sub(lambda found: found[0] if found[0].isspace() else "\ufffd", text)


def write_jsonl(sentence: Sentence, number: int) -> str:
    return format_jsonl(sentence)


WRITERS: dict[str, Callable[[Sentence, int], str]] = {
    "table": write_table,
    "conllu": write_conllu,
    "jsonl": write_jsonl,
}
