"""The variables and the constraints of one instance."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import chain
from numbers import Number
from typing import Any

from lemmata_checkers.constraints.backtracking import backtrack
from lemmata_checkers.constraints.base import Constraint, Variables, all_yielded, some_of
from lemmata_checkers.constraints.conditions import Is, Values, Variable, atoms
from lemmata_checkers.constraints.local import Table
from lemmata_checkers.constraints.view import ClauseView
from lemmata_checkers.encoding.formula import Clause
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import Violation

Ranges = Mapping[Any, tuple[Hashable, ...]]
# The rule that each variable has one value, within its range.
SHAPE = "values"


@dataclass(frozen=True, eq=False)
class System:
    ranges: Ranges
    constraints: Sequence[Constraint]

    @staticmethod
    def of(statement: Iterable[Variables | Constraint]) -> "System":
        """From what a user's function yields. A mistake in it is BadInput."""
        ranges: dict[Variable, tuple[Hashable, ...]] = {}
        constraints, declared = [], set[Hashable]()
        for item in all_yielded(statement):
            if isinstance(item, Constraint):
                constraints.append(item)
            elif isinstance(item, Variables):
                _declare(ranges, item)
                declared.update(item.values)
            else:
                raise BadInput(f"{item!r:.60} is neither Variables nor a constraint")
        for constraint in constraints:
            if _check_names(ranges, declared, constraint) or isinstance(constraint, Table):
                _check_values(ranges, declared, constraint)
        return System(ranges, constraints)

    def violations(self, values: Any) -> list[Violation]:
        if not isinstance(values, Mapping):
            return [Violation(SHAPE, "it is no mapping from variables to values")]
        if stray := [name for name in values if name not in self.ranges]:
            return [Violation(SHAPE, f"these are no variables: {some_of(stray)}")]
        if missing := [name for name in self.ranges if name not in values]:
            return [Violation(SHAPE, f"these variables have no value: {some_of(missing)}")]
        if wrong := [name for name, allowed in self.ranges.items() if values[name] not in allowed]:
            return [Violation(SHAPE, f"these variables are out of range: {some_of(wrong)}")]
        return self.broken(values)

    def broken(self, values: Values) -> list[Violation]:
        """The violations of values that are known to be in range."""
        return [fault for rule in self.constraints for fault in rule.violations(values)]

    def solutions(
        self, deadline: float | None = None, shown: Iterable[Variable] | None = None
    ) -> Iterator[dict[Any, Any]]:
        """Each once, by plain backtracking. It needs no solver, and suits small instances.

        If only some variables are `shown`, solutions that agree on them count as one.
        """
        encoding = SystemEncoding(self, deadline)
        first = dict.fromkeys(self.ranges if shown is None else shown)
        order = first | dict.fromkeys(self.ranges)

        def read(true: Set[int]) -> dict[Any, Any] | None:
            choices = ((name, encoding.choices(name)) for name in self.ranges)
            values = {name: x for name, choice in choices for x in choice if choice[x] in true}
            return values if all(rule.holds(values) for rule in self.constraints) else None

        literals = [list(encoding.choices(name).values()) for name in order]
        return backtrack(encoding, literals, read, len(first))


def _declare(ranges: dict[Variable, tuple[Hashable, ...]], variables: Variables) -> None:
    for name in variables.names:
        if isinstance(name, bool) or ranges.setdefault(name, variables.values) != variables.values:
            raise BadInput(f"the variable {name!r:.60} is a bool, or has two ranges")


def _check_names(ranges: Ranges, declared: set[Hashable], constraint: Constraint) -> bool:
    """Says whether some `Is` has a value that is not declared, which then needs a closer look."""
    undeclared = False
    for atom in atoms(constraint.conditions()):
        name = atom.variable if type(atom) is Is else atom
        # NumPy's True equals 1, so it would pass for a variable of that name.
        if name not in ranges or type(name).__name__ in ("bool", "bool_"):
            raise BadInput(
                f"the rule {constraint.rule} names {name!r:.60}, which no Variables(...) declares"
            )
        if type(atom) is Is:
            undeclared |= not declared.issuperset(atom.values)
        elif not {0, 1}.issuperset(ranges[name]):
            raise BadInput(f"{name!r:.60} is not just 0 or 1, so write Is(variable, value)")
    return undeclared


def _check_values(ranges: Ranges, declared: Set[Hashable], constraint: Constraint) -> None:
    """Refuse a value that is like none of those declared.

    One that is only out of range is no slip: a rule may well ask about `i + 1`, or the next cell.
    """
    for name, values in constraint.compared():
        for value in values:
            if value in declared or not ranges[name]:
                continue
            if not any(_alike(value, other) for other in chain(ranges[name], declared)):
                raise BadInput(
                    f"the rule {constraint.rule} names the value {value!r:.60}, which no "
                    f"Variables(...) declares; {name!r:.60} takes "
                    + some_of(map(repr, ranges[name]))
                )


def _alike(value: Hashable, other: Hashable) -> bool:
    """Two numbers, two tuples, or two of one type. A string is like no other."""
    sorts = Number, tuple, type(other)
    return not isinstance(value, str) and any(
        isinstance(value, sort) and isinstance(other, sort) for sort in sorts
    )


class SystemEncoding(ClauseView):
    """`values_of` and `witness_of` translate between a problem's witnesses and the values."""

    def __init__(
        self,
        system: System,
        deadline: float | None = None,
        values_of: Callable[[Any], Values] = dict,
        witness_of: Callable[[dict[Any, Any]], Any] = dict,
    ) -> None:
        super().__init__(system.ranges, deadline)
        self.values_of, self.witness_of = values_of, witness_of
        self.shown: Iterable[Variable] = system.ranges  # the variables that tell witnesses apart
        for constraint in system.constraints:
            self.add(constraint.clauses(self))

    def other_than(self, witness: Any) -> Clause:
        return self.differing(self.values_of(witness), self.shown)
