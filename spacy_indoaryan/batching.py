"""Groups of items whose sizes add up to a limit."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")


def fill_batches(
    items: Iterable[Item], size_of: Callable[[Item], int], full: int, most_items: int | None = None
) -> Iterator[list[Item]]:
    """A batch ends with the item that fills it, so nothing is read ahead."""
    batch: list[Item] = []
    size = 0
    for item in items:
        batch.append(item)
        size += size_of(item)
        if size >= full or len(batch) == most_items:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
