"""From what the user names to files, and from files to pieces of text and records."""

import glob
import gzip
import re
import sys
import zlib
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

from ..errors import InputError
from ..files import check_blocks, decode_blocks, list_files
from ..lang.tokenizer import Tokenizer
from . import STANDARD_STREAM
from .pieces import Piece, cut_pieces

JSON_SUFFIXES = {".jsonl", ".ndjson", ".json"}
LONGEST_RECORD = 10_000_000

_starts_like_json = re.compile(r'\s*\{\s*"').match
_starts_like_array = re.compile(r"\s*\[\s*\{").match
_UNREADABLE = (InputError, OSError, EOFError, zlib.error)


@dataclass(frozen=True)
class Record:
    """A line of JSON Lines, not parsed yet."""

    file: str
    line: int
    text: str


@dataclass(frozen=True)
class Reject:
    file: str
    line: int | None
    reason: str
    text: str = ""


Unit = Piece | Record | Reject


def find_inputs(names: Sequence[Path], ours: Container[Path]) -> list[Path]:
    """Folders and patterns give their files in order of name, less hidden ones and `ours`."""
    found = []
    for name in names:
        if name == STANDARD_STREAM or name.exists() and not name.is_dir():
            found.append(name)
            continue
        folders = [name] if name.is_dir() else map(Path, glob.glob(str(name), recursive=True))  # noqa: PTH207
        files = {
            file for path in folders for file in list_files(path) if file.resolve() not in ours
        }
        if not files:
            problem = "this folder has no files" if name.is_dir() else "no such file"
            raise InputError(problem, name)
        found += sorted(files)
    return found


def is_compressed(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def plain_suffix(path: Path) -> str:
    return (path.with_suffix("") if is_compressed(path) else path).suffix.lower()


class Reader:
    """`kind` is text or jsonl; without it, a file's name or its first line tells."""

    def __init__(self, paths: Sequence[Path], tokenizer: Tokenizer, kind: str | None):
        self.paths, self.tokenizer, self.kind = paths, tokenizer, kind
        self._finished_bytes = 0
        self._last_record = 0
        self._file: BinaryIO | None = None

    @property
    def bytes_read(self) -> int:
        return self._finished_bytes + (self._file.tell() if self._file else 0)

    def __iter__(self) -> Iterator[Unit]:
        for path in self.paths:
            name = (
                "<stdin>"
                if path == STANDARD_STREAM
                else str(path).encode(errors="replace").decode()
            )
            try:
                yield from self._read(path, name)
            except _UNREADABLE as error:
                line, reason = getattr(error, "line", None), _describe(error)
                if len(self.paths) == 1 and not self._last_record:
                    raise InputError(reason, name, line) from None
                if self._last_record:
                    yield Reject(name, self._last_record + 1, f"{reason}; the rest is left out")
                else:
                    yield Reject(name, line, f"{reason}; the whole file is left out")

    def _read(self, path: Path, name: str) -> Iterator[Unit]:
        self._last_record = 0
        with self._open(path) as stream:
            blocks = decode_blocks(stream, name, strict=False)
            first = next((block for block in blocks if block), "")
            blocks = chain([first], blocks)
            by_name = plain_suffix(path) in JSON_SUFFIXES
            if self.kind == "jsonl" or self.kind is None and (by_name or _starts_like_json(first)):
                if _starts_like_array(first):
                    raise InputError("a JSON array; save it as JSON Lines, an object a line", name)
                for record in _split_records(name, blocks):
                    self._last_record = record.line or 0
                    yield record
                return
            if len(self.paths) > 1 and path.is_file():
                _check_whole(path, name)
            yield from cut_pieces(name, check_blocks(blocks, name), self.tokenizer)

    @contextmanager
    def _open(self, path: Path) -> Iterator[Any]:
        with nullcontext(sys.stdin.buffer) if path == STANDARD_STREAM else path.open("rb") as file:
            self._file = file if path != STANDARD_STREAM and path.is_file() else None
            try:
                yield _unpacked(path, file)
            finally:
                self._finished_bytes, self._file = self.bytes_read, None


def _describe(error: Exception) -> str:
    if isinstance(error, (gzip.BadGzipFile, EOFError, zlib.error)):
        return "not gzip, or damaged or cut off"
    return getattr(error, "problem", None) or getattr(error, "strerror", None) or str(error)


def _unpacked(path: Path, file: BinaryIO) -> Any:
    return gzip.GzipFile(fileobj=file) if is_compressed(path) else file


def _check_whole(path: Path, name: str) -> None:
    """So that a text file is either annotated or rejected, and never half of each."""
    with path.open("rb") as file:
        for _ in decode_blocks(_unpacked(path, file), name):
            pass


def _split_records(name: str, blocks: Iterable[str]) -> Iterator[Record | Reject]:
    number, size = 1, 0
    parts: list[str] = []
    for block in chain(blocks, ["\n"]):
        for position, part in enumerate(block.split("\n")):
            if position:
                if size > LONGEST_RECORD:
                    yield Reject(name, number, f"over the limit of {LONGEST_RECORD:,} characters")
                elif text := "".join(parts).lstrip("\ufeff").strip():
                    yield Record(name, number, text)
                number, size, parts = number + 1, 0, []
            size += len(part)
            if size <= LONGEST_RECORD:
                parts.append(part)
