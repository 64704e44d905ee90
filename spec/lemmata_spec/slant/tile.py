r"""Our tile for the hardness reduction: a pattern of diagonals that repeats every 12 cells.

The vertices of the graph stand at the corners of the square below, and a face at its centre.
Along each side runs a *wire*: the cells lettered for that side, here and in the square next door.
The picture has every wire off. To turn one on, take the other diagonal in all its 16 cells.
All other cells are *fixed*. Their even diagonals form a tree round the centre, the face's *wall*,
and a few short pieces that belong to the wires.

The even diagonals of a wire that is on join its two vertices. Those of one that is off join the
walls of the faces on its two sides.

The pattern was found by a search; `claims_hardness` checks it.
"""

from collections.abc import Set
from dataclasses import dataclass
from functools import cached_property

from lemmata_checkers.grid import Cell, Edge, Point, all_cells, edge
from lemmata_checkers.puzzles.slant import Diagonal, diagonals

PICTURE = r"""
////\////\/\  NNN..NN....E
\\/\\/\\\\/\  ...NN..N...E
/////\\//\\\  ...........E
\/\////\\\/\  ..........E.
\/\////\\\//  .W........E.
\//\\\/\\/\\  W..........E
\\/\\/\\\//\  W..........E
//\\\////\/\  .W........E.
\/\\\////\/\  .W..........
\\\//\\/////  W...........
\/\\\\/\\/\\  W...S..SS...
\/\////\////  W....SS..SSS
"""

# The two corners of each side of a square, in steps of one square.
SIDES = {"N": ((0, 0), (0, 1)), "E": ((0, 1), (1, 1)), "S": ((1, 0), (1, 1)), "W": ((0, 0), (1, 0))}


@dataclass(frozen=True)
class Pattern:
    """The picture, repeated over the whole plane. A wire is named by its edge of the grid."""

    picture: str

    @cached_property
    def lines(self) -> list[list[str]]:
        return [line.split() for line in self.picture.strip().splitlines()]

    @property
    def period(self) -> int:
        return len(self.lines)

    def vertex(self, v: Cell) -> Point:
        return Point(self.period * v.row, self.period * v.col)

    def wire_at(self, cell: Cell) -> Edge | None:
        (row, r), (col, c) = divmod(cell.row, self.period), divmod(cell.col, self.period)
        side = SIDES.get(self.lines[r][1][c])
        return edge(*(Cell(row + i, col + j) for i, j in side)) if side else None

    def rises(self, cell: Cell) -> bool:
        """Whether the cell holds a `/` while all wires are off."""
        return self.lines[cell.row % self.period][0][cell.col % self.period] == "/"

    def diagonal(self, cell: Cell, on: Set[Edge] = frozenset()) -> Diagonal:
        return diagonals(cell)[self.rises(cell) != (self.wire_at(cell) in on)]

    def cells_of(self, wire: Edge) -> list[Cell]:
        top, left = self.vertex(wire[0])
        return [Cell(top + r, left + c) for r, c in self._wires[wire[1].row - wire[0].row]]

    def changes(self, wire: Edge) -> dict[Point, int]:
        """The points whose degree changes when this wire is turned on, and by how much."""
        change: dict[Point, int] = {}
        for cell in self.cells_of(wire):
            off = self.diagonal(cell)
            for diagonal in diagonals(cell):
                for end in diagonal:
                    change[end] = change.get(end, 0) + (-1 if diagonal == off else 1)
        return {point: by for point, by in change.items() if by}

    @cached_property
    def _wires(self) -> list[list[Cell]]:
        """The cells of the wire that goes east from the origin, and of the one that goes south."""
        n = self.period
        across = [Cell(r - n, c) for r, c in all_cells(2 * n, n)]
        down = [Cell(c, r) for r, c in across]
        return [
            [cell for cell in across if self.wire_at(cell) == EAST],
            [cell for cell in down if self.wire_at(cell) == SOUTH],
        ]


EAST, SOUTH = (Cell(0, 0), Cell(0, 1)), (Cell(0, 0), Cell(1, 0))
TILE = Pattern(PICTURE)
