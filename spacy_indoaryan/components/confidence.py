"""`token._.confidence`: the marginal probability of a word's tag, worked out on first use."""

from typing import Any
from weakref import WeakKeyDictionary, WeakSet

from spacy.attrs import TAG
from spacy.tokens import Doc, Token

_taggers: WeakSet = WeakSet()
# For each Doc: its length and tags when it was last asked, and its confidences.
_known: WeakKeyDictionary[Doc, Any] = WeakKeyDictionary()


def offer_confidence(tagger: Any) -> None:
    _taggers.add(tagger)
    if not Token.has_extension("confidence"):
        Token.set_extension("confidence", getter=_confidence)


def tag_confidences(doc: Doc) -> list[float | None]:
    """None where the tag is not one that a tagger of the Doc's pipeline chooses among."""
    tagger = _find_tagger(doc)
    if tagger is None:
        return [None] * len(doc)
    columns = {doc.vocab.strings[label]: n for n, label in enumerate(tagger.word_labels)}
    layout, scores = tagger.label_scores([doc])
    rows = layout.spread(tagger.marginals(layout, scores)) if len(scores) else scores
    return [
        min(float(rows[i, columns[tag]]), 1.0) if tag in columns and len(rows) else None
        for i, tag in enumerate(doc.to_array(TAG).tolist())
    ]


def _confidence(token: Token) -> float | None:
    doc = token.doc
    length, tags, values = _known.get(doc, (0, [], []))
    if length != len(doc) or tags[token.i] != token.tag:
        length, tags, values = _known[doc] = len(doc), doc.to_array(TAG), tag_confidences(doc)
    return values[token.i]


def _find_tagger(doc: Doc) -> Any:
    """Of the taggers that share the Doc's vocab, the one that knows most of its tags."""
    tags = {doc.vocab.strings[tag] for tag in set(doc.to_array(TAG).tolist())}
    own = [t for t in list(_taggers) if t.vocab is doc.vocab and not tags.isdisjoint(t.word_labels)]
    return max(own, key=lambda tagger: len(tags.intersection(tagger.word_labels)), default=None)
