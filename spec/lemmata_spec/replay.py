"""Certificate files, replayed one by one. Both command lines report what this module finds."""

import json
import lzma
import os
import signal
import sys
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Any, Literal, NamedTuple

from lemmata_checkers.board import LoopKind
from lemmata_checkers.errors import BadInput, Rejected, Undecided
from lemmata_spec.claims import Claim
from lemmata_spec.reduction import Reduction
from lemmata_spec.verify import verify

ENDINGS = (".json", ".json.xz")
MAX_CHARACTERS = 256 * 2**20
# A small certificate can name a case that takes a predicate for ever.
DEFAULT_SECONDS = 600.0

Verdict = Literal["accepted", "rejected", "malformed", "undecided"]
EXIT_STATUS = {"malformed": 2, "rejected": 1, "undecided": 3, "accepted": 0}  # the gravest first


class Replay(NamedTuple):
    path: Path
    verdict: Verdict
    sentence: str  # what was established, or why nothing was
    puzzle: Any = None  # the accepted certificate's field of that name, if it has one

    def __str__(self) -> str:
        line = f"{self.path}: {self.verdict}: {self.sentence}"
        return "".join(c if c.isprintable() else " " for c in line)

    def as_json(self) -> dict[str, object]:
        accepted = self.verdict == "accepted"
        said = {"established" if accepted else "reason": self.sentence}
        return {"file": str(self.path), "accepted": accepted, "verdict": self.verdict, **said}


def replay(
    paths: Iterable[Path], values: Sequence[object] = (), seconds: float = DEFAULT_SECONDS
) -> Iterator[Replay]:
    """A folder stands for the certificates in and below it. The values are from a user's files."""
    for path in paths:
        files = [path]
        if os.path.isdir(path):
            files = sorted(f for f in path.rglob("*") if f.name.lower().endswith(ENDINGS))
        if not files:
            yield Replay(path, "malformed", "the folder holds no .json file")
        for file in files:
            yield _judge(file, values, seconds)


def exit_status(replays: Iterable[Replay]) -> int:
    seen = {found.verdict for found in replays}
    return next((status for verdict, status in EXIT_STATUS.items() if verdict in seen), 0)


def _judge(file: Path, values: Sequence[object], seconds: float) -> Replay:
    claims = {value.id: value for value in values if isinstance(value, Claim)}
    kinds = {value.name: value for value in values if isinstance(value, LoopKind)}
    reductions = {value.name: value for value in values if isinstance(value, Reduction)}
    try:
        with _time_limit(seconds), redirect_stdout(sys.stderr):
            certificate = _read(file)
            sentence = verify(certificate, claims, kinds, reductions)
        return Replay(file, "accepted", sentence, certificate.get("puzzle"))
    except Rejected as error:
        return Replay(file, "rejected", str(error))
    except BadInput as error:
        return Replay(file, "malformed", str(error))
    except Undecided as error:
        return Replay(file, "undecided", str(error))
    except _TimeUp:
        return Replay(file, "undecided", f"the replay took over {seconds:g} s")


def _read(file: Path) -> Any:
    try:
        opener = lzma.open if file.suffix.lower() == ".xz" else open
        with opener(file, "rt", encoding="utf-8-sig") as stream:
            text = stream.read(MAX_CHARACTERS + 1)
        if len(text) > MAX_CHARACTERS:
            raise ValueError(f"it is over the limit of {MAX_CHARACTERS:,} characters")
        return json.loads(text, object_pairs_hook=_without_repeats)
    except OSError as error:
        raise BadInput(error.strerror) from None
    except (ValueError, RecursionError, EOFError, lzma.LZMAError) as error:
        raise BadInput(f"it cannot be read as UTF-8 JSON: {error}") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """With a key given twice, a person might read one value while the other is checked."""
    if len(found := dict(pairs)) < len(pairs):
        raise ValueError("a key is given twice")
    return found


class _TimeUp(BaseException):
    """No `except Exception` in a predicate can turn this into a result."""


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    """It needs an interval timer, so Windows and threads other than the main one go without."""
    if not hasattr(signal, "setitimer") or threading.current_thread() != threading.main_thread():
        yield
        return

    def stop(*_: object) -> None:
        raise _TimeUp

    before = signal.signal(signal.SIGALRM, stop)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)
