"""Running a pipeline over files of any length in constant memory."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from itertools import chain, islice
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from ..corpora.formats.docs import from_doc
from ..corpora.sentence import Sentence
from ..files import decode_blocks
from ..lang import blank
from ..lang.tokenizer import Tokenizer
from . import STANDARD_STREAM
from .pieces import Piece, cut_pieces

BATCH_CHARACTERS = 50_000
# New words are forgotten after this many batches: making them again each batch would be slow.
ZONE_BATCHES = 40


def read_pieces(paths: Iterable[Path], nlp: Language) -> Iterator[Piece]:
    tokenizer = nlp.tokenizer if isinstance(nlp.tokenizer, Tokenizer) else blank("hi").tokenizer
    assert isinstance(tokenizer, Tokenizer)
    for path in paths:
        piped = path == STANDARD_STREAM
        name = "<stdin>" if piped else str(path).encode(errors="replace").decode()
        with nullcontext(sys.stdin.buffer) if piped else path.open("rb") as stream:
            yield from cut_pieces(name, decode_blocks(stream, name), tokenizer)


def annotate_pieces(nlp: Language, pieces: Iterable[Piece]) -> Iterator[list[Sentence]]:
    """Yield the sentences of each piece; `meta` has their file, line and offset."""
    batches = _batch(pieces)
    for first in batches:
        with nlp.memory_zone():
            for batch in chain([first], islice(batches, ZONE_BATCHES - 1)):
                docs = nlp.pipe([piece.text for piece in batch], batch_size=len(batch))
                yield from list(map(_read_sentences, docs, batch))


def _batch(pieces: Iterable[Piece]) -> Iterator[list[Piece]]:
    batch: list[Piece] = []
    size = 0
    for piece in pieces:
        batch.append(piece)
        size += len(piece.text)
        if size >= BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _read_sentences(doc: Doc, piece: Piece) -> list[Sentence]:
    sentences = list(from_doc(doc))
    line, counted = piece.line, 0
    for sentence in sentences:
        line += piece.text.count("\n", counted, sentence.start)
        counted = sentence.start
        place = {"file": piece.file, "line": line, "offset": piece.offset + sentence.start}
        sentence.meta = place | sentence.meta
    return sentences
