"""Word vectors from wherever a user has them."""

from pathlib import Path
from typing import Any

import numpy as np
import spacy

from ..errors import InputError
from ..lang import LANGUAGES
from .tables import WordVectors, from_subwords, read_vec


def read_any(name: str, limit: int) -> WordVectors:
    """A language code, a fastText .bin, a text file of vectors, or a pipeline's folder or name."""
    path = Path(name)
    if name in LANGUAGES:
        return _read_bundled(name, limit)
    if path.is_file():
        return (
            _read_fasttext(path, limit) if path.suffix.lower() == ".bin" else read_vec(path, limit)
        )
    vocab = load_vectors(name)
    if vocab.vectors.mode == "floret":
        if vocab.lang not in LANGUAGES:
            raise InputError("floret vectors have no word list; export them as a .vec file", name)
        return _read_bundled(vocab.lang, limit, vocab.vectors)
    # Pruned vectors give several words one row, which belongs to the first.
    keys = {row: key for key, row in reversed(vocab.vectors.key2row.items())}
    rows = [row for row in sorted(keys) if len(vocab.strings[keys[row]].split()) == 1][:limit]
    return WordVectors([vocab.strings[keys[row]] for row in rows], vocab.vectors.data[rows])


def load_vectors(name: str) -> Any:
    """A pipeline's vocab, without its components."""
    if not (Path(name) / "config.cfg").is_file() and not spacy.util.is_package(name):
        raise InputError(f"not a file, a spaCy pipeline or one of {', '.join(LANGUAGES)}", name)
    vocab = spacy.load(name, config={"nlp.pipeline": [], "nlp.disabled": []}).vocab
    if not vocab.vectors.size:
        raise InputError("this pipeline has no word vectors", name)
    return vocab


def _read_bundled(lang: str, limit: int, subwords: Any = None) -> WordVectors:
    from ..translation import load_lexicon

    lexicon = load_lexicon(None)
    ids = [word for word in lexicon.candidates(lang).ids.tolist() if lexicon.zipf[lang][word]][
        :limit
    ]
    norms = [lexicon.devanagari.norms[word] for word in ids]
    table = from_subwords(lexicon.subwords if subwords is None else subwords, norms)
    return WordVectors([lexicon.spelling(lang, word) for word in ids], table.matrix)


def _read_fasttext(path: Path, limit: int) -> WordVectors:
    try:
        import fasttext

        model = fasttext.load_model(str(path))
    except ImportError:
        raise InputError("reading a .bin needs fastText: pip install fasttext", path) from None
    except ValueError:
        raise InputError("not a fastText model", path) from None
    words = model.get_words(on_unicode_error="replace")[:limit]
    return WordVectors(words, np.stack([model.get_word_vector(word) for word in words]))
