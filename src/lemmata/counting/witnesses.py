"""Counting the witnesses of an instance of any problem.

Constraints that share no variable are counted apart, and their counts are multiplied. A variable
that nothing mentions is the simplest such part.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product
from math import inf, prod
from typing import Any

from lemmata import counting
from lemmata.counting.constraints import ModelCounter
from lemmata.counting.limits import CannotSweep, advance
from lemmata.deadlines import seconds_left
from lemmata.solving import witnesses
from lemmata.solving.candidates import with_methods
from lemmata_checkers.constraints.system import System, SystemEncoding
from lemmata_checkers.encoding.formula import check_time
from lemmata_checkers.errors import Undecided
from lemmata_checkers.grid import components
from lemmata_checkers.problem import Problem
from lemmata_checkers.problems.base import StandardProblem
from lemmata_spec.hamiltonian import Source

# Listing settles a count of few witnesses at once, so it has a first turn: of so many witnesses,
# with so many values in all. Where nothing else can count them, it goes on to the larger limits.
FIRST_LISTED, FIRST_VALUES = 500, 100_000
MOST_LISTED, MOST_VALUES = 200_000, 100_000_000
# A part with so few variables, and so few ways to set them, has all those ways tried.
FEW_VARIABLES, FEW_ASSIGNMENTS = 8, 256

# Its instances are systems of constraints, and its witnesses are their solutions.
_SYSTEMS = with_methods(Problem("a part", System, constraints=iter), system=lambda system: system)


def count_witnesses(problem: Problem, instance: Any, deadline: float | None = None) -> int:
    """It raises Undecided past the deadline, or where too many would have to be listed."""
    if isinstance(problem, Source):
        return counting.count(instance, seconds_left(deadline))
    found = witnesses(problem, instance, None, deadline)
    if not problem.has_formula:
        return sum(1 for _ in found)
    system = problem.system(instance)
    values = max(len(system.ranges), 1) if system else 1
    first = max(min(FIRST_LISTED, FIRST_VALUES // values), 1)
    if (listed := sum(1 for _ in islice(found, first))) < first:
        return listed
    # A subclass may have constraints that its witnesses meet, but that do not make one.
    if system and (type(problem) is Problem or isinstance(problem, StandardProblem)):
        with suppress(CannotSweep):
            return _without_listing(system, deadline)
    most = max(min(MOST_LISTED, MOST_VALUES // values), first)
    if (listed := listed + sum(1 for _ in islice(found, most + 1 - first))) > most:
        raise Undecided(f"there are over {most:,}, and they can be counted only by listing them")
    return listed


def _without_listing(system: System, deadline: float | None) -> int:
    if len(parts := list(_independent_parts(system))) > 1:
        counts = Counter(_count_part(part, deadline) for part in parts)
        return prod(count**times for count, times in counts.items())
    encoding = SystemEncoding(system, deadline)
    if encoding.deferred:
        raise CannotSweep("a global rule has no clauses to count")
    return advance(ModelCounter(encoding, system.ranges).sweep(), inf) or 0


def _count_part(part: System, deadline: float | None) -> int:
    check_time(deadline)
    ranges = part.ranges
    if not part.constraints:
        return prod(map(len, ranges.values()))
    if len(ranges) > FEW_VARIABLES or prod(map(len, ranges.values())) > FEW_ASSIGNMENTS:
        return count_witnesses(_SYSTEMS, part, deadline)
    every = (dict(zip(ranges, values, strict=True)) for values in product(*ranges.values()))
    return sum(not part.broken(values) for values in every)


def _independent_parts(system: System) -> Iterator[System]:
    """The components of the graph that joins each constraint to the variables that it mentions."""
    names, rules = list(system.ranges), system.constraints
    number = {name: i for i, name in enumerate(names)}
    beside = defaultdict(list)
    for node, rule in enumerate(rules, len(names)):
        for name in rule.variables():
            beside[node].append(number[name])
            beside[number[name]].append(node)
    for nodes in map(sorted, components(range(len(names) + len(rules)), beside.__getitem__)):
        ranges = {names[i]: system.ranges[names[i]] for i in nodes if i < len(names)}
        yield System(ranges, [rules[i - len(names)] for i in nodes if i >= len(names)])
