"""A bounded cache of vectors, one for each word type."""

from collections.abc import Callable
from threading import Lock

import numpy as np


class RowCache:
    """Starts afresh when it is full, or when the `version` of what it caches changes."""

    def __init__(self, capacity: int):
        self.capacity = capacity
        self._rows: dict[int, int] = {}
        self._table = np.empty((0, 0), "float32")
        self._version: object = None
        self._lock = Lock()

    def __reduce__(self) -> tuple:
        return RowCache, (self.capacity,)

    def get(
        self, keys: list[int], compute: Callable[[list[int]], np.ndarray], version: object
    ) -> np.ndarray:
        """A row for each of the distinct `keys`; `compute` gives those not seen yet."""
        if len(keys) > self.capacity:
            return compute(keys)
        with self._lock:
            if version != self._version or len(self._rows) + len(keys) > self.capacity:
                self._rows, self._version = {}, version
            rows = self._rows
            if new := [key for key in keys if key not in rows]:
                computed = compute(new)
                if not rows:
                    self._table = np.empty((self.capacity, computed.shape[1]), computed.dtype)
                first = len(rows)
                self._table[first : first + len(new)] = computed
                rows.update(zip(new, range(first, first + len(new)), strict=True))
            return self._table.take([rows[key] for key in keys], axis=0)
