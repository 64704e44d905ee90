"""Directed paths through a patch of a sketch, as variables."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, product
from typing import NamedTuple

from lemmata.gadgets.windows import Model
from lemmata.synthesis.alphabet import Headings
from lemmata.synthesis.patches import Patch
from lemmata.synthesis.rules import PatchRules
from lemmata.synthesis.sketch import Sketch, fresh_for, one_of
from lemmata_checkers.encoding.formula import Clause
from lemmata_checkers.encoding.moves import SIDES
from lemmata_checkers.gadgets.facts import Arc
from lemmata_checkers.grid import Cell, around, edge, heading
from lemmata_checkers.loops import walks_and_loops

# From a cell outside the patch, through it, to another outside.
Walk = tuple[Cell, ...]


class CellStates(NamedTuple):
    """The state on the way into each cell, and on the way out."""

    before: Mapping[Cell, Mapping[int, int]]
    after: Mapping[Cell, Mapping[int, int]]


class PathVariables:
    """They cross a tile's border only by the arcs given. `cut` rules out each closed loop."""

    def __init__(self, sketch: Sketch, patch: Patch, crossings: Iterable[Arc]) -> None:
        self.sketch, self.patch, self.formula = sketch, patch, sketch.formula
        formula, edges = self.formula, sketch.rng.sample(patch.edges, len(patch.edges))
        inner = [arc for e in edges if not patch.parts(*e) for arc in (e, e[::-1])]
        self.taken = taken = fresh_for(formula, dict.fromkeys([*inner, *crossings]))
        self.visited = fresh_for(formula, patch.cells)
        segments = {}
        for a, b in edges:
            if both := [taken[arc] for arc in ((a, b), (b, a)) if arc in taken]:
                segments[edge(a, b)] = formula.circuit.any(both)
                formula.at_most(1, both)
        self.rules = PatchRules(sketch, patch, segments)
        for cell, visited in self.visited.items():
            for ways in [(c, cell) for c in around(cell)], [(cell, c) for c in around(cell)]:
                literals = [taken[arc] for arc in ways if arc in taken]
                formula.clauses += [(-visited, *literals), *((-x, visited) for x in literals)]
                formula.clauses += combinations([-x for x in literals], 2)
            square = [Cell(cell.row + i, cell.col + j) for i in (0, 1) for j in (0, 1)]
            if all(corner in self.visited for corner in square):
                formula.clauses.append(self.cut(square))

    def cut(self, cells: Sequence[Cell]) -> Clause:
        """If the first of these cells is visited, a path comes to them from elsewhere."""
        inside = set(cells)
        arcs = ((other, cell) for cell in cells for other in around(cell) if other not in inside)
        return [-self.visited[cells[0]], *(self.taken[arc] for arc in arcs if arc in self.taken)]

    def read(self, model: Model) -> tuple[list[Walk], list[Walk]]:
        """The walks and the closed loops of a model."""
        arcs = dict.fromkeys(sorted(arc for arc, x in self.taken.items() if model[x] > 0))
        walks, loops = walks_and_loops(arcs, self.visited)
        return [walk if walk[:2] in arcs else walk[::-1] for walk in walks], loops

    def label(self, backwards: bool = False) -> CellStates:
        """States of the automaton along the paths, or along them the other way."""
        alphabet, formula = self.sketch.family.alphabet, self.formula
        taken = {(b, a): x for (a, b), x in self.taken.items()} if backwards else self.taken
        before, after = (
            {cell: one_of(formula, alphabet.states, -x) for cell, x in self.visited.items()}
            for _ in range(2)
        )
        sorts = dict.fromkeys(step.moves for step in alphabet.steps if step.moves is not None)
        reads_walls = any(step.wall is not None for step in alphabet.steps)
        for cell, visited in self.visited.items():
            wall, moved = formula.fresh(1)[0], fresh_for(formula, sorts)
            states = (*before[cell].values(), *after[cell].values())
            formula.clauses += [(visited, -x) for x in states]
            for onward in (c for c in around(cell) if (cell, c) in taken):
                out = taken[cell, onward]
                if reads_walls:
                    there = self.rules.wall(cell, onward)
                    formula.clauses += (-out, -there, wall), (-out, there, -wall)
                for state, x in before.get(onward, {}).items():
                    y = after[cell][state]
                    formula.clauses += (-out, -x, y), (-out, x, -y)
                for last, moves in product(around(cell), sorts):
                    if (last, cell) in taken and move_of(last, cell, onward) in moves:
                        formula.clauses.append((-taken[last, cell], -out, moved[moves]))
            for step in alphabet.steps:
                clause = [-before[cell][step.state], -self.rules.among(cell, step.squares)]
                clause += [] if step.moves is None else [-moved[step.moves]]
                clause += [] if step.wall is None else [-wall if step.wall else wall]
                formula.clauses.append(clause + [after[cell][state] for state in step.targets])
        return CellStates(before, after)


def move_of(last: Cell, here: Cell, onward: Cell) -> Headings:
    return SIDES.index(heading(last, here)), SIDES.index(heading(here, onward))
