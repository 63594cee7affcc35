"""The shared encoder: word vectors read in context by BiLSTMs, a sentence at a time."""

from collections.abc import Callable
from typing import Any

import numpy as np
from spacy.attrs import NORM
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model, chain

from ..layers.arrays import sum_rows
from ..layers.dropout import SequenceDropout
from ..layers.lstm import BiLSTM
from ..layers.packing import Packing, Sequences
from .layout import Layout
from .word_embedder import WordTypes

# In `doc.user_data`: the language of a Doc that is not in its vocab's language.
LANGUAGE_KEY = "indoaryan.language"


@registry.architectures("indoaryan.BiLSTMEncoder.v1")
def build_encoder(
    embed: Model,
    width: int,
    depth: int = 1,
    word_dropout: float = 0.0,
    languages: list[str] | None = None,
) -> Model[list[Doc], list[np.ndarray]]:
    """`width` counts both directions. Each of `languages` gets a vector added to its words."""
    if width % 2:
        raise ValueError(f"The encoder's width counts two directions and must be even: {width}")
    stack: list[Any] = [SequenceDropout(word_dropout)]
    for nI in [embed.get_dim("nO")] + [width] * (depth - 1):
        stack += [BiLSTM(nI, width // 2), SequenceDropout()]
    return Model(
        "bilstm_encoder",
        forward,
        init=init,
        dims={"nO": width},
        layers=[embed, chain(*stack)],
        refs={"embed": embed},
        attrs={"languages": list(languages or [])},
        params={"languages": None} if languages else {},
    )


def init(model: Any, X: Any = None, Y: Any = None) -> None:
    embed, context = model.layers
    for layer in [embed, *context.layers]:
        layer.initialize()
    if languages := model.attrs["languages"]:
        model.set_param("languages", np.zeros((len(languages), embed.get_dim("nO")), "float32"))


def forward(model: Model, docs: list[Doc], is_train: bool) -> tuple[list[np.ndarray], Callable]:
    layout = Layout(docs, [NORM])
    norms = layout.tokens[NORM][layout.words]
    languages = None
    if known := model.attrs["languages"]:
        codes = [doc.user_data.get(LANGUAGE_KEY, doc.lang_) for doc in docs]
        languages = layout.per_word([known.index(code) for code in codes])
    output = np.empty((len(norms), model.get_dim("nO")), "float32")
    callbacks = []
    for words, packing in layout.groups():
        keys, rows = np.unique(norms[words], return_inverse=True)
        types = WordTypes(keys.tolist(), docs[0].vocab)
        spoken = None if languages is None else languages[words]
        output[words], callback = _encode(model, types, rows, spoken, packing, is_train)
        if is_train:
            callbacks.append((words, callback))

    def backprop(d_docs: list[np.ndarray]) -> list:
        d_output = layout.gather(d_docs)
        for words, callback in callbacks:
            callback(d_output[words])
        return []

    # Copies, or one Doc that is kept would keep its whole batch in memory.
    return [rows.copy() for rows in layout.split(layout.spread(output))], backprop


def _encode(
    model: Any,
    types: WordTypes,
    rows: np.ndarray,
    languages: np.ndarray | None,
    packing: Packing,
    is_train: bool,
) -> tuple[np.ndarray, Callable]:
    embed, context = model.layers
    table, backprop_embed = embed(types, is_train)
    batch = Sequences(table, packing, rows)
    if languages is not None:
        batch = Sequences(batch.words + model.get_param("languages")[languages], packing)
    encoded, backprop_context = context(batch, is_train)

    def backprop(d_encoded: np.ndarray) -> None:
        d_input = backprop_context(d_encoded)
        if languages is not None:
            model.inc_grad("languages", sum_rows(d_input, languages, len(model.attrs["languages"])))
            d_input = sum_rows(d_input, rows, len(table))
        backprop_embed(d_input)

    return encoded.table, backprop
