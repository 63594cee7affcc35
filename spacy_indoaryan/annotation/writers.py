"""The output formats of `annotate`."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from ..corpora.formats import format_conllu, format_jsonl
from ..corpora.formats.base import UNSAFE_IN_FIELD
from ..corpora.formats.jsonl import dump_line, escape_unsafe, to_record
from ..corpora.formats.offsets import locate
from ..corpora.sentence import Sentence
from .inputs import Record
from .pieces import Piece

# The one field that is added to a record of JSON Lines.
RESULT_FIELD = "indoaryan"
# Terminals disagree on how wide Devanagari is, so the word comes last and nothing aligns to it.
_COLUMNS = {"UPOS": ("upos", 5), "TAG": ("tags", 7), "CHUNK": ("chunks", 7), "NAME": ("names", 14)}
_OFFSET_WIDTH = 8
# Control characters, and the marks that make a terminal reorder the rest of a line.
_UNSAFE_ON_SCREEN = re.compile(f"{UNSAFE_IN_FIELD.pattern}|[\u202a-\u202e\u2066-\u2069]")


@dataclass
class Passage:
    """Text in one language. If it is that of a `record`, it is among the record's `fields`."""

    pieces: list[Piece]
    lang: str | None
    probability: float | None = None
    record: Record | None = None
    fields: dict[str, Any] = field(default_factory=dict)
    text_key: str = "text"
    sentences: list[Sentence] = field(default_factory=list)


def write_passage(passage: Passage, format: str, lang: str | None, whole: bool) -> list[str]:
    """A text for each sentence; in JSON Lines, if `whole`, one for all of a record."""
    about: dict[str, Any] = {}
    if passage.probability is not None:
        about = {"lang": passage.lang, "probability": round(passage.probability, 3)}
    if passage.record and format == "jsonl" and whole:
        for sentence in passage.sentences:
            del sentence.meta["file"], sentence.meta["line"]
        found = {"lang": passage.lang} if passage.lang else {}
        result = found | about | {"sentences": [*map(to_record, passage.sentences)]}
        if RESULT_FIELD in passage.fields:
            return [dump_line(passage.fields | {RESULT_FIELD: result})]
        # The line is kept as it was written, since parsing would round its long numbers.
        own = escape_unsafe(passage.record.text.removesuffix("}").rstrip())
        return [f"{own}, {dump_line({RESULT_FIELD: result})[1:]}"]
    if passage.record:
        others = {k: v for k, v in passage.fields.items() if k != passage.text_key}
        about |= {"line": passage.record.line, "record": json.dumps(others, ensure_ascii=False)}
    for sentence in passage.sentences if about else ():
        text = sentence.meta.pop("text")
        sentence.meta |= {**about, "text": text}
    if format == "html":
        from .page import write_sections

        return write_sections(passage.sentences, lang)
    return [*map(_WRITERS[format], passage.sentences)]


def escape_controls(text: str) -> str:
    return _UNSAFE_ON_SCREEN.sub(lambda found: ascii(found[0])[1:-1], text)


def _find_extents(sentence: Sentence) -> list[tuple[int, int]]:
    offset = sentence.meta["offset"]
    return [(offset + start, offset + end) for start, end in locate(sentence)[1]]


def write_table(sentence: Sentence) -> str:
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
    lang = f" [{sentence.meta['lang']}]" if "lang" in sentence.meta else ""
    lines = [f"{sentence.meta['file']}:{sentence.meta['line']}:{lang} {text}", *rows]
    if _UNSAFE_ON_SCREEN.search("".join(lines)):
        lines = list(map(escape_controls, lines))
    return "\n".join(lines) + "\n\n"


def write_conllu(sentence: Sentence) -> str:
    ranges = [f"TokenRange={start}:{end}" for start, end in _find_extents(sentence)]
    others = zip(sentence.misc or (), ranges, strict=False)
    sentence.misc = ["|".join(filter(None, both)) for both in others] or [*ranges]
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


_WRITERS = {"table": write_table, "conllu": write_conllu, "jsonl": format_jsonl}
