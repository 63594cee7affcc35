"""Model-labelled spans of characters as labels of tokens."""

from collections.abc import Iterable

from spacy.tokens import Doc

from ..corpora.standoff import CharSpan

LAYERS = ("names", "chunks", "upos")


def label_tokens(doc: Doc, spans: Iterable[CharSpan], layer: str) -> list[str | None]:
    blank = "O" if layer == "names" else None
    labels: list[str | None] = [blank] * len(doc)
    for start, end, label in spans:
        span = doc.char_span(start, end, alignment_mode="expand")
        # A compound such as राम-सीता is one token, and the first name in it labels it.
        if span and set(labels[span.start : span.end]) == {blank}:
            bio = [f"B-{label}"] + [f"I-{label}"] * (len(span) - 1)
            labels[span.start : span.end] = [label] * len(span) if layer == "upos" else bio
    return labels
