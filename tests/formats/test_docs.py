from dataclasses import replace

from spacy.tokens import Doc, DocBin, Span
from spacy.vocab import Vocab

from spacy_indoaryan.corpora.formats.docs import from_doc, to_doc
from spacy_indoaryan.corpora.sentence import Sentence

SENTENCE = Sentence(
    ["हरि", "पोखरा", "गयो", "।"],
    [True, True, False, True],
    tags=["NNP", "NNP", "VBF", None],
    upos=["PROPN", "PROPN", "VERB", "PUNCT"],
    chunks=["B-NP", "B-NP", "B-VGF", "O"],
    names=["B-PER", None, "O", "O"],
    heads=[3, 3, 0, 3],
    deprels=["nsubj", "obl", "root", "punct"],
)


def test_unknown_names_are_missing_not_outside():
    doc = to_doc(SENTENCE, Vocab())
    assert [token.ent_iob_ for token in doc] == ["B", "", "O", "O"]
    assert [span.label_ for span in doc.spans["chunks"]] == ["NP", "NP", "VGF"]
    assert list(from_doc(doc)) == [replace(SENTENCE, meta={"text": "हरि पोखरा गयो।"})]


def test_broken_heads_do_not_split_the_sentence():
    assert len(list(to_doc(replace(SENTENCE, heads=[2, 1, 0, 3]), Vocab()).sents)) == 1


def test_whitespace_tokens_become_spacing():
    words = [" ", "नई", "\n", "दिल्ली", "।", "\n\n", "चलो"]
    doc = Doc(Vocab(), words, [False] * 7, sent_starts=[True, *[False] * 5, True])
    doc.ents = [Span(doc, 1, 4, "LOC")]
    first, second = from_doc(doc)
    assert (first.words, first.spaces) == (["नई", "दिल्ली", "।"], [True, False, True])
    assert (first.names, first.meta["text"]) == (["B-LOC", "I-LOC", "O"], "नई\nदिल्ली।")
    assert (first.start, doc.text[second.start :]) == (1, "चलो")


def test_spacy_reads_our_docbin(round_trip):
    _, _, path = round_trip([SENTENCE], "docbin")
    (doc,) = DocBin().from_disk(path).get_docs(Vocab())
    assert [(token.tag_, token.head.i) for token in doc[:2]] == [("NNP", 2), ("NNP", 2)]
    assert [(entity.text, entity.label_) for entity in doc.ents] == [("हरि", "PER")]
    assert len(doc.spans["chunks"]) == 3
