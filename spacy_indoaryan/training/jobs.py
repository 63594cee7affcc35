"""Running independent jobs a core each, and `spacy train` so that a finished job is kept."""

import gc
import hashlib
import io
import multiprocessing
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from pathlib import Path
from typing import Any

import srsly
from spacy.language import Language
from spacy.training.initialize import init_nlp
from spacy.training.loop import train
from spacy.util import load_config
from thinc.api import ConfigValidationError

from ..corpora.sources import digest_folder
from ..errors import InputError
from ..files import replace_when_complete

STAMP = "inputs.sha256"
# More jobs at once would pass the workflow's memory limit.
MOST_WORKERS = 2


def run_in_parallel(function: Callable, jobs: Sequence[tuple]) -> None:
    # Workers inherit this before they load NumPy; one process a core beats threaded products.
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
    workers = min(os.cpu_count() or 1, MOST_WORKERS, len(jobs))
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn")) as pool:
        try:
            for job in as_completed(pool.submit(function, *job) for job in jobs):
                job.result()
        except BaseException:
            # Otherwise a failure or Ctrl-C would wait for the other jobs to finish.
            for worker in multiprocessing.active_children():
                worker.terminate()
            raise


def train_once(
    config_path: Path,
    overrides: dict[str, Any],
    inputs: Iterable[Path],
    output: Path,
    save: Callable[[Language, Path], None] = Language.to_disk,
) -> None:
    """Train to the last step, unless `output` came from this config and these inputs."""
    config = load_config(config_path, overrides)
    recipe = srsly.json_dumps([config.to_str(), *map(_digest, inputs)])
    stamp = hashlib.sha256(recipe.encode()).hexdigest()
    if (output / STAMP).exists() and (output / STAMP).read_text() == stamp:
        print(f"{output} is up to date", file=sys.stderr)
        return
    try:
        nlp = init_nlp(config)
    except ConfigValidationError as error:  # it could not cross from a worker to its parent
        raise InputError(str(error), config_path) from None
    gc.freeze()  # the lessons are millions of objects that no collection needs to visit
    train(nlp, stdout=_Prefixed(output.name))
    gc.unfreeze()
    with replace_when_complete(output) as draft:
        save(nlp, draft)
        (draft / STAMP).write_text(stamp)


def _digest(path: Path) -> str:
    return digest_folder(path) if path.is_dir() else hashlib.sha256(path.read_bytes()).hexdigest()


class _Prefixed(io.StringIO):
    """Tells the progress lines of jobs that run together apart."""

    def __init__(self, name: str):
        super().__init__()
        self.prefix = name

    def write(self, text: str) -> int:
        for line in filter(str.strip, text.splitlines()):
            print(f"{self.prefix:>4} {line}", flush=True)
        return len(text)
