"""CrossHair: run the predicate itself on symbolic values, one path at a time.

The loop over paths is ours, so that a budget counts paths and not seconds, and so that a search
that never met the hypothesis, or left a path undecided, is never taken for a confirmation.
CrossHair runs in a process of its own, and only suggests. A path counts as decided once plain
values that fit it have taken the same way through the predicate, to the same answer.
"""

import dis
import io
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from math import inf
from time import process_time
from types import CodeType, FrameType
from typing import Any, NamedTuple

import crosshair.core_and_libs  # noqa: F401  (registers the symbolic stand-ins for built-ins)
from crosshair.core import ExceptionFilter, Patched, realize
from crosshair.statespace import (
    CallAnalysis,
    RootNode,
    StateSpace,
    StateSpaceContext,
    VerificationStatus,
)
from crosshair.tracers import (
    COMPOSITE_TRACER,
    NoTracing,
    PushedModule,
    ResumedTracing,
    TracingModule,
)
from crosshair.util import CrossHairInternal, IgnoreAttempt, NotDeterministic, UnexploredPath

from lemmata.search.meter import Meter, Stuck, TooCostly
from lemmata.search.results import Status
from lemmata.search.searcher import Ending, OutOfTime, Searcher
from lemmata.search.symbolic_values import Concrete, Symbols
from lemmata.shards.isolation import isolated
from lemmata_checkers.errors import Undecided
from lemmata_spec.claims import Irrelevant
from lemmata_spec.domain import NotSymbolic
from lemmata_spec.purity import state

# Limits on one path, in units of work so that they fall at the same place on every machine.
MOST_BRANCHES, SOLVER_WORK, PLAIN_WORK = 1_000, 2_000_000, 500_000
# After this many undecided paths, the solver is unlikely to get anywhere with the predicate.
MOST_UNDECIDED = 8
# Not all of the solver's work is counted, so each path has this much processor time on average.
PATH_SECONDS = 0.08
# The instructions by which two runs are compared. CrossHair reports these on every Python.
COMPARED = frozenset(
    code
    for name, code in dis.opmap.items()
    if name in ("CALL", "CALL_KW", "BINARY_OP", "COMPARE_OP", "CONTAINS_OP", "IS_OP", "UNARY_NOT")
)


class _Path(NamedTuple):
    values: list[Any] | None  # that fit it, if it was followed to its end
    holds: bool | None
    steps: list[str]
    decided: bool


class _Space(StateSpace):
    def __init__(self, root: RootNode, end: float) -> None:
        super().__init__(inf, inf, root)
        self.solver.set_rlimit(SOLVER_WORK)
        self.solver.set_timeout(max(int(1000 * (end - process_time())), 1))
        self.end = end

    def choose_possible(self, *arguments: Any, **options: Any) -> bool:
        if len(self.choices_made) > MOST_BRANCHES or process_time() > self.end:
            raise UnexploredPath
        taken: bool = super().choose_possible(*arguments, **options)
        return taken


class _Steps(TracingModule):
    opcodes_wanted = COMPARED

    def __init__(self, meter: Meter) -> None:
        self.meter, self.taken = meter, set[tuple[CodeType, int]]()

    def trace_op(self, frame: FrameType, codeobj: Any, opcodenum: int) -> None:
        if self.meter.follows(frame):
            self.taken.add((frame.f_code, frame.f_lasti))


def run(searcher: Searcher, paths: int) -> Ending:
    """Explore larger and larger shapes until the paths are spent."""
    subject, before = searcher.subject, state(searcher.subject.code)
    try:
        rounds = isolated(partial(_explore, searcher, paths))
    except Undecided as reason:
        searcher.check_time()
        return Ending(Status.NOT_RUN, str(reason))
    confirmed, covered, whole = [], "", False
    for round, (covered, found, whole) in enumerate(rounds):
        relevant = searcher.relevant
        for path in map(_Path._make, found):
            searcher.cases += 1
            try:
                value, holds, steps = _replay(searcher, round, path.values)
            # The solver may pick an integer too large for a float, which is no mistake of the code.
            except (Undecided, TooCostly, Stuck, RecursionError, MemoryError, OverflowError):
                searcher.check_time()
                whole = False
                continue
            searcher.relevant += holds is not None
            if holds is False:
                return Ending(Status.FOUND, value=value)
            whole = whole and path.decided and (holds, steps) == (path.holds, path.steps)
        if whole and searcher.relevant > relevant:
            confirmed.append(covered)
    if confirmed and not subject.domain.partly_symbolic and state(subject.code) == before:
        return Ending(Status.CONFIRMED, _merged(confirmed))
    return Ending(
        Status.VACUOUS if whole and not searcher.relevant else Status.NOT_CONFIRMED, covered
    )


def _replay(searcher: Searcher, round: int, values: list[Any] | None) -> tuple[Any, Any, Any]:
    """Run a path again on plain values: the case, the answer, and the steps taken."""
    if values is None:
        raise Undecided
    subject, meter = searcher.subject, searcher.subject.meter
    try:
        value = subject.domain.symbolic(Concrete(round, values))[0]
    except Irrelevant:
        return None, None, []
    meter.steps.clear()
    meter.tracing, meter.instructions, meter.limit = True, 10**9, PLAIN_WORK
    try:
        holds = searcher.test(subject.plain(value))
        return value, holds, _named((meter.codes[code], at) for code, at in meter.steps)
    finally:
        meter.tracing, meter.instructions = False, 0


def _named(steps: Iterable[tuple[CodeType, int]]) -> list[str]:
    compared = ((code, at) for code, at in steps if code.co_code[at] in COMPARED)
    return sorted({f"{code.co_qualname} {code.co_firstlineno} {at}" for code, at in compared})


def _explore(searcher: Searcher, budget: int) -> list[tuple[str, list[_Path], bool]]:
    """For each round: what it covers, its paths, and whether they are all."""
    rounds: list[tuple[str, list[_Path], bool]] = []
    end = process_time() + budget * PATH_SECONDS
    sys.stdout = sys.stderr = io.StringIO()  # CrossHair explains at length why it gives up
    for round in range(searcher.subject.domain.rounds):
        root, paths, covered, exhausted = RootNode(), list[_Path](), "", False
        try:
            with suppress(Stuck, OutOfTime, MemoryError):
                while (
                    budget and not exhausted and sum(not p.decided for p in paths) < MOST_UNDECIDED
                ):
                    searcher.check_time()
                    path, covers, exhausted = _follow(searcher, _Space(root, end), round)
                    paths.append(path)
                    covered, budget = covers or covered, budget - 1
                    if path.holds is False or process_time() > end:
                        break
        except NotSymbolic as reason:
            raise Undecided(str(reason)) from None
        except (CrossHairInternal, NotDeterministic, Exception) as error:
            raise Undecided(f"CrossHair cannot follow it ({type(error).__name__})") from None
        status = root.child.get_result().verification_status if exhausted else None
        rounds.append((covered, paths, exhausted and status is not VerificationStatus.UNKNOWN))
        if not rounds[-1][2] or not budget:
            break
    return rounds


def _follow(searcher: Searcher, space: _Space, round: int) -> tuple[_Path, str, bool]:
    """One more path, what its shape covers, and whether it was the last."""
    subject, steps = searcher.subject, _Steps(searcher.subject.meter)
    holds, values, decided, covered = None, None, False, ""
    with Patched(), COMPOSITE_TRACER, NoTracing(), StateSpaceContext(space):
        symbols = Symbols(round)
        with suppress(UnexploredPath, IgnoreAttempt):
            try:
                with ResumedTracing():
                    value, covers = subject.domain.symbolic(symbols)
            except Irrelevant:
                decided = True
            else:
                covered = realize(covers)
                with ExceptionFilter() as caught, PushedModule(steps), ResumedTracing():
                    holds = realize(subject.test_symbolic(value))
                decided = not (caught.user_exc or caught.ignore or holds is False)
            values = symbols.fitting(space)
        decided = decided and values is not None and not space.is_approximate
        status = VerificationStatus.CONFIRMED if decided else VerificationStatus.UNKNOWN
        _, exhausted = space.bubble_status(CallAnalysis(status))
    return _Path(values, holds, _named(steps.taken), decided), covered, exhausted


def _merged(phrases: list[str]) -> str:
    """From "every 2x2 graph" and "every 2x3 graph", "every 2x2, 2x3 graph"."""
    words = [phrase.split() for phrase in dict.fromkeys(phrases)]
    places = [dict.fromkeys(choices) for choices in zip(*words, strict=False)]
    if len(set(map(len, words))) > 1 or sum(len(place) > 1 for place in places) > 1:
        return " and ".join(map(" ".join, words))
    return " ".join(", ".join(place) for place in places)
