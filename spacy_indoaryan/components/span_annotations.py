"""Annotations made of spans, labelled as BIO: chunks and names."""

from collections.abc import Iterable, Sequence

import numpy as np
from spacy.attrs import ENT_IOB, ENT_TYPE
from spacy.tokens import Doc, Span

from ..lang.foreign import IS_FOREIGN
from ..layers.arrays import ranges
from .annotation import Annotation, string_keys
from .layout import Layout

# spaCy's codes for ENT_IOB.
INSIDE, OUTSIDE, BEGIN = 1, 2, 3
TERMS_KEY = "terms"
# In the `attrs` of a group of chunks: the tokens that have not been labelled.
UNKNOWN_KEY = "unlabelled"


class Chunks(Annotation):
    layer = "chunks"
    bio = True

    def read(self, doc: Doc) -> list[str | None]:
        if self.layer not in doc.spans:
            return [None] * len(doc)
        labels: list[str | None] = ["O"] * len(doc)
        for position in doc.spans[self.layer].attrs.get(UNKNOWN_KEY, ()):
            labels[position] = None
        return _mark_spans(labels, doc.spans[self.layer])

    def restrict(self, layout: Layout, labels: Sequence[str], scores: np.ndarray) -> None:
        _force_outside(scores, labels, layout.foreign_text[layout.words])

    def write(self, layout: Layout, labels: Sequence[str], path: np.ndarray) -> None:
        starts, ends, first_labels = _find_spans(layout, labels, path)
        _write_group(layout, self.layer, starts, ends, _type_keys(layout, labels)[first_labels])


class Names(Annotation):
    """Types in `terms` go to `doc.spans["terms"]`, those in `off` nowhere, the rest to `ents`."""

    layer = "names"
    bio = True
    attributes = (IS_FOREIGN, ENT_IOB, ENT_TYPE)

    def __init__(self, terms: Sequence[str], off: Sequence[str]):
        self.terms, self.off = list(terms), list(off)

    def read(self, doc: Doc) -> list[str | None]:
        labels = [None if token.ent_iob == 0 else "O" for token in doc]
        return _mark_spans(_mark_spans(labels, doc.spans.get(TERMS_KEY, ())), doc.ents)

    def restrict(self, layout: Layout, labels: Sequence[str], scores: np.ndarray) -> None:
        # Entities that are there already, say from an entity ruler, stay as they are.
        given = np.isin(layout.tokens[ENT_IOB], (BEGIN, INSIDE))
        _force_outside(scores, labels, (given | layout.foreign_text)[layout.words])

    def write(self, layout: Layout, labels: Sequence[str], path: np.ndarray) -> None:
        starts, ends, first_labels = _find_spans(layout, labels, path)
        types = _type_keys(layout, labels)[first_labels]
        shown = np.array([label[2:] not in self.off for label in labels])[first_labels]
        is_term = np.array([label[2:] in self.terms for label in labels])[first_labels]
        if self.terms:
            terms = shown & is_term
            _write_group(layout, TERMS_KEY, starts[terms], ends[terms], types[terms])
        names = shown & ~is_term
        starts, lengths = starts[names], (ends - starts)[names]
        columns = np.stack([layout.tokens[ENT_IOB], layout.tokens[ENT_TYPE]], axis=1)
        columns[columns[:, 0] == 0, 0] = OUTSIDE
        covered = ranges(starts, lengths)
        columns[covered, 0] = INSIDE
        columns[starts, 0] = BEGIN
        columns[covered, 1] = np.repeat(types[names], lengths)
        layout.write([ENT_IOB, ENT_TYPE], columns)


def _mark_spans(labels: list[str | None], spans: Iterable[Span]) -> list[str | None]:
    for span in spans:
        first, *rest = [token.i for token in span if not token.is_space] or [span.start]
        labels[first] = f"B-{span.label_}"
        for position in rest:
            labels[position] = f"I-{span.label_}"
    return labels


def _force_outside(scores: np.ndarray, labels: Sequence[str], words: np.ndarray) -> None:
    if words.any():
        scores[words] = np.where([label == "O" for label in labels], 0, -np.inf)


def _type_keys(layout: Layout, labels: Sequence[str]) -> np.ndarray:
    return string_keys(layout.docs[0].vocab.strings, [label[2:] for label in labels])


def _find_spans(
    layout: Layout, labels: Sequence[str], path: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The first token, the token after the last, and the first label of each span."""
    begins = np.array([label[0] == "B" for label in labels])[path]
    continues = np.array([label[0] == "I" for label in labels])[path]
    firsts = np.flatnonzero(begins)
    breaks = np.append(np.flatnonzero(~continues), len(path))
    lasts = breaks[np.searchsorted(breaks, firsts) + 1] - 1
    return layout.words[firsts], layout.words[lasts] + 1, path[firsts]


def _write_group(
    layout: Layout, key: str, starts: np.ndarray, ends: np.ndarray, types: np.ndarray
) -> None:
    cuts = np.append(np.searchsorted(starts, layout.doc_starts), len(starts))
    offsets = np.repeat(layout.doc_starts, np.diff(cuts))
    spans = list(
        zip((starts - offsets).tolist(), (ends - offsets).tolist(), types.tolist(), strict=True)
    )
    bounds = cuts.tolist()
    for doc, first, last in zip(layout.docs, bounds, bounds[1:], strict=False):
        doc.spans[key] = [Span(doc, start, end, label) for start, end, label in spans[first:last]]
