"""Partial labels, and the mix that feeds them to training."""

import random
from collections import Counter
from itertools import islice

import pytest

import spacy_indoaryan
from spacy_indoaryan.components.gold import LABELS_KEY, options
from spacy_indoaryan.components.label_head import HEADS_KEY
from spacy_indoaryan.training.hints import chunk_hints, gold_name, upos_hint
from spacy_indoaryan.training.lessons import Course, Lesson
from spacy_indoaryan.training.mix import create_batcher, create_mix, read_labels
from spacy_indoaryan.training.substitution import NameSubstitution
from spacy_indoaryan.training.titles import Titles


def test_a_corpus_rules_out_only_the_types_that_it_marks():
    assert gold_name("I-PER") == "I-PERSON"
    assert gold_name("B-NEL") == ("B-LOCATION", "B-FACILITY")
    assert {"O", "B-DATE", "I-PLANT"} <= set(gold_name("O"))
    assert not {"B-PERSON", "I-LOCATION", "B-FACILITY"} & set(gold_name("O"))


@pytest.mark.parametrize(
    ("word", "tag", "lang", "expected"),
    [
        ("कि", "CC", "bho", "SCONJ"),
        ("आ", "CC", "bho", "CCONJ"),
        ("अछि", "VM", "mai", "AUX"),
        ("सँ", "PP", "mai", "ADP"),
        ("उनी", "PP", "ne", "PRON"),
        ("गर्छ", "VBF", "ne", "VERB"),
        ("।", "SYM", "mag", "PUNCT"),
        ("%", "SYM", "ne", "SYM"),
        ("ऊपर", "NST", "hi", ("NOUN", "ADV", "ADP")),
        ("झट", "RDP", "hi", None),
    ],
)
def test_tags_hint_at_upos(word, tag, lang, expected):
    assert upos_hint(word, tag, lang) == expected


def test_tags_hint_at_chunks():
    hints = chunk_hints(["NNP", "PLE", "NN", "VBF"], ["PROPN", "ADP", "NOUN", "VERB"])
    assert hints[0] == hints[2] == ("B-NP",)
    assert {label[0] for label in options(hints[1])} == {"I"}
    assert hints[3] == ("B-VGF",)


def test_substitution_keeps_type_length_and_case_ending():
    lesson = Lesson(["राम", "दरभंगामे", "छथि"], {"names": ["B-PERSON", "B-LOCATION", "O"]})
    other = Lesson(["काशी", "नई", "सड़क"], {"names": ["B-LOCATION", "B-LOCATION", "I-LOCATION"]})
    courses = [Course("mai", {}, [lesson]), Course("hi", {}, [other])]
    substitute = NameSubstitution(courses, random.Random(0))
    seen = {" ".join(substitute(lesson, "mai").words) for _ in range(200)}
    as_written, respelled = ("दरभंगा", "काशी"), ("दरभगा", "कासी", "काशि")
    assert seen == {f"राम {place}मे छथि" for place in as_written + respelled}


def test_the_mix_follows_its_weights_and_keeps_each_course_apart(tmp_path):
    for name, tag in (("often", "A"), ("rarely", ("B", "C"))):
        lessons = [Lesson(["क"] * size, {"tags": [tag] * size}) for size in range(1, 9)]
        Course("bho", {"tags": name}, lessons).write(tmp_path / f"{name}.msgpack")
    assert read_labels(tmp_path, "tags") == ["A", "B", "C"]
    examples = create_mix(tmp_path, {"oft*": 3.0}, 50)(spacy_indoaryan.blank("bho"))
    words = Counter()
    for batch in islice(create_batcher()(examples), 160):
        assert 40 <= sum(map(len, batch)) <= 65
        for example in batch:
            (label,) = set(example.reference.user_data[LABELS_KEY]["tags"])
            words[example.predicted.user_data[HEADS_KEY]["tags"], label] += len(example)
    assert len(words) == 2
    assert words["often", "A"] / words["rarely", ("B", "C")] == pytest.approx(3, rel=0.2)


def test_a_title_that_is_a_name_is_one_span(tmp_path):
    (tmp_path / "titles.txt").write_text(
        "लाल किला\tRed Fort\nलाल रंग\tRed colour\nघर\tHouse\n", "utf-8"
    )
    hints = Titles([tmp_path / "titles.txt"]).hints(["घर", "लाल", "क़िला", "लाल", "रंग"])
    assert [hint and {label[0] for label in hint} for hint in hints] == [
        None,
        {"B", "I"},
        {"I"},
        None,
        None,
    ]
