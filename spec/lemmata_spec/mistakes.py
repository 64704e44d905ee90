"""Naming what is wrong with a function, or with a value, that a user gave."""

from contextlib import suppress
from inspect import signature
from itertools import islice
from typing import Any

from lemmata_checkers.annotations import Build, analyse, is_a, members, name_of
from lemmata_checkers.errors import BadInput, Undecided
from lemmata_checkers.problem import Problem
from lemmata_checkers.witness import key

# A map's result is looked for among so many candidates, which is about as far as brute force goes.
MAX_CANDIDATES = 100_000


def takes_arguments(function: Any, count: int) -> bool:
    try:
        with suppress(ValueError):  # a built-in function may have no signature
            signature(function, follow_wrapped=False).bind(*range(count))
    except TypeError:
        return False
    return True


def type_fault(annotation: Any, value: Any, outermost: bool = True) -> str:
    """Which part of the value has the wrong type, or else how to make one of the right type."""
    found = analyse(annotation)
    if isinstance(value, found.origin) and found.build in (Build.RECORD, Build.COLLECTION):
        wrong = (pair for pair in members(annotation, value) if not is_a(*pair))
        return next((type_fault(*pair, False) for pair in wrong), "")
    if outermost:
        return f"; make one with {made}" if (made := getattr(found.origin, "made_by", "")) else ""
    return f": {value!r:.40} in it is no {name_of(annotation)}"


def check_is_candidate(problem: Problem, instance: Any, value: Any, map_name: str) -> None:
    """Refuse a valid value that the candidates leave out.

    Either the map is wrong and `valid` overlooks it, or brute force misses witnesses. Nothing here
    can tell which, and both would spoil a verdict.
    """
    if not problem.stated_twice or problem.has_formula:
        return
    if (candidates := problem.candidates(instance)) is None:
        return
    # Most candidates are their own keys, and comparing them directly is far quicker.
    rest = iter(candidates)
    if key(value) in islice(rest, MAX_CANDIDATES):
        return
    if list(islice(rest, 1)):
        raise Undecided(f"{problem.title} has too many candidates to find what {map_name} gives")
    if key(value) not in map(key, problem.candidates(instance) or ()):
        raise BadInput(
            f"{map_name} gives {value!r:.60}, which is valid for {problem.title}, but is not among "
            "its candidates"
        )
