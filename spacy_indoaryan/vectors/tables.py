"""Word vectors as a list of words and a matrix, and the files that hold them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from ..corpora.formats.base import read_lines
from ..errors import InputError
from ..files import replace_when_complete


@dataclass
class WordVectors:
    """The commonest word comes first."""

    words: Sequence[str]
    matrix: np.ndarray

    @cached_property
    def rows(self) -> dict[str, int]:
        return {word: row for row, word in reversed(list(enumerate(self.words)))}


def from_subwords(vectors: Any, words: Sequence[str]) -> WordVectors:
    """Rows for `words` from a floret table, which has no words of its own."""
    return WordVectors(words, vectors.get_batch(list(words)))


def read_vec(path: Path, limit: int) -> WordVectors:
    """The text format of word2vec and fastText, with or without its header."""
    words: list[str] = []
    rows: list[np.ndarray] = []
    for number, line in read_lines(path):
        word, _, numbers = line.strip(" \t").replace("\t", " ", 1).partition(" ")
        if not word or not rows and word.isdecimal() and numbers.strip().isdecimal():
            continue
        try:
            row = np.array(numbers.split(), "float32")
        except ValueError:
            row = np.empty(0, "float32")
        if not len(row) or not np.isfinite(row).all():
            raise InputError("expected a word and its numbers, separated by spaces", path, number)
        if rows and len(row) != len(rows[0]):
            raise InputError(f"expected {len(rows[0])} numbers, found {len(row)}", path, number)
        words.append(word)
        rows.append(row)
        if len(rows) == limit:
            break
    if not rows:
        raise InputError("it holds no vectors", path)
    return WordVectors(words, np.stack(rows))


def write_vec(vectors: WordVectors, path: Path) -> None:
    numbers = " %.5f" * vectors.matrix.shape[1] + "\n"
    with replace_when_complete(path) as draft, draft.open("w", encoding="utf-8") as stream:
        stream.write("{} {}\n".format(*vectors.matrix.shape))
        for word, row in zip(vectors.words, vectors.matrix, strict=True):
            stream.write(word + numbers % tuple(row.tolist()))
