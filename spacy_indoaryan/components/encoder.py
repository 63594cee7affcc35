"""The shared encoder: word vectors read in context, a sentence at a time."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from spacy.attrs import NORM, TAG
from spacy.tokens import Doc
from spacy.util import registry
from spacy.vocab import Vocab
from thinc.api import Model, chain

from ..layers.arrays import sum_rows
from ..layers.dropout import SequenceDropout
from ..layers.lstm import BiLSTM
from ..layers.packing import Packing, Sequences
from .layout import Layout
from .word_embedder import WordTypes

# In `doc.user_data`: the language of a Doc that is not in its vocab's language.
LANGUAGE_KEY = "indoaryan.language"

MakeLayer = Callable[[int], Model]


class WordsInContext(NamedTuple):
    """The words of a batch of sentences in flat order, as keys of the vocab's string store."""

    norms: np.ndarray
    tags: np.ndarray
    packing: Packing
    vocab: Vocab


@registry.architectures("indoaryan.BiLSTMEncoder.v1")
def build_bilstm_encoder(
    embed: Model,
    width: int,
    depth: int = 1,
    word_dropout: float = 0.0,
    languages: list[str] | None = None,
) -> Model[list[Doc], list[np.ndarray]]:
    """`width` counts both directions. Each of `languages` gets a vector added to its words."""
    if width % 2:
        raise ValueError(f"The encoder's width counts two directions and must be even: {width}")
    return _build(embed, [], [partial(BiLSTM, units=width // 2)] * depth, word_dropout, languages)


@registry.architectures("indoaryan.Encoder.v1")
def build_encoder(
    embed: Model,
    layers: dict[str, Any],
    in_context: dict[str, Any] | None = None,
    word_dropout: float = 0.0,
    languages: list[str] | None = None,
) -> Model[list[Doc], list[np.ndarray]]:
    """Any stack of `layers`, in order of name. The features `in_context` join those of `embed`."""
    features = [feature for _, feature in sorted((in_context or {}).items())]
    stack = [layers[name] for name in sorted(layers)]
    return _build(embed, features, stack, word_dropout, languages)


def _build(
    embed: Model,
    features: Sequence[Model],
    layers: Sequence[MakeLayer],
    word_dropout: float,
    languages: list[str] | None,
) -> Model:
    width = sum(part.get_dim("nO") for part in (embed, *features))
    stack: list[Any] = [SequenceDropout(word_dropout)]
    for make_layer in layers:
        stack += [make_layer(width), SequenceDropout()]
        width = stack[-2].get_dim("nO")
    return Model(
        "indoaryan_encoder",
        forward,
        init=init,
        dims={"nO": width},
        layers=[embed, chain(*stack), *features],
        refs={"embed": embed},
        attrs={"languages": list(languages or [])},
        params={"languages": None} if languages else {},
    )


def init(model: Any, X: Any = None, Y: Any = None) -> None:
    embed, context, *features = model.layers
    for layer in [embed, *context.layers, *features]:
        layer.initialize()
    if languages := model.attrs["languages"]:
        model.set_param("languages", np.zeros((len(languages), embed.get_dim("nO")), "float32"))


def forward(model: Model, docs: list[Doc], is_train: bool) -> tuple[list[np.ndarray], Callable]:
    has_features = len(model.layers) > 2
    layout = Layout(docs, [NORM, TAG] if has_features else [NORM])
    norms = layout.tokens[NORM][layout.words]
    tags = layout.tokens[TAG][layout.words] if has_features else np.zeros_like(norms)
    languages = None
    if known := model.attrs["languages"]:
        codes = [doc.user_data.get(LANGUAGE_KEY, doc.lang_) for doc in docs]
        languages = layout.per_word([known.index(code) for code in codes])
    output = np.empty((len(norms), model.get_dim("nO")), "float32")
    callbacks = []
    for words, packing in layout.groups():
        group = WordsInContext(norms[words], tags[words], packing, docs[0].vocab)
        spoken = None if languages is None else languages[words]
        output[words], callback = _encode(model, group, spoken, is_train)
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
    model: Any, group: WordsInContext, languages: np.ndarray | None, is_train: bool
) -> tuple[np.ndarray, Callable]:
    embed, context, *features = model.layers
    keys, rows = np.unique(group.norms, return_inverse=True)
    table, backprop_embed = embed(WordTypes(keys.tolist(), group.vocab), is_train)
    batch = Sequences(table, group.packing, rows, languages)
    if languages is not None:
        batch = batch.with_words(batch.words + model.get_param("languages")[languages])
    extras = [feature(group, is_train) for feature in features]
    if extras:
        batch = batch.with_words(np.hstack([batch.words, *(columns for columns, _ in extras)]))
    encoded, backprop_context = context(batch, is_train)

    def backprop(d_encoded: np.ndarray) -> None:
        cuts = np.cumsum([part.get_dim("nO") for part in (embed, *features)])
        d_input, *d_extras = np.split(backprop_context(d_encoded), cuts[:-1], axis=1)
        for (_, backprop_feature), d_extra in zip(extras, d_extras, strict=True):
            backprop_feature(d_extra)
        if languages is not None:
            model.inc_grad("languages", sum_rows(d_input, languages, len(model.attrs["languages"])))
        backprop_embed(d_input if batch.rows is not None else sum_rows(d_input, rows, len(table)))

    return encoded.table, backprop
