import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc

import spacy_indoaryan
from spacy_indoaryan import lookup, lookup_many
from spacy_indoaryan.corpora.dictionaries import Dictionary, held_out_answers, read_entries
from spacy_indoaryan.corpora.sources import fetch_sources
from spacy_indoaryan.errors import InputError
from spacy_indoaryan.translation import load_lexicon
from spacy_indoaryan.translation.lexicon import DIRECTIONS


def words(*arguments, **options):
    return [word for word, _ in lookup(*arguments, **options)]


@pytest.mark.parametrize(
    "word, source, target, expected",
    [
        ("पानी", "hi", "en", "water"),
        ("Water", "English", "HI", "पानी"),
        ("विद्यालयहरूमा", "ne", "en", "school"),
        ("अछि", "mai", "hi", "है"),
        ("पटनामे", "mai", "en", "patna"),
        ("लड़का", "hi", "bho", "लइका"),
        ("ऑर्थोडोंटिस्ट", "hi", "en", "orthodontist"),
    ],
)
def test_common_inflected_and_unseen_words(word, source, target, expected):
    assert expected in words(word, source, target, n=3)


@pytest.mark.parametrize("word", ["", " ", "।", "१२३", "water", "झठफढछघ", "क" * 500, "दो शब्द"])
def test_nonsense_gets_nothing(word):
    assert lookup(word, "hi") == []


@given(st.lists(st.text("कपानीि्ंa -\n", max_size=6), max_size=5))
def test_bulk_and_single_lookups_agree_and_are_ranked(queries):
    for query, found in zip(queries, lookup_many(queries, "hi", n=4), strict=True):
        assert found == lookup(query, "hi", n=4) == sorted(found, key=lambda pair: -pair[1])
        assert len(found) <= 4 and all(0 < score <= 1 for _, score in found)


def test_every_direction_has_a_hub_score_for_each_candidate():
    lexicon = load_lexicon(None)
    for source, target in DIRECTIONS:
        assert lexicon.hubs[f"{source}-{target}"].shape[1] == len(lexicon.candidates(target).ids)


def test_changing_a_result_does_not_change_the_next():
    lookup("पानी", "hi").clear()
    assert lookup("पानी", "hi")


@pytest.mark.parametrize("source, target", [("bho", "mai"), ("hi", "hi"), ("mr", "en")])
def test_other_directions_are_refused(source, target):
    with pytest.raises(InputError, match="one language must be hi or en"):
        lookup("पानी", source, target)


def test_a_users_dictionary_comes_first_and_an_edit_is_seen(tmp_path):
    path = tmp_path / "own.csv"
    path.write_text("पानी,aqua\nदो शब्द,two words\n", "utf-8")
    assert words("पानी", "hi", n=2, dictionary=path) == ["aqua", "water"]
    assert lookup("दो  शब्द", "hi", dictionary=path) == [("two words", 1.0)]
    assert words("पानीमा", "ne", dictionary=path)[0] == "aqua"
    assert words("AQUA", "en", "hi", dictionary=path)[0] == "पानी"


def test_the_component_looks_up_only_when_read(monkeypatch):
    nlp = spacy_indoaryan.load("mai", config={"components.translations.target": "hi"})
    with monkeypatch.context() as patched:
        patched.setattr("spacy_indoaryan.translation.translate", None)
        doc = nlp("ई नीक अछि।")
    copy = Doc(nlp.vocab).from_bytes(doc.to_bytes())
    assert copy[2]._.translations == lookup("अछि", "mai", "hi") != []


def test_the_command_reads_words_from_a_pipe(cli):
    result = cli("lookup", "-s", "hi", "-n", 1, "--jsonl", text="\ufeffपानी\r\n\r\nझठफढछघ\r\n")
    first, second = map(json.loads, result.stdout.splitlines())
    assert (first["translations"][0][0], second) == (
        "water",
        {"word": "झठफढछघ", "translations": []},
    )


def test_training_on_a_dictionary_learns_it_and_keeps_the_rest(cli, tmp_path):
    (tmp_path / "own.tsv").write_text("झमकुरिया\tlantern\nघर\tzorblet\n", "utf-8")
    command = ("train-lookup", tmp_path / "own.tsv", "-s", "bho", "-o", tmp_path / "model")
    cli(*command)
    model = {"model": tmp_path / "model", "n": 2}
    assert "lantern" in words("झमकुरिया", "bho", **model)
    assert "घर" in words("zorblet", "en", "bho", **model)
    assert "water" in words("पानी", "bho", **model)
    assert "water" in words("पानी", "ne", **model)
    with pytest.raises(InputError, match="--overwrite"):
        cli(*command)


def test_hindi_to_english_on_the_real_test_words(shared, tmp_path):
    fetch_sources(shared / "data/sources.json", tmp_path, shared / "data", ["muse-hi-en"])
    files = {"file": "*/*.0-5000.txt", "test_file": "*/*.5000-6500.txt"}
    muse = Dictionary("muse-hi-en", languages=("hi", "en"), scores=("hi-en",), **files)
    answers = held_out_answers(list(read_entries(muse, tmp_path)), "test")["hi", "en"]
    found = lookup_many([query for query, _ in answers], "hi", n=1)
    hits = [
        bool(own) and own[0][0] in right for own, (_, right) in zip(found, answers, strict=True)
    ]
    assert sum(hits) / len(hits) >= 0.5
