"""The five languages. spaCy imports this for every pipeline, so it stays light."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

import spacy
from spacy.attrs import LANG
from spacy.lang.lex_attrs import get_lang
from spacy.language import BaseDefaults, Language
from spacy.tokens import Doc, Span

from ..errors import InputError
from .attributes import build_getters
from .script import norms
from .words import bho, common, hi, mag, mai, ne

LANGUAGES = {"hi": "Hindi", "ne": "Nepali", "bho": "Bhojpuri", "mai": "Maithili", "mag": "Magahi"}
WORD_LISTS: dict[str, ModuleType] = {"hi": hi, "ne": ne, "bho": bho, "mai": mai, "mag": mag}

_TOKENIZER = "indoaryan.Tokenizer.v1"
_DEFAULTS = "indoaryan.Defaults.v1"


def check_language(lang: str | None) -> str:
    if lang is None or lang not in LANGUAGES:
        raise InputError(f"unknown language {lang!r}; choose one of {', '.join(LANGUAGES)}")
    return lang


def noun_chunks(doclike: Doc | Span) -> Iterator[tuple[int, int, int]]:
    """The NP spans of `doc.spans["chunks"]` that lie within a Doc or Span."""
    whole = doclike[:]
    if len(whole) and "chunks" not in whole.doc.spans:
        raise ValueError("noun_chunks needs a pipeline with a chunker: use spacy_indoaryan.load")
    for chunk in whole.doc.spans.get("chunks", ()):
        if chunk.label_ == "NP" and whole.start <= chunk.start and chunk.end <= whole.end:
            yield chunk.start, chunk.end, chunk.label


class _Defaults(BaseDefaults):
    config = spacy.util.load_config_from_str(f'[nlp]\n[nlp.tokenizer]\n@tokenizers="{_TOKENIZER}"')
    syntax_iterators = {"noun_chunks": noun_chunks}
    writing_system = {"direction": "ltr", "has_case": False, "has_letters": True}

    def __init_subclass__(cls, words: ModuleType) -> None:
        cls.stop_words = {*words.STOP_WORDS.split(), *norms(words.STOP_WORDS)}
        # Writers of the three smaller languages count in Hindi too.
        borrowed = "" if words is ne else hi.NUMBER_WORDS
        numbers = norms(common.NUMBER_WORDS + borrowed + words.NUMBER_WORDS)
        cls.lex_attr_getters = build_getters(cls.stop_words, numbers)


class HindiDefaults(_Defaults, words=hi): ...


class NepaliDefaults(_Defaults, words=ne): ...


class BhojpuriDefaults(_Defaults, words=bho): ...


class MaithiliDefaults(_Defaults, words=mai): ...


class MagahiDefaults(_Defaults, words=mag): ...


_DEFAULTS_BY_LANGUAGE: dict[str, type[BaseDefaults]] = {
    "hi": HindiDefaults,
    "ne": NepaliDefaults,
    "bho": BhojpuriDefaults,
    "mai": MaithiliDefaults,
    "mag": MagahiDefaults,
}


def apply_defaults(nlp: Language) -> Language:
    """Give one pipeline our norms, attributes and stop words; its class is left as it is."""
    lang = check_language(nlp.lang)
    defaults = nlp.Defaults = _DEFAULTS_BY_LANGUAGE[lang]
    # Replacing the getters also drops spaCy's BASE_NORMS, which would turn a danda into a dot.
    getters = {**defaults.lex_attr_getters, LANG: partial(get_lang, lang=lang)}
    vocab: Any = nlp.vocab
    vocab.lex_attr_getters.update(getters)
    vocab.get_noun_chunks = noun_chunks
    vocab.writing_system = defaults.writing_system
    return nlp


@spacy.registry.callbacks(_DEFAULTS)
def create_defaults_callback() -> Callable[[Language], Language]:
    """For `[nlp.after_creation]` in the config of a Hindi or Nepali pipeline."""
    return apply_defaults


class _IndoAryan(Language):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        apply_defaults(self)


class Bhojpuri(_IndoAryan):
    lang = "bho"
    Defaults = BhojpuriDefaults


class Maithili(_IndoAryan):
    lang = "mai"
    Defaults = MaithiliDefaults


class Magahi(_IndoAryan):
    lang = "mag"
    Defaults = MagahiDefaults


def blank(lang: str, suffixes: Path | str | None = None) -> Language:
    """A pipeline with tokens, sentences and lexical attributes, and no trained components.

    `suffixes` is a trained Nepali suffix splitter to use instead of the bundled one.
    """
    settings = {
        "tokenizer": {"@tokenizers": _TOKENIZER},
        "after_creation": {"@callbacks": _DEFAULTS},
    }
    nlp = spacy.blank(check_language(lang), config={"nlp": settings})
    if suffixes is not None and lang == "ne":
        tokenizer: Any = nlp.tokenizer
        tokenizer.load_suffixes(Path(suffixes))
    return nlp
