"""`indoaryan annotate`."""

import os
import stat
import sys
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ..annotation import STANDARD_STREAM
from ..errors import InputError

_CORPORA = "Whole corpora"


class Kind(StrEnum):
    TEXT = "text"
    JSONL = "jsonl"


class Format(StrEnum):
    TABLE = "table"
    CONLLU = "conllu"
    JSONL = "jsonl"
    HTML = "html"


def annotate(
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            help="Files, folders or patterns of text or JSON Lines. Default: standard input."
        ),
    ] = None,
    lang: Annotated[
        str | None, typer.Option("--lang", "-l", help="hi, ne, bho, mai, mag or auto, the default.")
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
            help="Default: by the ending of --output, else jsonl for .jsonl input, else a table.",
        ),
    ] = None,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="Replaced only once it is complete.")
    ] = STANDARD_STREAM,
    abbreviation: Annotated[
        list[str] | None,
        typer.Option("--abbreviation", "-a", help="A word whose full stop ends no sentence."),
    ] = None,
    least_sure: Annotated[
        int | None,
        typer.Option(min=1, help="Write only this many sentences, the most worth correcting."),
    ] = None,
    kind: Annotated[
        Kind | None,
        typer.Option(
            "--from",
            case_sensitive=False,
            help="Default: by name or first line.",
            rich_help_panel=_CORPORA,
        ),
    ] = None,
    text_field: Annotated[
        str, typer.Option(help="Where a record has its text.", rich_help_panel=_CORPORA)
    ] = "text",
    rejects: Annotated[
        Path | None,
        typer.Option(
            help="For bad records. Default: OUTPUT.rejects.jsonl.", rich_help_panel=_CORPORA
        ),
    ] = None,
    workers: Annotated[
        int | None,
        typer.Option(min=1, help="Default: all cores, for large files.", rich_help_panel=_CORPORA),
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(help="A Dask scheduler's address.", rich_help_panel=_CORPORA)
    ] = None,
) -> None:
    """Find sentences, tags, chunks and names in text. If stopped, the same command resumes."""
    from ..annotation.annotator import AUTO, Job
    from ..annotation.inputs import JSON_SUFFIXES, find_inputs, plain_suffix
    from ..annotation.output import default_rejects
    from ..annotation.pipeline import language_code
    from ..annotation.run import run_job
    from ..annotation.writers import escape_controls

    if lang is not None and model is not None:
        raise InputError("give either --lang or --model")
    if model is None:
        lang = AUTO if lang is None or lang.strip().lower() == AUTO else language_code(lang)
    elif Path(model).is_dir():
        model = str(Path(model).resolve())  # for workers that start in another folder
    rejects = rejects or default_rejects(output)
    written = [output, rejects] if rejects else [output]
    paths = find_inputs(
        files or [STANDARD_STREAM],
        {path.resolve() for path in written[1:] if path == default_rejects(output)},
    )
    if rejects and rejects.resolve() == output.resolve():
        raise InputError("the output is also the rejects file; name another", output)
    for path in written:
        _check_paths(paths, path)
    if format is None:
        suffix = plain_suffix(output).removeprefix(".").replace("ndjson", "jsonl")
        records = kind == Kind.JSONL or any(plain_suffix(p) in JSON_SUFFIXES for p in paths)
        if suffix in ("csv", "tsv", "json", "xlsx", "xml"):
            raise InputError(f"there is no {suffix} format; choose one with --format", output)
        usual = "conllu" if least_sure else "jsonl" if records else "table"
        format = Format(suffix if suffix in list(Format) else usual)
    if STANDARD_STREAM in paths and sys.stdin.isatty():
        typer.echo("Type or paste the text, then Ctrl-D (on Windows, Ctrl-Z and Enter).", err=True)
    job = Job(lang, model, str(format), tuple(abbreviation or ()), text_field, least_sure)
    for note in run_job(job, paths, kind and str(kind), output, rejects, workers, scheduler):
        typer.echo(f"note: {escape_controls(note)}", err=True)


def _check_paths(files: list[Path], output: Path) -> None:
    """Refuse before the slow work starts. Redirections and links count as the same file."""
    target = None
    with suppress(OSError):
        target = os.fstat(sys.stdout.fileno()) if output == STANDARD_STREAM else output.stat()
    if target and stat.S_ISDIR(target.st_mode):
        raise InputError("the output is a folder; name a file", output)
    for path in files if target else ():
        with suppress(OSError):
            source = os.fstat(sys.stdin.fileno()) if path == STANDARD_STREAM else path.stat()
            if target and stat.S_ISREG(source.st_mode) and os.path.samestat(source, target):
                raise InputError(
                    "the output is also an input; write to a file outside the inputs", path
                )
