"""The record that every corpus format is read into and written from."""

from dataclasses import dataclass, field

Column = list[str | None]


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
    meta: dict[str, str] = field(default_factory=dict)
