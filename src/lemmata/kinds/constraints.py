"""Comparing a user's plain rules with their constraints, on the instance in hand.

A small instance has every answer tried. On a larger one the solver supplies answers of two sorts:
solutions of the constraints, which the rules must accept, and answers that break just one
constraint or one group of them, which the rules must reject.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice, product, zip_longest
from random import Random
from typing import Any

from lemmata.fragments.solver import ViewSolver
from lemmata_checkers.constraints import Constraint, System
from lemmata_checkers.constraints.system import SystemEncoding
from lemmata_checkers.encoding.formula import check_time
from lemmata_checkers.errors import Undecided
from lemmata_checkers.grids.agreement import compare_answer
from lemmata_checkers.grids.kind import GridBoard, GridKind
from lemmata_checkers.problem import Problem

Values = dict[Any, Any]
# Work counts the variables and constraints of each answer that is judged. Encoding costs more.
THOROUGH, QUICK, ENCODING = 600_000, 30_000, 6
# The answers that are drawn from one formula, the conflicts that it may cost, and the instances
# that are compared thoroughly unasked.
ANSWERS, CONFLICTS, FIRST_JOBS = 12, 2_000, 6

_jobs = Counter[Problem]()


def compare_board(board: GridBoard, thorough: bool | None, deadline: float | None) -> None:
    """`thorough` is as for `check_board`. A difference is BadInput."""
    kind = board.kind
    if board in _compared_boards(kind):
        return
    _jobs[kind] += 1
    if thorough is None:
        thorough = _jobs[kind] <= FIRST_JOBS
    _compare(kind, board, board.system, THOROUGH if thorough else QUICK / _jobs[kind], deadline)
    if thorough:
        _compared_boards(kind).add(board)


def compare_instance(problem: Problem, instance: Any, deadline: float | None) -> None:
    """Compare the `valid` of a user's problem that has no candidates with its constraints.

    A difference is BadInput. A problem with candidates is left to `solving.agreement`.
    """
    twice = type(problem) is Problem and problem.stated_twice and problem.has_formula
    if twice and problem.candidates(instance) is None and (system := problem.system(instance)):
        _compare(problem, instance, system, THOROUGH, deadline)


def was_listed(board: GridBoard) -> bool:
    """Whether the two statements have been compared on every answer."""
    return board in _compared_boards(board.kind) and _is_small(board.system, THOROUGH)


@lru_cache(256)
def _compared_boards(kind: GridKind) -> set[GridBoard]:
    """The boards that have had the thorough comparison in this process."""
    return set()


def _compare(
    problem: Problem, instance: Any, system: System, work: float, deadline: float | None
) -> None:
    for values in _answers(system, work, deadline):
        check_time(deadline)
        witness = problem.witness_of(instance, values)
        if isinstance(instance, GridBoard):
            compare_answer(instance, witness)
        else:
            problem.violations(instance, witness)  # it raises if the two differ


def _answers(system: System, work: float, deadline: float | None) -> Iterator[Values]:
    if _is_small(system, work):
        every = product(*system.ranges.values())
        yield from (dict(zip(system.ranges, values, strict=True)) for values in every)
        return
    rng, size = Random(0), _size(system)
    # However large the instance, a thorough comparison has a few rounds.
    rounds = max(int(work / size / (ENCODING + ANSWERS)), 4 * (work >= THOROUGH))
    for waived in islice(_groups(system.constraints, rng), rounds):
        left_out = set(map(id, waived))
        kept = [rule for rule in system.constraints if id(rule) not in left_out]
        encoding = SystemEncoding(System(system.ranges, kept), deadline)
        with ViewSolver(encoding, CONFLICTS) as solver, suppress(Undecided):
            yield from _varied_solutions(solver, system, waived, rng)
        check_time(deadline)


def _groups(rules: Sequence[Constraint], rng: Random) -> Iterator[Sequence[Constraint]]:
    """What to leave out: nothing, each rule, each form of a rule, and then single constraints."""
    named, alike = defaultdict(list), defaultdict(list)
    for rule in rng.sample(rules, len(rules)):
        form = getattr(rule, "low", 0), getattr(rule, "high", 0), len(rule.variables())
        named[type(rule), rule.rule].append(rule)
        alike[type(rule), rule.rule, form].append(rule)
    singles = (rule for row in zip_longest(*alike.values()) for rule in row if rule)
    groups = [[], *named.values(), *alike.values(), *([rule] for rule in singles)]
    for _ in range(4):
        for number, group in enumerate(groups, 1):
            yield from [group, []] if number % 4 == 0 else [group]


def _varied_solutions(
    solver: ViewSolver, system: System, waived: Sequence[Constraint], rng: Random
) -> Iterator[Values]:
    """Solutions that lean to one value or another. Every other one breaks a waived constraint."""
    if (values := solver.values()) is None:
        return
    yield values
    used = {abs(x) for clause in solver.view.clauses for x in clause}
    for turn in range(ANSWERS):
        lean, share = rng.randrange(12), rng.choice((0, 0.6, 1))
        aim = {
            name: xs[lean % len(xs)] if rng.random() < share else rng.choice(xs)
            for name, xs in system.ranges.items()
        }
        literals = solver.literals(aim, system.ranges)
        solver.prefer([x for x in literals if abs(x) in used])
        # The solver cannot be told to prefer a variable that no clause holds.
        assumed = [x for x in literals if abs(x) not in used]
        if waived and turn % 2:
            assumed = solver.literals(*_breaking(rng.choice(waived), values, system, rng))
        if (found := solver.values(assumed)) is not None:
            yield (values := found)


def _breaking(rule: Constraint, near: Values, system: System, rng: Random) -> tuple[Values, Any]:
    """Values for the constraint's variables that only just break it, if a short walk finds some."""
    values, names = dict(near), rule.variables()
    for _ in range(60 * bool(names)):
        if not rule.holds(values):
            break
        name = rng.choice(names)
        values[name] = rng.choice(system.ranges[name])
    return values, names


def _size(system: System) -> int:
    return 1 + len(system.ranges) + len(system.constraints)


def _is_small(system: System, work: float) -> bool:
    cost = _size(system)
    return all((cost := cost * len(values)) <= work for values in system.ranges.values())
