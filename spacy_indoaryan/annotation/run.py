"""One run of `annotate`, from its inputs to its output."""

import hashlib
import sys
from collections.abc import Iterator, Sequence
from dataclasses import astuple
from functools import partial
from importlib.metadata import version
from itertools import islice
from pathlib import Path

from tqdm import tqdm

from ..errors import InputError
from .annotator import AUTO, Annotator, Job, Result, annotate_batch, batch_units
from .foreign_note import ForeignNote
from .inputs import Reader, Reject, is_compressed
from .least_sure import keep_least_sure
from .output import Progress, is_stream, open_sink
from .workers import count_cores, map_in_order

# A worker takes about as long to start as this much input takes to annotate.
BYTES_A_WORKER = 2_000_000
COMPRESSION = 5


def run_job(
    job: Job,
    paths: Sequence[Path],
    kind: str | None,
    output: Path,
    rejects: Path | None,
    workers: int | None,
    scheduler: str | None,
) -> list[str]:
    """Gives the notes to show at the end."""
    annotator, foreign = Annotator(job), ForeignNote()
    reader = Reader(paths, annotator.tokenizer, kind)
    sizes = [path.stat().st_size if path.is_file() else 0 for path in paths]
    if workers is None:
        text = sum(
            n * (COMPRESSION if is_compressed(p) else 1) for p, n in zip(paths, sizes, strict=True)
        )
        workers = min(count_cores(), text // BYTES_A_WORKER)
    # A bar would be torn by results that scroll past on the same screen.
    hidden = True if is_stream(output) and sys.stdout.isatty() else None
    with (
        open_sink(output, rejects, _recipe(job, paths, kind)) as sink,
        tqdm(total=sum(sizes), unit="B", unit_scale=True, delay=1, disable=hidden) as bar,
    ):
        sink.numbered = job.format == "conllu"
        if done := sink.progress.batches:
            print(
                f"resuming after {sum(sink.progress.sentences.values()):,} sentences",
                file=sys.stderr,
            )
        batches = islice(batch_units(foreign.watch(reader)), done, None)
        if scheduler or workers > 1:
            results = map_in_order(partial(annotate_batch, job), batches, workers, scheduler)
        else:
            results = map(annotator, batches)
        if job.least_sure:
            results = keep_least_sure(results, job.least_sure, Result())
        if job.format == "html":
            results = _framed(results, has_head=bool(done))
        first_rejects: list[Reject] = []
        for result in results:
            sink.write(result)
            bar.update(reader.bytes_read - bar.n)
            first_rejects = first_rejects or result.rejects
        if first_rejects and not sink.progress.sentences:
            file, line, reason, _ = astuple(first_rejects[0])
            raise InputError(f"{reason}; nothing else could be annotated either", file, line)
    notes = [_languages(sink.progress) if job.lang == AUTO else foreign.summarise()]
    if count := sink.progress.rejects:
        notes.append(
            f"records or files rejected: {count:,}" + (f"; see {rejects}" if rejects else "")
        )
    return [note for note in notes if note]


def _framed(results: Iterator[Result], has_head: bool) -> Iterator[Result]:
    """The page's start and end go out with its first and last batch, so resuming keeps both."""
    from .page import page_frame

    head, tail = page_frame()
    waiting = next(results, None)
    if waiting is None and has_head:
        return
    waiting = waiting or Result()
    waiting.texts[:0] = [] if has_head else [head]
    for result in results:
        yield waiting
        waiting = result
    waiting.texts.append(tail)
    yield waiting


def _languages(progress: Progress) -> str | None:
    counts = sorted(progress.sentences.items(), key=lambda item: -item[1])
    found = ", ".join(f"{lang} {count:,}" for lang, count in counts)
    other = ". Those marked other have tokens only." if "other" in progress.sentences else ""
    return f"sentences by language: {found}{other}" if counts else None


def _recipe(job: Job, paths: Sequence[Path], kind: str | None) -> str | None:
    if job.least_sure or not all(path.is_file() for path in paths):
        return None
    model = sorted(Path(job.model).rglob("*")) if job.model else []
    stats = [(str(p), (s := p.stat()).st_size, s.st_mtime_ns) for p in (*paths, *model)]
    return hashlib.sha256(
        ascii((version("spacy-indoaryan"), job, kind, stats)).encode()
    ).hexdigest()
