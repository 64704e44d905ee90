"""What a user's code reads besides its arguments. A saved result is stale once that changes."""

import hashlib
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Any

from lemmata_spec.userfiles import OURS, is_installed, is_users

# A digest of each file or folder by its absolute path, and of each variable by `$NAME`.
Stamps = dict[str, str]

# The audit events of Python that mean that a file or a folder is read.
READS = {"open", "os.listdir", "os.scandir", "sqlite3.connect", "ctypes.dlopen"}
# What another program or machine read cannot be known, so a result that used one is never reused.
OUTSIDE = {"subprocess.Popen", "os.system", "os.posix_spawn", "socket.connect"}
UNKNOWABLE = "another program"
# A larger file is known by its size and the times of its last change.
MOST_HASHED = 2**26

_recording: list[Stamps] = []


@contextmanager
def recording(stamps: Stamps) -> Iterator[None]:
    """Note in `stamps` all that is read within the block."""
    _install_hooks()
    _recording.append(stamps)
    try:
        yield
    finally:
        _recording.pop()


def note(stamps: Mapping[str, str]) -> None:
    """Add what a child process read."""
    for each in _recording:
        each.update({**stamps, **each})


def recorded() -> Stamps:
    """What has been read so far in the innermost `recording` block."""
    return _recording[-1] if _recording else {}


def unchanged(stamps: Mapping[str, str]) -> bool:
    return UNKNOWABLE not in stamps and all(_stamp(name) == old for name, old in stamps.items())


def renewed(stamps: Iterable[str]) -> Stamps:
    """The same files and variables, as they are now."""
    return {name: _stamp(name) for name in stamps}


@cache
def _install_hooks() -> None:
    """Reading the environment raises no audit event, so `os.environ` gets a class of ours."""

    class Environment(type(os.environ)):  # type: ignore[misc]
        def __getitem__(self, name: str) -> Any:
            if _recording and _called_by_user():
                _record_read(f"${name}")
            return super().__getitem__(name)

    os.environ.__class__ = Environment
    sys.addaudithook(_on_audit_event)


def _on_audit_event(event: str, arguments: tuple[Any, ...]) -> None:
    if not _recording:
        return
    if event in OUTSIDE and _called_by_user():
        note({UNKNOWABLE: ""})
    elif event == "import" and arguments[1]:  # a compiled extension
        _record_read(os.path.abspath(arguments[1]))
    elif event in READS and isinstance(arguments[0] or ".", str | bytes | os.PathLike):
        writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_TRUNC | os.O_EXCL)
        by_import_system = sys._getframe(1).f_code.co_filename.startswith("<frozen importlib")
        if not writes and not by_import_system:
            _record_read(os.path.abspath(os.fsdecode(arguments[0] or ".")))


def _called_by_user() -> bool:
    """Whether the user's code asked, and not Lemmata's or a library's as it is imported."""
    frame: Any = sys._getframe(2)
    while frame and not is_users(frame.f_globals):
        package = str(frame.f_globals.get("__name__")).partition(".")[0]
        if package in OURS or frame.f_code.co_name == "<module>":
            return False
        frame = frame.f_back
    return frame is not None


def _record_read(name: str) -> None:
    if name not in _recording[-1] and not is_installed(name) and not name.startswith(_ignored()):
        # Taking the stamp reads the file too, which must not be recorded in its turn.
        paused, _recording[:] = _recording[:], []
        stamp = _stamp(name)
        _recording[:] = paused
        note({name: stamp})


@cache
def _ignored() -> tuple[str, ...]:
    homes = (sys.modules[name].__path__[0] + os.sep for name in OURS if name in sys.modules)
    return "/proc/", "/dev/", "/sys/", *homes


def _stamp(name: str) -> str:
    try:
        if name.startswith("$"):
            content = repr(os.environ.get(name[1:])).encode()
        elif os.path.isdir(name):
            content = repr(sorted(os.listdir(name))).encode()
        elif os.path.isfile(name) and os.path.getsize(name) <= MOST_HASHED:
            with open(name, "rb") as file:
                content = file.read()
        else:
            status = os.stat(name)
            content = repr((status.st_size, status.st_mtime_ns, status.st_ctime_ns)).encode()
    except (OSError, ValueError):
        return "absent"
    return hashlib.sha256(content).hexdigest()[:32]
