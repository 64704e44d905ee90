"""The ways to turn and mirror a tile, and the edges of its border."""

from typing import NamedTuple

from lemmata_checkers.description import Description, Square
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import Cell, Side, all_cells, heading

# An edge of a tile's border: the cell inside it, and the side of that cell.
Port = tuple[Cell, Side]
# A tile's rows and columns. One number stands for a square.
Extent = tuple[int, int] | int


class Pose(NamedTuple):
    """The tile with this index in its set, mirrored left to right or not, then turned clockwise."""

    tile: int = 0
    turns: int = 0
    mirrored: bool = False

    def cell(self, cell: Cell, extent: Extent) -> Cell:
        """Where this cell of the tile as drawn comes to lie."""
        rows, cols = (extent, extent) if isinstance(extent, int) else extent
        r, c = cell.row, cols - 1 - cell.col if self.mirrored else cell.col
        for _ in range(self.turns):
            r, c, rows, cols = c, rows - 1 - r, cols, rows
        return Cell(r, c)

    def side(self, side: Side) -> Side:
        return heading(Cell(1, 1), self.cell(Cell(1, 1).step(side), 3))

    def vector(self, down: int, right: int) -> tuple[int, int]:
        """What an offset between two cells becomes."""
        return self.cell(Cell(down, right), 1)

    def holder(self, cell: Cell, extent: Extent) -> Cell:
        """On grid lines: the point that now holds the clue of this point's face."""
        a, b = self.cell(cell, extent), self.cell(Cell(cell.row + 1, cell.col + 1), extent)
        return Cell(min(a.row, b.row), min(a.col, b.col))

    def square(self, square: Square, rules: Description) -> Square:
        for move in [rules.mirrored] * self.mirrored + [rules.turned] * self.turns:
            if move is not None and not isinstance(square := move(square), Square):
                raise BadInput(f"`turned` and `mirrored` must return a Square, not {square!r:.40}")
        return square


def ports(extent: Extent) -> list[Port]:
    """The border edges of a tile with so many rows and columns."""
    cells = all_cells(*((extent, extent) if isinstance(extent, int) else extent))
    inside = set(cells)
    return [(cell, side) for side in Side for cell in cells if cell.step(side) not in inside]
