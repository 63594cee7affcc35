"""How often the words of two languages were aligned to each other."""

from functools import cached_property

import numpy as np

_SHIFT = 32
_MASK = (1 << _SHIFT) - 1


class Links:
    """A sparse matrix of counts, by the numbers of the two words. Repeated cells add up."""

    def __init__(self, sources: np.ndarray, targets: np.ndarray, counts: np.ndarray):
        self.keys, cells = np.unique(_keys(sources, targets), return_inverse=True)
        self.counts = np.bincount(cells, counts, len(self.keys)).astype("float32")
        self.sources, self.targets = self.keys >> _SHIFT, self.keys & _MASK

    @classmethod
    def joined(cls, *parts: "Links") -> "Links":
        columns = zip(*(part.columns() for part in parts), ([], [], []), strict=True)
        return cls(*map(np.concatenate, columns))

    def columns(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        return self.sources, self.targets, self.counts

    def flipped(self) -> "Links":
        return Links(self.targets, self.sources, self.counts)

    def select(self, kept: np.ndarray) -> "Links":
        return Links(*(column[kept] for column in self.columns()))

    @cached_property
    def shares(self) -> np.ndarray:
        """Each cell's share of its source's links and of its target's, less for rare words."""
        totals = [np.bincount(ids, self.counts)[ids] for ids in (self.sources, self.targets)]
        return (self.counts / (np.array(totals) + 1)).T.astype("float32")

    @cached_property
    def ranks(self) -> np.ndarray:
        """Each cell's place among its source's links, 0 for the commonest."""
        ranks = np.empty(len(self.keys), "intp")
        order = np.lexsort((-self.counts, self.sources))
        ranks[order] = np.arange(len(order)) - np.searchsorted(self.sources, self.sources)
        return ranks

    def best(self, size: int, n: int) -> np.ndarray:
        """The `n` commonest targets of each of `size` sources, and -1 where there are fewer."""
        table = np.full((size, n), -1, "int32")
        top = self.ranks < n
        table[self.sources[top], self.ranks[top]] = self.targets[top]
        return table

    def evidence(self, sources: np.ndarray, targets: np.ndarray) -> np.ndarray:
        """The roots of both shares of each pair, which are zero for a pair with no link."""
        if not len(self.keys):
            return np.zeros((len(sources), 2), "float32")
        keys = _keys(sources, targets)
        cells = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        return np.sqrt(self.shares[cells] * (self.keys[cells] == keys)[:, None])


def _keys(sources: np.ndarray, targets: np.ndarray) -> np.ndarray:
    return sources.astype("int64") << _SHIFT | targets.astype("int64")
