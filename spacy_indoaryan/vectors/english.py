"""English word vectors and word frequencies, which come from outside the project."""

from pathlib import Path

import numpy as np
import spacy

from ..errors import InputError
from ..translation.translator import is_english
from .sources import load_vectors
from .tables import WordVectors, read_vec


def check_english(name: str) -> None:
    if not Path(name).exists() and not spacy.util.is_package(name):
        raise InputError(
            f"the lookup needs English vectors: run `python -m spacy download {name}`, "
            "or set INDOARYAN_ENGLISH to a pipeline's folder or a .vec file"
        )


def read_english(name: str, limit: int) -> tuple[WordVectors, np.ndarray]:
    """The commonest lower-case words that have a vector, and their Zipf frequencies."""
    import wordfreq

    check_english(name)
    frequencies = wordfreq.get_frequency_dict("en")
    if Path(name).is_file():
        table = read_vec(Path(name), 0)
        rows, matrix = table.rows, table.matrix
    else:
        vocab = load_vectors(name)
        rows = {vocab.strings[key]: row for key, row in vocab.vectors.key2row.items()}
        matrix = vocab.vectors.data
    chosen: dict[str, int] = {}
    for word in sorted(frequencies, key=lambda word: (-frequencies[word], word)):
        row = rows.get(word, rows.get(word.capitalize()))
        if row is not None and is_english(word) and not word.endswith("'s"):
            chosen[word] = row
            if len(chosen) == limit:
                break
    zipf = np.log10([frequencies[word] for word in chosen], dtype="float32") + 9
    return WordVectors(list(chosen), matrix[list(chosen.values())]), zipf
