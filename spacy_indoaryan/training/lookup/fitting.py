"""Fitting a lexicon's bridges, and its English vectors, to pairs of words."""

from dataclasses import replace

import numpy as np

from ...layers.arrays import sum_rows
from ...layers.retrieval import unit
from ...translation.bridge import Bridge
from ...translation.lexicon import ENGLISH, HINDI, PAIRS, Lexicon, bridge_name
from ...translation.spelling import learn_transliteration
from ...vectors.correlational import CorrNetSettings, train_corrnet
from ...vectors.linear_maps import procrustes

# For each of `PAIRS`, norms that translate each other.
WordPairs = dict[tuple[str, str], set[tuple[str, str]]]
# How far an English vector moves towards its translations' vectors.
PULL = 0.5
# A link counts as a pair if it holds this share of the links of both its words.
SURE_SHARE = 0.3


def sure_links(lexicon: Lexicon) -> WordPairs:
    found: WordPairs = {}
    for lang, hub in PAIRS:
        links = lexicon.evidence(lang, hub)[0]
        sure = links.select(links.shares.min(axis=1, initial=1) >= SURE_SHARE)
        first, second = lexicon.words(lang).norms, lexicon.words(hub).norms
        cells = zip(sure.sources.tolist(), sure.targets.tolist(), strict=True)
        found[lang, hub] = {(first[a], second[b]) for a, b in cells}
    return found


def narrow_english(lexicon: Lexicon, pairs: WordPairs, width: int) -> Lexicon:
    """Keep the directions of the English vectors that say most about the Devanagari ones."""
    x, y = paired_vectors(lexicon, _pooled(pairs, ENGLISH), ENGLISH)
    covariance = y.T @ x
    regression = np.linalg.solve(y.T @ y + np.eye(y.shape[1]), covariance)
    both = np.hstack([part / np.linalg.norm(part) for part in (covariance, regression)])
    axes = np.linalg.svd(both, full_matrices=False)[0][:, :width].astype("float32")
    return replace(lexicon, english_vectors=unit(lexicon.english_vectors @ axes))


def fit_bridges(lexicon: Lexicon, pairs: WordPairs, settings: CorrNetSettings) -> Lexicon:
    bridges = {}
    for name in dict.fromkeys(bridge_name(*pair) for pair in PAIRS):
        own = _pooled(pairs, name)
        x, y = paired_vectors(lexicon, own, ENGLISH if name == ENGLISH else HINDI)
        corrnet, means = train_corrnet(x, y, settings)
        bridges[name] = Bridge(corrnet, means, procrustes(x, y), learn_transliteration(own))
    lexicon = replace(lexicon, bridges=bridges, hubs={})
    return pull_english(lexicon, _pooled(pairs, ENGLISH))


def pull_english(lexicon: Lexicon, pairs: list[tuple[str, str]]) -> Lexicon:
    """What no map of the whole space can learn about one word goes into that word's vector."""
    pairs = [pair for pair in pairs if pair[1] in lexicon.english.ids]
    x, _ = paired_vectors(lexicon, pairs, ENGLISH)
    left, right = lexicon.bridges[ENGLISH].rotations
    rows = lexicon.english.find([english for _, english in pairs])
    pulls = unit(sum_rows(x @ left @ right.T, rows, len(lexicon.english_vectors)))
    return replace(lexicon, english_vectors=unit(lexicon.english_vectors + PULL * pulls))


def _pooled(pairs: WordPairs, name: str) -> list[tuple[str, str]]:
    return sorted({p for pair, own in pairs.items() if bridge_name(*pair) == name for p in own})


def paired_vectors(
    lexicon: Lexicon, pairs: list[tuple[str, str]], hub: str
) -> tuple[np.ndarray, ...]:
    x, y = (
        lexicon.vectors(HINDI, [a for a, _ in pairs]),
        lexicon.vectors(hub, [b for _, b in pairs]),
    )
    known = y.any(axis=1)
    return x[known], y[known]
