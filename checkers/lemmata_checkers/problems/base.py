"""What the standard problems share."""

from collections.abc import Callable, Iterable
from operator import index
from typing import Any

from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import Violation
from lemmata_checkers.problem import Problem

# The most variables, vertices or elements of one instance.
MAX_ITEMS = 1_000_000

# It says why an instance is outside a class, or returns "".
Requirement = Callable[[Any], str]

# No original paper could be consulted for these, so each statement names who reports it.
BY_WIKIPEDIA = 'as Wikipedia reports in "Karp\'s 21 NP-complete problems"'
BY_ATLAS = "as the repository facebookresearch/atlas-lean reports"
KARP = f"is NP-complete (Karp 1972, {BY_WIKIPEDIA})."


class StandardProblem(Problem):
    """Its instances are those of the problem that it is `within`, if they meet its demands."""

    stated_twice = False  # the tests compare its two statements

    def __init__(
        self,
        name: str,
        title: str,
        instance: type,
        *demands: Requirement,
        known: str,
        within: "StandardProblem | None" = None,
    ) -> None:
        self.name, self.title, self.instance, self.within = name, title, instance, within
        self.demands: tuple[Requirement, ...] = (*(within.demands if within else ()), *demands)
        self.known = f"{title[0].upper()}{title[1:]} {known}"

    def admits(self, instance: Any) -> bool:
        return not self.objection(instance)

    def objection(self, instance: Any) -> str:
        if not isinstance(instance, self.instance):
            return f"this is no {self.instance.__name__}"
        return next(filter(None, (demand(instance) for demand in self.demands)), "")

    def describe(self, instance: Any) -> str:
        return self.instance_noun


class SubsetProblem(StandardProblem):
    """A witness is a set of the numbers below `count`, which stand for an instance's items."""

    witness = frozenset[int]
    item = "vertex"

    def count(self, instance: Any) -> int:
        raise NotImplementedError

    def faults(self, instance: Any, chosen: frozenset[int]) -> Iterable[Violation]:
        raise NotImplementedError

    def violations(self, instance: Any, witness: frozenset[int]) -> list[Violation]:
        if stray := [i for i in witness if not 0 <= i < self.count(instance)]:
            return [Violation("shape", f"there is no {self.item} {min(stray)}")]
        return list(self.faults(instance, witness))

    def values_of(self, instance: Any, witness: frozenset[int]) -> dict[int, int]:
        return {i: int(i in witness) for i in range(self.count(instance))}

    def witness_of(self, instance: Any, values: dict[int, int]) -> frozenset[int]:
        return frozenset(i for i, value in values.items() if value)

    def as_witness(self, written: Any, /) -> frozenset[int]:
        """A list that repeats a number is most likely one of zeros and ones, and so is refused."""
        listed = integers(written, "a witness")
        if len(set(listed)) < len(listed):
            raise TypeError
        return frozenset(listed)


def integer(value: Any, what: str) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise BadInput(f"{what} must be an integer, not {value!r:.40}")
    return index(value)


def how_many(value: Any, what: str) -> int:
    if not 0 <= (count := integer(value, f"the number of {what}")) <= MAX_ITEMS:
        raise BadInput(f"the number of {what} must be from 0 to {MAX_ITEMS:,}")
    return count


def items(values: Any, what: str) -> tuple[Any, ...]:
    if not isinstance(values, Iterable) or isinstance(values, str | dict):
        raise BadInput(f"{what} must be a list, not {values!r:.40}")
    return tuple(values)


def integers(values: Any, what: str) -> tuple[int, ...]:
    listed = items(values, what)
    return tuple(x if type(x) is int else integer(x, f"each item of {what}") for x in listed)


def rows(values: Any, what: str) -> tuple[tuple[int, ...], ...]:
    return tuple(integers(row, f"each of the {what}") for row in items(values, f"the {what}"))


def set_fields(instance: Any, **values: Any) -> None:
    """Set the fields of a frozen instance, as it is made."""
    for name, value in values.items():
        object.__setattr__(instance, name, value)
