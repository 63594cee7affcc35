"""One word a row, with an empty row between sentences."""

import csv
import re
import statistics
import tempfile
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice, takewhile
from typing import Any

from ...errors import InputError
from ..sentence import Sentence, present
from . import layout
from .base import (
    SAMPLE_LINES,
    BadSentence,
    Line,
    Options,
    Report,
    check_length,
    format_each,
    join_fields,
    parse_each,
)

Row = tuple[int, list[str]]

_TITLE_LINES = 10
_LABEL = re.compile(r"[A-Za-z_][A-Za-z_$-]*")
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_COMMENT = re.compile(r"#[^\t=]*=[^\t]*|# [^\t ]+ [^\t]+|-DOCSTART-.*|sep=.|```[a-z]*")
_HASH_TOKEN = re.compile(r"#( +[A-Z][A-Z_$-]*)+")  # `# SYM O` is no comment


def find_delimiter(sample: list[Line]) -> str | None:
    """A spreadsheet's delimiter, if most rows have it; None for tabs and spaces."""
    texts = [text for _, text in sample if text.strip()]
    share = {mark: sum(mark in text for text in texts) for mark in "\t,;|"}
    mark = max(share, key=share.__getitem__)
    return mark if mark != "\t" and share[mark] > 0.6 * len(texts) else None


def split_row(text: str, delimiter: str | None) -> list[str]:
    if delimiter:
        try:
            cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])
        except csv.Error:  # a cell far longer than any word
            cells = text.split(delimiter)
    elif "\t" in text.rstrip():
        cells = text.split("\t")
        if '"' in text:
            cells = _unquote(cells)
    else:
        return text.split()
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _unquote(cells: list[str]) -> list[str]:
    """Undo a spreadsheet's quoting, but leave a word that merely stands in quotes."""
    cells = [cell.strip() for cell in cells]
    matches = [_QUOTED.fullmatch(cell) for cell in cells]
    return [
        match[1].replace('""', '"') if match and (all(matches) or '""' in match[1]) else cell
        for cell, match in zip(cells, matches, strict=True)
    ]


def is_table(sample: list[Line]) -> bool:
    """Whether rows end in labels, as lines of plain text do not."""
    delimiter = find_delimiter(sample)
    rows = [cells for _, text in sample if (cells := split_row(text, delimiter))]
    if any(map(layout.is_header, rows[:_TITLE_LINES])):
        return True
    width = max(statistics.multimode(map(len, rows)), default=0)
    labelled = sum(len(row) == width > 1 and any(map(_LABEL.fullmatch, row)) for row in rows)
    return labelled * 2 >= len(rows)


def read(lines: Iterable[Line], options: Options, report: Report) -> Iterator[Sentence]:
    lines = (line for line in lines if not _is_comment(line, report))
    sample = _sample(lines)
    delimiter = find_delimiter(sample)
    rows = [(number, split_row(text, delimiter)) for number, text in sample]
    header = _take_header(rows, report)
    if not header:
        _drop_title(rows, report)
    filled = [cells for _, cells in rows if cells]
    if not filled:
        return
    try:
        layers = options.columns or layout.guess_columns(filled, header)
    except ValueError as error:
        problem = f"{error}; name them with --columns, such as --columns word,tag,_"
        raise InputError(problem, report.path, rows[0][0]) from None
    if layout.IGNORED in layers[layers.index("words") :] and not (header or options.columns):
        report.add("left out", "a column of numbers or empty cells", rows[0][0])
    rest = ((number, split_row(text, delimiter)) for number, text in lines)
    blocks = _blocks(chain(rows, rest), layers, header, report)
    yield from parse_each(blocks, partial(_parse, layers=layers, report=report), report)


def _sample(lines: Iterator[Line]) -> list[Line]:
    first = next((line for line in lines if line[1].strip()), None)
    return [first, *islice(lines, SAMPLE_LINES)] if first else []


def _is_comment(line: Line, report: Report) -> bool:
    text = line[1].strip()
    if _COMMENT.fullmatch(text) and not _HASH_TOKEN.fullmatch(text):
        report.add("skipped", "a comment", line[0])
        return True
    return False


def _take_header(rows: list[Row], report: Report) -> list[str] | None:
    """Remove the header row from `rows`, with any title above it."""
    for position, (line, cells) in enumerate(rows[:_TITLE_LINES]):
        if layout.is_header(cells):
            for number, title in rows[:position]:
                if title:
                    report.add("skipped", "a title above the header", number)
            for name in filter(layout.is_unknown_heading, cells):
                report.add("left out", f"the unknown column {name[:20]!r}", line)
            del rows[: position + 1]
            return cells
    return None


def _drop_title(rows: list[Row], report: Report) -> None:
    """Remove an opening paragraph in which no row is as wide as most rows are."""
    title = list(takewhile(lambda row: row[1], rows))
    widths = [len(cells) for _, cells in rows[len(title) :] if cells]
    if len(title) >= min(len(widths), _TITLE_LINES):
        return
    if statistics.mode(widths) not in {len(cells) for _, cells in title}:
        for number, _ in title:
            report.add("skipped", "a title above the table", number)
        del rows[: len(title)]


def _blocks(
    rows: Iterable[Row], layers: tuple[str, ...], header: list[str] | None, report: Report
) -> Iterator[list[Row]]:
    id_column = layers.index(layout.SENTENCE_ID) if layout.SENTENCE_ID in layers else None
    block: list[Row] = []
    current_id = ""
    for number, cells in rows:
        ends = is_gap = not cells or cells == header
        if id_column is not None:
            row_id = "" if is_gap else "".join(cells[id_column : id_column + 1])
            ends = row_id not in ("", current_id)
            current_id = row_id or current_id
        if ends and block:
            yield block
            block = []
        if not is_gap:
            block.append((number, cells))
            check_length(block, report, block[0][0])
    if block:
        yield block


def _parse(block: list[Row], layers: tuple[str, ...], report: Report) -> Sentence:
    word_column = layers.index("words")
    for number, cells in block:
        if len(cells) > len(layers):
            cells[:] = filter(None, cells)  # tabs may be doubled to line the columns up
        if len(cells) > len(layers):
            raise BadSentence(f"a row has {len(cells)} columns, not {len(layers)}", number)
        if any(layer in layout.LAYERS for layer in layers[len(cells) :]):
            report.add("repaired", "a short row; its missing labels are unknown", number)
        cells += [""] * (len(layers) - len(cells))
        if not cells[word_column]:
            raise BadSentence("a row has no word", number)
    columns = dict(zip(layers, zip(*(cells for _, cells in block), strict=True), strict=True))
    labels: dict[str, Any] = {
        layer: present([None if cell in ("", "_") else cell for cell in columns[layer]])
        for layer in layout.LAYERS[1:]
        if layer in columns
    }
    sentence = Sentence(list(columns["words"]), **labels)
    if sentence_id := columns.get(layout.SENTENCE_ID, [""])[0]:
        sentence.meta["sent_id"] = sentence_id
    return sentence


def write(sentences: Iterable[Sentence], options: Options, report: Report) -> Iterator[str]:
    """Rows wait in a temporary file, since the last sentence may bring a new layer."""
    used = {"words"}

    def render(sentence: Sentence) -> str:
        blank = [None] * len(sentence.words)
        columns = [getattr(sentence, layer) or blank for layer in layout.LAYERS]
        rows = [join_fields(cell or "_" for cell in row) for row in zip(*columns, strict=True)]
        used.update(layer for layer in layout.LAYERS if getattr(sentence, layer))
        return "\n".join(rows) + "\n\n"

    with tempfile.TemporaryFile("w+", encoding="utf-8", newline="\n") as spool:
        spool.writelines(format_each(sentences, render, report))
        spool.seek(0)
        # A second column keeps a tab in each row, so that a word may hold a space.
        used.update(["tags"] if len(used) == 1 else [])
        layers = options.columns or tuple(layer for layer in layout.LAYERS if layer in used)
        rows = (_pick(text.rstrip("\n"), layers) for text in spool)
        sample = list(islice(rows, SAMPLE_LINES + 1))
        if sample and not options.columns and _needs_header(sample, layers):
            names = ["xpos" if layer == "tags" else layout.HEADINGS[layer] for layer in layers]
            yield "\t".join(names) + "\n"
        for cells in chain(sample, rows):
            yield "\t".join(map(_quote, cells)) + "\n"


def _pick(text: str, layers: tuple[str, ...]) -> list[str]:
    cells = dict(zip(layout.LAYERS, text.split("\t"), strict=False))
    return [cells.get(layer, "_") for layer in layers] if text else []


def _quote(cell: str) -> str:
    if cell.startswith('"') and '""' in cell[1:-1] and _QUOTED.fullmatch(cell):
        return '"' + cell.replace('"', '""') + '"'
    return cell


def _needs_header(sample: list[list[str]], layers: tuple[str, ...]) -> bool:
    """Many tools expect no header, so write one only where the columns would be misread."""
    try:
        guessed = layout.guess_columns([cells for cells in sample if cells], None)
    except ValueError:
        return True
    return guessed != layers or any(map(layout.is_header, sample[:_TITLE_LINES]))
