"""Convert a file, or a folder of files, from one corpus format to another."""

import os
import stat
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from ...errors import InputError
from ...files import list_files, replace_when_complete
from ..sentence import Sentence
from . import check_format, format_sentences, read_sentences, write_sentences
from .base import DROPPED, STANDARD_STREAM, Loss, Options, Report
from .detect import format_from_extension


@dataclass(frozen=True)
class Side:
    """The input or the output; the path `-` is the standard stream."""

    path: Path
    format: str | None = None
    options: Options = Options()


def convert_file(source: Side, target: Side, listener: Callable[[Loss], None]) -> int:
    """Return how many sentences were written. The target is untouched if this raises."""
    paths = list_files(source.path)
    format = _output_format(target)
    _check_target(target.path, source.path, paths)
    reading, writing = Report(listener), Report(listener)
    count = 0

    def sentences() -> Iterator[Sentence]:
        nonlocal count
        for writing.path in paths:
            for sentence in read_sentences(writing.path, source.format, source.options, reading):
                count += 1
                yield sentence
        if count == writing.counts[DROPPED]:
            raise InputError("it holds no sentence that can be converted", source.path)

    if target.path == STANDARD_STREAM:
        for piece in format_sentences(sentences(), format, target.options, writing):
            sys.stdout.buffer.write(piece.encode())
        sys.stdout.buffer.flush()
    else:
        with replace_when_complete(target.path) as draft:
            write_sentences(sentences(), draft, format, target.options, writing)
    return count - writing.counts[DROPPED]


def _output_format(target: Side) -> str:
    to_stream = target.path == STANDARD_STREAM
    format = target.format or ("conllu" if to_stream else format_from_extension(target.path))
    if format is None:
        raise InputError("the extension names no format; give one with --to", target.path)
    check_format(format)
    if to_stream and format == "docbin":
        raise InputError("a DocBin is binary, so it needs an output file")
    return format


def _check_target(target: Path, source: Path, inputs: list[Path]) -> None:
    if target != STANDARD_STREAM:
        if source.is_dir() and target.resolve().is_relative_to(source.resolve()):
            raise InputError("the output is inside the input folder; choose another place", target)
        if target.exists() and not target.is_file():
            raise InputError("the output must be a file, or - for standard output", target)
    written = _identity(target, sys.stdout)
    for path in inputs:
        if written and _identity(path, sys.stdin) == written:
            raise InputError("the output is also the input; choose another name", path)


def _identity(path: Path, stream: TextIO) -> tuple[int, int] | None:
    """What a file shares with its links and with a stream redirected to it."""
    try:
        status = os.fstat(stream.fileno()) if path == STANDARD_STREAM else path.stat()
    except OSError:
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
