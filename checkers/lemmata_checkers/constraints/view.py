"""Variables with finite ranges as literals. Constraints write their clauses over a view."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, Protocol

from lemmata_checkers.constraints.conditions import All, Is, Not
from lemmata_checkers.constraints.sums import at_most
from lemmata_checkers.encoding.formula import TRUE, Clause, Encoding
from lemmata_checkers.errors import BadInput, Rejected


class Deferred(Protocol):
    """A global rule, which enters the formula piecemeal as cuts."""

    def cut(self, numbers: Sequence[int]) -> Clause: ...


class ClauseView(Encoding):
    """A formula that has a literal for each value of each variable, and for any condition."""

    def __init__(
        self, ranges: Mapping[Any, Sequence[Hashable]], deadline: float | None = None
    ) -> None:
        super().__init__(deadline)
        self.ranges = ranges
        self.deferred: list[Deferred] = []
        self._choices: dict[Hashable, dict[Hashable, int]] = {}
        self._literals: dict[Hashable, int] = {}
        self._conjunctions: dict[tuple[int, ...], int] = {}
        for name in ranges:
            self.choices(name)

    def choices(self, name: Hashable) -> dict[Hashable, int]:
        """For each value of the variable, the literal that says so. Exactly one is true."""
        if name not in self._choices:
            values = self.ranges[name]
            if len(values) == 1:
                literals = [TRUE]
            elif len(values) == 2:
                (x,) = self.fresh(1)
                literals = [-x, x]
            else:
                literals = list(self.fresh(len(values)))
                self.add([literals, *at_most(self, 1, literals)])
            self._choices[name] = dict(zip(values, literals, strict=True))
        return self._choices[name]

    def literal(self, condition: Any) -> int:
        """A literal that is true exactly if the condition is met."""
        if type(condition) is bool:
            return TRUE if condition else -TRUE
        if type(condition) is Not:
            return -self.literal(condition.condition)
        if type(condition) is All:
            return self.all_of(list(map(self.literal, condition.conditions)))
        if (found := self._literals.get(condition)) is None:
            found = self._literals[condition] = self._define(condition)
        return found

    def _define(self, condition: Any) -> int:
        if type(condition) is not Is:
            choices = self.choices(condition)
            if not choices.keys() <= {0, 1}:
                raise BadInput(f"{condition} is not just 0 or 1, so write Is(variable, value)")
            return choices.get(1, -TRUE)
        choices = self.choices(condition.variable)
        wanted = [x for value, x in choices.items() if value in condition.values]
        if len(wanted) <= 1:
            return wanted[0] if wanted else -TRUE
        return self.all_of([-x for x in choices.values() if x not in wanted])

    def all_of(self, literals: Iterable[int]) -> int:
        """A literal that is true exactly if all these are."""
        parts = tuple(sorted(set(literals) - {TRUE}))
        if -TRUE in parts:
            return -TRUE
        if len(parts) <= 1:
            return parts[0] if parts else TRUE
        if parts not in self._conjunctions:
            x = self._conjunctions[parts] = self.fresh(1)[0]
            self.add([(x, *(-part for part in parts)), *((-x, part) for part in parts)])
        return self._conjunctions[parts]

    def add(self, clauses: Iterable[Clause]) -> None:
        self.clauses += [clause or (-TRUE,) for clause in clauses if TRUE not in clause]
        self.check_room()

    def cut(self, numbers: Sequence[int]) -> Clause:
        """The first number says which global rule the cut is for."""
        if not numbers or not 0 <= numbers[0] < len(self.deferred):
            raise Rejected("a cut names no global rule")
        return self.deferred[numbers[0]].cut(numbers[1:])

    def differing(self, values: Mapping[Any, Any], names: Iterable[Hashable]) -> Clause:
        """The clause that one of these variables has another value than the one given."""
        literals = (self.choices(name).get(values[name], -TRUE) for name in names)
        return [-x for x in literals if x != TRUE] or [-TRUE]
