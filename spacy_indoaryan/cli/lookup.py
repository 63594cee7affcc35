"""`indoaryan lookup` and `indoaryan train-lookup`."""

import json
import sys
from itertools import tee
from pathlib import Path
from typing import Annotated

import typer

from ..errors import InputError
from .options import Overwrite, check_output_folder

Source = Annotated[str, typer.Option("--source", "-s", help="hi, ne, bho, mai, mag or en.")]
Target = Annotated[str, typer.Option("--target", "-t", help="One of the two is hi or en.")]
ModelFolder = Annotated[
    Path | None, typer.Option("--model", "-m", help="A folder that `train-lookup` wrote.")
]


def lookup(
    source: Source,
    words: Annotated[
        list[str] | None, typer.Argument(help="With none, a word a line from standard input.")
    ] = None,
    target: Target = "en",
    n: Annotated[int, typer.Option("-n", min=1, help="Translations for each word.")] = 5,
    dictionary: Annotated[
        Path | None, typer.Option("--dictionary", "-d", help="TSV or CSV; its entries come first.")
    ] = None,
    model: ModelFolder = None,
    jsonl: Annotated[bool, typer.Option("--jsonl", help="Write a JSON object a word.")] = False,
) -> None:
    """Translate words to or from Hindi or English."""
    from ..annotation.writers import escape_controls
    from ..corpora.formats.base import STANDARD_STREAM, read_lines
    from ..translation import translate

    if not words and sys.stdin.isatty():
        raise InputError("give words to look up, or pipe in a word a line")
    lines = (line.strip() for _, line in read_lines(STANDARD_STREAM))
    asked, shown = tee(words or filter(None, lines))
    for found, word in zip(
        translate(asked, source, target, n, dictionary, model), shown, strict=True
    ):
        if jsonl:
            text = json.dumps({"word": word, "translations": found}, ensure_ascii=False)
        else:
            cells = [word, *(f"{other} {score:.2f}" for other, score in found)]
            text = "\t".join(map(escape_controls, cells))
        sys.stdout.buffer.write(f"{text}\n".encode(errors="replace"))


def train_lookup(
    dictionary: Annotated[Path, typer.Argument(help="TSV or CSV.")],
    source: Source,
    output: Annotated[Path, typer.Option("--output", "-o", help="A folder for the new model.")],
    target: Target = "en",
    model: ModelFolder = None,
    overwrite: Overwrite = False,
) -> None:
    """Train the lookup further on your own dictionary, in both directions."""
    from ..training.lookup.tuning import tune_lexicon
    from ..translation.lexicon import check_direction
    from ..translation.storage import FILE

    check_output_folder(output, FILE, overwrite)
    pairs = tune_lexicon(dictionary, *check_direction(source, target), model, output)
    typer.echo(f"learned from {pairs:,} pairs of words; use it with --model {output}", err=True)
