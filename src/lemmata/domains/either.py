"""A parameter whose type is a union: the values of each member, side by side."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from hypothesis import strategies as st

from lemmata.domains.base import Domain, Fresh, Level
from lemmata.effort import Effort
from lemmata_checkers.errors import BadInput


class Either(Domain[Any]):
    def __init__(self, members: Sequence[Domain[Any]], effort: Effort) -> None:
        super().__init__(object, (), effort)
        self.members = members
        self.partly_symbolic = True
        self.caveat = "; ".join(dict.fromkeys(m.caveat for m in members if m.caveat))
        self._by_type = {member.shape: member for member in members}
        if len(self._by_type) < len(members):
            raise BadInput("the members of a union must have different types")

    def levels(self) -> Iterator[Level]:
        ladders = [member.levels() for member in self.members]
        bounds = ["no case"] * len(ladders)
        while levels := {i: lv for i, ladder in enumerate(ladders) if (lv := next(ladder, None))}:
            for index, level in levels.items():
                bounds[index] = level.bound
            work = sum(level.count for level in levels.values())
            each = (f"{m.shape.__name__}: {b}" for m, b in zip(self.members, bounds, strict=True))
            bound = bounds[0] if len(set(bounds)) == 1 else "; ".join(each)
            yield Level(bound, work, partial(_tagged, levels))

    def expand(self, item: tuple[int, Any]) -> Iterable[Any]:
        return self.members[item[0]].expand(item[1])

    def strategy(self) -> st.SearchStrategy[Any]:
        return st.one_of([member.strategy() for member in self.members])

    def symbolic(self, fresh: Fresh) -> tuple[Any, str]:
        """The first member only, since the others may come from a solver."""
        value, covered = self.members[0].symbolic(fresh)
        return value, f"{covered}; not {' or '.join(m.shape.__name__ for m in self.members[1:])}"

    def smaller(self, value: Any) -> Iterable[Any]:
        return self._by_type[type(value)].smaller(value)

    def size(self, value: Any) -> tuple[int, ...]:
        return self._by_type[type(value)].size(value)

    def draw(self, value: Any) -> str:
        return self._by_type[type(value)].draw(value)

    def picture(self, value: Any) -> list[tuple[Any, Any]]:
        return self._by_type[type(value)].picture(value)


def _tagged(levels: dict[int, Level]) -> Iterator[tuple[int, Any]]:
    return ((index, item) for index, level in levels.items() for item in level.items())
