import tarfile

from spacy_indoaryan.corpora.formats import read_sentences


def test_the_hindi_treebank_reads_the_same_from_ssf_and_conll(shared, tmp_path):
    with tarfile.open(shared / "data" / "hdtb.tar.xz") as archive:
        wanted = (item for item in archive if item.name.endswith("Development/1080131085_1.dat"))
        archive.extractall(tmp_path, wanted, filter="data")
    ssf, conll = (
        [(s.words, s.tags, s.chunks) for s in read_sentences(path)]
        for path in sorted(tmp_path.rglob("*.dat"))
    )
    # The CoNLL copy leaves some sentences out.
    assert len(conll) > 10 and conll == [sentence for sentence in ssf if sentence in conll]
