from itertools import count
from pathlib import Path

import pytest

from spacy_indoaryan.corpora.name_types import ALL_TYPES
from spacy_indoaryan.corpora.raw import read_raw
from spacy_indoaryan.corpora.splits import bucket, sentence_key
from spacy_indoaryan.corpora.standoff import (
    HEADER,
    attach_labels,
    key_digest,
    read_spanned,
    read_standoff,
    text_checksum,
)
from spacy_indoaryan.errors import InputError


def sentence_in(split):
    texts = ("पटना " + "ह" * size for size in count(1))
    return next(text for text in texts if bucket(sentence_key([text])) == split)


def row(split, text):
    digest = key_digest(sentence_key([text]))
    return f"{split}\tweb\t{digest}\t{text_checksum(text)}\t0-4:LOCATION"


def attach(folder, rows):
    raw, labels = folder / "raw", folder / "labels" / "names"
    raw.mkdir()
    labels.mkdir(parents=True)
    train, test = sentence_in("train"), sentence_in("test")
    (raw / "bho.tsv").write_text(f"web\t{train}\nweb\t{test}\n", "utf-8")
    (raw / "hi.tsv").write_text(f"web\t{test} ।\n", "utf-8")
    (labels / "bho.tsv").write_text("\r\n".join([HEADER, *rows, ""]), "utf-8-sig")
    attach_labels(labels.parent, raw, folder / "labelled")


def test_labels_find_their_text_and_test_sentences_leave_all_raw_text(tmp_path):
    train, test = sentence_in("train"), sentence_in("test")
    attach(tmp_path, [row("train", train), row("test", test)])
    found = read_spanned(tmp_path / "labelled", "names", "bho", "test")
    assert found == [(test, [(0, 4, "LOCATION")])]
    assert list(read_raw(tmp_path / "raw", "bho")) == [("web", train)]
    assert not list(read_raw(tmp_path / "raw", "hi"))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (row("train", sentence_in("test")), "not in the train bucket"),
        (row("train", "ई कतहूँ नइखे"), "1 of 1 labelled sentences"),
        ("train\tweb\tabc\tdef\t4:LOCATION", "bho.tsv:2"),
    ],
)
def test_bad_rows_are_refused(tmp_path, line, message):
    with pytest.raises(InputError, match=message):
        attach(tmp_path, [line])


@pytest.mark.parametrize("lang", ["hi", "ne", "bho", "mai", "mag"])
def test_the_shipped_labels_are_well_formed(lang):
    rows = read_standoff(Path(__file__).parents[1] / "assets/labels/names" / f"{lang}.tsv")
    assert len({found.digest for found in rows}) == len(rows) >= 1000
    for found in rows:
        edges = [edge for start, end, _ in found.spans for edge in (start, end)]
        assert edges == sorted(edges)
        assert {label for _, _, label in found.spans} <= set(ALL_TYPES)
