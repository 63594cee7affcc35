"""Cutting a piece of plain text where its language changes."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

import regex

from ..identification import ANSWERS, bundled_identifier
from .pieces import Piece

# How much likelier, in nats, other lines must be in another language for the text to change to it.
SWITCH_COST = 3.0

# The language may change after an empty line, or after a line that ends a sentence.
_split_passages = regex.compile(r"(?<=(?:\n|[।॥|?!.][\"'”’)]?)[^\S\n]{0,9}\n)(?=[^\n])").split
_has_letters = regex.compile(r"\p{L}").search


def split_by_language(piece: Piece) -> Iterator[tuple[str, float, Piece]]:
    identifier = bundled_identifier()
    passages = _split_passages(piece.text)
    costs = [
        [-math.log(p + 1e-4) for p in identifier.probabilities(text)]
        if _has_letters(text)
        else [0.0] * len(ANSWERS)
        for text in passages
    ]
    offset, line = piece.offset, piece.line
    for _, run in groupby(zip(_cheapest_path(costs), passages, strict=True), lambda pair: pair[0]):
        text = "".join(passage for _, passage in run)
        yield *identifier(text), replace(piece, text=text, offset=offset, line=line)
        offset, line = offset + len(text), line + text.count("\n")


def _cheapest_path(costs: list[list[float]]) -> list[int]:
    totals = [costs[0]]
    for own in costs[1:]:
        switch = min(totals[-1]) + SWITCH_COST
        totals.append(
            [cost + min(stay, switch) for cost, stay in zip(own, totals[-1], strict=True)]
        )
    path = [totals[-1].index(min(totals[-1]))]
    for row in reversed(totals[:-1]):
        path.append(path[-1] if row[path[-1]] <= min(row) + SWITCH_COST else row.index(min(row)))
    return path[::-1]
