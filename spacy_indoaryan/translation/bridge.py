"""What is learned from a dictionary: two shared spaces, and how words are transliterated."""

from dataclasses import dataclass

import numpy as np
from thinc.api import Model

from ..layers.corrnet import encode
from ..layers.retrieval import unit

SPACES = ("corrnet", "procrustes")


@dataclass
class Bridge:
    """Side 0 is always in Devanagari, and side 1 is English or Hindi."""

    corrnet: Model
    code_means: np.ndarray
    rotations: tuple[np.ndarray, np.ndarray]
    transliteration: np.ndarray

    def project(self, side: int, vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Unit vectors in each of `SPACES`. A word with no vector stays at zero."""
        codes = encode(self.corrnet, side, vectors) - self.code_means[side]
        return unit(codes * vectors.any(axis=1, keepdims=True)), unit(
            vectors @ self.rotations[side]
        )
