"""`indoaryan evaluate`."""

import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from ..errors import InputError
from ..files import replace_when_complete
from .options import Columns, CorpusFormat, Separator, read_corpus


def evaluate(
    files: Annotated[list[Path], typer.Argument(help="Gold, in any format that `convert` reads.")],
    lang: Annotated[
        str | None,
        typer.Option("--lang", "--from", "-l", help="A bundled pipeline: hi, ne, bho, mai or mag."),
    ] = None,
    model: Annotated[
        str | None, typer.Option("--model", "-m", help="Any pipeline's folder or package.")
    ] = None,
    folds: Annotated[
        int | None,
        typer.Option(min=2, help="Cross-validate `train`, starting from the bundled pipeline."),
    ] = None,
    trained_on: Annotated[
        list[Path] | None, typer.Option(help="The pipeline's corpus, if `train` did not make it.")
    ] = None,
    report: Annotated[Path | None, typer.Option(help="Also write this HTML page.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not tables.")] = False,
    format: CorpusFormat = None,
    columns: Columns = None,
    separator: Separator = None,
) -> None:
    """Score a pipeline on gold labels."""
    from ..annotation.pipeline import language_code, load_pipeline
    from ..training.custom.corpus import put_tags_first, remove_repeats
    from ..training.custom.evaluating import cross_validate, evaluate_pipeline
    from ..training.custom.presenting import as_page, as_text

    inputs = [*files, *(trained_on or ())]
    if report and report.exists() and any(p.exists() and report.samefile(p) for p in inputs):
        raise InputError("the report is also an input; write to another file", report)
    if report and report.is_dir():
        raise InputError("the report is a folder; name a file", report)
    gold, names = read_corpus(files, format, columns, separator), ", ".join(p.name for p in files)
    if folds:
        if model or not lang:
            raise InputError("--folds trains new pipelines: give --from LANG, and no --model")
        put_tags_first(gold)
        title = f"{names}, cross-validated in {folds} folds"
        result = cross_validate(
            remove_repeats(gold)[0], language_code(lang), folds, title, bool(report)
        )
    else:
        training = read_corpus(trained_on, format, columns, separator) if trained_on else []
        nlp = load_pipeline(lang, model)
        put_tags_first(gold, only_foreign=True)
        result = evaluate_pipeline(
            nlp, gold, f"{Path(model).name if model else lang} on {names}", training
        )
    if report:
        with replace_when_complete(report) as draft:
            draft.write_text(as_page(result), encoding="utf-8", errors="replace")
    text = json.dumps(asdict(result), ensure_ascii=False) + "\n" if as_json else as_text(result)
    sys.stdout.buffer.write(text.encode(errors="replace"))
