"""Annotating a batch of pieces and records, in this process or in a worker."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from threading import Lock
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from ..batching import fill_batches
from ..corpora.formats.docs import from_doc
from ..corpora.sentence import Sentence
from ..errors import InputError
from ..lang import LANGUAGES, blank
from ..lang.tokenizer import Tokenizer
from .inputs import Record, Reject, Unit
from .least_sure import add_doubts, rank
from .pieces import Piece, cut_pieces
from .pipeline import add_abbreviations, load_pipeline
from .writers import RESULT_FIELD, Passage, write_passage

AUTO = "auto"
BATCH_CHARACTERS = 100_000
# Words are forgotten when this many are new: making them again for each batch would be slow.
ZONE_STRINGS = 200_000

_undecoded = re.compile("[\ud800-\udfff]").search


@dataclass(frozen=True)
class Job:
    """All that decides the output. `lang` is a code or `AUTO`, or None beside a `model`."""

    lang: str | None
    model: str | None = None
    format: str = "jsonl"
    abbreviations: tuple[str, ...] = ()
    text_field: str = "text"
    least_sure: int | None = None


@dataclass
class Result:
    texts: list[str] = field(default_factory=list)
    rejects: list[Reject] = field(default_factory=list)
    sentences: Counter[str] = field(default_factory=Counter)  # by language
    ranks: list[tuple[float, str]] = field(default_factory=list)  # of each text, for `least_sure`


def batch_units(units: Iterable[Unit]) -> Iterator[list[Unit]]:
    return fill_batches(units, lambda unit: len(unit.text) + 1, BATCH_CHARACTERS)


def annotate_batch(job: Job, batch: list[Unit]) -> Result:
    """What a worker runs. It keeps its pipelines from one call to the next."""
    with _LOCK:  # a Dask worker has threads, and a memory zone cannot be shared among them
        return _annotator(job)(batch)


class Annotator:
    def __init__(self, job: Job):
        self.job = job
        self._pipelines: dict[str | None, Language] = {}
        self._zones = ExitStack()
        self._kept_strings: dict[str | None, int] = {}

    def pipeline(self, lang: str | None) -> Language:
        if lang not in self._pipelines:
            known = lang is None or lang in LANGUAGES
            nlp = load_pipeline(lang, self.job.model) if known else blank("hi")
            self._pipelines[lang] = add_abbreviations(nlp, self.job.abbreviations)
        return self._pipelines[lang]

    @cached_property
    def tokenizer(self) -> Tokenizer:
        """Finds where a long text may be cut."""
        if self.job.model and isinstance(own := self.pipeline(None).tokenizer, Tokenizer):
            return own
        lang = str(self.job.lang) if self.job.lang in LANGUAGES else "hi"
        tokenizer: Any = add_abbreviations(blank(lang), self.job.abbreviations).tokenizer
        return tokenizer

    def __call__(self, batch: list[Unit]) -> Result:
        result = Result()
        passages: list[Passage] = []
        for unit in batch:
            if isinstance(unit, Reject):
                result.rejects.append(unit)
            elif isinstance(unit, Piece):
                passages += self._read_piece(unit)
            else:
                try:
                    passages.append(self._read_record(unit))
                except InputError as error:
                    result.rejects.append(Reject(unit.file, unit.line, error.problem, unit.text))
        self._annotate(passages)
        for passage in passages:
            result.sentences[passage.lang or "model"] += len(passage.sentences)
            if self.job.least_sure:
                passage.sentences = list(filter(rank, passage.sentences))
                result.ranks += filter(None, map(rank, passage.sentences))
            lang = passage.lang or self.pipeline(None).lang
            result.texts += write_passage(passage, self.job.format, lang, not self.job.least_sure)
        return result

    def _read_piece(self, piece: Piece) -> list[Passage]:
        if self.job.lang != AUTO:
            return [Passage([piece], self.job.lang)]
        from .languages import split_by_language

        return [Passage([part], lang, chance) for lang, chance, part in split_by_language(piece)]

    def _read_record(self, record: Record) -> Passage:
        if _undecoded(record.text):
            raise InputError("not UTF-8 text")
        try:
            fields = json.loads(record.text)
        except (ValueError, RecursionError) as error:
            raise InputError(f"not valid JSON: {error}".replace("line 1 ", "")) from None
        if not isinstance(fields, dict):
            raise InputError("not a JSON object")
        earlier = fields.get(RESULT_FIELD, {"sentences": []})
        if not isinstance(earlier, dict) or "sentences" not in earlier:
            raise InputError(f"its own field {RESULT_FIELD!r} would be overwritten")
        name = self.job.text_field
        found = (key for key in (name, *fields) if key in fields and key.lower() == name.lower())
        text_key = next(found, name)
        if not isinstance(text := fields.get(text_key), str):
            raise InputError(f"no string in the field {name!r}; --text-field names another")
        if _undecoded(text):
            raise InputError("its text holds half of a surrogate pair")
        passage = Passage([*cut_pieces(record.file, [text], self.tokenizer)], self.job.lang)
        passage.record, passage.fields, passage.text_key = record, fields, text_key
        if self.job.lang == AUTO:
            from ..identification import bundled_identifier

            passage.lang, passage.probability = bundled_identifier()(text)
        return passage

    def _annotate(self, passages: list[Passage]) -> None:
        by_language: dict[str | None, list[tuple[Passage, Piece]]] = defaultdict(list)
        for passage in passages:
            by_language[passage.lang] += [(passage, piece) for piece in passage.pieces]
        for lang, own in by_language.items():
            nlp = self.pipeline(lang)
            if lang not in self._kept_strings:
                self._kept_strings[lang] = len(nlp.vocab.strings)
                self._zones.enter_context(nlp.memory_zone())
            # One huge record must not go through the encoder all at once.
            for part in fill_batches(own, lambda item: len(item[1].text), 2 * BATCH_CHARACTERS):
                docs = nlp.pipe([piece.text for _, piece in part], batch_size=len(part))
                for doc, (passage, piece) in zip(docs, part, strict=True):
                    sentences = _read_sentences(doc, piece)
                    if self.job.least_sure:
                        add_doubts(doc, sentences)
                    passage.sentences += sentences
        sizes = (len(self._pipelines[k].vocab.strings) - n for k, n in self._kept_strings.items())
        if sum(sizes) > ZONE_STRINGS:
            self._zones.close()
            self._kept_strings.clear()


_LOCK = Lock()
_annotator = lru_cache(maxsize=1)(Annotator)


def _read_sentences(doc: Doc, piece: Piece) -> list[Sentence]:
    sentences = list(from_doc(doc, piece.text))
    line, counted = piece.line, 0
    for sentence in sentences:
        line += piece.text.count("\n", counted, sentence.start)
        counted = sentence.start
        place = {"file": piece.file, "line": line, "offset": piece.offset + sentence.start}
        sentence.meta = place | sentence.meta
    return sentences
