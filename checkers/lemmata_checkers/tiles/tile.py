"""One tile, and a path through it."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from lemmata_checkers.board import Board
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import Cell, Side, all_cells, edge
from lemmata_checkers.tiles.poses import Port, Pose, ports

Colour = Literal["black", "white"]
OPTIONAL = {"optional": True}


class Route(NamedTuple):
    """A path through the tile with this index, as it is drawn, from exit cell to exit cell."""

    tile: int
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Tile:
    """The loop may enter by `ins` and leave by `outs`. An exit with no direction is in both.

    Where two tiles meet, an edge is a wall if either has it in `rim`. Elsewhere their parts merge.
    """

    board: Board
    rim: frozenset[Port] = frozenset()
    ins: frozenset[Side] = frozenset((Side.W, Side.E, Side.S))
    outs: frozenset[Side] = frozenset((Side.W, Side.E, Side.S))
    # The row or column of each exit that is not at the centre of its side.
    offsets: frozenset[tuple[Side, int]] = field(default=frozenset(), metadata=OPTIONAL)
    forced: Side | None = field(default=None, metadata=OPTIONAL)  # an exit that the loop must use
    # Tiles side by side differ in colour, if they have one. A mirrored copy has the other colour.
    colour: Colour | None = field(default=None, metadata=OPTIONAL)

    def __post_init__(self) -> None:
        if min(self.shape) < 2:
            raise BadInput(
                "a tile has at least 2 rows and 2 columns, not {}x{}".format(*self.shape)
            )
        if len(self.exits) != 3:
            raise BadInput(f"a tile has exits on three sides, not {len(self.exits)}")
        if self.directed and (self.ins & self.outs or not self.ins or not self.outs):
            raise BadInput("give every exit a direction, with a way in and a way out, or give none")
        if not self.rim <= set(ports(self.shape) if self.board.kind.walled else ()):
            raise BadInput("only the border of a tile, in a puzzle with walls, can be in its rim")
        if self.forced is not None and (self.directed or self.forced not in self.exits):
            raise BadInput("the forced exit is one of the exits of a tile that has no direction")
        self._check_offsets()

    def _check_offsets(self) -> None:
        given = dict(self.offsets)
        if len(given) < len(self.offsets) or not given.keys() <= self.exits:
            raise BadInput("each exit has one row or column, and the closed side has none")
        for side in sorted(self.exits, key=str):
            length = self._length(side)
            if side not in given and length % 2 == 0:
                where = f"{side.name}{length // 2}"
                raise BadInput(f"an even side has no centre; place its exit, as in {where}")
            if not 0 <= given.get(side, 0) < length:
                raise BadInput(f"the exit {side.name}{given[side]} lies beyond the end of its side")
        if len(set(map(self.exit_cell, self.exits))) < 3:
            raise BadInput("two exits may not share a corner cell")
        off_centre = ((side, at) for side, at in given.items() if 2 * at + 1 != self._length(side))
        object.__setattr__(self, "offsets", frozenset(off_centre))

    def _length(self, side: Side) -> int:
        return self.board.cols if side in (Side.N, Side.S) else self.board.rows

    @property
    def shape(self) -> tuple[int, int]:
        return self.board.rows, self.board.cols

    @property
    def size(self) -> int:
        """The longer side."""
        return max(self.shape)

    @property
    def exits(self) -> frozenset[Side]:
        return self.ins | self.outs

    @property
    def closed(self) -> Side:
        return next(side for side in Side if side not in self.exits)

    @property
    def directed(self) -> bool:
        return self.ins != self.outs

    @property
    def ways(self) -> list[tuple[Side, Side]]:
        """Each way in with each other way out, whether or not one of them is the forced exit."""
        return [(a, b) for a in Side for b in Side if a != b and a in self.ins and b in self.outs]

    def allows(self, a: Side, b: Side) -> bool:
        """Whether a path between these exits uses the forced one, if there is one."""
        return self.forced in (None, a, b)

    def offset(self, side: Side) -> int:
        """The row or column of the exit on this side."""
        return dict(self.offsets).get(side, self._length(side) // 2)

    def exit_cell(self, side: Side) -> Cell:
        (rows, cols), at = self.shape, self.offset(side)
        if side in (Side.N, Side.S):
            return Cell(0 if side is Side.N else rows - 1, at)
        return Cell(at, 0 if side is Side.W else cols - 1)

    def side_at(self, exit_cell: Cell) -> Side:
        return next(side for side in self.exits if self.exit_cell(side) == exit_cell)

    def fits(self, side: Side, other: "Tile") -> bool:
        """Whether the other may lie on this side: colours differ, and facing exits line up."""
        facing = side in self.exits and side.opposite in other.exits
        lined_up = not facing or self.offset(side) == other.offset(side.opposite)
        return lined_up and (self.colour is None or self.colour != other.colour)

    def posed(self, pose: Pose) -> "Tile":
        """The copy in this pose."""
        to = {cell: pose.cell(cell, self.shape) for cell in self.board.cells}
        rules = self.board.kind.description
        moved = {to[cell]: pose.square(self.board[cell], rules) for cell in to}
        if self.board.kind.on_lines:
            faces = all_cells(self.board.rows - 1, self.board.cols - 1)
            held = {pose.holder(cell, self.shape): moved[to[cell]] for cell in faces}
            moved = dict.fromkeys(moved, self.board[-1, -1]) | held
        rows, cols = self.shape[::-1] if pose.turns % 2 else self.shape
        squares = tuple(tuple(moved[Cell(r, c)] for c in range(cols)) for r in range(rows))
        walls = frozenset(edge(to[a], to[b]) for a, b in self.board.walls)
        exits = {pose.side(side): to[self.exit_cell(side)] for side in self.exits}
        return Tile(
            Board(self.board.kind, squares, walls, self.board.full),
            frozenset((to[cell], pose.side(side)) for cell, side in self.rim),
            frozenset(map(pose.side, self.ins)),
            frozenset(map(pose.side, self.outs)),
            frozenset((side, cell[side in (Side.N, Side.S)]) for side, cell in exits.items()),
            self.forced and pose.side(self.forced),
            other_colour(self.colour) if pose.mirrored else self.colour,
        )


def other_colour(colour: Colour | None) -> Colour | None:
    return colour and ("white" if colour == "black" else "black")
