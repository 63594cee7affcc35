"""Picking the sentences whose tags are most worth correcting."""

import heapq
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from spacy.tokens import Doc

from ..components.confidence import tag_confidences
from ..corpora.sentence import Sentence
from ..corpora.splits import sentence_key
from ..errors import InputError

if TYPE_CHECKING:
    from .annotator import Result

# Shorter ones are mostly headings, and longer ones mostly lists.
SENTENCE_WORDS = range(4, 51)


def add_doubts(doc: Doc, sentences: Iterable[Sentence]) -> None:
    """Give each word its confidence, and each sentence its `doubt`."""
    confidences = tag_confidences(doc)
    words = iter([confidences[token.i] for token in doc if not token.text.isspace()])
    for sentence in sentences:
        own = [next(words) for _ in sentence.words]
        sentence.misc = [None if value is None else f"Confidence={value:.2f}" for value in own]
        known = [value for value in own if value is not None]
        # The expected errors, set against the time that reading the sentence takes.
        sentence.meta["doubt"] = round(sum(1 - value for value in known) / len(own) ** 0.5, 3)


def rank(sentence: Sentence) -> tuple[float, str] | None:
    key, doubt = sentence_key(sentence.words), sentence.meta["doubt"]
    return (doubt, key) if key and doubt and len(sentence.words) in SENTENCE_WORDS else None


def keep_least_sure(results: Iterable["Result"], n: int, last: "Result") -> Iterator["Result"]:
    """Pass the results on without their texts, and then `last` with the `n` least sure."""
    best: dict[str, tuple[float, str]] = {}
    seen = 0
    for result in results:
        seen += result.sentences.total()
        for (doubt, key), text in zip(result.ranks, result.texts, strict=True):
            best.setdefault(key, (doubt, text))
        if len(best) > 2 * n:
            best = dict(heapq.nlargest(n, best.items(), key=lambda item: item[1][0]))
        result.texts = []
        yield result
    if seen and not best:
        raise InputError(
            "--least-sure found no sentence of 4 to 50 words that one of our taggers had read"
        )
    last.texts = [text for _, text in heapq.nlargest(n, best.values(), key=lambda item: item[0])]
    yield last
