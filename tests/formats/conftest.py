import pytest

from spacy_indoaryan.corpora.formats import Report, read_sentences, write_sentences


@pytest.fixture
def read(tmp_path):
    """Read text or bytes as a file; return the sentences and each loss as (line, message)."""

    def read(content, format=None, options=None, name="corpus.txt"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        losses = []
        sentences = list(read_sentences(path, format, options, Report(losses.append)))
        return sentences, [(loss.line, f"{loss.action}: {loss.reason}") for loss in losses]

    return read


@pytest.fixture(scope="session")
def round_trip(tmp_path_factory):
    """Write and read back; return the sentences, the losses and the file."""
    path = tmp_path_factory.mktemp("round_trip") / "corpus"

    def round_trip(sentences, format, options=None, detect=False):
        losses = []
        write_sentences(sentences, path, format, options, Report(losses.append))
        copies = list(read_sentences(path, None if detect else format, None if detect else options))
        return copies, losses, path

    return round_trip
