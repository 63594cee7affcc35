"""Which corpus gives each pipeline its labels and conventions."""

MAIN_CORPUS = {
    "hi": "hdtb",
    "ne": "cle-nepali",
    "bho": "bmm-bho",
    "mai": "bmm-mai",
    "mag": "bmm-mag",
}
# Magahi and Nepali have no chunked corpus, and follow a neighbour's.
CHUNK_CORPUS = {**MAIN_CORPUS, "mag": "bmm-bho", "ne": "hdtb"}
UPOS_CORPUS = {"hi": "ud-hindi-upos", "bho": "ud-bhojpuri", "mag": "nsurl-mag"}
NAME_CORPORA = {"ne": ["ebiquity", "danfe-ner"], "hi": ["il-ner", "hiner"]}
MORE_TAGGED = {
    "hi": [
        "hindi-disease",
        "hindi-tourism",
        "hindi-agriculture",
        "hindi-entertainment",
        "hindi-judiciary",
    ],
    "ne": ["nepali-tnt"],
    "bho": ["bhltr"],
    "mai": ["maithili-pos", "maithili-jha"],
    "mag": ["kmi-magahi", "relabelled-mag"],
}
# The head for what proper-noun tags say about names, which is too loose to bind the others.
PROPER_NOUNS = "proper-nouns"
# No head of a corpus's own: the weights that all share.
SHARED = "shared"


def pipeline_heads(lang: str) -> dict[str, str]:
    """The teacher's heads whose conventions the pipeline for `lang` follows."""
    return {
        "tags": MAIN_CORPUS[lang],
        "upos": UPOS_CORPUS.get(lang, SHARED),
        "chunks": CHUNK_CORPUS[lang],
        "names": SHARED,
    }
