"""What all readers and writers share: options, limits, lines and the report of losses."""

import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from ...errors import InputError
from ...files import decode_blocks
from ..sentence import Sentence

MAX_LINE_CHARACTERS = 10_000_000
MAX_SENTENCE_LINES = 500_000
SAMPLE_LINES = 500
STANDARD_STREAM = Path("-")

Line = tuple[int, str]
Raw = TypeVar("Raw")

# A field with one of these would not come back as one field, or would hide in a terminal.
UNSAFE_IN_FIELD = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


class BadSentence(ValueError):
    """One sentence cannot be read or written; the rest of the file can."""

    def __init__(self, reason: str, line: int | None = None):
        super().__init__(reason)
        self.line = line


@dataclass(frozen=True)
class Options:
    columns: tuple[str, ...] | None = None  # the layers of a column or inline file, in order
    separator: str | None = None  # what joins word and tag in an inline file


@dataclass(frozen=True)
class Loss:
    action: str  # "dropped sentence", "left out", "repaired" or "skipped"
    reason: str
    path: Path | None
    line: int | None

    def __str__(self) -> str:
        return str(InputError(f"{self.action}: {self.reason}", self.path, self.line))


DROPPED = "dropped sentence"


def refuse_dropped(loss: Loss) -> None:
    if loss.action == DROPPED:
        raise InputError(loss.reason, loss.path, loss.line)


@dataclass
class Report:
    """Passes each loss to `listener`. By default, a sentence that would be lost is an error."""

    listener: Callable[[Loss], None] = refuse_dropped
    path: Path | None = None  # the file being read
    counts: Counter[str] = field(default_factory=Counter)

    def add(self, action: str, reason: str, line: int | None) -> None:
        self.counts[action] += 1
        self.listener(Loss(action, reason, self.path, line))


def read_lines(path: Path) -> Iterator[Line]:
    """Yield numbered lines, less the BOMs that joining files leaves inside them."""
    number = length = 0
    unfinished: list[str] = []
    with nullcontext(sys.stdin.buffer) if path == STANDARD_STREAM else path.open("rb") as stream:
        for block in decode_blocks(stream, path):
            *finished, rest = block.replace("\ufeff", "").split("\n")
            length += len(finished[0] if finished else rest)
            if length > MAX_LINE_CHARACTERS:
                problem = f"a line is over the limit of {MAX_LINE_CHARACTERS:,} characters"
                raise InputError(problem, path, number + 1)
            if finished:
                finished[0] = "".join(unfinished) + finished[0]
                yield from enumerate(finished, number + 1)
                number += len(finished)
                unfinished, length = [], len(rest)
            unfinished.append(rest)
    if length:
        yield number + 1, "".join(unfinished)


def check_length(block: list[Raw], report: Report, line: int) -> None:
    if len(block) > MAX_SENTENCE_LINES:
        problem = f"a sentence is over the limit of {MAX_SENTENCE_LINES:,} lines; mark its end"
        raise InputError(problem, report.path, line)


def paragraphs(lines: Iterable[Line], report: Report) -> Iterator[list[Line]]:
    """Group the lines between empty ones."""
    block: list[Line] = []
    for line in lines:
        if line[1].strip():
            block.append(line)
            check_length(block, report, block[0][0])
        elif block:
            yield block
            block = []
    if block:
        yield block


def parse_each(
    blocks: Iterable[list[tuple[int, Raw]]],
    parse: Callable[[list[tuple[int, Raw]]], Sentence],
    report: Report,
) -> Iterator[Sentence]:
    """Parse each block of numbered lines, and report those that are no sentence."""
    for block in blocks:
        try:
            sentence = parse(block)
            if not sentence.words:
                raise BadSentence("it has no words")
        except BadSentence as error:
            report.add(DROPPED, str(error), error.line or block[0][0])
        else:
            sentence.line = block[0][0]
            yield sentence


def format_each(
    sentences: Iterable[Sentence], render: Callable[[Sentence], str], report: Report
) -> Iterator[str]:
    """Render each sentence, and report those that the format cannot spell."""
    for sentence in sentences:
        try:
            text = render(sentence)
        except BadSentence as error:
            report.add(DROPPED, str(error), sentence.line)
        else:
            yield text


def join_fields(cells: Iterable[str]) -> str:
    """One tab-separated row."""
    row = list(cells)
    check_fields(row)
    return "\t".join(row)


def check_fields(cells: Iterable[str]) -> None:
    if UNSAFE_IN_FIELD.search("".join(cells)):
        raise BadSentence("a word or label holds a tab, line break or control character")
