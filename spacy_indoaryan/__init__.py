"""spaCy pipelines for Nepali, Bhojpuri, Maithili, Magahi and Hindi."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from spacy.language import Language

__all__ = ["blank", "load"]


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
