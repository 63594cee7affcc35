"""The labellers as spaCy factories, each with its scorer."""

from collections.abc import Callable, Iterable
from typing import Any

from spacy.language import Language
from spacy.scorer import Scorer, get_ner_prf
from spacy.tokens import Span
from spacy.training import Example
from spacy.util import registry
from thinc.api import Model

from ..lang.endings import name_base
from .labeller import SequenceLabeller
from .span_annotations import Chunks, Names
from .word_annotations import Lemmas, Morphs, Tags, Upos


def score_tags(examples: Iterable[Example], **options: Any) -> dict[str, Any]:
    return Scorer.score_token_attr(examples, "tag", **options)


def score_upos(examples: Iterable[Example], **options: Any) -> dict[str, Any]:
    return Scorer.score_token_attr(examples, "pos", **options)


def score_morphs(examples: Iterable[Example], **options: Any) -> dict[str, Any]:
    return Scorer.score_token_attr(examples, "morph", getter=lambda token, _: str(token.morph))


def score_lemmas(examples: Iterable[Example], **options: Any) -> dict[str, Any]:
    return Scorer.score_token_attr(examples, "lemma", **options)


def score_chunks(examples: Iterable[Example], **options: Any) -> dict[str, Any]:
    return Scorer.score_spans(
        examples,
        "chunks",
        getter=lambda doc, key: doc.spans.get(key, []),
        has_annotation=lambda doc: "chunks" in doc.spans,
    )


def score_names(examples: Iterable[Example], **options: Any) -> dict[str, Any]:
    return get_ner_prf(examples, **options)


SCORERS = {
    "tags": score_tags,
    "upos": score_upos,
    "morphs": score_morphs,
    "lemmas": score_lemmas,
    "chunks": score_chunks,
    "names": score_names,
}


@registry.scorers("indoaryan.Scorer.v1")
def make_scorer(layer: str) -> Callable:
    return SCORERS[layer]


def _defaults(layer: str, crf: bool = True, **settings: Any) -> dict[str, Any]:
    """A labeller with an encoder of its own, so that `nlp.add_pipe` needs no config."""
    encoder = {
        "@architectures": "indoaryan.BiLSTMEncoder.v1",
        "width": 192,
        "embed": {"@architectures": "indoaryan.WordEmbedder.v1", "width": 128},
    }
    return {
        "model": {"@architectures": "indoaryan.LabelHead.v1", "crf": crf, "tok2vec": encoder},
        "scorer": {"@scorers": "indoaryan.Scorer.v1", "layer": layer},
        **settings,
    }


@Language.factory(
    "indoaryan_tagger",
    assigns=["token.tag"],
    default_config=_defaults("tags", foreign_tag="UNK"),
    default_score_weights={"tag_acc": 1.0},
)
def make_tagger(
    nlp: Language, name: str, model: Model, foreign_tag: str, scorer: Callable | None
) -> SequenceLabeller:
    return SequenceLabeller(nlp.vocab, model, name, Tags(foreign_tag), scorer)


@Language.factory(
    "indoaryan_upos",
    assigns=["token.pos"],
    default_config=_defaults("upos", crf=False),
    default_score_weights={"pos_acc": 1.0},
)
def make_upos(nlp: Language, name: str, model: Model, scorer: Callable | None) -> SequenceLabeller:
    return SequenceLabeller(nlp.vocab, model, name, Upos(), scorer)


@Language.factory(
    "indoaryan_morphologizer",
    assigns=["token.morph"],
    default_config=_defaults("morphs", crf=False),
    default_score_weights={"morph_acc": 1.0},
)
def make_morphologizer(
    nlp: Language, name: str, model: Model, scorer: Callable | None
) -> SequenceLabeller:
    return SequenceLabeller(nlp.vocab, model, name, Morphs(), scorer)


@Language.factory(
    "indoaryan_lemmatizer",
    assigns=["token.lemma"],
    default_config=_defaults("lemmas", crf=False),
    default_score_weights={"lemma_acc": 1.0},
)
def make_lemmatizer(
    nlp: Language, name: str, model: Model, scorer: Callable | None
) -> SequenceLabeller:
    return SequenceLabeller(nlp.vocab, model, name, Lemmas(), scorer)


@Language.factory(
    "indoaryan_chunker",
    assigns=["doc.spans"],
    default_config=_defaults("chunks"),
    default_score_weights={"chunks_f": 1.0, "chunks_p": 0.0, "chunks_r": 0.0},
)
def make_chunker(
    nlp: Language, name: str, model: Model, scorer: Callable | None
) -> SequenceLabeller:
    return SequenceLabeller(nlp.vocab, model, name, Chunks(), scorer)


@Language.factory(
    "indoaryan_ner",
    assigns=["doc.ents", "token.ent_iob", "token.ent_type"],
    default_config=_defaults("names", terms=[], off=[]),
    default_score_weights={"ents_f": 1.0, "ents_p": 0.0, "ents_r": 0.0, "ents_per_type": None},
)
def make_ner(
    nlp: Language,
    name: str,
    model: Model,
    terms: list[str],
    off: list[str],
    scorer: Callable | None,
) -> SequenceLabeller:
    if not Span.has_extension("base"):
        Span.set_extension("base", getter=name_base)
    return SequenceLabeller(nlp.vocab, model, name, Names(terms, off), scorer)
