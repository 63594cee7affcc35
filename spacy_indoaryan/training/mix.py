"""spaCy readers that feed lessons to `spacy train`: an endless weighted mix, dev sets, labels."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from fnmatch import fnmatch
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry
from spacy.vocab import Vocab

from ..components.gold import LABELS_KEY, labels_named, labels_to_add
from ..corpora.formats.docs import to_doc
from ..corpora.sentence import Sentence
from .lessons import RAW_COURSE, Course, Lesson, join_labels, read_courses
from .substitution import NameSubstitution

ENDS_BATCH_KEY = "indoaryan.ends_batch"
# Sentences for this many batches are sorted by length together, to save recurrent steps.
POOLED_BATCHES = 16
BIO_LAYERS = ("chunks", "names")


@registry.readers("indoaryan.LessonMix.v1")
def create_mix(
    path: Path,
    weights: dict[str, float],
    batch_words: int,
    substitution: float = 0.0,
    seed: int = 0,
) -> Callable[[Language], Iterator[Example]]:
    """`weights` says how often a course's sentences are drawn, by the first pattern that fits.

    `substitution` is the chance that a sentence has its names swapped for others.
    """

    def read(nlp: Language) -> Iterator[Example]:
        rng = random.Random(seed)
        courses = read_courses(Path(path))
        streams = {name: _cycle(course.lessons, rng) for name, course in courses.items()}
        shares = [
            len(course.lessons) * next((w for p, w in weights.items() if fnmatch(name, p)), 1.0)
            for name, course in courses.items()
        ]
        # The teacher's mistakes are the rarest names, and would be swapped in most.
        substitute = NameSubstitution((courses[n] for n in courses if n != RAW_COURSE), rng)
        while True:
            pool, words = [], 0
            while words < POOLED_BATCHES * batch_words:
                for name in rng.choices(list(courses), shares, k=16):
                    lesson = next(streams[name])
                    if rng.random() < substitution:
                        lesson = substitute(lesson, courses[name].lang)
                    pool.append((name, lesson))
                    words += len(lesson.words)
            for batch in rng.sample(_cut_by_length(pool, words), POOLED_BATCHES):
                examples = [
                    _make_example(nlp.vocab, courses[name], lessons)
                    for name, lessons in batch.items()
                ]
                if examples:
                    examples[-1].reference.user_data[ENDS_BATCH_KEY] = True
                yield from examples

    return read


@registry.batchers("indoaryan.MixBatches.v1")
def create_batcher() -> Callable[[Iterable[Example]], Iterator[list[Example]]]:
    """Keeps the batches that `indoaryan.LessonMix.v1` drew."""

    def batches(examples: Iterable[Example]) -> Iterator[list[Example]]:
        batch = []
        for example in examples:
            batch.append(example)
            if ENDS_BATCH_KEY in example.reference.user_data:
                yield batch
                batch = []

    return batches


@registry.readers("indoaryan.LessonDev.v1")
def create_dev(path: Path) -> Callable[[Language], Iterator[Example]]:
    """Fully labelled lessons as ordinary Examples, for the components' scorers."""

    def read(nlp: Language) -> Iterator[Example]:
        for course in read_courses(Path(path)).values():
            for lesson in course.lessons:
                sentence = Sentence(list(lesson.words), **lesson.labels)  # type: ignore[arg-type]
                yield Example(course.make_doc(nlp.vocab, [lesson]), to_doc(sentence, nlp.vocab))

    return read


@registry.readers("indoaryan.LessonLabels.v1")
def read_labels(path: Path, layer: str) -> list[str]:
    """A layer's labels, which an endless mix cannot show to `initialize`."""
    found = labels_of(read_courses(Path(path)).values(), layer)
    return labels_to_add(found, layer in BIO_LAYERS)


def labels_of(courses: Iterable[Course], layer: str) -> set[str]:
    return labels_named(entry for c in courses for entry in join_labels(c.lessons, layer))


def _cycle(lessons: list[Lesson], rng: random.Random) -> Iterator[Lesson]:
    while True:
        yield from rng.sample(lessons, len(lessons))


def _cut_by_length(pool: list[tuple[str, Lesson]], words: int) -> list[dict[str, list[Lesson]]]:
    batches: list[dict[str, list[Lesson]]] = [defaultdict(list) for _ in range(POOLED_BATCHES)]
    placed = 0
    for name, lesson in sorted(pool, key=lambda item: len(item[1].words)):
        batches[placed * POOLED_BATCHES // words][name].append(lesson)
        placed += len(lesson.words)
    return batches


def _make_example(vocab: Vocab, course: Course, lessons: list[Lesson]) -> Example:
    layers = {layer for lesson in lessons for layer in lesson.labels}
    reference = Doc(vocab, [word for lesson in lessons for word in lesson.words])
    reference.user_data[LABELS_KEY] = {layer: join_labels(lessons, layer) for layer in layers}
    return Example(course.make_doc(vocab, lessons), reference)
