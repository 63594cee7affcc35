"""Words a second from raw text on one thread, beside spaCy's efficient tagger and NER.

spaCy's pipeline is `init config --pipeline tagger,ner --optimize efficiency`. It has the same
labels as ours and is briefly trained on other text of the language, labelled by ours, so that
its NER does realistic work. Both are then loaded in a new process and take turns on the same
paragraphs, in which no sentence repeats; over the long run, spaCy takes every sixth turn. Words
are counted at whitespace; time is CPU time.
"""

import argparse
import gc
import multiprocessing
import random
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from common import count_words, read_paragraphs, take

import spacy
from spacy.cli.init_config import init_config
from spacy.language import Language
from spacy.training import Example

from spacy_indoaryan.annotation.pipeline import load_pipeline
from spacy_indoaryan.lang import LANGUAGES

TURN_WORDS = 30_000
SINGLE_WORDS = 3_000
EPOCHS = 2
SPACY_EVERY = 6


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
    """The table cells for one way of calling: the words, both speeds and their ratio."""
    seconds, words = [0.0, 0.0], [0, 0]
    for number, texts in enumerate(turns):
        for side, nlp in enumerate(pipelines[: 1 if number % SPACY_EVERY else 2]):
            gc.collect()  # neither side pays for the other's garbage
            start = time.process_time()
            for _ in nlp.pipe(texts) if batched else map(nlp, texts):
                pass
            seconds[side] += time.process_time() - start
            words[side] += count_words(texts)
    ours, theirs = words[0] / seconds[0], words[1] / seconds[1]
    return [f"{words[0]:,}", f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.1f}"]


def measure(
    lang: str, model: str | None, baseline: Path, turns: list[list[str]], singles: list[str]
) -> list[list[str]]:
    pipelines = [load_pipeline(None if model else lang, model), spacy.load(baseline)]
    return [
        [lang, "first after loading", *compare(pipelines, turns[:1], batched=True)],
        [lang, "`nlp.pipe`", *compare(pipelines, [*filter(None, turns[1:])], batched=True)],
        [lang, "`nlp(sentence)`", *compare(pipelines, [singles], batched=False)],
    ]


def benchmark(lang: str, options: argparse.Namespace) -> list[list[str]]:
    paragraphs = read_paragraphs(lang, options.raw)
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
    parser.add_argument("--words", type=int, default=1_000_000, help="words for the nlp.pipe row")
    parser.add_argument("--training-words", type=int, default=6_000, help="words for spaCy")
    parser.add_argument("--lang", nargs="+", choices=list(LANGUAGES), default=list(LANGUAGES))
    parser.add_argument("--model", help="instead of the bundled pipeline; {lang} is filled in")
    options = parser.parse_args()
    if min(options.words, options.training_words) < 1:
        parser.error("--words and --training-words must be positive")
    print("| Language | Call | Words | Ours, words/s | spaCy, words/s | Ratio |")
    print("|---|---|--:|--:|--:|--:|")
    for lang in options.lang:
        for row in benchmark(lang, options):
            print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()
