import json

import pytest

from spacy_indoaryan.corpora.raw import KEPT_PER_TEMPLATE, collect_raw, read_raw
from spacy_indoaryan.corpora.raw_catalogue import read_catalogue
from spacy_indoaryan.corpora.splits import sentence_key
from spacy_indoaryan.errors import InputError


@pytest.fixture
def collect(tmp_path):
    """Collect the given files as one Bhojpuri source, and return the sentences kept."""

    def run(files, held_out=(), /, **entry):
        folder = tmp_path / "sources" / "web"
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        catalogue = tmp_path / "raw.yml"
        catalogue.write_text(json.dumps({"bho": [{"source": "web", "files": ["*"]} | entry]}))
        keys = {sentence_key(text.split()) for text in held_out}
        collect_raw(catalogue, folder.parent, keys, tmp_path / "raw")
        rows = list(read_raw(tmp_path / "raw", "bho"))
        assert all(source == "web" for source, _ in rows)
        return [text for _, text in rows]

    return run


def test_sentences_keep_their_spelling_and_the_order_of_the_files(collect):
    files = {
        "b": "तू कहाँ बाड़ऽ ?",
        "a": "\ufeffडॉ. राय  अइलें।\tहम, तू गइनी।\r\n\r\n\ufeffपानी बरसल\r\n",
    }
    assert collect(files) == ["डॉ. राय अइलें।", "हम, तू गइनी।", "पानी बरसल", "तू कहाँ बाड़ऽ ?"]


def test_repeats_and_other_scripts_are_dropped_and_counted(collect, tmp_path):
    files = {"a": "हम घरे गइनी।\nRead more पढ़ीं\n* * *", "b": "हम , घरे गइनी !"}
    assert collect(files) == ["हम घरे गइनी।"]
    [report] = json.loads((tmp_path / "raw" / "report.json").read_text())["bho"]
    assert report["dropped"] == {"repeat": 1, "not Devanagari": 2}


@pytest.mark.parametrize(
    "text, held_out",
    [
        ("गाय चरत बिया।", "गाय चरत बिया"),
        ("गाय चरत बिया। बछरू सुतल बा।", "गाय चरत बिया । बछरू सुतल बा ।"),
        ("गाय चरत\nबिया।", "गाय चरत बिया"),
        ('"गाय चरत बिया।" कहके ऊ चल गइल।', "गाय चरत बिया"),
    ],
)
def test_held_out_text_is_dropped_however_it_is_cut(collect, text, held_out):
    assert collect({"a": f"भोर भइल।\n{text}\nसाँझ भइल।"}, [held_out]) == ["भोर भइल।", "साँझ भइल।"]


def test_overlapping_source_loses_sentences_that_quote_a_long_held_out_one(collect):
    long, short = "हमार करिया गाय नदी के तीरे चरत बिया", "भोर भइल"
    text = f"चरल ({long}।)\n{long}, देखऽ।\nफेर {short}।"
    assert collect({"a": text}, [long, short], overlaps=True) == [f"फेर {short}।"]


def test_undecodable_file_is_skipped_and_reported(collect, tmp_path, capsys):
    assert collect({"bad": b"\xe0\xa4", "good": "भोर भइल।"}) == ["भोर भइल।"]
    assert "1 undecodable" in capsys.readouterr().err
    assert "bad:1: not UTF-8" in (tmp_path / "raw" / "report.json").read_text()


def test_only_a_few_templated_sentences_are_kept(collect):
    stubs = [f"{chr(0x915 + number)}पुर एगो गाँव ह।" for number in range(KEPT_PER_TEMPLATE + 5)]
    kept = collect({"a": "\n".join([*stubs, "भोर भइल।"])}, templates=["एगो गाँव ह"])
    assert kept == [*stubs[:KEPT_PER_TEMPLATE], "भोर भइल।"]


def test_wrapped_lines_are_joined_but_a_heading_is_not(collect):
    text = "कहानी\nएगो राजा रहलें जिनकर महल नदी\nके किनारे रहे। ऊ रोज भोरे उठ के\nनहाए जास।\n"
    assert collect({"a": text}, kind="wrapped") == [
        "कहानी",
        "एगो राजा रहलें जिनकर महल नदी के किनारे रहे।",
        "ऊ रोज भोरे उठ के नहाए जास।",
    ]


def test_labelled_lines_of_other_languages_and_skipped_files_are_left(collect):
    files = {"a": "भोर भइल।\tBHO\nसुबह हुई।\tHIN\n", "b": "साँझ भइल।\tBHO\n"}
    assert collect(files, kind="labelled", label="BHO", skip=["b"]) == ["भोर भइल।"]


def test_web_excerpts_lose_their_cut_sentences_and_other_languages(collect):
    rows = [
        '"porn?\nempty/1"\tb\tc\ttext_show\tid',
        '\t\t\t"भोर भइल बा। चिरई बो\n..........\nत रहे। घाम कड़ा बा। हम घ"\t1',
        "\t\t\tयह घर बड़ा है।\t2",
        "\t\t\tई घर छोट बा।\t3",
    ]
    kept = collect({"a": "\n".join(rows)}, kind="hplt", own_words=["बा"], other_words=["है"])
    assert kept == ["भोर भइल बा।", "घाम कड़ा बा।", "ई घर छोट बा।"]


@pytest.mark.parametrize(
    "entry, message",
    [
        ({"files": ["*.txt"]}, "no file matches"),
        ({"kind": "poem"}, "unknown kind 'poem'"),
        ({"glob": "*"}, "not a catalogue of raw text"),
    ],
)
def test_bad_catalogue_is_explained_and_the_old_output_kept(collect, tmp_path, entry, message):
    collect({"a": "भोर भइल।"})
    with pytest.raises(InputError, match=message):
        collect({}, **entry)
    assert list(read_raw(tmp_path / "raw", "bho")) == [("web", "भोर भइल।")]


def test_catalogue_names_pinned_sources_for_all_five_languages(pytestconfig):
    pins = json.loads((pytestconfig.rootpath / "assets" / "sources.json").read_bytes())
    catalogue = read_catalogue(pytestconfig.rootpath / "configs" / "raw.yml")
    assert set(catalogue) == {"hi", "ne", "bho", "mai", "mag"}
    assert {entry.source for entries in catalogue.values() for entry in entries} <= set(pins)
