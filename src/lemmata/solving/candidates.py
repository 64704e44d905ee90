"""Witnesses by brute force, within a budget that no clock affects."""

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from typing import Any

from lemmata.work import charge
from lemmata_checkers.errors import Undecided
from lemmata_checkers.problem import Problem

# The work that trying one candidate is charged, and the candidates that count as one conflict.
CANDIDATE_WORK, CANDIDATES_PER_CONFLICT = 4, 64


class TooManyCandidates(Undecided):
    """The budget ran out before the list of candidates did."""


def by_candidates(
    problem: Problem, instance: Any, deadline: float | None, conflicts: int | None
) -> Iterator[Any]:
    """`Problem.witnesses`, which gives up after as much work as so many conflicts of the solver."""
    if conflicts is not None:
        problem = with_budget(problem, CANDIDATES_PER_CONFLICT * conflicts)
    return problem.witnesses(instance, deadline)


def with_budget(problem: Problem, most: int) -> Problem:
    """A copy of the problem whose list of candidates raises TooManyCandidates past so many."""

    def counted(candidates: Iterable[Any]) -> Iterator[Any]:
        for tried, candidate in enumerate(candidates):
            if tried >= most:
                raise TooManyCandidates("it has too many candidates to try")
            charge(CANDIDATE_WORK)
            yield candidate

    def candidates(instance: Any) -> Iterator[Any] | None:
        listed = problem.candidates(instance)
        return None if listed is None else counted(listed)

    return with_methods(problem, candidates=candidates)


def with_methods(problem: Problem, **methods: Callable[..., Any]) -> Problem:
    """A copy of the problem, with these functions in the place of its methods of the same names."""
    changed = copy(problem)
    vars(changed).update(methods)
    return changed
