"""What the three engines share: trying one case, counting, and shrinking what they find."""

import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from lemmata.engines.cases import Case, Cases
from lemmata.engines.status import Status
from lemmata_checkers.errors import Undecided
from lemmata_spec.claims import Form

SHRINK_CALLS = 2_000
# A predicate that spends this much processor time on one case is taken never to return.
CASE_SECONDS = 20


@dataclass(frozen=True)
class Ending:
    status: Status
    detail: str = ""
    case: Case | None = None


class Stuck(BaseException):
    """One case ran for too long. The predicate's own `except Exception` must not swallow it."""


@dataclass
class Hunt:
    """A search for a case that settles a claim: a counterexample or, if existential, a witness."""

    space: Cases
    deadline: float | None = None
    cases: int = 0
    relevant: int = 0
    # The case under test, for the message if the predicate raises.
    current: Case | None = field(default=None, init=False)

    @property
    def wanted(self) -> bool:
        """The predicate's value in the case that is looked for."""
        return self.space.claim.form is Form.EXISTENTIAL

    @property
    def late(self) -> bool:
        return self.deadline is not None and time.monotonic() > self.deadline

    def settles(self, case: Case | None) -> bool:
        """Try a case, and count it. None is an attempt to build a case that gave none."""
        holds = None if case is None else self.evaluate(case)
        self.count(holds)
        return holds is self.wanted

    def count(self, holds: bool | None) -> None:
        self.cases += 1
        self.relevant += holds is not None
        if self.late and holds is not self.wanted:
            raise Undecided("out of time")

    def evaluate(self, case: Case) -> bool | None:
        self.current = case
        with timed():
            holds = self.space.claim.evaluate(case)
        self.current = None
        return holds

    def minimal(self, case: Case) -> dict[str, Any]:
        """The case, shrunk until no single step still settles the claim; stored, and replayed."""
        calls, candidates = 0, self.space.smaller(case)
        try:
            while calls < SHRINK_CALLS and (smaller := next(candidates, None)) is not None:
                calls += 1
                if self.evaluate(smaller) is self.wanted:
                    case, candidates = smaller, self.space.smaller(smaller)
                if self.late:
                    break
        except Undecided:
            pass  # a larger counterexample is still one
        stored = self.space.dump(case)
        if self.evaluate(self.space.load(stored)) is not self.wanted:
            raise RuntimeError("the same case gave two different answers; a claim must be pure")
        return stored


def _watched() -> bool:
    return hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread()


@contextmanager
def timed() -> Iterator[None]:
    """One call of a user's code, inside `watchdog`."""
    if not _watched() or signal.getsignal(signal.SIGVTALRM) == signal.SIG_DFL:
        yield
        return
    signal.setitimer(signal.ITIMER_VIRTUAL, CASE_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


@contextmanager
def watchdog() -> Iterator[None]:
    """Within this block, a `timed` call that passes CASE_SECONDS raises Stuck."""

    def ring(*_: object) -> None:
        raise Stuck

    if not _watched():
        yield
        return
    before = signal.signal(signal.SIGVTALRM, ring)
    try:
        yield
    finally:
        signal.signal(signal.SIGVTALRM, before)
