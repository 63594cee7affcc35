"""What sets one sequence labeller apart from another: where its labels live on a Doc."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np
from spacy.strings import StringStore
from spacy.tokens import Doc

from ..lang.foreign import IS_FOREIGN
from ..layers.heads import Choices
from .layout import Layout


class Annotation(ABC):
    layer: str
    bio = False
    # The token attributes that `restrict` and `write` read from the layout.
    attributes: tuple[int, ...] = (IS_FOREIGN,)

    @abstractmethod
    def read(self, doc: Doc) -> list[str | None]:
        """A label for each token, None where it is unknown."""

    def restrict(self, layout: Layout, labels: Sequence[str], scores: np.ndarray) -> None:  # noqa: B027
        """Rule labels out before decoding, by lowering the words' scores in place."""

    def choices(self, layout: Layout, labels: Sequence[str]) -> Choices | None:
        """For a layer of many labels that are decoded word by word, the few that fit each word."""
        return None

    @abstractmethod
    def write(self, layout: Layout, labels: Sequence[str], path: np.ndarray) -> None:
        """Put each word's label, given as an index into `labels`, on the Docs."""


def string_keys(strings: StringStore, values: Sequence[str]) -> np.ndarray:
    return np.array([strings.add(value) for value in values], "uint64")
