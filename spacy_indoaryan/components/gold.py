"""Gold labels as the CRF takes them: for each word, the set of labels that it may have."""

from collections.abc import Iterable, Sequence

import numpy as np
from spacy.attrs import ORTH
from spacy.training import Example

from .annotation import Annotation

# One label, any of several, or None for unknown.
Gold = str | tuple[str, ...] | None

# In a reference's `user_data`: for each layer a Gold a token. It replaces the Doc's own
# annotation, which cannot say "one of these".
LABELS_KEY = "indoaryan.labels"


def reference_labels(example: Example, annotation: Annotation) -> Sequence[Gold]:
    reference = example.reference
    if LABELS_KEY in reference.user_data:
        return reference.user_data[LABELS_KEY].get(annotation.layer) or [None] * len(reference)
    return annotation.read(reference)


def aligned_labels(example: Example, annotation: Annotation) -> Sequence[Gold]:
    """A Gold for each predicted token; one with no twin in the reference is unknown."""
    labels = reference_labels(example, annotation)
    predicted, reference = example.predicted, example.reference
    if np.array_equal(predicted.to_array(ORTH), reference.to_array(ORTH)):
        return labels
    links = [example.alignment.x2y[token.i] for token in predicted]
    return [
        labels[link[0]] if len(link) == 1 and len(reference[link[0]]) == len(token) else None
        for token, link in zip(predicted, links, strict=True)
    ]


def allowed_labels(gold: Sequence[Gold], labels: Sequence[str]) -> np.ndarray:
    """A row of flags for each Gold. One that names no known label allows them all."""
    # By identity, as hashing a long tuple again for every word is slow.
    distinct = {id(entry): entry for entry in gold}
    rows = {key: row for row, key in enumerate(distinct)}
    index = {label: number for number, label in enumerate(labels)}
    table = np.zeros((len(rows), len(labels)), bool)
    for row, entry in enumerate(distinct.values()):
        table[row, [index[label] for label in options(entry) if label in index]] = True
    table[~table.any(axis=1)] = True
    return table[[rows[id(entry)] for entry in gold]]


def labels_named(gold: Iterable[Gold]) -> set[str]:
    """Every label that some Gold allows."""
    distinct = {id(entry): entry for entry in gold}
    return {label for entry in distinct.values() for label in options(entry)}


def labels_to_add(found: set[str], bio: bool) -> list[str]:
    """Word labels as `add_label` takes them, which for spans is by type."""
    return sorted({label[2:] for label in found - {"O"}} if bio else found)


def options(entry: Gold) -> tuple[str, ...]:
    return (entry,) if isinstance(entry, str) else entry or ()
