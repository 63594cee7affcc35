"""Which words of parallel sentences translate each other: IBM model 1, both ways at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..layers.arrays import ranges

ROUNDS = 6
# The weight of a word's having no counterpart.
UNALIGNED = 2e-4
# Keeps a rare word from collecting all its neighbours' translations.
SMOOTHING = 1.0
LONGEST_SENTENCE = 60


class Alignment(NamedTuple):
    """A row for each likely link: its sentence pair, its two words and its probability."""

    sentences: np.ndarray
    sources: np.ndarray
    targets: np.ndarray
    weights: np.ndarray


def align_words(pairs: Sequence[tuple[list[int], list[int]]], tension: float) -> Alignment:
    """Words are numbers. `tension` favours links between like places, for like word orders."""
    sides = [[words[:LONGEST_SENTENCE] for words in side] for side in zip(*pairs, strict=True)]
    words = [np.array([word for sentence in side for word in sentence]) for side in sides]
    lengths = [np.array([len(sentence) for sentence in side]) for side in sides]
    sentence = np.repeat(np.arange(len(pairs)), lengths[0])
    # A cell is a token of one side with a token of the other.
    widths = lengths[1][sentence]
    tokens = (
        np.repeat(np.arange(len(sentence)), widths),
        ranges((np.cumsum(lengths[1]) - lengths[1])[sentence], widths),
    )
    places = [(ranges(0 * n, n) + 0.5) / np.repeat(n, n) for n in lengths]
    prior = np.exp(-tension * abs(places[0][tokens[0]] - places[1][tokens[1]])).astype("float32")
    keys, kinds = np.unique(words[0][tokens[0]] << 32 | words[1][tokens[1]], return_inverse=True)
    owners = (keys & 0xFFFFFFFF, keys >> 32)
    weights, posteriors = prior, [prior, prior]
    for number in range(ROUNDS):
        for side in range(2):
            # Once each direction has found its feet, only links that both believe in count.
            counts = np.bincount(kinds, weights if number > 2 else posteriors[side])
            chances = counts / (np.bincount(owners[side], counts)[owners[side]] + SMOOTHING)
            scores = (chances.astype("float32")[kinds] if number else 1) * prior
            totals = np.bincount(tokens[side], scores).astype("float32") + UNALIGNED
            posteriors[side] = scores / totals[tokens[side]]
        weights = posteriors[0] * posteriors[1]
    kept = weights > 0.02
    first, second = (side[kept] for side in tokens)
    return Alignment(sentence[first], words[0][first], words[1][second], weights[kept])
