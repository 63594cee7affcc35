"""Turning each corpus into lessons: its own labels, and what they imply for the other layers."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from spacy.language import Language
from tqdm import tqdm

from ..components.gold import Gold
from ..components.word_annotations import NO_FEATURES, SAME_AS_WORD, lemma_rule
from ..corpora.labelled import read_split
from ..corpora.sentence import Sentence
from ..corpora.standoff import read_spanned
from ..files import replace_when_complete
from ..lang import LANGUAGES, blank
from ..lang.script import normalize
from .hints import chunk_hints, gold_name, name_hint, upos_hint
from .lessons import Course, Lesson
from .model_labelled import LAYERS, label_tokens
from .plan import Plan
from .retokenize import retokenize
from .schemes import (
    CHUNK_CORPUS,
    MAIN_CORPUS,
    MORE_TAGGED,
    NAME_CORPORA,
    PROPER_NOUNS,
    SHARED,
    UPOS_CORPUS,
    pipeline_heads,
)

# These are only taught as our tokenizer would cut them.
FOREIGN_TOKENS = ("nepali-tnt", "ebiquity-raw", "danfe-ner")
# Rarer lemma rules and feature bundles are mostly slips.
FEWEST_USES = 3


def prepare_lessons(plan: Plan) -> None:
    """Write the folders `train` and `dev`, with a file for each course."""
    with replace_when_complete(plan.lessons) as draft:
        for lang in tqdm(LANGUAGES, "lessons", leave=False, disable=None):
            nlp = blank(lang, plan.suffixes)
            for split, courses in (("train", _train_courses), ("dev", _dev_courses)):
                for name, course in courses(plan, nlp, lang):
                    if course.lessons:
                        course.write(draft / split / lang / f"{name}.msgpack")


def _train_courses(plan: Plan, nlp: Language, lang: str) -> Iterator[tuple[str, Course]]:
    def sentences(name: str) -> Iterator[Sentence]:
        for sentence in read_split(plan.corpus, name, "train"):
            ours = retokenize(sentence, nlp)
            yield ours
            if ours.words != sentence.words and name not in FOREIGN_TOKENS:
                yield sentence

    for name in [MAIN_CORPUS[lang], *MORE_TAGGED[lang]]:
        yield name, _tagged_course(plan, lang, name, list(sentences(name)))
    for name in NAME_CORPORA.get(lang, []) + ["ebiquity-raw"] * (lang == "ne"):
        # `ebiquity-raw` is `ebiquity` as it was written, so the latter can stay as it is.
        found = read_split(plan.corpus, name, "train") if name == "ebiquity" else sentences(name)
        lessons = [Lesson(s.words, {"names": [*map(gold_name, s.names or ())]}) for s in found]
        yield name, Course(lang, {"names": name.removesuffix("-raw")}, lessons)
    if lang in UPOS_CORPUS and lang != "hi":
        lessons = [Lesson(s.words, {"upos": s.upos or []}) for s in sentences(UPOS_CORPUS[lang])]
        yield UPOS_CORPUS[lang], Course(lang, {"upos": UPOS_CORPUS[lang]}, lessons)
    yield from _model_labelled_courses(plan, nlp, "train")


def _dev_courses(plan: Plan, nlp: Language, lang: str) -> Iterator[tuple[str, Course]]:
    name = MAIN_CORPUS[lang]
    lessons = [Lesson(s.words, _own_labels(s)) for s in read_split(plan.corpus, name, "dev")]
    yield name, Course(lang, {"tags": name, "chunks": name}, lessons)
    yield from _model_labelled_courses(plan, nlp, "dev")


def _own_labels(sentence: Sentence) -> dict[str, Any]:
    # BIS tags such as N_NN end in the IIIT tag of the same meaning, and share its weights.
    labels: dict[str, Any] = {
        "tags": [tag and tag.split("_")[-1].upper() for tag in sentence.tags or ()]
    }
    if sentence.chunks:
        labels["chunks"] = [label and label.replace("NULL__", "") for label in sentence.chunks]
    return labels


def _tagged_course(plan: Plan, lang: str, name: str, sentences: list[Sentence]) -> Course:
    head = "hindi-domains" if name.startswith("hindi-") else name
    heads = {"tags": head, "chunks": head, "upos": SHARED, "names": PROPER_NOUNS}
    borrows_chunks = CHUNK_CORPUS[lang] != MAIN_CORPUS[lang]
    if borrows_chunks:
        heads["chunks"] = CHUNK_CORPUS[lang]
    learned: dict[tuple[str, str | None], Gold] = {}
    if name == "hdtb":
        learned, heads["upos"] = _learn_hindi_upos(plan.corpus), UPOS_CORPUS[lang]
    lessons = []
    for sentence in sentences:
        labels = _own_labels(sentence)
        pairs = list(zip(sentence.words, labels["tags"], strict=True))
        hints = [upos_hint(word, tag, lang) for word, tag in pairs]
        labels["upos"] = hints
        if learned:
            labels["upos"] = [
                learned.get((normalize(word), tag)) or learned.get(("", tag)) or hint
                for (word, tag), hint in zip(pairs, hints, strict=True)
            ]
        labels["names"] = [name_hint(hint) for hint in hints]
        if borrows_chunks:
            labels["chunks"] = chunk_hints(labels["tags"], hints)
        if name == "hdtb":
            labels.update(_word_forms(sentence))
        lessons.append(Lesson(sentence.words, labels))
    if name == "hdtb":
        _forget_rare(lessons, "morphs", NO_FEATURES)
        _forget_rare(lessons, "lemmas", SAME_AS_WORD)
    return Course(lang, heads, lessons)


def _learn_hindi_upos(corpus: Path) -> dict[tuple[str, str | None], Gold]:
    """The UPOS that UD gives a norm with a tag, and under the norm "" a tag alone.

    UD's labelled sentences are `hdtb` dev, so they teach this table and nothing else.
    """
    tags = {tuple(s.words): s.tags for s in read_split(corpus, "hdtb", "dev")}
    counts: dict[tuple[str, str | None], Counter] = defaultdict(Counter)
    for sentence in read_split(corpus, UPOS_CORPUS["hi"], "train"):
        their_tags = tags.get(tuple(sentence.words)) or ()
        for word, upos, tag in zip(sentence.words, sentence.upos or (), their_tags, strict=False):
            counts[normalize(word), tag][upos] += 1
            counts["", tag][upos] += 1
    return {
        key: tuple(sorted(upos for upos, n in seen.items() if n >= 0.15 * seen.total()))
        for key, seen in counts.items()
    }


def _word_forms(sentence: Sentence) -> dict[str, Any]:
    unknown = [None] * len(sentence.words)
    lemmas = zip(sentence.words, sentence.lemmas or unknown, strict=True)
    return {
        "lemmas": [lemma and lemma_rule(word, lemma) for word, lemma in lemmas],
        "morphs": [features or NO_FEATURES for features in sentence.morphs or unknown],
    }


def _forget_rare(lessons: list[Lesson], layer: str, always: str) -> None:
    uses = Counter(label for lesson in lessons for label in lesson.labels[layer])
    for _, labels in lessons:
        labels[layer] = [
            x if uses[x] >= FEWEST_USES or x == always else None for x in labels[layer]
        ]


def _model_labelled_courses(plan: Plan, nlp: Language, split: str) -> Iterator[tuple[str, Course]]:
    lang = str(nlp.lang)
    for layer in LAYERS:
        lessons = []
        for text, spans in read_spanned(plan.labelled, layer, lang, split):
            doc = nlp.make_doc(text)
            lessons.append(Lesson([t.text for t in doc], {layer: label_tokens(doc, spans, layer)}))
        yield f"{layer}-{lang}", Course(lang, {layer: pipeline_heads(lang)[layer]}, lessons)
