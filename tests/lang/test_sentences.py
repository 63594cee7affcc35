import pytest
from spacy.tokens import Doc

from spacy_indoaryan.lang import blank

# A caret marks the start of each sentence after the first.
CASES = [
    ("hi", "वह आया।^फिर गया? ^हाँ! ^ठीक."),
    ("hi", "वह आया । ^फिर गया ।"),
    ("mag", "ऊ अइलइ || ^हम गेली ||"),
    ("hi", "डॉ. के. एल. राव 5.30 पर आए। ^सब बैठे।"),
    ("hi", "वह घर आई. ^फिर सो गई."),
    ("hi", "वह सोचता रहा... फिर चला गया।"),
    ("hi", "यह वाक्य दो\nपंक्तियों में\r\nलिखा है।\n^अगला।"),
    ("hi", "\n\nशीर्षक\n \n^पहला वाक्य\u2029^दूसरा"),
    ("hi", "सामान:\n^• चावल\n^• दाल\n^1. नमक लाओ\n^२) तेल"),
    ("hi", "1. पहले पानी लो। ^2. फिर उबालो।"),
    ("hi", "“कहाँ चले?” उसने पूछा। ^मैं चुप रहा।"),
    ("hi", "वह बोला, ‘रुको।’ ^सीता ने कहा, ‘नहीं।’"),
    ("hi", 'वह रुका। ^"चलो।" ^सब चले।'),
    ("hi", 'उसने कहा, " मैं आऊँगा । " ^सब हँसे ।'),
    ("hi", "“मैं आया। ^तुम जाओ।” ^सब हँसे।"),
    ("hi", "‘जय हिंद!’ का नारा लगा।"),
    ("ne", "‘म आउँछु।’ भनेर ऊ गयो। ^‘किन?’, उनले सोधे।"),
    ("hi", "वह (शायद?) कल आएगा। ^(यह तय नहीं।) ^देखेंगे।"),
    ("hi", "यह पुराना नगर है।[1][2] ^यहाँ मेला लगता है।"),
    ("mai", "जय जय भैरवि॥१॥ ^सहज सुमति ॥ २ ॥ ^अन्त"),
    ("hi", "यह भाग I है I ^वह गया l ^अब चलो"),
    ("bho", "का बात बा! 😂😂 ^फेर मिलब।"),
]


@pytest.mark.parametrize(("lang", "marked"), CASES)
def test_sentences(blanks, lang, marked):
    doc = blanks[lang](marked.replace("^", ""))
    assert [sentence.text_with_ws for sentence in doc.sents] == marked.split("^")


@pytest.fixture(scope="module")
def sentencizer():
    nlp = blank("hi")
    nlp.add_pipe("indoaryan_sentencizer")
    nlp.tokenizer.add_abbreviations("सेक्ट.")
    return nlp


def test_sentencizer_splits_given_tokens(sentencizer):
    words = ["डॉ", ".", "राव", "सेक्ट", ".", "में", "बोले", '"', "चलो", "।", '"', "सब", "चले", "।"]
    doc = sentencizer(Doc(sentencizer.vocab, words=words))
    assert [token.text for token in doc] == words
    assert [sentence.start for sentence in doc.sents] == [0, 11]


def test_sentencizer_keeps_given_sentences(sentencizer):
    starts = [True, False, False, True]
    doc = sentencizer(Doc(sentencizer.vocab, words=["चलो", "।", "सब", "चले"], sent_starts=starts))
    assert [token.is_sent_start for token in doc] == starts
