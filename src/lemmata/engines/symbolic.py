"""CrossHair: run the predicate itself on symbolic values, one path at a time.

The loop over paths is ours, so that a budget counts paths and not seconds, and so that a search
that never met the hypothesis, or left a path undecided, is never taken for a confirmation.
"""

from math import inf
from typing import Any

import crosshair.core_and_libs  # noqa: F401  (registers the symbolic stand-ins for built-ins)
from crosshair.core import ExceptionFilter, Patched, realize
from crosshair.statespace import (
    CallAnalysis,
    RootNode,
    StateSpace,
    StateSpaceContext,
    VerificationStatus,
)
from crosshair.tracers import COMPOSITE_TRACER, NoTracing, ResumedTracing
from crosshair.util import CrossHairInternal, IgnoreAttempt, NotDeterministic, UnexploredPath

from lemmata.domains.base import NotSymbolic
from lemmata.engines.hunt import Ending, Hunt, Stuck
from lemmata.engines.status import Status
from lemmata.engines.symbolic_values import Replay, Symbols

# Limits on one path, in units of work so that they fall at the same place on every machine.
MOST_BRANCHES = 1_000
SOLVER_WORK = 2_000_000
# After this many undecided paths, the solver is unlikely to get anywhere with the predicate.
MOST_UNDECIDED = 8


class _Space(StateSpace):
    def __init__(self, root: RootNode) -> None:
        super().__init__(inf, inf, root)
        self.solver.set_rlimit(SOLVER_WORK)

    def choose_possible(self, *arguments: Any, **options: Any) -> bool:
        if len(self.choices_made) > MOST_BRANCHES:
            raise UnexploredPath
        taken: bool = super().choose_possible(*arguments, **options)
        return taken


def run(hunt: Hunt, paths: int) -> Ending:
    """Explore larger and larger shapes until the paths are spent."""
    confirmed: list[str] = []
    try:
        for round in range(hunt.space.rounds):
            relevant = hunt.relevant
            ending = _Round(hunt, round).explore(paths)
            if ending.status is Status.FOUND:
                return ending
            if ending.status is not Status.CONFIRMED:
                break
            if hunt.relevant > relevant:
                confirmed.append(ending.detail)
            if hunt.cases >= paths:
                break
    except NotSymbolic as reason:
        return Ending(Status.NOT_RUN, str(reason))
    except (CrossHairInternal, NotDeterministic) as error:
        return Ending(Status.NOT_RUN, f"CrossHair cannot follow it ({type(error).__name__})")
    if confirmed and not any(domain.partly_symbolic for domain in hunt.space.domains.values()):
        return Ending(Status.CONFIRMED, _listed(confirmed))
    if ending.status is Status.CONFIRMED and not hunt.relevant:
        return Ending(Status.VACUOUS, ending.detail)
    return Ending(Status.NOT_CONFIRMED, ending.detail)


def _listed(phrases: list[str]) -> str:
    """From "every 2x2 graph" and "every 2x3 graph", "every 2x2, 2x3 graph"."""
    words = [phrase.split() for phrase in dict.fromkeys(phrases)]
    places = [dict.fromkeys(choices) for choices in zip(*words, strict=False)]
    if len(set(map(len, words))) > 1 or sum(len(place) > 1 for place in places) > 1:
        return " and ".join(map(" ".join, words))
    return " ".join(", ".join(place) for place in places)


class _Round:
    """The paths of the predicate on one shape."""

    def __init__(self, hunt: Hunt, round: int) -> None:
        self.hunt, self.round = hunt, round
        self.root = RootNode()
        self.covered = ""

    def explore(self, paths: int) -> Ending:
        hunt, undecided = self.hunt, 0
        while hunt.cases < paths and undecided < MOST_UNDECIDED:
            try:
                holds, suspect, decided, exhausted = self._path()
            except Stuck:
                break
            if suspect is not None:
                # CrossHair only suggests: the plain predicate on plain values has the last word.
                case, _ = hunt.space.symbolic(suspect)
                case = hunt.space.load(hunt.space.dump(case))
                if hunt.settles(case):
                    return Ending(Status.FOUND, self.covered, case)
            else:
                hunt.count(holds)
            undecided += not decided
            if exhausted:
                whole = self.root.child.get_result().verification_status
                if not undecided and whole is not VerificationStatus.UNKNOWN:
                    return Ending(Status.CONFIRMED, self.covered)
                break
        return Ending(Status.NOT_CONFIRMED, self.covered)

    def _path(self) -> tuple[bool | None, Replay | None, bool, bool]:
        """The predicate's value, values to retry if it looks wrong, and: decided? the last path?"""
        holds, suspect, decided = None, None, False
        space = _Space(self.root)
        with Patched(), COMPOSITE_TRACER, NoTracing(), StateSpaceContext(space):
            symbols = Symbols(self.round)
            try:
                with ResumedTracing():
                    case, covered = self.hunt.space.symbolic(symbols)
                self.covered = realize(covered)
                with ExceptionFilter() as caught, ResumedTracing():
                    holds = realize(self.hunt.evaluate(case))
                self.hunt.current = None
                if caught.user_exc or holds is self.hunt.wanted:
                    with ResumedTracing():
                        space.detach_path()
                    suspect = symbols.realised()
                else:
                    decided = not caught.ignore
            except (UnexploredPath, IgnoreAttempt):
                self.hunt.current = None
            status = VerificationStatus.CONFIRMED if decided else VerificationStatus.UNKNOWN
            _, exhausted = space.bubble_status(CallAnalysis(status))
        return holds, suspect, decided and not space.is_approximate, exhausted
