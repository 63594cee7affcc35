"""Which column of a table is which: from its header, or else from what it holds."""

import re
from collections import Counter
from collections.abc import Sequence

from ...errors import InputError
from . import bio

IGNORED, SENTENCE_ID = "id", "sentence"
# Each layer's name in options and headers, then other names that headers use.
_NAMES = {
    "words": "word words token tokens form text शब्द",
    "lemmas": "lemma lemmas root",
    "upos": "upos upostag",
    "tags": "tag tags xpos xpostag postag postags टैग",
    "morphs": "morph morphs feats features",
    "chunks": "chunk chunks chunktag chunktags",
    "names": "ner name names ne entity entities nertag nertags netag",
    IGNORED: "id _ index no tokenid wordid",
    SENTENCE_ID: "sentence sentenceid sentid sent sentenceno",
}
LAYERS = tuple(layer for layer in _NAMES if layer not in (IGNORED, SENTENCE_ID))
HEADINGS = {layer: names.split()[0] for layer, names in _NAMES.items()}
_LAYER_OF = {name: layer for layer, names in _NAMES.items() for name in names.split()}
_VAGUE = ("pos", "label", "labels", "bio", "iob")  # these leave it to the column's content
UPOS = frozenset(
    {"ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON", "PROPN"}
    | {"PUNCT", "SCONJ", "SYM", "VERB", "X"}
)
_CHUNK_KIND = re.compile(r"NP|VP|PP|VG\w*|JJP|RBP|CCP|NEGP|BLK|FRAGP|ADJP|ADVP")


def _plain(name: str) -> str:
    return re.sub(r"[\s_#.-]", "", name.lower()) or name.strip()


def parse_columns(names: str) -> tuple[str, ...]:
    """Layers from a user's list such as "word,tag,ner"."""
    layers = []
    for name in names.split(","):
        layer = "tags" if _plain(name) == "pos" else _LAYER_OF.get(_plain(name))
        if layer is None:
            raise InputError(f"unknown column {name!r}; use {', '.join(HEADINGS.values())}")
        if layer in layers and layer != IGNORED:
            raise InputError(f"the column {name!r} is named twice")
        layers.append(layer)
    if "words" not in layers:
        raise InputError("the columns must include 'word'")
    return tuple(layers)


def is_header(cells: Sequence[str]) -> bool:
    names = [_plain(cell) for cell in cells]
    known = [name for name in names if name in _LAYER_OF or name in _VAGUE]
    has_word = any(_LAYER_OF.get(name) == "words" for name in known)
    return has_word and (len(known) > 1 or names == ["word"])


def guess_layer(labels: Sequence[str]) -> str:
    """The layer that most of these labels look like."""
    votes: Counter[str] = Counter()
    for label in labels:
        span = bio.LABEL.fullmatch(label)
        if span and span[1]:
            votes["chunks" if _CHUNK_KIND.fullmatch(span[2].upper()) else "names"] += 1
        elif label in ("O", "o"):
            votes["outside"] += 1
        elif label.upper() in UPOS:
            votes["upos"] += 1
        elif "=" in label[1:]:
            votes["morphs"] += 1
        elif label not in ("_", ""):
            votes["tags" if label.isascii() else "lemmas"] += 1
    votes["chunks" if votes["chunks"] > votes["names"] else "names"] += votes.pop("outside", 0)
    layer, most = votes.most_common(1)[0]
    # A tagset may share a few names with UPOS, such as SYM.
    return "tags" if not most or (layer == "upos" and votes["tags"] * 10 > most) else layer


def guess_columns(rows: Sequence[Sequence[str]], header: Sequence[str] | None) -> tuple[str, ...]:
    """Raises ValueError if two columns look like the same layer."""
    width = len(header) if header else Counter(map(len, rows)).most_common(1)[0][0]
    columns = [[row[i] for row in rows if len(row) > i] for i in range(width)]
    if header:
        layers = [_named(name, values) for name, values in zip(header, columns, strict=True)]
    else:
        first = _word_column(columns)
        layers = ["words" if i == first else _unnamed(values) for i, values in enumerate(columns)]
    for i, layer in enumerate(layers):
        named = header is not None and _LAYER_OF.get(_plain(header[i])) == "lemmas"
        if layer == "lemmas" and not named and not _are_lemmas(rows, layers.index("words"), i):
            layers[i] = "tags"
    for layer, times in Counter(layers).items():
        if times > 1 and layer != IGNORED:
            raise ValueError(f"{times} columns look like {HEADINGS[layer]!r}")
    return tuple(layers)


def _are_lemmas(rows: Sequence[Sequence[str]], words: int, column: int) -> bool:
    """Tags may be in Devanagari too, but only lemmas mostly start as their words do."""
    pairs = [(row[words], row[column]) for row in rows if len(row) > max(words, column)]
    alike = [word[:1] == label[:1] for word, label in pairs if label not in ("", "_")]
    return 2 * sum(alike) >= len(alike)


def _word_column(columns: list[list[str]]) -> int:
    """The first that is not in Latin letters as labels are, or else the first with no numbers."""
    candidates = [i for i, values in enumerate(columns) if any(values)] or [0]
    return max(
        candidates,
        key=lambda i: (not all(map(str.isascii, columns[i])), not _is_numbering(columns[i])),
    )


def _is_numbering(values: list[str]) -> bool:
    return all(value.isascii() and value.isdigit() for value in values)


def _unnamed(values: list[str]) -> str:
    if not any(values):
        return IGNORED
    if _is_numbering(values):
        # Token numbers repeat only after a sentence of one word, so rarely.
        repeats = sum(a == b for a, b in zip(values, values[1:], strict=False))
        return SENTENCE_ID if repeats * 3 > len(values) else IGNORED
    return guess_layer(values)


def _named(name: str, values: list[str]) -> str:
    layer = _LAYER_OF.get(_plain(name), IGNORED)
    if _plain(name) in _VAGUE:
        return guess_layer(values)
    # Name corpora often call their one label column "tag".
    if _plain(name) in ("tag", "tags") and guess_layer(values) in ("names", "chunks"):
        return guess_layer(values)
    return layer


def is_unknown_heading(name: str) -> bool:
    return bool(name) and _plain(name) not in _LAYER_OF and _plain(name) not in _VAGUE
