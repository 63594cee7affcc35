import pytest
import spacy

from spacy_indoaryan.corpora.sentence import Sentence
from spacy_indoaryan.errors import InputError
from spacy_indoaryan.lang import blank
from spacy_indoaryan.training import suffixes as training
from spacy_indoaryan.training.suffixes import train_suffix_splitter


@pytest.mark.parametrize(
    "cut",
    [
        "किसान|हरू|सँग",
        "गाउँ|सम्म|को",
        "घर|मै",
        "साथी|हरु|लाइ",
        "एमाले|ले",
        "अमेरिका|का",
        "पाण्डे|को",
        "खाएको|ले",
        "२०८०|मा",
        "के.सी.|ले",
        "UN|बाट",
        "नेपाल-चीन|बीच",
        "नेपाल|काे",
        "नेपाल\u200c|सँग",
        # Made-up names.
        "झिलकुमारी|लाई",
        "ट्रोम्बाटन|को",
        "फुर्लुङडाँडा|मा",
        "क्लाभेन्स्की|ले",
    ],
)
def test_bundled_splitter(blanks, cut):
    assert [token.text for token in blanks["ne"](cut.replace("|", ""))] == cut.split("|")


def test_words_that_only_look_suffixed(blanks):
    text = (
        "आमा सीमा शर्मा एमाले अहिले कार्की भूमिका नगरपालिका राजीनामा सिनेमा योजना जुलाई "
        "टाउको अर्को उपस्थित अंग्रेजी लेखेको आएका पढेकी"
    )
    assert [token.text for token in blanks["ne"](text)] == text.split()


@pytest.fixture
def use_sample(monkeypatch):
    def use(words_by_sentence):
        corpus = [Sentence(words, [False] * len(words)) for words in words_by_sentence]
        monkeypatch.setattr(
            training, "read_split", lambda folder, name, split: corpus * (name == "cle-nepali")
        )
        monkeypatch.setattr(training, "read_raw", lambda folder, lang: [("sample", "आमा घरमा")])

    return use


def test_trains_on_a_tiny_sample_and_is_saved_with_the_pipeline(tmp_path, use_sample):
    use_sample([["आ", "मा"], ["घरमा"]] * 5)  # the reverse of the real corpora
    trained = tmp_path / "suffixes.npz"
    train_suffix_splitter(tmp_path, tmp_path, trained)
    blank("ne", suffixes=trained).to_disk(tmp_path / "pipeline")
    trained.unlink()
    doc = spacy.load(tmp_path / "pipeline")("आमा घरमा")
    assert [token.text for token in doc] == ["आ", "मा", "घरमा"]


def test_refuses_a_corpus_with_no_evidence(tmp_path, use_sample):
    use_sample([["घर"]])
    with pytest.raises(InputError, match="no Nepali training sentence"):
        train_suffix_splitter(tmp_path, tmp_path, tmp_path / "suffixes.npz")
    assert not (tmp_path / "suffixes.npz").exists()


def test_refuses_another_kind_of_file(tmp_path):
    (tmp_path / "notes.npz").write_text("notes")
    with pytest.raises(InputError, match="notes.npz: not a Nepali suffix splitter"):
        blank("ne", suffixes=tmp_path / "notes.npz")
