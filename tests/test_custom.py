"""`train`, `evaluate` and `token._.confidence`, on the smoke sample under a made-up tagset."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
import spacy

import spacy_indoaryan
from spacy_indoaryan.corpora.formats import read_sentences
from spacy_indoaryan.corpora.sentence import Sentence
from spacy_indoaryan.errors import InputError
from spacy_indoaryan.training.scoring import count_matches, estimate

SAMPLE = Path(__file__).parents[1] / "assets/smoke/mirror/smoke-labelled"
QUICK = ("--from", "bho", "--steps", 30)


def retagged(*splits):
    sentences = [s for split in splits for s in read_sentences(SAMPLE / f"bho.{split}.tsv")]
    rows = (zip(s.words, s.tags, strict=True) for s in sentences)
    return "".join("".join(f"{w}\t<i>{t.lower()}\n" for w, t in row) + "\n" for row in rows)


@pytest.fixture(scope="module")
def trained(cli, tmp_path_factory):
    folder = tmp_path_factory.mktemp("custom")
    (folder / "train.tsv").write_text(retagged("train", "dev", "train"), "utf-8")
    (folder / "test.tsv").write_text(retagged("test"), "utf-8")
    result = cli("train", folder / "train.tsv", *QUICK, "-o", folder / "My model")
    assert "sentences: 22; repeats removed: 19" in result.stderr
    assert "unseen words" in result.stdout
    return folder


def scores(cli, *arguments):
    return json.loads(cli("evaluate", *arguments, "--json").stdout)


def test_a_new_tagset_is_learned_and_beats_the_baseline(cli, trained):
    (tags,) = scores(cli, trained / "test.tsv", "-m", trained / "My model")["layers"]
    assert tags["score"][0] > max(75, tags["rows"]["most frequent tag"][0][0])
    assert tags["rows"]["seen words"][1] + tags["rows"]["unseen words"][1] == tags["items"]
    assert spacy.load(trained / "My model")("सुनीता पटना गइली।")[1].tag_ == "<i>nnp"


def test_spacy_can_package_it(trained, tmp_path):
    command = ["package", trained / "My model", tmp_path, "--build", "none"]
    subprocess.run([sys.executable, "-m", "spacy", *command], check=True, capture_output=True)
    meta = json.loads((tmp_path / "bho_my_model-0.1.0/meta.json").read_text())
    assert any("indoaryan" in requirement for requirement in meta["requirements"])


def test_nothing_is_overwritten_unasked(cli, trained):
    command = ("train", trained / "train.tsv", *QUICK, "-o")
    with pytest.raises(InputError, match="add --overwrite"):
        cli(*command, trained / "My model")
    with pytest.raises(InputError, match="not written by this command"):
        cli(*command, trained, "--overwrite")
    with pytest.raises(InputError, match="also an input"):
        cli("evaluate", trained / "test.tsv", "-l", "bho", "--report", trained / "test.tsv")


def test_a_planted_slip_is_disputed_and_the_report_escapes_it(cli, trained, tmp_path):
    slip = retagged("train").replace("।\t<i>sym", "।\t<i>vm", 1)
    (tmp_path / "gold.tsv").write_text(slip, "utf-8")
    result = scores(
        cli, tmp_path / "gold.tsv", "-m", trained / "My model", "--report", tmp_path / "r"
    )
    assert (result["disputes"][0]["gold"], result["disputes"][0]["predicted"]) == (
        "<i>vm",
        "<i>sym",
    )
    assert "trained on 19 of these 19" in result["notes"][0]
    page = (tmp_path / "r").read_text("utf-8")
    assert "<i>" not in page and "&lt;i&gt;vm" in page
    assert all(
        title in page for title in ("Learning curve", "Confusion matrix", "Commonest errors")
    )


def test_upos_alone_and_partial_labels_come_out_as_tags(cli, tmp_path):
    rows = "1\tराम\t_\tPROPN\t_\t_\t_\t_\t_\tChunk=B-NP\n2\tघरे\t_\t_\t_\t_\t_\t_\t_\t_\n"
    (tmp_path / "x.conllu").write_text(
        rows + "3\tगइलें\t_\tVERB\t_\t_\t_\t_\t_\tChunk=B-V\n", "utf-8"
    )
    cli("train", tmp_path / "x.conllu", *QUICK, "-o", tmp_path / "out")
    doc = spacy.load(tmp_path / "out")("राम घरे गइलें")
    assert [(token.tag_, token.pos_) for token in doc][::2] == [("PROPN",) * 2, ("VERB",) * 2]
    assert [span.label_ for span in doc.spans["chunks"]][-1] == "V"


def test_cross_validation_scores_every_sentence_once(cli, trained, monkeypatch):
    monkeypatch.setattr("spacy_indoaryan.training.custom.tuning.FEWEST_STEPS", 15)
    result = scores(cli, trained / "train.tsv", "--from", "bho", "--folds", 2)
    assert result["layers"][0]["items"] == retagged("train", "dev").count("\t")
    assert not [note for note in result["notes"] if "trained on" in note]


def test_any_pipeline_is_scored_under_the_files_names_for_types(cli, tmp_path):
    nlp = spacy.blank("en")
    patterns = [("PERSON", "राम"), ("FACILITY", "महल"), ("DATE", "आज")]
    nlp.add_pipe("entity_ruler").add_patterns([{"label": a, "pattern": b} for a, b in patterns])
    nlp.to_disk(tmp_path / "rules")
    (tmp_path / "gold").write_text("राम B-PER\nआज O\nमहल B-LOC\nसीता B-PER\n", "utf-8")
    (names,) = scores(cli, tmp_path / "gold", "-m", tmp_path / "rules")["layers"]
    assert (names["score"][0], names["labels"]) == (80, {"PER": [1, 2, 1], "LOC": [1, 1, 1]})


def test_unknown_gold_counts_neither_way_and_the_interval_holds_the_score():
    gold = [Sentence(["a"] * 3, names=["B-X", None, "O"])] * 9 + [Sentence(["a"], names=["B-X"])]
    found = [Sentence(["a"] * 3, names=["B-X", "B-X", "O"])] * 9 + [Sentence(["a"], names=["O"])]
    counts = count_matches(gold, found, "names")
    score, low, high = estimate(counts)
    assert counts.sum(axis=0).tolist() == [9, 10, 9]
    assert low < score == 94.74 < high


def test_confidence_is_the_marginal_of_the_tag_that_a_word_has():
    nlp = spacy_indoaryan.load("bho")
    doc = nlp("राम  झपका गइलें।")
    assert doc[1]._.confidence is None
    assert doc[2]._.confidence < doc[-1]._.confidence <= 1
    total = 0
    for tag in nlp.get_pipe("tagger").labels:
        doc[2].tag_ = tag
        total += doc[2]._.confidence
    assert total == pytest.approx(1, abs=1e-4)


def test_devanagari_tags_are_tags_and_a_later_copy_corrects_an_earlier_one(cli, tmp_path):
    (tmp_path / "a.csv").write_text("Word,POS\nराम,संज्ञा\nगइलें,संज्ञा\n", "utf-8")
    (tmp_path / "b.tsv").write_text("word\ttag\nराम\t_\nगइलें\tक्रिया\n", "utf-8")
    result = cli("train", tmp_path / "a.csv", tmp_path / "b.tsv", *QUICK, "-o", tmp_path / "out")
    assert "repeats with other labels: 1" in result.stderr
    assert [t.tag_ for t in spacy.load(tmp_path / "out")("राम गइलें")] == ["संज्ञा", "क्रिया"]
