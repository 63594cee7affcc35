"""Dropout over the word vectors of a batch."""

from collections.abc import Callable

import numpy as np
from thinc.api import Model

from .arrays import dropout_mask
from .packing import Sequences


def SequenceDropout(word_dropout: float = 0.0) -> Model[Sequences, Sequences]:
    """Drops cells at spaCy's `training.dropout`, and whole words at `word_dropout`."""
    return Model(
        "sequence_dropout", forward, attrs={"dropout_rate": 0.0, "word_dropout": word_dropout}
    )


def forward(model: Model, batch: Sequences, is_train: bool) -> tuple[Sequences, Callable]:
    if not is_train:
        return batch, lambda d_table: d_table
    words = batch.words
    mask = dropout_mask(words.shape, model.attrs["dropout_rate"])
    if model.attrs["word_dropout"]:
        mask *= dropout_mask((len(words), 1), model.attrs["word_dropout"]) > 0

    def backprop(d_words: np.ndarray) -> np.ndarray:
        d_kept = d_words * mask
        return batch.table_gradient(d_kept)

    return batch.with_words(words * mask), backprop
