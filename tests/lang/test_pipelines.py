import pickle
import subprocess
import sys

import pytest
import spacy
import srsly
from spacy.attrs import ORTH
from spacy.tokens import Span

from spacy_indoaryan.errors import InputError
from spacy_indoaryan.lang import LANGUAGES, blank

TEXT = "माता सेक्ट. नेपालका (C++) मैंने दुई घर। डा. झा"


def describe(doc):
    return [(t.text, t.norm_, t.is_sent_start, t.is_stop, t.like_num, t.is_alpha) for t in doc]


def customized(lang):
    nlp = blank(lang)
    nlp(TEXT)  # fills the cache, which each change must empty
    nlp.tokenizer.add_abbreviations(["सेक्ट."])
    nlp.tokenizer.add_special_case("C++", [{ORTH: "C++"}])
    nlp.tokenizer.add_special_case("मैंने", [{"ORTH": "मैं"}, {"ORTH": "ने", "NORM": "ne"}])
    return nlp


def test_abbreviations_and_special_cases():
    doc = customized("hi")(TEXT)
    assert [t.text for t in doc[:8]] == ["माता", "सेक्ट.", "नेपालका", "(", "C++", ")", "मैं", "ने"]
    assert doc[7].norm_ == "ne"
    assert len(list(doc.sents)) == 2


def test_tokenizer_settings():
    settings = {"abbreviations": ["सेक्ट", "भा.प्र.सेवा."], "sentences": False}
    doc = spacy.blank("bho", config={"nlp": {"tokenizer": settings}})("सेक्ट. भा.प्र.सेवा. बा। हँ")
    assert [token.text for token in doc] == ["सेक्ट.", "भा.प्र.सेवा.", "बा", "।", "हँ"]
    assert not doc.has_annotation("SENT_START")


@pytest.mark.parametrize("lang", ["hi", "ne", "mai"])
def test_saving_and_pickling_keep_everything(lang, tmp_path):
    nlp = customized(lang)
    nlp.to_disk(tmp_path)
    copies = [
        spacy.load(tmp_path),
        pickle.loads(pickle.dumps(nlp)),
        blank(lang).from_bytes(nlp.to_bytes()),
    ]
    for copy in copies:
        assert describe(copy(TEXT)) == describe(nlp(TEXT))


def test_loads_in_a_fresh_process_and_under_spawn(tmp_path):
    nlp = customized("ne")
    nlp.add_pipe("indoaryan_sentencizer")
    nlp.to_disk(tmp_path)
    script = (
        "import multiprocessing, sys, spacy; multiprocessing.set_start_method('spawn');"
        "assert spacy.blank('mag').lang == 'mag';"
        "[doc] = spacy.load(sys.argv[1]).pipe([sys.argv[2]], n_process=2);"
        "print(ascii([token.norm_ for token in doc]))"
    )
    printed = subprocess.check_output([sys.executable, "-c", script, tmp_path, TEXT], text=True)
    assert printed.strip() == ascii([token.norm_ for token in nlp(TEXT)])


@pytest.mark.parametrize("lang", ["hi", "ne"])
def test_spacys_own_languages_are_untouched(blanks, lang):
    stock = spacy.blank(lang)
    assert isinstance(stock.tokenizer, spacy.tokenizer.Tokenizer)
    assert stock("।")[0].norm_ == "."
    assert stock.Defaults is not blanks[lang].Defaults


@pytest.mark.parametrize("lang", LANGUAGES)
def test_noun_chunks_are_the_np_spans(blanks, lang):
    doc = blanks[lang]("नया घर बना आज")
    with pytest.raises(ValueError, match="chunker"):
        list(doc.noun_chunks)
    doc.spans["chunks"] = [Span(doc, 0, 2, "NP"), Span(doc, 2, 3, "VGF"), Span(doc, 3, 4, "NP")]
    assert [chunk.text for chunk in doc.noun_chunks] == ["नया घर", "आज"]
    assert [chunk.text for chunk in doc[1:].noun_chunks] == ["आज"]


def test_bad_settings_are_refused():
    tokenizer = blank("hi").tokenizer
    with pytest.raises(InputError, match="choose one of"):
        blank("en")
    with pytest.raises(ValueError, match="one word"):
        tokenizer.add_abbreviations(["क. ख."])
    with pytest.raises(ValueError, match="spell it exactly"):
        tokenizer.add_special_case("कख", [{"ORTH": "क"}])
    for data in (b"junk", srsly.msgpack_dumps({"format": 99})):
        with pytest.raises(InputError, match="format 1"):
            tokenizer.from_bytes(data)
