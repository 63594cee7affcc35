"""Parallel text: pairs of files that hold one translation a line."""

from collections.abc import Container, Iterator
from pathlib import Path

from ..errors import InputError
from ..files import read_text
from .catalogue import find_files
from .splits import sentence_key

# Files that differ by more lines than this cannot be paired up.
MOST_MISSING_LINES = 1


def read_parallel(
    folder: Path, patterns: list[str], held_out: Container[str]
) -> Iterator[tuple[str, str]]:
    """The lines of the files that the two patterns match, less the held-out sentences."""
    for paths in zip(*(find_files(folder, [pattern]) for pattern in patterns), strict=True):
        first, second = (read_text(path).rstrip("\n").split("\n") for path in paths)
        if abs(len(first) - len(second)) > MOST_MISSING_LINES:
            raise InputError(
                f"it has {len(first)} lines, but {paths[1]} has {len(second)}", paths[0]
            )
        for pair in zip(first, second, strict=False):
            if not any(sentence_key([line]) in held_out for line in pair):
                yield pair
