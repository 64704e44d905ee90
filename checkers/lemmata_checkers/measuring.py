"""The conditions that a description sets on a board, and their values under a drawing."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from lemmata_checkers import quantities as q
from lemmata_checkers.board import Board
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import Cell, Segments, Side, edge, heading


class Demand(NamedTuple):
    """A condition that must hold at a cell."""

    cell: Cell
    condition: q.Quantity


def demands(board: Board) -> list[Demand]:
    """Those of the squares, then of the walls, then of the regions, each in reading order."""
    rules, found = board.kind.description, list[Demand]()
    if (hook := rules.around_square) is not None:
        of = {square: conditions(hook, square) for square in board.alphabet}
        if any(of.values()):
            found += [Demand(cell, c) for cell in board.cells for c in of[board[cell]]]
    if rules.around_wall is not None:
        for a, b in (pair for wall in sorted(board.walls) for pair in (wall, wall[::-1])):
            found += [Demand(a, c) for c in conditions(rules.around_wall, heading(a, b))]
    if rules.in_region is not None:
        for cell in map(min, board.regions):
            clue = board.reads(cell).number if rules.numbered_regions else None
            found += [Demand(cell, c) for c in conditions(rules.in_region, clue)]
    return found


@lru_cache(4096)
def conditions(hook: Callable[[Any], Iterable[q.Quantity]], given: Any) -> tuple[q.Quantity, ...]:
    """What one of a description's functions asks for, with each `&` at the top taken apart."""
    try:
        return tuple(part for c in hook(given) for part in _conjuncts(q.as_condition(c)))
    except TypeError as error:
        name = getattr(hook, "__name__", "a function of the description")
        raise BadInput(f"`{name}` must yield conditions: {error}") from None


def _conjuncts(condition: q.Quantity) -> list[q.Quantity]:
    match condition:
        case q.AtLeast(q.Total(parts), q.Constant(n)) if n == len(parts):
            if all(map(q.is_condition, parts)):
                return [conjunct for part in parts for conjunct in _conjuncts(part)]
    return [condition]


def addends(board: Board, of: q.Quantity, cell: Cell) -> Iterable[tuple[q.Quantity, Cell]]:
    """A quantity that is a sum, as the quantities that it adds up and the cell of each."""
    match of:
        case q.Total(parts):
            return [(part, cell) for part in parts]
        case q.At((down, right), inner):
            there = Cell(cell.row + down, cell.col + right)
            return [(inner, there)] if board.has(there) else []
        case q.Along(side, inner):
            return [(inner, there) for there in ray(board, cell, side)]
        case q.InRegion(inner):
            return [(inner, there) for there in sorted(board.region_of.get(cell, ()))]
    raise BadInput(f"{of!r:.40} is no quantity")


def ray(board: Board, cell: Cell, side: Side) -> Iterator[Cell]:
    while board.has(cell := cell.step(side)):
        yield cell


def joined(board: Board, a: Cell, b: Cell) -> bool:
    """Whether a stretch may go from a cell of the board to this one beside it."""
    return board.has(b) and board[a].ground == board[b].ground and edge(a, b) not in board.walls


class Measurer:
    """Gives the values of quantities. It asks `drawn(cell, side)` of just the segments needed."""

    def __init__(self, board: Board, drawn: Callable[[Cell, Side], bool]) -> None:
        self.board, self.drawn = board, drawn

    def value(self, of: q.Quantity, cell: Cell) -> int:
        board, drawn = self.board, self.drawn
        match of:
            case q.Constant(value):
                return value
            case q.Shows(pieces, on):
                return int((on is None or bool(on(board[cell]))) and self._piece(cell) in pieces)
            case q.AtLeast(left, right):
                return int(self.value(left, cell) >= self.value(right, cell))
            case q.Arm(side):
                length = 0
                while drawn(cell, side):
                    cell, length = cell.step(side), length + 1
                return length
            case q.Stretch():
                return max(self._followed(cell, side) for side in Side)
            case q.Inside():
                return sum(drawn(c, Side.E) for c in (cell, *ray(board, cell, Side.N))) % 2
        return sum(self.value(*addend) for addend in addends(board, of, cell))

    def _piece(self, cell: Cell) -> q.Piece:
        return frozenset(side for side in Side if self.drawn(cell, side))

    def _followed(self, cell: Cell, side: Side) -> int:
        """How far a stretch goes that leaves the cell by this side."""
        passed = set()
        while joined(self.board, cell, cell.step(side)) and self.drawn(cell, side):
            if (cell, side) in passed:
                return q.ENDLESS
            passed.add((cell, side))
            cell = cell.step(side)
            ways = side, side.clockwise, side.clockwise.opposite
            side = next((way for way in ways if self.drawn(cell, way)), side)
        return len(passed)


def unmet(board: Board, drawing: Segments) -> Iterator[Demand]:
    """The board's conditions that fail under a drawing of one closed loop."""
    measurer = Measurer(board, lambda cell, side: edge(cell, cell.step(side)) in drawing)
    return (d for d in demands(board) if not measurer.value(d.condition, d.cell))
