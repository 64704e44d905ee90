"""A shard, and how a worker does it."""

import hashlib
import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, redirect_stdout
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypedDict

from lemmata import userfiles
from lemmata.deadlines import deadline_after
from lemmata.userfiles import data
from lemmata.userfiles.loading import data_read
from lemmata_checkers.errors import BadInput, Undecided

# How long after the deadline a shard may take to hand in what it has, before it is killed.
GRACE_SECONDS = 1.5

_deadline: float | None = None
# Kept from shard to shard, since a user's code may remember what it read.
_read: data.Stamps = {}


@dataclass(frozen=True)
class Shard:
    """A call of a module-level function. Its arguments and its result are JSON data."""

    function: Callable[..., Any]
    arguments: Sequence[Any] = ()
    resumable: bool = True  # false if the result rests on more than the code and the arguments

    @property
    def name(self) -> str:
        return f"{self.function.__module__}:{self.function.__name__}"


class Order(TypedDict):
    function: str
    arguments: Sequence[Any]
    seconds: float | None
    files: userfiles.Sources


class Done(TypedDict):
    result: Any
    whole: bool  # finished before the deadline, so another run would give the same
    data: data.Stamps  # as long as these files do not change


def deadline() -> float | None:
    """Inside a shard: the `time.monotonic()` by which it should return what it has."""
    return _deadline


def do(order: Order) -> Done:
    """Do a shard in this process."""
    module, _, name = order["function"].partition(":")
    watch = data.recording(_read) if order["files"] else nullcontext()
    with _until(order["seconds"]), redirect_stdout(sys.stderr), watch:
        result = getattr(import_module(module), name)(*order["arguments"])
        whole = _deadline is None or time.monotonic() < _deadline
    # Through JSON, so that a result looks the same whether it was computed, sent or saved.
    return Done(result=json.loads(json.dumps(result)), whole=whole, data=data_read() | _read)


def do_in_worker(order: Order) -> Done:
    userfiles.receive(order["files"])
    return do(order)


def do_in_child(order: Order, code: str) -> Done:
    """On a cluster. Its workers run threads, and the solvers each need a process to themselves."""
    if code != code_hash():
        raise BadInput("a worker of the cluster has another version of Lemmata or its libraries")
    command = [sys.executable, "-c", f"from {__name__} import _serve; _serve()"]
    limit = None if order["seconds"] is None else max(order["seconds"], 0) + GRACE_SECONDS
    for _ in range(3):
        try:
            child = subprocess.run(
                command, input=json.dumps(order), capture_output=True, text=True, timeout=limit
            )
        except subprocess.TimeoutExpired:
            break
        if child.returncode == 0:
            reply: Done = json.loads(child.stdout.splitlines()[-1])
            return reply
        if child.returncode in (2, 3):
            raise (BadInput if child.returncode == 2 else Undecided)(child.stdout.strip())
        if child.returncode > 0:
            raise RuntimeError(f"a shard failed on the cluster:\n{child.stderr}")
    return Done(result=None, whole=False, data={})


@cache
def code_hash() -> str:
    """Changes with any file of Lemmata, and with the libraries that steer a search."""
    digest = hashlib.sha256()
    for package in userfiles.OURS:
        for file in sorted(Path(import_module(package).__path__[0]).rglob("*")):
            if file.is_file() and "__pycache__" not in file.parts:
                digest.update(hashlib.sha256(file.read_bytes()).digest())
    for library in ("crosshair-tool", "hypothesis", "python-sat", "z3-solver"):
        digest.update(version(library).encode())
    return digest.hexdigest()


def _serve() -> None:
    try:
        print("\n" + json.dumps(do_in_worker(json.load(sys.stdin))))
    except (BadInput, Undecided) as error:
        print(error)
        sys.exit(2 if isinstance(error, BadInput) else 3)


@contextmanager
def _until(seconds: float | None) -> Iterator[None]:
    global _deadline
    before, _deadline = _deadline, deadline_after(seconds)
    try:
        yield
    finally:
        _deadline = before
