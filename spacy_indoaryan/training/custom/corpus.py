"""A user's labelled sentences: read, freed of repeats, and split."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from spacy.parts_of_speech import IDS as UPOS

from ...corpora.formats import Loss, Options, Report, read_sentences
from ...corpora.formats.base import refuse_dropped
from ...corpora.sentence import Sentence, present
from ...corpora.splits import sentence_key
from ...errors import InputError
from ..scoring import labels_of

# The layers that can be learned, each with the name of its component.
COMPONENTS = {
    "tags": "tagger",
    "upos": "upos",
    "morphs": "morphologizer",
    "lemmas": "lemmatizer",
    "chunks": "chunker",
    "names": "ner",
}


def read_gold(
    paths: Iterable[Path], format: str | None, options: Options, note: Callable[[str], None]
) -> list[Sentence]:
    """A broken sentence is an error. Each sentence's `meta["place"]` is its file and line."""

    def listen(loss: Loss) -> None:
        refuse_dropped(loss)
        if report.counts[loss.action] <= 3:
            note(str(loss))

    sentences = []
    for path in paths:
        report, found = Report(listen), 0
        for sentence in read_sentences(path, format, options, report):
            sentence = sentence.select([i for i, w in enumerate(sentence.words) if w.strip()])
            sentence.meta = {"place": f"{path}:{sentence.line}" if sentence.line else str(path)}
            if layers_of([sentence]):
                sentences.append(sentence)
                found += 1
        if not found:
            raise InputError("it has no labelled sentences", path)
    return sentences


def layers_of(sentences: Sequence[Sentence]) -> list[str]:
    return [name for name in COMPONENTS if any(present(getattr(s, name) or []) for s in sentences)]


def put_tags_first(sentences: Sequence[Sentence], only_foreign: bool = False) -> None:
    """A file's only tags count as its tags, whichever column they were in.

    With `only_foreign`, not if they are all UPOS.
    """
    foreign = any(label and label not in UPOS for s in sentences for label in s.upos or ())
    moved = "tags" not in layers_of(sentences) and (foreign or not only_foreign)
    for sentence in sentences:
        if moved:
            sentence.tags = sentence.upos
        if foreign:
            known = [label if label in UPOS else None for label in sentence.upos or ()]
            sentence.upos = None if moved else present(known)


def keep_layers(sentences: Sequence[Sentence], layers: Iterable[str]) -> Sequence[Sentence]:
    wanted, found = {layer.strip().lower() for layer in layers}, layers_of(sentences)
    if missing := sorted(wanted.difference(found)):
        raise InputError(f"no layer {missing[0]!r} to learn; the sentences have {', '.join(found)}")
    others: Any = dict.fromkeys(set(COMPONENTS) - wanted)
    return [replace(sentence, **others) for sentence in sentences]


def identity(sentence: Sentence) -> str:
    return sentence_key(sentence.words) or "".join(sentence.words)


def remove_repeats(sentences: Iterable[Sentence]) -> tuple[list[Sentence], int]:
    """Also gives how many copies changed a label. A later copy is taken for a correction."""
    kept: dict[str, Sentence] = {}
    corrections = 0
    for sentence in sentences:
        old = kept.get(key := identity(sentence))
        if old and old.words == sentence.words:
            merged: Any = {}
            changed = False
            for layer in layers_of([old]):
                pairs = list(zip(labels_of(sentence, layer), labels_of(old, layer), strict=True))
                merged[layer] = [new or before for new, before in pairs]
                changed |= any(new and before and new != before for new, before in pairs)
            sentence = replace(sentence, **merged)
            corrections += changed
        kept[key] = sentence
    return list(kept.values()), corrections


def make_folds(sentences: Sequence[Sentence], folds: int) -> list[list[Sentence]]:
    """Even parts that do not depend on the order of the file."""
    shuffled = sorted(sentences, key=lambda s: hashlib.sha256(identity(s).encode()).digest())
    return [shuffled[fold::folds] for fold in range(folds)]
