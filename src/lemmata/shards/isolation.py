"""One call in a forked process, so that nothing it does to the user's code outlives it."""

import json
import os
import signal
import sys
import time
import traceback
import warnings
from _thread import start_new_thread
from collections.abc import Callable
from functools import partial
from typing import Any

from lemmata import inputs
from lemmata_checkers.errors import BadInput, Undecided


class Died(Undecided):
    """The process ended with no answer."""

    def __init__(self, status: int) -> None:
        how = f"exited with status {status}"
        if status < 0:
            how = f"was killed by {signal.Signals(-status).name}"
        if -status in (signal.SIGKILL, signal.SIGABRT):
            how += ", perhaps for want of memory"
        super().__init__(f"its process {how}")
        self.status = status


def isolated(call: Callable[[], Any], quiet: bool = True) -> Any:
    """The call's value, which must be JSON data. BadInput and Undecided are passed on.

    If it is `quiet`, what it prints goes to standard error.
    """
    if not hasattr(os, "fork"):
        raise BadInput("a search needs a system that can fork; on Windows, use WSL")
    sys.stdout.flush()
    sys.stderr.flush()
    reading, writing = os.pipe()
    # The child takes no lock that a thread of ours could hold.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        parent, child = os.getpid(), os.fork()
    if not child:
        try:
            start_new_thread(watch_parent, (parent, partial(os._exit, 0)))
            if quiet:
                os.dup2(2, 1)
            with open(writing, "w", encoding="utf-8") as pipe:
                pipe.write(json.dumps([*_outcome(call), inputs.recorded()]) + "\n")
            sys.stderr.flush()
        finally:
            os._exit(0)
    os.close(writing)
    try:
        with open(reading, encoding="utf-8") as pipe:
            answer = pipe.readline()
    except BaseException:
        os.kill(child, signal.SIGKILL)
        raise
    finally:
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if not answer.endswith("\n"):
        raise Died(status)
    raised, value, read = json.loads(answer)
    inputs.note(read)
    if raised:
        raise {"BadInput": BadInput, "Undecided": Undecided}.get(raised, RuntimeError)(value)
    return value


def watch_parent(parent: int, end: Callable[[], object]) -> None:
    """A run that is killed leaves no search behind, and no command that the search started."""
    # Forked siblings inherit the pipe that would signal the parent's end, so watch its pid.
    while os.getppid() == parent:
        time.sleep(0.5)
    end()


def _outcome(call: Callable[[], Any]) -> tuple[str, Any]:
    try:
        return "", json.loads(json.dumps(call()))
    except (BadInput, Undecided) as error:
        return "BadInput" if isinstance(error, BadInput) else "Undecided", str(error)
    except BaseException:
        return "fault", traceback.format_exc()
