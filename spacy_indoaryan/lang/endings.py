"""Case endings that writers join to a name, as in पटनामे, and `span._.base` without them."""

import zlib
from functools import cache
from pathlib import Path

import numpy as np
from spacy.tokens import Span

from ..errors import check_format
from .script import normalize

BUNDLED_WHOLE_WORDS = Path(__file__).parents[1] / "bundled" / "whole_words.npz"
FORMAT_VERSION = 1
# Hindi writes its endings apart, and the Nepali tokenizer has split them off already.
ENDINGS = {
    "mai": ("केँ", "कें", "केॅ", "केर", "के", "सँ", "सं", "सॅ", "से", "मेँ", "में", "मे", "पर", "द्वारा", "क"),
    "bho": ("में", "मे", "के", "से"),
    "mag": ("में", "मे", "के", "से"),
}
SHORTEST_BASE = 2


def word_hash(word: str) -> int:
    return zlib.crc32(normalize(word).encode())


def split_ending(word: str, lang: str) -> tuple[str, str]:
    """The word without its case ending, and that ending, which may be empty."""
    for ending in ENDINGS.get(lang, ()):
        base = word.removesuffix(ending)
        if base != word and len(base) >= SHORTEST_BASE and word_hash(word) not in _whole_words():
            return base, ending
    return word, ""


def name_base(span: Span) -> str:
    """The span's text without a case ending joined to its last word."""
    ending = split_ending(span[-1].text, span.doc.lang_)[1] if len(span) else ""
    return span.text.removesuffix(ending)


@cache
def _whole_words() -> frozenset[int]:
    """Hashes of words like अशोक, whose last letters only look like an ending."""
    with np.load(BUNDLED_WHOLE_WORDS) as stored:
        check_format(stored["format"], FORMAT_VERSION, BUNDLED_WHOLE_WORDS)
        return frozenset(stored["hashes"].tolist())
