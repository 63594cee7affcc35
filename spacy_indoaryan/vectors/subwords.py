"""fastText subword vectors for all five languages in one space, trained by floret."""

import os
import random
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import srsly
from spacy.strings import StringStore
from spacy.vectors import Vectors
from tqdm import tqdm

from ..corpora.sampling import varied_passages
from ..errors import InputError
from ..files import replace_when_complete
from ..lang import blank
from ..lang.script import normalize

SENTENCES_A_LINE = 4
COMMON_WORDS = 50_000
# Fixed in floret, and needed to find the same rows again.
FLORET_HASH_SEED = 2166136261


def train_subword_vectors(
    raw: Path, suffixes: Path, config: Path, output: Path, only: list[str] | None = None
) -> None:
    """Write the table as a folder a language, for `paths.vectors`."""
    settings: Any = srsly.read_yaml(config)
    words = {lang: n for lang, n in settings.pop("words").items() if not only or lang in only}
    try:
        import floret
    except ImportError:
        raise InputError("training vectors needs floret: pip install '.[train]'") from None
    lines = [line for lang, size in words.items() for line in _sample(raw, lang, suffixes, size)]
    random.Random(0).shuffle(lines)
    with tempfile.TemporaryDirectory() as scratch:
        text = Path(scratch) / "text.txt"
        text.write_text("\n".join(lines), encoding="utf-8")
        model = floret.train_unsupervised(
            str(text),
            mode="floret",
            thread=os.cpu_count() or 1,
            verbose=2,
            **settings,
        )
    # The rows before these belong to whole words, and floret leaves them unused.
    table = np.array(model.get_input_matrix()[-settings["bucket"] :])
    vectors = Vectors(
        strings=StringStore(),
        data=table,
        name="indoaryan.vectors",
        mode="floret",
        minn=settings["minn"],
        maxn=settings["maxn"],
        hash_count=settings["hashCount"],
        hash_seed=FLORET_HASH_SEED,
        attr="NORM",
    )
    table[:] = _even_out(table, vectors.get_batch(model.words[:COMMON_WORDS]))
    with replace_when_complete(output) as draft:
        draft.mkdir()
        # spaCy only takes vectors from a pipeline of the language being trained.
        for lang in words:
            nlp = blank(lang, suffixes)
            nlp.vocab.vectors = vectors
            nlp.to_disk(draft / lang)


def _even_out(table: np.ndarray, sample: Any) -> np.ndarray:
    """Centre the words and halve the spread of their variances, on a log scale.

    A few directions would otherwise drown the rest. A word is the mean of its rows, so mapping
    the rows maps every word.
    """
    variances, axes = np.linalg.eigh(np.cov(sample, rowvar=False))
    return (table - sample.mean(axis=0)) @ (axes / np.maximum(variances, 1e-12) ** 0.25)


def _sample(raw: Path, lang: str, suffixes: Path, size: int) -> list[str]:
    """Lines of norms."""
    tokenizer: Any = blank(lang, suffixes).tokenizer
    norm = cache(normalize)
    lines, total = [], 0
    with tqdm(desc=f"{lang} text", total=size, unit="word", leave=False, disable=None) as progress:
        for passage in varied_passages(raw, lang, SENTENCES_A_LINE):
            tokens = tokenizer.split_words(" ".join(passage))[0]
            lines.append(" ".join(map(norm, tokens)))
            total += len(tokens)
            progress.update(len(tokens))
            if total >= size:
                break
    return lines * max(1, round(size / total))
