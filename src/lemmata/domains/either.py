"""A union: the values of each member, side by side."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from random import Random
from typing import Any

from lemmata.domains.base import Part
from lemmata.domains.records import inside
from lemmata_checkers.annotations import analyse, best_fits, is_a, name_of
from lemmata_spec.claims import Irrelevant, assume
from lemmata_spec.domain import Domain, Fresh, Level, View


class Either(Domain[Any]):
    def __init__(self, members: Sequence[Part]) -> None:
        self.members = members
        self.caveat = "; ".join(dict.fromkeys(m.domain.caveat for m in members if m.domain.caveat))
        self.aligned = all(member.domain.aligned for member in members)

    @cached_property
    def largest(self) -> int:  # type: ignore[override]
        return max(member.domain.largest for member in self.members)

    @cached_property
    def cost(self) -> float:  # type: ignore[override]
        return max(member.domain.cost for member in self.members)

    @cached_property
    def partly_symbolic(self) -> bool:  # type: ignore[override]
        return not all(member.wholly_symbolic for member in self.members)

    def member(self, value: Any) -> Part:
        return self.holders(value)[0]

    def holders(self, value: Any) -> list[Part]:
        """The members that the value belongs to or, if it meets none, those that come nearest."""
        near = [m for m in self.members if isinstance(value, analyse(m.annotation).origin)]
        if len(near) > 1:
            best = set(map(id, best_fits((m.annotation for m in near), value)))
            near = [m for m in near if id(m.annotation) in best] or near
        return near if len(near) == 1 else [m for m in near if m.admits(value)] or near

    def levels(self) -> Iterator[Level]:
        return self._together([member.domain.levels() for member in self.members])

    def listings(self) -> dict[str, Iterator[Level]]:
        """A member that lacks a narrower listing takes part in it with its widest."""
        names = dict.fromkeys(name for m in self.members for name in m.domain.listings())
        return {
            name: self._together(
                [m.domain.listings().get(name) or m.domain.levels() for m in self.members]
            )
            for name in names
        }

    def _together(self, listings: list[Iterator[Level]]) -> Iterator[Level]:
        """Level k holds level k of each member's listing, each item with its member's index."""
        bounds: dict[int, str] = {}
        while levels := {i: lv for i, each in enumerate(listings) if (lv := next(each, None))}:
            bounds |= {index: level.bound for index, level in levels.items()}
            named = [
                (name_of(member.annotation), bounds.get(index, "not listed"))
                for index, member in enumerate(self.members)
            ]
            bound = "; ".join(name if name == b else f"{name} {b}" for name, b in named)
            same = len({b for _, b in named}) == 1
            count = sum(level.count for level in levels.values())
            yield Level(named[0][1] if same else bound, partial(_tagged, levels), count)

    def expand(self, item: tuple[int, Any]) -> Iterable[Any]:
        return self.members[item[0]].domain.expand(item[1])

    def sample(self, rng: Random, size: int) -> Any:
        first = rng.randrange(len(self.members))
        for member in (*self.members[first:], *self.members[:first]):
            with suppress(Irrelevant):
                return member.sample(rng, size, retries=0)
        return assume(False)

    def smaller(self, value: Any) -> Iterator[Any]:
        member = self.member(value)
        within = inside(member.annotation, value)
        yield from (x for x in within if any(is_a(m.annotation, x) for m in self.members))
        yield from member.domain.smaller(value)
        cheap = (m for m in self.members if m is not member and m.domain.cost < 100)
        yield from (x for m in cheap for size in range(3) for x in m.of_size(size)[:4])

    def size(self, value: Any) -> tuple[int, ...]:
        return self.member(value).size(value)

    def draw(self, value: Any) -> str:
        return self.member(value).domain.draw(value)

    def views(self, value: Any) -> list[View]:
        return self.member(value).domain.views(value)

    def guesses(self, constants: Sequence[int]) -> Iterable[Any]:
        return (guess for member in self.members for guess in member.domain.guesses(constants))

    def symbolic(self, fresh: Fresh) -> tuple[Any, str]:
        """Where a member comes in several shapes, or from a solver, only the first is taken."""
        if self.partly_symbolic:
            value, covered = self.members[0].domain.symbolic(fresh)
            others = " or ".join(name_of(member.annotation) for member in self.members[1:])
            return value, f"{covered}; not {others}"
        chosen = fresh.integer(0, len(self.members) - 1)
        member = next(m for index, m in enumerate(self.members) if index == chosen)
        return member.domain.symbolic(fresh)[0], "every value"


def _tagged(levels: dict[int, Level]) -> Iterator[tuple[int, Any]]:
    return ((index, item) for index, level in levels.items() for item in level.items())
