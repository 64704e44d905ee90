"""Finding witnesses. The solver knows the rules, and nothing of how an instance was made."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal

from lemmata.deadlines import deadline_after
from lemmata.kinds import check_board, rests_on
from lemmata.solving.evidence import certify, completeness
from lemmata.solving.methods import by_quickest_method
from lemmata_checkers.errors import Undecided
from lemmata_checkers.problem import Problem
from lemmata_checkers.puzzle import Puzzle
from lemmata_checkers.puzzles import Drawing

__all__ = ["Outcome", "SolverFault", "certify", "completeness", "solutions", "solve", "witnesses"]


class SolverFault(Exception):
    """The solver missed a witness, so nothing that was searched with it can be believed."""


@dataclass(frozen=True)
class Outcome:
    """How many solutions there are, and those found: at most two. `unknown` may have found one."""

    solutions: Literal["none", "one", "many", "unknown"]
    found: tuple[Drawing, ...]
    reason: str = ""  # why it is unknown
    rests_on: tuple[str, ...] = ()  # for a user's kind: what "no other solution" takes on trust

    @property
    def answer(self) -> Drawing | None:
        return self.found[0] if self.found else None


def solve(puzzle: Puzzle, timeout: float | None = None) -> Outcome:
    """Find a solution, and decide whether it is the only one."""
    found: list[Drawing] = []
    try:
        found.extend(solutions(puzzle, 2, deadline_after(timeout)))
    except Undecided as error:
        return Outcome("unknown", tuple(found), str(error))
    if len(found) == 2:
        return Outcome("many", tuple(found))
    return Outcome("one" if found else "none", tuple(found), rests_on=tuple(rests_on(puzzle)))


def solutions(
    puzzle: Puzzle,
    limit: int | None = None,
    deadline: float | None = None,
    conflicts: int | None = None,
) -> Iterator[Drawing]:
    """Each solution once, checked by the rules, always in the same order."""
    listed = 0
    for solution in witnesses(puzzle.problem, puzzle, limit, deadline, conflicts):
        listed += 1
        yield solution
    if listed != limit:
        # A call with a budget is one step of a search, which checks thoroughly what it concludes.
        check_board(puzzle, None if conflicts is None else False, deadline)


def witnesses(
    problem: Problem,
    instance: Any,
    limit: int | None = None,
    deadline: float | None = None,
    conflicts: int | None = None,
) -> Iterator[Any]:
    """Each witness once: from the SAT solver if the problem has a formula, else by brute force.

    It raises Undecided once `time.monotonic()` passes the deadline, or if memory would run out.
    `conflicts` is a limit that no clock affects: on the solver's conflicts and cuts together.
    """
    try:
        yield from islice(by_quickest_method(problem, instance, deadline, conflicts), limit)
    except MemoryError:
        raise Undecided("memory ran out") from None
