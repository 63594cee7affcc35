"""Where the unlabelled text is, and how each kind of file is read into documents."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

import srsly

from ..errors import InputError
from ..files import read_text
from .catalogue import find_files

HPLT_TEXT_COLUMN = 3
HPLT_CUT = re.compile(r"\n\.{10}\n")
DEVANAGARI_WORD = re.compile("[\u0900-\u0963]+")


@dataclass(frozen=True)
class Document:
    """Paragraphs in reading order. An excerpt may start or end inside a sentence."""

    paragraphs: list[str]
    broken_start: bool = False
    broken_end: bool = False


@dataclass(frozen=True)
class RawSource:
    """One entry of the catalogue; configs/raw.yml explains the fields."""

    source: str
    files: list[str]
    skip: list[str] = field(default_factory=list)
    kind: str = "lines"
    label: str | None = None
    overlaps: bool = False
    templates: list[str] = field(default_factory=list)
    own_words: list[str] = field(default_factory=list)
    other_words: list[str] = field(default_factory=list)

    def find_files(self, sources: Path) -> list[Path]:
        folder = sources / self.source
        skipped = set(find_files(folder, self.skip))
        return [path for path in find_files(folder, self.files) if path not in skipped]

    def read_documents(self, path: Path) -> Iterator[Document]:
        # Files joined from smaller ones have a BOM at every seam.
        text = read_text(path).replace("\ufeff", "")
        return filter(self._is_own_language, READERS[self.kind](text, self))

    def _is_own_language(self, document: Document) -> bool:
        if not self.other_words:
            return True
        words = DEVANAGARI_WORD.findall(" ".join(document.paragraphs))
        return sum(map(words.count, self.own_words)) >= sum(map(words.count, self.other_words))


def read_catalogue(path: Path) -> dict[str, list[RawSource]]:
    text = read_text(path)
    try:
        catalogue = {
            lang: [RawSource(**entry) for entry in entries]
            for lang, entries in srsly.yaml_loads(text).items()
        }
    except (AttributeError, TypeError, ValueError) as error:
        raise InputError(f"not a catalogue of raw text: {error}", path) from None
    for entries in catalogue.values():
        for entry in entries:
            if entry.kind not in READERS:
                raise InputError(f"unknown kind {entry.kind!r}; use {', '.join(READERS)}", path)
    return catalogue


def _read_lines(text: str, entry: RawSource) -> Iterator[Document]:
    yield Document(text.split("\n"))


def _read_wrapped(text: str, entry: RawSource) -> Iterator[Document]:
    lines = [line.strip() for line in text.split("\n")]
    width = median([len(line) for line in lines if line] or [0])
    # A line that stops far short of the margin was ended by its writer.
    joined = "".join(line + (" " if len(line) > width / 2 else "\n") for line in lines)
    return _read_lines(joined, entry)


def _read_labelled(text: str, entry: RawSource) -> Iterator[Document]:
    for line in text.split("\n"):
        paragraph, _, label = line.rstrip().rpartition("\t")
        if label == entry.label:
            yield Document([paragraph])


def _read_hplt(text: str, entry: RawSource) -> Iterator[Document]:
    rows = csv.reader(io.StringIO(text), delimiter="\t")
    next(rows, None)
    for row in rows:
        if len(row) > HPLT_TEXT_COLUMN:
            excerpts = HPLT_CUT.split(row[HPLT_TEXT_COLUMN])
            for index, excerpt in enumerate(excerpts):
                yield Document(excerpt.split("\n"), index > 0, len(excerpts) > 1)


READERS: dict[str, Callable[[str, RawSource], Iterator[Document]]] = {
    "lines": _read_lines,
    "wrapped": _read_wrapped,
    "labelled": _read_labelled,
    "hplt": _read_hplt,
}
