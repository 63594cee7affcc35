"""Keys of the dev and test text that belongs to other tasks."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path

from .catalogue import HeldOutText, find_files
from .formats import read_sentences
from .splits import bucket, sentence_key

# Training text may have been cut at dandas alone or at every mark, so both cuts are held out.
_SENTENCE_ENDS = (re.compile(r"[।॥|]"), re.compile(r"[।॥|?!]"))


def held_out_keys(entry: HeldOutText, sources: Path) -> set[str]:
    keys = set()
    for path in find_files(sources / entry.source, entry.files):
        for text in _texts(path, entry):
            key = sentence_key([text])
            if not entry.by_bucket or bucket(key) != "train":
                pieces = {piece for pattern in _SENTENCE_ENDS for piece in pattern.split(text)}
                keys |= {key, *(sentence_key([piece]) for piece in pieces)}
    return keys


def _texts(path: Path, entry: HeldOutText) -> Iterator[str]:
    if entry.format not in ("text", "csv", "tsv"):
        yield from ("".join(sentence.words) for sentence in read_sentences(path, entry.format))
        return
    # A key ignores whatever is not Devanagari, so a test file with bad bytes is still held out.
    with path.open(encoding="utf-8-sig", errors="replace") as stream:
        if entry.format == "text":
            yield from stream
        else:
            rows = csv.reader(stream) if entry.format == "csv" else (r.split("\t") for r in stream)
            yield from (row[entry.column] for row in rows if len(row) > entry.column)
