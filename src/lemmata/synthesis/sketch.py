"""A tile whose squares and walls are variables. Each is made when it is first asked for."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cache
from random import Random
from typing import TypeVar

from lemmata.gadgets.windows import Model
from lemmata.synthesis.family import TileFamily
from lemmata.synthesis.patches import holder, offset_of
from lemmata.synthesis.work import GrowingFormula
from lemmata_checkers.description import Square
from lemmata_checkers.encoding.formula import TRUE, Formula
from lemmata_checkers.grid import Cell, Side, all_cells, all_edges, around, edge
from lemmata_checkers.tiles import Pose, Tile, ports

Key = TypeVar("Key", bound=Hashable)
# The index of the value of each of some variables, by name. It suits any sketch of its family.
Design = Mapping[str, int]


class Sketch:
    def __init__(self, formula: GrowingFormula, family: TileFamily, rng: Random) -> None:
        self.formula, self.family, self.rng = formula, family, rng
        # The order of the variables is all that a seed changes.
        self.cells = rng.sample(all_cells(family.size, family.size), family.size**2)
        self.edges = all_edges(family.size, family.size)
        self.holds = cache(self._holds)
        self.among = cache(self._among)
        self.wall = cache(self._wall)
        self.roots, self.posed = cache(self._roots), cache(self._posed)
        # For each cell and edge of a corner: the turn that brings its twin at the top left there.
        turns = [Pose(0, quarters) for quarters in range(4)]
        self._twin_cells = {holder(family, p, c): (p, c) for p in turns for c in family.corner}
        self._twin_edges = {
            edge(pose.cell(a, family.size), pose.cell(b, family.size)): edge(a, b)
            for pose in turns
            for a in family.corner
            for b in around(a)
        }

    def choice(self, name: str, values: Sequence[Key]) -> dict[Key, int]:
        """A literal for each value of the variable with this name. Exactly one is true."""
        if name not in self.formula.ranges:
            self.formula.ranges[name] = self.rng.sample(range(len(values)), len(values))
        literals = self.formula.choices(name)
        return {value: literals[index] for index, value in enumerate(values)}

    def design(self, model: Model) -> Design:
        return {
            name: next(i for i in indices if self.is_true(self.formula.choices(name)[i], model))
            for name, indices in self.formula.ranges.items()
        }

    def literals(self, design: Design) -> dict[str, int]:
        """What the design says of this sketch's variables."""
        names = (name for name in self.formula.ranges if name in design)
        return {name: self.formula.choices(name)[design[name]] for name in names}

    @staticmethod
    def is_true(literal: int, model: Model) -> bool:
        return model[abs(literal)] == literal

    def rim(self, cell: Cell, side: Side) -> int:
        """A chosen wall on the border faces a wall, unless it is the closed side's centre."""
        family = self.family
        if family.fixed_rim is not None:
            return TRUE if (cell, side) in family.fixed_rim else -TRUE
        offset = min(offset_of(family, cell, side, leaves) for leaves in (False, True))
        closed = side is family.blank.closed and cell == family.blank.exit_cell(side)
        return self.choice(f"rim {'closed' if closed else offset}", (False, True))[True]

    def tile(self, model: Model) -> Tile:
        def true(literal: int) -> bool:
            return self.is_true(literal, model)

        read = {c: next(s for s, x in self.holds(c).items() if true(x)) for c in self.cells}
        walls = frozenset(pair for pair in self.edges if true(self.wall(*pair)))
        rim = frozenset(port for port in ports(self.family.size) if true(self.rim(*port)))
        return self.family.tile(read, walls, rim)

    def complete(self) -> None:
        """Make every variable that `tile` reads."""
        for cell in self.cells:
            self.holds(cell)
        for pair in self.rng.sample(self.edges, len(self.edges)):
            self.wall(*pair)
        for port in ports(self.family.size):
            self.rim(*port)

    def _holds(self, cell: Cell) -> dict[Square, int]:
        family, rules = self.family, self.family.kind.description
        if family.kind.on_lines and max(cell) == family.size - 1:
            return {Square(family.kind.grounds[0]): TRUE}
        if cell in family.draft.squares:
            return {family.draft.squares[cell]: TRUE}
        if cell not in self._twin_cells:
            return self.choice(f"square {cell}", family.choices)
        pose, twin = self._twin_cells[cell]
        turned = {s: {Pose(0, t).square(s, rules) for t in range(4)} for s in family.choices}
        literals = self.choice(f"square {twin}", [s for s in turned if turned[s] <= turned.keys()])
        return {pose.square(square, rules): x for square, x in literals.items()}

    def _among(self, cell: Cell, squares: frozenset[Square] | None) -> int:
        holds = self.holds(cell)
        if squares is None or squares.issuperset(holds):
            return TRUE
        wanted = [x for square, x in holds.items() if square in squares]
        if len(wanted) == len(holds) - 1:
            return -next(x for square, x in holds.items() if square not in squares)
        return self.formula.circuit.any(wanted)

    def _posed(self, pose: Pose, squares: frozenset[Square] | None) -> frozenset[Square] | None:
        """The squares that become these in this pose."""
        alphabet = self.family.alphabet
        return squares and alphabet.those(lambda s: pose.square(s, alphabet.rules) in squares)

    def _wall(self, a: Cell, b: Cell) -> int:
        family, pair = self.family, edge(a, b)
        if not family.kind.walled or pair in family.draft.walls or family.radius == 0:
            return TRUE if family.draft.walls.get(pair, family.kind.walled) else -TRUE
        # Corners share their walls only where these do not reach into the regions between them.
        a, b = pair if family.alphabet.has_regions else self._twin_edges.get(pair, pair)
        return self.choice(f"wall {a} {b}", (False, True))[True]

    def _roots(self, cell: Cell) -> dict[Cell, int]:
        """For each cell near enough, whether it is the one that stands for this cell's region."""
        near = (c for c in sorted(self.cells) if distance(c, cell) <= (self.family.radius or 0))
        return self.choice(f"root {cell}", list(near))


def distance(a: Cell, b: Cell) -> int:
    return abs(a.row - b.row) + abs(a.col - b.col)


def one_of(formula: Formula, choices: Sequence[Key], unless: int = -TRUE) -> dict[Key, int]:
    """A literal for each choice. At most one is true, and one is unless that literal is."""
    literals = fresh_for(formula, choices)
    formula.clauses.append([unless, *literals.values()])
    formula.at_most(1, list(literals.values()))
    return literals


def fresh_for(formula: Formula, keys: Iterable[Key]) -> dict[Key, int]:
    return {key: formula.fresh(1)[0] for key in keys}
