"""A pipe that trains a character language model on raw text, and annotates nothing."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import minibatch
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer

from ..layers.char_lstm import CharLanguageModel


class CharacterModel(TrainablePipe):
    def __init__(self, vocab: Vocab, model: Model, name: str):
        self.vocab, self.model, self.name = vocab, model, name
        self.cfg: dict[str, Any] = {}

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        self.model.initialize()

    def predict(self, docs: Iterable[Doc]) -> None:
        return None

    def set_annotations(self, docs: Iterable[Doc], scores: None) -> None:
        return None

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        losses = {} if losses is None else losses
        loss, backprop = self.model.begin_update(_sentences(examples))
        backprop(np.full_like(loss, 1 / len(loss)))
        if sgd:
            self.finish_update(sgd)
        losses[self.name] = losses.get(self.name, 0.0) + float(loss.mean())
        return losses

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        """The geometric mean of the chance given to the right character, in both directions."""
        losses = [self.model.predict(_sentences(batch)) for batch in minibatch(examples, 64)]
        return {"char_likelihood": float(np.exp(-np.concatenate(losses).mean() / 2))}


def _sentences(examples: Iterable[Example]) -> list[list[str]]:
    return [[token.norm_ for token in eg.predicted if not token.is_space] for eg in examples]


@Language.factory(
    "indoaryan_char_lm",
    default_config={"char_width": 32, "units": 256},
    default_score_weights={"char_likelihood": 1.0},
)
def make_char_lm(nlp: Language, name: str, char_width: int, units: int) -> CharacterModel:
    return CharacterModel(nlp.vocab, CharLanguageModel(char_width, units), name)
