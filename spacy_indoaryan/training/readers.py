"""spaCy readers for any corpus file that `convert` reads, for classed texts and for raw text."""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import srsly
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry
from spacy.vocab import Vocab

from ..components.encoder import LANGUAGE_KEY
from ..corpora.formats import read_sentences
from ..corpora.formats.docs import to_doc
from ..corpora.sampling import varied_passages
from ..corpora.sentence import Sentence
from ..lang import blank

Reader = Callable[[Language], Iterator[Example]]
LONGEST_RAW_SENTENCE = 40


@registry.readers("indoaryan.Corpus.v1")
def create_corpus(
    path: str,
    limit: int = 0,
    lang: str | None = None,
    features: list[str] | None = None,
    give_tags: bool = False,
) -> Reader:
    """A sentence an Example, in the file's own tokens.

    `limit` takes a fixed random sample, `features` keeps only those morphological features, and
    `give_tags` shows the model the gold tags.
    """

    def read(nlp: Language) -> Iterator[Example]:
        sentences = list(read_sentences(Path(path)))
        if limit:
            random.Random(0).shuffle(sentences)
        for sentence in sentences[: limit or None]:
            if features is not None:
                sentence = _keep_features(sentence, features)
            predicted = bare_doc(sentence, nlp.vocab, give_tags)
            if lang:
                predicted.user_data[LANGUAGE_KEY] = lang
            yield Example(predicted, to_doc(sentence, nlp.vocab))

    return read


@registry.readers("indoaryan.JoinedCorpora.v1")
def join_corpora(corpora: dict[str, Any]) -> Reader:
    return lambda nlp: (example for read in corpora.values() for example in read(nlp))


@registry.readers("indoaryan.ClassedTexts.v1")
def create_classed_texts(path: str, words: int = 0) -> Reader:
    """JSON Lines with `text` and `label`. `words` keeps only the start of a long text."""

    def read(nlp: Language) -> Iterator[Example]:
        records: list[Any] = list(srsly.read_jsonl(path))
        labels = sorted({record["label"] for record in records})
        for record in records:
            doc = nlp.make_doc(" ".join(record["text"].split()[: words or None]))
            reference = Doc(nlp.vocab, [token.text for token in doc])
            reference.cats = {label: float(label == record["label"]) for label in labels}
            yield Example(doc, reference)

    return read


@registry.readers("indoaryan.RawText.v1")
def create_raw_text(path: str, languages: list[str], skip: int = 0, limit: int = 0) -> Reader:
    """Sentences from the `convert` step's raw text, taking the languages in turn."""

    def sentences(lang: str) -> Iterator[list[str]]:
        tokenizer: Any = blank(lang).tokenizer
        for (text,) in islice(varied_passages(Path(path), lang, sentences=1), skip, None):
            yield tokenizer.split_words(text)[0][:LONGEST_RAW_SENTENCE]

    def read(nlp: Language) -> Iterator[Example]:
        turns = zip(*(cycle(sentences(lang)) for lang in languages), strict=True)
        for words in islice((words for turn in turns for words in turn), limit or None):
            doc = Doc(nlp.vocab, words)
            yield Example(doc, doc)

    return read


def bare_doc(sentence: Sentence, vocab: Vocab, with_tags: bool = False) -> Doc:
    tags = sentence.tags if with_tags else None
    return to_doc(Sentence(sentence.words, sentence.spaces, tags), vocab)


def _keep_features(sentence: Sentence, features: list[str]) -> Sentence:
    def kept(morph: str | None) -> str:
        items = (morph or "").split("|")
        return "|".join(item for item in items if item.partition("=")[0] in features)

    return replace(sentence, morphs=[*map(kept, sentence.morphs)] if sentence.morphs else None)
