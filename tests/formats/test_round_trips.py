from dataclasses import replace

import conllu
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_indoaryan.corpora.formats import FORMATS, Options, bio, format_conllu
from spacy_indoaryan.corpora.formats.offsets import locate
from spacy_indoaryan.corpora.sentence import TOKEN_LAYERS, Sentence, present

TREEBANK = """\
# newpar
# sent_id = a-1
# text = रामने आम खाया।
# note = x = 1
# note = again
1-2	रामने	_	_	_	_	_	_	_	_
1	राम	राम	PROPN	NNP	Case=Acc|Number=Sing	4	nsubj	4:nsubj	Chunk=B-NP|NER=B-PER|Gloss=Ram
2	ने	ने	ADP	PSP	_	1	case	1:case	Chunk=I-NP|NER=O
3	आम	आम	NOUN	NN	_	4	obj	4:obj	Chunk=B-NP|bare
3.1	है	है	AUX	_	_	_	_	4:aux	_
4	खाया	खा	VERB	VM	Gender=Masc	0	root	0:root	Chunk=B-VGF|NER=O|SpaceAfter=No
5	।	।	PUNCT	SYM	_	4	punct	4:punct	Chunk=O|NER=O|SpaceAfter=No

"""

WORDS = st.text("कखािं।7a#_/\\<>|=,;'\"()&-", min_size=1, max_size=4)
BIO = st.sampled_from(["O", "B-NP", "I-NP", "B-PER", "I-PER", None])


@st.composite
def sentences(draw):
    words = draw(st.lists(WORDS, min_size=1, max_size=5))

    def layer(values):
        drawn = draw(st.none() | st.lists(values, min_size=len(words), max_size=len(words)))
        return drawn and present(drawn)

    chunks, names = layer(BIO), layer(BIO)
    return Sentence(
        words,
        spaces=[draw(st.booleans()) for _ in words],
        tags=layer(st.sampled_from(["NN", "N_NNP", "PP$", None])),
        upos=layer(st.sampled_from(["NOUN", "X", None])),
        lemmas=layer(WORDS.filter(lambda word: word != "_") | st.none()),
        morphs=layer(st.sampled_from(["Case=Nom|Number=Sing", None])),
        chunks=chunks and bio.repair(chunks),
        names=names and bio.repair(names),
        heads=layer(st.integers(0, len(words))),
        deprels=layer(st.sampled_from(["root", "k1"])),
        misc=layer(st.sampled_from(["Gloss=a b=c|X='", "bare", None])),
    )


@pytest.mark.parametrize("format", ["conllu", "jsonl", "docbin"])
def test_treebank_comes_back_byte_for_byte(read, round_trip, format):
    copies, losses, _ = round_trip(read(TREEBANK)[0], format, detect=True)
    assert format_conllu(copies[0]) == TREEBANK
    assert losses == []


@pytest.mark.parametrize("format", ["conllu", "ssf", "jsonl", "docbin"])
@given(sentence=sentences())
def test_rich_formats_keep_every_layer(round_trip, format, sentence):
    copies, losses, _ = round_trip([sentence], format)
    if format == "ssf" and {"((", "))"} & set(sentence.words):
        assert (copies, losses[0].action) == ([], "dropped sentence")
    else:
        assert [replace(copy, meta={}) for copy in copies] == [sentence]


@given(st.lists(sentences(), min_size=1, max_size=3))
def test_columns_keep_their_layers(round_trip, corpus):
    lost = dict.fromkeys(["spaces", "heads", "deprels", "misc"])
    assert round_trip(corpus, "columns")[0] == [replace(sentence, **lost) for sentence in corpus]


@pytest.mark.parametrize("separator", ["/", "_", "\\", "<>"])
@given(st.lists(st.tuples(WORDS, st.sampled_from(["NN", "N_NNP", "PP$"])), min_size=1))
def test_inline_keeps_words_and_tags_or_says_why_not(round_trip, separator, pairs):
    words, tags = map(list, zip(*pairs, strict=True))
    options = Options(separator=separator)
    copies, losses, _ = round_trip([Sentence(words, tags=tags)], "inline", options)
    if losses:
        assert copies == [] and any("<a" in word for word in words)
    else:
        assert [(copy.words, copy.tags) for copy in copies] == [(words, tags)]


@given(sentences())
def test_the_conllu_package_reads_what_we_write(sentence):
    (parsed,) = conllu.parse(format_conllu(sentence))
    assert [token["form"] for token in parsed] == sentence.words
    assert [token["head"] for token in parsed] == (sentence.heads or [None] * len(parsed))


@pytest.mark.parametrize("format", ["conllu", "jsonl", "docbin"])
def test_odd_whitespace_survives(round_trip, format):
    text = "एक  दो\n\u00a0तीन।"
    sentence = Sentence(["एक", "दो", "तीन", "।"], [True, True, False, True], meta={"text": text})
    assert locate(round_trip([sentence], format)[0][0])[0] == text


@pytest.mark.parametrize("format", FORMATS)
def test_each_layer_is_kept_or_reported(read, round_trip, format):
    (sentence,) = read(TREEBANK)[0]
    (copy,), losses, _ = round_trip([sentence], format, detect=True)
    layers = (*TOKEN_LAYERS, "extra_rows")
    lost = [layer for layer in layers if getattr(copy, layer) != getattr(sentence, layer)]
    comments = (copy.meta != sentence.meta) + ("sent_id" not in copy.meta)
    assert len(losses) == len(lost) + comments
    assert all(loss.line == 1 and loss.action == "left out" for loss in losses)


def test_angle_brackets_keep_glued_suffixes(round_trip):
    sentence = Sentence(["घर", "मा", "छु"], [False, True, True], ["NN", "POP", "VBF"])
    copies, losses, path = round_trip([sentence], "inline", Options(separator="<>"))
    assert path.read_text("utf-8") == "घर<NN>मा<POP> छु<VBF>\n"
    assert (copies, losses) == ([sentence], [])


@pytest.mark.parametrize("format", ["conllu", "ssf", "columns", "inline"])
@pytest.mark.parametrize("word", ["क\tख", "क\nख", "\x1b[2J"])
def test_a_word_that_would_break_the_file_is_reported(round_trip, format, word):
    good = Sentence(["घर"], tags=["NN"])
    copies, losses, _ = round_trip([Sentence([word], tags=["NN"], line=7), good], format)
    assert [copy.words for copy in copies] == [["घर"]]
    assert [(loss.action, loss.line) for loss in losses] == [("dropped sentence", 7)]
