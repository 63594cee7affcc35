"""Between a Sentence and a spaCy Doc."""

from collections.abc import Iterator
from typing import Any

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


def from_doc(doc: Doc) -> Iterator[Sentence]:
    """The Doc's sentences without whitespace tokens.

    `meta["text"]` is each one's exact text, and `start` is where that begins in the Doc.
    """
    if not len(doc):
        return
    text = doc.text
    names = ["IDX", "LENGTH", "SENT_START", "HEAD", "ENT_IOB", "ENT_TYPE", *_ATTRIBUTES.values()]
    array = doc.to_array([*names])
    starts, lengths, begins, heads, iob = array[:, :5].astype("int64").T.tolist()
    kinds, *labels = (_strings(doc, keys) for keys in array[:, 5:].T.tolist())
    words = [text[start : start + length] for start, length in zip(starts, lengths, strict=True)]
    layers: dict[str, Column] = dict(zip(_ATTRIBUTES, labels, strict=True))
    layers["morphs"] = [None if morph == "_" else morph for morph in layers["morphs"]]
    layers["deprels"] = ["root" if label == "ROOT" else label for label in layers["deprels"]]
    layers["names"] = [
        "O" if code == _OUTSIDE else _PREFIXES[code] + kind if code and kind else None
        for code, kind in zip(iob, kinds, strict=True)
    ]
    if CHUNKS_KEY in doc.spans:
        chunks = [(span.start, span.end, span.label_) for span in doc.spans[CHUNKS_KEY] if span]
        layers["chunks"] = bio.from_spans(chunks, len(doc))[0]
    layers = {layer: values for layer, values in layers.items() if present(values)}
    bounds = [0, *(i for i in range(1, len(doc)) if begins[i] == 1), len(doc)]
    for first, last in zip(bounds, bounds[1:], strict=False):
        kept = [i for i in range(first, last) if not words[i].isspace()]
        if not kept:
            continue
        ends = [starts[i] + lengths[i] for i in kept]
        own: dict[str, Any] = {
            layer: present([values[i] for i in kept]) for layer, values in layers.items()
        }
        for layer in ("chunks", "names"):
            own[layer] = own.get(layer) and _begin_spans(own[layer])
        spaces = [text[end : end + 1].isspace() for end in ends]
        sentence = Sentence([words[i] for i in kept], spaces, **own, start=starts[kept[0]])
        sentence.meta["text"] = text[sentence.start : ends[-1]]
        if sentence.deprels:
            number = {i: position for position, i in enumerate(kept, 1)}
            sentence.heads = [
                None if label is None else number.get(i + heads[i]) if heads[i] else 0
                for i, label in zip(kept, sentence.deprels, strict=True)
            ]
        yield sentence


def _strings(doc: Doc, keys: list[int]) -> Column:
    table = {key: doc.vocab.strings[key] or None for key in set(keys)}
    return [table[key] for key in keys]


def _begin_spans(labels: Column) -> Column:
    """A span may have begun on a whitespace token, or in the sentence before."""
    for start, _, kind in bio.to_spans(labels):
        labels[start] = f"B-{kind}"
    return labels
