"""Where results go: a stream, or a file that a later run can take up where this one stopped."""

import gzip
import json
import os
import shutil
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock, Timeout

from ..errors import InputError
from ..files import replace_when_complete
from . import STANDARD_STREAM
from .annotator import Result
from .inputs import Reject, is_compressed
from .writers import escape_controls

CHECKPOINT_SECONDS = 1.0


@dataclass
class Progress:
    """What has been written whole. `recipe` identifies the inputs and the settings."""

    recipe: str | None = None
    batches: int = 0
    texts: int = 0
    rejects: int = 0
    sentences: dict[str, int] = field(default_factory=dict)
    sizes: tuple[int, int] = (0, 0)


class Sink:
    def __init__(self, results: BinaryIO, rejects: BinaryIO | None, progress: Progress):
        self.results, self.rejects, self.progress = results, rejects, progress
        self.numbered = self.compressed = False

    def write(self, result: Result) -> None:
        texts, progress = result.texts, self.progress
        if self.numbered:
            texts = [f"# sent_id = {n}\n{text}" for n, text in enumerate(texts, progress.texts + 1)]
        # Half a surrogate pair can only be in a JSON string, where this is its escape.
        data = "".join(texts).encode(errors="backslashreplace")
        # Whole gzip members can follow one another, so a file can be cut back to any batch.
        self.results.write(gzip.compress(data, 3, mtime=0) if self.compressed else data)
        self.results.flush()
        for reject in result.rejects:
            self._reject(reject)
        progress.batches += 1
        progress.texts += len(texts)
        progress.rejects += len(result.rejects)
        progress.sentences = dict(Counter(progress.sentences) + result.sentences)

    def _reject(self, reject: Reject) -> None:
        if self.rejects:
            line = json.dumps(asdict(reject), ensure_ascii=False) + "\n"
            self.rejects.write(line.encode(errors="backslashreplace"))
        else:
            problem = InputError(reject.reason, reject.file, reject.line)
            print(escape_controls(f"rejected: {problem}"), file=sys.stderr)


class ResumableSink(Sink):
    def __init__(self, folder: Path, recipe: str | None):
        self.state = folder / "progress.json"
        self.paths = folder / "results", folder / "rejects"
        progress = self._read_progress(recipe) or Progress(recipe)
        if not progress.batches:
            self.state.unlink(missing_ok=True)
        self.files = [path.open("ab") for path in self.paths]
        for file, size in zip(self.files, progress.sizes, strict=True):
            file.truncate(size)
            file.seek(size)
        super().__init__(self.files[0], self.files[1], progress)
        self._saved = -CHECKPOINT_SECONDS

    def _read_progress(self, recipe: str | None) -> Progress | None:
        try:
            progress = Progress(**json.loads(self.state.read_bytes()))
            whole = all(
                p.stat().st_size >= n for p, n in zip(self.paths, progress.sizes, strict=True)
            )
        except (OSError, ValueError, TypeError):
            return None
        return progress if whole and recipe and progress.recipe == recipe else None

    def write(self, result: Result) -> None:
        super().write(result)
        if time.monotonic() - self._saved >= CHECKPOINT_SECONDS:
            self.save()

    def save(self) -> None:
        for file in self.files:
            file.flush()
            os.fsync(file.fileno())
        self.progress.sizes = self.files[0].tell(), self.files[1].tell()
        with replace_when_complete(self.state) as draft:
            draft.write_text(json.dumps(asdict(self.progress)))
        self._saved = time.monotonic()

    def close(self) -> None:
        for file in self.files:
            file.close()


def is_stream(output: Path) -> bool:
    """A device or a pipe is not ours to replace."""
    return output == STANDARD_STREAM or output.exists() and not output.is_file()


def default_rejects(output: Path) -> Path | None:
    return None if is_stream(output) else output.with_name(f"{output.name}.rejects.jsonl")


@contextmanager
def open_sink(output: Path, rejects: Path | None, recipe: str | None) -> Iterator[Sink]:
    """With no `recipe`, as for a pipe, an earlier run is never taken up."""
    if not is_stream(output):
        with _resumable(output.resolve(), rejects, recipe) as sink:
            sink.compressed = is_compressed(output)
            yield sink
        return
    with ExitStack() as files:
        piped = output == STANDARD_STREAM
        results = sys.stdout.buffer if piped else files.enter_context(output.open("wb"))
        yield Sink(
            results, files.enter_context(rejects.open("wb")) if rejects else None, Progress()
        )


@contextmanager
def _resumable(output: Path, rejects: Path | None, recipe: str | None) -> Iterator[Sink]:
    folder = output.with_name(f".{output.name}.partial")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / "lock").acquire(blocking=False)
    except Timeout:
        raise InputError("another run is writing it", output) from None
    sink = ResumableSink(folder, recipe)
    try:
        with lock:
            try:
                yield sink
                if sink.compressed and not sink.progress.batches:
                    sink.write(Result())
                sink.save()
            finally:
                sink.close()
            _publish(sink, output, rejects)
    finally:
        if not (
            recipe and sink.progress.sentences and sink.state.exists() and sink.paths[0].exists()
        ):
            shutil.rmtree(folder, ignore_errors=True)


def _publish(sink: ResumableSink, output: Path, rejects: Path | None) -> None:
    results, rejected = sink.paths
    if rejects and is_stream(rejects):
        rejects.write_bytes(rejected.read_bytes())
    elif rejects and (sink.progress.rejects or rejects.exists()):
        with replace_when_complete(rejects) as draft:
            shutil.copyfile(rejected, draft)
    if output.exists():
        shutil.copymode(output, results)
    results.replace(output)
