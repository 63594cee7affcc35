"""Comparing predicted sentences with gold ones, with bootstrap intervals."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from spacy.language import Language

from ..corpora.formats import bio
from ..corpora.formats.docs import from_doc
from ..corpora.sentence import Column, Sentence
from .readers import bare_doc

SPAN_LAYERS = ("chunks", "names")
RESAMPLES = 1000


class Estimate(NamedTuple):
    """A percentage with its 95% interval."""

    score: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.score:.1f} ({self.low:.1f}-{self.high:.1f})"


def predict(nlp: Language, gold: Iterable[Sentence], with_tags: bool = False) -> list[Sentence]:
    """The pipeline's labels for the gold tokens."""
    docs = nlp.pipe(bare_doc(sentence, nlp.vocab, with_tags) for sentence in gold)
    return [sentence for doc in docs for sentence in from_doc(doc)]


def labels_of(sentence: Sentence, layer: str) -> Column:
    return getattr(sentence, layer) or [None] * len(sentence.words)


def items(gold: Column, predicted: Column, spans: bool) -> tuple[set[bio.TokenSpan], ...]:
    """What each side claims, as spans. A prediction on a word of unknown label does not count."""
    if not spans:
        known = [i for i, label in enumerate(gold) if label is not None]
        return tuple({(i, i + 1, side[i] or "") for i in known} for side in (gold, predicted))
    found = {span for span in bio.to_spans(predicted) if None not in gold[span[0] : span[1]]}
    return set(bio.to_spans(gold)), found


def count_matches(
    gold: Sequence[Sentence], predicted: Sequence[Sentence], layer: str, spans: bool | None = None
) -> np.ndarray:
    """For each sentence, how many items are right, expected and found."""
    spans = layer in SPAN_LAYERS if spans is None else spans
    sides = (
        items(labels_of(theirs, layer), labels_of(ours, layer), spans)
        for theirs, ours in zip(gold, predicted, strict=True)
    )
    return np.array([(len(a & b), len(a), len(b)) for a, b in sides]).reshape(-1, 3)


def f1(totals: np.ndarray) -> np.ndarray:
    """Of right, expected and found counts. For word labels it is the accuracy."""
    return 200 * totals[..., 0] / np.maximum(totals[..., 1] + totals[..., 2], 1)


def estimate(counts: np.ndarray) -> Estimate:
    """Resamples the rows, so that the words of one sentence do not count as independent."""
    rng = np.random.default_rng(0)
    draws = [counts[rng.integers(0, len(counts), len(counts))].sum(0) for _ in range(RESAMPLES)]
    scores = (f1(counts.sum(axis=0)), *np.percentile(f1(np.array(draws)), [2.5, 97.5]))
    return Estimate(*(round(float(score), 2) for score in scores))
