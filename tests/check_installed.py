"""Checks installed pipeline wheels, given by name, in a process that never imports the plugin."""

import multiprocessing
import sys
import tempfile

import spacy

TEXTS = ["सीता देवी पटनामा दस दिन रहली। नेपालका विद्यार्थीहरू आए।", "", " \n ", "राम\nघर गइलन?"] * 3


def analysis(docs):
    return [
        (
            [(t.text, t.norm_, t.tag_, t.pos_, t.lemma_, str(t.morph)) for t in doc],
            [(s.start, s.end, s.label_) for s in (*doc.sents, *doc.ents, *doc.spans["chunks"])],
            [(chunk.text, chunk._.base) for chunk in doc.noun_chunks],
        )
        for doc in docs
    ]


def check(name):
    nlp = spacy.load(name)
    expected = analysis(map(nlp, TEXTS))
    assert all(token.tag_ and token.pos_ for token in nlp(TEXTS[0]))
    assert nlp("माता")[0].norm_ == "माता"
    assert isinstance(nlp("पानी")[0]._.translations, list)
    assert 0 < nlp("पानी")[0]._.confidence <= 1
    with tempfile.TemporaryDirectory() as folder:
        nlp.to_disk(folder)
        assert analysis(spacy.load(folder).pipe(TEXTS)) == expected
    for method in {"fork", "spawn"} & set(multiprocessing.get_all_start_methods()):
        multiprocessing.set_start_method(method, force=True)
        assert analysis(nlp.pipe(TEXTS, n_process=2, batch_size=3)) == expected, method
    print(name, "is fine")


if __name__ == "__main__":
    for package in sys.argv[1:]:
        check(package)
    assert spacy.blank("hi")("माता")[0].norm_ != "माता", "spaCy's own Hindi was changed"
