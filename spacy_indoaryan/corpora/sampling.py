"""Varied samples of raw text."""

import random
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from .raw import read_raw


def varied_passages(raw: Path, lang: str, sentences: int) -> Iterator[list[str]]:
    """All passages of so many sentences, in a fixed shuffled order that takes sources in turn.

    Stopping early therefore keeps the small sources whole and thins the large ones.
    """
    sources: dict[str, list[str]] = defaultdict(list)
    for source, text in read_raw(raw, lang):
        sources[source].append(text)
    rng = random.Random(0)
    passages = []
    for texts in sources.values():
        starts = range(0, len(texts), sentences)
        for turn, start in enumerate(rng.sample(starts, len(starts))):
            passages.append((turn, texts[start : start + sentences]))
    return (passage for _, passage in sorted(passages))
