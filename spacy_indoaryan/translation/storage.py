"""A lexicon's file: NumPy arrays in one archive, with the rest as JSON among them."""

import json
import zipfile
from pathlib import Path
from typing import Any

import numpy as np
from thinc.api import Model

from ..bundled import FOLDER, read_vectors, restore_vectors, store_vectors
from ..errors import InputError, check_format
from ..files import replace_when_complete
from ..layers.corrnet import CorrNet
from ..layers.dense import Dense
from ..layers.retrieval import unit
from .bridge import Bridge
from .lexicon import ZIPF_STEPS, Lexicon, WordList
from .links import Links

FILE = "lookup.npz"
FORMAT_VERSION = 1
# Steps to one unit in the arrays that are stored as a byte a number.
HUB_STEPS, VECTOR_STEPS = 120, 70


def write_lexicon(lexicon: Lexicon, folder: Path, with_subwords: bool) -> None:
    """Without its subword vectors, the file can only be read from within a bundle."""
    assert lexicon.ranker is not None
    arrays: dict[str, Any] = {"english": _quantize(lexicon.english_vectors, VECTOR_STEPS)}
    arrays |= {f"zipf.{lang}": _quantize(zipf, ZIPF_STEPS) for lang, zipf in lexicon.zipf.items()}
    arrays |= {f"hubs.{name}": _quantize(hubs, HUB_STEPS) for name, hubs in lexicon.hubs.items()}
    for name, links in lexicon.links.items():
        cells = np.stack([np.diff(links.sources, prepend=0), links.targets]).astype("int32")
        arrays |= {f"links.{name}": cells, f"counts.{name}": np.log(links.counts).astype("float16")}
    for name, bridge in lexicon.bridges.items():
        parts = (bridge.code_means, *bridge.rotations, bridge.transliteration)
        for number, part in enumerate([*parts, *_params(bridge.corrnet)]):
            arrays[f"bridge.{name}.{number}"] = part.astype("float16")
    arrays |= {f"ranker.{number}": part for number, part in enumerate(_params(lexicon.ranker))}
    header = {
        "format": FORMAT_VERSION,
        "words": [" ".join(words.norms) for words in (lexicon.devanagari, lexicon.english)],
        "spellings": lexicon.spellings,
        "bridges": {
            name: [b.corrnet.attrs["correlation"], *(x.attrs["sizes"] for x in b.corrnet.layers)]
            for name, b in lexicon.bridges.items()
        },
        "ranker": lexicon.ranker.attrs["sizes"],
        "subwords": store_vectors(arrays, lexicon.subwords) if with_subwords else None,
    }
    text = np.frombuffer(json.dumps(header, ensure_ascii=False).encode(), "uint8")
    with replace_when_complete(folder / FILE) as draft:
        np.savez_compressed(draft, header=text, **arrays)


def find_model(folder: Path | str | None) -> Path:
    if folder is not None and not (Path(folder) / FILE).is_file():
        raise InputError(f"not the folder of a lookup model, as it has no {FILE}", folder)
    return Path(folder or FOLDER)


def read_lexicon(folder: Path) -> Lexicon:
    path = folder / FILE
    try:
        with np.load(path) as archive:
            arrays = dict(archive)
        header = json.loads(arrays["header"].tobytes())
    except (KeyError, ValueError, EOFError, zipfile.BadZipFile):
        raise InputError("not a lookup model, or a damaged one", path) from None
    check_format(header["format"], FORMAT_VERSION, path)

    def group(prefix: str) -> dict[str, np.ndarray]:
        found = (name for name in arrays if name.startswith(f"{prefix}."))
        return {name[len(prefix) + 1 :]: arrays[name].astype("float32") for name in found}

    def bridge(name: str, correlation: float, x: list[int], y: list[int], *_: Any) -> Bridge:
        means, left, right, transliteration, *params = group(f"bridge.{name}").values()
        corrnet = _filled(CorrNet(x[0], y[0], x[-1], len(x) - 1, correlation), params)
        return Bridge(corrnet, means, (left, right), transliteration)

    devanagari, english = (WordList(words.split(" ")) for words in header["words"])
    own_subwords = header["subwords"]
    return Lexicon(
        devanagari,
        english,
        {lang: zipf / ZIPF_STEPS for lang, zipf in group("zipf").items()},
        {lang: {int(k): v for k, v in own.items()} for lang, own in header["spellings"].items()},
        restore_vectors(arrays, own_subwords) if own_subwords else read_vectors(folder),
        unit(arrays["english"].astype("float32")),
        {name: bridge(name, *shape) for name, shape in header["bridges"].items()},
        {
            name: Links(np.cumsum((cells := arrays[f"links.{name}"])[0]), cells[1], np.exp(counts))
            for name, counts in group("counts").items()
        },
        {name: hubs / HUB_STEPS for name, hubs in group("hubs").items()},
        _filled(Dense(header["ranker"]), [*group("ranker").values()]),
    )


def _quantize(values: np.ndarray, steps: int) -> np.ndarray:
    return np.rint(values * steps).astype("int8")


def _params(model: Model) -> list[Any]:
    return [node.get_param(name) for node in model.walk() for name in node.param_names]


def _filled(model: Model, params: list[Any]) -> Model:
    places = [(node, name) for node in model.walk() for name in node.param_names]
    for (node, name), values in zip(places, params, strict=True):
        node.set_param(name, values)
    return model
