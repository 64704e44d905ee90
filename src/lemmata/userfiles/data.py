"""The data files that a user's code reads. What was computed from one is stale once it changes."""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Any

from lemmata.userfiles.folders import is_foreign

# For each absolute path, its size and time of change when it was first opened.
Stamps = dict[str, str]

_recording: list[Stamps] = []


@contextmanager
def recording(stamps: Stamps) -> Iterator[None]:
    """Note in `stamps` each file that is opened for reading within the block."""
    _listen()
    _recording.append(stamps)
    try:
        yield
    finally:
        _recording.pop()


def unchanged(stamps: Mapping[str, str]) -> bool:
    return all(_stamp(path) == stamp for path, stamp in stamps.items())


@cache
def _listen() -> None:
    sys.addaudithook(_note)


def _note(event: str, arguments: tuple[Any, ...]) -> None:
    if event != "open" or not _recording or isinstance(arguments[0], int):
        return
    path = os.path.abspath(os.fsdecode(arguments[0]))
    reads = not arguments[2] & (os.O_WRONLY | os.O_TRUNC | os.O_EXCL)
    if reads and not path.startswith(("/proc/", "/dev/", "/sys/")) and not path.endswith(".pyc"):
        for stamps in _recording if is_foreign(path) else ():
            stamps.setdefault(path, _stamp(path))


def _stamp(path: str) -> str:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return "absent"
    return f"{status.st_size} {status.st_mtime_ns}"
