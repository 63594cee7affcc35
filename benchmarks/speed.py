"""Words a second from raw text on one thread, beside spaCy's efficient tagger and NER.

spaCy's pipeline is `init config --pipeline tagger,ner --optimize efficiency`. It has the same
labels as ours and is briefly trained on other text of the language, labelled by ours, so that
its NER does realistic work. Both are then loaded in a new process and take turns on the same
paragraphs, in which no sentence repeats. Words are counted at whitespace; time is CPU time.
"""

import os

for library in ("OMP", "OPENBLAS", "MKL", "BLIS", "NUMBA"):
    os.environ[f"{library}_NUM_THREADS"] = "1"

# ruff: noqa: E402
import argparse
import gc
import multiprocessing
import random
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import spacy
from spacy.cli.init_config import init_config
from spacy.language import Language
from spacy.training import Example

from spacy_indoaryan.annotation.pipeline import load_pipeline
from spacy_indoaryan.corpora.raw import read_raw
from spacy_indoaryan.lang import LANGUAGES

SENTENCES_A_PARAGRAPH = 5
TURN_WORDS = 30_000
SINGLE_WORDS = 3_000
EPOCHS = 2

Paragraph = list[str]


def read_paragraphs(raw: Path, lang: str) -> Iterator[Paragraph]:
    # Sentences with no closing mark would run into each other.
    sentences = [text for _, text in read_raw(raw, lang) if text[-1] in "।?!"]
    starts = list(range(0, len(sentences), SENTENCES_A_PARAGRAPH))
    random.Random(0).shuffle(starts)
    return (sentences[start : start + SENTENCES_A_PARAGRAPH] for start in starts)


def take(paragraphs: Iterator[Paragraph], words: int) -> list[Paragraph]:
    taken = []
    for paragraph in paragraphs:
        taken.append(paragraph)
        words -= count_words(paragraph)
        if words <= 0:
            return taken
    sys.exit("error: the raw text is too short; lower --words")


def count_words(texts: list[str]) -> int:
    return sum(len(text.split()) for text in texts)


def train_baseline(ours: Language, sentences: list[str], output: Path) -> None:
    spacy.util.fix_random_seed(0)
    config = init_config(
        lang="ne" if ours.lang == "ne" else "hi", pipeline=["tagger", "ner"], optimize="efficiency"
    )
    nlp = spacy.util.load_model_from_config(config, auto_fill=True)
    examples = [Example(nlp.make_doc(doc.text), doc) for doc in ours.pipe(sentences)]
    for name in ("tagger", "ner"):
        for label in ours.pipe_labels.get(name, ()):
            if label != "O":
                nlp.get_pipe(name).add_label(label.removeprefix("B-").removeprefix("I-"))
    optimizer = nlp.initialize(lambda: examples)
    for _ in range(EPOCHS):
        random.shuffle(examples)
        for batch in spacy.util.minibatch(examples, 16):
            nlp.update(batch, sgd=optimizer)
    nlp.to_disk(output)


def compare(pipelines: list[Language], turns: list[list[str]], batched: bool) -> list[str]:
    """The table cells for one way of calling: both speeds, their ratio and the names found."""
    seconds, names = [0.0, 0.0], [0, 0]
    for texts in turns:
        for side, nlp in enumerate(pipelines):
            gc.collect()  # neither side pays for the other's garbage
            start = time.process_time()
            docs = list(nlp.pipe(texts) if batched else map(nlp, texts))
            seconds[side] += time.process_time() - start
            names[side] += sum(len(doc.ents) for doc in docs)
            del docs
    words = sum(map(count_words, turns))
    speeds = [f"{words / spent:,.0f}" for spent in seconds]
    return [f"{words:,}", *speeds, f"{seconds[1] / seconds[0]:.1f}", f"{names[0]:,} / {names[1]:,}"]


def measure(
    lang: str, model: str | None, baseline: Path, turns: list[list[str]], singles: list[str]
) -> list[list[str]]:
    pipelines = [load_pipeline(None if model else lang, model), spacy.load(baseline)]
    return [
        [lang, "first after loading", *compare(pipelines, turns[:1], batched=True)],
        [lang, "`nlp.pipe`", *compare(pipelines, turns[1:], batched=True)],
        [lang, "`nlp(sentence)`", *compare(pipelines, [singles], batched=False)],
    ]


def benchmark(lang: str, options: argparse.Namespace) -> list[list[str]]:
    paragraphs = read_paragraphs(options.raw, lang)
    model = options.model and options.model.format(lang=lang)
    training = sum(take(paragraphs, options.training_words), [])
    singles = sum(take(paragraphs, min(SINGLE_WORDS, options.words)), [])
    sizes = [min(TURN_WORDS, left) for left in range(options.words, 0, -TURN_WORDS)]
    turns = [list(map(" ".join, take(paragraphs, size))) for size in [sizes[0], *sizes]]
    with (
        tempfile.TemporaryDirectory() as scratch,
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as new_process,
    ):
        train_baseline(load_pipeline(None if model else lang, model), training, Path(scratch))
        return new_process.submit(measure, lang, model, Path(scratch), turns, singles).result()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--raw", type=Path, default=Path("work/raw"), help="collected raw text")
    parser.add_argument("--words", type=int, default=60_000, help="words for the nlp.pipe row")
    parser.add_argument("--training-words", type=int, default=12_000, help="words for spaCy")
    parser.add_argument("--lang", nargs="+", choices=list(LANGUAGES), default=list(LANGUAGES))
    parser.add_argument("--model", help="instead of the bundled pipeline; {lang} is filled in")
    options = parser.parse_args()
    if min(options.words, options.training_words) < 1:
        parser.error("--words and --training-words must be positive")
    print(
        "| Language | Call | Words | Ours, words/s | spaCy, words/s | Ratio | Names, ours / spaCy |"
    )
    print("|---|---|--:|--:|--:|--:|--:|")
    for lang in options.lang:
        for row in benchmark(lang, options):
            print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()
