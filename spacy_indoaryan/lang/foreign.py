"""Recognising words and texts that the models cannot read."""

import re
import unicodedata
from collections import Counter

from spacy.attrs import FLAG63

from .script import LETTERS

IS_FOREIGN: int = FLAG63  # `Vocab.add_flag` hands out the lowest free flags

_SAMPLE_CHARACTERS = 10_000
_has_devanagari = re.compile(f"[{LETTERS}]").search
# Legacy fonts draw Devanagari over ASCII, so their commonest syllables are not English ones.
_LEGACY_FONTS = {
    "Preeti": re.compile(r"[a-zA-Z;/][\]}]|[a-zA-Z]\{|[;/]f|[sgdkxjnhz]f[^aeiou]|[sdx]f$|^;[a-z+]"),
    "Kruti Dev": re.compile(
        r"[a-z]S|kk|[dgjlrvxz;]k|k[dgjrvxz;]|^f[dgjknpsvx]|[djlu]s$|esa$|[a-z][;][a-z]|^[dgj]h$"
    ),
}
_LEGACY_SHARE = 0.4
_is_address = re.compile(r"https?:|www\.|[@#]|\S+@").match


def is_foreign(word: str) -> bool:
    """Whether a word has letters and none of them is Devanagari."""
    return not _has_devanagari(word) and any(map(str.isalpha, word.replace("ʼ", "")))


def _script_of(word: str) -> str:
    letter = unicodedata.normalize("NFKC", next(filter(str.isalpha, word)))[0]
    script = unicodedata.name(letter, "unknown").split()[0]
    return "Chinese" if script == "CJK" else script.title()


def describe_foreign(text: str) -> str | None:
    """Name what a text is written in, if most of its words are not Devanagari.

    Judged on its first 10,000 characters; addresses, handles and hashtags do not count.
    """
    words = [word for word in text[:_SAMPLE_CHARACTERS].split() if not _is_address(word)]
    foreign = list(filter(is_foreign, words))
    if len(foreign) <= sum(1 for word in words if _has_devanagari(word)):
        return None
    script = Counter(map(_script_of, foreign)).most_common(1)[0][0]
    if script != "Latin":
        return f"{script} script"
    hits = {
        font: sum(1 for word in foreign if pattern.search(word))
        for font, pattern in _LEGACY_FONTS.items()
    }
    font = max(hits, key=hits.__getitem__)
    if hits[font] >= _LEGACY_SHARE * len(foreign):
        return f"a legacy font ({font})"
    return "romanised or English text"
