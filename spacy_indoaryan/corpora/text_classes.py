"""The corpora of classed texts, as JSON Lines with `text` and `label`."""

import csv
import io
import sys
from collections.abc import Container, Iterator
from pathlib import Path

import srsly

from ..errors import InputError
from ..files import read_text
from .catalogue import find_files
from .splits import bucket, sentence_key

# For a corpus with no dev split, this many texts of the dev bucket leave its train split.
DEV_TEXTS = 400


def convert_classes(
    name: str, splits: dict[str, str], source: Path, held_out: Container[str], output: Path
) -> None:
    """`splits` gives patterns: CSV files of `label,text`, or text files in a folder a class."""
    found = {split: list(_read(source, pattern)) for split, pattern in splits.items()}
    train = {key: r for r in found["train"] if (key := sentence_key([r["text"]])) not in held_out}
    if "dev" not in found:
        keys = sorted(key for key in train if bucket(key) == "dev")
        found["dev"] = [train.pop(key) for key in keys[:: len(keys) // DEV_TEXTS + 1]]
    for split, records in {**found, "train": list(train.values())}.items():
        srsly.write_jsonl(output / f"{name}.{split}.jsonl", records)


def _read(source: Path, pattern: str) -> Iterator[dict[str, str]]:
    for path in find_files(source, [pattern]):
        try:
            content = read_text(path)
        except InputError as error:
            print(f"skipped {error}", file=sys.stderr)
            continue
        if path.suffix == ".csv":
            rows = csv.reader(io.StringIO(content))
            yield from ({"text": text, "label": label} for label, text in filter(None, rows))
        else:
            yield {"text": content, "label": path.parent.name}
