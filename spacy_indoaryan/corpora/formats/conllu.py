"""CoNLL-U, and the CoNLL-X that came before it."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from ..sentence import Column, Sentence, present
from . import attributes
from .base import (
    UNSAFE_IN_FIELD,
    BadSentence,
    Line,
    Options,
    Report,
    check_fields,
    check_length,
    format_each,
    paragraphs,
    parse_each,
)
from .offsets import join_words, locate

WIDTH = 10
ROW_ID = re.compile(r"[0-9]{1,9}([-.][0-9]{1,9})?")
_LAYERS = ("lemmas", "upos", "tags", "morphs", "heads", "deprels", "deps")
_ESCAPES = {" ": r"\s", "\t": r"\t", "\n": r"\n", "\r": r"\r"}
_UNESCAPES = {escape: character for character, escape in _ESCAPES.items()}
_ESCAPE = re.compile(r"\\[stnr]|\\u[0-9A-Fa-f]{4}")


def split_row(text: str) -> list[str]:
    cells = text.strip().split("\t")
    if len(cells) != WIDTH and len(text.split()) == WIDTH:
        return text.split()
    return [cell.strip() for cell in cells] if " " in text else cells


def read(lines: Iterable[Line], options: Options, report: Report) -> Iterator[Sentence]:
    return parse_each(_blocks(lines, report), _parse, report)


def _blocks(lines: Iterable[Line], report: Report) -> Iterator[list[Line]]:
    """Sentences, also where an empty row was added inside one or lost between two."""
    block: list[Line] = []
    has_words = False
    for paragraph in paragraphs(lines, report):
        for position, (number, text) in enumerate(paragraph):
            first = text.split(None, 1)[0]
            is_comment = first.startswith("#")
            if not is_comment and not has_words and _is_heading(first, text):
                report.add("skipped", "a heading, or a line that is no token", number)
                continue
            begins = first in ("0.1", "1") or first[:2] == "1-"
            if has_words and (begins or (position == 0 and not _continues(block, first))):
                yield block
                block, has_words = [], False
            block.append((number, text))
            check_length(block, report, block[0][0])
            has_words = has_words or (not is_comment and not begins) or first == "1"
    if block:
        yield block


def _is_heading(first: str, text: str) -> bool:
    return not ROW_ID.fullmatch(first) and (first.lower() == "id" or len(split_row(text)) != WIDTH)


def _continues(block: list[Line], first: str) -> bool:
    last = block[-1][1].split(None, 1)[0]
    return bool(ROW_ID.fullmatch(last)) and last.isdigit() and first == str(int(last) + 1)


def _parse(block: list[Line]) -> Sentence:
    meta: dict[str, Any] = {}
    rows: list[list[str]] = []
    extra_rows = []
    for number, text in block:
        if text.lstrip().startswith("#"):
            _add_comment(meta, text.strip()[1:].strip())
            continue
        cells = split_row(text)
        if len(cells) != WIDTH:
            raise BadSentence(f"a row has {len(cells)} columns, not {WIDTH}", number)
        if cells[0] == str(len(rows) + 1):
            if not cells[1]:
                raise BadSentence("a row has no word", number)
            if not re.fullmatch(r"[0-9]{1,9}|_?", cells[6]):
                raise BadSentence(f"the head {cells[6][:20]!r} is not a number", number)
            rows.append(cells)
        elif ROW_ID.fullmatch(cells[0]) and not cells[0].isdigit():
            extra_rows.append("\t".join(cell or "_" for cell in cells))
        else:
            raise BadSentence(f"word {len(rows) + 1} has the id {cells[0][:20]!r}", number)
    if not rows:
        raise BadSentence("it has no words")
    _, words, *others = zip(*rows, strict=True)
    *columns, misc = ([None if cell in ("_", "") else cell for cell in cells] for cells in others)
    layers: dict[str, Any] = dict(zip(_LAYERS, map(present, columns), strict=True))
    if layers["heads"]:
        layers["heads"] = [None if head is None else int(head) for head in layers["heads"]]
    sentence = Sentence(list(words), meta=meta, extra_rows=extra_rows or None, **layers)
    if any(morph and morph.startswith("cat-") for morph in sentence.morphs or ()):
        _read_hyderabad_features(sentence, misc)
    gaps = attributes.take(misc, "SpacesAfter") if _gaps_fit(sentence, misc) else None
    attributes.unpack(sentence, misc)
    if gaps:
        meta["text"] = _text_with_gaps(sentence, gaps)
    return sentence


def _add_comment(meta: dict[str, Any], comment: str) -> None:
    key, equals, value = (part.strip() for part in comment.partition("="))
    if equals and key and key not in meta:
        meta[key] = value
    else:
        meta[comment] = None


def _read_hyderabad_features(sentence: Sentence, misc: Column) -> None:
    """In these CoNLL-X files FEATS is `cat-n|gen-m|...`, and column 4 repeats the category."""
    morphs: Column = []
    for position, features in enumerate(sentence.morphs or ()):
        values = dict(item.partition("-")[::2] for item in (features or "").split("|"))
        morphs.append(attributes.universal_features(values))
        items = [f"{key}={value}" for key, value in values.items() if value]
        misc[position] = "|".join(filter(None, [*items, misc[position]])) or None
    sentence.morphs, sentence.upos = present(morphs), None


def _gaps_fit(sentence: Sentence, misc: Column) -> bool:
    """Whether SpacesAfter can move into the text: the last one and multiword ones cannot."""
    return not sentence.extra_rows and "SpacesAfter=" not in (misc[-1] or "")


def _text_with_gaps(sentence: Sentence, gaps: Column) -> str:
    def unescape(match: re.Match[str]) -> str:
        character = _UNESCAPES.get(match[0]) or chr(int(match[0][2:], 16))
        return character if character.isspace() else " "

    return "".join(
        word + (_ESCAPE.sub(unescape, gap) if gap else " " * space)
        for word, gap, space in zip(sentence.words, gaps, sentence.spaces or (), strict=True)
    ).rstrip()


def write(sentences: Iterable[Sentence], options: Options, report: Report) -> Iterator[str]:
    return format_each(sentences, format_conllu, report)


def format_conllu(sentence: Sentence) -> str:
    """One sentence with its closing empty line. `meta` becomes comments, in order."""
    count = len(sentence.words)
    misc = attributes.pack(sentence)
    meta = sentence.meta
    if "text" not in meta:
        meta = meta if sentence.extra_rows else meta | {"text": join_words(sentence)}
    elif not sentence.extra_rows and meta["text"] != join_words(sentence):
        _add_gaps(sentence, misc)
    columns = [_cells(getattr(sentence, layer), layer) or ["_"] * count for layer in _LAYERS]
    ids = map(str, range(1, count + 1))
    last = ["|".join(items) or "_" for items in misc]
    rows = list(map("\t".join, zip(ids, sentence.words, *columns, last, strict=True)))
    check_fields(chain(sentence.words, *columns, last))
    if "  " in "\t".join(rows):
        raise BadSentence("a word or label holds two spaces in a row, which parsers read as a tab")
    if sentence.extra_rows:
        rows = sorted(rows + sentence.extra_rows, key=_row_order)
    return "\n".join([*(_comment(*item) for item in meta.items()), *rows]) + "\n\n"


def _cells(values: list[Any] | None, layer: str) -> list[str]:
    if layer == "heads":
        return ["_" if head is None else str(head) for head in values or ()]
    return [value or "_" for value in values or ()]


def _add_gaps(sentence: Sentence, misc: list[list[str]]) -> None:
    text, extents = locate(sentence)
    for items, (_, end), (start, _) in zip(misc, extents, extents[1:], strict=False):
        gap = text[end:start]
        if gap not in ("", " ") and not any(item.startswith("SpacesAfter=") for item in items):
            escaped = (_ESCAPES.get(space) or f"\\u{ord(space):04X}" for space in gap)
            items.append("SpacesAfter=" + "".join(escaped))


def _comment(key: str, value: Any) -> str:
    if value is not None and not isinstance(value, str):
        value = json.dumps(value, ensure_ascii=False)
    return UNSAFE_IN_FIELD.sub(" ", f"# {key}" if value is None else f"# {key} = {value}")


def _row_order(row: str) -> tuple[int, int]:
    """`3-4` comes before word 3, and `3.1` after it."""
    row_id = row.partition("\t")[0]
    if "-" in row_id:
        return int(row_id.partition("-")[0]), -1
    word, _, node = row_id.partition(".")
    return int(word), int(node or 0)
