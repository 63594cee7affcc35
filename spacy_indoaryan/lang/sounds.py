"""Words by their sound, so that spellings in two scripts can be compared."""

import re
from collections.abc import Sequence

from .script import CONSONANTS

# Each sound is written as its Devanagari letter; the vowels as their full forms.
LATIN = dict(
    pair.split(":")
    for pair in (  # noqa: SIM905
        "अ:a आ:a इ:i ई:i उ:u ऊ:u ऋ:ri ए:e ऐ:ai ओ:o औ:au ऑ:o ऍ:e ं:n ः:h क:k ख:kh ग:g घ:gh ङ:n "
        "च:ch छ:ch ज:j झ:jh ञ:n ट:t ठ:th ड:d ढ:dh ण:n त:t थ:th द:d ध:dh न:n प:p फ:ph ब:b भ:bh "
        "म:m य:y र:r ल:l ळ:l व:v श:sh ष:sh स:s ह:h"
    ).split()
)
_FULL_VOWELS = str.maketrans("ािीुूृेैोौॉॅॆॊ", "आइईउऊऋएऐओऔऑऍएओ", "्ऽ")
_TO_LATIN = str.maketrans(LATIN)
_INHERENT_VOWEL = re.compile(f"(?<=[{CONSONANTS}])(?=[{CONSONANTS}अ-औंः])")
# Spellings that English and romanised text use for one sound.
_FOLDS = [
    (re.compile(pattern), sound)
    for pattern, sound in (
        ("[^a-z\n]", ""),
        ("t?ch", "C"),
        ("[ts]io(?=n)", "sa"),
        ("c(?=[eiy])", "s"),
        ("d?g(?=e)|z", "j"),
        ("igh", "ai"),
        ("[cq]", "k"),
        ("x", "ks"),
        ("ph", "f"),
        ("(?<=[bdgjkstw])h", ""),
        ("w", "v"),
        ("ee|y", "i"),
        ("oo", "u"),
        ("m(?=[pb])", "n"),
        ("C", "c"),
        (r"([a-z])\1+", r"\1"),
    )
]
_FIRST_VOWELS, _LATER_VOWELS = re.compile("(?m)^[aeiou]+"), re.compile("(?<=.)[aeiou]")


def sounds(norms: Sequence[str]) -> list[str]:
    """Devanagari words a letter a sound, with the inherent vowel written out but at the end."""
    return _INHERENT_VOWEL.sub("अ", "\n".join(norms)).translate(_FULL_VOWELS).split("\n")


def romanize(norms: Sequence[str]) -> list[str]:
    """English words stay as they are."""
    return "\n".join(sounds(norms)).translate(_TO_LATIN).split("\n")


def sound_keys(norms: Sequence[str]) -> tuple[list[str], list[str]]:
    """A rough spelling of each word in a to z, and the same without its vowels."""
    text = "\n".join(romanize(norms))
    for pattern, sound in _FOLDS:
        text = pattern.sub(sound, text)
    skeletons = _LATER_VOWELS.sub("", _FIRST_VOWELS.sub("a", text))
    return text.split("\n"), skeletons.split("\n")
