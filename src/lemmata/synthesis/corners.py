"""The first stage of a search: corners that by themselves stop the loop from straying.

A flaw in a whole tile depends on all its cells, so it rules out few others. A flaw in a corner
depends on a dozen, and a few hundred of them settle every corner that there is.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

from lemmata.synthesis.family import TileFamily
from lemmata.synthesis.flaw_clauses import FlawClauses
from lemmata.synthesis.flaws import Flaw, FlawFinder
from lemmata.synthesis.patches import corner_patches, offset_of
from lemmata.synthesis.paths import PathVariables
from lemmata.synthesis.plan import CrossingLabel, all_labels, exit_offset, plan
from lemmata.synthesis.sketch import Design, Sketch
from lemmata.synthesis.work import GrowingFormula, WorkLimit
from lemmata_checkers.encoding.formula import TRUE
from lemmata_checkers.gadgets.bounds import HIGH
from lemmata_checkers.grid import Cell, Side

ROUNDS = 3


@dataclass(frozen=True)
class Corner:
    """Some squares and walls of the corners, and labels that they leave alive."""

    design: Design
    alive: frozenset[CrossingLabel]


def open_offsets(family: TileFamily) -> set[int]:
    """Where the corners may leave the loop free to cross."""
    corners = (offset_of(family, Cell(0, 0), side, True) for side in (Side.N, Side.W))
    return {exit_offset(family), *(corners if family.open_corners else ())}


class CornerSearch:
    def __init__(self, family: TileFamily, rng: Random, meter: WorkLimit) -> None:
        self.formula = formula = GrowingFormula(meter)
        self.sketch = sketch = Sketch(formula, family, rng)
        labels, patches = all_labels(family), corner_patches(family)
        self.plan = plan(formula, dict.fromkeys(labels, TRUE), ROUNDS, [exit_offset(family)])
        left, self.open = self.plan[-1].alive, open_offsets(family)
        formula.clauses += [(-x,) for (offset, _), x in left.items() if offset not in self.open]
        offsets = {offset for offset, _ in labels}
        self.finders = [FlawFinder(patch, offsets, rng, meter) for patch in patches]
        self.flaw_clauses = [FlawClauses(sketch, patch, self.plan) for patch in patches]
        for name, indices in (x for c in self.finders for x in c.formula.ranges.items()):
            sketch.choice(name, range(len(indices)))
        # The corners must at least allow one drawing that does not cross.
        self.drawing = PathVariables(sketch, patches[0], ())
        formula.add(self.drawing.rules.clauses(HIGH))
        self.drawing.label()
        self.flaws: list[tuple[int, Flaw]] = []
        self.rejected: list[Corner] = []

    def next_corner(self) -> Corner | None:
        while model := self.formula.solve():
            if loops := self.drawing.read(model)[1]:
                self.formula.clauses += map(self.drawing.cut, loops)
                continue
            design, known = self.sketch.design(model), len(self.flaws)
            for index, finder in enumerate(self.finders):
                self.learn((index, flaw) for flaw in finder.against_plan(design, self.plan, model))
            if len(self.flaws) == known:
                left = self.plan[-1].alive.items()
                return Corner(design, frozenset(k for k, x in left if Sketch.is_true(x, model)))
        return None

    def learn(self, flaws: Iterable[tuple[int, Flaw]]) -> None:
        for index, flaw in flaws:
            self.flaw_clauses[index].learn(flaw)
            self.flaws.append((index, flaw))

    def reject(self, corner: Corner) -> None:
        """Propose no more corners that have all this."""
        alive = (self.plan[-1].alive[label] for label in sorted(corner.alive))
        self.formula.add([[-x for x in (*self.sketch.literals(corner.design).values(), *alive)]])
        self.rejected.append(corner)
