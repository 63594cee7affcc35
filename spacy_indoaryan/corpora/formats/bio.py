"""BIO labels: to spans, from spans, and made legal."""

import re
from collections.abc import Iterable

from ..sentence import Column

TokenSpan = tuple[int, int, str]

# BIOES and BILOU prefixes count too, and so does a prefix that has gone missing ("-LOC").
LABEL = re.compile(r"([BIESLU]?)[-_](\w.*)", re.IGNORECASE)


def repair(labels: Column) -> Column:
    """Legal BIO: an orphan `I-` begins a span, and what is no label at all is unknown."""
    repaired: Column = []
    open_kind = None
    for label in labels:
        if label in ("O", "o"):
            repaired.append("O")
            open_kind = None
        elif label and (match := LABEL.fullmatch(label)):
            prefix, kind = match[1].upper(), match[2]
            continues = kind == open_kind and prefix not in ("B", "S", "U")
            repaired.append(f"I-{kind}" if continues else f"B-{kind}")
            open_kind = None if prefix in ("E", "L", "S", "U") else kind
        else:
            repaired.append(None)
            open_kind = None
    return repaired


def to_spans(labels: Column) -> list[TokenSpan]:
    spans: list[TokenSpan] = []
    for position, label in enumerate(labels):
        if label is None or label == "O":
            continue
        if label[0] == "I" and spans and spans[-1][1:] == (position, label[2:]):
            spans[-1] = (spans[-1][0], position + 1, label[2:])
        else:
            spans.append((position, position + 1, label[2:]))
    return spans


def from_spans(spans: Iterable[TokenSpan], length: int) -> tuple[Column, list[TokenSpan]]:
    """The labels, and the spans left out because an earlier or longer one overlaps them."""
    labels: Column = ["O"] * length
    overlapping = []
    reached = 0
    for start, end, kind in sorted(spans, key=lambda span: (span[0], -span[1])):
        if start < reached:
            overlapping.append((start, end, kind))
        else:
            labels[start] = f"B-{kind}"
            if end - start > 1:
                labels[start + 1 : end] = [f"I-{kind}"] * (end - start - 1)
            reached = end
    return labels, overlapping
