"""Wikipedia titles as hints for the teacher: where one occurs in raw text, it is a single name."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..components.gold import Gold
from ..corpora.name_types import ALL_TYPES
from ..files import read_text
from ..lang.script import normalize
from .hints import bio

LONGEST_TITLE = 6
# English capitalises every word of a name, but only the first of any other title.
_is_name = re.compile(r"[A-Z][\w.'-]*(?: (?:of|the|and|[A-Z][\w.'-]*))* [A-Z][\w.'-]*").fullmatch
_FIRST, _LATER = bio(ALL_TYPES), bio(ALL_TYPES, "I")


class Titles:
    """Reads files of `title<TAB>English title`. One word alone is too often a common noun."""

    def __init__(self, files: Iterable[Path]):
        rows = (line.partition("\t") for path in files for line in read_text(path).splitlines())
        self.names = {
            tuple(map(normalize, title.split()))
            for title, _, english in rows
            if " " in title and _is_name(english.strip())
        }
        self.first_words = {name[0] for name in self.names}

    def hints(self, words: Sequence[str]) -> list[Gold]:
        norms = tuple(map(normalize, words))
        found: list[Gold] = [None] * len(words)
        for start, norm in enumerate(norms):
            if norm in self.first_words and not found[start]:
                ends = range(min(start + LONGEST_TITLE, len(words)), start + 1, -1)
                if end := next((end for end in ends if norms[start:end] in self.names), 0):
                    found[start:end] = [_FIRST] + [_LATER] * (end - start - 1)
        return found
