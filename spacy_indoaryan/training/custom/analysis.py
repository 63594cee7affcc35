"""What a comparison of gold and predicted labels shows: by layer, by label, and word by word."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from ...corpora.sentence import Sentence
from ..scoring import SPAN_LAYERS, Estimate, count_matches, estimate, f1, items, labels_of

CONTEXT_WORDS = 6
LISTED_ERRORS, EXAMPLES_AN_ERROR = 10, 3
MATRIX_LABELS = 40
NO_LABEL = "(none)"

Table = tuple[list[str], list[list[str]]]


@dataclass
class Example:
    before: str
    word: str
    after: str
    place: str

    @classmethod
    def at(cls, sentence: Sentence, position: int) -> "Example":
        words = sentence.words
        before = words[max(position - CONTEXT_WORDS, 0) : position]
        after = words[position + 1 : position + 1 + CONTEXT_WORDS]
        return cls(" ".join(before), words[position], " ".join(after), sentence.meta["place"])


@dataclass
class Error:
    gold: str
    predicted: str
    count: int
    examples: list[Example]


@dataclass
class Dispute:
    gold: str
    predicted: str
    confidence: float
    example: Example


@dataclass
class Layer:
    name: str
    score: Estimate
    items: int
    # For each label, how many items are right, expected and found.
    labels: dict[str, list[int]]
    confusions: list[tuple[str, str, int]]
    errors: list[Error]
    # Scores on parts of the words, or of a baseline, each with its number of items.
    rows: dict[str, tuple[Estimate, int]] = field(default_factory=dict)

    def label_table(self) -> Table:
        rows = [
            [label, f"{expected:,}", _share(right, found), _share(right, expected)]
            + [f"{f1(np.array([right, expected, found])):.1f}"]
            for label, (right, expected, found) in self.labels.items()
        ]
        return [self.name, "Gold", "Precision", "Recall", "F1"], rows

    def matrix(self) -> tuple[list[str], list[list[int]], int]:
        """The commonest labels, the counts of their pairs, and the largest count of an error."""
        uses: Counter[str] = Counter()
        for gold, predicted, count in self.confusions:
            uses.update({gold: count} | {predicted: count})
        labels = sorted(label for label, _ in uses.most_common(MATRIX_LABELS))
        cells = {(gold, predicted): count for gold, predicted, count in self.confusions}
        worst = max((error.count for error in self.errors), default=1)
        return labels, [[cells.get((row, column), 0) for column in labels] for row in labels], worst


def score_rows(counts: np.ndarray) -> tuple[Estimate, int]:
    return estimate(counts), int(counts[:, 1].sum())


def analyse(gold: Sequence[Sentence], predicted: Sequence[Sentence], layer: str) -> Layer:
    spans = layer in SPAN_LAYERS
    labels: dict[str, list[int]] = defaultdict(lambda: [0, 0, 0])
    for theirs, ours in zip(gold, predicted, strict=True):
        expected, found = items(labels_of(theirs, layer), labels_of(ours, layer), spans)
        for column, own in enumerate((expected & found, expected, found)):
            for _, _, label in own:
                labels[label or NO_LABEL][column] += 1
    counts: Counter[tuple[str, str]] = Counter()
    examples: dict[tuple[str, str], list[Example]] = defaultdict(list)
    for number, position, pair in _words(gold, predicted, layer):
        counts[pair] += 1
        if pair[0] != pair[1] and counts[pair] <= EXAMPLES_AN_ERROR:
            examples[pair].append(Example.at(gold[number], position))
    errors = [
        Error(*pair, n, examples[pair]) for pair, n in counts.most_common() if pair in examples
    ]
    return Layer(
        layer,
        *score_rows(count_matches(gold, predicted, layer)),
        dict(sorted(labels.items(), key=lambda item: (-item[1][1], item[0]))),
        [(*pair, count) for pair, count in counts.items()],
        errors[:LISTED_ERRORS],
    )


def find_disputes(
    gold: Sequence[Sentence],
    predicted: Sequence[Sentence],
    confidences: Sequence[Sequence[float | None]],
    n: int,
) -> list[Dispute]:
    """The words on which the model is surest of another tag. Each kind is listed once."""
    firmest: dict[tuple[str, ...], Dispute] = {}
    for number, position, pair in _words(gold, predicted, "tags"):
        if pair[0] != pair[1] and (sure := confidences[number][position]):
            kind = (gold[number].words[position], *pair)
            if kind not in firmest or sure > firmest[kind].confidence:
                firmest[kind] = Dispute(*pair, sure, Example.at(gold[number], position))
    return heapq.nlargest(n, firmest.values(), key=lambda dispute: dispute.confidence)


def _words(
    gold: Sequence[Sentence], predicted: Sequence[Sentence], layer: str
) -> Iterator[tuple[int, int, tuple[str, str]]]:
    for number, (theirs, ours) in enumerate(zip(gold, predicted, strict=True)):
        pairs = zip(labels_of(theirs, layer), labels_of(ours, layer), strict=True)
        for position, (expected, found) in enumerate(pairs):
            if expected is not None:
                yield number, position, (expected, found or NO_LABEL)


def _share(part: int, whole: int) -> str:
    return f"{100 * part / whole:.1f}" if whole else "-"
