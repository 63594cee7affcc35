"""Everything but the pipeline's own speed that a user waits for. Times are CPU time on one thread,
except for the row on workers, which needs an otherwise idle machine.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from common import COMMAND, WORK, count_words, cpu_seconds, finish, read_paragraphs, take

import spacy_indoaryan
from spacy_indoaryan.corpora.raw import read_raw
from spacy_indoaryan.vectors.vocabulary import read_words

LOAD = """
import time, spacy, spacy_indoaryan
start = time.process_time()
spacy_indoaryan.load({lang!r})("राम घर गया।")
print(time.process_time() - start)
"""
PIPE = """
import sys, spacy_indoaryan
texts = open(sys.argv[1], encoding="utf-8").read().split("\\n\\n")
for doc in spacy_indoaryan.load("hi").pipe(texts):
    pass
"""
Row = tuple[str, str]


def run(*command: object) -> tuple[float, float]:
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    return finish(subprocess.Popen([*map(str, command)], **quiet))


def write_text(path: Path, lang: str, words: int) -> int:
    texts = [" ".join(paragraph) for paragraph in take(read_paragraphs(lang), words)]
    path.write_text("\n\n".join(texts), "utf-8")
    return count_words(texts)


def starting(folder: Path) -> Iterator[Row]:
    for lang in ("hi", "ne"):
        command = [sys.executable, "-c", LOAD.format(lang=lang)]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            seconds, (_, peak) = float(process.stdout.read()), finish(process)
        yield (
            f"`load({lang!r})` and a first sentence, after importing spaCy",
            f"{seconds:.2f} s, {peak:.0f} MB",
        )
    (text := folder / "one.txt").write_text("राम घर गया था।", "utf-8")
    yield "`indoaryan --help`", f"{run(*COMMAND, '--help')[0]:.2f} s"
    yield "`annotate`, one sentence", f"{run(*COMMAND, 'annotate', text)[0]:.2f} s"
    yield "`lookup`, one word", f"{run(*COMMAND, 'lookup', '-s', 'hi', 'पानी')[0]:.2f} s"


def formats(folder: Path) -> Iterator[Row]:
    words = write_text(text := folder / "text.txt", "hi", 500_000)
    plain = run(sys.executable, "-c", PIPE, text)[0]
    yield f"`nlp.pipe`, {words:,} Hindi words, with start-up", f"{plain:.1f} s"
    for format in ("table", "conllu", "jsonl", "html"):
        seconds = run(*COMMAND, "annotate", "-l", "hi", "-f", format, "--workers", 1, text)[0]
        yield f"`annotate --format {format}`", f"{seconds:.1f} s, {seconds / plain:.2f} times that"


def words_and_languages(folder: Path) -> Iterator[Row]:
    for source, target in (("hi", "en"), ("ne", "hi")):
        words = [word.spelling for word in read_words(WORK / "vocabulary", source)[5000:15_000]]
        spacy_indoaryan.lookup("पानी", source, target)
        seconds = cpu_seconds(lambda: spacy_indoaryan.lookup_many(words, source, target))  # noqa: B023
        yield (
            f"`lookup_many`, {source} to {target}, no repeats",
            f"{len(words) / seconds:,.0f} words/s",
        )
    languages = ("hi", "ne", "bho", "mai", "mag")
    texts = [text for lang in languages for _, text in islice(read_raw(WORK / "raw", lang), 10_000)]
    spacy_indoaryan.identify(texts[0])
    seconds = cpu_seconds(lambda: spacy_indoaryan.identify_many(texts))
    yield "`identify_many`", f"{len(texts) / seconds:,.0f} sentences/s"


def workers(folder: Path) -> Iterator[Row]:
    words = write_text(text := folder / "text.txt", "hi", 3_000_000)
    seconds = []
    for count in (1, 2):
        start = time.perf_counter()
        run(*COMMAND, "annotate", "-l", "hi", "--workers", count, text, "-o", folder / "out.jsonl")
        seconds.append(time.perf_counter() - start)
    result = f"{seconds[1]:.0f} s, {seconds[0] / seconds[1]:.2f} times as fast as one"
    yield f"`annotate` on 2 cores, {words:,} words, by the clock", result


def memory(folder: Path) -> Iterator[Row]:
    """The peak so far, read from /proc while one process is fed Hindi and then Nepali records."""
    command = [*COMMAND, "annotate", "-l", "hi", "-f", "jsonl"]
    marks, words = [2_000_000, 5_000_000, 10_000_000, 20_000_000], 0
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        rows = chain(read_raw(WORK / "raw", "hi"), read_raw(WORK / "raw", "ne"))
        while text := " ".join(text for _, text in islice(rows, 50)):
            process.stdin.write(json.dumps({"text": text}).encode() + b"\n")
            words += count_words([text])
            if words >= marks[0]:
                status = Path(f"/proc/{process.pid}/status").read_text()
                peak = int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6
                yield f"Peak memory of `annotate` after {marks.pop(0):,} words", f"{peak:.0f} MB"
            if not marks:
                break


PARTS = {part.__name__: part for part in (starting, formats, words_and_languages, workers, memory)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    print("| Wait | Measured |\n|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for name in parser.parse_args().only:
            for row in PARTS[name](Path(scratch)):
                print("| {} | {} |".format(*row), flush=True)
