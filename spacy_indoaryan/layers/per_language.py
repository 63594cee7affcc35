"""A layer of its own for each language's sentences."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from thinc.api import Model

from .packing import Packing, Sequences


def PerLanguage(layers: Sequence[Model]) -> Model[Sequences, Sequences]:
    dims: Any = {"nO": layers[0].get_dim("nO")}
    return Model("per_language", forward, init=init, layers=list(layers), dims=dims)


def init(model: Model, X: Any = None, Y: Any = None) -> None:
    for layer in model.layers:
        layer.initialize()


def forward(model: Model, batch: Sequences, is_train: bool) -> tuple[Sequences, Callable]:
    if batch.languages is None or batch.languages.max() >= len(model.layers):
        raise ValueError("A per-language layer needs one copy for each of the encoder's languages.")
    words, packing = batch.words, batch.packing
    output = np.empty((len(words), model.get_dim("nO")), words.dtype)
    callbacks = []
    for language in np.unique(batch.languages):
        own = batch.languages == language
        part = Sequences(words[own], Packing(packing.lengths[own[packing.starts]]))
        encoded, callback = model.layers[language](part, is_train)
        output[own] = encoded.table
        callbacks.append((own, callback))

    def backprop(d_output: np.ndarray) -> np.ndarray:
        d_words = np.empty_like(words)
        for own, callback in callbacks:
            d_words[own] = callback(d_output[own])
        return batch.table_gradient(d_words)

    return batch.with_words(output), backprop
