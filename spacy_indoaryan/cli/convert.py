"""`indoaryan convert`."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from ..corpora.formats import FORMATS, Loss, Options
from ..corpora.formats.base import DROPPED, STANDARD_STREAM, refuse_dropped
from ..corpora.formats.convert import Side, convert_file
from ..corpora.formats.inline import ANGLES, SEPARATORS
from ..corpora.formats.layout import parse_columns
from ..errors import InputError

SHOWN_NOTES = 20
_NAMES = ", ".join(FORMATS)
_COLUMNS = "such as word,tag,chunk,ner; _ skips a column"


def convert(
    source: Annotated[
        Path, typer.Argument(metavar="INPUT", help="A file, a folder, or - for standard input.")
    ],
    target: Annotated[
        Path, typer.Argument(metavar="OUTPUT", help="A file, or - for standard output.")
    ] = STANDARD_STREAM,
    source_format: Annotated[
        str | None, typer.Option("--from", help=f"{_NAMES} or offsets. Default: by content.")
    ] = None,
    target_format: Annotated[
        str | None, typer.Option("--to", help=f"{_NAMES}. Default: by extension.")
    ] = None,
    columns: Annotated[str | None, typer.Option(help=f"The input's columns, {_COLUMNS}.")] = None,
    to_columns: Annotated[
        str | None, typer.Option(help="The output's columns, or its inline layer: word,ner.")
    ] = None,
    separator: Annotated[
        str | None, typer.Option(help="What joins word and tag in inline input: / _ \\ or <>.")
    ] = None,
    to_separator: Annotated[str, typer.Option(help="The same, for inline output.")] = "/",
    strict: Annotated[
        bool, typer.Option("--strict", help="Fail if a sentence would be dropped.")
    ] = False,
    verbose: Annotated[
        bool, typer.Option("--verbose", help=f"List all notes, not {SHOWN_NOTES} of each kind.")
    ] = False,
) -> None:
    """Convert a corpus between CoNLL-U, SSF, columns, word/TAG, JSON Lines and DocBin."""
    counts: Counter[str] = Counter()

    def show(loss: Loss) -> None:
        if strict:
            refuse_dropped(loss)
        counts[loss.action] += 1
        if verbose or loss.action == DROPPED or counts[loss.action] <= SHOWN_NOTES:
            typer.echo(str(loss), err=True)

    written = convert_file(
        _side(source, source_format, columns, separator),
        _side(target, target_format, to_columns, to_separator),
        show,
    )
    summary = f"sentences: {written:,} written, {counts.pop(DROPPED, 0):,} dropped"
    hidden = sum(max(count - SHOWN_NOTES, 0) for count in counts.values())
    more = f"; --verbose lists {hidden:,} more notes" if hidden and not verbose else ""
    typer.echo(summary + more, err=True)


def _side(path: Path, format: str | None, columns: str | None, separator: str | None) -> Side:
    if separator and separator.upper() in ("<", "<TAG>"):
        separator = ANGLES
    if separator not in (None, *SEPARATORS):
        raise InputError(f"unknown separator {separator!r}; use one of {' '.join(SEPARATORS)}")
    options = Options(parse_columns(columns) if columns else None, separator)
    return Side(path, format and format.lower().replace("conll-u", "conllu"), options)
