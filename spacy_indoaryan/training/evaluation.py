"""Scoring a pipeline on the dev or test splits."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import regex
from spacy.language import Language
from spacy.scorer import PRFScore
from spacy.tokens import Doc, Span

from ..components.gold import options
from ..components.span_annotations import TERMS_KEY
from ..corpora.formats.docs import to_doc
from ..corpora.labelled import read_split
from ..corpora.sentence import Sentence
from ..corpora.standoff import CharSpan, SpannedText, read_spanned
from .hints import gold_name
from .model_labelled import label_tokens
from .plan import Plan
from .schemes import MAIN_CORPUS, NAME_CORPORA, UPOS_CORPUS

CORE_TYPES = {name: name for name in ("PERSON", "LOCATION", "ORGANIZATION")}
CORE_TYPES["FACILITY"] = "LOCATION"
# Scored from raw text, as its names are given by character offsets.
RAW_TEXT_CORPUS = "danfe-ner"
MODEL_LABELLED = "model-labelled"
# Their test buckets alone are too small to judge by.
SMALL_UPOS_SETS = ("bho", "mag")
WORD_MEASURES = {"tags": "tag_", "upos": "pos_", "lemmas": "lemma_", "morphs": "morph"}

_rest_of_word = regex.compile(r"[\p{L}\p{M}\u200c\u200d]*").match


def evaluate(nlp: Language, plan: Plan, split: str) -> dict[str, dict[str, Any]]:
    """Percentages by corpus and measure. Corpora that lack the split are left out."""
    results = evaluate_corpora(nlp, plan.corpus, split)
    lang = str(nlp.lang)
    if labelled := read_spanned(plan.labelled, "names", lang, split):
        results[MODEL_LABELLED] = _score_spanned(nlp, labelled)
    for layer in ("chunks", "upos"):
        if labelled := read_spanned(plan.labelled, layer, lang, split):
            sentences = [_as_sentence(nlp, text, layer) for text in labelled]
            results[f"{MODEL_LABELLED} {layer}"] = _score_corpus(nlp, sentences, [layer], raw=False)
    if split == "test" and lang in SMALL_UPOS_SETS:
        name = UPOS_CORPUS[lang]
        if both := read_split(plan.corpus, name, "dev") + read_split(plan.corpus, name, "test"):
            results[f"{name}, dev and test"] = _score_corpus(nlp, both, ["upos"], raw=False)
    return results


def _as_sentence(nlp: Language, labelled: SpannedText, layer: str) -> Sentence:
    doc = nlp.make_doc(labelled.text)
    labels: dict[str, Any] = {layer: label_tokens(doc, labelled.spans, layer)}
    return Sentence([token.text for token in doc], **labels)


def evaluate_corpora(nlp: Language, corpus: Path, split: str) -> dict[str, dict[str, Any]]:
    lang = str(nlp.lang)
    wanted = {MAIN_CORPUS[lang]: ["tags", "chunks"]}
    if lang == "hi":
        wanted = {"hdtb": ["tags", "chunks", "lemmas", "morphs"], "ud-hindi": ["tags"]}
    if lang in UPOS_CORPUS:
        wanted[UPOS_CORPUS[lang]] = ["upos"]
    wanted.update(dict.fromkeys(NAME_CORPORA.get(lang, []), ["names"]))
    results = {}
    for name, layers in wanted.items():
        if sentences := read_split(corpus, name, split):
            results[name] = _score_corpus(nlp, sentences, layers, raw=name == RAW_TEXT_CORPUS)
    return results


def _score_corpus(
    nlp: Language, sentences: list[Sentence], layers: list[str], raw: bool
) -> dict[str, Any]:
    references = [to_doc(sentence, nlp.vocab) for sentence in sentences]
    bare = (to_doc(Sentence(s.words, s.spaces), nlp.vocab) for s in sentences)
    docs = list(nlp.pipe(doc.text if raw else doc for doc in bare))
    pairs = list(zip(docs, references, strict=True))
    scores: dict[str, Any] = {"sentences": len(sentences)}
    for layer in layers:
        if not any(getattr(sentence, layer) for sentence in sentences):
            continue
        if layer in WORD_MEASURES:
            scores[layer] = _accuracy(pairs, WORD_MEASURES[layer])
        elif layer == "chunks":
            scores[layer] = _f1(tuple(_offsets(d.spans[layer]) for d in pair) for pair in pairs)
        else:
            scores[layer] = _f1(
                (_core(_offsets(doc.ents)), _core(_in_our_types(_offsets(reference.ents))))
                for doc, reference in pairs
            )
    return scores


def _score_spanned(nlp: Language, labelled: list[SpannedText]) -> dict[str, Any]:
    """Names from raw text. Outside Nepali, a joined case ending counts as part of the span."""
    pairs = []
    right_bases = []
    for doc, (text, spans) in zip(nlp.pipe(s.text for s in labelled), labelled, strict=True):
        gold = {(start, _word_end(nlp, text, end), label): end for start, end, label in spans}
        found = [*doc.ents, *doc.spans.get(TERMS_KEY, ())]
        pairs.append((_offsets(found), set(gold)))
        for span in found:
            key = (span.start_char, span.end_char, span.label_)
            if key in gold and span.label_ in CORE_TYPES:
                right_bases.append(span._.base == text[span.start_char : gold[key]])
    by_type: dict[str, PRFScore] = defaultdict(PRFScore)
    for predicted, expected in pairs:
        for label in {span[2] for span in predicted | expected}:
            by_type[label].score_set(
                *({s for s in side if s[2] == label} for side in (predicted, expected))
            )
    return {
        "sentences": len(labelled),
        "names": _f1((_core(predicted), _core(expected)) for predicted, expected in pairs),
        "all types": _f1(pairs),
        "bases": _percent(sum(right_bases) / max(len(right_bases), 1)),
        "by type": {label: [s.tp, s.fp, s.fn] for label, s in sorted(by_type.items())},
    }


def type_f1(counts: Iterable[list[int]]) -> float:
    """The F1 of pooled `by type` entries."""
    totals = [sum(column) for column in zip(*counts, strict=True)] or [0, 0, 0]
    return _percent(PRFScore(tp=totals[0], fp=totals[1], fn=totals[2]).fscore)


def _word_end(nlp: Language, text: str, end: int) -> int:
    rest = _rest_of_word(text, end)
    return rest.end() if rest and nlp.lang != "ne" else end


def _accuracy(pairs: list[tuple[Doc, Doc]], attribute: str) -> float:
    right = [
        str(getattr(ours, attribute)) == str(getattr(theirs, attribute))
        for doc, reference in pairs
        for ours, theirs in zip(doc, reference, strict=True)
    ]
    return _percent(sum(right) / len(right))


def _f1(pairs: Iterable[tuple[set[CharSpan], ...]]) -> float:
    score = PRFScore()
    for predicted, expected in pairs:
        score.score_set(predicted, expected)
    return _percent(score.fscore)


def _offsets(spans: Iterable[Span]) -> set[CharSpan]:
    return {(span.start_char, span.end_char, span.label_) for span in spans}


def _core(spans: Iterable[CharSpan]) -> set[CharSpan]:
    return {(start, end, CORE_TYPES[label]) for start, end, label in spans if label in CORE_TYPES}


def _in_our_types(spans: Iterable[CharSpan]) -> Iterator[CharSpan]:
    for start, end, label in spans:
        yield start, end, options(gold_name(f"B-{label}"))[0][2:]


def _percent(share: float) -> float:
    return round(100 * share, 2)
