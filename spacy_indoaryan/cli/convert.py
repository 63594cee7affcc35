"""`indoaryan convert`."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from ..corpora.formats import Loss
from ..corpora.formats.base import DROPPED, STANDARD_STREAM, refuse_dropped
from ..corpora.formats.convert import convert_file
from .options import FORMAT_NAMES, Columns, Separator, parse_side

SHOWN_NOTES = 20


def convert(
    source: Annotated[
        Path, typer.Argument(metavar="INPUT", help="A file, a folder, or - for standard input.")
    ],
    target: Annotated[
        Path, typer.Argument(metavar="OUTPUT", help="A file, or - for standard output.")
    ] = STANDARD_STREAM,
    source_format: Annotated[
        str | None, typer.Option("--from", help=f"{FORMAT_NAMES} or offsets. Default: by content.")
    ] = None,
    target_format: Annotated[
        str | None, typer.Option("--to", help=f"{FORMAT_NAMES}. Default: by extension.")
    ] = None,
    columns: Columns = None,
    to_columns: Annotated[
        str | None, typer.Option(help="The output's columns, or its inline layer: word,ner.")
    ] = None,
    separator: Separator = None,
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
        parse_side(source, source_format, columns, separator),
        parse_side(target, target_format, to_columns, to_separator),
        show,
    )
    summary = f"sentences: {written:,} written, {counts.pop(DROPPED, 0):,} dropped"
    hidden = sum(max(count - SHOWN_NOTES, 0) for count in counts.values())
    more = f"; --verbose lists {hidden:,} more notes" if hidden and not verbose else ""
    typer.echo(summary + more, err=True)
