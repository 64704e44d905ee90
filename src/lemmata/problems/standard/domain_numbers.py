"""Lists of positive numbers, with a target or without. Their size is their sum."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from math import exp, sqrt
from random import Random
from typing import Any

from lemmata.domains.base import domain_for
from lemmata.problems.standard.base import (
    StandardAim,
    StandardDomain,
    inserted,
    shorter,
    with_item,
    without,
)
from lemmata.work import charge
from lemmata_checkers.problems.sets import EqualHalves, NumberList, NumbersWithTarget
from lemmata_spec.domain import Level

# The largest sum that is listed, and the bounds among which a sample chooses one for its numbers.
LARGEST = 40
HIGHEST = (3, 6, 10, 20, 50, 200, 1000, 10**6)


class SumAim(StandardAim):
    problem: Any

    @property
    def symmetry(self) -> int:  # type: ignore[override]
        return 2 if isinstance(self.problem, EqualHalves) else 1

    def misses(self, instance: NumberList) -> Counter[int]:
        """How many subsets miss the goal by each amount, which is counted in halves."""
        found = Counter({-self.problem.twice_the_goal(instance): 1})
        for x in instance.numbers:
            found.update({miss + 2 * x: ways for miss, ways in found.items() if miss <= 2})
            charge(5 + len(found) / 2)
        return found

    def count(self, instance: NumberList) -> int:
        return self.misses(instance)[0]

    def changed(self, rng: Random, instance: NumberList, fewer: bool) -> Any:
        """One number goes up or down a little. An odd total would be too plain a reason to fail."""
        numbers, target = instance.numbers, getattr(instance, "target", 0)
        at, step = rng.randrange(len(numbers)), rng.choice((1, -1))
        if self.symmetry > 1:
            step *= 2 - sum(numbers) % 2
        elif rng.random() < 0.4:
            return self.domain.made(numbers, target + step)
        if not fewer and rng.random() < 0.3 and len(numbers) < 12:
            return self.domain.made(inserted(rng, numbers, rng.choice(numbers)), target)
        return self.domain.made(with_item(numbers, at, numbers[at] + step), target)

    def only_just_fails(self, instance: NumberList) -> bool:
        """Whether some subset misses the goal by 1."""
        misses = self.misses(instance)
        return bool(misses[2] or misses[-2])

    def degenerated(self, rng: Random, instance: NumberList) -> Any:
        numbers, total = instance.numbers, sum(instance.numbers)
        if self.symmetry > 1:
            return NumberList(inserted(rng, numbers, total + rng.choice((0, 1, 2))))
        return self.domain.made(numbers, rng.choice((0, total, total + 1, min(numbers) - 1)))

    def is_degenerate(self, instance: NumberList) -> bool:
        """The goal is at an extreme, or one number is at least as large as it."""
        twice, numbers = self.problem.twice_the_goal(instance), instance.numbers
        return not 2 * max(numbers, default=0) < twice < 2 * sum(numbers)


@domain_for(NumberList, NumbersWithTarget)
class NumberLists(StandardDomain[NumberList]):
    own_aim = SumAim
    cost = 30.0

    def made(self, numbers: Sequence[int], target: int) -> Any:
        if not numbers or min(numbers) < 1 or target < 0:
            return None
        if self.shape is NumberList:
            return NumberList(tuple(numbers))
        return NumbersWithTarget(tuple(numbers), target)

    def levels(self) -> Iterator[Level]:
        def of_sum(total: int, targets: int) -> list[NumberList]:
            listed = (self.made(x, t) for x in _partitions(total, 1) for t in range(targets))
            return sorted(listed, key=self.size)

        for total in range(1, LARGEST + 1):
            targets = 1 if self.shape is NumberList else total + 2
            bound = f"of positive numbers with a sum of up to {total}, up to order"
            bound += ", and a target from 0 to one over their sum" * (targets > 1)
            count = round(targets * exp(2.565 * sqrt(total)) / (7.5 * total))
            yield Level(bound, partial(of_sum, total, targets), count)

    def sample(self, rng: Random, size: int) -> Any:
        """Chance alone would seldom give a solution, so one is planted."""
        high = rng.choice(HIGHEST[: 2 + max(size, 0) // 4])
        numbers = [rng.randint(1, high) for _ in range(self.scaled(size, 2, 7, 9, 13))]
        target = sum(x for x in numbers if rng.random() < 0.5)
        if rng.random() < 0.2:
            return self.made(numbers, rng.randint(0, sum(numbers)))
        rest = abs(sum(numbers) - 2 * target) if self.shape is NumberList else 0
        return self.made(inserted(rng, numbers, rest) if rest else numbers, target)

    def smaller(self, value: NumberList) -> Iterator[NumberList]:
        return self.kept(self._smaller(value.numbers, getattr(value, "target", 0)))

    def _smaller(self, numbers: tuple[int, ...], target: int) -> Iterator[Any]:
        """The target, or another number, may have to go down by as much as a number does."""
        for rest in shorter(numbers):
            yield from (self.made(rest, t) for t in (target, target - sum(numbers) + sum(rest)))
        for divisor in 100, 10, 3, 2:
            yield self.made([-(-x // divisor) for x in numbers], target // divisor)
        for at, x in enumerate(numbers):
            for less in sorted({x - 1, x // 2, 2, 1}, reverse=True):
                lower = with_item(numbers, at, x - less)
                yield from (self.made(lower, t) for t in (target, target - less))
                for other in range(at):
                    yield self.made(with_item(lower, other, numbers[other] - less), target)
            for other in range(at):
                joined = with_item(numbers, other, numbers[other] + x)
                apart = with_item(numbers, other, abs(numbers[other] - x))
                yield from (self.made(without(some, at), target) for some in (joined, apart))
        yield from (self.made(numbers, t) for t in (0, target // 2, target - 1))
        yield self.made(sorted(numbers), target)

    def size(self, value: NumberList) -> tuple[int, ...]:
        numbers = value.numbers
        return sum(numbers), len(numbers), getattr(value, "target", 0), *numbers


def _partitions(total: int, least: int) -> Iterator[tuple[int, ...]]:
    yield (total,)
    for first in range(least, total // 2 + 1):
        yield from ((first, *rest) for rest in _partitions(total - first, first))
