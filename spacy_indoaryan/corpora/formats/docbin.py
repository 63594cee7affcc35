"""spaCy's DocBin, the input of `spacy train`. It is one compressed block, so it cannot stream."""

import json
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ...errors import InputError
from ..sentence import CONTENT, Sentence
from .base import DROPPED, BadSentence, Report
from .docs import CHUNKS_KEY, from_doc, to_doc
from .jsonl import checked

MAX_TOKENS = 5_000_000
MAX_UNPACKED_BYTES = 1_000_000_000
_STEP_BYTES = 1 << 16
# Whatever a Doc cannot hold goes in its user data, as JSON under this versioned key.
_EXTRAS_KEY = "indoaryan.sentence.v1"


def read(path: Path, report: Report) -> Iterator[Sentence]:
    """A sentence's `line` is the number of its Doc."""
    for number, doc in enumerate(_load(path), 1):
        for key in doc.spans:
            if key != CHUNKS_KEY:
                report.add("left out", f"the span group {key[:20]!r}", number)
        if doc.cats:
            report.add("left out", "text categories", number)
        sentences = list(from_doc(doc))
        if _EXTRAS_KEY in doc.user_data and len(sentences) == 1:
            try:
                extras = json.loads(doc.user_data[_EXTRAS_KEY])
                sentences = [checked(replace(sentences[0], **extras))]
            except (TypeError, ValueError):
                report.add("left out", "user data that no longer fits its Doc", number)
        for sentence in sentences:
            sentence.line = number
            yield sentence


def _load(path: Path) -> Iterator[Doc]:
    try:
        _check_size(path)
        yield from DocBin(store_user_data=True).from_disk(path).get_docs(Vocab())
    except InputError:
        raise
    except (ValueError, TypeError, LookupError, AssertionError, zlib.error):
        raise InputError("not a DocBin, or a damaged one", path) from None


def _check_size(path: Path) -> None:
    unpacker = zlib.decompressobj()
    size = 0
    with path.open("rb") as stream:
        while block := stream.read(_STEP_BYTES):
            size += len(unpacker.decompress(block))
            if size > MAX_UNPACKED_BYTES:
                raise InputError(f"unpacks to over the limit of {MAX_UNPACKED_BYTES:,} bytes", path)


def write(sentences: Iterable[Sentence], path: Path, report: Report) -> None:
    # NORM is left to the language that reads the file.
    attributes = ["TAG", "POS", "LEMMA", "MORPH", "HEAD", "DEP", "ENT_IOB", "ENT_TYPE"]
    docs = DocBin([*attributes, "SENT_START"], store_user_data=True)
    vocab = Vocab()
    tokens = 0
    for sentence in sentences:
        tokens += len(sentence.words)
        if tokens > MAX_TOKENS:
            problem = f"over the limit of {MAX_TOKENS:,} tokens for one DocBin; convert it in parts"
            raise InputError(problem, report.path, sentence.line)
        try:
            docs.add(_complete_doc(sentence, vocab))
        except BadSentence as error:
            report.add(DROPPED, str(error), sentence.line)
    docs.to_disk(path)


def _complete_doc(sentence: Sentence, vocab: Vocab) -> Doc:
    doc = to_doc(sentence, vocab)
    copies = list(from_doc(doc))
    if len(copies) != 1:
        raise BadSentence("spaCy does not read it as one sentence")
    extras = {
        name: getattr(sentence, name)
        for name in CONTENT
        if getattr(sentence, name) != getattr(copies[0], name)
    }
    if extras:
        doc.user_data[_EXTRAS_KEY] = json.dumps(extras, ensure_ascii=False)
    return doc
