"""`indoaryan annotate`."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import StrEnum
from itertools import count
from pathlib import Path
from typing import Annotated, BinaryIO

import typer

from ..annotation import STANDARD_STREAM
from ..errors import InputError
from ..files import replace_when_complete


class Format(StrEnum):
    TABLE = "table"
    CONLLU = "conllu"
    JSONL = "jsonl"


def annotate(
    files: Annotated[
        list[Path] | None,
        typer.Argument(help="Text files. With none, or with -, standard input is read."),
    ] = None,
    lang: Annotated[
        str | None, typer.Option("--lang", "-l", help="hi, ne, bho, mai or mag.")
    ] = None,
    model: Annotated[
        str | None,
        typer.Option("--model", "-m", help="A pipeline's folder or package, instead of --lang."),
    ] = None,
    format: Annotated[
        Format | None,
        typer.Option(
            "--format",
            "-f",
            case_sensitive=False,
            help="By default a table, unless --output ends in .conllu or .jsonl.",
        ),
    ] = None,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="Replaced only once it is complete.")
    ] = STANDARD_STREAM,
    abbreviation: Annotated[
        list[str] | None,
        typer.Option("--abbreviation", "-a", help="A word whose full stop ends no sentence."),
    ] = None,
) -> None:
    """Find sentences, tags, chunks and names in plain text."""
    from ..annotation.foreign_note import ForeignNote
    from ..annotation.pipeline import load_pipeline
    from ..annotation.stream import annotate_pieces, read_pieces
    from ..annotation.writers import WRITERS, escape_controls

    files = files or [STANDARD_STREAM]
    _check_paths(files, output)
    nlp = load_pipeline(lang, model, abbreviation or ())
    write = WRITERS[format or _format_for(output)]
    if STANDARD_STREAM in files and sys.stdin.isatty():
        typer.echo("Type or paste the text, then Ctrl-D (on Windows, Ctrl-Z and Enter).", err=True)
    foreign = ForeignNote()
    numbers = count(1)
    with _open_output(output) as stream:
        for sentences in annotate_pieces(nlp, foreign.watch(read_pieces(files, nlp))):
            stream.write("".join(map(write, sentences, numbers)).encode())
            stream.flush()
    if note := foreign.summarise():
        typer.echo(f"note: {escape_controls(note)}", err=True)


def _format_for(output: Path) -> Format:
    suffix = output.suffix.lower().removeprefix(".")
    return Format(suffix) if suffix in list(Format) else Format.TABLE


def _check_paths(files: list[Path], output: Path) -> None:
    """Refuse before the slow work starts. Redirections and links count as the same file."""
    target = None
    with suppress(OSError):
        target = os.fstat(sys.stdout.fileno()) if output == STANDARD_STREAM else output.stat()
    if target and stat.S_ISDIR(target.st_mode):
        raise InputError("the output is a folder; name a file", output)
    for path in files:
        if path == STANDARD_STREAM:
            source = None
            with suppress(OSError):
                source = os.fstat(sys.stdin.fileno())
        elif stat.S_ISDIR((source := path.stat()).st_mode):
            raise InputError(f"this is a folder; name its files, as in {path / '*.txt'}", path)
        if source and target and stat.S_ISREG(source.st_mode) and os.path.samestat(source, target):
            raise InputError("the output is also an input; write to another file", path)


@contextmanager
def _open_output(output: Path) -> Iterator[BinaryIO]:
    if output == STANDARD_STREAM:
        yield sys.stdout.buffer
    elif output.exists() and not output.is_file():  # a device or a pipe is not ours to replace
        with output.open("wb") as stream:
            yield stream
    else:
        with replace_when_complete(output) as draft, draft.open("wb") as stream:
            yield stream
