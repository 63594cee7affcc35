"""Each layer's backward pass against finite differences, in double precision."""

import numpy as np
import pytest

from spacy_indoaryan.layers.attention import ChunkwiseAttention, SelfAttention
from spacy_indoaryan.layers.char_cnn import CharCNN
from spacy_indoaryan.layers.char_lstm import CharLanguageModel, CharLSTM, StringEmbeddings
from spacy_indoaryan.layers.corrnet import CorrNet
from spacy_indoaryan.layers.crf import CRF, Lattice, legal_bio_transitions
from spacy_indoaryan.layers.dense import Dense
from spacy_indoaryan.layers.dropout import SequenceDropout
from spacy_indoaryan.layers.gru import BiGRU
from spacy_indoaryan.layers.heads import Heads
from spacy_indoaryan.layers.lstm import BiLSTM
from spacy_indoaryan.layers.packing import Packing, Sequences
from spacy_indoaryan.layers.per_language import PerLanguage
from spacy_indoaryan.layers.softmax import Softmax
from spacy_indoaryan.layers.word_table import WordTable

PACKING = Packing(np.array([3, 1, 5, 3]))
WORDS = ["क", "पटना", "iPhone", "😢", "अ" * 30 + "ब", "पटनामे"]


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def check_gradients(model, rng, make_input, X=None):
    model.initialize()
    params = [(node, name) for node in model.walk() for name in node.param_names]
    for node, name in params:
        node.set_param(name, rng.normal(0, 0.5, node.get_param(name).shape))

    def run():
        np.random.seed(0)  # the same dropout every time
        output, backprop = model.begin_update(make_input(X))
        return output.table if isinstance(output, Sequences) else output, backprop

    output, backprop = run()
    d_output = rng.normal(size=output.shape)
    dX = backprop(d_output.copy())
    pairs = [(node.get_param(name), node.get_grad(name)) for node, name in params]
    for array, gradient in pairs + ([] if X is None else [(X, dX)]):
        assert np.abs(gradient).max() > 0
        for _ in range(5):
            step = rng.normal(size=array.shape) * 1e-6
            array += step
            above = (run()[0] * d_output).sum()
            array -= 2 * step
            below = (run()[0] * d_output).sum()
            array += step
            expected = pytest.approx((gradient * step).sum(), rel=1e-4, abs=1e-10)
            assert (above - below) / 2 == expected


@pytest.mark.parametrize("first_filters", [0, 6])
def test_char_cnn(rng, first_filters):
    check_gradients(CharCNN(5, 3, 4, first_filters), rng, lambda _: WORDS)


def test_char_lstm(rng):
    check_gradients(CharLSTM(4, 3), rng, lambda _: WORDS)


@pytest.mark.parametrize("make_layer", [StringEmbeddings, CharLanguageModel])
def test_layers_over_the_characters_of_sentences(rng, make_layer):
    check_gradients(make_layer(4, 3), rng, lambda _: [WORDS[:2], WORDS[2:]])


def test_string_embeddings_see_one_side_of_the_word_in_each_direction():
    model = StringEmbeddings(4, 3).initialize()
    first, second = (model.predict([["क"], ["ख", word, "घ"]]) for word in ("ग", "च"))
    assert (first != second)[:, :3].any(axis=1).tolist() == [False, False, True, True]
    assert (first != second)[:, 3:].any(axis=1).tolist() == [False, True, True, False]


def test_word_table(rng):
    check_gradients(WordTable(width=4, rows=7, word_dropout=0.3), rng, lambda _: WORDS)


@pytest.mark.parametrize("shared_rows", [False, True])
@pytest.mark.parametrize(
    "make_layer",
    [
        lambda: BiLSTM(4, 3),
        lambda: BiGRU(4, 3),
        lambda: SequenceDropout(0.3),
        lambda: SelfAttention(4),
        lambda: ChunkwiseAttention(4, chunk=2),
        lambda: PerLanguage([BiGRU(4, 3), BiGRU(4, 3)]),
    ],
)
def test_sequence_layers(rng, make_layer, shared_rows):
    rows = rng.integers(0, 5, 12) if shared_rows else None
    table = rng.normal(size=(5 if shared_rows else 12, 4))
    languages = np.repeat([0, 1, 1, 0], PACKING.lengths)
    check_gradients(make_layer(), rng, lambda X: Sequences(X, PACKING, rows, languages), table)


@pytest.mark.parametrize("heads", [[-1] * 6, [1] * 6, [0, -1, 1, 1, 0, -1]])
def test_heads(rng, heads):
    X = rng.normal(size=(6, 4))
    check_gradients(Heads(4, 2, 3), rng, lambda X: (X, np.array(heads)), X)


@pytest.mark.parametrize("make_decoder", [CRF, Softmax])
@pytest.mark.parametrize("bio", [False, True])
def test_decoders_with_partial_labels(rng, make_decoder, bio):
    decoder = make_decoder(5)
    if bio:
        decoder.attrs["legal"] = legal_bio_transitions(["O", "B-A", "I-A", "B-B", "I-B"])
    allowed = rng.random((12, 5)) < 0.5
    allowed[:, 1] = True
    check_gradients(decoder, rng, lambda X: Lattice(X, PACKING, allowed), rng.normal(size=(12, 5)))


def test_lstm_reads_each_sentence_alone_and_in_both_directions(rng):
    lstm = BiLSTM(4, 3).initialize()
    X = rng.normal(size=(12, 4)).astype("float32")
    together = lstm.predict(Sequences(X, PACKING)).table
    alone = lstm.predict(Sequences(X[4:9], Packing(np.array([5])))).table
    np.testing.assert_allclose(together[4:9], alone, atol=1e-6)
    X[6] += 1
    moved = np.abs(lstm.predict(Sequences(X, PACKING)).table - together) > 0
    assert np.flatnonzero(moved[:, :3].any(axis=1)).tolist() == [6, 7, 8]
    assert np.flatnonzero(moved[:, 3:].any(axis=1)).tolist() == [4, 5, 6]


@pytest.mark.parametrize("layer", [BiGRU(4, 3), SelfAttention(4), ChunkwiseAttention(4, chunk=2)])
def test_other_sentences_in_the_batch_change_nothing(rng, layer):
    X = rng.normal(size=(12, 4)).astype("float32")
    together = layer.initialize().predict(Sequences(X, PACKING)).table
    alone = layer.predict(Sequences(X[:3], Packing(np.array([3])))).table
    np.testing.assert_allclose(together[:3], alone, atol=1e-6)


def test_dense(rng):
    check_gradients(Dense([4, 5, 3]), rng, lambda X: X, rng.normal(size=(6, 4)))


@pytest.mark.parametrize("depth", [1, 2])
def test_corrnet(rng, depth):
    views = rng.normal(0, 0.5, (7, 4)), rng.normal(0, 0.5, (7, 3))
    check_gradients(CorrNet(4, 3, 5, depth, correlation=2.0), rng, lambda _: views)
