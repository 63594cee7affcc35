import json
import os
import subprocess
import sys
from itertools import pairwise

import conllu
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

import spacy_indoaryan
from spacy_indoaryan.annotation import annotator
from spacy_indoaryan.annotation.pieces import MAX_PIECE, cut_pieces
from spacy_indoaryan.corpora.formats import read_sentences
from spacy_indoaryan.errors import InputError
from spacy_indoaryan.lang import blank

TEXT = "  डॉ. राय पटना गइलें।\tउहाँ  पानी\nबरसत रहे।\n\n😀 तू कब अइबऽ?\n"
TOKENIZER = blank("bho").tokenizer


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "text.txt"
    path.write_bytes(TEXT.encode())
    return path


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def assert_offsets_cover(text, sentences):
    words = []
    for sentence in sentences:
        offset = sentence["offset"]
        assert text.startswith(sentence["text"], offset)
        for token in sentence["tokens"]:
            assert text[offset + token["start"] : offset + token["end"]] == token["text"]
            words.append(token["text"])
    assert "".join(words) == "".join(text.split())


def test_table_keeps_devanagari_out_of_the_aligned_columns(run):
    assert run(text="डॉ. राय पटना गइलें").stdout == (
        "<stdin>:1: डॉ. राय पटना गइलें\n"
        "  OFFSET  UPOS   TAG      CHUNK    NAME            WORD\n"
        "       0  -      -        B-NP     -               डॉ.\n"
        "       4  -      -        I-NP     -               राय\n"
        "       8  PROPN  NNP      -        B-LOCATION      पटना\n"
        "      13  -      -        -        -               गइलें\n\n"
    )


def test_jsonl_places_each_sentence_in_its_file(run, source):
    sentences = records(run("--format", "JSONL", source, "-", text="दोसर पाठ।"))
    places = [(sentence["file"], sentence["line"]) for sentence in sentences]
    assert places == [(str(source), 1), (str(source), 1), (str(source), 4), ("<stdin>", 1)]
    assert_offsets_cover(TEXT, sentences[:3])
    assert sentences[3]["offset"] == 0
    assert sentences[0]["entities"] == [
        {"start": 8, "end": 12, "label": "LOCATION", "text": "पटना"}
    ]


def test_conllu_has_offsets_in_the_file_and_running_ids(run, source):
    sentences = conllu.parse(run("-f", "conllu", source, source).stdout)
    assert [sentence.metadata["sent_id"] for sentence in sentences] == list("123456")
    for token in (token for sentence in sentences for token in sentence):
        start, end = map(int, token["misc"]["TokenRange"].split(":"))
        assert TEXT[start:end] == token["form"]
    assert (sentences[0][2]["upos"], sentences[0][2]["xpos"]) == ("PROPN", "NNP")


@pytest.mark.parametrize("suffix", ["conllu", "jsonl"])
def test_output_is_named_by_its_extension_and_reads_back(run, source, tmp_path, suffix):
    output = tmp_path / f"out.{suffix}"
    assert run(source, "-o", output).stdout == ""
    first, *_ = read_sentences(output, suffix)
    assert first.names == ["O", "O", "B-LOCATION", "O", "O"]
    assert first.chunks == ["B-NP", "I-NP", "O", "O", "O"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_windows_files_give_the_same_output(run, encoding):
    saved = TEXT.replace("\n", "\r\n").encode(encoding)
    assert run("-f", "jsonl", text=saved).stdout == run("-f", "jsonl", text=TEXT).stdout


@pytest.mark.parametrize("text", ["", " \n\n\t"])
def test_no_words_give_no_output(run, text):
    result = run(text=text)
    assert (result.exit_code, result.output) == (0, "")


@pytest.mark.parametrize(
    "format, shown", [("table", r"\x1b"), ("conllu", "\ufffd"), ("jsonl", r"\u001b")]
)
def test_control_characters_do_not_reach_the_terminal(run, format, shown):
    output = run("-f", format, text="लाल \x1b[31m रंग\x07\x9b\x7f\nबा।").stdout
    assert shown in output
    assert not set(output) & set("\x1b\x07\x9b\x7f")


def test_abbreviations_end_no_sentence(run):
    text = "जिलाध. राय आ अनुवा. सिंह अइलें।"
    assert len(records(run("-f", "jsonl", text=text))) == 3
    assert len(records(run("-f", "jsonl", "-a", "जिलाध.", "-a", "अनुवा", text=text))) == 1


@pytest.mark.parametrize(
    "text, seen",
    [
        ("namaste", "romanised or English text, first at <stdin>:1"),
        ("हम आइब।\n\nআমি আজ বাড়ি যাব না।\n" * 3, "Bengali script, first at <stdin>:3"),
        ("g]kfn ;/sf/n] cfh gofF ah]6 NofPsf] 5 .", "a legacy font (Preeti)"),
    ],
)
def test_foreign_text_is_named_once(run, text, seen):
    [note] = run(text=text).stderr.splitlines()
    assert seen in note


def test_stray_english_is_not_remarked_on(run):
    assert run(text="हम New Delhi से mobile किननी।\n\nOK").stderr == ""


def test_language_is_taken_in_any_case(run, monkeypatch):
    monkeypatch.setattr(spacy_indoaryan, "load", blank)
    for lang, words in [("HI", 3), ("Bho", 1), ("maithili", 1)]:
        [sentence] = records(run("-f", "jsonl", text="धीरे-धीरे", pipeline=["--lang", lang]))
        assert len(sentence["tokens"]) == words


def test_pipeline_with_another_tokenizer_works(run, tmp_path):
    spacy.blank("en").to_disk(tmp_path)
    assert_offsets_cover(TEXT, records(run("-f", "jsonl", text=TEXT, pipeline=["-m", tmp_path])))
    with pytest.raises(InputError, match="--abbreviation needs"):
        run("-a", "x", text=TEXT, pipeline=["-m", tmp_path])


@pytest.mark.parametrize(
    "pipeline, message",
    [
        (["--lang", "bho", "--model", "x"], "give either --lang"),
        (["--lang", "bh"], "unknown language 'bh'; choose one of hi, ne"),
        (["--model", "no/such/model"], "neither a pipeline's folder"),
        (["--model", "pytest"], "not a spaCy pipeline"),
    ],
)
def test_wrong_pipeline_is_explained(run, pipeline, message):
    with pytest.raises(InputError, match=message):
        run(text=TEXT, pipeline=pipeline)


def test_bad_input_leaves_the_old_output(run, source, tmp_path):
    broken, output = tmp_path / "broken.txt", tmp_path / "out.txt"
    broken.write_bytes(TEXT.encode() + b"\xff")
    output.write_text("old")
    with pytest.raises(InputError, match="broken.txt:5: not UTF-8"):
        run(broken, "-o", output)
    assert output.read_text() == "old"
    assert set(tmp_path.iterdir()) == {source, broken, output}


def test_input_is_never_overwritten(run, source, tmp_path):
    os.link(source, tmp_path / "link")
    for output in (source, tmp_path / "link"):
        with pytest.raises(InputError, match="also an input"):
            run(source, "-o", output)
    assert source.read_bytes() == TEXT.encode()


def command(model, *arguments):
    script = "import typer, spacy_indoaryan.cli.annotate as cli; typer.run(cli.annotate)"
    return [sys.executable, "-c", script, "--model", model, *arguments]


def test_redirected_input_is_never_overwritten(model, source):
    with source.open("rb") as text:
        result = subprocess.run(command(model, "-o", source), stdin=text, capture_output=True)
    assert result.returncode and b"also an input" in result.stderr
    assert source.read_bytes() == TEXT.encode()


def test_closed_pipe_is_quiet(model, source):
    source.write_bytes(TEXT.encode() * 2000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command(model, source), **pipes) as process:
        assert "पटना" in process.stdout.readline().decode()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_long_text_gets_the_sentences_of_the_whole(run):
    text = "".join(f'डॉ. राय {n} बेर कहलें, "चलऽ।" हम ना\nगइनी। ' for n in range(1500))
    assert len(text) > 2 * MAX_PIECE
    sentences = records(run("-f", "jsonl", text=text))
    assert [s["text"] for s in sentences] == [s.text for s in TOKENIZER(text).sents]
    assert_offsets_cover(text, sentences)
    assert sentences[-1]["line"] == 1500


@pytest.mark.parametrize("unit", ["।", "कि", "पानी ", "\n"])
def test_text_with_no_sentence_end_is_cut_and_nothing_is_lost(run, unit):
    text = "अ " + unit * (MAX_PIECE // len(unit) + 99) + "अ"
    sentences = records(run("-f", "jsonl", text=text))
    assert_offsets_cover(text, sentences)
    assert all(len(s["text"]) <= MAX_PIECE and s["text"][0] != "ि" for s in sentences)


@given(
    st.lists(st.sampled_from(["पानी", "कि", "डॉ.", "।", "?", '"', " ", "\n", "क्ष", "a"])).map(
        "".join
    ),
    st.sets(st.integers(0, 100)),
    st.integers(1, 30),
)
def test_pieces_are_bounded_and_do_not_depend_on_the_blocks(text, edges, limit):
    blocks = [text[start:end] for start, end in pairwise([0, *sorted(edges), None])]
    pieces = list(cut_pieces("text", blocks, TOKENIZER, limit))
    assert pieces == list(cut_pieces("text", [text], TOKENIZER, limit))
    assert "".join(piece.text for piece in pieces) == text
    for piece in pieces:
        assert 0 < len(piece.text) <= limit
        assert text.startswith(piece.text, piece.offset)
        assert piece.line == 1 + text.count("\n", 0, piece.offset)


def test_input_is_read_lazily_and_its_words_are_forgotten(model, monkeypatch):
    monkeypatch.setattr(annotator, "BATCH_CHARACTERS", 100)
    monkeypatch.setattr(annotator, "ZONE_STRINGS", 40)
    annotate = annotator.Annotator(annotator.Job(None, str(model)))
    strings = annotate.pipeline(None).vocab.strings
    known = len(strings)
    blocks = (f"पटना {number}। " for number in range(1000, 2000))
    results = map(annotate, annotator.batch_units(cut_pieces("text", blocks, TOKENIZER, 100)))
    assert json.loads(next(results).texts[0])["text"] == "पटना 1000।"
    assert blocks.gi_frame is not None
    for result in results:
        assert all("LOCATION" in text for text in result.texts)
        assert len(strings) < known + 100
