"""A patch: the cells of one or two tiles in which local states are looked for."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from lemmata.synthesis.family import TileFamily
from lemmata_checkers.gadgets.facts import CENTRE, Arc
from lemmata_checkers.grid import Cell, Side, all_cells, around, edge, heading
from lemmata_checkers.tiles import Pose

ABOVE = Cell(-1, 0)


class Origin(NamedTuple):
    """A cell of the tile as it is drawn, and the pose in which it is laid."""

    pose: Pose
    cell: Cell


class Patch:
    """Nothing is known of the cells round it. Its *seam* is where it watches the loop cross."""

    def __init__(
        self, family: TileFamily, laid: Mapping[Cell, Pose], cells: Iterable[Cell] | None = None
    ) -> None:
        self.family, size = family, family.size
        self.sources: dict[Cell, Origin] = {}
        # Whose square each cell shows. On grid lines a clue turns with its face, not its point.
        self.squares: dict[Cell, Origin] = {}
        for place, pose in laid.items():
            top, left = place.row * size, place.col * size
            for cell in all_cells(size, size):
                r, c = pose.cell(cell, size)
                self.sources[Cell(top + r, left + c)] = Origin(pose, cell)
                if max(cell) < size - family.kind.on_lines:
                    r, c = holder(family, pose, cell)
                    self.squares[Cell(top + r, left + c)] = Origin(pose, cell)
        self.cells = dict.fromkeys(self.sources if cells is None else cells)
        self.whole = cells is None
        if not self.whole:
            shared = {holder(family, Pose(0, t), cell) for t in range(4) for cell in family.corner}
            self.squares = {at: s for at, s in self.squares.items() if s.cell in shared}
        arcs = [(a, b) for a in self.cells for b in around(a)]
        self.edges = list(dict.fromkeys(edge(a, b) for a, b in arcs))
        self.crossings = [arc for a, b in arcs if self.parts(a, b) for arc in ((a, b), (b, a))]
        inner = (arc for arc in self.crossings if all(cell in self.cells for cell in arc))
        self.seam = dict.fromkeys(inner) or dict.fromkeys(self.crossings)

    def parts(self, a: Cell, b: Cell) -> bool:
        """Whether a tile's border lies between these cells."""
        size = self.family.size
        return (a.row // size, a.col // size) != (b.row // size, b.col // size)

    def port(self, inner: Cell, outer: Cell) -> tuple[Cell, Side]:
        """The edge of the tile as it is drawn."""
        pose, cell = self.sources[inner]
        return cell, next(side for side in Side if pose.side(side) is heading(inner, outer))

    def offset(self, arc: Arc) -> int | None:
        """Where the arc crosses a border, if it does. Both its tiles, in any pose, say the same."""
        if not self.parts(*arc):
            return None
        leaves = arc[0] in self.cells
        return offset_of(self.family, *self.port(*arc[:: 1 if leaves else -1]), leaves)


def holder(family: TileFamily, pose: Pose, cell: Cell) -> Cell:
    """Where this cell's square goes in this pose."""
    return (pose.holder if family.kind.on_lines else pose.cell)(cell, family.size)


def offset_of(family: TileFamily, cell: Cell, side: Side, leaves: bool) -> int:
    """The place of a crossing along its seam, counted so that the tiles on both sides agree."""
    last = family.size - 1
    along = {Side.N: cell.col, Side.E: cell.row, Side.S: last - cell.col, Side.W: last - cell.row}
    if family.blank.colour:
        # Every neighbour is mirrored, so it counts its clockwise from the same end.
        return along[side]
    if family.mirror:
        return min(along[side], last - along[side])
    return along[side] if leaves else last - along[side]


def whole_tile(family: TileFamily, pose: Pose = Pose()) -> Patch:  # noqa: B008
    return Patch(family, {CENTRE: pose})


def corner_patches(family: TileFamily) -> list[Patch]:
    """One corner or, as a condition sends no label across, each two that face one another."""
    size, depth = family.size, family.depth + family.kind.on_lines
    block = [cell for cell in all_cells((size - 1) // 2, size // 2) if min(cell) < depth]
    if not family.has_conditions:
        return [Patch(family, {CENTRE: Pose()}, block)]
    blocks = [[Pose(0, turns).cell(cell, size) for cell in block] for turns in range(4)]
    mirrors = [True] if family.blank.colour else [False, True][: 1 + family.mirror]
    patches = []
    for pose in (Pose(mirrored=mirrored) for mirrored in mirrors):
        beyond = [[Cell(c.row - size, pose.cell(c, size).col) for c in cells] for cells in blocks]
        # Unless the neighbour is mirrored, half a turn takes one end of the seam to the other.
        for col in (0, size - 1)[: 1 + pose.mirrored]:
            near = next(cells for cells in blocks if Cell(0, col) in cells)
            far = next(cells for cells in beyond if Cell(-1, col) in cells)
            patches.append(Patch(family, {CENTRE: Pose(), ABOVE: pose}, [*near, *far]))
    return patches
