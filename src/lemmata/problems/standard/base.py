"""What the domains and the aims of the standard problems share."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Any

from lemmata.domains.base import Registered
from lemmata.effort import Effort
from lemmata.problems.aiming import Aim, WitnessCount
from lemmata_checkers.errors import BadInput
from lemmata_checkers.problems.base import StandardProblem
from lemmata_spec.domain import LARGEST_SAMPLE, Value, View
from lemmata_spec.restrictions import Sizes

# The sizes of the near misses that are tried before all else.
FIRST = (0, 2, 4, 5, 6, 7, 8, 10)


class StandardAim(Aim):
    """Its steps are known to add witnesses or to remove them, and it counts without the solver."""

    domain: Any

    def first(self) -> Iterator[Any]:
        for size in FIRST:
            if (found := self.walk(Random(size), WitnessCount.NEAR_MISS, size)) is self.near_miss:
                yield from [] if found is None else [self.tidied(found)]

    def sample(self, rng: Random, sort: WitnessCount, size: int) -> Any:
        # Most steps are thrown away, so the search sees only their seed.
        rng = Random(rng.getrandbits(32))
        if (found := self.walk(rng, sort, size)) is None:
            return None
        for _ in range(rng.randint(2, 12) if sort is WitnessCount.PLAIN_NO else 0):
            further = self.changed(rng, found, True)
            found = further if further and self.takes(further) else found
        if found is self.near_miss and rng.random() < 0.6:
            found = self.tidied(found)
        if rng.random() < 0.15 and (odd := self.degenerated(rng, found)) and self.takes(odd):
            return odd
        return found

    def start(self, rng: Random, size: int) -> Any:
        return self.domain.sample(rng, size)

    def step(self, rng: Random, instance: Any, fewer: bool) -> tuple[Any, bool]:
        return self.changed(rng, instance, fewer), True

    def changed(self, rng: Random, instance: Any, fewer: bool) -> Any:
        """The instance after one small change that tends to remove witnesses, or to add them."""
        raise NotImplementedError

    def tidied(self, near_miss: Any) -> Any:
        """Without the parts that it does not need in order to have no witness."""
        return near_miss

    def degenerated(self, rng: Random, instance: Any) -> Any:
        """The instance with something that `is_degenerate` would notice."""
        raise NotImplementedError


class StandardDomain(Registered[Value]):
    """It aims at the class of the standard problem among its marks, if there is one."""

    aligned = False
    own_aim: type[StandardAim]

    def __init__(self, shape: type[Value], marks: Sequence[object], effort: Effort) -> None:
        super().__init__(shape, marks, effort)
        if self.mark(Sizes):
            raise BadInput(f"Sizes is for grids, not for a {shape.__name__}")
        self.problem: Any = self.mark(StandardProblem)
        if self.problem and not issubclass(shape, self.problem.instance):
            wanted = self.problem.instance.__name__
            raise BadInput(f"the instances of {self.problem.title} are of the type {wanted}")
        self.demands = self.problem.demands if self.problem else ()

    @property
    def aim(self) -> type[Aim]:
        return self.own_aim if self.problem else Aim

    def kept(self, values: Iterable[Any]) -> Iterator[Value]:
        """Those that were made at all, and are in the class."""
        return (x for x in values if x is not None and not any(d(x) for d in self.demands))

    def scaled(self, size: int, fewest: int, *most: int) -> int:
        """A count for a sample of this size. `most` has its largest at each effort."""
        return fewest + round((self.effort.pick(*most) - fewest) * max(size, 0) / LARGEST_SAMPLE)

    def views(self, value: Value) -> list[View]:
        return [View(value)]


def without(items: Sequence[Any], at: int, width: int = 1) -> tuple[Any, ...]:
    return *items[:at], *items[at + width :]


def with_item(items: Sequence[Any], at: int, item: Any) -> tuple[Any, ...]:
    """In the place of the one that stands there."""
    return *items[:at], item, *items[at + 1 :]


def inserted(rng: Random, items: Sequence[Any], item: Any) -> tuple[Any, ...]:
    at = rng.randint(0, len(items))
    return *items[:at], item, *items[at:]


def shorter(items: Sequence[Any]) -> Iterator[tuple[Any, ...]]:
    """Less a half, then less a quarter, and so on down to one item."""
    for halvings in range(1, max(len(items).bit_length(), 2)):
        width = max(len(items) >> halvings, 1)
        yield from (without(items, at, width) for at in range(0, len(items), width))
