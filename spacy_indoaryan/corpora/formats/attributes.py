"""`Key=value` token attributes, which CoNLL-U's MISC and SSF's feature structures both hold."""

import re

from ..sentence import Column, Sentence, present

SPAN_KEYS = {"chunks": "Chunk", "names": "NER"}
NO_SPACE = "SpaceAfter=No"

# The Hyderabad treebanks' gender, number, person and case, as Universal Dependencies has them.
_FEATURES = {
    "case": {"d": "Case=Nom", "o": "Case=Acc"},
    "gen": {"m": "Gender=Masc", "f": "Gender=Fem", "n": "Gender=Neut"},
    "num": {"sg": "Number=Sing", "pl": "Number=Plur"},
    "pers": {
        **{person: f"Person={person}" for person in "123"},
        **{f"{person}h": f"Person={person}|Polite=Form" for person in "123"},
    },
}
_CHUNK_ID = re.compile(r"(?:^|\|)[cC]hunkId=([^|]+)")
_CHUNK_TYPE = re.compile(r"(?:^|\|)[cC]hunkType=([^|]+)")


def universal_features(values: dict[str, str]) -> str | None:
    found = (table.get(values.get(key, "")) for key, table in _FEATURES.items())
    return "|".join(filter(None, found)) or None


def take(misc: Column, key: str) -> Column | None:
    """Remove `key` from each token's attributes, and return its values."""
    prefix = f"{key}="
    values: Column = [None] * len(misc)
    for position, entry in enumerate(misc):
        if entry and prefix in entry:
            items = entry.split("|")
            item = next((item for item in items if item.startswith(prefix)), None)
            if item:
                items.remove(item)
                values[position] = item.removeprefix(prefix)
                misc[position] = "|".join(items) or None
    return present(values)


def chunks_from_ids(misc: Column) -> Column | None:
    """Treebanks mark chunks as `ChunkId=NP2`, or as `ChunkId=2|ChunkType=NP`."""
    if "hunkId=" not in "".join(filter(None, misc)):
        return None
    labels: Column = []
    previous = None
    for entry in misc:
        match = _CHUNK_ID.search(entry or "")
        chunk = None
        if match:
            kind = match[1].rstrip("0123456789")
            if not kind and (named := _CHUNK_TYPE.search(entry or "")):
                kind = named[1]
            chunk = (match[1], kind) if kind else None
        labels.append(chunk and f"{'I' if chunk == previous else 'B'}-{chunk[1]}")
        previous = chunk
    return present(labels)


def unpack(sentence: Sentence, misc: Column) -> None:
    """Move spacing, chunks and names from `misc` to their layers, and keep the rest."""
    after = take(misc, "SpaceAfter") or [None] * len(misc)
    sentence.spaces = [(value or "").lower() != "no" for value in after]
    sentence.names = take(misc, SPAN_KEYS["names"])
    sentence.chunks = take(misc, SPAN_KEYS["chunks"]) or sentence.chunks or chunks_from_ids(misc)
    sentence.misc = present(misc)


def pack(sentence: Sentence, chunks: bool = True) -> list[list[str]]:
    """Each token's attributes: the reverse of `unpack`."""
    items: list[list[str]] = [[] for _ in sentence.words]
    if sentence.misc and chunks_from_ids(sentence.misc) == sentence.chunks:
        chunks = False
    for layer, key in SPAN_KEYS.items():
        if chunks or layer != "chunks":
            for token, label in zip(items, getattr(sentence, layer) or (), strict=False):
                if label:
                    token.append(f"{key}={label}")
    for token, space in zip(items, sentence.spaces or (), strict=False):
        if not space:
            token.append(NO_SPACE)
    for token, entry in zip(items, sentence.misc or (), strict=False):
        if entry:
            token.extend(entry.split("|"))
    return items
