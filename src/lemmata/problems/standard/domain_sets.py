"""Set systems. Their size is their elements and sets together."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import combinations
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
from lemmata.problems.standard.renaming import Blocks, estimated_classes
from lemmata.work import charge
from lemmata_checkers.problems.sets import SetSystem
from lemmata_spec.domain import Level

# The largest size that is listed, and the work of one step in counting covers.
LARGEST, STEP = 10, 4


class CoverAim(StandardAim):
    def count(self, instance: SetSystem) -> int:
        masks = [sum(1 << x for x in members) for members in instance.sets]

        @cache
        def covers(left: int) -> int:
            charge(STEP)
            fitting = (mask for mask in masks if mask & left & -left and mask & left == mask)
            return sum(covers(left ^ mask) for mask in fitting) if left else 1

        charge(STEP * len(masks))
        return covers((1 << instance.elements) - 1) << masks.count(0)

    def changed(self, rng: Random, instance: SetSystem, fewer: bool) -> Any:
        n, sets = instance.elements, instance.sets
        at = rng.randint(0, max(len(sets) - 1, 0))
        if not sets or (not fewer and rng.random() < 0.7):
            return SetSystem(n, inserted(rng, sets, _random_set(rng, n)))
        if fewer and rng.random() < 0.5:
            return SetSystem(n, without(sets, at))
        return SetSystem(n, with_item(sets, at, {*sets[at]} ^ {rng.randrange(n)}))

    def only_just_fails(self, instance: SetSystem) -> bool:
        """Whether every element is in some set, and one element in or out of one would do."""
        n, sets = instance.elements, instance.sets
        changed = (with_item(sets, at, {*s} ^ {x}) for at, s in enumerate(sets) for x in range(n))
        whole = len({x for members in sets for x in members}) == n
        return whole and any(self.count(SetSystem(n, other)) for other in changed)

    def degenerated(self, rng: Random, instance: SetSystem) -> SetSystem:
        n, sets = instance.elements, instance.sets
        if rng.random() < 0.2:
            return SetSystem(n + 1, sets)
        return SetSystem(n, inserted(rng, sets, rng.choice([*sets, (), range(n)])))

    def is_degenerate(self, instance: SetSystem) -> bool:
        sets = instance.sets
        unused = len({x for members in sets for x in members}) < instance.elements
        return unused or not all(sets) or len(set(sets)) < len(sets)


@domain_for(SetSystem)
class SetSystems(StandardDomain[SetSystem]):
    own_aim = CoverAim
    cost = 100.0

    def levels(self) -> Iterator[Level]:
        def with_elements(n: int, sets: int) -> Iterator[SetSystem]:
            every = (s for k in range(n + 1) for s in combinations(range(1, n + 1), k))
            for chosen in Blocks(every).lists(sets):
                yield SetSystem(n, tuple(tuple(x - 1 for x in members) for members in chosen))

        def of_size(size: int) -> list[SetSystem]:
            listed = (x for n in range(1, size + 1) for x in with_elements(n, size - n))
            return sorted(listed, key=self.size)

        for size in range(1, LARGEST + 1):
            count = sum(2 * estimated_classes(2**n, size - n, n) for n in range(1, size + 1))
            bound = f"of up to {size} elements and sets together, up to renaming and order"
            yield Level(bound, partial(of_size, size), count)

    def sample(self, rng: Random, size: int) -> SetSystem:
        """Chance alone would seldom give a cover, so most samples have one planted."""
        n = self.scaled(size, 3, 8, 10, 15)
        sets = [_random_set(rng, n) for _ in range(rng.randint(1, n))]
        left = rng.sample(range(n), n) if rng.random() < 0.7 else []
        while left:
            width = rng.choice((1, 2, 2, 3, 3, 3, 4))
            sets, left = [*sets, tuple(left[:width])], left[width:]
        return SetSystem(n, tuple(rng.sample(sets, len(sets))))

    def smaller(self, value: SetSystem) -> Iterator[SetSystem]:
        n, sets = value.elements, value.sets
        yield from (SetSystem(n, rest) for rest in shorter(sets))
        for gone in reversed(range(n if n > 1 else 0)):
            yield SetSystem(
                n - 1, tuple(tuple(x - (x > gone) for x in s if x != gone) for s in sets)
            )
        for at, members in enumerate(sets):
            for i in range(len(members)):
                yield SetSystem(n, with_item(sets, at, without(members, i)))
        yield SetSystem(n, tuple(sorted(sets, key=lambda members: (len(members), members))))

    def size(self, value: SetSystem) -> tuple[int, ...]:
        each = (x for members in value.sets for x in (len(members), *members))
        return value.elements + len(value.sets), sum(map(len, value.sets)), *each


def _random_set(rng: Random, elements: int) -> tuple[int, ...]:
    return tuple(rng.sample(range(elements), min(rng.choice((1, 2, 2, 3, 3, 3, 4)), elements)))
