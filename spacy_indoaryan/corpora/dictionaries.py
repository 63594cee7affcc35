"""The public dictionaries: what is held out of them to score each direction, and what trains."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize as normal_form

from ..files import read_text
from ..lang.script import normalize
from .catalogue import find_files
from .splits import bucket

# The norm of each query as written, and those of its right translations.
Answers = list[tuple[str, set[str]]]


@dataclass(frozen=True)
class Dictionary:
    """An entry of configs/lookup.yml, which explains the fields."""

    source: str
    file: str
    languages: tuple[str, str]
    scores: tuple[str, ...] = ()
    test_file: str | None = None
    phrases: bool = False
    practice: bool = False


class Entry(NamedTuple):
    dictionary: Dictionary
    split: str
    word: str  # in Devanagari
    english: str

    @property
    def lang(self) -> str:
        return next(lang for lang in self.dictionary.languages if lang != "en")

    def normalized(self) -> "Entry":
        return self._replace(word=normalize(self.word), english=normalize(self.english))


def read_entries(dictionary: Dictionary, sources: Path) -> Iterator[Entry]:
    """Rows are a headword and its translations, separated by tabs or else by a space."""
    for file in filter(None, (dictionary.file, dictionary.test_file)):
        for path in find_files(sources / dictionary.source, [file]):
            for line in read_text(path).splitlines():
                head, *others = line.split("\t" if "\t" in line else " ")
                split = bucket(normal_form("NFC", head).lower()) if dictionary.scores else "train"
                if dictionary.test_file:
                    split = (
                        "test" if file == dictionary.test_file else split.replace("test", "train")
                    )
                for other in others:
                    pair = [" ".join(text.lower().split()) for text in (head, other)]
                    if all(pair):
                        word, english = pair[::-1] if dictionary.languages[0] == "en" else pair
                        yield Entry(dictionary, split, word, english)


def held_out_answers(entries: list[Entry], split: str) -> dict[tuple[str, str], Answers]:
    """For each direction that a dictionary scores, the single words of the split's entries."""
    found: dict[tuple[str, str], Answers] = {}
    for dictionary in dict.fromkeys(entry.dictionary for entry in entries):
        for source, target in (direction.split("-") for direction in dictionary.scores):
            own = [entry for entry in entries if entry.dictionary is dictionary]
            answers = defaultdict(set)
            queries = set()
            for entry, words in _rows(own, entries, "en" not in (source, target)):
                answers[words[source]].add(normalize(words[target]))
                if entry.split == split and " " not in words[dictionary.languages[0]]:
                    queries.add(words[source])
            found[source, target] = [
                (normalize(q), answers[q]) for q in sorted(queries) if " " not in q
            ]
    return found


def through_english(own: list[Entry], hindi: list[Entry]) -> Iterator[tuple[Entry, str]]:
    """Each entry with every Hindi word that shares its English."""
    words = defaultdict(set)
    for entry in hindi:
        words[entry.english].add(entry.word)
    return ((entry, word) for entry in own for word in sorted(words[entry.english]))


def _rows(
    own: list[Entry], entries: list[Entry], with_hindi: bool
) -> Iterator[tuple[Entry, dict[str, str]]]:
    source = own[0].dictionary.source if own else None
    hindi = [entry for entry in entries if entry.lang == "hi" and entry.dictionary.source == source]
    pairs = through_english(own, hindi) if with_hindi else ((entry, "") for entry in own)
    for entry, word in pairs:
        yield entry, {"hi": word, entry.lang: entry.word, "en": entry.english}
