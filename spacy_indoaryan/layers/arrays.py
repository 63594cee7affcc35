"""Array helpers shared by the layers."""

from typing import Any

import numpy as np
from thinc.api import NumpyOps

# NumPy's own BLAS multiplies about three times as fast as Thinc's default.
OPS: Any = NumpyOps(use_blis=False)


def uniform(*shape: int, fan_in: int) -> np.ndarray:
    """Starting weights that keep the variance of `fan_in` summed inputs."""
    bound = (3 / fan_in) ** 0.5
    return np.random.uniform(-bound, bound, shape).astype("float32")


def dropout_mask(shape: tuple[int, ...], rate: float) -> np.ndarray:
    """Zero with probability `rate`, and scaled elsewhere so that the mean is one."""
    threshold = round(rate * 256)
    # A random byte a cell is several times cheaper than a random float.
    noise = np.frombuffer(np.random.bytes(int(np.prod(shape))), "uint8").reshape(shape)
    return (noise >= threshold) * np.float32(256 / (256 - threshold))


def sum_rows(values: np.ndarray, rows: np.ndarray, size: int) -> np.ndarray:
    """The backward pass of `table[rows]`, for a table of `size` rows."""
    total = np.zeros((size, values.shape[1]), values.dtype)
    OPS.scatter_add(total, rows.astype("int32"), np.ascontiguousarray(values))
    return total


def ranges(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """`range(start, start + length)` for each pair, end to end."""
    return np.repeat(starts - np.cumsum(lengths) + lengths, lengths) + np.arange(lengths.sum())
