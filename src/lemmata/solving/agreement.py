"""What a list of witnesses rests on, where the problem is a user's own.

A problem with both candidates and constraints is solved by its constraints. To catch a slip in
them, its candidates are then tried as well: all of them, unless they are too many.
"""

from itertools import islice, product
from typing import Any

from lemmata.kinds.constraints import compare_instance
from lemmata.solving import witnesses
from lemmata.solving.candidates import TooManyCandidates, with_budget, with_methods
from lemmata_checkers.constraints.forms import values_in
from lemmata_checkers.constraints.system import System
from lemmata_checkers.errors import BadInput, Undecided
from lemmata_checkers.problem import Problem
from lemmata_checkers.witness import key
from lemmata_spec.verify.wording import proviso

# The most candidates that are put to `valid`.
MOST_CANDIDATES = 2**20
# The limits on the candidates, and on the valid ones, which are also put to the constraints. Each
# candidate counts as much as the instance has variables and constraints.
CANDIDATES_WORK, VALID_WORK = 100_000_000, 10_000_000
# So many candidates are looked at, to tell whether they run through every assignment.
PREFIX = 4096


def compare_statements(
    problem: Problem, instance: Any, total: int, deadline: float | None
) -> list[str]:
    """Sentences on what it takes on trust that the instance has just `total` witnesses.

    If the problem's two statements are found to differ, that is BadInput.
    """
    system = problem.system(instance) if type(problem) is Problem else None
    if system is None or problem.candidates(instance) is None:
        compare_instance(problem, instance, deadline)
        return list(filter(None, [proviso(problem, problem.has_formula).strip()]))
    # Otherwise the constraints would be built again for each candidate.
    problem = with_methods(problem, system=lambda _: system)
    valid, whole = _valid_candidates(problem, instance, system, deadline)
    if not whole:
        _compare_near_misses(problem, instance, system, deadline)
        return [
            f"This takes the constraints of {problem.title} to agree with its candidates, "
            "which are too many for all to be tried."
        ]
    for witness in witnesses(problem, instance, None, deadline) if len(valid) < total else ():
        if key(witness) not in valid:
            raise _disagreement(problem, instance, witness, "it is not among the candidates")
    return []


def _valid_candidates(
    problem: Problem, instance: Any, system: System, deadline: float | None
) -> tuple[set[Any], bool]:
    """The keys of the valid ones, which meet the constraints too; and whether all were tried.

    A candidate that only the constraints accept shows later, as a solution that is not among these.
    """
    size = 1 + len(system.ranges) + len(system.constraints)
    by_valid_alone = with_methods(problem, system=lambda _: None)
    limited = with_budget(by_valid_alone, min(MOST_CANDIDATES, CANDIDATES_WORK // size))
    valid = set()
    try:
        for witness in limited.witnesses(instance, deadline):
            for fault in system.violations(values_in(witness, system.ranges)):
                how = f"only the constraints reject it ({fault.message})"
                raise _disagreement(problem, instance, witness, how)
            valid.add(key(witness))
            if len(valid) * size > VALID_WORK:
                return valid, False
    except TooManyCandidates:
        return valid, False
    return valid, True


def _compare_near_misses(
    problem: Problem, instance: Any, system: System, deadline: float | None
) -> None:
    """The first candidates of a long list never vary its first variables, so the solver adds some.

    `valid` may take for granted that it is given a candidate. So this is done only if the list
    begins as that of every assignment does, and even then a difference is no proof of a slip.
    """
    every = (dict(zip(system.ranges, x, strict=True)) for x in product(*system.ranges.values()))
    given = (values_in(x, system.ranges) for x in problem.candidates(instance) or ())
    if all(a == b for a, b in islice(zip(every, given, strict=False), PREFIX)):
        try:
            compare_instance(with_methods(problem, candidates=lambda _: None), instance, deadline)
        except BadInput as error:
            raise Undecided(f"{error}; if that is no candidate, have `valid` reject it") from None


def _disagreement(problem: Problem, instance: Any, witness: Any, how: str) -> BadInput:
    case = f"{witness!r:.100} for {instance!r:.100}"
    return BadInput(f"the two statements of {problem.name} disagree on {case}: {how}")
