import itertools

import pytest

from spacy_indoaryan.corpora.labelled import convert_corpora, read_held_out, read_split
from spacy_indoaryan.corpora.splits import SPLITS, bucket, sentence_key
from spacy_indoaryan.errors import InputError

PAIRS = [[first, second] for first, second in itertools.product("कखगघचछजझ", repeat=2)]
TRAIN = [words for words in PAIRS if bucket(sentence_key(words)) == "train"]
CATALOGUE = """
corpora:
  - {name: tagged, language: bho, source: a, format: inline, files: ["*.txt"]}
  - name: treebank
    language: hi
    source: b
    format: ssf
    splits: {dev: [dev.ssf]}
    layers: [tags, chunks]
    drop_words: ["NULL"]
  - {name: borrower, language: hi, source: a, format: inline, files: ["*.txt"],
     may_train_on_dev_of: treebank}
held_out:
  - {source: b, files: [news.txt]}
"""
FAULTY = {
    "ट/NN": "fewer than two tokens",
    "a/NN b/NN": "no Devanagari",
    "ट/NN ठ": "no label",
    "क/VM क/VM ।/VM": "repeats",
    "ड/NN ढ/ODD": "too rare",
}


@pytest.fixture
def convert(tmp_path):
    first, second = TRAIN[0]
    files = {
        "corpora.yml": CATALOGUE,
        "a/all.txt": "\n".join([*(f"{a}/NN {b}/VM" for a, b in PAIRS), *FAULTY]),
        "b/dev.ssf": f"<Sentence>\n1 {first} NN\n2 (( NULL__VGF\n2.1 NULL VM\n2.2 {second} VM\n))\n"
        "</Sentence>",
        "b/news.txt": f"पहिलो वाक्य। {' '.join(TRAIN[1])}?",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")

    def convert(*also_held_out):
        convert_corpora(tmp_path / "corpora.yml", tmp_path, tmp_path / "out", *also_held_out)
        return tmp_path / "out"

    return convert


def words(folder, name, split):
    return [sentence.words for sentence in read_split(folder, name, split)]


def test_nothing_held_out_anywhere_is_trained_on(convert):
    folder = convert(lambda key: key == sentence_key(TRAIN[2]))
    assert words(folder, "tagged", "train") == TRAIN[3:]
    for split in SPLITS[1:]:
        expected = [pair for pair in PAIRS if bucket(sentence_key(pair)) == split]
        assert expected and words(folder, "tagged", split) == expected
    assert {sentence_key(pair) for pair in PAIRS if pair not in TRAIN[2:]} <= read_held_out(folder)


def test_a_corpus_may_borrow_one_dev_set(convert):
    assert words(convert(), "borrower", "train") == [TRAIN[0], *TRAIN[2:]]


def test_empty_words_go_and_their_chunks_stay_legal(convert):
    folder = convert()
    (sentence,) = read_split(folder, "treebank", "dev")
    assert (sentence.words, sentence.chunks) == (TRAIN[0], ["O", "B-VGF"])
    assert read_split(folder, "treebank", "train") == []


def test_each_drop_has_its_file_line_and_reason(convert):
    rows = [row.split("\t") for row in (convert() / "dropped.tsv").read_text("utf-8").splitlines()]
    reasons = {int(row[2]): row[4] for row in rows if row[:2] == ["tagged", "a/all.txt"]}
    for line, reason in enumerate(FAULTY.values(), len(PAIRS) + 1):
        assert reason in reasons[line]


def test_a_missing_source_keeps_the_old_output(convert, tmp_path):
    folder = convert()
    (tmp_path / "b" / "news.txt").unlink()
    with pytest.raises(InputError, match="no file matches 'news.txt'"):
        convert()
    assert words(folder, "tagged", "train") == TRAIN[2:]


@pytest.mark.parametrize("text", ["corpora: [", "[]", "corpora: [{name: x}]"])
def test_a_bad_catalogue_is_named(convert, tmp_path, text):
    (tmp_path / "corpora.yml").write_text(text)
    with pytest.raises(InputError, match="corpora.yml"):
        convert()


def test_reading_an_unconverted_folder_is_an_error(tmp_path):
    with pytest.raises(InputError, match="run the convert step"):
        read_split(tmp_path, "tagged", "train")


def test_a_carved_dev_split_and_second_opinions_train_on_no_held_out_sentence(tmp_path):
    (tmp_path / "corpora.yml").write_text("""
corpora:
  - {name: carved, language: ne, source: a, format: inline, splits: {train: [all.txt]},
     dev_from_train: true}
  - {name: again, language: ne, source: a, format: inline, files: [all.txt], relabelled: true}
""")
    (tmp_path / "a").mkdir()
    lines = [f"{a}/NN {b}/{tag}" for tag in ("VM", "VM", "JJ") for a, b in PAIRS]
    (tmp_path / "a/all.txt").write_text("\n".join(lines), "utf-8")
    convert_corpora(tmp_path / "corpora.yml", tmp_path, out := tmp_path / "out")
    dev = words(out, "carved", "dev")
    assert dev == [pair for pair in PAIRS if bucket(sentence_key(pair)) == "dev"]
    assert words(out, "carved", "train") == [pair for pair in PAIRS if pair not in dev]
    assert words(out, "again", "train") == TRAIN
    assert {sentence.tags[1] for sentence in read_split(out, "again", "train")} == {"JJ"}
