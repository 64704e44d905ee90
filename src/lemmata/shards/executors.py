"""Where shards run: in processes on this machine, or on a Dask cluster."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from types import ModuleType

from lemmata.library import library
from lemmata.shards.isolation import watch_parent
from lemmata.shards.worker import (
    ShardRequest,
    ShardResult,
    code_hash,
    run_here,
    run_in_child,
    run_with_files,
)
from lemmata_checkers.errors import BadInput, Undecided

# Elsewhere it is not safe to fork a program that may have used the system's own libraries.
FORKS = sys.platform == "linux"
# How long a cluster may be without a worker.
IDLE_SECONDS = 15


@dataclass(frozen=True)
class Workers:
    submit: Callable[[ShardRequest], Future[ShardResult]]
    width: Callable[[], int]  # how many shards they can do at once; Undecided if they are gone


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


@contextmanager
def local(jobs: int) -> Iterator[Workers]:
    """None of them, nor any program that one starts, outlives the block or a killed run."""
    fork = FORKS or (bool(library().given) and hasattr(os, "fork"))
    context = multiprocessing.get_context("fork" if fork else "spawn")
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, context, initializer=_start_worker)

    def submit(request: ShardRequest) -> Future[ShardResult]:
        # A spawned worker would run the caller's script again, if it knew of it.
        script = sys.modules["__main__"]
        sys.modules["__main__"] = script if fork else ModuleType("__main__")
        try:
            with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
                future = pool.submit(run_here if fork else run_with_files, request)
        finally:
            sys.modules["__main__"] = script
        started.update(set(multiprocessing.active_children()) - others)
        return future

    started: set[multiprocessing.process.BaseProcess] = set()
    try:
        yield Workers(submit, lambda: jobs)
    finally:
        for worker in started:
            with suppress(OSError, AttributeError):
                if worker.pid:
                    os.killpg(worker.pid, signal.SIGKILL)
            worker.kill()
        pool.shutdown(cancel_futures=True)


@contextmanager
def cluster(address: str) -> Iterator[Workers]:
    try:
        from distributed import Client
    except ImportError:
        raise BadInput("--scheduler needs Dask: install Lemmata with the extra [cluster]") from None
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BadInput(f"no Dask scheduler answers at {address}: {error}") from None
    last_seen = time.monotonic()

    def width() -> int:
        nonlocal last_seen
        try:
            threads = sum(client.nthreads().values())
        except Exception:
            raise Undecided(f"the Dask cluster at {address} has closed") from None
        if threads:
            last_seen = time.monotonic()
        elif time.monotonic() > last_seen + IDLE_SECONDS:
            raise Undecided(f"the Dask cluster at {address} has had no worker for {IDLE_SECONDS} s")
        return max(1, int(threads))

    # Dask would log, with tracebacks, what we say in a line.
    quiet = logging.root.manager.disable
    logging.disable(logging.CRITICAL)
    try:
        with client:
            executor = client.get_executor(pure=False)
            yield Workers(partial(executor.submit, partial(run_in_child, code=code_hash())), width)
    finally:
        logging.disable(quiet)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(2, 1)
    if hasattr(os, "setpgid"):
        os.setpgid(0, 0)
    arguments = os.getppid(), lambda: os.killpg(0, signal.SIGKILL)
    threading.Thread(target=watch_parent, args=arguments, daemon=True).start()
