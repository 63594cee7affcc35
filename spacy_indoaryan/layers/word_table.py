"""A learned vector for each word, as the sum of two hashed rows, so no word list is kept."""

from collections.abc import Callable
from typing import Any

import numpy as np
from spacy.strings import hash_string  # type: ignore[attr-defined]
from thinc.api import Model

from .arrays import dropout_mask, sum_rows, uniform


def WordTable(width: int, rows: int, word_dropout: float) -> Model[list[str], np.ndarray]:
    """`word_dropout` hides whole words in training, so that unseen ones are no surprise."""
    return Model(
        "word_table",
        forward,
        init=init,
        dims={"nO": width, "rows": rows},
        attrs={"word_dropout": word_dropout},
        params={"E": None},
    )


def init(model: Any, X: Any = None, Y: Any = None) -> None:
    model.set_param("E", uniform(model.get_dim("rows"), model.get_dim("nO"), fan_in=2500))


def forward(model: Any, words: list[str], is_train: bool) -> tuple[np.ndarray, Callable]:
    E = model.get_param("E")
    hashes = np.fromiter(map(hash_string, words), "<u8", len(words))
    rows = hashes.view("<u4").reshape(-1, 2) % len(E)
    kept = dropout_mask((len(words), 1), model.attrs["word_dropout"]) if is_train else 1

    def backprop(d_output: np.ndarray) -> list:
        model.inc_grad("E", sum_rows(np.repeat(d_output * kept, 2, axis=0), rows.ravel(), len(E)))
        return []

    return (E[rows[:, 0]] + E[rows[:, 1]]) * kept, backprop
