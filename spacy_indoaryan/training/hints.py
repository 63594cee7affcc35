"""What a corpus's tags say about the layers that it does not label: sets of possible labels."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache

from ..components.gold import Gold, options
from ..corpora.name_types import ALL_TYPES, NAMES, NUMBERS, THINGS, TIMES
from ..lang.script import normalize, norms

# The tags of the IIIT, BIS and CLE tagsets by the UPOS that they may stand for.
_TAGS_BY_UPOS = {
    "NOUN": "NN NNC NNS NST NSTC NTP CL",
    "PROPN": "NNP NNPC FB",
    "PRON": "PRP PRPC PRF PRL PRQ PRI PRC PRN WQ PP PP$ PPR DUM DM QW",
    "DET": "DEM DMD DMR DMI DMQ QF QFC QTF WQ DUM DM QW",
    "VERB": "VM VF VNF VN VBF VBX VBI VBO VBKO VBNE",
    "AUX": "VAUX",
    "ADJ": "JJ JJC JJM JJD QO QTO OD",
    "ADV": "RB RBC RBO RBM INTF NST NSTC WQ QW",
    "ADP": "PSP POP PKO PLE PLAI NST NSTC",
    "CCONJ": "CC CCC CCD",
    "SCONJ": "CCS CS",
    "PART": "RP RPD NEG HRU CL",
    "NUM": "QC QCC QTC CD",
    "INTJ": "INJ UH",
    "X": "UNK UNW FW",
}
# Tags that mean something else in `maithili-pos`, by their usual equivalent.
_OWN_MEANINGS: dict[tuple[str, str | None], str | None] = {
    ("mai", "PP"): "PSP",
    ("mai", "JJC"): None,
}
_SUBORDINATORS = norms(
    "कि की जे जं जँ जौं जो अगर यदि ताकि जाहिसँ काहेकि काहे किएक किएकि किएकतँ कियाकि क्योंकि चूँकि "
    "हालाँकि यद्यपि भने भनी भनेर किनभने किनकि"
)
_COPULAS = {
    "bho": norms("बा बाटे बाड़े बाड़ें बाड़ी बाड़न बानी ह हऽ हवे हवें हईं नइखे"),
    "mag": norms("हे हइ हई हल हलइ हलन हथ हथिन हलथिन हकइ ही हिअइ हली"),
    "mai": norms("अछि छै छैक छथि छी छल छलाह छलीह छलै छलैक छलहुँ छथिन छनि छन्हि थिक थिकाह थीक"),
    "ne": norms(
        "छ छन् छु छौं छौ छस् छिन् छे छैन छैनन् छैनौं हो हुन् हुँ हौं होइन होइनन् थियो थिए थिएँ थिइन् थियौं थिएन थिएनन्"
    ),
}
_PUNCTUATION_AS_SYMBOL = "%#&*@/\\"
_VERBS = {"VERB", "AUX"}
_VERB_GROUPS = ("VGF", "VGNF", "VGNN", "VGINF")
_CHUNKS = ("NP", "JJP", "RBP", "CCP", "NEGP", "BLK", *_VERB_GROUPS)
_FINITE_TAGS = ("VBF", "VBX")


def bio(types: Iterable[str], prefixes: str = "BI") -> tuple[str, ...]:
    return tuple(f"{prefix}-{name}" for name in types for prefix in prefixes)


@cache
def upos_hint(word: str, tag: str | None, lang: str) -> Gold:
    if word == "|" or not any(character.isalnum() for character in word):
        punctuation = word == "|" or word[0] == "`" or unicodedata.category(word[0])[0] == "P"
        return "PUNCT" if punctuation and word not in _PUNCTUATION_AS_SYMBOL else "SYM"
    tag = _OWN_MEANINGS.get((lang, tag), tag)
    found = tuple(upos for upos, tags in _TAGS_BY_UPOS.items() if tag in tags.split())
    if "CCONJ" in found and normalize(word) in _SUBORDINATORS:
        return "SCONJ"
    if "VERB" in found and normalize(word) in _COPULAS.get(lang, ()):
        return "AUX"
    return found[0] if len(found) == 1 else found or None


def chunk_hints(tags: Sequence[str | None], upos: Sequence[Gold]) -> list[Gold]:
    """The AnnCorra rules that hold whatever the sentence: a postposition joins its host, etc."""
    hints: list[Gold] = []
    before: set[str] = set()
    for position, (tag, entry) in enumerate(zip(tags, upos, strict=True)):
        classes = set(options(entry))
        after_break = not position or bool(before) and before <= {"ADP", "CCONJ", "SCONJ", *_VERBS}
        prefixes = "B" if after_break else "BI"
        hint: Gold = None
        if classes == {"ADP"} or tag in ("HRU", "CL"):
            hint = bio(_CHUNKS, "I") if position else None
        elif classes and classes <= _VERBS:
            groups = ("VGF",) if tag in _FINITE_TAGS else _VERB_GROUPS
            hint = bio(groups, "BI" if not before or before & {"PART", *_VERBS} else "B")
        elif classes and classes <= {"NOUN", "PROPN", "PRON"}:
            hint = bio(["NP"], prefixes)
        elif classes and classes <= {"DET", "PRON", "NUM", "ADJ", "ADV"}:
            hint = bio(["NP", "JJP", "RBP"] if "ADV" in classes else ["NP", "JJP"], prefixes)
        elif classes and classes <= {"CCONJ", "SCONJ"}:
            hint = "B-CCP"
        hints.append(hint)
        before = classes
    return hints


_ANY_NAME = bio(ALL_TYPES)
_NOT_A_NAME = ("O", *bio(ALL_TYPES, "I"))
_NO_PERSON_OR_PLACE = ("O", *(name for name in _ANY_NAME if name not in ("B-PERSON", "B-LOCATION")))


def name_hint(upos: Gold) -> Gold:
    """A proper noun is part of some name, and a verb or pronoun starts none."""
    if upos == "PROPN":
        return _ANY_NAME
    if upos in ("VERB", "AUX", "PRON", "ADP", "CCONJ", "SCONJ", "PART", "PUNCT"):
        return _NOT_A_NAME
    return _NO_PERSON_OR_PLACE if upos == "NOUN" else None


_SAME_EDGES = {
    **dict.fromkeys(["PER", "NEP", "PERSON"], ("PERSON",)),
    **dict.fromkeys(["LOC", "NEL", "LOCATION"], ("LOCATION", "FACILITY")),
    **dict.fromkeys(["ORG", "NEO", "ORGANIZATION"], ("ORGANIZATION",)),
}
# Corpora draw the edges of these differently from our guideline.
_OTHER_EDGES = {
    **dict.fromkeys(["DAT", "DATE", "NETI", "TIMEX"], bio(TIMES)),
    **dict.fromkeys(["NEN", "NUMEX"], ("O", *bio(NUMBERS + TIMES))),
    "FESTIVAL": bio(["SPECIAL_DAY"]),
    "LITERATURE": bio(["ENTERTAINMENT"]),
    "NEAR": ("O", *bio((*THINGS, "FACILITY"))),
}
_UNMARKED = ("O", *bio(name for name in ALL_TYPES if name not in NAMES))


@cache
def gold_name(label: str | None) -> Gold:
    """A name corpus's label in our types. Its `O` rules out only the types that it marks."""
    if label is None:
        return None
    if types := _SAME_EDGES.get(label[2:]):
        return bio(types, label[0]) if len(types) > 1 else f"{label[0]}-{types[0]}"
    return _OTHER_EDGES.get(label[2:], _UNMARKED)
