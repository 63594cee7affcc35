"""Time and peak memory of `indoaryan annotate` on large and degenerate files (Linux, macOS).

The large files are unrepeated raw text, so new words keep coming. The output is JSON Lines, and
every offset in it is checked against the file. Time is the command's CPU time, start-up included.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from itertools import cycle
from pathlib import Path

from common import COMMAND, MEGABYTE, finish

from spacy_indoaryan.corpora.raw import read_raw
from spacy_indoaryan.corpora.splits import sentence_key

SENTENCE_GAPS = (" ", " ", " ", " ", "\n\n")


def make_inputs(raw: Path, lang: str, sizes: list[float]) -> Iterator[tuple[str, Iterable[str]]]:
    def sentences() -> Iterator[str]:
        return (text for _, text in read_raw(raw, lang))

    def words() -> Iterator[str]:
        return filter(None, (sentence_key([word]) for text in sentences() for word in text.split()))

    yield "One sentence", [next(sentences())]
    for size in sizes:
        yield (
            f"{size:g} MB of text",
            limit(map(str.__add__, sentences(), cycle(SENTENCE_GAPS)), size),
        )
    yield "1 MB line, no sentence end", limit((f"{word} " for word in words()), 1)
    yield "1 MB line, no spaces", limit(words(), 1)
    yield "100,000 dandas", ["।" * 100_000]


def limit(parts: Iterable[str], megabytes: float) -> Iterator[str]:
    left = megabytes * MEGABYTE
    for part in parts:
        yield part
        left -= len(part.encode())
        if left <= 0:
            return
    sys.exit(f"error: this language has less than {megabytes:g} MB of raw text")


def verify_offsets(path: Path, records: Iterable[bytes]) -> int:
    """Count the tokens, having checked that they are exactly the file's text but for spaces."""
    tokens = position = 0
    with path.open(encoding="utf-8") as file:
        for record in map(json.loads, records):
            for token in record["tokens"]:
                start, end = (record["offset"] + token[edge] for edge in ("start", "end"))
                skipped = file.read(start - position) if start >= position else "overlap"
                if skipped.strip() or file.read(end - start) != token["text"]:
                    sys.exit(f"error: wrong offsets at character {start}")
                position = end
                tokens += 1
        if file.read().strip():
            sys.exit(f"error: the output stops at character {position}")
    return tokens


def measure(path: Path, pipeline: list[str]) -> str:
    command = [*COMMAND, "annotate", *pipeline, "-f", "jsonl", "--workers", "1", path]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        tokens = verify_offsets(path, process.stdout)
        seconds, peak = finish(process)
    return f"{tokens:,} | {seconds:.1f} | {peak:.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--raw", type=Path, default=Path("work/raw"), help="collected raw text")
    parser.add_argument("--megabytes", type=float, nargs="+", default=[10])
    parser.add_argument("--lang", default="hi", help="only Hindi and Nepali have 100 MB")
    parser.add_argument("--model", help="instead of the bundled pipeline")
    options = parser.parse_args()
    pipeline = ["--model", options.model] if options.model else ["--lang", options.lang]
    print("| Input | Tokens, offsets verified | Seconds | Peak memory, MB |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "input.txt"
        for name, parts in make_inputs(options.raw, options.lang, options.megabytes):
            with path.open("w", encoding="utf-8") as file:
                file.writelines(parts)
            print(f"| {name} | {measure(path, pipeline)} |", flush=True)


if __name__ == "__main__":
    main()
