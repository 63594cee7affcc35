"""Bilingual lookup. Nothing is read before the first word is asked for."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import tee
from pathlib import Path

from ..bundled import FOLDER
from ..errors import InputError
from ..lang.endings import split_ending
from ..lang.script import normalize
from .dictionary import read_dictionary
from .direction import Direction
from .lexicon import Lexicon, check_direction
from .storage import FILE, find_model, read_lexicon
from .translator import Translations, Translator, is_word

# A file and when it last changed, so that an edit is seen.
Stamped = tuple[Path, int]
_BUNDLED = (FOLDER / FILE, 0)


def translate(
    words: Iterable[str],
    source: str,
    target: str,
    n: int,
    dictionary: Path | str | None,
    model: Path | str | None,
) -> Iterator[Translations]:
    source, target = check_direction(source, target)
    if isinstance(words, str):
        raise InputError("lookup_many takes an iterable of words; for one word, use lookup")
    if n < 1:
        raise InputError(f"n must be at least 1, not {n}")
    listed = _load_dictionary(_stamp(Path(dictionary)), source, target) if dictionary else {}
    words, again = tee(words)
    translator = _load_translator(_stamp_model(model), source, target)

    def entries(word: str) -> list[str]:
        norm = normalize(" ".join(word.split()))
        if norm not in listed and is_word(norm, source):
            # The model only stems to words that it has counted, and the user's may be new.
            stems = translator.direction.stem(norm), split_ending(norm, source)[0]
            norm = next((stem for stem in stems if stem in listed), norm)
        return listed.get(norm, [])

    return (
        _put_first(entries(word) if listed else [], found)[:n]
        for word, found in zip(again, translator(words), strict=True)
    )


def load_lexicon(model: Path | str | None) -> Lexicon:
    return _load_lexicon(_stamp_model(model))


def _put_first(listed: list[str], found: Translations) -> Translations:
    if not listed:
        return found
    norms = set(map(normalize, listed))
    return [(word, 1.0) for word in listed] + [x for x in found if normalize(x[0]) not in norms]


def _stamp(path: Path) -> Stamped:
    return path.absolute(), path.stat().st_mtime_ns


def _stamp_model(model: Path | str | None) -> Stamped:
    return _BUNDLED if model is None else _stamp(find_model(model) / FILE)


@lru_cache(maxsize=2)
def _load_lexicon(file: Stamped) -> Lexicon:
    return read_lexicon(file[0].parent)


@lru_cache(maxsize=18)
def _load_translator(file: Stamped, source: str, target: str) -> Translator:
    return Translator(Direction(_load_lexicon(file), source, target))


@lru_cache(maxsize=8)
def _load_dictionary(file: Stamped, source: str, target: str) -> dict[str, list[str]]:
    return read_dictionary(file[0], source, target)
