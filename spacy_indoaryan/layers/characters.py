"""Characters as rows of a fixed table, so that no alphabet is stored."""

import numpy as np

ASCII, DEVANAGARI, OTHER = 128, 128, 64
CHARACTERS = ASCII + DEVANAGARI + OTHER
FIRST_DEVANAGARI = 0x900
# A longer word is read by its two ends.
EDGE_CHARACTERS = 12


def shorten(word: str) -> str:
    if len(word) <= 2 * EDGE_CHARACTERS:
        return word
    return word[:EDGE_CHARACTERS] + word[-EDGE_CHARACTERS:]


def character_ids(texts: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """The ids of all characters end to end, and the length of each text."""
    codes = np.frombuffer("".join(texts).encode("utf-32-le"), "<i4")
    letters = codes - FIRST_DEVANAGARI
    ids = np.where(codes < ASCII, codes, ASCII + DEVANAGARI + codes % OTHER)
    ids = np.where((letters >= 0) & (letters < DEVANAGARI), ASCII + letters, ids)
    return ids, np.fromiter(map(len, texts), "int32", len(texts))
