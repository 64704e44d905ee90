"""A fragment whose clues are variables too: the designs that could have the wanted states.

A *design* gives a clue to each undecided cell. Each wanted state has a *copy* of the values, which
must be a local solution. When a design turns out to have an unwanted local solution, a blocking
clause says that the copy, changed at the same places to the same values, must not be one. Every
good design satisfies every such clause, so when no design is left there is none. Under a global
rule the change is to every place.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import product
from typing import Any

from lemmata.fragments.local_rules import local_rules
from lemmata.fragments.regions import ClueAt, OverallRules
from lemmata.solving.constraints import values_in_model
from lemmata_checkers.constraints import AnyOf, Constraint, Is, Not, Sum, Table
from lemmata_checkers.constraints.view import ClauseView
from lemmata_checkers.encoding.circuit import Circuit
from lemmata_checkers.encoding.formula import TRUE
from lemmata_checkers.grid import Cell
from lemmata_checkers.grids.fragment import Fragment
from lemmata_checkers.grids.places import Places
from lemmata_checkers.grids.view import Clue, Outside

# A sum of so few terms is counted in full, so that one counter serves every bound on it.
SHORT_SUM = 8


class Designs(ClauseView):
    """`blank` is the fragment with its undecided cells left blank."""

    def __init__(
        self, blank: Fragment, undecided: Mapping[Cell, Sequence[Clue]], deadline: float | None
    ) -> None:
        self.blank, self.undecided, self.kind = blank, undecided, blank.kind
        self.copy, self.changed = 0, dict[Any, int]()
        super().__init__({ClueAt(cell): clues for cell, clues in undecided.items()}, deadline)
        self.rules = [*self._ranges(), *local_rules(blank, undecided, deadline)]
        self.overall = OverallRules(blank, undecided)
        # A blocking clause must name every rule that a changed copy might break.
        self.can_block = self.overall.exact and all(isinstance(r, Sum | Table) for r in self.rules)
        self.about = defaultdict(list)
        for rule in self.rules:
            for name in rule.variables():
                self.about[name].append(rule)
        self.circuit = Circuit(self)

    def _ranges(self) -> Iterator[Constraint]:
        for cell, clues in self.undecided.items() if self.kind.places is Places.CELLS else ():
            for clue in clues:
                yield AnyOf([Not(Is(ClueAt(cell), clue)), Is(cell, *self.kind.values_at(clue))])
        if self.kind.nonempty and not self.blank.open:
            yield AnyOf([Not(Is(place, 0)) for place in self.blank.own])

    def choices(self, name: Hashable) -> dict[Hashable, int]:
        if type(name) is ClueAt:
            return super().choices(name)
        if name in self.changed:
            return {self.changed[name]: TRUE}
        if (self.copy, name) not in self.ranges:
            self.ranges[self.copy, name] = self._range(name)  # type: ignore[index]
        return super().choices((self.copy, name))

    @property
    def copied(self) -> list[int]:
        """The literals of all the copies' variables."""
        names = (name for name in self.ranges if type(name) is not ClueAt)
        return [x for name in names for x in ClauseView.choices(self, name).values()]

    def _range(self, name: Any) -> Sequence[int]:
        anything = range(len(self.kind.marks))
        if type(name) is Outside:
            return 0, 1
        if self.kind.places is Places.CELLS and name in self.undecided:
            return anything
        return self.blank.own.get(name, anything if self.blank.open else (0,))

    def select(self, copy: int, changed: Mapping[Any, int] | None = None) -> None:
        """From now on variables are those of this copy, but for the changed ones."""
        self.copy, self.changed, self._literals = copy, dict(changed or {}), {}

    def require(self, copy: int, ports: Mapping[Any, int]) -> None:
        """The copy is to be a local solution with these values at the ports."""
        self.select(copy)
        self.add([self.choices(name).get(value, -TRUE)] for name, value in ports.items())
        self.add([self.holds(rule)] for rule in self.rules if isinstance(rule, Sum | Table))
        for rule in self.overall.plain:
            self.add(rule.clauses(self))
        for name in (name for graph in self.overall.graphs for name in graph.variables()):
            self.choices(name)

    def block_regions(self, copy: int, model: list[int], design: Mapping[Any, Clue]) -> bool:
        """Forbid each region of the copy that its clues do not allow. Says if there was one."""
        self.select(copy)
        names = [name for graph in self.overall.graphs for name in graph.variables()]
        wrong = self.overall.wrong(values_in_model(self, model, names), design)
        self.add([[-self.literal(shape), self.literal(fine)] for shape, fine in wrong])
        return bool(wrong)

    def holds(self, rule: Any) -> int:
        """A literal that is true exactly if the rule holds."""
        if (applies := self.literal(rule.when)) == -TRUE:
            return TRUE
        if isinstance(rule, Table):
            choices = [self.choices(name) for name in rule.names]
            rows = (row for row in product(*choices) if not rule.allows(row))
            met = self.all_of(-self.all_of(map(dict.__getitem__, choices, row)) for row in rows)
        elif isinstance(rule, AnyOf):
            met = self.circuit.any(map(self.literal, rule.terms))
        else:
            met = self._within_bounds(rule)
        return self.circuit.any([-applies, met])

    def _within_bounds(self, rule: Sum) -> int:
        pairs = list(zip(map(self.literal, rule.terms), rule.weights, strict=True))
        least = sum(min(weight, 0) for _, weight in pairs)
        units = [x if weight > 0 else -x for x, weight in pairs for _ in range(abs(weight))]
        enough = 0 if rule.low is None else rule.low - least
        too_many = len(units) + 1 if rule.high is None else rule.high + 1 - least
        cap = max((n for n in (enough, too_many) if n <= len(units)), default=0)
        cap = len(units) if len(units) <= SHORT_SUM else cap
        low, over = (self.circuit.at_least(n, units, cap) for n in (enough, too_many))
        return self.all_of([low, -over])

    def block(self, copy: int, changed: Mapping[Any, int], harmless_if_same: bool) -> None:
        """Require that the copy, so changed, breaks a rule or, if that is harmless, is the same."""
        self.select(copy)
        same = [
            self.choices(name).get(x, -TRUE)
            for name, x in changed.items()
            if name in self.blank.own
        ]
        escape = self.all_of(same) if harmless_if_same else -TRUE
        self.select(copy, changed)
        rules = dict.fromkeys(rule for name in changed for rule in self.about[name])
        regions = (-self.literal(region.fine) for region in self.overall.regions(changed))
        self.add([[escape, *(-self.holds(rule) for rule in rules), *regions]])
