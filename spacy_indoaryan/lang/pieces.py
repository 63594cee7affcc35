"""Cutting one run of characters without whitespace into tokens."""

from collections.abc import Callable, Iterator
from itertools import accumulate, pairwise

import regex

from .abbreviations import Abbreviations, is_initial
from .script import INVISIBLES, LETTERS, LOOK_ALIKES, normalize, norms
from .words import common

_VISARGA_PREFIXES = norms(common.VISARGA_PREFIXES)
_VISARGA_WORDS = norms(common.VISARGA_WORDS)
_FOLDS = {**LOOK_ALIKES, **dict.fromkeys(map(ord, INVISIBLES))}

# The patterns read a folded copy: ASCII digits, quotes and hyphens, and no invisibles.
# Repeats are possessive and those of groups are bounded, which keeps matching linear.
_MANY = "{0,99}+"
_LETTER = f"[{LETTERS}--ः]"
_OTHER = rf"[[\p{{L}}\p{{M}}\d]--[{LETTERS}]]"
_NUMBER = rf"\d++(?:-\d\d?-\d{{2,4}}(?!\d)|(?:[.,:ः/÷]\d++){_MANY})"
_ZERO_AS_STOP = r"0(?!\d|[.,:/]\d)"
_DEVANAGARI = (
    rf"{_LETTER}(?:{_LETTER}++|[:ः]|¥(?=[यह])|[sS]++(?![a-zA-Z])){_MANY}"
    rf"(?:॰|{_ZERO_AS_STOP})?+"
)
_WORD = (
    rf"(?:(?:{_NUMBER})?+(?:{_DEVANAGARI}){{1,99}}+|{_NUMBER}{_OTHER}*+"
    rf"|{_OTHER}++(?:['&_]{_OTHER}++|(?<=\d)\.\d++){_MANY})"
)
_DOMAINS = "com|org|net|edu|gov|info|int|io|in|np|co|uk|tv|me|ly|app|news"
_IN_ADDRESS = r"""[^\s।॥<>"'()\[\]{}…\p{So}]"""
_ADDRESS_TAIL = rf"(?:[.,;:!?]*+(?:[{_IN_ADDRESS}--[.,;:!?]]++|\({_IN_ADDRESS}{_MANY}\))){_MANY}"
_HOST = r"(?:[a-z0-9\-]{1,63}+\.){1,5}"
_ADDRESS = (
    rf"(?i:(?:(?:https?|ftp)://|www\.){_ADDRESS_TAIL}"
    rf"|[a-z0-9][a-z0-9._%+\-]{{0,63}}+@{_HOST}[a-z]{{2,12}}"
    rf"|{_HOST}(?:{_DOMAINS})(?![a-z0-9])(?:/{_ADDRESS_TAIL})?)"
)
_SYMBOL = (
    r"&(?:[a-z]{2,6}|#\d{2,5});|[।॥]++|[?!]++|[.…]{2,}+|[\-—]++|''"
    r"|\p{Regional_Indicator}{2}|\*++|=++|_++|~++|#++|\+++|,++"
    r"|(?s:.)[\p{Emoji_Modifier}\u20e3\U000e0020-\U000e007f]*+"
)
_SIGNED_NUMBER = rf"(?<![^(])[\-+.]{_NUMBER}(?![\w\-])"
_HANDLE = r"(?<![\w])(?:@[A-Za-z0-9_]++|#[\p{L}][\p{L}\p{M}\d_]*+)"

_is_plain = regex.compile(f"(?V1){_LETTER}+").fullmatch
_is_emoticon = regex.compile(r"[:;]-?(?:\)+|\(+|[DPp])|<3|\^_\^").fullmatch
_is_pictograph = regex.compile(r"\p{Extended_Pictographic}").match
# Preeti and Kruti Dev put letters on the bracket and semicolon keys.
_is_legacy_word = regex.compile(
    r"(?=[!-ÿ]*+$)(?=[^a-zA-Z]*+[a-zA-Z])(?![^&]*+&#?\w+;)"
    r"(?:[^\[\]]*+\]|[^{}]*+\}|[^{}]*+\{[^}]*+$|/?[;/][a-zA-Z/+]|[^;]*+;[a-zA-Z])"
).match
_match_titled_name = regex.compile(f"(?V1)(.*{_LETTER}[॰0])({_LETTER}++)").fullmatch
_split_at_colons = regex.compile(r"(?<!\d)([:ः])").split


class PieceSplitter:
    """The rules of one language for punctuation, numbers, addresses and compounds."""

    def __init__(
        self, lang: str, abbreviations: Abbreviations, split_word: Callable[[str], list[str]] | None
    ):
        self._abbreviations = abbreviations
        self._split_word = split_word
        # Nepali is typed with the visarga key for a colon, and hardly has a word that ends in one.
        self._visarga_is_colon = lang == "ne"
        word = _WORD if lang == "hi" else f"{_WORD}(?:-{_WORD}){_MANY}"
        self._scan = regex.compile(
            rf"(?V1){_ADDRESS}|{_HANDLE}|{_SIGNED_NUMBER}"
            rf"|(?P<words>{word}(?:(?<!\d)\.(?![.\d]){word}){_MANY}(?:(?<!\d)\.(?![.…]))?)|{_SYMBOL}"
        ).finditer

    def __call__(self, chunk: str) -> list[str]:
        if _is_plain(chunk):
            return self._split_word(chunk) if self._split_word else [chunk]
        folded = chunk.translate(_FOLDS)
        if not folded or _is_emoticon(folded) or (chunk < "Ā" and _is_legacy_word(chunk)):
            return [chunk]
        cuts = list(accumulate(map(len, self._split_folded(folded))))[:-1]
        if len(folded) < len(chunk):
            # Invisible characters stay with the token before them, and join emoji.
            visible = [i for i, character in enumerate(chunk) if character not in INVISIBLES]
            cuts = [
                cut
                for cut in map(visible.__getitem__, cuts)
                if not (chunk[cut - 1] == "\u200d" and _is_pictograph(chunk[cut]))
            ]
        return [chunk[start:end] for start, end in pairwise([0, *cuts, len(chunk)])]

    def _split_folded(self, folded: str) -> Iterator[str]:
        for match in self._scan(folded):
            if match.lastgroup != "words":
                yield match.group()
                continue
            for dotted in self._split_colons(match.group()):
                if dotted.startswith("."):
                    yield "."
                    dotted = dotted[1:]
                for word in self._abbreviations.split(dotted) if "." in dotted else [dotted]:
                    yield from self._split_last_word(word)

    def _split_last_word(self, word: str) -> list[str]:
        """Free a name from the title before it (डा॰झा), and a Nepali word from its suffixes."""
        if titled := _match_titled_name(word):
            title, name = titled.groups()
            if not is_initial(name) and name not in self._abbreviations:
                return [title, *self._split_last_word(name)]
        if self._split_word and word:
            return self._split_word(word)
        return [word] if word else []

    def _split_colons(self, text: str) -> Iterator[str]:
        """Cut at each colon or visarga that is punctuation rather than a letter."""
        parts = _split_at_colons(text)
        start = 0
        for i in range(1, len(parts), 2):
            if not self._is_visarga(*parts[i - 1 : i + 2]):
                yield "".join(parts[start:i])
                yield parts[i]
                start = i + 1
        yield "".join(parts[start:])

    def _is_visarga(self, before: str, sign: str, after: str) -> bool:
        stem = normalize(before.rpartition("-")[2])
        inside = _is_plain(after[:1]) is not None
        if stem in _VISARGA_WORDS or (inside and stem in _VISARGA_PREFIXES):
            return True
        if inside and stem.endswith(("दु", "नि")) and after.startswith(("ख", "श", "स")):
            return True
        if sign == ":" or not stem or stem.endswith(("ं", "्")):
            return False
        return inside or not self._visarga_is_colon
