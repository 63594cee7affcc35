"""The CRF against brute force."""

from itertools import pairwise, product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from spacy_indoaryan.layers.crf import CRF, Lattice, legal_bio_transitions, marginals, viterbi
from spacy_indoaryan.layers.packing import Packing

LABELS = ["O", "B-A", "I-A", "B-B", "I-B"]
cases = given(st.lists(st.integers(1, 4), min_size=1, max_size=4), st.integers(0, 999))


def make_case(lengths, seed):
    rng = np.random.default_rng(seed)
    crf = CRF(len(LABELS)).initialize()
    crf.set_param("transitions", rng.normal(size=(6, 6)))
    crf.attrs["legal"] = legal_bio_transitions(LABELS)
    return crf, rng.normal(0, 2, (sum(lengths), len(LABELS))), Packing(np.array(lengths)), rng


def is_legal(path):
    names = ["O", *(LABELS[label] for label in path)]
    return all(before[2:] == to[2:] for before, to in pairwise(names) if to.startswith("I-"))


def path_weights(crf, scores):
    transitions = crf.get_param("transitions")
    return {
        path: np.exp(
            scores[range(len(path)), path].sum()
            + sum(transitions[step] for step in pairwise((-1, *path, -1)))
        )
        for path in product(range(len(LABELS)), repeat=len(scores))
        if is_legal(path)
    }


@cases
def test_viterbi_finds_the_best_legal_path(lengths, seed):
    crf, scores, packing, _ = make_case(lengths, seed)
    found = viterbi(crf, scores.copy(), packing)
    for start, end in zip(packing.starts, packing.ends, strict=True):
        weights = path_weights(crf, scores[start:end])
        assert tuple(found[start:end]) == max(weights, key=weights.get)


@cases
def test_loss_and_marginals_sum_over_paths(lengths, seed):
    crf, scores, packing, rng = make_case(lengths, seed)
    allowed = rng.random(scores.shape) < 0.5
    allowed[:, 3] = True
    losses = crf.predict(Lattice(scores, packing, allowed))
    probabilities = marginals(crf, scores, packing)
    for loss, start, end in zip(losses, packing.starts, packing.ends, strict=True):
        weights = path_weights(crf, scores[start:end])
        total = sum(weights.values())
        gold = sum(w for path, w in weights.items() if allowed[range(start, end), path].all())
        np.testing.assert_allclose(loss, -np.log(gold / total), atol=1e-9)
        expected = np.zeros((end - start, len(LABELS)))
        for path, weight in weights.items():
            expected[range(len(path)), path] += weight / total
        np.testing.assert_allclose(probabilities[start:end], expected, atol=1e-9)


def test_unknown_labels_cost_nothing_and_impossible_ones_stay_finite():
    crf, scores, packing, _ = make_case([3], 0)
    loss, backprop = crf.begin_update(Lattice(scores, packing, np.ones(scores.shape, bool)))
    assert loss == 0
    assert not backprop(np.ones(1)).any()
    loss, backprop = crf.begin_update(Lattice(scores, packing, np.eye(5, dtype=bool)[[2, 4, 2]]))
    assert np.isfinite(loss).all()
    assert np.isfinite(backprop(np.ones(1))).all()
