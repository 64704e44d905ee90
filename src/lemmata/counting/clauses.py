"""Simplifying a formula before its models are counted.

Only the *shown* variables tell models apart. Each way to set them has a model afterwards just if
it had one before.
"""

from collections import defaultdict
from collections.abc import Iterable, Set
from heapq import heappop, heappush
from itertools import product

from lemmata.solving.sat import Solver
from lemmata_checkers.encoding.formula import TRUE, Formula, check_time

Literals = tuple[int, ...]
# Eliminating a variable may add so many clauses, and is not tried beyond so many resolvents.
GROWTH, MAX_RESOLVENTS = 8, 400
# With so many neighbours no order will help, so the bookkeeping is spared.
WIDE = 500


def simplified(formula: Formula, shown: Set[int]) -> tuple[set[int], list[Literals]]:
    """Some literals that are true in every model, the shown ones all among them; and the rest."""
    clauses = [tuple(sorted(c)) for c in map(set, formula.clauses) if not any(-x in c for x in c)]
    pairs = (c for c in clauses if len(c) == 2 and (abs(c[0]) in shown or abs(c[1]) in shown))
    if (fixed := _backbone(formula, shown | {abs(x) for pair in pairs for x in pair})) is None:
        return set(), [()]
    known = 0
    while known < len(fixed):
        known, before, clauses = len(fixed), clauses[::-1], []
        for clause in filter(fixed.isdisjoint, before):
            if len(left := tuple(x for x in clause if -x not in fixed)) == 1:
                fixed.add(left[0])
            else:
                clauses.append(left)
    return fixed, _without_hidden(clauses, shown, formula.deadline)


def _backbone(formula: Formula, variables: Set[int]) -> set[int] | None:
    """The literals of these variables that are true in every model, or None if there is none."""
    with Solver(formula.clauses, formula.deadline) as solver:
        if not solver.satisfiable():
            return None
        fixed, switch = {x for x in solver.model() if abs(x) in variables}, formula.variables
        while fixed:
            solver.add([[-(switch := switch + 1), *(-x for x in fixed)]])
            solver.prefer([-x for x in fixed])
            if not solver.satisfiable([switch]):
                break
            fixed.intersection_update(solver.model())
            solver.add([[-switch]])
    return fixed | {TRUE}


def _without_hidden(
    clauses: Iterable[Literals], shown: Set[int], deadline: float | None
) -> list[Literals]:
    """Resolve away the other variables wherever that adds few clauses."""
    holding: dict[int, set[Literals]] = defaultdict(set)
    for clause in clauses:
        for x in clause:
            holding[x].add(clause)
    hidden, progress = {abs(x) for x in holding} - shown, True
    while progress:
        progress = False
        for x in sorted(hidden, key=lambda x: len(holding[x]) * len(holding[-x])):
            check_time(deadline)
            old = holding[x] | holding[-x]
            if len(holding[x]) * len(holding[-x]) > MAX_RESOLVENTS:
                continue
            joined = ({*a, *b} - {x, -x} for a, b in product(holding[x], holding[-x]) if a != b)
            new = {tuple(sorted(c)) for c in joined if not any(-y in c for y in c)}
            if len(new) <= len(old) + GROWTH:
                for clause in old:
                    for y in clause:
                        holding[y].discard(clause)
                for clause in new:
                    for y in clause:
                        holding[y].add(clause)
                hidden.remove(x)
                progress = True
    return sorted(set().union(*holding.values()))


def branching_order(
    more: Set[int], clauses: Iterable[Literals], deadline: float | None
) -> list[int]:
    """The variables of the clauses, and `more`, in the reverse of a minimum-degree elimination.

    Those that hold the rest together thus come first.
    """
    beside: dict[int, set[int]] = defaultdict(set, {x: {x} for x in more})
    for clause in clauses:
        for x in clause:
            beside[abs(x)].update(map(abs, clause))
    waiting, order = sorted((len(near), x) for x, near in beside.items()), []
    while waiting:
        check_time(deadline)
        degree, x = heappop(waiting)
        if x in beside and len(beside[x]) == degree:
            order.append(x)
            near = {y for y in beside.pop(x) if y in beside}
            for y in near:
                beside[y] |= near if degree < WIDE else set()
                beside[y].discard(x)
                heappush(waiting, (len(beside[y]), y))
    return order[::-1]
