"""Scoring a pipeline on a gold file, or a corpus by cross-validation."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from spacy.language import Language

from ...components.confidence import tag_confidences
from ...corpora.formats.docs import from_doc
from ...corpora.sentence import Sentence
from ...errors import InputError
from ..readers import bare_doc
from ..scoring import SPAN_LAYERS, count_matches, estimate, labels_of
from .analysis import Dispute, Layer, analyse, find_disputes, score_rows
from .corpus import layers_of, make_folds
from .memory import META_KEY, Memory
from .tuning import tune_pipeline

DISPUTES = 20
BASELINE_FOLDS = 10
CURVE_SHARES = (8, 4, 2)
_NAME_TYPES = {"PERSON": "PER", "LOCATION": "LOC", "ORGANIZATION": "ORG", "FACILITY": "LOCATION"}


@dataclass
class Trial:
    """Gold sentences, what a pipeline made of them, and what it had learned from."""

    gold: list[Sentence] = field(default_factory=list)
    predicted: list[Sentence] = field(default_factory=list)
    confidences: list[list[float | None]] = field(default_factory=list)
    memories: list[Memory | None] = field(default_factory=list)

    def add(self, nlp: Language, gold: Sequence[Sentence], memory: Memory | None) -> "Trial":
        for sentence, doc in zip(gold, nlp.pipe(bare_doc(s, nlp.vocab) for s in gold), strict=True):
            if len(doc) != len(sentence.words):
                raise InputError(
                    "the pipeline merges or splits the gold tokens", sentence.meta["place"]
                )
            self.predicted.append(_as_one(list(from_doc(doc))))
            self.confidences.append(tag_confidences(doc) if sentence.tags else [])
        self.gold += gold
        self.memories += [memory] * len(gold)
        return self


@dataclass
class Evaluation:
    title: str
    layers: list[Layer]
    disputes: list[Dispute]
    notes: list[str]
    curve: dict[str, Any] | None = None


def evaluate_pipeline(
    nlp: Language, gold: Sequence[Sentence], title: str, training: Sequence[Sentence] = ()
) -> Evaluation:
    memory = Memory.of(training) if training else Memory.read(nlp)
    result = _evaluate(Trial().add(nlp, gold, memory), title)
    result.curve = nlp.meta.get(META_KEY, {}).get("curve")
    return result


def cross_validate(
    sentences: Sequence[Sentence], lang: str, folds: int, title: str, with_curve: bool
) -> Evaluation:
    """Every sentence is labelled by a pipeline that was trained on the other folds."""
    if len(sentences) < folds:
        raise InputError(
            f"{folds} folds need {folds} different sentences; there are {len(sentences)}"
        )
    parts, trial = make_folds(sentences, folds), Trial()
    for held_out in parts[::-1]:
        rest = [sentence for part in parts if part is not held_out for sentence in part]
        nlp = tune_pipeline(rest, lang)
        trial.add(nlp, held_out, Memory.read(nlp))
    result = _evaluate(trial, title)
    if with_curve:
        layer, sizes = result.layers[0].name, [len(rest) // share for share in CURVE_SHARES]
        points = []
        for size in [*sorted(set(filter(None, sizes))), len(rest)]:
            model = nlp if size == len(rest) else tune_pipeline(rest[:size], lang)
            found = Trial().add(model, parts[0], None).predicted
            points.append((size, estimate(count_matches(parts[0], found, layer)).score))
        result.curve = {
            "title": f"Score for {layer} on one fold, by training sentences",
            "points": points,
        }
    return result


def _as_one(parts: list[Sentence]) -> Sentence:
    """A pipeline with a parser may cut a gold sentence in several."""
    joined: Any = {n: [x for s in parts for x in labels_of(s, n)] for n in layers_of(parts)}
    return Sentence([word for part in parts for word in part.words], **joined)


def _evaluate(trial: Trial, title: str) -> Evaluation:
    gold, predicted, notes = trial.gold, trial.predicted, list[str]()
    theirs, ours = layers_of(gold), layers_of(predicted)
    if "tags" not in theirs and "upos" in theirs and "upos" not in ours and "tags" in ours:
        gold, theirs = [replace(s, tags=s.upos) for s in gold], ["tags", *theirs]
    if not (names := [name for name in theirs if name in ours]):
        given = ", ".join(ours) or "no labels"
        raise InputError(
            f"the file has {', '.join(theirs)}, but the pipeline gives {given}; "
            "if a column was misread, name the columns with --columns"
        )
    if "names" in names:
        predicted = _in_gold_types(gold, predicted, notes)
    layers = [analyse(gold, predicted, name) for name in names]
    trained = [bool(m and m.has_sentence(s)) for m, s in zip(trial.memories, gold, strict=True)]
    if any(trained):
        notes.append(
            f"The pipeline was trained on {sum(trained):,} of these {len(gold):,} sentences, which "
            "flatters it. For a fair score of a corpus, use --folds."
        )
    for layer in layers:
        _add_rows(layer, gold, predicted, trial.memories, trained)
        unused = sum(expected for _, expected, found in layer.labels.values() if not found)
        if layer.name != "lemmas" and 2 * unused > layer.items:
            notes.append(f"Most gold {layer.name} are never predicted. Is it the same label set?")
    if "tags" in names and not all(trial.memories):
        notes.append(
            "The pipeline does not say what it was trained on, so the baseline is cross-validated "
            "on this file. To compare seen and unseen words, give its corpus with --trained-on."
        )
    disputes = (
        find_disputes(gold, predicted, trial.confidences, DISPUTES) if "tags" in names else []
    )
    return Evaluation(title, layers, disputes, notes)


def _add_rows(
    layer: Layer,
    gold: list[Sentence],
    predicted: list[Sentence],
    memories: list[Any],
    trained: list[bool],
) -> None:
    def score(title: str, kept: Callable[[int, str], bool], found: list[Sentence]) -> None:
        masked = []
        for number, sentence in enumerate(gold):
            pairs = zip(sentence.words, labels_of(sentence, layer.name), strict=True)
            column: Any = {layer.name: [x if kept(number, word) else None for word, x in pairs]}
            masked.append(replace(sentence, **column))
        if (counts := count_matches(masked, found, layer.name))[:, 1].any():
            layer.rows[title] = score_rows(counts)

    if any(trained):
        score("sentences not trained on", lambda number, _: not trained[number], predicted)
    if all(memories) and layer.name not in SPAN_LAYERS:
        score("seen words", lambda number, word: memories[number].has_word(word), predicted)
        score("unseen words", lambda number, word: not memories[number].has_word(word), predicted)
    if layer.name == "tags":
        if not all(memories):
            folds = range(BASELINE_FOLDS)
            others = [
                Memory.of([s for i, s in enumerate(gold) if i % len(folds) != n]) for n in folds
            ]
            memories = [others[number % len(folds)] for number in range(len(gold))]
        guesses = [
            Sentence(s.words, tags=m.guess_tags(s)) for s, m in zip(gold, memories, strict=True)
        ]
        score("most frequent tag", lambda *_: True, guesses)


def _in_gold_types(
    gold: list[Sentence], predicted: list[Sentence], notes: list[str]
) -> list[Sentence]:
    """Our types under the gold file's names for them, less those that it does not mark."""
    marked, found = (
        {label[2:] for s in side for label in s.names or () if label and label != "O"}
        for side in (gold, predicted)
    )

    def rename(kind: str) -> str:
        return kind if kind in marked or kind not in _NAME_TYPES else rename(_NAME_TYPES[kind])

    renamed = {kind: rename(kind) for kind in sorted(found) if rename(kind) in marked}
    if changed := [f"{old} as {new}" for old, new in renamed.items() if old != new]:
        notes.append(f"Names are counted under the file's types: {', '.join(changed)}.")
    if unmarked := sorted(found - set(renamed)):
        notes.append(f"The file marks no {', '.join(unmarked)}, so those names are not scored.")
    table = {f"{p}-{old}": f"{p}-{new}" for old, new in renamed.items() for p in "BI"}
    return [
        replace(s, names=[table.get(x or "", "O") for x in labels_of(s, "names")])
        for s in predicted
    ]
