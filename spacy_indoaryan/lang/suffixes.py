"""Splitting Nepali plural markers and postpositions from their hosts.

Endings are taken off from the right, each by a logistic regression on the host's last letters
and on how host and word behave in raw text: अमेरिका takes case endings itself and अमेरि does not
occur, so it stays whole. Words are stored only as hashes.
"""

import io
import zipfile
from array import array
from collections.abc import Mapping
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy

from ..errors import InputError
from .script import normalize

BUNDLED_SUFFIXES = Path(__file__).parents[1] / "bundled" / "nepali_suffixes.npz"
FORMAT_VERSION = 1
WEIGHT_COUNT = 1 << 17
_SEEDS = WEIGHT_COUNT - 512  # leaves room for the offsets that `extract_features` adds
MAX_SUFFIXES = 4
_MAX_SPELLING = 32  # characters in which a suffix can be typed, joiners and all

# Spellings of one ending are joined by slashes. Endings of a group share some of their weights.
_GROUPS = {
    "genitive": "को का की",
    "short": "ले मा कै मै",
    "long": """
        हरू/हरु लाई/लाइ बाट/वाट बाटै सँग/सग सँगै सित सितै सम्म सम्मै देखि/देखी/देखिन् देखिनै
        द्वारा/द्धारा/द्बारा भन्दा पछि/पछी अघि/अघी माथि/माथी मुनि तिर/तीर तिरै तर्फ मध्ये बारे/वारे
        भित्र भित्रै
        बाहिर अनुसार अनुरूप/अनुरुप अन्तर्गत/अन्र्तगत बमोजिम/वमोजिम मुताबिक प्रति भर भरि/भरी
        सहित समेत मार्फत/मार्फत् बीच/बिच/वीच/विच माझ साथ साथै अगाडि/अगाडी पछाडि/पछाडी पश्चात/पश्चात्
        बिना/विना बाहेक/वाहेक समक्ष लगायत सम्बन्धी/सम्वन्धी/सम्बन्धि विरुद्ध/विरूद्ध/बिरुद्ध
        स्थित नजिक नजिकै निकट पट्टि उपर बापत/वापत यता विपरीत वरिपरि कहाँ वटा जना
        जी ज्यू/ज्यु जस्तो जस्ता जस्तै पारि चाहिँ/चाहि
    """,
}
# A word's profile has a bit for each of these that follows it in raw text. Only verbs take र.
PROFILE_ENDINGS = ("को", "का", "ले", "लाई", "मा", "हरू", "बाट", "र")
VERB_BIT = 1 << PROFILE_ENDINGS.index("र")
_GENITIVE_BITS = 0b11


class Suffix(NamedTuple):
    norm: str
    group: str
    seeds: tuple[int, int]  # where its own weights start, and its group's
    other_endings: int  # profile bits that this suffix would not set by itself


def _list_suffixes() -> dict[str, Suffix]:
    suffixes = {}
    for group, endings in _GROUPS.items():
        for spellings in (ending.split("/") for ending in endings.split()):
            name = spellings[0]
            own = 1 << PROFILE_ENDINGS.index(name) if name in PROFILE_ENDINGS else 0
            own |= _GENITIVE_BITS if group == "genitive" else 0
            seeds = crc32(name.encode()) % _SEEDS, crc32(group.encode()) % _SEEDS
            for norm in map(normalize, spellings):
                suffixes[norm] = Suffix(norm, group, seeds, (VERB_BIT - 1) & ~own)
    return suffixes


SUFFIXES = _list_suffixes()
_BY_LAST_LETTERS: dict[str, list[Suffix]] = {}
for _norm in sorted(SUFFIXES, key=len, reverse=True):
    _BY_LAST_LETTERS.setdefault(_norm[-2:], []).append(SUFFIXES[_norm])


def find_candidates(norm: str) -> list[tuple[str, Suffix]]:
    """Each way to read a norm as a host and one suffix, the longest suffix first."""
    return [
        (norm[: -len(suffix.norm)], suffix)
        for suffix in _BY_LAST_LETTERS.get(norm[-2:], ())
        if norm.endswith(suffix.norm) and norm != suffix.norm
    ]


def read_suffixes(norm: str) -> list[str]:
    """The suffixes that a token such as हरूलाई consists of, or none if it holds anything else."""
    if norm in SUFFIXES:
        return [norm]
    if len(norm) < _MAX_SPELLING:
        for rest, suffix in find_candidates(norm):
            # Nothing follows a case ending: मामा and लेका are words.
            if (before := read_suffixes(rest)) and SUFFIXES[before[-1]].group == "long":
                return [*before, suffix.norm]
    return []


def hash_word(norm: str) -> int:
    return crc32(norm.encode())


def pack_profile(alone: int, inflected: int, endings: int) -> int:
    """16 bits: the logarithms of a word's counts without and with an ending, and which endings."""
    return min(alone.bit_length(), 15) << 12 | min(inflected.bit_length(), 15) << 8 | endings


def extract_features(host: str, suffix: Suffix, profiles: Mapping[int, int]) -> list[int]:
    """The indices of the weights that decide one cut."""
    letters = host.encode()  # three bytes a letter
    host_hash = crc32(letters)
    word_hash = crc32(suffix.norm.encode(), host_hash)
    of_host, of_word = profiles.get(host_hash, 0), profiles.get(word_hash, 0)
    host_count, word_count = of_host >> 12, of_word >> 12
    host_endings = (of_host & suffix.other_endings).bit_count()
    word_endings = (of_word & (VERB_BIT - 1)).bit_count()
    verb = bool(of_host & VERB_BIT) + 2 * host.endswith(("े", "ए"))
    own, shared = suffix.seeds
    evidence = (
        0,
        10 + min(len(host), 9),
        40 + host_count - word_count,
        80 + (of_word >> 8 & 15) - word_count,
        100 + host_endings * 4 + verb,
        200 + min(host_endings, 3) * 8 + word_endings,
        300 + (host_count + 1) // 2 * 9 + (word_count + 1) // 2,
        400 + (host_count + 1) // 2 * 4 + verb,
    )
    hashes = (
        word_hash,
        crc32(letters, shared),
        crc32(letters[-3:], shared + 1),
        crc32(letters[-6:], shared + 1),
        crc32(letters[-9:], shared + 1),
        crc32(letters[-3:], own),
        crc32(letters[-6:], own),
        crc32(letters[-12:], shared + 2),
    )
    features = [value % WEIGHT_COUNT for value in hashes]
    for offset in evidence:
        features += own + offset, shared + offset
    return features


class SuffixSplitter:
    def __init__(self, weights: numpy.ndarray, profiles: dict[int, int]):
        self._weights = weights.astype(numpy.float16)
        self._table = array("f", self._weights.tolist())  # compact, and fast to index
        self._profiles = profiles
        self._stored: bytes | None = None

    def score_cut(self, host: str, suffix: Suffix) -> float:
        """The log odds that host and suffix are two tokens."""
        return sum(itemgetter(*extract_features(host, suffix, self._profiles))(self._table))

    def _is_cut(self, host: str, suffix: Suffix) -> bool:
        if host[-1] < "\u0900":  # after a number or an abbreviation, but not inside a compound
            return host[-1] != "-"
        return self.score_cut(host.rpartition("-")[2], suffix) > 0

    def split(self, word: str) -> list[str]:
        """A word's host and suffixes, as typed. The decision is taken on its norm."""
        norm = normalize(word)
        if norm[-2:] not in _BY_LAST_LETTERS:
            return [word]
        suffixes: list[str] = []
        while len(suffixes) < MAX_SUFFIXES:
            for host, suffix in find_candidates(norm):
                if self._is_cut(host, suffix) and (cut := _find_spelling(word, suffix.norm)):
                    suffixes.insert(0, word[cut:])
                    word, norm = word[:cut], host
                    break
            else:
                break
        return [word, *suffixes]

    def to_bytes(self) -> bytes:
        if self._stored is None:
            hashes = sorted(self._profiles)
            stream = io.BytesIO()
            numpy.savez_compressed(
                stream,
                format=FORMAT_VERSION,
                weights=self._weights,
                hash_steps=numpy.diff(hashes, prepend=0).astype(numpy.uint32),  # packs tighter
                profiles=numpy.array([self._profiles[key] for key in hashes], dtype=numpy.uint16),
            )
            self._stored = stream.getvalue()
        return self._stored

    @classmethod
    def from_bytes(cls, data: bytes, path: Path | None = None) -> "SuffixSplitter":
        problem = f"not a Nepali suffix splitter of format {FORMAT_VERSION}"
        try:
            with numpy.lib.npyio.NpzFile(io.BytesIO(data), allow_pickle=False) as arrays:
                if arrays["format"] != FORMAT_VERSION or arrays["weights"].shape != (WEIGHT_COUNT,):
                    raise ValueError(problem)
                hashes = arrays["hash_steps"].cumsum().tolist()
                profiles = dict(zip(hashes, arrays["profiles"].tolist(), strict=True))
                splitter = cls(arrays["weights"], profiles)
        except (KeyError, ValueError, zipfile.BadZipFile):
            raise InputError(problem, path) from None
        splitter._stored = data
        return splitter

    @classmethod
    def from_disk(cls, path: Path) -> "SuffixSplitter":
        return cls.from_bytes(path.read_bytes(), path)


def _find_spelling(word: str, suffix: str) -> int:
    """Where the suffix with this norm starts in the word as typed, or 0."""
    if word.endswith(suffix):
        return len(word) - len(suffix)
    cuts = range(len(word) - 2, max(len(word) - _MAX_SPELLING, 0), -1)
    return next((cut for cut in cuts if normalize(word[cut:]) == suffix), 0)
