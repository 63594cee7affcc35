import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_indoaryan.corpora.formats import Options, base, format_jsonl, read_sentences
from spacy_indoaryan.corpora.sentence import Sentence
from spacy_indoaryan.errors import InputError

EXPECTED = [(["सीता", ",", "आई"], ["N_NNP", "RD_PUNC", "V_VM"]), (["घर", "चलो"], ["N_NN", "V_VM"])]


def spell(row, between="\n", start="", end="\n\n"):
    return "".join(
        start
        + between.join(row.format(i, *pair) for i, pair in enumerate(zip(*s, strict=True), 1))
        + end
        for s in EXPECTED
    )


COLUMNS = spell("{1}\t{2}")
CONLLU = spell("{0}\t{1}\t_\t_\t{2}\t_\t_\t_\t_\t_")
FILES = {
    "tabs": COLUMNS,
    "spaces": spell("{1}   {2}"),
    "numbered": spell("{0}\t{1}\t{2}"),
    "tag first": spell("{2}\t{1}"),
    "header": "Word\tPOS\n" + COLUMNS,
    "title": "My corpus, 2024\n\nTOKEN\tTag\n" + COLUMNS,
    "title alone": "Tagged by class seven\n\n" + COLUMNS,
    "empty column": spell("{1}\t\t{2}"),
    "commas": "word,tag\n" + spell('"{1}",{2}', end="\n,\n"),
    "semicolons": spell("{1};{2}", end="\n;\n"),
    "quoted": spell('"{1}"\t"{2}"', end="\n\t\n"),
    "conllu": CONLLU,
    "conllu in spaces": CONLLU.replace("\t", " "),
    "conllu with no gaps": CONLLU.replace("\n\n", "\n"),
    "conllu double spaced": CONLLU.replace("\n", "\n\n"),
    "ssf": spell("{0}\t{1}\t{2}", start="<Sentence id='1'>\n", end="\n</Sentence>\n"),
    **{row: spell(row, " ") for row in ("{1}/{2}", "{1}_{2}", "{1}\\{2}", "{1}<{2}>")},
    "lists": "".join(json.dumps({"tokens": w, "pos_tags": t}) + "\n" for w, t in EXPECTED),
}
SAVED = {
    "plain": str.encode,
    "bom and crlf": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "padded": lambda text: ("\n\n" + text.replace("\n", " \n") + "\n\n").encode(),
    "no last newline": lambda text: text.rstrip().encode(),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("kind", FILES)
def test_every_way_to_save_a_corpus_reads_the_same(read, kind, saved):
    sentences, _ = read(SAVED[saved](FILES[kind]))
    assert [(sentence.words, sentence.tags) for sentence in sentences] == EXPECTED


def test_columns_are_told_apart_by_content(read):
    (sentence,), losses = read("पटना\tB-LOC\tNNP\tB-NP\tPROPN\nमें\tO\tPSP\tI-NP\tADP\n")
    assert (sentence.names, sentence.chunks) == (["B-LOC", "O"], ["B-NP", "I-NP"])
    assert (sentence.tags, sentence.upos, losses) == (["NNP", "PSP"], ["PROPN", "ADP"], [])


def test_ambiguous_columns_ask_for_the_option(read):
    text = "घर\tNN\tN_NN\n"
    with pytest.raises(InputError, match=r"corpus.txt:1: 2 columns look like 'tag'.*--columns"):
        read(text)
    assert read(text, options=Options(("words", "id", "tags")))[0][0].tags == ["N_NN"]


def test_a_sentence_column_ends_sentences(read):
    sentences, _ = read("Sentence #,Word,Tag\n1,राम,B-PER\n,आया,O\n2,चलो,O\n")
    assert [sentence.names for sentence in sentences] == [["B-PER", "O"], ["O"]]


def test_a_hash_may_be_a_word(read):
    sentences, losses = read("# source = made up\n# SYM\nघर NN\n")
    assert (sentences[0].words, losses) == (["#", "घर"], [(1, "skipped: a comment")])


def test_bio_is_repaired_and_reported(read):
    (sentence,), losses = read("क\tI-PER\nख\tE-PER\nग\tI-PER\nघ\t-\nच\t-LOC\nछ\tO\n")
    assert sentence.names == ["B-PER", "I-PER", "B-PER", None, "B-LOC", "O"]
    assert losses == [(1, "repaired: the label 'I-PER' is read as 'B-PER'")]


SSF = """\
<Sentence id='7'>
1	((	NP	<fs name='NP' drel='k1:VGF'>
1.1	लड़के	NN	<fs af='लड़का,n,m,sg,3,o,0,0' name='लड़के'>
1.2	'	SYM	<fs af='',punc,,,,,,' name='''>
	))
2	।	SYM
</Sentence>

"""


def test_ssf_features_are_read_and_survive_conllu(read, round_trip):
    sentences, _ = read(SSF)
    assert sentences[0].chunks == ["B-NP", "I-NP", "O"]
    assert sentences[0].lemmas == ["लड़का", "'", None]
    assert sentences[0].morphs[0] == "Case=Acc|Gender=Masc|Number=Sing|Person=3"
    _, losses, path = round_trip(round_trip(sentences, "conllu")[0], "ssf")
    assert (path.read_text("utf-8"), losses) == (SSF, [])


def test_ssf_keeps_the_outer_chunk(read):
    (sentence,), losses = read(
        "<Sentence>\n1 (( NP\n1.1 (( JJP\n1 बड़ा JJ\n))\n2 घर NN\n))\n</Sentence>"
    )
    assert sentence.chunks == ["B-NP", "I-NP"]
    assert [line for line, _ in losses] == [3]


def test_hyderabad_conll(read):
    row = "{}\tघर\tघर\tn\tNN\tcat-n|gen-m|num-|case-d|chunkId-{}|chunkType-head\t0\tmain\t_\t_\n"
    (sentence,), _ = read(row.format(1, "NP") + row.format(2, "NP2") + row.format(3, "NP2"))
    assert sentence.chunks == ["B-NP", "B-NP", "I-NP"]
    assert (sentence.morphs[0], sentence.upos) == ("Case=Nom|Gender=Masc", None)


def test_text_without_tokens_is_cut_at_name_edges(read):
    text = '#tid: 5\nपोखरामा  छु\n[[0, 5, "LOC", "पोखरा"], [90, 95, "PER", "हरि"]]\n'
    (sentence,), losses = read(text, "offsets")
    assert (sentence.words, sentence.spaces) == (["पोखरा", "मा", "छु"], [False, True, True])
    assert sentence.names == ["B-LOC", "O", "O"]
    assert losses == [(3, "left out: a span whose offsets 90-95 do not fit the text")]


def test_a_jsonl_record_has_offsets_and_extra_fields(read):
    meta = {"file": "a.txt", "offset": 12, "text": "नई  दिल्ली"}
    sentence = Sentence(["नई", "दिल्ली"], [True, True], names=["B-LOC", "I-LOC"], meta=meta)
    assert json.loads(format_jsonl(sentence)) == meta | {
        "tokens": [{"text": "नई", "start": 0, "end": 2}, {"text": "दिल्ली", "start": 4, "end": 10}],
        "entities": [{"start": 0, "end": 10, "label": "LOC", "text": "नई  दिल्ली"}],
    }
    assert read(format_jsonl(sentence))[0] == [sentence]


@pytest.mark.parametrize(
    ("format", "bad", "good", "line", "reason"),
    [
        ("conllu", "1\tक\t_\n\n", CONLLU, 1, "3 columns, not 10"),
        ("conllu", "1 क _ _ _ _ x _ _ _\n\n", CONLLU, 1, "head 'x'"),
        ("conllu", "1 क _ _ _ _ _ _ _ _\n3 ख _ _ _ _ _ _ _ _\n\n", CONLLU, 2, "id '3'"),
        ("columns", "क\tNN\nख\tNN\tx\n\n", COLUMNS, 2, "3 columns, not 2"),
        ("inline", "क<NN><NN>\n", FILES["{1}<{2}>"], 1, "a tag has no word"),
        ("ssf", "<Sentence>\n))\n</Sentence>\n", FILES["ssf"], 2, "closes no chunk"),
        ("ssf", "<Sentence>\n1 क NN\n", FILES["ssf"], 1, "no </Sentence>"),
        ("jsonl", '{"text": \n', FILES["lists"], 1, "not one JSON value"),
        ("jsonl", '{"text": "\\ud800"}\n', FILES["lists"], 1, "half a character"),
        ("jsonl", '{"words": ["क"], "tags": []}\n', FILES["lists"], 1, "0 tags for 1 words"),
        ("jsonl", '{"text": "क", "tokens": [{"start": 0, "end": 4}]}\n', FILES["lists"], 1, "offs"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_broken_sentence_is_reported_and_the_rest_read(read, format, bad, good, line, reason):
    sentences, losses = read(bad + good, format)
    assert [(sentence.words, sentence.tags) for sentence in sentences] == EXPECTED
    assert len(losses) == 1 and losses[0][0] == line and reason in losses[0][1]


def test_without_a_report_nothing_is_dropped_silently(tmp_path):
    (tmp_path / "a.jsonl").write_text("[]\n")
    with pytest.raises(InputError, match="a.jsonl:1: the line is not a JSON object"):
        list(read_sentences(tmp_path / "a.jsonl"))


@pytest.mark.parametrize(
    ("limit", "text"),
    [("MAX_LINE_CHARACTERS", "क" * 70_000), ("MAX_SENTENCE_LINES", "क X\n" * 20)],
    ids=["line", "sentence"],
)
def test_limits_are_enforced(read, monkeypatch, limit, text):
    monkeypatch.setattr(base, limit, 10)
    with pytest.raises(InputError, match="corpus.txt:1: .* over the limit of 10"):
        read(text, "columns")


JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 4) | st.sampled_from(["", " ", "क ख", "क"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["text", "start", "end", "label", "head"]), inner)
    ),
    max_leaves=6,
)
KEYS = [
    "text",
    "tokens",
    "words",
    "entities",
    "heads",
    "spaces",
    "meta",
    "unlabelled",
    "extra_rows",
]
RECORDS = st.dictionaries(st.sampled_from(KEYS), JSON).map(
    lambda r: json.dumps({"text": "क ख"} | r)
)


@pytest.mark.parametrize("kind", ["tabs", "commas", "conllu", "ssf", "{1}<{2}>", "lists"])
@given(data=st.data())
def test_damage_gives_whole_sentences_or_a_clear_error(tmp_path_factory, kind, data):
    text = FILES[kind]
    start = data.draw(st.integers(0, len(text)))
    inserted = data.draw(st.text('\t\n <>"#(),1_', max_size=4) | RECORDS.map("\n{}\n".format))
    path = tmp_path_factory.getbasetemp() / "damaged.txt"
    path.write_text(text[:start] + inserted + text[start + data.draw(st.integers(0, 6)) :], "utf-8")
    try:
        sentences = list(read_sentences(path, report=base.Report(lambda loss: None)))
    except InputError as error:
        assert "damaged.txt" in str(error)
    else:
        for sentence in sentences:
            tokens = json.loads(format_jsonl(sentence))["tokens"]
            assert [token["text"] for token in tokens] == sentence.words
