"""The trainable pipe behind the tagger, the chunker, the NER and the other word labels."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, set_dropout_rate

from ..batching import fill_batches
from ..errors import check_format
from ..layers.arrays import ranges
from ..layers.crf import Lattice, legal_bio_transitions
from ..layers.heads import choose
from ..layers.packing import Packing
from .annotation import Annotation
from .confidence import offer_confidence
from .gold import aligned_labels, allowed_labels, labels_named, labels_to_add, reference_labels
from .label_head import encode_words
from .layout import Layout

FORMAT_VERSION = 1
BATCH_TOKENS = 2000


class SequenceLabeller(TrainablePipe):
    def __init__(
        self, vocab: Vocab, model: Model, name: str, annotation: Annotation, scorer: Callable | None
    ):
        if annotation.bio and "legal" not in model.get_ref("decoder").attrs:
            raise ValueError(f"`{name}` labels spans, so its model needs `crf = true`.")
        self.vocab = vocab
        self.model = model
        self.name = name
        self.annotation = annotation
        self.scorer = scorer
        self.cfg: dict[str, Any] = {"format": FORMAT_VERSION, "labels": []}
        if annotation.layer == "tags":
            offer_confidence(self)

    def __reduce__(self) -> tuple:
        arguments = (self.vocab, self.model, self.name, self.annotation, self.scorer)
        return type(self), arguments, self.cfg

    def __setstate__(self, cfg: dict[str, Any]) -> None:
        self.cfg = cfg

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "SequenceLabeller":
        super().from_bytes(bytes_data, exclude=exclude)
        check_format(self.cfg["format"], FORMAT_VERSION, self.name)
        return self

    def from_disk(self, path: Path | str, *, exclude: Iterable[str] = ()) -> "SequenceLabeller":
        super().from_disk(path, exclude=exclude)
        check_format(self.cfg["format"], FORMAT_VERSION, path)
        return self

    @property
    def labels(self) -> tuple[str, ...]:
        """The tags, or the types of span."""
        if self.annotation.bio:
            return tuple(label[2:] for label in self.word_labels if label.startswith("B-"))
        return tuple(self.word_labels)

    @property
    def label_data(self) -> tuple[str, ...]:
        return self.labels

    @property
    def word_labels(self) -> list[str]:
        """The columns of the model's scores."""
        return self.cfg["labels"]

    def add_label(self, label: str) -> int:
        if label in self.labels:
            return 0
        if self.model.has_dim("nO"):
            raise ValueError(f"`{self.name}` is initialized and cannot take the new label {label}.")
        if not self.annotation.bio:
            self.word_labels.append(label)
        else:
            self.word_labels.extend(["O"] * (not self.word_labels) + [f"B-{label}", f"I-{label}"])
        return 1

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        labels: Sequence[str] | None = None,
    ) -> None:
        validate_get_examples(get_examples, "SequenceLabeller.initialize")
        for label in self._labels_in(get_examples()) if labels is None else labels:
            self.add_label(label)
        if not self.word_labels:
            raise ValueError(f"The training data has no {self.annotation.layer} for `{self.name}`.")
        self.model.set_dim("nO", len(self.word_labels))
        self.model.initialize(X=[example.predicted for example in islice(get_examples(), 10)])
        if self.annotation.bio:
            self.model.get_ref("decoder").attrs["legal"] = legal_bio_transitions(self.word_labels)

    def _labels_in(self, examples: Iterable[Example]) -> list[str]:
        gold = (entry for eg in examples for entry in set(reference_labels(eg, self.annotation)))
        return labels_to_add(labels_named(gold), self.annotation.bio)

    def label_scores(self, docs: Sequence[Doc]) -> tuple[Layout, np.ndarray]:
        layout = Layout(docs, self.annotation.attributes)
        if not len(layout.words):
            return layout, np.zeros((0, len(self.word_labels)), "float32")
        return layout, self._score(layout)

    def _score(self, layout: Layout) -> np.ndarray:
        scores = self.model.predict((layout, self.annotation.layer))
        self.annotation.restrict(layout, self.word_labels, scores)
        return scores

    def predict(self, docs: Iterable[Doc]) -> tuple[Layout, np.ndarray]:
        """The layout of the Docs, and the index of each word's label."""
        layout = Layout(list(docs), self.annotation.attributes)
        if not len(layout.words):
            return layout, np.zeros(0, "intp")
        if choices := self.annotation.choices(layout, self.word_labels):
            words, _ = encode_words(self.model, layout, self.annotation.layer, is_train=False)
            return layout, choose(self.model.get_ref("heads"), words, choices)
        return layout, self.decode(layout, self._score(layout))

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        """Takes a few thousand tokens at a time, so that their scores stay in the CPU's cache."""
        for docs in fill_batches(stream, len, BATCH_TOKENS, batch_size):
            try:
                self.set_annotations(docs, self.predict(docs))
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)
            else:
                yield from docs

    def decode(self, layout: Layout, scores: np.ndarray) -> np.ndarray:
        """Overwrites the scores."""
        decoder = self.model.get_ref("decoder")
        return decoder.attrs["decode"](decoder, scores, Packing(layout.lengths))

    def marginals(self, layout: Layout, scores: np.ndarray) -> np.ndarray:
        decoder = self.model.get_ref("decoder")
        return decoder.attrs["marginals"](decoder, scores, Packing(layout.lengths))

    def set_annotations(self, docs: Iterable[Doc], predicted: tuple[Layout, np.ndarray]) -> None:
        layout, path = predicted
        self.annotation.write(layout, self.word_labels, path)

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        examples = list(examples)
        validate_examples(examples, "SequenceLabeller.update")
        if not any(len(example.predicted) for example in examples):
            return losses
        set_dropout_rate(self.model, drop)
        layout = Layout([example.predicted for example in examples])
        scores, backprop = self.model.begin_update((layout, self.annotation.layer))
        loss, d_scores = self.get_loss(examples, (layout, scores))
        backprop(d_scores)
        if sgd:
            self.finish_update(sgd)
        losses[self.name] += loss
        return losses

    def get_loss(
        self, examples: Iterable[Example], predicted: tuple[Layout, np.ndarray]
    ) -> tuple[float, np.ndarray]:
        layout, scores = predicted
        d_scores = np.zeros_like(scores)
        gold = [entry for eg in examples for entry in aligned_labels(eg, self.annotation)]
        allowed = allowed_labels(gold, self.word_labels)[layout.words]
        starts = np.cumsum(layout.lengths) - layout.lengths
        # A sentence with no labels has no loss, so it is not worth the recursions.
        labelled = np.logical_or.reduceat(~allowed.all(axis=1), starts)
        if not labelled.any():
            return 0.0, d_scores
        if self.annotation.bio:
            # A span that a sentence boundary cuts begins again after it.
            allowed[starts, 1::2] |= allowed[starts, 2::2]
        words = ranges(starts[labelled], layout.lengths[labelled])
        lattice = Lattice(scores[words], Packing(layout.lengths[labelled]), allowed[words])
        loss, backprop = self.model.get_ref("decoder").begin_update(lattice)
        d_scores[words] = backprop(np.ones_like(loss))
        return float(loss.sum()), d_scores
