"""Sentence boundaries for a Doc that came with its own tokens and no sentences."""

from collections.abc import Iterable
from typing import Any

from spacy.language import Language
from spacy.scorer import Scorer
from spacy.tokens import Doc
from spacy.training import Example

from ..lang import LANGUAGES
from ..lang.abbreviations import Abbreviations
from ..lang.sentences import find_sentence_starts, set_sentence_starts


class Sentencizer:
    """Applies the tokenizer's rules, and leaves alone a Doc that has any boundary."""

    def __init__(self, nlp: Language):
        self._tokenizer = nlp.tokenizer
        self._built_in = Abbreviations(nlp.lang if nlp.lang in LANGUAGES else "hi")

    def __call__(self, doc: Doc) -> Doc:
        if not doc.has_annotation("SENT_START"):
            words = [token.text for token in doc]
            spaces = [bool(token.whitespace_) for token in doc]
            abbreviations = getattr(self._tokenizer, "abbreviations", self._built_in)
            set_sentence_starts(doc, find_sentence_starts(words, spaces, abbreviations))
        return doc

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        scores = Scorer.score_spans(
            examples, "sents", has_annotation=lambda doc: doc.has_annotation("SENT_START")
        )
        del scores["sents_per_type"]
        return scores


@Language.factory("indoaryan_sentencizer", assigns=["token.is_sent_start", "doc.sents"])
def make_sentencizer(nlp: Language, name: str) -> Sentencizer:
    return Sentencizer(nlp)
