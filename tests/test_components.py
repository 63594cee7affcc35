"""The trainable pipes, on sentences written for these tests."""

import pickle
from pathlib import Path

import numpy as np
import pytest
import spacy
from spacy.tokens import Doc, Span
from spacy.training import Example
from thinc.api import Adam, fix_random_seed

import spacy_indoaryan
from spacy_indoaryan.components.gold import LABELS_KEY
from spacy_indoaryan.components.row_cache import RowCache
from spacy_indoaryan.errors import InputError

# word/tag/upos/chunk/name/lemma/features
SENTENCES = [
    "सीता/NNP/PROPN/B-NP/B-PERSON/सीता/Gender=Fem देवी/NNP/PROPN/I-NP/I-PERSON/देवी/Gender=Fem "
    "पटना/NNP/PROPN/B-NP/B-LOCATION/पटना/_ गइली/VM/VERB/B-VGF/O/जा/Gender=Fem ।/SYM/PUNCT/O/O/।/_",
    "लइकन/NN/NOUN/B-NP/O/लइका/Number=Plur आम/NN/NOUN/B-NP/B-PLANT/आम/_ "
    "खइलन/VM/VERB/B-VGF/O/खा/Number=Plur ।/SYM/PUNCT/O/O/।/_",
]
TEXT = "सीता देवी पटना गइली । लइकन आम खइलन ।"
PIPES = ["tagger", "upos", "morphologizer", "lemmatizer", "chunker", "ner"]
SCORES = ("tag_acc", "pos_acc", "morph_acc", "lemma_acc", "chunks_f", "ents_f")
ENCODER = {
    "@architectures": "indoaryan.BiLSTMEncoder.v1",
    "width": 32,
    "depth": 2,
    "languages": ["bho"],
    "embed": {"@architectures": "indoaryan.WordEmbedder.v1", "width": 16, "table_rows": 50},
}


def make_examples(nlp):
    examples = []
    for sentence in SENTENCES:
        rows = [token.split("/") for token in sentence.split()]
        words, tags, pos, chunks, ents, lemmas, morphs = map(list, zip(*rows, strict=True))
        gold = Doc(nlp.vocab, words, tags=tags, pos=pos, ents=ents, lemmas=lemmas, morphs=morphs)
        marked = Doc(nlp.vocab, words, ents=chunks).ents
        gold.spans["chunks"] = [Span(gold, s.start, s.end, s.label_) for s in marked]
        examples.append(Example(nlp.make_doc(gold.text), gold))
    return examples


def make_pipeline(**ner_settings):
    fix_random_seed(0)
    nlp = spacy.blank("bho")
    nlp.add_pipe("indoaryan_sentencizer")
    nlp.add_pipe("tok2vec", config={"model": ENCODER})
    listener = {"@architectures": "spacy.Tok2VecListener.v1", "width": 32}
    for name in PIPES:
        config = {"model": {"tok2vec": listener}, **(ner_settings if name == "ner" else {})}
        nlp.add_pipe(f"indoaryan_{name}", name, config=config)
    nlp.initialize(lambda: make_examples(nlp))
    return nlp


def analysis(doc):
    words = [(t.text, t.tag_, t.pos_, t.lemma_, str(t.morph)) for t in doc if not t.is_space]
    spans = [*doc.ents, *doc.spans["chunks"]]
    return words, [(span.text.split(), span.label_) for span in spans]


@pytest.fixture(scope="module")
def nlp():
    nlp = make_pipeline()
    nlp(TEXT)  # fills the cache, which training must not leave stale
    optimizer = Adam(0.02)
    for _ in range(150):
        nlp.update(make_examples(nlp), sgd=optimizer)
    return nlp


def test_every_layer_overfits(nlp):
    scores = nlp.evaluate(make_examples(nlp))
    for name in SCORES:
        assert scores[name] == 1, name
    assert [chunk.text for chunk in nlp(TEXT).noun_chunks] == ["सीता देवी", "पटना", "लइकन", "आम"]


def test_saving_and_pickling_keep_the_results(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    loaded = spacy.load(tmp_path)
    for copy in (loaded, pickle.loads(pickle.dumps(loaded))):
        assert analysis(copy(TEXT)) == analysis(nlp(TEXT))


def test_whitespace_is_hidden_from_the_model(nlp):
    doc = nlp("  " + TEXT.replace(" ", " \n", 2) + "\n\n")
    assert analysis(doc) == analysis(nlp(TEXT))
    assert {(token.tag_, token.pos_) for token in doc if token.is_space} == {("_SP", "SPACE")}


def test_batches_with_empty_and_huge_docs(nlp):
    texts = ["", TEXT, " \n", "आम " * 9000, TEXT, ""]
    assert [*map(analysis, nlp.pipe(texts))] == [analysis(nlp(text)) for text in texts]


def test_given_tokens_sentences_tags_and_entities_stay(nlp):
    words = ["सीता देवी", "पटना।", "गइली"]
    doc = Doc(nlp.vocab, words, sent_starts=[True, False, True], tags=["", "MINE", ""])
    doc.ents = [Span(doc, 1, 2, "MINE")]
    doc = nlp(doc)
    assert [[token.text for token in sent] for sent in doc.sents] == [words[:2], words[2:]]
    assert doc[1].tag_ == doc[1].ent_type_ == "MINE"
    assert all(token.tag_ for token in doc)


def test_foreign_text_gets_no_confident_analysis(nlp):
    doc = nlp("sita devi patna gaili")
    assert {(token.tag_, token.pos_) for token in doc} == {("UNK", "X")}
    assert not doc.ents
    assert not doc.spans["chunks"]


def test_types_can_be_terms_or_off(nlp):
    other = make_pipeline(terms=["PLANT"], off=["LOCATION"]).from_bytes(nlp.to_bytes())
    doc = other(TEXT)
    assert [ent.label_ for ent in doc.ents] == ["PERSON"]
    assert [term.text for term in doc.spans["terms"]] == ["आम"]


def test_a_missing_encoder_is_an_error(nlp):
    with pytest.raises(ValueError, match="tok2vec"):
        nlp(TEXT, disable=["tok2vec"])


def gradient(pipe, example):
    layout, scores = pipe.label_scores([example.predicted])
    return pipe.get_loss([example], (layout, np.zeros_like(scores)))[1]


def test_unaligned_and_unlabelled_tokens_are_unknown(nlp):
    gold = Doc(nlp.vocab, ["सीता", "दे", "वी", "गइली"], [True, False, True, False])
    gold[0].pos_, gold[1].pos_, gold[2].pos_ = "PROPN", "NOUN", "NOUN"
    example = Example(nlp("सीता देवी गइली"), gold)
    assert gradient(nlp.get_pipe("upos"), example).any(axis=1).tolist() == [True, False, False]
    assert not gradient(nlp.get_pipe("ner"), example).any()
    assert not gradient(nlp.get_pipe("chunker"), example).any()


def test_partial_labels_favour_each_option(nlp):
    gold = Doc(nlp.vocab, ["आम"])
    gold.user_data[LABELS_KEY] = {"upos": [("NOUN", "PROPN")]}
    pipe = nlp.get_pipe("upos")
    favoured = gradient(pipe, Example(nlp("आम"), gold))[0] < 0
    assert np.array(pipe.labels)[favoured].tolist() == ["NOUN", "PROPN"]


def test_the_whole_encoder_against_finite_differences():
    nlp = make_pipeline()
    model = nlp.get_pipe("tok2vec").model
    docs = [nlp.make_doc(TEXT), nlp.make_doc("आम \n आम")]

    def run():
        np.random.seed(0)
        return model.begin_update(docs)

    outputs, backprop = run()
    weights = [np.random.normal(size=output.shape).astype("float32") for output in outputs]
    backprop(weights)
    for node in model.walk():
        for name in node.param_names:
            param, grad = node.get_param(name), node.get_grad(name)
            step = grad * (0.01 / (grad**2).sum())
            totals = []
            for sign in (1, -1):
                node.set_param(name, param + sign * step)
                totals.append(sum((a * b).sum() for a, b in zip(run()[0], weights, strict=True)))
            node.set_param(name, param)
            assert totals[0] - totals[1] == pytest.approx(0.02, rel=0.05), (node.name, name)


def test_a_pipe_trains_alone_with_its_default_config():
    nlp = spacy_indoaryan.blank("hi")
    nlp.add_pipe("indoaryan_tagger")
    optimizer = nlp.initialize(lambda: make_examples(nlp))
    losses = [nlp.update(make_examples(nlp), sgd=optimizer)["indoaryan_tagger"] for _ in range(5)]
    assert losses[-1] < losses[0]


def test_the_cache_stays_bounded_and_right():
    cache, rng = RowCache(8), np.random.default_rng(0)
    for _ in range(50):
        keys = rng.permutation(20)[: rng.integers(1, 11)].tolist()
        rows = cache.get(keys, lambda new: np.array(new, "float32")[:, None], version=0)
        assert rows[:, 0].tolist() == keys
        assert len(cache._rows) <= 8


def test_a_pipeline_stored_in_format_1_still_opens_whole():
    nlp = spacy.load(Path(__file__).parent / "stored/format-1")
    scores = nlp.evaluate(make_examples(nlp))
    assert [scores[name] for name in SCORES] == [1] * len(SCORES)


def test_a_newer_format_is_refused():
    other = make_pipeline()
    other.get_pipe("tagger").cfg["format"] += 1
    with pytest.raises(InputError, match="needs a newer"):
        make_pipeline().from_bytes(other.to_bytes())
