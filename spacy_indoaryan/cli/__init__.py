"""The `indoaryan` command."""

import sys

import typer

from ..errors import InputError
from . import align, annotate, convert, evaluate, lookup, project, train

app = typer.Typer(
    help="Tokens, tags, chunks and names for Nepali, Bhojpuri, Maithili, Magahi and Hindi.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(annotate.annotate)
app.command()(convert.convert)
app.command()(train.train)
app.command()(evaluate.evaluate)
app.command()(lookup.lookup)
app.command()(lookup.train_lookup)
app.command()(align.align)
app.add_typer(project.app, name="project")


def main() -> None:
    try:
        app(prog_name="indoaryan")
    except InputError as error:
        sys.exit(f"error: {error}")
    except OSError as error:
        sys.exit(
            f"error: {error.filename}: {error.strerror}" if error.filename else f"error: {error}"
        )
