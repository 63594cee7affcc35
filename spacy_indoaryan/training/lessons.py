"""Training sentences with partial labels, grouped by the conventions that they follow."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import srsly
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..components.encoder import LANGUAGE_KEY
from ..components.gold import Gold
from ..components.label_head import HEADS_KEY

# The course that only the teacher has labelled.
RAW_COURSE = "raw"


class Lesson(NamedTuple):
    words: Sequence[str]
    labels: dict[str, Sequence[Gold]]


@dataclass
class Course:
    """The lessons from one corpus. `heads` names, for each layer, the head that they train."""

    lang: str
    heads: dict[str, str]
    lessons: list[Lesson] = field(default_factory=list)

    def make_doc(self, vocab: Vocab, lessons: Iterable[Lesson]) -> Doc:
        """The lessons' words as one unlabelled Doc, a sentence each."""
        words: list[str] = []
        starts: list[Any] = []
        for lesson in lessons:
            words += lesson.words
            starts += [True] + [False] * (len(lesson.words) - 1)
        doc = Doc(vocab, words, sent_starts=starts)
        doc.user_data.update({LANGUAGE_KEY: self.lang, HEADS_KEY: self.heads})
        return doc

    def write(self, path: Path) -> None:
        table: dict[Gold, int] = {}

        def number(entries: Sequence[Gold]) -> list[int]:
            return [table.setdefault(entry, len(table)) for entry in entries]

        rows = [
            (number(words), {layer: number(gold) for layer, gold in labels.items()})
            for words, labels in self.lessons
        ]
        path.parent.mkdir(parents=True, exist_ok=True)
        srsly.write_msgpack(path, (self.lang, self.heads, list(table), rows))

    @classmethod
    def read(cls, path: Path) -> "Course":
        stored: Any = srsly.read_msgpack(path, use_list=False)
        lang, heads, table, rows = stored

        def look_up(numbers: Sequence[int]) -> list:
            return [table[number] for number in numbers]

        lessons = [
            Lesson(look_up(words), {layer: look_up(gold) for layer, gold in labels.items()})
            for words, labels in rows
        ]
        return cls(lang, heads, lessons)


@lru_cache(maxsize=2)
def read_courses(folder: Path) -> dict[str, Course]:
    return {path.stem: Course.read(path) for path in sorted(folder.rglob("*.msgpack"))}


def join_labels(lessons: Sequence[Lesson], layer: str) -> list[Gold]:
    return [
        entry for words, labels in lessons for entry in labels.get(layer) or [None] * len(words)
    ]
