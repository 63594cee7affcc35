import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_indoaryan.lang import LANGUAGES
from spacy_indoaryan.lang.foreign import IS_FOREIGN, describe_foreign
from spacy_indoaryan.lang.script import normalize

devanagari = st.text(
    st.characters(min_codepoint=0x900, max_codepoint=0x97F), min_size=1, max_size=8
)


@pytest.mark.parametrize(
    "spellings",
    [
        "\u095bरूर ज\u093cरूर जरूर",
        "पर्\u200dयो पऱ्यो पर्यो प¥यो",
        "पाँच पांच पंाच",
        "हिन्दी हिंदी",
        "सम्बन्ध संबंध",
        "आज अाज",
        "ओर अोर अाेर",
        "को काे कोो",
        "डॉ. डाॅ. डॉ॰ डॉ० डॉ0",
        "लाई लार्इ",
        "कऽ क' क’ कs",
        "पुनः पुन:",
        "१०:३० 10:30 १०ः३०",
        "। |",
        "॥ ।। ||",
        "\" “ ” '' ``",
        "- – — --",
        "... … .....",
        "Delhi DELHI ｄｅｌｈｉ",
    ],
)
def test_spellings_share_a_norm(spellings):
    assert len(set(map(normalize, spellings.split()))) == 1


@pytest.mark.parametrize("words", ["दिन दीन", "अन्य अंय", "सम्मान समान", "। .", "हाल हॉल", "है हैं"])
def test_different_words_keep_different_norms(words):
    assert len(set(map(normalize, words.split()))) == 2


@given(devanagari)
def test_norm_is_stable_and_the_same_for_canonical_equivalents(word):
    norm = normalize(word)
    assert norm
    assert normalize(norm) == norm
    assert normalize(unicodedata.normalize("NFD", word)) == norm


@pytest.mark.parametrize("lang", LANGUAGES)
def test_tokens_carry_the_norm(blanks, lang):
    doc = blanks[lang]("माता “ज़रूर” ₹५ … आएँगी।")
    assert [token.norm_ for token in doc] == [normalize(token.text) for token in doc]
    assert {token.lang_ for token in doc} == {lang}


@pytest.mark.parametrize(
    ("lang", "attribute", "yes", "no"),
    [
        ("hi", "like_num", "पांच पैंसठ १,२३४.५ 3/4 १८वीं डेढ़", "राम २०८०/०१/१५ , गो"),
        ("ne", "like_num", "दुई पन्ध्र तीनवटा दुईटा", "छ छोरा"),
        ("bho", "like_num", "एगो तीनगो दू", "आम"),
        ("hi", "is_alpha", "हिंदी गर्\u200dयो Delhi বাংলা", "१२ डॉ. । \u200d"),
        ("hi", "is_punct", "। | ॥ “ … ः", "क ₹ ५"),
        ("hi", "is_stop", "है हूं यहाँ यहां", "किताब"),
        ("ne", "is_stop", "लाई छन् भन्दा", "किताब है"),
        ("mai", "is_stop", "अछि सँ क'", "पोथी"),
        ("mag", "is_stop", "हइ हलइ", "किताब"),
        ("hi", "is_currency", "₹ $", "र"),
        ("hi", "like_url", "https://example.org example.com", "डॉ. 5.5"),
        ("hi", "like_email", "a@example.org", "@ram"),
        ("hi", "is_quote", "“ ' ``", "("),
    ],
)
def test_attributes(blanks, lang, attribute, yes, no):
    words = f"{yes} {no}".split()
    assert [word for word in words if getattr(blanks[lang].vocab[word], attribute)] == yes.split()


def test_foreign_words_are_flagged(blanks):
    doc = blanks["mai"]("ghar घर g]kfn বাংলা کتاب 12 । 😢 कs")
    assert doc.to_array(IS_FOREIGN).tolist() == [1, 0, 1, 1, 1, 0, 0, 0, 0]


@pytest.mark.parametrize(
    ("text", "description"),
    [
        ("g]kfn ;/sf/n] cfh gofF ah]6 ;fj{hlgs u/]sf] 5 .", "a legacy font (Preeti)"),
        ("Hkkjr ,d fo'kky ns'k gS vkSj ;gk¡ dbZ yksx jgrs gSaA", "a legacy font (Kruti Dev)"),
        ("main kal ghar jaunga aur tum bhi aana", "romanised or English text"),
        ("The staff left after half of the rules [1] failed; see it.", "romanised or English text"),
        ("আমি বাংলায় গান গাই।", "Bengali script"),
        ("یہ ایک کتاب ہے", "Arabic script"),
        ("मेरा iPhone टूट गया", None),
        ("@ram @sita https://example.org वाह", None),
        ("12 । 😢", None),
        ("", None),
    ],
)  # fmt: skip
def test_describe_foreign(text, description):
    assert describe_foreign(text) == description
