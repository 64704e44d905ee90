"""The cases of a claim: one value for each parameter, from the product of their domains."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, product
from math import prod
from random import Random
from typing import Any

from lemmata.domains import domain_of
from lemmata.domains.base import Part
from lemmata.domains.records import Tuples, Values
from lemmata.effort import Effort
from lemmata_checkers.annotations import Build, analyse, types_in
from lemmata_checkers.errors import BadInput
from lemmata_spec.claims import Claim
from lemmata_spec.domain import Domain, Level

BY_SUM = "by the sum of their sizes"
UNLISTED = {Build.MAPPING: "with one order of keys", Build.GRAPH: "with graphs up to isomorphism"}


class Cases(Tuples):
    """The domain of a claim's cases."""

    def __init__(self, claim: Claim, effort: Effort) -> None:
        super().__init__([])
        self.names = list(claim.parameters)
        for name, annotation in claim.parameters.items():
            try:
                self.parts.append(Part(domain_of(annotation, effort), annotation))
            except BadInput as error:
                raise BadInput(f"parameter {name}: {error}") from None
        self.domains = [part.domain for part in self.parts]
        caveats = [d.caveat for d in self.domains] + _unlisted(claim.parameters.values())
        self.caveat = "; ".join(dict.fromkeys(filter(None, caveats)))
        self.aligned = len(self.domains) == 1 and self.domains[0].aligned

    def levels(self) -> Iterator[Level]:
        return self._product([domain.levels() for domain in self.domains])

    def listings(self) -> dict[str, Iterator[Level]]:
        """Each parameter's narrower listings; and for many small values, a few of them large."""
        found = {"": self.levels()}
        for at, domain in enumerate(self.domains):
            for name, levels in list(domain.listings().items())[1:]:
                listings = [d.levels() for d in self.domains]
                label = f"{self.names[at]} {name}" if len(self.names) > 1 else name
                found[label] = self._product([*listings[:at], levels, *listings[at + 1 :]])
        # A user's domain may end before the sum does, and that bound would not say so.
        marks = (m for part in self.parts for t in types_in(part.annotation) for m in t.marks)
        small = self.cost < 100 and not any(isinstance(mark, Domain) for mark in marks)
        if small and sum(domain.largest > 3 for domain in self.domains) > 2:
            sizes = range(self.largest + 1)
            found[BY_SUM] = (Level(f"up to {n}", partial(self._summed, n)) for n in sizes)
        return found

    def _summed(self, size: int) -> Iterator[list[Any]]:
        return map(list, self.of_size(size))

    def _product(self, listings: list[Iterator[Level]]) -> Iterator[Level]:
        """Level k holds the cases whose largest value is of level k in its own domain."""
        if not listings:
            yield Level("its one case", lambda: [()], 1)
            return
        if len(listings) == 1:
            yield from (Level(lv.bound, partial(_alone, lv), lv.count) for lv in listings[0])
            return
        done: list[list[Level]] = [[] for _ in listings]
        totals = [0] * len(listings)
        while any(new := [next(listing, None) for listing in listings]):
            before, counted = [len(levels) for levels in done], prod(totals)
            for index, level in enumerate(new):
                if level is not None:
                    done[index].append(level)
                    totals[index] += level.count
            if not all(done):
                return
            after = [len(levels) for levels in done]
            bound = self.describe([levels[-1].bound for levels in done])
            yield Level(bound, partial(_new_items, done, before, after), prod(totals) - counted)

    def expand(self, item: Sequence[Any]) -> Iterable[Values]:
        """A tuple holds an item of each domain, and a list holds values already."""
        if isinstance(item, list):
            return [tuple(item)]
        return product(*(d.expand(x) for d, x in zip(self.domains, item, strict=True)))

    def sample(self, rng: Random, size: int) -> Values:
        return tuple(part.sample(rng, size, retries=0) for part in self.parts)

    def describe(self, phrases: Sequence[str]) -> str:
        """One phrase for each parameter, with the names left out if the phrases are the same."""
        names: dict[str, list[str]] = {}
        for name, phrase in zip(self.names, phrases, strict=True):
            names.setdefault(phrase, []).append(name)
        if len(names) == 1:
            return phrases[0]
        return "; ".join(f"{', '.join(group)} {phrase}" for phrase, group in names.items())


def _unlisted(annotations: Iterable[Any]) -> list[str]:
    """What a listing leaves out that a predicate could see, unless its own bound says so."""
    unsaid = (each for each in annotations if analyse(each).build is not Build.GRAPH)
    builds = {found.build for each in unsaid for found in types_in(each)}
    return [text for build, text in UNLISTED.items() if build in builds]


def _alone(level: Level) -> Iterator[Values]:
    return ((item,) for item in level.items())


def _new_items(done: list[list[Level]], before: list[int], after: list[int]) -> Iterator[Any]:
    """The tuples that use a level added in this step, by the first parameter that does."""
    for first, levels in enumerate(done):
        ends = [*before[:first], 0, *after[first + 1 :]]
        if before[first] == after[first] or ends.count(0) > 1:
            continue
        pools = [
            list(chain.from_iterable(level.items() for level in others[:end]))
            for others, end in zip(done, ends, strict=True)
        ]
        for item in levels[after[first] - 1].items():
            yield from product(*pools[:first], [item], *pools[first + 1 :])
