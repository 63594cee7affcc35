"""Time and peak memory of `indoaryan convert` on a generated corpus, at two sizes."""

import random
import subprocess
import tempfile
from pathlib import Path

from common import COMMAND, finish

SIZES = (50_000, 500_000)
CHAIN = ("a.tsv", "b.conllu", "c.jsonl", "d.ssf", "e.inline", "f.spacy")


def write_corpus(path: Path, tokens: int) -> None:
    chooser = random.Random(0)
    words = ["".join(chooser.choices("कखगचजतदनपबमरलसहािीुे", k=4)) for _ in range(20_000)]
    with path.open("w", encoding="utf-8") as stream:
        for _ in range(tokens // 20):
            stream.writelines(f"{word}\tNN\tB-NP\tO\n" for word in chooser.choices(words, k=20))
            stream.write("\n")


def measure(source: Path, target: Path) -> tuple[float, float]:
    """CPU seconds and peak megabytes."""
    return finish(
        subprocess.Popen([*COMMAND, "convert", source, target], stderr=subprocess.DEVNULL)
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, name) for name in CHAIN]
        for tokens in SIZES:
            write_corpus(paths[0], tokens)
            for source, target in zip(paths, paths[1:], strict=False):
                seconds, megabytes = measure(source, target)
                step = f"{source.suffix} to {target.suffix}"
                print(f"{tokens:>8,} tokens  {step:<18} {seconds:5.1f} s {megabytes:5.0f} MB")


if __name__ == "__main__":
    main()
