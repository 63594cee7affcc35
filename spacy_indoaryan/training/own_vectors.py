"""Vectors trained on one language each, mapped into one space, and set out for comparison."""

from pathlib import Path

import spacy
from spacy.vectors import Vectors

from ..files import replace_when_complete
from ..lang import blank
from ..translation.dictionary import read_dictionary
from ..vectors.alignment import align_vectors
from ..vectors.correlational import CorrNetSettings
from ..vectors.subwords import train_subword_vectors
from ..vectors.tables import WordVectors, from_subwords, read_vec, write_vec
from ..vectors.vocabulary import read_words
from .plan import Plan


def train_own_vectors(plan: Plan) -> None:
    with replace_when_complete(plan.own_embeddings) as draft:
        for lang in plan.align["languages"]:
            train_subword_vectors(plan.raw, plan.suffixes, plan.vectors, draft / lang, [lang])


def align_own_vectors(plan: Plan) -> None:
    """Write LANG.vec for both languages."""
    settings = plan.align
    languages = settings["languages"]
    tables = [_word_vectors(plan, lang, own=True) for lang in languages]
    path = settings.get("dictionary")
    dictionary = path and read_dictionary(Path(path), *languages)
    net = CorrNetSettings(**settings.get("corrnet", {}))
    aligned = align_vectors(tables[0], tables[1], settings["method"], dictionary, net)
    with replace_when_complete(plan.aligned) as draft:
        for lang, table in zip(languages, aligned, strict=True):
            write_vec(table, draft / f"{lang}.vec")


def write_word_lists(plan: Plan) -> None:
    """The first language's vectors three ways, for the same words and with no subwords."""
    lang = plan.align["languages"][0]
    tables = {
        "own": _word_vectors(plan, lang, own=True),
        "mapped": read_vec(plan.aligned / f"{lang}.vec", plan.align["words"]),
        "joint": _word_vectors(plan, lang, own=False),
    }
    with replace_when_complete(plan.word_lists) as draft:
        draft.mkdir()
        for name, table in tables.items():
            nlp = blank(lang, plan.suffixes)
            strings, keys = nlp.vocab.strings, list(table.words)
            nlp.vocab.vectors = Vectors(strings=strings, data=table.matrix, keys=keys, attr="NORM")
            nlp.to_disk(draft / name)


def _word_vectors(plan: Plan, lang: str, own: bool) -> WordVectors:
    folder = plan.own_embeddings / lang if own else plan.embeddings
    words = read_words(plan.vocabulary, lang)[: plan.align["words"]]
    return from_subwords(spacy.load(folder / lang).vocab.vectors, [word.norm for word in words])
