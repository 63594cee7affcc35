"""Swapping names for others of their type, so that a model must read the context too."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator

from ..components.gold import options
from ..lang.endings import split_ending
from .lessons import Course, Lesson

SWAPPED_TYPES = ("PERSON", "LOCATION", "ORGANIZATION")
# These depend on the word itself.
WORD_LAYERS = ("lemmas", "morphs")
# Letters that sound alike, and that informal writing mixes up.
_SOUND_ALIKE = {
    **dict(zip("िीुूइईउऊवबशषसणन", "ीिूुईइऊउबवससशनण", strict=True)),
    "ं": "",
    "ँ": "",
}
RESPELLING_CHANCE = 0.25


class NameSubstitution:
    """Names come from every course and language. They keep their length, so labels still fit."""

    def __init__(self, courses: Iterable[Course], rng: random.Random):
        self.rng = rng
        found: dict[tuple[str, int], set[tuple[str, ...]]] = defaultdict(set)
        for course in courses:
            for lesson in course.lessons:
                for name_type, start, end in _find_names(lesson):
                    base = split_ending(lesson.words[end - 1], course.lang)[0]
                    found[name_type, end - start].add((*lesson.words[start : end - 1], base))
        # Each distinct name is as likely as any other, which favours the rare ones.
        self.names = {kind: sorted(names) for kind, names in found.items()}

    def __call__(self, lesson: Lesson, lang: str) -> Lesson:
        words = list(lesson.words)
        for name_type, start, end in _find_names(lesson):
            if others := self.names.get((name_type, end - start)):
                ending = split_ending(words[end - 1], lang)[1]
                words[start:end] = map(self._respell, self.rng.choice(others))
                words[end - 1] += ending
        labels = dict(lesson.labels)
        for layer in labels.keys() & WORD_LAYERS:
            rows = zip(labels[layer], lesson.words, words, strict=True)
            labels[layer] = [entry if old == new else None for entry, old, new in rows]
        return Lesson(words, labels)

    def _respell(self, word: str) -> str:
        if self.rng.random() >= RESPELLING_CHANCE:
            return word
        place = self.rng.choice([i for i, c in enumerate(word) if c in _SOUND_ALIKE] or [0])
        return word[:place] + _SOUND_ALIKE.get(word[place], word[place]) + word[place + 1 :] or word


def _find_names(lesson: Lesson) -> Iterator[tuple[str, int, int]]:
    # A gold place may be a LOCATION or a FACILITY; a longer list of options is only a hint.
    labels = [
        choices[0] if 0 < len(choices := options(entry)) <= 2 else "O"
        for entry in lesson.labels.get("names", ())
    ]
    for start, label in enumerate(labels):
        if label[0] == "B" and label[2:] in SWAPPED_TYPES:
            end = start + 1
            while end < len(labels) and labels[end] == f"I{label[1:]}":
                end += 1
            yield label[2:], start, end
