"""Labels kept apart from their sentences, which may not be redistributed.

A file LAYER/LANG.tsv has a row for each labelled sentence of the raw text: its split, its
source, the digest of its key, a checksum of its exact text, and spans as `start-end:LABEL`.
"""

import hashlib
import sys
import zlib
from pathlib import Path
from typing import NamedTuple

import srsly

from ..errors import InputError
from ..files import read_text, replace_when_complete
from .raw import read_raw
from .splits import bucket, sentence_key

HEADER = "split\tsource\tdigest\tchecksum\tspans"
# More unmatched rows than this means that sentences are now cut differently.
MOST_UNMATCHED = 0.02

CharSpan = tuple[int, int, str]


class StandOff(NamedTuple):
    split: str
    source: str
    digest: str
    checksum: str
    spans: list[CharSpan]


class SpannedText(NamedTuple):
    text: str
    spans: list[CharSpan]


def key_digest(key: str) -> str:
    return hashlib.sha1(key.encode()).hexdigest()[:12]


def text_checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"


def read_standoff(path: Path) -> list[StandOff]:
    rows = []
    for number, line in enumerate(read_text(path).splitlines(), 1):
        if not line.strip() or line == HEADER:
            continue
        try:
            split, source, digest, checksum, *spans = line.split()
            parts = [span.replace("-", ":", 1).split(":") for span in spans]
            parsed = [(int(start), int(end), label) for start, end, label in parts]
        except ValueError:
            raise InputError(f"expected the columns {HEADER.split()}", path, number) from None
        rows.append(StandOff(split, source, digest, checksum, parsed))
    return rows


def held_out_digests(labels: Path) -> set[str]:
    rows = (row for path in labels.glob("*/*.tsv") for row in read_standoff(path))
    return {row.digest for row in rows if row.split != "train"}


def attach_labels(labels: Path, raw: Path, output: Path) -> None:
    """Write LAYER.LANG.SPLIT.jsonl with text and spans; take dev and test text out of `raw`."""
    held_out = held_out_digests(labels)
    with replace_when_complete(output) as draft:
        draft.mkdir()
        for text_file in sorted(raw.glob("*.tsv")):
            lang = text_file.stem
            files = {path: read_standoff(path) for path in labels.glob(f"*/{lang}.tsv")}
            wanted = {row.digest for rows in files.values() for row in rows}
            texts = {}
            with replace_when_complete(text_file) as kept, kept.open("w", encoding="utf-8") as out:
                for source, text in read_raw(raw, lang):
                    digest = key_digest(sentence_key([text]))
                    if digest in wanted:
                        texts[digest, text_checksum(text)] = text
                    if digest not in held_out:
                        out.write(f"{source}\t{text}\n")
            for path, rows in files.items():
                for split, found in _match(rows, texts, path).items():
                    target = draft / f"{path.parent.name}.{lang}.{split}.jsonl"
                    srsly.write_jsonl(target, (sentence._asdict() for sentence in found))


def read_spanned(folder: Path, layer: str, lang: str, split: str) -> list[SpannedText]:
    """The sentences of one split, or [] if the language has no labels for the layer."""
    path = folder / f"{layer}.{lang}.{split}.jsonl"
    records = srsly.read_jsonl(path) if path.exists() else []
    return [SpannedText(row["text"], [tuple(span) for span in row["spans"]]) for row in records]


def _match(
    rows: list[StandOff], texts: dict[tuple[str, str], str], path: Path
) -> dict[str, list[SpannedText]]:
    splits: dict[str, list[SpannedText]] = {"train": [], "dev": [], "test": []}
    for row in rows:
        if text := texts.get((row.digest, row.checksum)):
            if bucket(sentence_key([text])) != row.split:
                raise InputError(f"sentence {row.digest} is not in the {row.split} bucket", path)
            splits[row.split].append(SpannedText(text, row.spans))
    if unmatched := len(rows) - sum(map(len, splits.values())):
        problem = f"{unmatched} of {len(rows)} labelled sentences are not in the raw text"
        if unmatched > MOST_UNMATCHED * len(rows):
            raise InputError(problem, path)
        print(f"{path}: {problem}", file=sys.stderr)
    return splits
