import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_indoaryan import identify, identify_many
from spacy_indoaryan.errors import InputError
from spacy_indoaryan.identification import ANSWERS, Identifier
from spacy_indoaryan.training.identifier import train_identifier

TEXTS = [
    ("hi", "सरकार ने कहा है कि किसानों को अगले महीने से नई योजना का लाभ मिलेगा।"),
    ("ne", "सरकारले अर्को महिनादेखि किसानलाई नयाँ योजनाको लाभ दिने भनेको छ।"),
    ("bho", "सरकार कहले बिया कि किसानन के अगिला महीना से नया योजना के फायदा मिले वाला बा।"),
    ("mai", "सरकार कहलक अछि जे किसान सभकेँ अगिला मास सँ नव योजनाक लाभ भेटत।"),
    ("mag", "सरकार कहलकइ हे कि किसान सब के अगला महिना से नयका योजना के फयदा मिलतइ।"),
    ("other", "शेतकऱ्यांना पुढील महिन्यापासून नव्या योजनेचा लाभ मिळेल असे सरकारने सांगितले आहे."),
    ("other", "सर्वकारः अवदत् यत् कृषकाः अग्रिममासात् नूतनयोजनायाः लाभं प्राप्स्यन्ति।"),
    ("other", "sarkar ne kaha hai ki kisanon ko labh milega"),
    ("other", "g]kfn ;/sf/n] cfh gofF ah]6 NofPsf] 5"),
    ("other", "১২ আমি আজ বাড়ি যাব না"),
    ("other", " 12 ?"),
]


def test_each_language_is_told_apart():
    assert [lang for lang, _ in identify_many(text for _, text in TEXTS)] == [x for x, _ in TEXTS]


def test_one_shared_word_gives_a_low_probability():
    assert identify("सरकार")[1] < 0.8 < identify(TEXTS[1][1])[1]


def test_punctuation_digits_and_addresses_change_nothing():
    text = TEXTS[3][1]
    assert identify(f"«{text[:-1]}» 2024... https://example.org/{'a' * 300}") == identify(text)


@given(st.text(st.characters(max_codepoint=0x2100) | st.sampled_from("कि ा्\ud800")))
def test_any_text_gets_an_answer(text):
    lang, probability = identify(text)
    assert lang in ANSWERS and 1 / len(ANSWERS) <= probability <= 1


def test_one_string_is_not_taken_for_many():
    with pytest.raises(InputError, match="use identify"):
        identify_many("पानी")


def test_training_learns_its_texts_and_survives_saving(tmp_path):
    texts = {("web", lang.replace("other", "mar")): [text] for lang, text in TEXTS[:6]}
    settings = {"size_power": 0.2, "bits": 12, "steps": 600, "rate": 2.0}
    train_identifier(texts, texts, settings).to_disk(tmp_path / "model.npz")
    identifier = Identifier.from_disk(tmp_path / "model.npz")
    assert [identifier(text)[0] for _, text in TEXTS[:6]] == list(ANSWERS)
