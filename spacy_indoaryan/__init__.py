"""spaCy pipelines for Nepali, Bhojpuri, Maithili, Magahi and Hindi."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from spacy.language import Language

__all__ = ["blank", "identify", "identify_many", "load", "lookup", "lookup_many"]


def load(lang: str, **options: Any) -> "Language":
    """The bundled pipeline for hi, ne, bho, mai or mag.

    Takes `disable`, `enable`, `exclude` and `config`, as `spacy.load` does.
    """
    from .bundled import read_pipeline

    return read_pipeline(lang, **options)


def blank(lang: str) -> "Language":
    """Tokens, sentences and lexical attributes for hi, ne, bho, mai or mag."""
    from . import lang as languages

    return languages.blank(lang)


def lookup(
    word: str,
    source: str,
    target: str = "en",
    n: int = 5,
    dictionary: Path | str | None = None,
    model: Path | str | None = None,
) -> list[tuple[str, float]]:
    """The likeliest `n` translations with their scores, best first; none for nonsense.

    The entries of a `dictionary` file come first. `model` is a folder that `train-lookup` wrote.
    """
    return lookup_many([word], source, target, n, dictionary, model)[0]


def lookup_many(
    words: Iterable[str],
    source: str,
    target: str = "en",
    n: int = 5,
    dictionary: Path | str | None = None,
    model: Path | str | None = None,
) -> list[list[tuple[str, float]]]:
    """`lookup` for each word, several times as fast."""
    from .translation import translate

    return list(translate(words, source, target, n, dictionary, model))


def identify(text: str) -> tuple[str, float]:
    """The text's language, as hi, ne, bho, mai, mag or "other", and the chance that it is right."""
    return identify_many([text])[0]


def identify_many(texts: Iterable[str]) -> list[tuple[str, float]]:
    """`identify` for each text."""
    from .errors import InputError
    from .identification import bundled_identifier

    if isinstance(texts, str):
        raise InputError("identify_many takes an iterable of texts; for one text, use identify")
    return [*map(bundled_identifier(), texts)]
