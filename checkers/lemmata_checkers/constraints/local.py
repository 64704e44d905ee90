"""Counts, sums, clauses and tables. Each applies only `when` a condition is met, if it has one."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from copy import copy
from itertools import product
from math import prod
from operator import index
from typing import Any

from lemmata_checkers.constraints.base import Constraint
from lemmata_checkers.constraints.conditions import (
    All,
    Condition,
    Is,
    Values,
    Variable,
    atoms,
    listed,
    listed_whole,
    met,
)
from lemmata_checkers.constraints.sums import between
from lemmata_checkers.constraints.view import ClauseView
from lemmata_checkers.encoding.formula import TRUE, Clause
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import Violation
from lemmata_checkers.truth import truth

MAX_TABLE = 1_000_000


class Group:
    """Conditions to count, of which some may be out of sight."""

    def members(self, enough: int) -> Iterable[Condition]:
        """Conditions that stand for the group in a count.

        Just as many of them are met as of the whole group, or else fewer but at least `enough`.
        """
        raise NotImplementedError


class Local(Constraint):
    """A constraint that clauses state in full, with no cuts."""

    __slots__ = ("when",)

    def __init__(self, rule: str, message: str = "", at: Any = (), when: Condition = True) -> None:
        super().__init__(rule, message, at)
        self.when = when

    def violations(self, values: Values) -> Iterator[Violation]:
        if met(self.when, values) and (fault := self.fault(values)):
            yield self.broken(fault, self.variables())

    def clauses(self, view: ClauseView) -> Iterable[Clause]:
        unless = -view.literal(self.when)
        if unless == -TRUE:
            return self.unconditional_clauses(view)
        if unless == TRUE:
            return []
        return [(*clause, unless) for clause in self.unconditional_clauses(view)]

    def compared(self) -> Iterator[tuple[Variable, tuple[Hashable, ...]]]:
        return iter(()) if self.when is False else super().compared()

    def only(self, condition: Condition) -> "Local":
        """This constraint, where a further condition is met."""
        narrowed = copy(self)
        narrowed.when = condition if self.when is True else All([self.when, condition])
        return narrowed

    def fault(self, values: Values) -> str:
        """What is wrong, were there no `when`. It is empty if nothing is."""
        raise NotImplementedError

    def unconditional_clauses(self, view: ClauseView) -> Iterable[Clause]:
        """The clauses, were there no `when`."""
        raise NotImplementedError


class Sum(Local):
    """The weights of the conditions that are met add up to so much. Give a mapping or pairs."""

    __slots__ = ("high", "low", "terms", "weights")
    noun = "sum"

    def __init__(
        self,
        weights: Mapping[Any, int] | Iterable[tuple[Condition, int]],
        exactly: int | None = None,
        *,
        at_least: int | None = None,
        at_most: int | None = None,
        rule: str = "",
        **details: Any,
    ) -> None:
        super().__init__(rule or self.noun, **details)
        if (exactly is None) == (at_least is None and at_most is None):
            raise TypeError(f"a {self.noun} needs either an exact number, or at_least or at_most")
        low, high = (at_least, at_most) if exactly is None else (exactly, exactly)
        self.low = None if low is None else index(low)
        self.high = None if high is None else index(high)
        self.terms, self.weights = self._weighed(weights)

    def _weighed(self, weights: Any) -> tuple[tuple[Condition, ...], tuple[int, ...]]:
        pairs = listed(weights.items() if isinstance(weights, Mapping) else weights)
        return tuple(term for term, _ in pairs), tuple(index(weight) for _, weight in pairs)

    def conditions(self) -> Iterable[Condition]:
        return *self.terms, self.when

    def fault(self, values: Values) -> str:
        total = sum([w for t, w in zip(self.terms, self.weights, strict=True) if met(t, values)])
        if self.low is not None and total < self.low:
            side, bound = "at least", self.low
        elif self.high is not None and total > self.high:
            side, bound = "at most", self.high
        else:
            return ""
        wanted = bound if self.low == self.high else f"{side} {bound}"
        return f"the {self.noun} is {total}, and must be {wanted}"

    def unconditional_clauses(self, view: ClauseView) -> Iterable[Clause]:
        literals = map(view.literal, self.terms)
        return between(view, zip(literals, self.weights, strict=True), self.low, self.high)


class Count(Sum):
    """So many of the conditions are met. One that is listed twice counts twice."""

    __slots__ = ()
    noun = "count"

    def __init__(self, conditions: Iterable[Any], exactly: int | None = None, **more: Any) -> None:
        super().__init__(conditions, exactly, **more)

    def _weighed(self, weights: Any) -> tuple[tuple[Condition, ...], tuple[int, ...]]:
        terms: list[Condition] = []
        for term in [weights] if isinstance(weights, Group) else listed_whole(weights):
            terms += term.members(max(self.low or 0, 1)) if isinstance(term, Group) else [term]
        return tuple(terms), (1,) * len(terms)


class AnyOf(Count):
    """A clause: at least one of the conditions is met."""

    __slots__ = ()

    def __init__(self, conditions: Iterable[Any], *, rule: str = "clause", **details: Any) -> None:
        super().__init__(conditions, at_least=1, rule=rule, **details)

    def fault(self, values: Values) -> str:
        return "" if any(met(term, values) for term in self.terms) else "no condition is met"

    def unconditional_clauses(self, view: ClauseView) -> Iterable[Clause]:
        return [[view.literal(term) for term in self.terms]]


class Table(Local):
    """The variables' values are one of the allowed rows, or ones that a function allows."""

    __slots__ = ("allowed", "names")

    def __init__(
        self,
        variables: Iterable[Variable],
        allowed: Iterable[Iterable[Hashable]] | Callable[..., bool],
        *,
        rule: str = "table",
        **details: Any,
    ) -> None:
        super().__init__(rule, **details)
        self.names = listed(variables)
        self.allowed = allowed if callable(allowed) else frozenset(map(_row, listed_whole(allowed)))
        if not callable(self.allowed) and any(len(r) != len(self.names) for r in self.allowed):
            raise TypeError(f"each row of this table needs {len(self.names)} values")

    def allows(self, row: tuple[Hashable, ...]) -> bool:
        if callable(self.allowed):
            return truth(self.allowed(*row), f"the table of the rule {self.rule}")
        return row in self.allowed

    def conditions(self) -> Iterable[Condition]:
        return *(Is(name, None) for name in self.names), self.when

    def compared(self) -> Iterator[tuple[Variable, tuple[Hashable, ...]]]:
        if self.when is not False and not callable(self.allowed):
            yield from zip(self.names, zip(*self.allowed, strict=True), strict=False)
        yield from ((x.variable, x.values) for x in atoms([self.when]) if type(x) is Is)

    def fault(self, values: Values) -> str:
        row = tuple(values[name] for name in self.names)
        return "" if self.allows(row) else f"the values {', '.join(map(str, row))} are not allowed"

    def unconditional_clauses(self, view: ClauseView) -> Iterable[Clause]:
        choices = [view.choices(name) for name in self.names]
        if prod(map(len, choices)) > MAX_TABLE:
            raise BadInput(f"the table of the rule {self.rule} has over {MAX_TABLE:,} rows")
        rows = (row for row in product(*choices) if not self.allows(row))
        return [[-choice[x] for choice, x in zip(choices, row, strict=True)] for row in rows]


def _row(values: Iterable[Hashable]) -> tuple[Hashable, ...]:
    if isinstance(values, dict | set | frozenset):
        raise TypeError("a row of a table lists its values in order, so it is no mapping or set")
    return tuple(values)
