import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_indoaryan.lang import LANGUAGES, blank
from spacy_indoaryan.lang import tokenizer as tokenizer_module

# Language, text, and its tokens separated by spaces.
CASES = [
    ("hi", "रुको!मैं आया,तुम(भी)चलो।।", "रुको ! मैं आया , तुम ( भी ) चलो ।।"),
    ("hi", "सच?! नहीं... ठीक…है", "सच ?! नहीं ... ठीक … है"),
    ("hi", "वह आया.फिर गया.", "वह आया . फिर गया ."),
    ("hi", "यह घर है.ये लोग", "यह घर है . ये लोग"),
    ("hi", "डॉ.मीना और प्रो.आर.के.सिंह", "डॉ. मीना और प्रो.आर.के. सिंह"),
    ("hi", "उ.प्र. से बी.ए किया", "उ.प्र. से बी.ए किया"),
    ("hi", "आई. के. गुजराल घर आई. फिर", "आई. के. गुजराल घर आई . फिर"),
    ("hi", "श्री जी. एस. राव", "श्री जी. एस. राव"),
    ("hi", "मंत्री पी. राव ने चाय पी. फिर", "मंत्री पी. राव ने चाय पी . फिर"),
    ("hi", "Dr. Rao ने U.S.A. में Rs.500 दिए", "Dr. Rao ने U.S.A. में Rs. 500 दिए"),
    ("bho", "डा0 सिंह आ डा० राय आ डा॰झा", "डा0 सिंह आ डा० राय आ डा॰ झा"),
    ("bho", "ई किताब राम के. अब चलीं", "ई किताब राम के . अब चलीं"),
    ("mag", "एम॰ए॰ पास", "एम॰ए॰ पास"),
    ("hi", "₹1,50,000.50 यानी 12.5% (लगभग)", "₹ 1,50,000.50 यानी 12.5 % ( लगभग )"),
    ("hi", "15-08-1947 को 10:30 बजे 5-10 लोग", "15-08-1947 को 10:30 बजे 5 - 10 लोग"),
    ("hi", "१८वीं सदी, G20 और 5G", "१८वीं सदी , G20 और 5G"),
    ("hi", "सन् 1947,फिर 1950.", "सन् 1947 , फिर 1950 ."),
    ("hi", "पारा -5 से (+2.5) या .5 किमी. तक", "पारा -5 से ( +2.5 ) या .5 किमी. तक"),
    ("ne", "रु५०० र ५ः३० बजे", "रु ५०० र ५ः३० बजे"),
    ("hi", "अत: पुन: नि:शुल्क प्रात:काल", "अत: पुन: नि:शुल्क प्रात:काल"),
    ("hi", "भारत: नाम:राम समय:5", "भारत : नाम : राम समय : 5"),
    ("hi", "सवाल:- क्या", "सवाल : - क्या"),
    ("ne", "काठमाडौंः पुनः दुःख", "काठमाडौं ः पुनः दुःख"),
    ("mai", "ओ ल’ क’ गेलाह", "ओ ल’ क’ गेलाह"),
    ("mai", "ओ 'मिथिला मिहिर' पढ़ि क' गेलाह", "ओ ' मिथिला मिहिर ' पढ़ि क' गेलाह"),
    ("mai", "‘हम काज क' रहल छी’", "‘ हम काज क' रहल छी ’"),
    ("mai", "'विदेह'क अंक देब'बला", "' विदेह ' क अंक देब'बला"),
    ("mai", "काज कs लेब", "काज कs लेब"),
    ("hi", "वह 'घर' गया, don't", "वह ' घर ' गया , don't"),
    ("hi", "(www.example.org/a_(b)), a.b@example.co.in।",
     "( www.example.org/a_(b) ) , a.b@example.co.in ।"),
    ("hi", "देखें:https://example.org/क?x=1,2.", "देखें : https://example.org/क?x=1,2 ."),
    ("hi", "example.com पर @ram_1 का #नया_भारत!", "example.com पर @ram_1 का #नया_भारत !"),
    ("hi", "BJPने iPhoneलिया", "BJP ने iPhone लिया"),
    ("hi", "वाह😂😂👍🏽🇳🇵❤️ :)", "वाह 😂 😂 👍🏽 🇳🇵 ❤️ :)"),
    ("hi", "घर👨\u200d👩\u200d👧में", "घर 👨\u200d👩\u200d👧 में"),
    ("hi", "\ufeff“राम”\u200b, आया", "\ufeff“ राम ”\u200b , आया"),
    ("hi", "राम&nbsp;आया", "राम &nbsp; आया"),
    ("hi", "माता–पिता और/या", "माता – पिता और / या"),
    ("bho", "माई–बाप कहले- चलऽ—अब", "माई–बाप कहले - चलऽ — अब"),
    ("ne", "``ठीक'' छ--हो", "`` ठीक '' छ -- हो"),
    ("ne", "उस काम ग¥यो", "उस काम ग¥यो"),
    ("ne", "g]kfn ;/sf/ [note]", "g]kfn ;/sf/ [ note ]"),
    ("hi", "আমি বাংলায় গাই।", "আমি বাংলায় গাই ।"),
]  # fmt: skip

PARTS = [
    *"।॥|.?!,:ः-–'’\"“”()[]/@#॰०50sa \n\r\t\xa0\u200d\u200b\ufeff😢्ा़ं",
    *["राम", "डा", "आई", "क", "को", "हरू", "लाई", "दु", "www.", "http://", "  ", "\n\n"],
]
texts = st.lists(st.sampled_from(PARTS), max_size=25).map("".join) | st.text(max_size=30)


@pytest.mark.parametrize(("lang", "text", "tokens"), CASES)
def test_tokens(blanks, lang, text, tokens):
    assert [token.text for token in blanks[lang](text)] == tokens.split(" ")


@pytest.mark.parametrize("text", ["", " ", "  ", " क", "क ", "क  ख", "क \nख", "क\n ख\t", "क\xa0ख"])
def test_whitespace_is_kept_as_spacy_keeps_it(blanks, text):
    def describe(doc):
        return [(token.text, token.whitespace_) for token in doc]

    assert describe(blanks["hi"](text)) == describe(spacy.blank("hi")(text))


@pytest.mark.parametrize("lang", LANGUAGES)
@given(text=texts)
def test_text_survives_and_strings_agree_with_the_doc(blanks, lang, text):
    doc = blanks[lang](text)
    assert doc.text == text
    assert all(token.norm_ for token in doc)
    sentences = [[t.text for t in sentence if not t.is_space] for sentence in doc.sents]
    assert blanks[lang].tokenizer.split_sentences(text) == [s for s in sentences if s]


@pytest.mark.parametrize("lang", LANGUAGES)
@given(joiner=st.sampled_from("\u200b\u200c\u200d\u00ad\ufeff"), at=st.integers(1, 60))
def test_an_invisible_character_changes_no_norm(blanks, lang, joiner, at):
    text = "डा. ए.के. शर्माले दु:ख,रु.१,२००.५० “घर-घरमा” नेपालीहरूलाई क' दिए।अब"
    if text[at - 1] != " ":
        changed = blanks[lang](text[:at] + joiner + text[at:])
        assert [t.norm_ for t in changed] == [t.norm_ for t in blanks[lang](text)]


# Quadratic work on any of these would run for minutes.
@pytest.mark.parametrize(
    "unit",
    ["।", "। ", "क.", "ए.", "क-", "क:", "1,", "1-", "a.", "a@", "(", "'", "क' ",
     "को", "\n", "क॰", "ा", "\u200d", "\u200d ", '।"', "www."],
)  # fmt: skip
def test_long_runs(blanks, unit):
    text = unit * (100_000 if unit == "।" else 15_000)
    for lang in ("ne", "mai"):
        assert blanks[lang](text).text == text


def test_megabyte_line_is_one_sentence(blanks):
    doc = blanks["hi"]("राम घर गया और " * 30_000)
    assert len(doc) == 120_000
    assert len(list(doc.sents)) == 1


def test_cache_is_bounded(monkeypatch):
    monkeypatch.setattr(tokenizer_module, "_CACHED_CHUNKS", 10)
    nlp = blank("hi")
    assert len(nlp(" ".join(map(str, range(100))))) == 100
    assert len(nlp.tokenizer._cache) <= 10
