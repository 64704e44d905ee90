"""A reduction in any language: a command that reads an instance as JSON and prints its image."""

import json
import os
import selectors
import signal
import subprocess
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from lemmata import shards
from lemmata.deadlines import OUT_OF_TIME
from lemmata.formats import dimacs, read_puzzle
from lemmata.formats.instances import instance_to_json, read_instance
from lemmata.formats.sources import parsed
from lemmata.library import library
from lemmata.search.subject import Hang
from lemmata.work import charge
from lemmata_checkers.errors import BadInput, Undecided
from lemmata_checkers.problem import Problem
from lemmata_checkers.puzzle import PuzzleKind
from lemmata_spec.hamiltonian import Source
from lemmata_spec.reduction import Reduction

MAX_OUTPUT = 32 * 2**20
# If the run's time is up after the command has had this many seconds, the case is worth naming.
NOTABLE = 0.5
# The work that one run is taken to be.
PROCESS = 30_000

# The shell's own input is a pipe from this process. If that is killed, the pipe closes and a
# subshell kills the command's whole group, so that a hung command never outlives the run.
_SCRIPT = """exec 3<&0
(read line <&3; kill -s KILL 0) >/dev/null 2>&1 &
printf '%s\\n' "$2" 2>/dev/null | /bin/sh -c "$1" 3<&-"""


@dataclass(frozen=True)
class Command:
    """`text` is run by the shell, once for each instance."""

    text: str
    promise: str = "count"
    source: str = "max-degree-3"
    kind: str | None = None  # the puzzle, if it prints ASCII boards
    patience: float = 10.0  # the seconds after which it is taken to hang
    target: str | None = None  # the problem whose instances it prints, unless those are puzzles


def as_reduction(command: Command) -> Reduction:
    if not command.text.strip():
        raise BadInput("the command is empty")
    if command.kind and command.target:
        raise BadInput("--kind and --target both name what the command prints; give one")
    named = command.target or command.kind
    source = library().find("problem", command.source)
    target = library().find("problem", named) if named else None
    build = partial(_run, command, source, target)
    stated = None if isinstance(target, PuzzleKind) else target
    return Reduction(command.text, source, build, target=stated)


def _run(command: Command, source: Problem, target: Problem | None, instance: Any) -> Any:
    text = json.dumps(instance_to_json(instance, source))
    out, err, status = _communicate(command, text, shards.deadline())
    charge(PROCESS + len(out))
    if status:
        last = next((line for line in reversed(err.splitlines()) if line.strip()), "").strip()
        raise BadInput(f"the command exited with status {status}" + (last and f": {last[:300]}"))
    if not out.strip():
        raise BadInput("the command printed nothing")
    try:
        # Nearly any words make an edge list, and a stray message must not pass for one.
        if target and not isinstance(target, PuzzleKind | Source) and not dimacs.format_of(out):
            parsed(out)
        return read_instance(out, target) if target else read_puzzle(out)[0]
    except BadInput as error:
        is_json = out.lstrip()[0] in "{["
        cause = "name its problem with --target" if is_json and not target else error
        raise BadInput(f"the command printed {out.strip()[:60]!r}: {cause}") from None


def _communicate(command: Command, text: str, deadline: float | None) -> tuple[str, str, int]:
    started, pipe = time.monotonic(), subprocess.PIPE
    end = min(started + command.patience, deadline or float("inf"))
    words = ["/bin/sh", "-c", _SCRIPT, "sh", command.text, text]
    with (
        subprocess.Popen(words, 0, None, pipe, pipe, pipe, start_new_session=True) as process,
        selectors.DefaultSelector() as selector,
    ):
        try:
            out, err = bytearray(), bytearray()
            for stream, printed in (process.stdout, out), (process.stderr, err):
                selector.register(stream or -1, selectors.EVENT_READ, printed)
            while selector.get_map():
                if (left := end - time.monotonic()) <= 0:
                    raise subprocess.TimeoutExpired(command.text, left)
                for key, _ in selector.select(left):
                    key.data.extend(chunk := os.read(key.fd, 2**16))
                    if not chunk:
                        selector.unregister(key.fileobj)
                del err[:-4096]
                if len(out) > MAX_OUTPUT:
                    raise BadInput(f"the command printed over {MAX_OUTPUT // 2**20} MiB")
            # The shell holds both pipes to its end, so there is nothing left to wait for.
            status = process.wait()
        except subprocess.TimeoutExpired:
            if end != deadline:
                raise Hang(f"the command gave no answer in {command.patience:g} s") from None
            if end - started < NOTABLE:
                raise Undecided(OUT_OF_TIME) from None
            raise Hang(f"time ran out, {end - started:.1f} s into a run of the command") from None
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
    return out.decode(errors="replace"), err.decode(errors="replace"), status
