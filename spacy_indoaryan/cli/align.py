"""`indoaryan align`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ..errors import InputError
from .options import Overwrite, check_output_folder

_VECTORS = "hi, ne, bho, mai or mag; a fastText .bin or .vec; or a spaCy pipeline."
_NET = "CorrNet"


class Method(StrEnum):
    CORRNET = "corrnet"
    PROCRUSTES = "procrustes"
    SELF_LEARNING = "self-learning"


def align(
    source: Annotated[str, typer.Argument(help=_VECTORS)],
    target: Annotated[str, typer.Argument(help=_VECTORS)],
    output: Annotated[
        Path, typer.Option("--output", "-o", help="A folder for source.vec and target.vec.")
    ],
    dictionary: Annotated[
        Path | None, typer.Option("--dictionary", "-d", help="Pairs of words, as TSV or CSV.")
    ] = None,
    method: Annotated[
        Method | None,
        typer.Option(
            case_sensitive=False, help="Default: procrustes; with no dictionary, self-learning."
        ),
    ] = None,
    test: Annotated[Path | None, typer.Option(help="A dictionary to score the result on.")] = None,
    words: Annotated[int, typer.Option(min=1, help="The first so many of each side.")] = 200_000,
    width: Annotated[int, typer.Option(min=1, rich_help_panel=_NET)] = 96,
    depth: Annotated[int, typer.Option(min=1, rich_help_panel=_NET)] = 1,
    optimizer: Annotated[
        str,
        typer.Option(
            help="rmsprop, sgd, momentum, nesterov, adagrad or adadelta.", rich_help_panel=_NET
        ),
    ] = "rmsprop",
    overwrite: Overwrite = False,
) -> None:
    """Map two sets of word vectors into one space."""
    from ..layers.optimizers import check_rule
    from ..translation.dictionary import read_dictionary
    from ..vectors.alignment import align_vectors, is_devanagari, precision
    from ..vectors.correlational import CorrNetSettings
    from ..vectors.sources import read_any
    from ..vectors.tables import write_vec

    method = method or (Method.PROCRUSTES if dictionary else Method.SELF_LEARNING)
    if (method == Method.SELF_LEARNING) != (dictionary is None):
        raise InputError(f"{method} {'takes no' if dictionary else 'needs a'} --dictionary")
    settings = CorrNetSettings(width, depth, optimizer=check_rule(optimizer.lower()))
    check_output_folder(output, "source.vec", overwrite)
    tables = read_any(source, words), read_any(target, words)
    # The dictionary's reader tells the sides apart by their languages or else by their scripts.
    scripts = [is_devanagari(table) for table in tables]
    codes = [
        "en" if any(scripts) and not own else name
        for name, own in zip((source, target), scripts, strict=True)
    ]
    pairs, tests = (path and read_dictionary(path, *codes) for path in (dictionary, test))
    aligned = align_vectors(*tables, method, pairs or None, settings)
    for name, table in zip(("source", "target"), aligned, strict=True):
        write_vec(table, output / f"{name}.vec")
    if tests and pairs and (shared := len(tests.keys() & pairs.keys())):
        typer.echo(f"note: test headwords that were also trained on: {shared:,}", err=True)
    if tests:
        scores = precision(*aligned, tests)
        typer.echo("P@1 {:.1f}, P@5 {:.1f} on {:,} headwords".format(*scores, len(tests)))
