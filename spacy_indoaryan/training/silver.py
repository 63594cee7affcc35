"""The teacher labels raw text, and fills in what each gold corpus leaves open."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from spacy.util import minibatch
from tqdm import tqdm

from ..components.gold import allowed_labels
from ..components.layout import WINDOW_WORDS
from ..corpora.sampling import varied_passages
from ..files import replace_when_complete
from ..lang import blank
from .jobs import run_in_parallel
from .lessons import RAW_COURSE, Course, Lesson, join_labels, read_courses
from .mix import labels_of
from .plan import Plan
from .schemes import CHUNK_CORPUS, MAIN_CORPUS, PROPER_NOUNS, pipeline_heads
from .teacher import Teacher, member_folders
from .titles import Titles

SENTENCES_A_BATCH = 400
# Large enough to overrule the teacher, and finite in case constraints contradict each other.
PENALTY = 1000.0


def label_with_teacher(plan: Plan) -> None:
    """Write a folder of courses for each language, all in the conventions of its pipeline."""
    with replace_when_complete(plan.silver_lessons) as draft:
        run_in_parallel(
            _label_language, [(plan, lang, draft / lang) for lang in plan.silver["words"]]
        )


def _label_language(plan: Plan, lang: str, output: Path) -> None:
    teacher = Teacher(member_folders(plan))
    schemes = scheme_labels(plan, lang)
    raw = Course(lang, {}, list(_raw_lessons(plan, lang)))
    for name, course in {**read_courses(plan.lessons / "train" / lang), RAW_COURSE: raw}.items():
        progress = tqdm(course.lessons, f"{lang} {name}", unit="sentence", disable=None)
        lessons = [
            lesson
            for batch in minibatch(progress, SENTENCES_A_BATCH)
            for lesson in complete(teacher, course, batch, schemes)
        ]
        Course(lang, {}, lessons).write(output / f"{name}.msgpack")
    print(f"{lang}: labelled {sum(len(words) for words, _ in raw.lessons):,} words of raw text")


def scheme_labels(plan: Plan, lang: str) -> dict[str, set[str]]:
    """The labels that the pipeline for `lang` may use, where the teacher knows more."""
    corpora = {"tags": MAIN_CORPUS[lang], "chunks": CHUNK_CORPUS[lang]}
    found = {}
    for layer, name in corpora.items():
        course = Course.read(next((plan.lessons / "train").rglob(f"{name}.msgpack")))
        found[layer] = labels_of([course], layer)
    return found


def complete(
    teacher: Teacher, course: Course, lessons: list[Lesson], schemes: dict[str, set[str]]
) -> list[Lesson]:
    """The teacher's best labels among those that the lessons allow in the pipeline's terms."""
    heads = pipeline_heads(course.lang)
    doc = Course(course.lang, heads).make_doc(teacher.vocab, lessons)
    ends = np.cumsum([len(lesson.words) for lesson in lessons]).tolist()
    completed = [Lesson(words, dict(labels)) for words, labels in lessons]
    for labeller, layout, scores in teacher.score([doc]):
        layer, labels = labeller.annotation.layer, labeller.word_labels
        head = course.heads.get(layer)
        if head == heads[layer] or (layer == "names" and head != PROPER_NOUNS):
            scores -= PENALTY * ~allowed_labels(join_labels(lessons, layer), labels)[layout.words]
        if layer in schemes:
            scores[:, [label not in schemes[layer] and label != "O" for label in labels]] -= PENALTY
        names: list[Any] = [*labels, None]
        path = [names[i] for i in layout.spread(labeller.decode(layout, scores), -1).tolist()]
        for lesson, end in zip(completed, ends, strict=True):
            lesson.labels[layer] = path[end - len(lesson.words) : end]
    return completed


def _raw_lessons(plan: Plan, lang: str) -> Iterator[Lesson]:
    tokenizer: Any = blank(lang, plan.suffixes).tokenizer
    titles = Titles(
        plan.sources / source / file for source, files in plan.titles.items() for file in files
    )
    remaining = plan.silver["words"][lang]
    for (text,) in varied_passages(plan.raw, lang, sentences=1):
        words = tokenizer.split_words(text)[0]
        if len(words) <= WINDOW_WORDS // 2:
            yield Lesson(words, {"names": titles.hints(words)})
            remaining -= len(words)
            if remaining <= 0:
                return
