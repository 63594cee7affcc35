"""Between a Sentence and a spaCy Doc."""

from collections.abc import Iterator
from itertools import compress, pairwise
from typing import Any

import numpy as np
from spacy.parts_of_speech import IDS as PARTS_OF_SPEECH
from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from ..sentence import Column, Sentence, present
from . import bio

CHUNKS_KEY = "chunks"

# The layers that are a token attribute, with spaCy's name for it.
_ATTRIBUTES = {"tags": "TAG", "upos": "POS", "lemmas": "LEMMA", "morphs": "MORPH", "deprels": "DEP"}
_PREFIXES = {1: "I-", 3: "B-"}
_OUTSIDE = 2
_RENAMED = {("morphs", "_"): "", ("deprels", "ROOT"): "root"}


def to_doc(sentence: Sentence, vocab: Vocab) -> Doc:
    """A Doc of one sentence, token for token. Unknown labels are left unset."""

    def filled(values: Column | None) -> list[str] | None:
        return [value or "" for value in values] if values else None

    upos = filled(sentence.upos)
    syntax: dict[str, Any] = {"sent_starts": [i == 0 for i in range(len(sentence.words))]}
    if heads := _tree(sentence):
        deps = zip(sentence.heads or (), sentence.deprels or (), strict=True)
        labels = ["ROOT" if (head, label) == (0, "root") else label for head, label in deps]
        syntax = {"heads": heads, "deps": labels}
    doc = Doc(
        vocab,
        words=sentence.words,
        spaces=sentence.spaces or [True] * len(sentence.words),
        tags=filled(sentence.tags),
        pos=upos and [value if value in PARTS_OF_SPEECH else "" for value in upos],
        lemmas=filled(sentence.lemmas),
        morphs=filled(sentence.morphs and [_well_formed(morph) for morph in sentence.morphs]),
        **syntax,
    )
    if sentence.names:
        unknown = [doc[i : i + 1] for i, label in enumerate(sentence.names) if label is None]
        doc.set_ents(_spans(doc, sentence.names), missing=unknown, default="outside")
    if sentence.chunks:
        doc.spans[CHUNKS_KEY] = _spans(doc, sentence.chunks)
        if unlabelled := [i for i, label in enumerate(sentence.chunks) if label is None]:
            doc.spans[CHUNKS_KEY].attrs["unlabelled"] = unlabelled
    return doc


def _well_formed(morph: str | None) -> str | None:
    return morph if morph and all(item.count("=") == 1 for item in morph.split("|")) else None


def _spans(doc: Doc, labels: Column) -> list[Span]:
    return [Span(doc, start, end, label=kind) for start, end, kind in bio.to_spans(labels)]


def _tree(sentence: Sentence) -> list[int] | None:
    """spaCy's heads, if they form one labelled tree: anything else would split the sentence."""
    heads = sentence.heads or []
    if heads.count(0) != 1 or not sentence.deprels or None in sentence.deprels:
        return None
    children: dict[int | None, list[int]] = {}
    for word, head in enumerate(heads, 1):
        children.setdefault(head, []).append(word)
    reached = [0]
    for word in reached:
        reached.extend(children.get(word, ()))
    if len(reached) <= len(heads):
        return None
    return [head - 1 if head else position for position, head in enumerate(heads)]


def from_doc(doc: Doc, text: str | None = None) -> Iterator[Sentence]:
    """The Doc's sentences without whitespace tokens. Giving its `text` saves rebuilding that.

    `meta["text"]` is each one's exact text, and `start` is where that begins in the Doc.
    """
    if not len(doc):
        return
    text = doc.text if text is None else text
    names = ["IDX", "LENGTH", "SENT_START", "ENT_IOB", "ENT_TYPE", *_ATTRIBUTES.values()]
    array = doc.to_array([*names])
    starts, ends = array[:, 0].astype("intp"), array[:, :2].sum(axis=1).astype("intp")
    words = [text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]
    is_word = ~np.array([*map(str.isspace, words)])
    kept = np.flatnonzero(is_word)
    if not len(kept):
        return
    numbers = np.cumsum(array[:, 2] == 1)[kept]
    cuts = [0, *(np.flatnonzero(np.diff(numbers)) + 1).tolist(), len(kept)]
    starts, ends = starts[kept], ends[kept]
    spaces = (np.append(starts[1:], len(text)) > ends).tolist()
    origins = np.repeat(starts[cuts[:-1]], np.diff(cuts))
    extents = list(zip((starts - origins).tolist(), (ends - origins).tolist(), strict=True))
    layers = _read_layers(doc, array)
    blanks = np.flatnonzero(~is_word).tolist()
    spans = [layers[name] for name in ("chunks", "names") if name in layers]
    lost_start = any((labels[i] or "O")[0] == "B" for labels in spans for i in blanks)
    if blanks:
        flags = is_word.tolist()
        words = [*compress(words, flags)]
        layers = {name: [*compress(values, flags)] for name, values in layers.items()}
    for first, last in pairwise(cuts):
        own: dict[str, Any] = {name: present(values[first:last]) for name, values in layers.items()}
        for layer in ("chunks", "names"):
            # A span may have begun on a whitespace token, or in the sentence before.
            if own.get(layer) and (lost_start or (own[layer][0] or "O")[0] == "I"):
                _begin_spans(own[layer])
        sentence = Sentence(words[first:last], spaces[first:last], **own, start=int(starts[first]))
        sentence.meta["text"] = text[sentence.start : ends[last - 1]]
        sentence.extents = extents[first:last]
        if sentence.deprels:
            number = {i: position for position, i in enumerate(kept[first:last].tolist(), 1)}
            sentence.heads = [
                None if label is None else 0 if doc[i].head.i == i else number.get(doc[i].head.i)
                for i, label in zip(number, sentence.deprels, strict=True)
            ]
        yield sentence


def _read_layers(doc: Doc, array: np.ndarray) -> dict[str, Column]:
    strings = doc.vocab.strings
    layers: dict[str, Column] = {}
    for layer, column in zip(_ATTRIBUTES, array.T[5:], strict=True):
        if column.any():
            keys = column.tolist()
            table = {key: _RENAMED.get((layer, s := strings[key]), s) or None for key in set(keys)}
            layers[layer] = [*map(table.__getitem__, keys)]
    if array[:, 3].any():
        layers["names"] = ["O" if code == _OUTSIDE else None for code in array[:, 3].tolist()]
        inside = np.flatnonzero(array[:, 3] % 2 * array[:, 4])
        for i, (code, kind) in zip(inside.tolist(), array[inside, 3:5].tolist(), strict=True):
            layers["names"][i] = _PREFIXES[code] + strings[kind]
    if CHUNKS_KEY in doc.spans:
        chunks = [(span.start, span.end, span.label) for span in doc.spans[CHUNKS_KEY]]
        kinds = {key: strings[key] for key in {chunk[2] for chunk in chunks}}
        named = [(start, end, kinds[key]) for start, end, key in chunks if start < end]
        layers["chunks"] = bio.from_spans(named, len(doc))[0]
        for position in doc.spans[CHUNKS_KEY].attrs.get("unlabelled", ()):
            layers["chunks"][position] = None
    return layers


def _begin_spans(labels: Column) -> None:
    for position, (before, label) in enumerate(pairwise(["O", *labels])):
        if label and label[0] == "I" and (before or "O")[1:] != label[1:]:
            labels[position] = f"B{label[1:]}"
