"""Likeness of spelling: an index of letter grams, and a learned model of transliteration."""

from collections.abc import Sequence

import numpy as np

from ..lang.sounds import LATIN, romanize, sound_keys, sounds
from ..layers.kernels.spelling import LETTERS, spell

# Longer words are compared by their start.
LONGEST = 24
GRAMS = 2 * LETTERS**3
ROUNDS = 5
# About the log chance of one letter of any English or romanised word.
LETTER_SCORE = -2.9

_SOUND_IDS = np.full(0x980, len(LATIN) + 1, "uint8")
_SOUND_IDS[[0, *map(ord, LATIN)]] = np.arange(len(LATIN) + 1)
_LETTER_IDS = np.full(0x980, LETTERS - 1, "uint8")
_LETTER_IDS[[0, *range(ord("a"), ord("z") + 1)]] = np.arange(LETTERS - 1)
_NO_USES = np.zeros((0, 0, 0), "float32")


def _padded(words: Sequence[str], ids: np.ndarray) -> np.ndarray:
    codes = np.array(words, f"<U{LONGEST}").view("<u4").reshape(len(words), LONGEST)
    return ids.take(codes, mode="clip")


def sound_ids(norms: Sequence[str]) -> np.ndarray:
    return _padded(sounds(norms), _SOUND_IDS)


def letter_ids(norms: Sequence[str]) -> np.ndarray:
    return _padded(romanize(norms), _LETTER_IDS)


def find_grams(norms: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """The distinct grams of each word end to end, and how many each word has."""
    rough, bare = (
        np.pad(_padded(keys, _LETTER_IDS), ((0, 0), (1, 1))).astype("int32")
        for keys in sound_keys(norms)
    )

    def trigrams(ids: np.ndarray) -> np.ndarray:
        middle = ids[:, 1:-1]
        return (middle > 0) * ((ids[:, :-2] * LETTERS + middle) * LETTERS + ids[:, 2:])

    # No trigram has an empty middle, so the bigrams take those numbers.
    bigrams = bare[:, :-1] * LETTERS**2 + bare[:, 1:]
    without_vowels = np.hstack([trigrams(bare), bigrams])
    grams = np.hstack([trigrams(rough), without_vowels + (without_vowels > 0) * LETTERS**3])
    grams.sort(axis=1)
    kept = np.diff(grams, axis=1, prepend=0) > 0
    return grams[kept], kept.sum(axis=1)


class GramIndex:
    """For each gram, the words that have it."""

    def __init__(self, norms: Sequence[str]):
        grams, sizes = find_grams(norms)
        words = np.repeat(np.arange(len(norms), dtype="uint32"), sizes)
        self.postings = words[np.argsort(grams.astype("uint16"), kind="stable")]
        self.starts = np.append(0, np.cumsum(np.bincount(grams, minlength=GRAMS)))
        self.sizes = np.maximum(sizes, 1).astype("float32")


def likeness(table: np.ndarray, said: np.ndarray, written: np.ndarray) -> np.ndarray:
    """How much likelier each row's letters are as a spelling of its sounds than by chance."""
    return spell(said, written, table, _NO_USES) - LETTER_SCORE * np.count_nonzero(written, axis=1)


def learn_transliteration(pairs: Sequence[tuple[str, str]]) -> np.ndarray:
    """From Devanagari words and their translations, of which only some are transliterations."""
    said, written = sound_ids([a for a, _ in pairs]), letter_ids([b for _, b in pairs])
    prior = np.full((len(LATIN) + 2, LETTERS, LETTERS), 1e-3, "float32")
    prior[:, 1:, 0], prior[:, 0, 0] = 0.1, 1
    for sound, (first, second, *_) in enumerate(_padded([*LATIN.values()], _LETTER_IDS), 1):
        prior[sound, first, second] = 10
    prior[0, 0, 0] = 100
    uses = np.zeros_like(prior)
    for _ in range(ROUNDS):
        counts = prior + uses
        # A letter with no sound competes with all the letters that have one.
        counts[0, 0, 0] += uses[1:].sum()
        table = np.log(counts / counts.sum(axis=(1, 2), keepdims=True))
        alike = likeness(table, said, written) > 0
        uses = np.zeros_like(prior)
        spell(said[alike], written[alike], table, uses)
    return table
