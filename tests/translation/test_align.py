import numpy as np
import pytest
import spacy
from spacy.cli.init_pipeline import init_vectors_cli
from spacy.vectors import Vectors

from spacy_indoaryan.errors import InputError
from spacy_indoaryan.layers import retrieval
from spacy_indoaryan.vectors.sources import read_any
from spacy_indoaryan.vectors.tables import WordVectors, read_vec, write_vec


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Two noisy rotations of one space, in different orders, with a train and a test dictionary."""
    folder, rng = tmp_path_factory.mktemp("vectors"), np.random.default_rng(0)
    space = rng.gamma(0.5, size=(300, 12)) * np.linspace(1, 2, 12)
    for name in "ab":
        rotation, order = np.linalg.qr(rng.normal(size=(12, 12)))[0], rng.permutation(300)
        rows = (space @ rotation + rng.normal(0, 0.01, space.shape))[order]
        write_vec(WordVectors([f"{name}{n}" for n in order], rows), folder / f"{name}.vec")
    for name, numbers in (("train", range(200)), ("test", range(200, 300))):
        (folder / name).write_text("".join(f"a{n}\tb{n}\n" for n in numbers))
    return folder


@pytest.mark.parametrize("method", ["procrustes", "corrnet", "self-learning"])
def test_each_method_finds_the_rotation(cli, folder, tmp_path, method):
    pairs = () if method == "self-learning" else ("-d", folder / "train")
    files = (folder / "a.vec", folder / "b.vec", "-o", tmp_path / "out", "--test", folder / "test")
    result = cli("align", *files, "--method", method, *pairs)
    assert float(result.stdout.split()[1].rstrip(",")) > 85
    options = {"prune": -1, "truncate": 0, "mode": "default", "name": None, "verbose": False}
    init_vectors_cli(
        "xx", tmp_path / "out/source.vec", tmp_path / "nlp", jsonl_loc=None, attr="ORTH", **options
    )
    assert spacy.load(tmp_path / "nlp").vocab["a7"].vector_norm == pytest.approx(1, abs=1e-3)


def test_wrong_requests_are_explained(cli, folder, tmp_path):
    files = (folder / "a.vec", folder / "b.vec")
    with pytest.raises(InputError, match="needs a --dictionary"):
        cli("align", *files, "-o", tmp_path, "--method", "corrnet")
    with pytest.raises(InputError, match="only 0 pairs"):
        cli("align", *files[::-1], "-o", tmp_path, "-d", folder / "train")
    with pytest.raises(InputError, match="not written by this command"):
        cli("align", *files, "-o", folder, "--overwrite")


def test_vectors_come_from_the_bundle_and_from_a_pipeline(tmp_path):
    assert "अछि" in read_any("mai", 10).words
    nlp = spacy.blank("en")
    nlp.vocab.vectors = Vectors(
        strings=nlp.vocab.strings, data=np.eye(2, dtype="f"), keys=["a", "b"]
    )
    nlp.to_disk(tmp_path)
    table = read_any(str(tmp_path), 10)
    assert (table.words, table.matrix.tolist()) == (["a", "b"], [[1, 0], [0, 1]])


def test_vectors_come_from_a_fasttext_model(tmp_path):
    fasttext = pytest.importorskip("fasttext")
    (tmp_path / "text").write_text("पानी घर पानी\n" * 50, "utf-8")
    model = fasttext.train_unsupervised(
        str(tmp_path / "text"), dim=4, bucket=9, epoch=1, thread=1, lr=1e-3
    )
    model.save_model(str(tmp_path / "model.bin"))
    table = read_any(str(tmp_path / "model.bin"), 1)
    assert table.words == ["पानी"]
    np.testing.assert_array_equal(table.matrix[0], model["पानी"])


def test_text_vectors_with_or_without_a_header_and_a_bad_row(tmp_path):
    path = tmp_path / "x.vec"
    for text in ("2 2\r\nक 1 2 \r\n\r\n7 3 4\r\n", "\ufeffक\t1\t2\n7 3 4"):
        path.write_bytes(text.encode())
        table = read_vec(path, 10)
        assert (table.words, table.matrix.tolist()) == (["क", "7"], [[1, 2], [3, 4]])
    path.write_text("a 1 2\nb 1\n")
    with pytest.raises(InputError, match="x.vec:2: expected 2 numbers"):
        read_vec(path, 10)


def test_csls_in_blocks_against_its_definition(monkeypatch):
    monkeypatch.setattr(retrieval, "BLOCK_CELLS", 100)
    x, y = (retrieval.unit(np.random.default_rng(n).normal(size=(n, 5))) for n in (30, 40))
    cosines = x @ y.T
    scores = 2 * cosines - np.sort(cosines, axis=0)[-10:].mean(axis=0)
    found = retrieval.nearest(x, y, retrieval.hubness(y, x), 3)
    np.testing.assert_array_equal(found, np.argsort(-scores, axis=1)[:, :3])
