"""Token, sentence and tag scores from raw text, beside stock spaCy and the Indic NLP Library.

    pip install indic-nlp-library
    python benchmarks/raw_text.py [--corpus work/corpus] [--split test] [--no-tags]

Text. `cle-nepali` keeps its own spacing. The other corpora store none, so it is rebuilt: closing
punctuation joins the word before it, opening punctuation the word after it, quotes alternate, and
a hyphen between like words joins both. Every ten sentences are joined by spaces into one text,
so a sentence that has no final punctuation cannot be found by any tool.

Scores. Each is an F1 over exact character spans, against the corpus's original tokens. A tag
counts when its token's span and the tag are both right. Neither other tool has a tagger for
these tagsets, so their tag score is our bundled tagger run on their tokens and sentences.
Stock spaCy is `spacy.blank` with its sentencizer; it and the Indic NLP Library read Bhojpuri,
Maithili and Magahi as Hindi.

Name edges. The share of PER, LOC and ORG spans that start and end on token edges: in the tweets
of `danfe-ner` (`--split dev` reads its train file, as it has no dev), and in news, with the text of
`ebiquity-raw` and the spans of its stemmed copy. That text often has a space before a name's
ending, so it is scored again with the endings joined, as newspapers print them. The stemmed copy
cuts some names wrongly (शर् मा), which counts against every tool, and joining also makes one token
of two hyphenated names (नेपाल-भारत), which counts against ours.
"""

import argparse
from collections.abc import Callable, Iterable
from itertools import accumulate, chain, pairwise
from pathlib import Path

import spacy
from indicnlp.tokenize.indic_tokenize import trivial_tokenize
from indicnlp.tokenize.sentence_tokenize import sentence_split
from spacy.language import Language
from spacy.tokens import Doc

import spacy_indoaryan
from spacy_indoaryan.corpora.labelled import read_split
from spacy_indoaryan.corpora.sentence import Sentence
from spacy_indoaryan.lang import LANGUAGES, blank
from spacy_indoaryan.lang.script import is_blank, normalize
from spacy_indoaryan.training.retokenize import character_edges, guess_spaces

CORPORA = {"hi": "hdtb", "ne": "cle-nepali", "bho": "bmm-bho", "mai": "bmm-mai", "mag": "bmm-mag"}
SENTENCES_PER_TEXT = 10
CLOSERS = frozenset("।॥.,;:?!)]}%")
OPENERS = frozenset("([{")

Splitter = Callable[[str], list[list[str]]]


def make_splitters(lang: str) -> dict[str, Splitter]:
    nearest = "ne" if lang == "ne" else "hi"
    stock = spacy.blank(nearest)
    stock.add_pipe("sentencizer")
    return {
        "spacy_indoaryan": blank(lang).tokenizer.split_sentences,
        "stock spaCy": lambda text: [[t.text for t in sent] for sent in stock(text).sents],
        "Indic NLP Library": lambda text: [
            trivial_tokenize(sentence, nearest) for sentence in sentence_split(text, nearest)
        ],
    }


def write_out(sentence: Sentence, lang: str) -> str:
    spaces = sentence.spaces
    if spaces is None:
        spaces = guess_spaces(sentence, lang)
        in_quote = False
        for i, word in enumerate(sentence.words):
            opens, closes = word in OPENERS, word in CLOSERS
            if normalize(word) == '"':
                opens = word[0] in "“‘" or (word == '"' and not in_quote)
                closes, in_quote = not opens, opens
            if opens:
                spaces[i] = False
            elif closes and i:
                spaces[i - 1] = False
    return "".join(word + " " * space for word, space in zip(sentence.words, spaces, strict=True))


def visible(sentences: Iterable[list[str]]) -> list[list[str]]:
    kept = ([word for word in sentence if not is_blank(word)] for sentence in sentences)
    return [sentence for sentence in kept if sentence]


def find_spans(sentences: list[list[str]]) -> tuple[list[tuple], list[tuple]]:
    """The spans of the tokens and of the sentences, in characters other than whitespace."""
    edges = character_edges(list(chain.from_iterable(sentences)))
    firsts = accumulate(map(len, sentences), initial=0)
    return list(pairwise(edges)), list(pairwise(edges[first] for first in firsts))


def tag(nlp: Language, sentences: list[list[str]]) -> list[str]:
    starts = [i == 0 for sentence in sentences for i in range(len(sentence))]
    doc = Doc(nlp.vocab, words=list(chain.from_iterable(sentences)), sent_starts=starts)
    return [token.tag_ for token in nlp(doc)]


def f1(gold: set, found: set) -> str:
    return f"{200 * len(gold & found) / (len(gold) + len(found)):.1f}"


def score(corpus: list[Sentence], lang: str, split: Splitter, nlp: Language | None) -> list[str]:
    """Token, sentence and tag F1."""
    gold_sets, found_sets = [set(), set(), set()], [set(), set(), set()]
    for start in range(0, len(corpus), SENTENCES_PER_TEXT):
        batch = corpus[start : start + SENTENCES_PER_TEXT]
        gold = visible(sentence.words for sentence in batch)
        gold_tags = [
            label
            for sentence in batch
            for word, label in zip(sentence.words, sentence.tags, strict=True)
            if not is_blank(word)
        ]
        found = visible(split(" ".join(write_out(sentence, lang).strip() for sentence in batch)))
        found_tags = tag(nlp, found) if nlp else []
        for sets, sentences, tags in (gold_sets, gold, gold_tags), (found_sets, found, found_tags):
            tokens, sentence_spans = find_spans(sentences)
            layers = tokens, sentence_spans, zip(tokens, tags, strict=False)
            for seen, layer in zip(sets, layers, strict=True):
                seen.update((start, item) for item in layer)
    return list(map(f1, gold_sets, found_sets))[: 3 if nlp else 2]


def share_on_edges(named_texts: list[tuple[Sentence, str]], split: Splitter) -> str:
    on_edges = []
    for sentence, text in named_texts:
        found = set(character_edges(list(chain.from_iterable(split(text)))))
        edges = character_edges(sentence.words)
        labels = [label or "O" for label in sentence.names]
        starts = [i for i, label in enumerate(labels) if not label.startswith("I-")]
        for start, end in pairwise([*starts, len(labels)]):
            if labels[start][2:] in ("PER", "LOC", "ORG"):
                on_edges.append({edges[start], edges[end]} <= found)
    return f"{100 * sum(on_edges) / len(on_edges):.1f}%"


def read_named_texts(corpus: Path, split: str) -> dict[str, list[tuple[Sentence, str]]]:
    tweets = read_split(corpus, "danfe-ner", "test" if split == "test" else "train")
    unstemmed = {"".join(s.words): s for s in read_split(corpus, "ebiquity-raw", split)}
    news = [(s, unstemmed["".join(s.words)]) for s in read_split(corpus, "ebiquity", split)]
    return {
        "Tweets (`danfe-ner`)": [(s, write_out(s, "ne")) for s in tweets],
        "News (`ebiquity`), as stored": [(s, " ".join(raw.words)) for s, raw in news],
        "News (`ebiquity`), endings joined": [(s, write_out(raw, "ne")) for s, raw in news],
    }


def print_table(header: list[str], rows: Iterable[list[str]]) -> None:
    for row in chain([header, ["---"] * len(header)], rows):
        print("|", " | ".join(row), "|")
    print()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--corpus", type=Path, default=Path("work/corpus"))
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    parser.add_argument("--no-tags", action="store_true", help="needs no trained weights")
    options = parser.parse_args()

    rows = []
    for lang, name in CORPORA.items():
        sentences = read_split(options.corpus, name, options.split)
        if not sentences:
            parser.error(f"{options.corpus} has no {options.split} split of {name}")
        nlp = None if options.no_tags else spacy_indoaryan.load(lang)
        for tool, split in make_splitters(lang).items():
            rows.append(
                [f"{LANGUAGES[lang]} (`{name}`)", tool, *score(sentences, lang, split, nlp)]
            )
    print_table(["Language", "Tool", "Token F1", "Sentence F1", "Tag F1"][: len(rows[0])], rows)

    splitters = make_splitters("ne")
    print_table(
        ["Nepali names on token edges", *splitters],
        (
            [source, *(share_on_edges(texts, split) for split in splitters.values())]
            for source, texts in read_named_texts(options.corpus, options.split).items()
        ),
    )


if __name__ == "__main__":
    main()
