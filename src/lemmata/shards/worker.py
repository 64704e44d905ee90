"""A shard, and how a worker runs it."""

import hashlib
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, redirect_stdout
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, TypedDict

from lemmata import inputs
from lemmata.deadlines import deadline_after
from lemmata.library import JobLibrary, job, library
from lemmata_checkers.errors import BadInput, Undecided
from lemmata_spec.claims import Irrelevant
from lemmata_spec.userfiles import OURS, explain

# How long after the deadline a shard may take to hand in what it has, before it is killed.
GRACE_SECONDS = 1.5

_deadline: float | None = None


@dataclass(frozen=True)
class Shard:
    """A call of a module-level function. Its arguments and its result are JSON data."""

    function: Callable[..., Any]
    arguments: Sequence[Any] = ()
    resumable: bool = True  # false if the result rests on more than the code and the arguments

    @property
    def name(self) -> str:
        return f"{self.function.__module__}:{self.function.__name__}"


class ShardRequest(TypedDict):
    function: str
    arguments: Sequence[Any]
    seconds: float | None
    files: dict[str, Any]  # for a worker that was not forked


class ShardResult(TypedDict):
    result: Any
    whole: bool  # finished before the deadline, so another run would give the same
    data: inputs.Stamps  # as long as these files do not change


def deadline() -> float | None:
    """Inside a shard: the `time.monotonic()` by which it should return what it has."""
    return _deadline


def run_here(request: ShardRequest) -> ShardResult:
    """Run a shard in this process."""
    module, _, name = request["function"].partition(":")
    # What was read is kept from shard to shard, since a user's code may remember it.
    files = library().files
    watch = inputs.recording(files.read) if files.runs else nullcontext()
    with _until(request["seconds"]), redirect_stdout(sys.stderr), watch:
        try:
            result = getattr(import_module(module), name)(*request["arguments"])
        except (SystemExit, Irrelevant) as error:
            raise BadInput(explain(error)) from None
        whole = _deadline is None or time.monotonic() < _deadline
    # Through JSON, so that a result looks the same whether it was computed, sent or saved.
    return ShardResult(result=json.loads(json.dumps(result)), whole=whole, data=dict(files.read))


def run_with_files(request: ShardRequest) -> ShardResult:
    """In a process that has only the texts of the user's files, as the job read them."""
    with job(given=_library_of(json.dumps(request["files"]))):
        return run_here(request)


@cache
def _library_of(sent: str) -> JobLibrary:
    files = json.loads(sent)
    fresh = JobLibrary(files)
    for typed in files["named"]:
        fresh.files.load(typed)
    return fresh


def run_in_child(request: ShardRequest, code: str) -> ShardResult:
    """On a cluster. Its workers run threads, and the solvers each need a process to themselves."""
    if code != code_hash():
        raise BadInput("a worker of the cluster has another version of Lemmata or its libraries")
    command = [sys.executable, "-c", f"from {__name__} import _serve; _serve()"]
    limit = None if request["seconds"] is None else max(request["seconds"], 0) + GRACE_SECONDS
    for _ in range(3):
        try:
            child = subprocess.run(
                command, input=json.dumps(request), capture_output=True, text=True, timeout=limit
            )
        except subprocess.TimeoutExpired:
            break
        if child.returncode == 0:
            reply: ShardResult = json.loads(child.stdout.splitlines()[-1])
            return reply
        if child.returncode in (2, 3):
            raise (BadInput if child.returncode == 2 else Undecided)(child.stdout.strip())
        if child.returncode > 0:
            raise RuntimeError(f"a shard failed on the cluster:\n{child.stderr}")
    return ShardResult(result=None, whole=False, data={})


@cache
def code_hash() -> str:
    """Changes with any file of Lemmata, and with the libraries that steer a search."""
    digest = hashlib.sha256()
    for package in OURS:
        for file in sorted(Path(import_module(package).__path__[0]).rglob("*")):
            if file.is_file() and "__pycache__" not in file.parts:
                digest.update(hashlib.sha256(file.read_bytes()).digest())
    steering = ("crosshair_tool-", "hypothesis-", "networkx-", "python_sat-", "z3_solver-")
    digest.update(repr([name for name in installed() if name.startswith(steering)]).encode())
    return digest.hexdigest()


@cache
def installed() -> list[str]:
    """The name and version of every installed package."""
    names = (name for folder in filter(os.path.isdir, sys.path) for name in os.listdir(folder))
    return sorted({name for name in names if name.endswith((".dist-info", ".egg-info"))})


def _serve() -> None:
    try:
        print("\n" + json.dumps(run_with_files(json.load(sys.stdin))))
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
