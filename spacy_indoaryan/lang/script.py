"""The spelling folds behind NORM, the same for all five languages."""

import re
import unicodedata
from functools import lru_cache

# Contents of regex character classes.
CONSONANTS = "\u0915-\u0939\u0958-\u095f"
LETTERS = "\u0900-\u0963\u0971-\u097f"  # Devanagari letters and signs, without digits and dandas
VOWEL_SIGNS = "\u093e-\u094c"

# Soft hyphen, joiners, zero-width spaces, direction marks, variation selectors and the BOM.
INVISIBLES = (
    "\u00ad\u034f\u061c\u180e\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e"
    "\u2060\u2061\u2062\u2063\u2064\u2066\u2067\u2068\u2069\ufe0e\ufe0f\ufeff"
)

# One character for one, so that the tokenizer can match on a folded copy and keep its offsets.
LOOK_ALIKES = {
    **{0xFF01 + i: chr(0x21 + i) for i in range(94)},  # full-width ASCII
    **{0x0966 + i: str(i) for i in range(10)},
    **dict.fromkeys(map(ord, "‘’‚‛`´ʼ′"), "'"),
    **dict.fromkeys(map(ord, "“”„‟«»″"), '"'),
    **dict.fromkeys(map(ord, "‐‑‒–−"), "-"),
    **dict.fromkeys(map(ord, "|৷∣│ǀ｜"), "।"),
}

_CHARACTER_FOLDS = {
    **LOOK_ALIKES,
    **dict.fromkeys(map(ord, INVISIBLES + "\u093c")),
    # Letters with a built-in nukta, the eyelash ra among them.
    **{
        code: unicodedata.normalize("NFD", chr(code))[0]
        for code in (0x0929, 0x0931, 0x0934, *range(0x0958, 0x0960))
    },
    **str.maketrans({"ँ": "ं", "॰": ".", "…": "...", "—": "-", "―": "-"}),
}

# Sequences that look like one letter or sign on screen.
_MISTYPED = {
    "अा": "आ", "अो": "ओ", "अौ": "औ", "अॉ": "ऑ", "आे": "ओ", "आै": "औ", "आॅ": "ऑ", "एे": "ऐ",
    "ाे": "ो", "ेा": "ो", "ाै": "ौ", "ैा": "ौ", "ाॅ": "ॉ", "ॅा": "ॉ", "ॅं": "ं", "र्इ": "ई",
    "्ा": "", "।।": "॥", "''": '"',
}  # fmt: skip
_CLASS_NASAL = "ङ्(?=[कखगघ])|ञ्(?=[चछजझ])|ण्(?=[टठडढ])|न्(?=[तथदध])|म्(?=[पफबभ])"
_LETTER = f"[{LETTERS}]"
_RULES = {
    "mistyped": "|".join(_MISTYPED),
    "nasal": _CLASS_NASAL,
    "doubled": f"(?P<sign>[{VOWEL_SIGNS}ं्-])(?P=sign)+",
    "swapped": f"ं[{VOWEL_SIGNS}]+",
    "visarga": f"(?<={_LETTER}):",
    "colon": f"(?<!{_LETTER})ः",
    "eyelash": f"(?<={_LETTER})¥(?=[यह])",  # left behind by converters from Preeti
    "avagraha": f"(?<={_LETTER})s+(?![a-z])|(?<=[{CONSONANTS}])'$",
    "abbreviation": f"(?<={_LETTER})0(?![0-9]|[.,:/][0-9])",
    "ellipsis": r"\.{4,}",
}
_REPLACEMENTS = {
    "nasal": "ं",
    "visarga": "ः",
    "colon": ":",
    "eyelash": "र्",
    "avagraha": "ऽ",
    "abbreviation": ".",
    "ellipsis": "...",
}
_SEQUENCES = re.compile("|".join(f"(?P<{name}>{rule})" for name, rule in _RULES.items()))
# One fold can uncover another: अ + ा + े takes two.
_MAX_PASSES = 4
_MAX_NFC_LENGTH = 1000  # NFC takes quadratic time on a long pile of accents

_SIGNS = f"[{VOWEL_SIGNS}]"
_needs_folding = re.compile(
    "[^\u0902\u0905-\u0928\u092a-\u0930\u0932\u0933\u0935-\u0939\u093d-\u094d]"
    f"|[अआए{VOWEL_SIGNS}ं्]{_SIGNS}|[ंॅ]ं|्[्इ]|[ङञणनम]्"
).search


def _fold_sequence(match: re.Match[str]) -> str:
    rule, text = match.lastgroup, match.group()
    if rule == "mistyped":
        return _MISTYPED[text]
    if rule == "doubled":
        return text[0]
    if rule == "swapped":
        return text[1:] + text[0]
    return _REPLACEMENTS[str(rule)]


@lru_cache(maxsize=1024)  # several attributes of a new lexeme ask in a row
def normalize(word: str) -> str:
    """Fold the ways of typing one word into one string. Endings are never removed."""
    if not _needs_folding(word):
        return word
    norm = word.translate(_CHARACTER_FOLDS).lower()
    if len(norm) <= _MAX_NFC_LENGTH:
        norm = unicodedata.normalize("NFC", norm)
    for _ in range(_MAX_PASSES):
        norm, changes = _SEQUENCES.subn(_fold_sequence, norm)
        if not changes:
            break
    return norm or word


def norms(words: str) -> frozenset[str]:
    """The norms of a space-separated word list."""
    return frozenset(map(normalize, words.split()))


def is_blank(word: str) -> bool:
    """Whether a token shows nothing: whitespace, or only invisible characters."""
    return word.isspace() or not word.strip(INVISIBLES)
