from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_indoaryan.corpora.sentence import Sentence
from spacy_indoaryan.training.retokenize import retokenize


def read(inline, layer):
    """`word/LABEL` pairs; a question mark is an unknown label, and `+` a space inside a word."""
    pairs = [item.rsplit("/", 1) for item in inline.split()]
    labels = [None if label == "?" else label for _, label in pairs]
    return Sentence([word.replace("+", " ") for word, _ in pairs], **{layer: labels})


@pytest.mark.parametrize(
    ("lang", "layer", "before", "after"),
    [
        ("bho", "tags", "घर/NN -/SYM दुआर/NN बा/VM", "घर-दुआर/NN बा/VM"),
        ("bho", "tags", "कहलन/VM -/SYM चलऽ/VM", "कहलन/VM -/SYM चलऽ/VM"),
        ("bho", "tags", "‘घर’/NN बा।/VM", "‘/? घर/NN ’/? बा/VM ।/?"),
        ("hi", "tags", "माता-पिता/NN डॉ/NNP ./SYM", "माता/? -/? पिता/? डॉ./NNP"),
        ("mai", "tags", "काज/NN क/VM '/SYM लेब/VAUX", "काज/NN क'/VM लेब/VAUX"),
        ("mai", "tags", "'/SYM घर/NN '/SYM अछि/VM", "'/SYM घर/NN '/SYM अछि/VM"),
        ("ne", "tags", "उन/PP ले/PLE गरे/VBF को/PKO", "उन/PP ले/PLE गरेको/VBKO"),
        ("ne", "tags", "एउ/CD टा/CL", "एउटा/CL"),
        ("mai", "chunks", "घर/B-NP -/I-NP द्वार/B-NP अछि/B-VGF", "घर-द्वार/B-NP अछि/B-VGF"),
        ("mai", "chunks", "नव/B-NP घर/I-NP -/O गेल/B-VGF छल/I-VGF", "नव/? घर-गेल/? छल/?"),
        ("hi", "chunks", "माता-पिता/B-NP", "माता/B-NP -/I-NP पिता/I-NP"),
        ("ne", "names", "राम/B-PER थापाले/I-PER गरे/O को/O", "राम/B-PER थापा/I-PER ले/O गरेको/O"),
        ("ne", "names", "देश/O हरूमा/O", "देश/O हरू/O मा/O"),
        ("ne", "names", "नेपालको/B-ORG संसद/I-ORG", "नेपाल/B-ORG को/I-ORG संसद/I-ORG"),
        ("ne", "names", "(राम+थापा)/B-PER सीता/B-PER", "(/O राम/B-PER थापा/I-PER )/O सीता/B-PER"),
    ],
)
def test_labels_follow_their_words(blanks, lang, layer, before, after):
    result, expected = retokenize(read(before, layer), blanks[lang]), read(after, layer)
    assert result.words == expected.words
    assert getattr(result, layer) == getattr(expected, layer)


def test_given_spacing_is_used(blanks):
    sentence = Sentence(["घर", "-", "दुआर"], spaces=[True, True, False])
    assert retokenize(sentence, blanks["bho"]).words == sentence.words


WORDS = ["राम", "नेपालको", "को", "हरूमा", "गरे", "-", "'", ".", "क", "डा", "(घर)", "एक दुई", "\ufeff"]


@pytest.mark.parametrize("lang", ["hi", "ne", "mai"])
@given(st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from("OBI?"), st.sampled_from("XY"))))
def test_text_is_kept_and_bio_stays_legal(blanks, lang, items):
    names = []
    for _, role, kind in items:
        if role == "I" and names and names[-1] not in ("O", None):
            names.append("I" + names[-1][1:])
        else:
            names.append({"O": "O", "?": None}.get(role, f"B-{kind}"))
    sentence = Sentence([word for word, _, _ in items], names=names)
    result = retokenize(sentence, blanks[lang])
    assert "".join(result.words) == "".join(sentence.words).replace(" ", "")
    assert len(result.names) == len(result.words)
    for previous, label in pairwise(["O", *result.names]):
        if label and label.startswith("I-"):
            assert previous in (label, "B" + label[1:])
