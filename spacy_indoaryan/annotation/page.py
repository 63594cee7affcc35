"""Sentences as HTML: names by displaCy, then chunks with each word's tag and gloss."""

from collections.abc import Sequence
from html import escape

from markupsafe import Markup
from spacy.displacy.render import EntityRenderer

from .. import lookup_many
from ..corpora.formats import bio
from ..corpora.formats.offsets import locate
from ..corpora.name_types import NUMBERS, TIMES
from ..corpora.sentence import Sentence
from ..lang import LANGUAGES
from ..pages import render

LOWEST_GLOSS_SCORE = 0.2
# These languages have no word for it, but word alignment pairs it with their case markers.
ARTICLE = "the"
_COLORS = {
    **{
        "PERSON": "#c9bfff",
        "LOCATION": "#ffc49b",
        "FACILITY": "#ffdcc2",
        "ORGANIZATION": "#9fe8f0",
    },
    **dict.fromkeys(NUMBERS, "#e4e7d2"),
    **dict.fromkeys(TIMES, "#bfe1d9"),
}
_RENDERER = EntityRenderer({"colors": _COLORS})


def page_frame() -> tuple[str, str]:
    return render("head", title="Annotated text"), "</html>\n"


def write_sections(sentences: Sequence[Sentence], lang: str | None) -> list[str]:
    words = sorted({word for sentence in sentences for word in sentence.words})
    found = lookup_many(words, lang, n=1) if lang and lang in LANGUAGES else [[]] * len(words)
    glosses = {
        word: next((x for x, score in own if score >= LOWEST_GLOSS_SCORE and x != ARTICLE), "")
        for word, own in zip(words, found, strict=True)
    }
    return [_section(sentence, lang, glosses) for sentence in sentences]


def _section(sentence: Sentence, lang: str | None, glosses: dict[str, str]) -> str:
    text, extents = locate(sentence)
    names = [
        # displaCy escapes the text, but not the labels.
        {"start": extents[first][0], "end": extents[last - 1][1], "label": escape(kind)}
        for first, last, kind in bio.to_spans(sentence.names or [])
    ]
    line = _RENDERER.render_ents(text.replace("\n", " "), names, None)
    blank = [None] * len(sentence.words)
    columns = zip(sentence.words, sentence.tags or blank, sentence.upos or blank, strict=True)
    words = [(word, tag, upos, glosses[word]) for word, tag, upos in columns]
    chunks: list[tuple[str, list]] = []
    for word, label in zip(words, sentence.chunks or blank, strict=True):
        if not (label and label[0] == "I" and chunks):
            chunks.append(((label or "")[2:], []))
        chunks[-1][1].append(word)
    place = f"{sentence.meta['file']}:{sentence.meta['line']} {sentence.meta.get('lang', '')}"
    code = lang if lang in LANGUAGES else "und"
    return render("sentence", place=place, lang=code, names=Markup(line), chunks=chunks)
