"""The four sorts of instance that a reduction must be tried on.

Most faulty reductions turn a no into a yes, and chance nearly always gives an instance that is
plainly one or the other. So each sample aims at one sort, and gets there by a random walk of small
changes. A *near miss* has no witness, but would have one after one such change.
"""

from collections.abc import Iterator
from contextlib import suppress
from enum import StrEnum
from itertools import islice
from random import Random
from typing import Any

from lemmata.problems.recording import NotRecorded, Recording
from lemmata.solving import witnesses
from lemmata.work import charge
from lemmata_checkers.annotations import Build, analyse, members
from lemmata_checkers.problem import Problem
from lemmata_spec.claims import Irrelevant
from lemmata_spec.domain import Domain
from lemmata_spec.reduction import instances_of

# The smaller instances that are looked at, to tell whether one only just fails; and those among
# which a step chooses.
NEIGHBOURS, CHOICES = 6, 60
# The solver's conflicts, or as much other work, for one count along the way.
CONFLICTS = 40
# A narrow class may take many samples to hit.
STARTS = 100
DEGENERATE = "degenerate, of any sort"


class WitnessCount(StrEnum):
    PLAIN_NO = "no witness"
    NEAR_MISS = "no witness, but only just"
    ONE = "one witness"
    MANY = "many witnesses"


# The order in which the samples aim at them.
SORTS_IN_TURN = (
    WitnessCount.MANY,
    WitnessCount.NEAR_MISS,
    WitnessCount.ONE,
    WitnessCount.NEAR_MISS,
    WitnessCount.MANY,
    WitnessCount.ONE,
    WitnessCount.PLAIN_NO,
)


class Aim:
    """Samples the instances of any problem, by their number of witnesses.

    A domain that knows a better way has an attribute `aim`, which is a subclass of this.
    """

    steps = 30  # of one walk
    most = 24  # the witnesses of an instance are counted only this far
    symmetry = 1  # so many witnesses count as one, if a symmetry maps them to one another

    def __init__(self, problem: Problem, domain: Domain[Any]) -> None:
        self.problem, self.domain, self.takes = problem, domain, instances_of(problem)
        self.near_miss: Any = None  # the last that a walk came to
        # The instances of this walk, each with the random choices that made it.
        self._choices: list[tuple[Any, list[float]]] = []

    def first(self) -> Iterator[Any]:
        """A few near misses, to be tried before all else."""
        return iter(())

    def sample(self, rng: Random, sort: WitnessCount, size: int) -> Any:
        """An instance, of this sort if that can be arranged; or None."""
        # The search steers by a sample's own choices, and a walk would hide those from it.
        if sort is WitnessCount.PLAIN_NO or (sort is WitnessCount.MANY and rng.random() < 0.5):
            return self.domain.sample(rng, size)
        seed = rng.getrandbits(32)
        try:
            return self.walk(Random(seed), sort, size)
        except NotRecorded:
            return self.walk(Random(seed), sort, size, self.domain.sample(rng, size))

    def walk(self, rng: Random, sort: WitnessCount, size: int, here: Any = None) -> Any:
        """Each step is kept if it brings the number of witnesses no further from the aim."""
        self._choices.clear()
        count = None if here is None else self._counted(here)
        for _ in range(STARTS if here is None else 0):
            if self._is_instance(here := self.start(rng, size)):
                if (count := self._counted(here)) is not None or not size:
                    break
                size = size * 2 // 3
        for _ in range(self.steps):
            if count is None or (sort is not WitnessCount.NEAR_MISS and self._sort(count) is sort):
                break
            fewer = count > 0 and sort is not WitnessCount.MANY
            there, small = self.step(rng, here, fewer)
            if (other := self._counted(there)) is None:
                continue
            if sort is WitnessCount.NEAR_MISS and small and bool(other) != bool(count):
                self.near_miss = here if other else there
                return self.near_miss
            overshoots = not other and sort is WitnessCount.ONE
            if (other <= count and not overshoots) if fewer else other >= count:
                here, count = there, other
        return here

    def start(self, rng: Random, size: int) -> Any:
        return self._made(Recording(rng, []), size)

    def step(self, rng: Random, instance: Any, fewer: bool) -> tuple[Any, bool]:
        """An instance nearby, or None; and whether the step to it is one of the smallest.

        `fewer` says whether it should have fewer witnesses, or more. Here nothing is known of how
        to arrange that, so it is the same sample with one choice changed, or else a smaller one.
        """
        choices = next((made for x, made in self._choices if x is instance), None)
        if choices and rng.random() < (0.7 if fewer else 0.3):
            changed = list(choices)
            changed[rng.randrange(len(changed))] = rng.random()
            return self._made(Recording(rng, changed), self._size), False
        smaller = list(islice(self.domain.smaller(instance), CHOICES))
        charge(self.domain.cost * len(smaller))
        return (rng.choice(smaller) if smaller else None), True

    def count(self, instance: Any) -> int:
        """The number of witnesses, or any number from `most` on if there are more."""
        return sum(1 for _ in self.witnesses(instance, self.most, None, CONFLICTS))

    def witnesses(
        self, instance: Any, limit: int, deadline: float | None, conflicts: int
    ) -> Iterator[Any]:
        return witnesses(self.problem, instance, limit, deadline, conflicts)

    def only_just_fails(self, instance: Any) -> bool:
        """For an instance with no witness. Here: whether one that has some is a step away."""
        steps = islice(reversed(list(islice(self.domain.smaller(instance), CHOICES))), NEIGHBOURS)
        return instance is self.near_miss or any(map(self._counted, steps))

    def is_degenerate(self, instance: Any) -> bool:
        """Here: whether it holds an empty collection, or a graph with an isolated vertex."""
        waiting = [(self.problem.instance, instance)]
        for annotation, value in waiting:
            build = analyse(annotation).build
            if build in (Build.COLLECTION, Build.MAPPING) and not value:
                return True
            if build is Build.GRAPH and not all(degree for _, degree in value.degree):
                return True
            waiting += members(annotation, value)
        return False

    def sort_of(self, instance: Any, count: int) -> WitnessCount:
        """`count` is how many witnesses were listed, which is at least two if there are two."""
        if count:
            return self._sort(self._counted(instance) or count if self.symmetry > 1 else count)
        return WitnessCount.NEAR_MISS if self.only_just_fails(instance) else WitnessCount.PLAIN_NO

    def _sort(self, count: int) -> WitnessCount:
        if count > self.symmetry:
            return WitnessCount.MANY
        return WitnessCount.ONE if count else WitnessCount.PLAIN_NO

    def _counted(self, instance: Any) -> int | None:
        """The count, or None for what is no instance or is too hard.

        A mistake in the user's code is passed over here, and reported when the instance is tried.
        """
        with suppress(Irrelevant, Exception):
            if self._is_instance(instance):
                return self.count(instance)
        return None

    def _is_instance(self, value: Any) -> bool:
        with suppress(Irrelevant, Exception):
            return value is not None and self.takes(value)
        return False

    def _made(self, recording: Recording, size: int) -> Any:
        self._size, instance = size, None
        with suppress(Irrelevant):
            instance = self.domain.sample(recording, size)
        charge(self.domain.cost + 2 * recording.used)
        self._choices.append((instance, recording.made[: recording.used]))
        return instance
