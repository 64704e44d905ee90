"""Where shards run. Each place gives an executor, the call to submit to it, and its width."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from lemmata.shards.work import Done, Order, code_hash, do_in_child, do_in_worker
from lemmata_checkers.errors import BadInput


@dataclass(frozen=True)
class Place:
    executor: Executor
    call: Callable[[Order], Done]
    width: Callable[[], int]  # how many shards it can do at once


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


@contextmanager
def local(jobs: int) -> Iterator[Place]:
    """Processes on this machine. None outlives the block, or the run if that is killed."""
    # Forking keeps the imports, and needs no `__main__` guard in the caller's script.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, context, initializer=_start_worker)
    try:
        yield Place(pool, do_in_worker, lambda: jobs)
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        pool.shutdown(cancel_futures=True)


@contextmanager
def cluster(address: str) -> Iterator[Place]:
    try:
        from distributed import Client
    except ImportError:
        raise BadInput("--scheduler needs Dask: install Lemmata with the extra [cluster]") from None
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BadInput(f"no Dask scheduler answers at {address}: {error}") from None
    with client:
        executor = client.get_executor(pure=False)
        threads: Callable[[], dict[str, int]] = client.nthreads
        call = partial(do_in_child, code=code_hash())
        yield Place(executor, call, lambda: max(1, sum(threads().values())))


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    # Forked siblings inherit the pipe that would signal the parent's end, so watch its pid.
    parent, pause = os.getppid(), threading.Event()
    while os.getppid() == parent:
        pause.wait(0.5)
    os._exit(1)
