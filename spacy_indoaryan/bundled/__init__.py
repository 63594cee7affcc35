"""The shipped weights, and their format.

`LANG.msgpack` holds a pipeline's config, labels and model structure. Its arrays are in
`weights.npz` under the digest of their content, so what pipelines share is stored once.
"""

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import srsly
from spacy.language import Language
from spacy.strings import StringStore
from spacy.util import dict_to_dot, load_config_from_str, load_model_from_config
from spacy.vectors import Vectors
from thinc.api import Config

from ..errors import check_format
from ..lang import check_language
from ..lang.suffixes import BUNDLED_SUFFIXES

FOLDER = Path(__file__).parent
PLUGIN = "spacy-indoaryan"
WEIGHTS_LICENCE = "CC BY-NC-SA 4.0"
FORMAT_VERSION = 1
WEIGHTS = "weights.npz"
# Lookup tables this long are stored as one byte a number, other arrays as two.
TABLE_ROWS = 4096
VECTOR_SETTINGS = ("name", "mode", "minn", "maxn", "hash_count", "hash_seed", "attr")


def read_pipeline(
    lang: str, folder: Path = FOLDER, config: dict[str, Any] | None = None, **options: Any
) -> Language:
    path = folder / f"{check_language(lang)}.msgpack"
    stored: Any = srsly.read_msgpack(path)
    check_format(stored["format"], FORMAT_VERSION, path)
    settings = load_config_from_str(stored["config"], overrides=dict_to_dot(config or {}))
    nlp = load_model_from_config(settings, meta=stored["meta"], validate=False, **options)
    if lang == "ne":
        tokenizer: Any = nlp.tokenizer
        tokenizer.load_suffixes(folder / BUNDLED_SUFFIXES.name)
    with np.load(folder / WEIGHTS) as arrays:
        nlp.vocab.vectors = restore_vectors(arrays, stored["vectors"])
        pipes: dict[str, Any] = dict(nlp.components)
        for name in pipes.keys() & stored["components"].keys():
            cfg, model = stored["components"][name]
            for params in model["params"]:
                params.update({key: _restore(arrays, digest) for key, digest in params.items()})
            pipes[name].cfg.update(cfg)
            pipes[name].model.from_dict(model)
    return nlp


def write_pipelines(pipelines: Mapping[str, Language], folder: Path) -> None:
    arrays: dict[str, Any] = {}
    for lang, nlp in pipelines.items():
        components = {}
        for name, pipe in nlp.components:
            if hasattr(pipe, "model") and hasattr(pipe, "cfg"):
                model = pipe.model.to_dict()
                for params in model["params"]:
                    params.update({key: _store(arrays, array) for key, array in params.items()})
                components[name] = (pipe.cfg, model)
        stored = {
            "format": FORMAT_VERSION,
            "config": nlp.config.to_str(),
            "meta": nlp.meta,
            "vectors": store_vectors(arrays, nlp.vocab.vectors),
            "components": components,
        }
        srsly.write_msgpack(folder / f"{lang}.msgpack", stored)
    np.savez(folder / WEIGHTS, **arrays)


def read_config(lang: str) -> Config:
    stored: Any = srsly.read_msgpack(FOLDER / f"{check_language(lang)}.msgpack")
    return load_config_from_str(stored["config"])


def read_vectors(folder: Path) -> Vectors:
    """The subword vectors, which all the pipelines share."""
    stored: Any = srsly.read_msgpack(folder / "hi.msgpack")
    with np.load(folder / WEIGHTS) as arrays:
        return restore_vectors(arrays, stored["vectors"])


def store_vectors(arrays: dict[str, Any], vectors: Vectors) -> dict[str, Any]:
    settings = {name: getattr(vectors, name) for name in VECTOR_SETTINGS}
    return {**settings, "data": _store(arrays, vectors.data)}


def restore_vectors(arrays: Mapping[str, np.ndarray], stored: dict[str, Any]) -> Vectors:
    return Vectors(**{**stored, "data": _restore(arrays, stored["data"])}, strings=StringStore())


def _store(arrays: dict[str, Any], array: Any) -> str:
    digest = hashlib.sha256(repr(array.shape).encode() + array.tobytes()).hexdigest()[:16]
    if array.ndim == 2 and len(array) >= TABLE_ROWS:
        scale = np.abs(array).max(axis=1, keepdims=True) / 127 + np.float32(1e-12)
        arrays[digest], arrays[f"{digest}.scale"] = np.rint(array / scale).astype("int8"), scale
    else:
        arrays[digest] = array.astype("float16")
    return digest


def _restore(arrays: Mapping[str, np.ndarray], digest: str) -> np.ndarray:
    array = arrays[digest].astype("float32")
    if f"{digest}.scale" in arrays:
        array *= arrays[f"{digest}.scale"]
    return array
