"""Proposes a whole tile, with its paths and with a plan for proving it sound."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from random import Random

from lemmata.gadgets.windows import Model
from lemmata.synthesis.corners import open_offsets
from lemmata.synthesis.family import TileFamily
from lemmata.synthesis.flaw_clauses import FlawClauses
from lemmata.synthesis.flaws import Flaw
from lemmata.synthesis.patches import whole_tile
from lemmata.synthesis.paths import PathVariables, Walk
from lemmata.synthesis.plan import all_labels, exit_offset, plan
from lemmata.synthesis.regions import entered_once, seal, shape_regions
from lemmata.synthesis.rules import PatchRules
from lemmata.synthesis.sketch import Sketch, fresh_for, one_of
from lemmata.synthesis.work import GrowingFormula, WorkLimit
from lemmata_checkers.description import Coverage
from lemmata_checkers.encoding.formula import TRUE
from lemmata_checkers.gadgets.bounds import LOW
from lemmata_checkers.grid import Side, edge
from lemmata_spec.tiles.gadget import pairs


class Designer:
    """`ways` are the pairs of exits that need a path, if not all do."""

    def __init__(
        self,
        family: TileFamily,
        rng: Random,
        meter: WorkLimit,
        ways: Sequence[tuple[Side, Side]] | None = None,
    ) -> None:
        self.family, self.formula, self.patch = family, GrowingFormula(meter), whole_tile(family)
        formula, rules = self.formula, family.kind.description
        self.sketch = sketch = Sketch(formula, family, rng)
        sketch.complete()
        together = shape_regions(sketch)
        self.exit_state = one_of(formula, family.alphabet.states)
        # Each route, by its first two cells and its last two.
        self.routes = dict(self._routes(ways or pairs(family.blank)))
        neighbours = list(self._neighbours()) if family.has_conditions else []
        for paths in self.routes.values():
            paths.rules.neighbours = neighbours
            formula.add(paths.rules.clauses(LOW))
            formula.add(entered_once(sketch, together, paths.taken) if family.enters_once else ())
        # The labels that the corners leave alive are given as assumptions.
        labels = all_labels(family)
        self.offsets = open_offsets(family) if family.depth else {offset for offset, _ in labels}
        alive = dict.fromkeys(labels, -TRUE if family.depth else TRUE)
        alive |= fresh_for(formula, [k for k in labels if family.depth and k[0] in self.offsets])
        self.plan = plan(formula, alive, family.rounds)
        left = self.plan[-1].alive
        formula.add((-x, left[exit_offset(family), state]) for state, x in self.exit_state.items())
        self.flaw_clauses = FlawClauses(sketch, self.patch, self.plan)
        if rules.regions.unused_apart:
            self._keep_idle_cells_apart()
        if rules.covers and rules.covers.pair is not Coverage.pair:
            self._keep_covered(rules.covers)
        if family.sealed:
            formula.add(seal(sketch, [paths.taken for paths in self.routes.values()]))
        if family.tight:
            self._tighten()

    def propose(self, assumptions: Sequence[int] = ()) -> Model | None:
        """A model whose paths have no closed loop beside them, or None if there is none."""
        every = self.routes.values()
        while model := self.formula.solve(assumptions):
            if not (loops := [loop for paths in every for loop in paths.read(model)[1]]):
                break
            self.formula.clauses += [paths.cut(loop) for loop in loops for paths in every]
        return model

    def walks(self, model: Model) -> list[Walk]:
        return [paths.read(model)[0][0] for paths in self.routes.values()]

    def learn(self, flaw: Flaw) -> None:
        """A second path between two exits is no flaw in a tile whose route it is."""
        same = []
        ways = [] if len(flaw.walks) != 1 else [flaw.walks[0], flaw.walks[0][::-1]]
        for walk in ways[: 2 - self.family.directed] if flaw.round == self.family.rounds else ():
            if paths := self.routes.get(walk[:2] + walk[-2:]):
                same.append(self.formula.fresh(1)[0])
                self.formula.clauses += [(-same[0], paths.taken[arc]) for arc in pairwise(walk)]
        self.flaw_clauses.learn(flaw, same)

    def _routes(self, ways: Sequence[tuple[Side, Side]]) -> Iterator[tuple[Walk, PathVariables]]:
        """Every route starts and ends in the same state, so any chain of them can be labelled."""
        family = self.family
        for a, b in ways:
            first, last = map(family.blank.exit_cell, (a, b))
            ends = (first.step(a), first), (last, last.step(b))
            paths = PathVariables(self.sketch, self.patch, ends)
            self.formula.clauses += [(paths.taken[arc],) for arc in ends]
            for start, end in [(first, last), (last, first)][: 1 if family.directed else 2]:
                before, after = paths.label(backwards=start == last)
                for state, x in self.exit_state.items():
                    self.formula.clauses += (-x, before[start][state]), (-x, after[end][state])
            yield (*ends[0], *ends[1]), paths

    def _neighbours(self) -> Iterator[PatchRules]:
        """What may lie in the next place: this tile in each pose, with each of its routes."""
        size = self.family.size
        for pose, paths in product(self.family.poses, self.routes.values()):
            drawn = paths.rules.segments.items()
            posed = {edge(pose.cell(a, size), pose.cell(b, size)): x for (a, b), x in drawn}
            yield PatchRules(self.sketch, whole_tile(self.family, pose), posed)

    def _keep_idle_cells_apart(self) -> None:
        """Two border cells that can face one another are not both left out by some route."""
        patch = self.patch
        idle = fresh_for(self.formula, sorted({patch.offset(arc) or 0 for arc in patch.crossings}))
        for a, b in (arc for arc in patch.crossings if arc[0] in patch.cells):
            own, facing = (idle[patch.offset(arc) or 0] for arc in ((a, b), (b, a)))
            self.formula.clauses += [(paths.visited[a], own) for paths in self.routes.values()]
            self.formula.clauses.append((-own, -facing))

    def _keep_covered(self, covers: Coverage) -> None:
        """Each two squares side by side are a pair that the description covers."""
        sketch, squares = self.sketch, self.family.alphabet.squares
        for (a, b), square, wall in product(sketch.edges, squares, (False, True)):
            fitting = (
                s for s in squares if covers.pair(square, s, wall) and covers.pair(s, square, wall)
            )
            unless = -sketch.holds(a).get(square, -TRUE), sketch.wall(a, b) * (-1 if wall else 1)
            self.formula.add([(*unless, sketch.among(b, frozenset(fitting)))])

    def _tighten(self) -> None:
        """Use the largest number. A 1 at each way out makes tiles found apart fit together."""
        family, sketch, squares = self.family, self.sketch, self.family.alphabet.squares
        one, largest = (frozenset(s for s in squares if s.clue == n) for n in (1, family.largest))
        self.formula.add([[sketch.among(cell, largest) for cell in sketch.cells]])
        exits = (family.blank.exit_cell(side) for side in Side if side in family.draft.outs)
        self.formula.add((sketch.among(cell, one),) for cell in exits)
