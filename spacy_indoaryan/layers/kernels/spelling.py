"""Comparing a word's spelling with a whole vocabulary's, and with one other word's."""

import numpy as np

from .compiling import kernel

# Letters are numbered from 1, and 0 is none.
LETTERS = 28


@kernel()
def shortlist(
    meaning: np.ndarray,
    grams: np.ndarray,
    starts: np.ndarray,
    postings: np.ndarray,
    sizes: np.ndarray,
    balance: float,
    found: np.ndarray,
    overlap: np.ndarray,
) -> None:
    """Fills the rows of `found` with the best words by meaning, by shared grams and by both.

    `postings[starts[g] : starts[g + 1]]` are the words with gram g, and `sizes` counts each word's
    grams. `overlap` is left holding every word's Dice coefficient.
    """
    overlap[:] = 0
    for gram in grams:
        for word in postings[starts[gram] : starts[gram + 1]]:
            overlap[word] += 2
    own, weight = np.float32(len(grams)), np.float32(balance)
    for word in range(len(overlap)):
        overlap[word] /= sizes[word] + own
    _best(meaning, found[0])
    _best(overlap, found[1])
    for word in range(len(overlap)):
        meaning[word] += weight * overlap[word]
    _best(meaning, found[2])


@kernel()
def _best(scores: np.ndarray, best: np.ndarray) -> None:
    kept = np.full(len(best), -np.inf, scores.dtype)
    best[:] = 0
    for start in range(0, len(scores), 64):
        block, floor = scores[start : start + 64], kept[-1]
        # Counting vectorises, and most blocks hold nothing good enough.
        better = 0
        for i in range(len(block)):
            better += block[i] > floor
        for i in range(len(block) if better else 0):
            if block[i] > kept[-1]:
                place = len(best) - 1
                while place and kept[place - 1] < block[i]:
                    kept[place], best[place] = kept[place - 1], best[place - 1]
                    place -= 1
                kept[place], best[place] = block[i], start + i


@kernel()
def spell(
    sounds: np.ndarray, letters: np.ndarray, table: np.ndarray, uses: np.ndarray
) -> np.ndarray:
    """For each row, the log chance of the likeliest way that its sounds spell its letters.

    Rows end at their first 0. `table[sound, a, b]` scores a sound written as up to two letters,
    and sound 0 a letter with no sound. If `uses` is not empty, the steps taken are counted in it.
    """
    scores = np.empty(len(sounds), np.float32)
    best = np.empty((sounds.shape[1] + 1, letters.shape[1] + 1), np.float32)
    moves = np.empty(best.shape, np.int8)
    for row in range(len(sounds)):
        said, written = sounds[row], letters[row]
        height, width = int(np.count_nonzero(said)), int(np.count_nonzero(written))
        for i in range(height + 1):
            for j in range(width + 1):
                score, move = np.float32(-np.inf if i or j else 0), 0
                if j:
                    score, move = best[i, j - 1] + table[0, written[j - 1], 0], 3
                for size in range(min(j, 2) + 1 if i else 0):
                    first = written[j - size] if size else 0
                    second = written[j - 1] if size == 2 else 0
                    option = best[i - 1, j - size] + table[said[i - 1], first, second]
                    if option > score:
                        score, move = option, size
                best[i, j], moves[i, j] = score, move
        scores[row] = best[height, width]
        i, j = height, width
        while len(uses) and (i or j):
            silent = moves[i, j] == 3
            size = 1 if silent else moves[i, j]
            first, second = written[j - size] if size else 0, written[j - 1] if size == 2 else 0
            uses[0 if silent else said[i - 1], first, second] += 1
            i, j = i - (not silent), j - size
    return scores
