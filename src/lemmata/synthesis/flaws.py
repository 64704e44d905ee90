"""Finds the flaws of a proposed tile: the local states of a patch that its plan overlooks."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random

from lemmata.gadgets.windows import Model
from lemmata.synthesis.patches import Patch
from lemmata.synthesis.paths import PathVariables, Walk
from lemmata.synthesis.plan import CrossingLabel, Labels, Round
from lemmata.synthesis.regions import entered_once, shape_regions
from lemmata.synthesis.sketch import Design, Sketch
from lemmata.synthesis.work import GrowingFormula, WorkLimit
from lemmata_checkers.encoding.formula import TRUE
from lemmata_checkers.gadgets.bounds import HIGH
from lemmata_checkers.gadgets.facts import Arc

# So many flaws of each sort are taken from one proposal.
FLAWS = 2


@dataclass(frozen=True)
class Flaw:
    """A local state that the plan overlooks in this round. After the last, it must not exist."""

    round: int
    walks: tuple[Walk, ...]


class FlawFinder:
    """One solver serves every proposal, which it is given as assumptions."""

    def __init__(
        self, patch: Patch, offsets: Collection[int], rng: Random, meter: WorkLimit
    ) -> None:
        """The loop crosses a border only at these offsets."""
        self.patch, self.family = patch, patch.family
        self.formula = formula = GrowingFormula(meter)
        self.sketch = sketch = Sketch(formula, self.family, rng)
        arcs = [arc for arc in dict.fromkeys(patch.crossings) if patch.offset(arc) in offsets]
        self.paths = paths = PathVariables(sketch, patch, arcs)
        formula.add(paths.rules.clauses(HIGH))
        if patch.whole and self.family.enters_once:
            formula.add(entered_once(sketch, shape_regions(sketch), paths.taken))
        before, after = paths.label()
        # For each crossing in each state: its label, and a literal that says it is made.
        self.made: dict[tuple[Arc, CrossingLabel], int] = {
            (arc, (patch.offset(arc) or 0, state)): formula.all_of([paths.taken[arc], x])
            for arc in arcs
            for state, x in (after.get(arc[0]) or before[arc[1]]).items()
        }
        tile = self.family.blank
        proper = [(tile.exit_cell(s).step(s), tile.exit_cell(s)) for s in tile.ins]
        proper += [(tile.exit_cell(s), tile.exit_cell(s).step(s)) for s in tile.outs]
        self.strays = [paths.taken[arc] for arc in arcs if arc not in proper]
        self.wrong = [formula.all_of([-x for x in paths.visited.values()]), *self.strays]
        if tile.forced and patch.whole:
            cell = tile.exit_cell(tile.forced)
            self.wrong.append(-paths.rules.segment(cell, tile.forced))
        # A state that passes few cells, or that is cut into many short walks, depends on little of
        # the tile and so rules out the most. One literal asks for each sort.
        self.preferences = []
        if not self.family.depth:
            cells = list(paths.visited.values())
            entries = [-paths.taken[arc] for arc in arcs if arc[1] in patch.cells]
            self.preferences += [self._at_most(len(cells) * n // 8, cells) for n in range(1, 6)]
            self.preferences += [
                self._at_most(max(len(entries) - n, 0), entries) for n in (6, 4, 2)
            ]

    def against_plan(self, design: Design, plan: Sequence[Round], model: Model) -> Iterator[Flaw]:
        """Local states that emit or accept a label in a round in which the plan says none does."""
        for number, (alive, emitted, accepted) in reversed(list(enumerate(plan[:-1]))):
            given = self._given(design, alive, model)
            for end, claimed in (0, emitted), (1, accepted):
                new = [
                    x
                    for (arc, label), x in self.made.items()
                    if arc in self.patch.seam and arc[end] in self.patch.cells
                    if label in claimed and model[claimed[label]] < 0
                    if Sketch.is_true(alive[label], model)
                ]
                yield from (Flaw(number, walks) for walks in self._states(given, new, []))

    def against_routes(
        self, design: Design, plan: Sequence[Round], model: Model, routes: Sequence[Walk]
    ) -> Iterator[Flaw]:
        """With the labels that are left: a stray, an unvisited tile, or a second path."""
        given = self._given(design, plan[-1].alive, model)
        wanted = [TRUE] if self.family.unique else self.wrong
        besides = [*routes, *(() if self.family.directed else (walk[::-1] for walk in routes))]
        for walks in self._states(given, wanted, besides * self.family.unique):
            yield Flaw(len(plan) - 1, walks)

    def _given(self, design: Design, alive: Labels, model: Model) -> list[int]:
        dead = {label for label, x in alive.items() if not Sketch.is_true(x, model)}
        barred = (-x for (_, label), x in self.made.items() if label in dead)
        return [*self.sketch.literals(design).values(), *barred]

    def _states(
        self, given: Sequence[int], wanted: Sequence[int], besides: Sequence[Walk]
    ) -> list[tuple[Walk, ...]]:
        """A few local states in which one of the wanted literals is true."""
        if not wanted:
            return []
        formula, found = self.formula, list[tuple[Walk, ...]]()
        asked = formula.fresh(1)[0]
        formula.clauses += [[-asked, *wanted], *([-asked, *self._other_than([w])] for w in besides)]
        for preference in (*self.preferences, TRUE):
            while len(found) < FLAWS and (model := formula.solve([asked, preference, *given])):
                walks, loops = self.paths.read(model)
                formula.clauses += map(self.paths.cut, loops)
                if not loops:
                    found.append(tuple(walks))
                    formula.clauses.append([-asked, *self._other_than(walks)])
        formula.clauses.append([-asked])
        return found

    def _other_than(self, walks: Sequence[Walk]) -> list[int]:
        if not walks:
            return list(self.paths.visited.values())
        missing = [-self.paths.taken[arc] for walk in walks for arc in pairwise(walk)]
        return missing + [x for x in self.strays if -x not in missing]

    def _at_most(self, most: int, literals: Sequence[int]) -> int:
        formula = self.formula
        switch, start = formula.fresh(1)[0], len(formula.clauses)
        formula.at_most(most, literals)
        formula.clauses[start:] = [(-switch, *clause) for clause in formula.clauses[start:]]
        return switch
