"""The record that every corpus format is read into and written from."""

from dataclasses import dataclass, field, fields, replace
from typing import Any

Column = list[str | None]

LABEL_LAYERS = ("tags", "upos", "lemmas", "morphs", "chunks", "names", "deprels", "deps", "misc")
TOKEN_LAYERS = ("words", "spaces", "heads", *LABEL_LAYERS)


@dataclass(slots=True)
class Sentence:
    """Words and their labels. A layer that is None is absent; a None label is unknown."""

    words: list[str]
    spaces: list[bool] | None = None
    tags: Column | None = None
    upos: Column | None = None
    lemmas: Column | None = None
    morphs: Column | None = None
    chunks: Column | None = None  # BIO
    names: Column | None = None  # BIO
    # Comments and extra fields, in order. "text" is the exact text; a bare comment maps to None.
    meta: dict[str, Any] = field(default_factory=dict)
    heads: list[int | None] | None = None  # counted from 1; 0 is the root
    deprels: Column | None = None
    deps: Column | None = None
    misc: Column | None = None  # "Key=value|...", for whatever has no layer of its own
    extra_rows: list[str] | None = None  # CoNLL-U multiword tokens and empty nodes
    line: int | None = field(default=None, compare=False)  # where it began in its file
    start: int = field(default=0, compare=False)  # where it began in its Doc, in characters
    # Where each word is in `meta["text"]`, if that is known already.
    extents: list[tuple[int, int]] | None = field(default=None, compare=False)

    def select(self, positions: list[int]) -> "Sentence":
        """Keep these tokens only. Syntax goes, since it points at positions."""
        kept: dict[str, Any] = {
            layer: [values[position] for position in positions]
            for layer in TOKEN_LAYERS
            if (values := getattr(self, layer)) is not None
        }
        kept.update(heads=None, deps=None, extra_rows=None, extents=None)
        return replace(self, **kept)

    def to_dict(self) -> dict[str, Any]:
        """The layers that are present, such that `Sentence(**result) == self`."""
        return {name: value for name in CONTENT if (value := getattr(self, name))}


CONTENT = tuple(item.name for item in fields(Sentence) if item.compare)


def present(values: list[Any]) -> list[Any] | None:
    """A layer with no known label is absent."""
    return None if values.count(None) == len(values) else values
