"""Parallel text: pairs of files that hold one translation a line."""

from collections.abc import Container, Iterator
from pathlib import Path

from ..errors import InputError
from ..files import read_text
from .catalogue import find_files
from .raw import PIECE_END
from .splits import sentence_key
from .standoff import key_digest

# Files that differ by more lines than this cannot be paired up.
MOST_MISSING_LINES = 1


def read_parallel(
    folder: Path, patterns: list[str], held_out: Container[str], digests: Container[str] = ()
) -> Iterator[tuple[str, str]]:
    """The lines of the files that the two patterns match, less those with a held-out sentence.

    `held_out` holds the keys of the public corpora's sentences, `digests` the model-labelled ones.
    """
    for paths in zip(*(find_files(folder, [pattern]) for pattern in patterns), strict=True):
        first, second = (read_text(path).rstrip("\n").split("\n") for path in paths)
        if abs(len(first) - len(second)) > MOST_MISSING_LINES:
            raise InputError(
                f"it has {len(first)} lines, but {paths[1]} has {len(second)}", paths[0]
            )
        for pair in zip(first, second, strict=False):
            parts = (part for line in pair for part in {line, *PIECE_END.split(line)})
            keys = filter(None, (sentence_key([part]) for part in parts))
            if not any(key in held_out or key_digest(key) in digests for key in keys):
                yield pair
