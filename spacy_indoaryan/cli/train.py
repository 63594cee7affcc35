"""`indoaryan train`."""

from pathlib import Path
from typing import Annotated

import typer

from ..errors import InputError
from ..files import replace_when_complete
from .options import (
    Columns,
    CorpusFormat,
    Overwrite,
    Separator,
    check_output_folder,
    note,
    read_corpus,
)

HELD_OUT_FOLDS = 5
FEWEST_TO_SPLIT = 20
MOST_HELD_OUT = 1000


def train(
    files: Annotated[list[Path], typer.Argument(help="In any format that `convert` reads.")],
    lang: Annotated[
        str, typer.Option("--from", help="The nearest of hi, ne, bho, mai and mag, to start from.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="A folder for the pipeline.")],
    layers: Annotated[
        str | None, typer.Option(help="Learn only these, such as tags,names.")
    ] = None,
    steps: Annotated[int | None, typer.Option(min=1, help="Default: about 20 epochs.")] = None,
    scratch: Annotated[
        bool, typer.Option("--scratch", help="Take only the tokenizer, and no weights.")
    ] = False,
    check: Annotated[
        bool, typer.Option(help="First train without a fifth of the sentences, and score on those.")
    ] = True,
    format: CorpusFormat = None,
    columns: Columns = None,
    separator: Separator = None,
    overwrite: Overwrite = False,
) -> None:
    """Train a pipeline on your own labelled sentences."""
    from ..annotation.pipeline import language_code
    from ..training.custom.corpus import keep_layers, make_folds, put_tags_first, remove_repeats
    from ..training.custom.evaluating import evaluate_pipeline
    from ..training.custom.memory import META_KEY
    from ..training.custom.presenting import summary
    from ..training.custom.tuning import describe, tune_pipeline
    from ..training.report import markdown_table

    lang = language_code(lang)
    _check_output(output, overwrite)
    everything = read_corpus(files, format, columns, separator)
    put_tags_first(everything)
    everything = list(keep_layers(everything, layers.split(","))) if layers else everything
    sentences, corrections = remove_repeats(everything)
    note(f"sentences: {len(sentences):,}; repeats removed: {len(everything) - len(sentences):,}")
    if corrections:
        note(f"repeats with other labels: {corrections:,}; the last copy of each is used")
    curve = None
    if check and len(sentences) >= FEWEST_TO_SPLIT:
        held_out, *rest = make_folds(
            sentences, max(HELD_OUT_FOLDS, len(sentences) // MOST_HELD_OUT)
        )
        trial = tune_pipeline([s for fold in rest for s in fold], lang, held_out, scratch, steps)
        curve = trial.meta[META_KEY]["curve"]
        note(f"scores on {len(held_out):,} held-out sentences, which the final run then uses")
        typer.echo(markdown_table(*summary(evaluate_pipeline(trial, held_out, ""))), nl=False)
    nlp = tune_pipeline(sentences, lang, (), scratch, steps)
    describe(nlp, output.resolve().name, curve, scratch)
    _check_output(output, overwrite)
    with replace_when_complete(output) as draft:
        nlp.to_disk(draft)
    note(f"wrote {output}, with {', '.join(nlp.pipe_names)}")


def _check_output(output: Path, overwrite: bool) -> None:
    """Replacing a pipeline removes its whole folder, so that must hold nothing else."""
    from ..training.custom.corpus import COMPONENTS

    check_output_folder(output, "config.cfg", overwrite)
    ours = {"config.cfg", "meta.json", "tokenizer", "vocab", "tok2vec", *COMPONENTS.values()}
    if output.is_dir() and (others := sorted({path.name for path in output.iterdir()} - ours)):
        raise InputError(
            f"it also holds {others[0]}, which would be lost; name a new folder", output
        )
