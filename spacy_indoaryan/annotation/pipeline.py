"""Loading the pipeline that the user names."""

from collections.abc import Sequence
from pathlib import Path

import spacy
from spacy.language import Language

from ..errors import InputError
from ..lang import LANGUAGES, check_language
from ..lang.tokenizer import Tokenizer

_CODES = {name.lower(): code for code, name in LANGUAGES.items()}


def language_code(name: str) -> str:
    """From a code or an English name, in any letter case."""
    name = name.strip().lower()
    return check_language(_CODES.get(name, name))


def load_pipeline(lang: str | None, model: str | None) -> Language:
    """A bundled pipeline by language, or any other by folder or package."""
    if lang is not None and model is None:
        from .. import load

        return load(language_code(lang))
    if model is None or lang is not None:
        raise InputError(f"give either --lang ({', '.join(LANGUAGES)}) or --model")
    if (Path(model) / "config.cfg").is_file():
        return spacy.load(Path(model))
    if spacy.util.is_package(model):
        try:
            return spacy.load(model)
        except (AttributeError, ImportError, TypeError):
            raise InputError("this package is not a spaCy pipeline", model) from None
    raise InputError("neither a pipeline's folder (with config.cfg) nor an installed one", model)


def add_abbreviations(nlp: Language, abbreviations: Sequence[str]) -> Language:
    if abbreviations:
        if not isinstance(nlp.tokenizer, Tokenizer):
            raise InputError("--abbreviation needs a pipeline with spacy_indoaryan's tokenizer")
        try:
            nlp.tokenizer.add_abbreviations(abbreviations)
        except ValueError as error:
            raise InputError(str(error)) from None
    return nlp
