"""The cases of a claim: one value for each parameter, from the product of their domains."""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, product
from math import prod
from typing import Any

from hypothesis import strategies as st

from lemmata.domains import domain_of
from lemmata.domains.base import Domain, Fresh, Level
from lemmata.effort import Effort
from lemmata_checkers.codec import dump, load
from lemmata_checkers.errors import BadInput
from lemmata_spec.claims import Claim

Case = Mapping[str, Any]


class Cases:
    def __init__(self, claim: Claim, effort: Effort) -> None:
        self.claim = claim
        self.domains: dict[str, Domain[Any]] = {}
        for name, shape in claim.parameters.items():
            if shape is None:
                raise BadInput(f"the parameter {name} needs a type, such as GridGraph or int")
            try:
                self.domains[name] = domain_of(shape, effort)
            except BadInput as error:
                raise BadInput(f"parameter {name}: {error}") from None
        self.caveat = "; ".join(dict.fromkeys(d.caveat for d in self.domains.values() if d.caveat))
        self.rounds = max((domain.rounds for domain in self.domains.values()), default=1)

    def levels(self) -> Iterator[Level]:
        """Level k holds the cases whose largest value is of level k in its own domain."""
        if not self.domains:
            yield Level("its one case", 1, lambda: [()])
        ladders = [domain.levels() for domain in self.domains.values()]
        done: list[list[Level]] = [[] for _ in ladders]
        totals = [0] * len(ladders)
        while any(new := [next(ladder, None) for ladder in ladders]):
            before, counted = [len(levels) for levels in done], prod(totals)
            for index, level in enumerate(new):
                if level is not None:
                    done[index].append(level)
                    totals[index] += level.count
            after = [len(levels) for levels in done]
            bound = self._describe([levels[-1].bound if levels else "none" for levels in done])
            yield Level(bound, prod(totals) - counted, partial(_new_items, done, before, after))

    def expand(self, items: Sequence[Any]) -> Iterator[Case]:
        values = (d.expand(item) for d, item in zip(self.domains.values(), items, strict=True))
        return (dict(zip(self.domains, case, strict=True)) for case in product(*values))

    def strategy(self) -> st.SearchStrategy[Case]:
        return st.fixed_dictionaries({n: domain.strategy() for n, domain in self.domains.items()})

    def symbolic(self, fresh: Fresh) -> tuple[Case, str]:
        made = {name: domain.symbolic(fresh) for name, domain in self.domains.items()}
        covered = self._describe([covered for _, covered in made.values()])
        return {name: value for name, (value, _) in made.items()}, covered or "its one case"

    def smaller(self, case: Case) -> Iterator[Case]:
        for name, domain in self.domains.items():
            size = domain.size(case[name])
            for value in domain.smaller(case[name]):
                if domain.size(value) < size:
                    yield {**case, name: value}

    def size(self, case: Case) -> list[Any]:
        sizes = [domain.size(case[name]) for name, domain in self.domains.items()]
        return [sum(size[0] for size in sizes), sizes]

    def dump(self, case: Case) -> dict[str, Any]:
        stored: dict[str, Any] = json.loads(json.dumps({n: dump(case[n]) for n in self.domains}))
        return stored

    def load(self, stored: Mapping[str, Any]) -> Case:
        return {name: load(shape, stored[name]) for name, shape in self.claim.parameters.items()}

    def _describe(self, phrases: Sequence[str]) -> str:
        """One phrase for each parameter, with the names left out if the phrases are the same."""
        names: dict[str, list[str]] = {}
        for name, phrase in zip(self.domains, phrases, strict=True):
            names.setdefault(phrase, []).append(name)
        if len(names) == 1:
            return phrases[0]
        return "; ".join(f"{', '.join(group)} {phrase}" for phrase, group in names.items())


def _new_items(done: list[list[Level]], before: list[int], after: list[int]) -> Iterator[Any]:
    """The tuples that use a level added in this step, by the first parameter that does."""
    for first, levels in enumerate(done):
        if before[first] == after[first]:
            continue
        ends = [*before[:first], 0, *after[first + 1 :]]
        if not all(end for index, end in enumerate(ends) if index != first):
            continue
        pools = [
            list(chain.from_iterable(level.items() for level in others[:end]))
            for others, end in zip(done, ends, strict=True)
        ]
        for item in levels[after[first] - 1].items():
            yield from product(*pools[:first], [item], *pools[first + 1 :])
