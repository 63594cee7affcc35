"""The shipped pipelines, on sentences written for these tests and on the real test splits."""

import re
from functools import cache
from pathlib import Path

import pytest
import spacy
import srsly

import spacy_indoaryan
from spacy_indoaryan import bundled
from spacy_indoaryan.corpora.labelled import convert_corpora
from spacy_indoaryan.corpora.sources import fetch_sources
from spacy_indoaryan.errors import InputError
from spacy_indoaryan.training.evaluation import evaluate_corpora

ROOT = Path(__file__).parents[1]
TEXTS = {
    "hi": "सुनीता वर्मा ने कल जयपुर में पाँच सौ रुपये दिए। फिर वह घर लौट गई।",
    "ne": "सुनीता थापाले हिजो पोखरामा पाँच सय रुपैयाँ दिइन्। अनि उनी घर फर्किन्।",
    "bho": "सुनीता पांडेय काल्ह छपरा में पाँच सौ रुपया दिहली। फेर ऊ घरे लवट गइली।",
    "mai": "सुनीता झा काल्हि दरभंगामे पाँच सय टाका देलनि। फेर ओ घर घुरि गेलीह।",
    "mag": "सुनीता सिंह कल्हे नवादा में पाँच सौ रुपइया देलकी। फिन ऊ घर लौट गेली।",
}
load = cache(spacy_indoaryan.load)


def analysis(doc):
    spans = [(s.start, s.end, s.label_) for s in (*doc.sents, *doc.ents, *doc.spans["chunks"])]
    return [(t.tag_, t.pos_, t.lemma_, str(t.morph)) for t in doc], spans


@pytest.mark.parametrize("lang", TEXTS)
def test_every_layer_on_ordinary_text(lang):
    doc = load(lang)(TEXTS[lang])
    assert len(list(doc.sents)) == 2
    assert [ent.label_ for ent in doc.ents] == ["PERSON", "LOCATION", "MONEY"]
    assert (doc[1].tag_, doc[1].pos_, doc[-1].pos_) == ("NNP", "PROPN", "PUNCT")
    assert next(doc.noun_chunks).start == 0
    another_name, verb = load(lang)("अनीता")[0], doc[-2]
    assert doc[0].similarity(another_name) > doc[0].similarity(verb)


@pytest.mark.parametrize("text", ["", " ", "\n\n\t", "\ufeff"])
def test_texts_without_words(text):
    doc = load("hi")(text)
    assert (doc.text, doc.ents, list(doc.noun_chunks)) == (text, (), [])


def test_hindi_lemmas_and_features():
    doc = load("hi")("लड़कियाँ किताबें पढ़ती हैं।")
    assert [token.lemma_ for token in doc[:3]] == ["लड़की", "किताब", "पढ़"]
    assert {"Gender=Fem", "Number=Plur"} <= set(doc[1].morph)


@pytest.mark.parametrize(
    ("word", "base"),
    [("पटनामे", "पटना"), ("मिथिलाक", "मिथिला"), ("अशोक", "अशोक"), ("कर्नाटकसँ", "कर्नाटक")],
)
def test_a_name_without_its_case_ending(word, base):
    assert load("mai")(word)[:]._.base == base


def test_two_spellings_get_one_analysis():
    first, second = "गाँधी ज़रूर २०२४ में हिन्दी बोले।", "गांधी जरूर 2024 में हिंदी बोले।"
    assert analysis(load("bho")(first)) == analysis(load("bho")(second))


def test_a_legacy_font_gets_no_analysis():
    doc = load("ne")("g]kfn ;/sf/sf] lg0f{o")
    assert {token.pos_ for token in doc if re.search("[a-z]", token.text)} == {"X"}
    assert not doc.ents
    assert not doc.spans["chunks"]


@pytest.mark.parametrize("lang", ["hi", "ne"])
def test_a_saved_copy_gives_the_same(lang, tmp_path):
    load(lang).to_disk(tmp_path)
    assert analysis(spacy.load(tmp_path)(TEXTS[lang])) == analysis(load(lang)(TEXTS[lang]))


def test_batch_size_order_and_cache_change_nothing():
    texts = [" ".join(text.split()[start:]) for text in TEXTS.values() for start in range(8)] * 9
    expected = [*map(analysis, spacy_indoaryan.load("hi").pipe(texts))]
    assert [*map(analysis, load("hi").pipe(texts[::-1], batch_size=7))][::-1] == expected


def test_memory_zones_change_nothing():
    nlp, expected = spacy_indoaryan.load("hi"), analysis(load("hi")(TEXTS["hi"]))
    for _ in range(3):
        with nlp.memory_zone():
            assert analysis(nlp(TEXTS["hi"])) == expected


def test_load_takes_spacys_options():
    nlp = spacy_indoaryan.load("bho", exclude=["tagger"], config={"components.ner.off": ["MONEY"]})
    doc = nlp(TEXTS["bho"])
    assert not doc.has_annotation("TAG")
    assert [ent.label_ for ent in doc.ents] == ["PERSON", "LOCATION"]


def test_unknown_languages_and_newer_formats_are_refused(tmp_path):
    with pytest.raises(InputError, match="choose one of"):
        spacy_indoaryan.load("mr")
    srsly.write_msgpack(tmp_path / "bho.msgpack", {"format": bundled.FORMAT_VERSION + 1})
    with pytest.raises(InputError, match="newer spacy_indoaryan"):
        bundled.read_pipeline("bho", tmp_path)


def test_the_bundle_is_small():
    sizes = {path.name: path.stat().st_size for path in bundled.FOLDER.iterdir()}
    assert sizes.pop("lookup.npz") < 15_000_000
    assert sum(sizes.values()) < 30_000_000


# The better of CRFsuite and spaCy's default CNN.
BASELINES = {
    "bho": {"bmm-bho": {"tags": 87.4, "chunks": 78.0}},
    "mai": {"bmm-mai": {"tags": 84.2, "chunks": 62.5}},
    "mag": {"bmm-mag": {"tags": 81.5}},
    "ne": {"cle-nepali": {"tags": 96.9}, "ebiquity": {"names": 82.8}},
    "hi": {"hdtb": {"tags": 95.5, "chunks": 93.3}},
}


def test_above_the_baselines_on_the_real_test_splits(shared, tmp_path):
    wanted = {name for corpora in BASELINES.values() for name in corpora}
    catalogue = srsly.read_yaml(ROOT / "configs" / "corpora.yml")
    corpora = [corpus for corpus in catalogue["corpora"] if corpus["name"] in wanted]
    srsly.write_yaml(tmp_path / "corpora.yml", {"corpora": corpora})
    sources = {corpus["source"] for corpus in corpora}
    fetch_sources(ROOT / "assets" / "sources.json", tmp_path / "sources", shared / "data", sources)
    convert_corpora(tmp_path / "corpora.yml", tmp_path / "sources", tmp_path / "corpus")
    for lang, baselines in BASELINES.items():
        scores = evaluate_corpora(load(lang), tmp_path / "corpus", "test")
        for corpus, layers in baselines.items():
            for layer, baseline in layers.items():
                assert scores[corpus][layer] > baseline, (corpus, layer)
