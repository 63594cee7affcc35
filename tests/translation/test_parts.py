"""The pieces that the lookup is made of."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from spacy_indoaryan.corpora.dictionaries import Dictionary, Entry, held_out_answers
from spacy_indoaryan.lang.sounds import sound_keys
from spacy_indoaryan.layers.kernels.spelling import shortlist
from spacy_indoaryan.translation import spelling
from spacy_indoaryan.translation.links import Links
from spacy_indoaryan.vectors.word_alignment import align_words

LOANS = {"स्टेशन": "station", "फोन": "phone", "टैक्सी": "taxi", "सिनेमा": "cinema", "बैंक": "bank"}


def test_a_loanword_has_the_consonants_of_its_original():
    assert sound_keys([*LOANS])[1] == sound_keys([*LOANS.values()])[1]


def test_transliteration_is_learned_among_true_translations():
    table = spelling.learn_transliteration([*LOANS.items(), ("पानी", "water"), ("घर", "house")])
    said, written = spelling.sound_ids(["फैन", "फैन"]), spelling.letter_ids(["phan", "wind"])
    right, wrong = spelling.likeness(table, said, written)
    assert right > 0 > wrong


@given(
    st.lists(st.text("abkst", min_size=1, max_size=6), min_size=3, max_size=150), st.integers(0, 9)
)
def test_the_shortlist_against_brute_force(words, seed):
    index, (own, _) = spelling.GramIndex(words), spelling.find_grams(words[:1])
    meaning = np.random.default_rng(seed).random(len(words), "float32")
    found, overlap = np.empty((3, 3), "intp"), np.empty(len(words), "float32")
    shortlist(meaning.copy(), own, index.starts, index.postings, index.sizes, 0.5, found, overlap)
    grams = [set(spelling.find_grams([word])[0]) for word in words]
    dice = np.array([2 * len(grams[0] & other) / (len(own) + len(other)) for other in grams])
    for best, scores in zip(found, (meaning, dice, meaning + dice / 2), strict=True):
        np.testing.assert_allclose(scores[best], np.sort(scores)[::-1][:3], atol=1e-6)


def test_alignment_finds_a_shuffled_cipher():
    rng = np.random.default_rng(0)
    sentences = [rng.choice(20, 5, replace=False) for _ in range(100)]
    found = align_words([([*s], [*rng.permutation(s) + 50]) for s in sentences], tension=0)
    links = Links(found.sources, found.targets, found.weights)
    assert links.best(20, 1)[:, 0].tolist() == list(range(50, 70))
    assert links.flipped().evidence(np.array([50, 50]), np.array([0, 99])).round().tolist() == [
        [1, 1],
        [0, 0],
    ]


def test_hindi_pairs_are_scored_through_english():
    own = Dictionary("x", "bho", ("en", "bho"), ("bho-hi", "en-bho"))
    hindi = Dictionary("x", "hi", ("en", "hi"))
    entries = [Entry(own, "test", "लइका", "boy"), Entry(own, "train", "लइका", "son")]
    entries += [Entry(hindi, "train", "लडका", "boy"), Entry(hindi, "train", "बेटा", "son")]
    assert held_out_answers(entries, "test") == {
        ("bho", "hi"): [("लइका", {"लडका", "बेटा"})],
        ("en", "bho"): [("boy", {"लइका"})],
    }
