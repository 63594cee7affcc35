"""What several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from ..corpora.formats import FORMATS, Options
from ..corpora.formats.convert import Side
from ..corpora.formats.inline import ANGLES, SEPARATORS
from ..corpora.formats.layout import parse_columns
from ..corpora.sentence import Sentence
from ..errors import InputError
from ..files import list_files

FORMAT_NAMES = ", ".join(FORMATS)
CorpusFormat = Annotated[
    str | None, typer.Option("--format", help=f"{FORMAT_NAMES} or offsets. Default: by content.")
]
Columns = Annotated[
    str | None,
    typer.Option(help="The input's columns, such as word,tag,chunk,ner; _ skips a column."),
]
Separator = Annotated[
    str | None, typer.Option(help="What joins word and tag in inline input: / _ \\ or <>.")
]
Overwrite = Annotated[
    bool, typer.Option("--overwrite", help="Replace what an earlier run wrote to --output.")
]


def check_output_folder(folder: Path, marker: str, overwrite: bool) -> None:
    """Only an empty folder, or with `overwrite` one that holds `marker`, is ours to write to."""
    if not folder.exists() or folder.is_dir() and not any(folder.iterdir()):
        return
    if not (folder / marker).is_file():
        raise InputError("it exists and was not written by this command; name a new folder", folder)
    if not overwrite:
        raise InputError("it holds an earlier result; add --overwrite to replace that", folder)


def note(message: str) -> None:
    typer.echo(message, err=True)


def parse_side(path: Path, format: str | None, columns: str | None, separator: str | None) -> Side:
    if separator and separator.upper() in ("<", "<TAG>"):
        separator = ANGLES
    if separator not in (None, *SEPARATORS):
        raise InputError(f"unknown separator {separator!r}; use one of {' '.join(SEPARATORS)}")
    options = Options(parse_columns(columns) if columns else None, separator)
    return Side(path, format and format.lower().replace("conll-u", "conllu"), options)


def read_corpus(
    paths: list[Path], format: str | None, columns: str | None, separator: str | None
) -> list[Sentence]:
    from ..training.custom.corpus import read_gold

    side = parse_side(paths[0], format, columns, separator)
    files = [file for path in paths for file in list_files(path)]
    return read_gold(files, side.format, side.options, note)
