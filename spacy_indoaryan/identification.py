"""Which language a text is in."""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from .errors import check_format
from .files import replace_when_complete
from .layers.kernels.ngrams import SKIPPED, SPACE, hash_grams, sum_weights

BUNDLED = Path(__file__).parent / "bundled" / "languages.npz"
FORMAT_VERSION = 1
OTHER = "other"
ANSWERS = ("hi", "ne", "bho", "mai", "mag", OTHER)
# A longer text is judged by this many characters, from its start, middle and end.
LONGEST_SAMPLE = 30_000
# With a smaller share of its letters in Devanagari, a text is in another script.
LEAST_DEVANAGARI = 0.3

_remove_addresses = re.compile(r"(?:https?:|www\.|[@#])[!-~]+").sub
_foreign = re.compile(r"[^\u0900-\u097f\W\d_]+")
_devanagari = re.compile("[\u0900-\u0963]+").findall


def _symbols() -> np.ndarray:
    """Only letters count: punctuation and digits tell the source, not the language."""
    table = np.full(0x200E, SPACE, "uint8")
    for code in range(0x900, 0x964):
        table[code] = ord(unicodedata.normalize("NFD", chr(code))[0]) - 0x900 + 2
    table[[0x93C, 0xAD, 0x200C, 0x200D]] = SKIPPED
    return table


_SYMBOLS = _symbols()


def find_grams(text: str, rows: int) -> np.ndarray:
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")
    return hash_grams(codes, _SYMBOLS, rows)


@dataclass
class Identifier:
    """`weights` has a column for each of the five languages, and then for each other one."""

    weights: np.ndarray
    # Scores are multiplied by `sharpness * grams ** growth`, which calibrates them.
    sharpness: float = 1.0
    growth: float = 0.0

    def probabilities(self, text: str) -> list[float]:
        """For each of `ANSWERS`."""
        if len(text) > LONGEST_SAMPLE:
            third, middle = LONGEST_SAMPLE // 3, len(text) // 2
            text = " ".join([text[:third], text[middle : middle + third], text[-third:]])
        grams = find_grams(text, len(self.weights))
        if not len(grams) or _is_in_another_script(text):
            return [float(answer == OTHER) for answer in ANSWERS]
        factor = self.sharpness * len(grams) ** self.growth
        scores = sum_weights(grams, self.weights).tolist()
        peak = max(scores)
        odds = [math.exp(factor * (score - peak)) for score in scores]
        # The other languages together are as likely beforehand as each of the five.
        own = len(ANSWERS) - 1
        odds[own:] = [sum(odds[own:]) / max(len(odds) - own, 1)]
        total = sum(odds)
        return [value / total for value in odds]

    def __call__(self, text: str) -> tuple[str, float]:
        return best_answer(self.probabilities(text))

    def to_disk(self, path: Path) -> None:
        step = max(float(np.abs(self.weights).max()), 1e-9) / 127
        with replace_when_complete(path) as draft:
            np.savez_compressed(
                draft,
                format=FORMAT_VERSION,
                weights=np.rint(self.weights / step).astype("int8"),
                calibration=[self.sharpness * step, self.growth],
            )

    @classmethod
    def from_disk(cls, path: Path) -> "Identifier":
        with np.load(path) as stored:
            check_format(stored["format"], FORMAT_VERSION, path)
            return cls(stored["weights"], *stored["calibration"].tolist())


def best_answer(probabilities: Sequence[float]) -> tuple[str, float]:
    best = max(probabilities)
    return ANSWERS[probabilities.index(best)], best


@cache
def bundled_identifier() -> Identifier:
    return Identifier.from_disk(BUNDLED)


def _is_in_another_script(text: str) -> bool:
    if not _foreign.search(text):
        return False
    foreign = sum(map(len, _foreign.findall(_remove_addresses("", text))))
    native = sum(map(len, _devanagari(text)))
    return native < LEAST_DEVANAGARI * (native + foreign)
