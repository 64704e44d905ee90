"""Calls of the user's code: how much work they do, which branches they take, and when to stop."""

import signal
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from math import inf
from types import CodeType, FrameType
from typing import Any

from lemmata import work
from lemmata_spec.userfiles import is_users

# One call that takes this much processor time is taken never to return. Code in C hears no alarm,
# so after twice as long the process is ended.
CALL_SECONDS = 20.0
# The work of one line of the user's, and of one call of any other function.
LINE, CALL = 0.08, 0.3
# The branches within a line, as of `a and b`, are followed for this many instructions of a call.
INSTRUCTIONS = 1_000
# About how many times slower a traced call is.
TRACING = 5
# Work that is done in C is not counted, so a search also ends after a call of this many seconds,
# or after this many times the processor time that its budget stands for.
SLOW_CALL, SLACK = 1.0, 8


class Stuck(BaseException):
    """One call ran for too long. The user's own `except Exception` must not swallow it."""


class TooCostly(BaseException):
    """One call did more work than was left for it."""


class Meter:
    """It works only in a process of its own, since it takes over two timers."""

    def __init__(self, home: Mapping[str, Any] | None, counts: bool) -> None:
        """Branches are followed in users' modules and in `home`. Work is counted if `counts`."""
        self.home, self.counts = home, counts
        self.seconds = CALL_SECONDS
        self.slowest = 0.0  # the processor time of the slowest call that returned
        self.counted = 0.0  # the work of the calls that were traced
        self.tracing, self.limit, self.instructions = False, inf, INSTRUCTIONS
        # How often each instruction was reached. Code goes by its id, since its hash is slow.
        self.steps: defaultdict[tuple[int, int], int] = defaultdict(int)
        self.codes: dict[int, CodeType] = {}
        self._follows: dict[str, bool] = {}
        self._armed = False
        self._importing: FrameType | None = None

    def follows(self, frame: FrameType) -> bool:
        file = frame.f_code.co_filename
        if file not in self._follows:
            own = frame.f_globals is self.home or is_users(frame.f_globals)
            self._follows[file] = own and frame.f_globals.get("__file__", file) == file
        return self._follows[file]

    def call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        if not self._armed:
            signal.signal(signal.SIGVTALRM, _stuck)
            self._armed = True
        signal.setitimer(signal.ITIMER_VIRTUAL, self.seconds, 1)
        signal.setitimer(signal.ITIMER_PROF, 2 * self.seconds)
        start, outer, work.in_search = time.process_time(), work.in_search, True
        try:
            value = self._traced(function, arguments) if self.tracing else function(*arguments)
        finally:
            work.in_search = outer
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            signal.setitimer(signal.ITIMER_PROF, 0)
        seconds = time.process_time() - start
        self.slowest = max(self.slowest, seconds / TRACING if self.tracing else seconds)
        return value

    def _traced(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        steps, codes, left, done = self.steps, self.codes, self.instructions, 0.0
        limit = self.limit if self.counts else inf

        def enter(frame: FrameType, event: str, argument: Any) -> Any:
            nonlocal done
            if self._importing:
                return None
            if id(frame.f_code) in codes or self.follows(frame):
                codes[id(frame.f_code)] = frame.f_code
                frame.f_trace, frame.f_trace_opcodes = step, left > 0
                return step
            if frame.f_code.co_name == "_find_and_load":  # an import is done only once
                self._importing, frame.f_trace_lines = frame, False
                return imported
            done += CALL
            if done > limit:
                raise TooCostly
            return None

        def step(frame: FrameType, event: str, argument: Any) -> Any:
            nonlocal done, left
            if event == "line":
                steps[id(frame.f_code), frame.f_lasti] += 1
                done += LINE
                if done > limit:
                    raise TooCostly
            elif event == "opcode":
                steps[id(frame.f_code), frame.f_lasti] |= 1
                left -= 1
                frame.f_trace_opcodes = left > 0
            return step

        def imported(frame: FrameType, event: str, argument: Any) -> Any:
            if event == "return":
                self._importing = None
            return imported

        sys._getframe().f_trace_opcodes = True  # Python 3.12 reports none unless this comes first
        before = sys.gettrace()
        sys.settrace(enter)
        try:
            value = function(*arguments)
        finally:
            sys.settrace(before)
            self._importing = None
            if self.counts:
                self.counted += done
                work.charge(done)
        if done > limit:  # the user's code caught it, so its answer means nothing
            raise TooCostly
        return value


def is_overdue(since: float, budget: float) -> bool:
    """Whether far more processor time has passed than this much work should take."""
    return time.process_time() - since > SLACK * max(budget, 2e5) / 1e6


def _stuck(*_: object) -> None:
    raise Stuck
