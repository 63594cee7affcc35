"""Lexical attributes. Each runs once for every new word, so each gives up early."""

import re
import unicodedata
from collections.abc import Callable, Container
from functools import partial
from operator import itemgetter
from typing import Any

from spacy import attrs
from spacy.lang import lex_attrs

from .foreign import IS_FOREIGN, is_foreign
from .script import INVISIBLES, LETTERS, is_blank, normalize

_LEFT_PUNCTUATION = frozenset(["``", "‘‘", *"([{<\"'«‘‚‛“„‟‹❮"])
_RIGHT_PUNCTUATION = frozenset(["''", "’’", *")]}>\"'»’”›❯"])
_BRACKETS = frozenset("()[]{}<>")
_QUOTES = (_LEFT_PUNCTUATION | _RIGHT_PUNCTUATION | {"`"}) - _BRACKETS

_is_devanagari = re.compile(f"[{LETTERS}]+").fullmatch
_is_numeral = re.compile(r"[-+±~]?\.?\d+(?:[,.]\d+)*(?:/\d+)?(?:वां|वीं|वें|औं|म)?|[½¼¾]").fullmatch
_CLASSIFIERS = ("वटा", "ओटा", "जना", "गो", "ठो", "टा")
_SHAPES = ("", "x", "xx", "xxx", "xxxx")
_REMOVE_INVISIBLES = dict.fromkeys(map(ord, INVISIBLES))


def _is_letter(character: str) -> bool:
    return unicodedata.category(character)[0] in "LM"


def is_alpha(word: str) -> bool:
    """Unlike `str.isalpha`, counts vowel signs as letters and overlooks joiners."""
    if _is_devanagari(word):
        return True
    visible = word.translate(_REMOVE_INVISIBLES)
    return bool(visible) and all(map(_is_letter, visible))


def is_punct(word: str) -> bool:
    if "\u0904" <= word < "\u0964":
        return False
    norm = normalize(word)
    return bool(norm) and lex_attrs.is_punct(norm)


def is_currency(word: str) -> bool:
    return len(word) == 1 and unicodedata.category(word) == "Sc"


def shape(word: str) -> str:
    if _is_devanagari(word):
        return _SHAPES[min(len(word), 4)]
    return lex_attrs.word_shape(re.sub(f"[{LETTERS}]", "x", word))


def like_url(word: str) -> bool:
    return "." in word and word < "\x80" and lex_attrs.like_url(word[:256])


def like_email(word: str) -> bool:
    return "@" in word and lex_attrs.like_email(word[:256])


def like_num(number_words: Container[str], word: str) -> bool:
    norm = normalize(word)
    if norm in number_words:
        return True
    if norm.endswith(_CLASSIFIERS):
        norm = next(norm.removesuffix(end) for end in _CLASSIFIERS if norm.endswith(end))
        if norm in number_words:
            return True
    return norm < "\u0900" and _is_numeral(norm) is not None


def is_stop(stop_words: Container[str], word: str) -> bool:
    return word in stop_words or normalize(word) in stop_words


def build_getters(
    stop_words: Container[str], number_words: Container[str]
) -> dict[int, Callable[[str], Any]]:
    """Every getter but LANG; built-in callables stand in for Python functions where they can."""
    return {
        attrs.NORM: normalize,
        attrs.LOWER: str.lower,
        attrs.PREFIX: itemgetter(slice(1)),
        attrs.SUFFIX: itemgetter(slice(-3, None)),
        attrs.SHAPE: shape,
        attrs.IS_ALPHA: is_alpha,
        attrs.IS_ASCII: str.isascii,
        attrs.IS_DIGIT: str.isdigit,
        attrs.IS_LOWER: str.islower,
        attrs.IS_TITLE: str.istitle,
        attrs.IS_UPPER: str.isupper,
        attrs.IS_SPACE: is_blank,
        attrs.IS_PUNCT: is_punct,
        attrs.IS_BRACKET: _BRACKETS.__contains__,
        attrs.IS_QUOTE: _QUOTES.__contains__,
        attrs.IS_LEFT_PUNCT: _LEFT_PUNCTUATION.__contains__,
        attrs.IS_RIGHT_PUNCT: _RIGHT_PUNCTUATION.__contains__,
        attrs.IS_CURRENCY: is_currency,
        attrs.IS_STOP: partial(is_stop, stop_words),
        attrs.LIKE_NUM: partial(like_num, number_words),
        attrs.LIKE_URL: like_url,
        attrs.LIKE_EMAIL: like_email,
        IS_FOREIGN: is_foreign,
    }
