"""Noticing passages that the models cannot read, to tell the user once."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from ..lang.foreign import describe_foreign, is_foreign
from ..lang.script import LETTERS
from .inputs import Unit
from .pieces import Piece

# Fewer foreign words in a row are loans, names or codes within Devanagari text.
PASSAGE_WORDS = 4
KINDS_NAMED = 3

_without_devanagari = re.compile(f"[^{LETTERS}]{{{2 * PASSAGE_WORDS - 1},}}").finditer
_has_devanagari = re.compile(f"[{LETTERS}]").search


class ForeignNote:
    def __init__(self) -> None:
        self._words: Counter[str] = Counter()
        self._first_seen: dict[str, str] = {}

    def watch(self, units: Iterable[Unit]) -> Iterator[Unit]:
        for unit in units:
            if isinstance(unit, Piece):
                self._read(unit)
            yield unit

    def _read(self, piece: Piece) -> None:
        if piece.offset == 0 and not _has_devanagari(piece.text):
            passages, fewest = [(0, piece.text)], 1
        else:
            passages = [(found.start(), found[0]) for found in _without_devanagari(piece.text)]
            fewest = PASSAGE_WORDS
        for start, passage in passages:
            words = list(filter(is_foreign, passage.split()))
            if len(words) >= fewest and (kind := describe_foreign(passage)):
                self._words[kind] += len(words)
                if kind not in self._first_seen:
                    first = start + passage.index(words[0])
                    line = piece.line + piece.text.count("\n", 0, first)
                    self._first_seen[kind] = f"{piece.file}:{line}"

    def summarise(self) -> str | None:
        seen = [
            f"{kind}, first at {self._first_seen[kind]}"
            for kind, _ in self._words.most_common(KINDS_NAMED)
        ]
        if not seen:
            return None
        return (
            f"found {'; '.join(seen)}. Only Unicode Devanagari is analysed; other words get UPOS X."
        )
