"""A file's format, from its extension or its first lines."""

from pathlib import Path

from . import conllu, inline, ssf
from .base import Line

FORMATS = ("conllu", "ssf", "columns", "inline", "jsonl", "docbin")

_EXTENSIONS = {
    **dict.fromkeys((".conllu", ".conllx"), "conllu"),
    **dict.fromkeys((".tsv", ".conll", ".bio", ".iob", ".columns"), "columns"),
    **dict.fromkeys((".jsonl", ".ndjson"), "jsonl"),
    **dict.fromkeys((".spacy", ".docbin"), "docbin"),
    ".ssf": "ssf",
    ".inline": "inline",
}


def format_from_extension(path: Path) -> str | None:
    return _EXTENSIONS.get(path.suffix.lower())


def format_from_content(sample: list[Line]) -> str | None:
    """The format, if the lines carry its marks. Column files have none."""
    texts = [text.strip() for _, text in sample if text.strip()]
    if any(map(ssf.SENTENCE_START.match, texts)):
        return "ssf"
    rows = [text for text in texts if not text.startswith("#")]
    if _most([text.startswith('{"') or text.startswith('{ "') for text in rows]):
        return "jsonl"
    if _most([_is_conllu_row(text) for text in rows]):
        return "conllu"
    if len(rows) / 3 < sum(text.startswith(("[[", "[]")) for text in rows) <= len(rows) / 2:
        return "offsets"
    # Half the cells of a column file may look tagged, because BIS tags hold an underscore.
    separator, share = inline.find_separator(sample)
    if share > 0.5 and not (separator == "_" and _most([_starts_bare(text) for text in rows])):
        return "inline"
    return None


def _most(answers: list[bool]) -> bool:
    return any(answers) and sum(answers) * 2 >= len(answers)


def _starts_bare(text: str) -> bool:
    first, *others = text.split(None, 1)
    return "_" not in first or (not others and any(mark in first[1:] for mark in ",;|"))


def _is_conllu_row(text: str) -> bool:
    cells = conllu.split_row(text)
    return len(cells) == conllu.WIDTH and bool(conllu.ROW_ID.fullmatch(cells[0]))
