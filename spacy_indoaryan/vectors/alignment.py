"""Putting any two sets of word vectors into one space."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from ..errors import InputError
from ..lang.script import LETTERS, normalize
from ..layers.corrnet import encode
from ..layers.retrieval import hubness, nearest, unit
from .correlational import CorrNetSettings, train_corrnet
from .linear_maps import procrustes, self_learn, standardize
from .tables import WordVectors

METHODS = ("corrnet", "procrustes", "self-learning")
FEWEST_VECTORS, FEWEST_PAIRS = 3, 20
# Hubness is measured against this many of the source's commonest words.
HUB_REFERENCES = 20_000

Dictionary = Mapping[str, Sequence[str]]


def align_vectors(
    source: WordVectors,
    target: WordVectors,
    method: str,
    dictionary: Dictionary | None = None,
    settings: CorrNetSettings | None = None,
) -> tuple[WordVectors, WordVectors]:
    """Both sets as unit vectors. The keys of `dictionary` are norms."""
    if method not in METHODS:
        raise InputError(f"unknown method {method!r}; choose one of {', '.join(METHODS)}")
    if min(len(source.words), len(target.words)) < FEWEST_VECTORS:
        raise InputError(f"aligning needs at least {FEWEST_VECTORS} vectors on each side")
    x, y = standardize(source.matrix), standardize(target.matrix)
    if method == "self-learning":
        common = source.words[:HUB_REFERENCES]
        alike = [(row, target.rows[word]) for row, word in enumerate(common) if word in target.rows]
        left, right = self_learn(x, y, np.array(alike).T)
        x, y = x @ left, y @ right
    else:
        pairs = [(a, b) for a, own in _answers(source, target, dictionary or {}) for b in own]
        if len(pairs) < FEWEST_PAIRS:
            raise InputError(
                f"only {len(pairs)} pairs of the dictionary have vectors on both sides, "
                f"and {method} needs {FEWEST_PAIRS}"
            )
        first, second = np.array(pairs).T
        if method == "procrustes":
            left, right = procrustes(x[first], y[second])
            x, y = x @ left, y @ right
        else:
            net, means = train_corrnet(x[first], y[second], settings or CorrNetSettings())
            x, y = encode(net, 0, x) - means[0], encode(net, 1, y) - means[1]
    return WordVectors(source.words, unit(x)), WordVectors(target.words, unit(y))


def precision(source: WordVectors, target: WordVectors, dictionary: Dictionary) -> list[float]:
    """P@1 and P@5 by CSLS, in percent. A headword with no vector counts as wrong."""
    answers = _answers(source, target, dictionary)
    if not answers:
        return [0.0, 0.0]
    hubs = hubness(target.matrix, source.matrix[:HUB_REFERENCES])
    found = nearest(source.matrix[[row for row, _ in answers]], target.matrix, hubs, 5).tolist()
    hits = [
        sum(not own.isdisjoint(rows[:n]) for (_, own), rows in zip(answers, found, strict=True))
        for n in (1, 5)
    ]
    return [100 * count / len(dictionary) for count in hits]


def is_devanagari(vectors: WordVectors) -> bool:
    common = vectors.words[:2000]
    return 2 * sum(bool(re.match(f"[{LETTERS}]", word)) for word in common) > len(common)


def _answers(
    source: WordVectors, target: WordVectors, dictionary: Dictionary
) -> list[tuple[int, set[int]]]:
    ours, theirs = (
        {normalize(word): row for row, word in reversed(list(enumerate(side.words)))}
        for side in (source, target)
    )
    return [
        (ours[word], {theirs[norm] for norm in map(normalize, others) if norm in theirs})
        for word, others in dictionary.items()
        if word in ours
    ]
