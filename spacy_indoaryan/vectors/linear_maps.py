"""Linear maps of two sets of vectors into one space, from pairs of rows or from nothing."""

import numpy as np
from tqdm import tqdm

from ..layers.retrieval import csls, hubness, similarities, unit

Maps = tuple[np.ndarray, np.ndarray]

# The commonest words that self-learning looks at: while it searches, and for its last rounds.
SEARCH_WORDS, FINAL_WORDS = 4_000, 20_000
FINAL_ROUNDS = 3
# Self-learning hides all but this share of the similarities, which shakes it out of poor optima.
KEPT_SHARES = (0.1, 0.2, 0.4, 0.8, 1.0)
PATIENCE, MOST_ROUNDS = 10, 150


def standardize(matrix: np.ndarray) -> np.ndarray:
    """Unit length, centred, and unit length again."""
    matrix = unit(matrix)
    return unit(matrix - matrix.mean(axis=0))


def procrustes(x: np.ndarray, y: np.ndarray) -> Maps:
    """The rotations under which the paired rows agree best. The widths may differ."""
    left, _, right = np.linalg.svd(x.T @ y, full_matrices=False)
    return left, right.T


def reweighted(x: np.ndarray, y: np.ndarray) -> Maps:
    """Whiten, rotate, weigh each axis by its correlation, and undo the whitening (Artetxe)."""
    (white_x, back_x), (white_y, back_y) = _whitening(x), _whitening(y)
    left, correlations, right = np.linalg.svd((x @ white_x).T @ (y @ white_y), full_matrices=False)
    weights = np.sqrt(correlations)
    return (
        white_x @ (left * weights) @ left.T @ back_x @ left,
        white_y @ (right.T * weights) @ right @ back_y @ right.T,
    )


def self_learn(x: np.ndarray, y: np.ndarray, spelled_alike: np.ndarray) -> Maps:
    """Artetxe, Labaka and Agirre's method with no dictionary, for standardized rows.

    Their start from similarity distributions can fail, so the search also starts from the two rows
    of `spelled_alike`, the words that both sides have. The better end is kept.
    """
    rng = np.random.default_rng(0)
    size = min(SEARCH_WORDS, len(x), len(y))
    starts = [_induce(_profile(x[:size]), _profile(y[:size]), 1.0, rng)[0]]
    starts += [spelled_alike] if spelled_alike.size else []

    def improve(pairs: np.ndarray, words: int, kept: float) -> tuple[np.ndarray, float]:
        map_x, map_y = procrustes(x[pairs[0]], y[pairs[1]])
        return _induce(x[:words] @ map_x, y[:words] @ map_y, kept, rng)

    def search(pairs: np.ndarray) -> tuple[np.ndarray, float]:
        for kept in tqdm(KEPT_SHARES, "self-learning", leave=False, disable=None):
            objectives: list[float] = []
            while len(objectives) < MOST_ROUNDS and not _has_stalled(objectives):
                pairs, objective = improve(pairs, size, kept)
                objectives.append(objective)
        return pairs, objective

    pairs, _ = max(map(search, starts), key=lambda end: end[1])
    for _ in range(FINAL_ROUNDS):
        pairs, _ = improve(pairs, FINAL_WORDS, 1.0)
    return reweighted(x[pairs[0]], y[pairs[1]])


def _has_stalled(objectives: list[float]) -> bool:
    earlier = objectives[:-PATIENCE]
    return bool(earlier) and max(objectives) < max(earlier) + 1e-4


def _whitening(rows: np.ndarray) -> Maps:
    variances, axes = np.linalg.eigh(rows.T @ rows)
    spread = np.sqrt(np.maximum(variances, 1e-6 * variances.max()))
    return axes / spread @ axes.T, axes * spread @ axes.T


def _profile(rows: np.ndarray) -> np.ndarray:
    """Each word's sorted similarities within its own language, which translation roughly keeps."""
    left, spread, _ = np.linalg.svd(rows, full_matrices=False)
    return standardize(np.sort(left * spread @ left.T, axis=1))


def _induce(
    x: np.ndarray, y: np.ndarray, kept: float, rng: np.random.Generator
) -> tuple[np.ndarray, float]:
    """Each word's best match in both directions, and the mean of the best cosines."""
    matches = []
    for queries, candidates in ((x, y), (y, x)):
        best = []
        for block in csls(queries, candidates, hubness(candidates, queries)):
            if kept < 1:
                noise = np.frombuffer(rng.bytes(block.size), "uint8").reshape(block.shape)
                block -= noise >= 256 * kept
            best.append(block.argmax(axis=1))
        matches.append(np.stack([np.arange(len(queries)), np.concatenate(best)]))
    objective = np.concatenate([block.max(axis=1) for block in similarities(x, y)]).mean()
    return np.hstack([matches[0], matches[1][::-1]]), float(objective)
