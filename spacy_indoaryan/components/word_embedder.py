"""All that the encoder knows of a word out of context, worked out once for each word type."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from spacy.util import registry
from spacy.vocab import Vocab
from thinc.api import Dropout, LayerNorm, Maxout, Model, chain, concatenate

from ..layers.arrays import OPS
from ..layers.char_cnn import CharCNN
from ..layers.word_table import WordTable
from .row_cache import RowCache

CACHED_WORDS = 100_000
# New words are worked out so many at a time, which keeps their arrays in the CPU's cache.
WORDS_AT_ONCE = 256
CACHED_TRAINING_WORDS = 400_000


class WordTypes(NamedTuple):
    """Distinct norms, as keys of the vocab's string store."""

    keys: list[int]
    vocab: Vocab


@registry.architectures("indoaryan.WordEmbedder.v1")
def build_word_embedder(
    width: int,
    filters: int = 96,
    window: int = 4,
    char_width: int = 24,
    table_width: int = 48,
    table_rows: int = 20000,
    word_dropout: float = 0.3,
    vectors_width: int = 0,
) -> Model[WordTypes, np.ndarray]:
    """Mixes a character CNN, a learned table and, given `vectors_width`, the vocab's vectors."""
    features: list[Any] = [
        on_strings(CharCNN(filters, window, char_width)),
        on_strings(WordTable(table_width, table_rows, word_dropout)),
    ]
    if vectors_width:
        features.append(StaticVectors(vectors_width))
    mix = Maxout(width, filters + table_width + vectors_width, nP=2)
    norm = LayerNorm(width)
    network: Any = chain(concatenate(*features), Dropout(0.0), mix, norm)
    for node in network.walk():
        node.ops = OPS
    return Model(
        "word_embedder",
        forward,
        init=_init_mixed,
        dims={"nO": width},
        layers=[network],
        refs={"norm": norm},
        attrs={"cache": RowCache(CACHED_WORDS)},
    )


@registry.architectures("indoaryan.JoinedEmbedder.v1")
def build_joined_embedder(features: dict[str, Any]) -> Model[WordTypes, np.ndarray]:
    """The features side by side, as the published models have them."""
    layers = [features[name] for name in sorted(features)]
    width = sum(layer.get_dim("nO") for layer in layers)
    network: Any = concatenate(*layers)
    return Model("joined_embedder", _join, init=_init_leaves, dims={"nO": width}, layers=[network])


def StaticVectors(width: int) -> Model[WordTypes, np.ndarray]:
    cache = RowCache(CACHED_TRAINING_WORDS)
    return Model("vectors", _read_vectors, dims={"nO": width}, attrs={"cache": cache})


def _join(model: Model, types: WordTypes, is_train: bool) -> tuple[np.ndarray, Callable]:
    return model.layers[0](types, is_train)


def forward(model: Model, types: WordTypes, is_train: bool) -> tuple[np.ndarray, Callable]:
    network = model.layers[0]
    if is_train:
        return network(types, is_train)
    # Every update and every load moves the last bias, so it tells when the cache is stale.
    version = model.get_ref("norm").get_param("b").tobytes()

    def compute(keys: list[int]) -> np.ndarray:
        starts = range(0, len(keys), WORDS_AT_ONCE)
        parts = (WordTypes(keys[start : start + WORDS_AT_ONCE], types.vocab) for start in starts)
        return np.concatenate([*map(network.predict, parts)])

    rows = model.attrs["cache"].get(types.keys, compute, version)
    return rows, no_gradient


def _init_leaves(model: Model, X: Any = None, Y: Any = None) -> None:
    for node in model.walk(order="dfs_pre"):
        if node.param_names:
            node.initialize()


def _init_mixed(model: Model, X: Any = None, Y: Any = None) -> None:
    _init_leaves(model)
    # Unlike zeros, this differs between fresh weights, as the cache's version must.
    bias: Any = np.random.normal(0, 1e-3, model.get_dim("nO")).astype("float32")
    model.get_ref("norm").set_param("b", bias)


def on_strings(layer: Model) -> Model:
    return Model("on_strings", _read_strings, layers=[layer], dims={"nO": layer.get_dim("nO")})


def _read_strings(model: Model, types: WordTypes, is_train: bool) -> tuple[np.ndarray, Callable]:
    strings = types.vocab.strings
    return model.layers[0]([strings[key] for key in types.keys], is_train)


def _read_vectors(model: Model, types: WordTypes, is_train: bool) -> tuple[np.ndarray, Callable]:
    vectors, width = types.vocab.vectors, model.get_dim("nO")
    if vectors.shape[1] != width:
        raise ValueError(
            f"The encoder reads vectors {width} wide, but the Doc's vocab has {vectors.shape[1]}. "
            "Make Docs with this pipeline's `nlp.vocab`; in training, set `paths.vectors`."
        )

    def look_up(keys: list[int]) -> np.ndarray:
        if vectors.mode == "floret":
            rows = vectors.get_batch(keys)
        else:
            found = vectors.find(keys=keys)
            rows = vectors.data[found] * (found >= 0)[:, None]
        # Length reflects frequency; direction carries the meaning.
        return rows / (np.sqrt((rows * rows).mean(axis=1, keepdims=True)) + 1e-8)

    if is_train:
        return model.attrs["cache"].get(types.keys, look_up, id(vectors)), no_gradient
    return look_up(types.keys), no_gradient


def no_gradient(d_output: np.ndarray) -> list:
    return []
