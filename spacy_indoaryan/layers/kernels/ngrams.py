"""A linear classifier over hashed n-grams of characters and of words."""

import numpy as np

from .compiling import kernel

LONGEST_GRAM = 5
_SEED, _MIX = np.uint64(0x243F6A8885A308D3), np.uint64(0x9E3779B97F4A7C15)
_HIGH_BITS = np.uint64(40)
SKIPPED, SPACE = 0, 1


@kernel()
def hash_grams(codes: np.ndarray, symbols: np.ndarray, rows: int) -> np.ndarray:
    """`symbols` folds each code point; those past its end are spaces. `rows` is a power of two."""
    text = np.full(len(codes) + 2, SPACE, np.uint64)
    size = 1
    for code in codes:
        symbol = symbols[code] if code < len(symbols) else SPACE
        if symbol != SKIPPED and (symbol != SPACE or text[size - 1] != SPACE):
            text[size] = symbol
            size += 1
    size += text[size - 1] != SPACE
    grams = np.empty(size * (LONGEST_GRAM + 1), np.int32)
    mask, count = np.uint64(rows - 1), 0
    word = earlier = _MIX
    for start in range(size - 1):
        state = _SEED
        for end in range(start, min(start + LONGEST_GRAM, size)):
            state = (state + text[end]) * _MIX
            state ^= state >> _HIGH_BITS
            grams[count] = state >> _HIGH_BITS & mask
            count += 1
        word = (word + text[start]) * _MIX
        word ^= word >> _HIGH_BITS
        if text[start + 1] == SPACE:
            grams[count] = word >> _HIGH_BITS & mask
            grams[count + 1] = (word + earlier * _SEED) * _MIX >> _HIGH_BITS & mask
            count += 2
            word, earlier = _MIX, word
    return grams[:count]


@kernel()
def sum_weights(grams: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The sum of the grams' rows, over the root of their number."""
    scores = np.zeros(weights.shape[1], np.float32)
    for gram in grams:
        for label in range(len(scores)):
            scores[label] += weights[gram, label]
    return scores / np.float32(max(len(grams), 1) ** 0.5)


@kernel()
def learn(grams: np.ndarray, truth: int, weights: np.ndarray, rate: float) -> None:
    """One step of logistic regression."""
    scores = sum_weights(grams, weights)
    errors = np.exp(scores - scores.max())
    errors /= errors.sum()
    errors[truth] -= 1
    errors *= np.float32(rate / max(len(grams), 1) ** 0.5)
    for gram in grams:
        for label in range(len(errors)):
            weights[gram, label] -= errors[label]
