"""Collecting unlabelled text: one file of distinct sentences a language, none of them held out."""

import hashlib
import os
import re
import sys
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import pairwise
from pathlib import Path
from typing import Any

import srsly
from tqdm import tqdm

from ..errors import InputError
from ..files import replace_when_complete
from ..lang import blank
from ..lang.tokenizer import Tokenizer
from .boundaries import find_sentence_offsets
from .raw_catalogue import Document, RawSource, read_catalogue
from .splits import sentence_key

KEPT_PER_TEMPLATE = 20
# Corpora disagree on where sentences end, so held-out text is looked for in runs of pieces.
PIECE_END = re.compile("[।॥|?!]")
LONGEST_RUN = 4
# A shorter key within a sentence is a common phrase rather than a copy.
SHORTEST_QUOTE = 20
MAX_WORKERS = 4

_held_out: Container[str] = frozenset()


@dataclass
class _FileText:
    sentences: list[tuple[bytes, str]] = field(default_factory=list)  # digest of the key, text
    dropped: Counter[str] = field(default_factory=Counter)
    problem: str | None = None


def collect_raw(catalogue: Path, sources: Path, held_out: Container[str], output: Path) -> None:
    """Write the folder `output`: LANG.tsv, and report.json on what was kept and dropped."""
    languages = {
        lang: [(entry, entry.find_files(sources)) for entry in entries]
        for lang, entries in read_catalogue(catalogue).items()
    }
    workers = min(os.cpu_count() or 1, MAX_WORKERS)
    pool = ProcessPoolExecutor(workers, initializer=_set_held_out, initargs=(held_out,))
    try:
        with replace_when_complete(output) as draft:
            draft.mkdir()
            report = {
                lang: _write_language(lang, entries, pool, draft / f"{lang}.tsv")
                for lang, entries in languages.items()
            }
            srsly.write_json(draft / "report.json", report)
    finally:
        pool.shutdown(cancel_futures=True)


def read_raw(folder: Path, lang: str) -> Iterator[tuple[str, str]]:
    """Yield the source and text of each collected sentence, in the order of their documents."""
    with (folder / f"{lang}.tsv").open(encoding="utf-8") as lines:
        for line in lines:
            source, _, text = line.rstrip("\n").partition("\t")
            yield source, text


def _write_language(
    lang: str, entries: list[tuple[RawSource, list[Path]]], pool: ProcessPoolExecutor, target: Path
) -> list[dict[str, Any]]:
    seen: set[bytes] = set()
    report = []
    with target.open("w", encoding="utf-8", newline="\n") as stream:
        for entry, paths in entries:
            read = partial(_read_file, lang, entry)
            files = pool.map(read, paths, chunksize=1 + len(paths) // 200)
            progress = tqdm(
                files, f"{lang} {entry.source}", len(paths), leave=False, unit="file", disable=None
            )
            dropped: Counter[str] = Counter()
            problems: list[str] = []
            sentences = words = 0
            for text in _select(progress, entry, seen, dropped, problems):
                stream.write(f"{entry.source}\t{text}\n")
                sentences += 1
                words += text.count(" ") + 1
            summary = f"{lang} {entry.source}: {sentences:,} sentences, {words:,} words"
            if problems:
                summary += f"; {len(problems)} undecodable files skipped, see report.json"
            print(summary, file=sys.stderr)
            report.append(
                {
                    "source": entry.source,
                    "sentences": sentences,
                    "words": words,
                    "dropped": dict(+dropped),
                    "skipped_files": problems,
                }
            )
    return report


def _select(
    files: Iterable[_FileText],
    entry: RawSource,
    seen: set[bytes],
    dropped: Counter[str],
    problems: list[str],
) -> Iterator[str]:
    """Yield what is neither a repeat nor one template too many, and account for the rest."""
    templates = [re.compile(template) for template in entry.templates]
    uses: Counter[re.Pattern[str]] = Counter()
    for file in files:
        dropped.update(file.dropped)
        if file.problem:
            problems.append(file.problem)
        for digest, text in file.sentences:
            if digest in seen:
                dropped["repeat"] += 1
                continue
            seen.add(digest)
            if template := next((found for found in templates if found.search(text)), None):
                uses[template] += 1
                if uses[template] > KEPT_PER_TEMPLATE:
                    dropped["template"] += 1
                    continue
            yield text


def _set_held_out(held_out: Container[str]) -> None:
    global _held_out
    _held_out = held_out


@cache
def _tokenizer(lang: str) -> Any:
    # The Nepali tokenizer needs the suffix splitter, which is trained on this text.
    return blank("hi" if lang == "ne" else lang).tokenizer


def _read_file(lang: str, entry: RawSource, path: Path) -> _FileText:
    try:
        documents = entry.read_documents(path)
    except InputError as error:
        return _FileText(problem=str(error))
    file = _FileText()
    for document in documents:
        texts = _cut_sentences(document, _tokenizer(lang))
        pieces = [[sentence_key([piece]) for piece in PIECE_END.split(text)] for text in texts]
        leaked = _find_held_out(pieces)
        for index, text in enumerate(texts):
            key = "".join(pieces[index])
            if 2 * len(key) <= len(text) - text.count(" "):
                file.dropped["not Devanagari"] += 1
            elif index in leaked or key in _held_out:
                file.dropped["held out"] += 1
            elif entry.overlaps and any(map(_quotes_held_out, {key, *pieces[index]})):
                file.dropped["holds held-out text"] += 1
            else:
                digest = hashlib.blake2b(key.encode(), digest_size=12).digest()
                file.sentences.append((digest, text))
    return file


def _cut_sentences(document: Document, tokenizer: Tokenizer) -> list[str]:
    """Return the document's whole sentences as they were written, but for runs of whitespace."""
    texts: list[str] = []
    for paragraph in document.paragraphs:
        paragraph = " ".join(paragraph.split())
        offsets = [*find_sentence_offsets(paragraph, tokenizer), len(paragraph)]
        texts += [paragraph[start:end].rstrip() for start, end in pairwise(offsets)]
    return texts[document.broken_start : len(texts) - document.broken_end]


def _quotes_held_out(key: str) -> bool:
    return any(
        key[:length] in _held_out or key[-length:] in _held_out
        for length in range(SHORTEST_QUOTE, len(key))
    )


def _find_held_out(pieces: list[list[str]]) -> set[int]:
    """Return the sentences that hold any part of a run of pieces with a held-out key."""
    keys = [(index, key) for index, sentence in enumerate(pieces) for key in sentence if key]
    found: set[int] = set()
    for start, (first, _) in enumerate(keys):
        run = ""
        for last, key in keys[start : start + LONGEST_RUN]:
            run += key
            if run in _held_out:
                found.update(range(first, last + 1))
    return found
