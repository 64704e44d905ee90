"""Choosing how an instance's witnesses are found."""

from collections.abc import Iterator
from typing import Any

from lemmata.solving import constraints  # noqa: F401 (it registers its reader)
from lemmata.solving.candidates import by_candidates
from lemmata.solving.models import Models
from lemmata.solving.quick import quick_formula
from lemmata.solving.quick.loop import QuickLoop
from lemmata.solving.quick.reader import QuickLoopReader
from lemmata.solving.sums import subsets
from lemmata.work import charge
from lemmata_checkers.problem import Problem
from lemmata_checkers.problems.base import StandardProblem
from lemmata_checkers.problems.sets import SubsetSum, natural
from lemmata_spec.hamiltonian import Source

# The work that encoding an instance of a standard problem is charged: once, and for each clause.
ENCODING_WORK, CLAUSE_WORK = 300, 10
# Past this many vertices, backtracking through a grid graph may take very long.
MOST_BACKTRACKED = 30


def by_quickest_method(
    problem: Problem, instance: Any, deadline: float | None, conflicts: int | None
) -> Iterator[Any]:
    """By branch and bound, a quick formula, the problem's own formula, or its candidates."""
    # `natural` returns its objection, so this is the case with no negative number.
    if isinstance(problem, SubsetSum) and not natural(instance):
        goal, odd = divmod(problem.twice_the_goal(instance), 2)
        return iter(()) if odd else subsets(instance.numbers, goal, deadline, conflicts)
    if isinstance(problem, Source) and len(instance.vertices) > MOST_BACKTRACKED:
        from lemmata.counting.graphs import as_board

        instance = as_board(instance)
        problem = instance.problem
    encoding = quick_formula(problem, instance, deadline) or problem.encode(instance, deadline)
    if encoding is None:
        return by_candidates(problem, instance, deadline, conflicts)
    if isinstance(problem, StandardProblem):
        charge(ENCODING_WORK + CLAUSE_WORK * len(encoding.clauses))
    if isinstance(encoding, QuickLoop) and encoding.settled:
        drawing = QuickLoopReader(encoding).witness([])
        return iter([] if instance.violations(drawing) else [drawing])
    return Models(problem, instance, encoding).witnesses(conflicts)
