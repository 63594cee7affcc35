"""Spreading batches over processes or a Dask cluster, with the results in order."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any

from ..errors import InputError

BATCHES_A_WORKER = 3
CONNECT_SECONDS = 15


def count_cores() -> int:
    """Those that this process may use, where the system tells."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def map_in_order(
    function: Callable, items: Iterable, workers: int, scheduler: str | None
) -> Iterator[Any]:
    """Reads ahead only as far as the workers need, so that memory stays flat."""
    with _cluster(scheduler) if scheduler else _processes(workers) as (executor, count_workers):
        pending: deque[Future] = deque()
        window = BATCHES_A_WORKER
        for number, item in enumerate(items):
            if number % window == 0:  # workers may join a cluster while it runs
                window = BATCHES_A_WORKER * max(count_workers(), 1)
            pending.append(executor.submit(function, item))
            while len(pending) >= window:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


@contextmanager
def _processes(workers: int) -> Iterator[tuple[Executor, Callable[[], int]]]:
    # Workers inherit this before they load NumPy; one process a core beats threaded products.
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _follow_parent)
    try:
        yield pool, lambda: workers
    except BrokenExecutor:
        raise InputError("a worker died, perhaps for want of memory; try fewer --workers") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent: Any = multiprocessing.parent_process()

    def wait() -> None:
        parent.join()
        os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, Callable[[], int]]]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise InputError("--scheduler needs the `dask` extra: pip install '.[dask]'") from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS)
    except (OSError, ValueError):
        raise InputError(f"no Dask scheduler answers at {address}") from None
    with client:
        try:
            yield client.get_executor(pure=False), lambda: len(client.nthreads())
        except KilledWorker:
            raise InputError("one batch keeps killing the cluster's workers") from None
