"""What several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from ..errors import InputError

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
