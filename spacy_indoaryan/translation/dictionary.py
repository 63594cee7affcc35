"""A user's own dictionary, as a spreadsheet or an editor saves it."""

import csv
import io
import re
from collections import Counter
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..files import read_text
from ..lang.script import LETTERS, normalize, norms
from .lexicon import ENGLISH, NAMES

SEPARATORS = "\t,;|"
SAMPLE_LINES = 200
_SIDE_TITLES = ("source word headword शब्द", "target translation meaning अर्थ अनुवाद")
_OWN_NAMES = {
    "hi": "हिंदी",
    "ne": "नेपाली",
    "bho": "भोजपुरी",
    "mai": "मैथिली",
    "mag": "मगही",
    "en": "अंग्रेजी",
}
_has_devanagari = re.compile(f"[{LETTERS}]").search

Row = tuple[int, list[str]]


def read_dictionary(path: Path, source: str, target: str) -> dict[str, list[str]]:
    """The translations of each norm, in the file's order.

    A header that names the languages picks the columns. Without one, English is told by its
    script, and otherwise the source comes first and its translations follow.
    """
    rows = _read_rows(path)
    latin = not any(_has_devanagari(cell) for _, cells in rows for cell in cells)
    start = next((i for i, (_, cells) in enumerate(rows) if _is_entry(cells, latin)), len(rows))
    headers = ((line, _find_columns(cells, source, target)) for line, cells in rows[: start + 1])
    header_line, columns = next((header for header in headers if header[1]), (0, None))
    if not columns:
        _refuse_other_languages(rows[: start + 1], source, target, path)
    entries: dict[str, list[str]] = {}
    for line, cells in rows[start:]:
        if line <= header_line or cells[0].startswith("#"):
            continue
        words, translations = _sides(cells, columns, source, target)
        if not columns and not (words and translations):
            expected = "expected a word and its translation"
            raise InputError(expected, path, line)
        translations = [part.strip() for cell in translations for part in cell.split("; ")]
        for word in words:
            known = entries.setdefault(normalize(word), [])
            known += [other for other in dict.fromkeys(translations) if other not in known]
    if not any(entries.values()):
        raise InputError("no entries; give a word and its translation a row, as TSV or CSV", path)
    return {norm: own for norm, own in entries.items() if own}


def _read_rows(path: Path) -> list[Row]:
    text = read_text(path)
    sample = text.split("\n", SAMPLE_LINES)[:SAMPLE_LINES]
    lines = list(filter(_has_devanagari, sample))
    having = Counter(mark for line in lines or sample for mark in SEPARATORS if mark in line)
    separator = max(SEPARATORS, key=having.__getitem__) if having else " "
    # A tab-separated file may start a cell with a quotation mark that it never closes.
    quoting: Any = (
        csv.QUOTE_NONE if separator == "\t" and text.count('"') % 2 else csv.QUOTE_MINIMAL
    )
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, quoting=quoting, skipinitialspace=True, strict=True
    )
    try:
        rows = [(reader.line_num, [" ".join(cell.split()) for cell in cells]) for cells in reader]
    except csv.Error as error:
        raise InputError(f"not valid TSV or CSV: {error}", path, reader.line_num) from None
    return [row for row in rows if any(row[1])]


def _is_entry(cells: list[str], latin: bool) -> bool:
    return sum(map(bool, cells)) > 1 and (latin or any(map(_has_devanagari, cells)))


def _find_columns(cells: list[str], source: str, target: str) -> tuple[int, int] | None:
    titles: dict[str, int] = {}
    for side, lang in enumerate((source, target)):
        titles |= dict.fromkeys(norms(_SIDE_TITLES[side]) | _titles(lang), side)
    sides = [titles.get(normalize(cell)) for cell in cells]
    return (sides.index(0), sides.index(1)) if 0 in sides and 1 in sides else None


def _refuse_other_languages(rows: list[Row], source: str, target: str, path: Path) -> None:
    for line, cells in rows:
        named = [NAMES[lang] for lang in NAMES if _titles(lang) & {*map(normalize, cells)}]
        is_header = not any(map(_has_devanagari, cells))
        if is_header and len(named) > 1 and source in NAMES and target in NAMES:
            wanted = f"{NAMES[source]} and {NAMES[target]}"
            raise InputError(f"its columns are {' and '.join(named)}, not {wanted}", path, line)


def _titles(lang: str) -> frozenset[str]:
    """A language that we do not know may be headed as any Devanagari one."""
    known = [lang] if lang in NAMES else [code for code in NAMES if code != ENGLISH]
    return norms(" ".join(f"{code} {NAMES[code]} {_OWN_NAMES[code]}" for code in known))


def _sides(
    cells: list[str], columns: tuple[int, int] | None, source: str, target: str
) -> tuple[list[str], list[str]]:
    if columns:
        cells = [cells[column] if column < len(cells) else "" for column in columns]
    filled = [cell for cell in cells if _has_devanagari(cell) or any(map(str.isalpha, cell))]
    if ENGLISH not in (source, target):
        return filled[:1], [cell for cell in filled[1:] if _same_script(cell, filled[0])]
    native = [cell for cell in filled if _has_devanagari(cell)]
    english = [cell for cell in filled if not _has_devanagari(cell)]
    return (english, native) if source == ENGLISH else (native, english)


def _same_script(first: str, second: str) -> bool:
    return bool(_has_devanagari(first)) == bool(_has_devanagari(second))
