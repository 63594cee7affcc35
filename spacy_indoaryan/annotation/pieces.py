"""Cutting a stream of text into pieces that a pipeline can take one at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import regex

from ..corpora.boundaries import find_sentence_offsets
from ..lang.tokenizer import Tokenizer

MAX_PIECE = 20_000
# Sentence ends are looked for in this many characters at the end, and only then in the rest.
_TAIL = 1_000

_paragraph_start = regex.compile(r"(?r)\n[^\S\n]*\n\s*(?=\S)").search
_LAST_RESORTS = [
    regex.compile(r"(?r)\n[^\S\n]*(?=\S)").search,
    regex.compile(r"(?r)\s(?=\S)").search,
    regex.compile(r"(?r)[।॥?!,;](?=\w)").search,
    regex.compile(r"(?rs)[^्\u200d](?=[^\p{M}\u200c\u200d])").search,
]
_whitespace = regex.compile(r"\s").search


@dataclass(frozen=True)
class Piece:
    file: str
    text: str
    offset: int  # characters before it
    line: int  # the line that it starts on


def cut_pieces(
    file: str, blocks: Iterable[str], tokenizer: Tokenizer, limit: int = MAX_PIECE
) -> Iterator[Piece]:
    """Yield all the text in pieces of at most `limit` characters.

    Each cut is chosen within the next `limit` characters, so the sizes of the blocks do not matter.
    """
    pending, offset, line = "", 0, 1
    for block in blocks:
        pending += block
        start = 0
        while len(pending) - start > limit:
            window = pending[start : start + limit]
            text = window[: _find_cut(window, tokenizer)]
            yield Piece(file, text, offset, line)
            start += len(text)
            offset += len(text)
            line += text.count("\n")
        pending = pending[start:]
    if pending:
        yield Piece(file, pending, offset, line)


def _find_cut(window: str, tokenizer: Tokenizer) -> int:
    """The last start of a paragraph; failing that, of a sentence, line, word or letter."""
    if paragraph := _paragraph_start(window):
        return paragraph.end()
    gap = _whitespace(window, max(len(window) - _TAIL, 0))
    for start in (gap.end(), 0) if gap else (0,):
        starts = find_sentence_offsets(window[start:], tokenizer)
        # The first start is only where we began to look, and the last may be wrong
        # for want of the words after it.
        if len(starts) > 2:
            return start + starts[-2]
    if len(starts) > 1:
        return starts[-1]
    boundaries = (search(window) for search in _LAST_RESORTS)
    return next((found.end() for found in boundaries if found), len(window))
