"""Exact cover, subset sum and partition. A witness holds the positions of what is chosen."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from lemmata_checkers.constraints import Count, Sum, Variables
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import Violation
from lemmata_checkers.problems.base import (
    KARP,
    SubsetProblem,
    how_many,
    integer,
    integers,
    rows,
    set_fields,
)


@dataclass(frozen=True)
class SetSystem:
    """The elements count from 0. Each set lists its own in order."""

    elements: int
    sets: tuple[tuple[int, ...], ...]

    def __post_init__(self) -> None:
        count, sets = how_many(self.elements, "elements"), rows(self.sets, "sets")
        if stray := [x for members in sets for x in members if not 0 <= x < count]:
            raise BadInput(f"{stray[0]} is none of the elements 0 to {count - 1}")
        set_fields(
            self, elements=count, sets=tuple(tuple(sorted(set(members))) for members in sets)
        )


@dataclass(frozen=True)
class NumberList:
    numbers: tuple[int, ...]

    def __post_init__(self) -> None:
        set_fields(self, numbers=integers(self.numbers, "the numbers"))


@dataclass(frozen=True)
class NumbersWithTarget(NumberList):
    target: int

    def __post_init__(self) -> None:
        super().__post_init__()
        set_fields(self, target=integer(self.target, "the target"))


class ExactCover(SubsetProblem):
    instance_noun, witness_noun, item = "set system", "exact cover", "set at position"

    def count(self, instance: SetSystem) -> int:
        return len(instance.sets)

    def faults(self, instance: SetSystem, chosen: frozenset[int]) -> Iterator[Violation]:
        times = Counter(x for i in chosen for x in instance.sets[i])
        for x in range(instance.elements):
            if times[x] != 1:
                yield Violation("element", f"the element {x} is covered {times[x]} times")

    def constraints(self, instance: SetSystem) -> Iterator[Any]:
        yield Variables(range(len(instance.sets)))
        holding: list[list[int]] = [[] for _ in range(instance.elements)]
        for i, members in enumerate(instance.sets):
            for x in members:
                holding[x].append(i)
        yield from (Count(sets, 1) for sets in holding)

    def size(self, instance: SetSystem) -> int:
        return instance.elements + len(instance.sets)


class SubsetSum(SubsetProblem):
    instance_noun, witness_noun, item = "subset-sum instance", "solution", "number at position"

    def twice_the_goal(self, instance: Any) -> int:
        """Twice what the chosen numbers must add up to, since half of a total may be no integer."""
        return 2 * int(instance.target)

    def count(self, instance: NumberList) -> int:
        return len(instance.numbers)

    def faults(self, instance: NumberList, chosen: frozenset[int]) -> Iterator[Violation]:
        total, twice = sum(instance.numbers[i] for i in chosen), self.twice_the_goal(instance)
        if 2 * total != twice:
            yield Violation("sum", f"the sum is {total}, not {twice // 2}{'.5' * (twice % 2)}")

    def constraints(self, instance: NumberList) -> Iterator[Any]:
        yield Variables(range(len(instance.numbers)))
        twice = self.twice_the_goal(instance)
        yield Sum(enumerate(instance.numbers), at_least=(twice + 1) // 2, at_most=twice // 2)

    def size(self, instance: NumberList) -> int:
        """The bits that the numbers take."""
        return sum(max(x.bit_length(), 1) for x in instance.numbers)


class EqualHalves(SubsetSum):
    """A witness is one of the two halves, so each split counts twice."""

    instance_noun = "partition instance"

    def twice_the_goal(self, instance: NumberList) -> int:
        return sum(instance.numbers)


def natural(instance: NumberList) -> str:
    return next((f"the number {x} is negative" for x in instance.numbers if x < 0), "")


EXACT_COVER = ExactCover("exact-cover", "exact cover", SetSystem, known=KARP)
SUBSET_SUM = SubsetSum("subset-sum", "subset sum", NumbersWithTarget, natural, known=KARP)
PARTITION = EqualHalves("partition", "partition", NumberList, natural, known=KARP)
