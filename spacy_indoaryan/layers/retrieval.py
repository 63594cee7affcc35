"""Nearest neighbours across two sets of unit vectors, a block of rows at a time."""

from collections.abc import Iterator

import numpy as np

NEIGHBOURS = 10
BLOCK_CELLS = 1 << 24


def unit(matrix: np.ndarray) -> np.ndarray:
    return matrix / (np.linalg.norm(matrix, axis=-1, keepdims=True) + np.float32(1e-9))


def similarities(queries: np.ndarray, candidates: np.ndarray) -> Iterator[np.ndarray]:
    step = max(1, BLOCK_CELLS // len(candidates))
    for start in range(0, len(queries), step):
        yield queries[start : start + step] @ candidates.T


def hubness(vectors: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Each vector's mean cosine with its nearest neighbours among `others`."""
    k = min(NEIGHBOURS, len(others))
    means = []
    for block in similarities(vectors, others):
        block.partition(-k, axis=1)
        means.append(block[:, -k:].mean(axis=1))
    return np.concatenate(means)


def csls(queries: np.ndarray, candidates: np.ndarray, hubs: np.ndarray) -> Iterator[np.ndarray]:
    """Cross-domain similarity local scaling, halved and less the term that a query keeps."""
    for block in similarities(queries, candidates):
        block -= hubs / 2
        yield block


def nearest(queries: np.ndarray, candidates: np.ndarray, hubs: np.ndarray, n: int) -> np.ndarray:
    """The rows of each query's best `n` candidates by CSLS, best first."""
    n = min(n, len(candidates))
    found = []
    for block in csls(queries, candidates, hubs):
        best = np.argpartition(block, -n, axis=1)[:, -n:]
        order = np.argsort(-np.take_along_axis(block, best, axis=1), axis=1)
        found.append(np.take_along_axis(best, order, axis=1))
    return np.concatenate(found)
