"""The steps of project.yml. Each imports what it needs, so that the command starts quickly."""

from pathlib import Path
from typing import Annotated

import typer

from ..training.plan import Plan

app = typer.Typer(help="Steps of the workflows in project.yml.", no_args_is_help=True)


@app.callback()
def read_plan(
    context: typer.Context,
    plan: Annotated[Path, typer.Option(exists=True, dir_okay=False)] = Path("configs/plan.yml"),
) -> None:
    context.obj = Plan.read(plan)


@app.command()
def fetch(
    context: typer.Context,
    mirror: Annotated[
        Path | None, typer.Option(envvar="INDOARYAN_MIRROR", exists=True, file_okay=False)
    ] = None,
) -> None:
    """Fetch and verify the sources."""
    from ..corpora.sources import fetch_sources

    plan: Plan = context.obj
    mirror = mirror or (plan.mirror if plan.mirror.is_dir() else None)
    fetch_sources(plan.pins, plan.sources, mirror, sorted(plan.source_names))


@app.command()
def convert(context: typer.Context) -> None:
    """Convert and split the corpora, and collect raw text without their dev and test sentences."""
    from ..corpora.labelled import convert_corpora, read_held_out
    from ..corpora.raw import collect_raw
    from ..corpora.standoff import attach_labels, held_out_digests, key_digest
    from ..files import replace_when_complete

    plan: Plan = context.obj
    digests = held_out_digests(plan.model_labels)
    convert_corpora(plan.corpora, plan.sources, plan.corpus, lambda key: key_digest(key) in digests)
    with replace_when_complete(plan.raw) as raw:
        collect_raw(plan.raw_text, plan.sources, read_held_out(plan.corpus), raw)
        attach_labels(plan.model_labels, raw, plan.labelled)


@app.command()
def suffixes(context: typer.Context) -> None:
    """Learn where Nepali suffixes and the case endings of names begin."""
    from ..training.suffixes import train_suffix_splitter
    from ..training.whole_words import learn_whole_words

    plan: Plan = context.obj
    train_suffix_splitter(plan.corpus, plan.raw, plan.suffixes)
    learn_whole_words(plan.raw, plan.whole_words)


@app.command()
def vectors(context: typer.Context) -> None:
    """Train subword vectors on all five languages."""
    from ..vectors.subwords import train_subword_vectors

    plan: Plan = context.obj
    train_subword_vectors(plan.raw, plan.suffixes, plan.vectors, plan.embeddings)


@app.command()
def lessons(context: typer.Context) -> None:
    """Turn every corpus into partial labels for every layer."""
    from ..training.supervision import prepare_lessons

    prepare_lessons(context.obj)


@app.command()
def teach(context: typer.Context) -> None:
    """Train the teacher across languages."""
    from ..training.teacher import train_teachers

    train_teachers(context.obj)


@app.command()
def label(context: typer.Context) -> None:
    """Label raw text with the teacher."""
    from ..training.silver import label_with_teacher

    label_with_teacher(context.obj)


@app.command()
def distil(context: typer.Context) -> None:
    """Train the small pipeline of each language."""
    from ..training.students import train_students

    train_students(context.obj)


@app.command()
def bundle(context: typer.Context) -> None:
    """Store the pipelines in the format that ships."""
    from ..training.bundling import build_bundle

    build_bundle(context.obj)


@app.command()
def evaluate(context: typer.Context, split: str = "test") -> None:
    """Score the bundle."""
    from ..training.report import write_report

    print(write_report(context.obj, split))


@app.command()
def wheels(context: typer.Context) -> None:
    """Build the plugin's wheel and one for each language."""
    from ..training.packaging import build_wheels

    build_wheels(context.obj)


@app.command()
def ship(context: typer.Context) -> None:
    """Make the new bundle the one that this installation loads."""
    from ..bundled import FOLDER
    from ..training.bundling import copy_bundle

    copy_bundle(context.obj.bundle, FOLDER)


@app.command()
def vocabulary(context: typer.Context) -> None:
    """Count the words of each language's raw text."""
    from ..vectors.vocabulary import count_words

    plan: Plan = context.obj
    count_words(plan.raw, plan.suffixes, plan.vocabulary)


@app.command()
def own_vectors(context: typer.Context) -> None:
    """Train subword vectors on one language at a time."""
    from ..training.own_vectors import train_own_vectors

    train_own_vectors(context.obj)


@app.command()
def map_vectors(context: typer.Context) -> None:
    """Map those vectors into one space."""
    from ..training.own_vectors import align_own_vectors

    align_own_vectors(context.obj)


@app.command()
def experiment_data(context: typer.Context) -> None:
    """Prepare the classed texts and the word vectors that the experiments compare."""
    from ..training.experiments import prepare_classes
    from ..training.own_vectors import write_word_lists

    prepare_classes(context.obj)
    write_word_lists(context.obj)


@app.command()
def compare(
    context: typer.Context,
    only: Annotated[list[str] | None, typer.Argument(help="Names of runs.")] = None,
) -> None:
    """Train the published methods, and write the table of their scores."""
    from ..training.experiments import run_experiments

    print(run_experiments(context.obj, only or []))


@app.command()
def english(context: typer.Context) -> None:
    """Check that the English vectors are there, before the slow steps."""
    from ..training.lookup.building import english_source
    from ..vectors.english import check_english

    check_english(english_source(context.obj))


@app.command()
def lookup(context: typer.Context, split: str = "test") -> None:
    """Build and score the bilingual lookup."""
    from ..training.lookup.building import build_lookup

    print(build_lookup(context.obj, split))


@app.command()
def identifier(context: typer.Context, split: str = "test") -> None:
    """Train and score the language identifier."""
    from ..training.identifier import build_identifier

    print(build_identifier(context.obj, split))
