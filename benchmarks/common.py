"""What the benchmarks share. Import it first: it limits every library to one thread."""

import os

for library in ("OMP", "OPENBLAS", "MKL", "BLIS", "NUMBA"):
    os.environ[f"{library}_NUM_THREADS"] = "1"

# ruff: noqa: E402
import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from spacy_indoaryan.corpora.raw import read_raw

WORK = Path("work")
COMMAND = [sys.executable, "-m", "spacy_indoaryan"]
MEGABYTE = 1_000_000
MAXRSS_BYTES = 1 if sys.platform == "darwin" else 1024
SENTENCES_A_PARAGRAPH = 5

Paragraph = list[str]


def read_paragraphs(lang: str, raw: Path = WORK / "raw") -> Iterator[Paragraph]:
    """The raw text in a fixed random order. No sentence repeats."""
    # Sentences with no closing mark would run into each other.
    sentences = [text for _, text in read_raw(raw, lang) if text[-1] in "।?!"]
    starts = list(range(0, len(sentences), SENTENCES_A_PARAGRAPH))
    random.Random(0).shuffle(starts)
    return (sentences[start : start + SENTENCES_A_PARAGRAPH] for start in starts)


def take(paragraphs: Iterator[Paragraph], words: int) -> list[Paragraph]:
    """So many words, or as many as are left."""
    taken = []
    for paragraph in paragraphs:
        taken.append(paragraph)
        words -= count_words(paragraph)
        if words <= 0:
            break
    return taken


def count_words(texts: Iterable[str]) -> int:
    return sum(len(text.split()) for text in texts)


def cpu_seconds(function: Callable[[], object]) -> float:
    start = time.process_time()
    function()
    return time.process_time() - start


def finish(process: subprocess.Popen) -> tuple[float, float]:
    """Wait for a process, and give its CPU seconds and its peak megabytes (Linux, macOS)."""
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"error: {process.args} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * MAXRSS_BYTES / MEGABYTE
