"""The catalogue of labelled corpora: which files, in which format, split how."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import srsly

from ..errors import InputError
from ..files import read_text
from .splits import SPLITS

Entry = TypeVar("Entry")


@dataclass(frozen=True)
class Corpus:
    name: str
    language: str
    source: str
    format: str
    files: list[str] = field(default_factory=list)  # split by the hash of each sentence
    splits: dict[str, list[str]] = field(default_factory=dict)  # or the corpus's own splits
    columns: str | None = None
    separator: str | None = None
    layers: list[str] = field(default_factory=lambda: ["tags"])  # those that are sound
    drop_words: list[str] = field(default_factory=list)
    drop_tags: list[str] = field(default_factory=list)  # a sentence with one of these is junk
    may_train_on_dev_of: str | None = None
    dev_from_train: bool = False  # the dev bucket of its own train split
    relabelled: bool = False  # only the training sentences that repeat one with other labels


@dataclass(frozen=True)
class HeldOutText:
    """Dev and test text of another task, which no training set may hold."""

    source: str
    files: list[str]
    format: str = "text"  # text, csv, tsv, or a corpus format
    column: int = 0
    by_bucket: bool = False  # only the rows that hash to dev or test


def read_catalogue(path: Path) -> tuple[list[Corpus], list[HeldOutText]]:
    try:
        content = srsly.yaml_loads(read_text(path))
    except InputError:
        raise
    except ValueError as error:
        raise InputError(" ".join(str(error).split()), path) from None
    if not isinstance(content, dict) or not content.get("corpora"):
        raise InputError("it needs a list of `corpora`", path)
    corpora = [_entry(Corpus, entry, path) for entry in content["corpora"]]
    for corpus in corpora:
        if bool(corpus.files) == bool(corpus.splits) or not set(corpus.splits) <= set(SPLITS):
            raise InputError(f"{corpus.name} needs `files`, or `splits` of train, dev, test", path)
    return corpora, [_entry(HeldOutText, entry, path) for entry in content.get("held_out") or []]


def _entry(kind: type[Entry], values: Any, path: Path) -> Entry:
    try:
        return kind(**values)
    except TypeError as error:
        raise InputError(f"bad entry: {error}", path) from None


def find_files(folder: Path, patterns: list[str]) -> list[Path]:
    """The matches of each pattern in turn, by code point, so that "seen earlier" is stable."""
    found = []
    for pattern in patterns:
        matches = sorted((path for path in folder.glob(pattern) if path.is_file()), key=str)
        if not matches:
            raise InputError(f"no file matches {pattern!r}; fetch the sources first", folder)
        found += matches
    return found
