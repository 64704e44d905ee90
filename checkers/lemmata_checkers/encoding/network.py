"""A board as a graph in which every solution is a simple cycle.

A cell is one *stop*. A cell where the loop may cross itself is three: a lane across, a lane down,
and a corner. Ice is no stop at all: a *link* joins the stops at the two ends of a run of it.
"""

from collections.abc import Callable
from typing import NamedTuple

from lemmata_checkers.board import Board
from lemmata_checkers.description import RegionRules, Square
from lemmata_checkers.encoding.moves import EAST, SOUTH, Move, Moves
from lemmata_checkers.grid import Cell

PLAIN, ACROSS, DOWN, CORNER = range(4)
STRAIGHT = {PLAIN: None, ACROSS: True, DOWN: True, CORNER: False}


class Arc(NamedTuple):
    """One direction of a link. Link k has the arcs 2k, heading east or south, and 2k + 1."""

    start: int
    end: int
    heading: int
    move: Move


class Network:
    def __init__(self, board: Board, moves: Moves, check_room: Callable[[int], None]) -> None:
        self.board, self.moves, self.check_room = board, moves, check_room
        self.ice = ice_of(board, moves)
        self.stops: list[tuple[Cell, int]] = []
        self.stops_at: dict[Cell, range] = {}  # for every cell that is not ice
        self.arcs: list[Arc] = []
        self._lay_out()
        self.labels = self._possible_labels()

    def _lay_out(self) -> None:
        board, ice, rules = self.board, self.ice, self.board.kind.description
        lanes = {
            s: (ACROSS, DOWN, CORNER) if rules.crossable(s) else (PLAIN,) for s in board.alphabet
        }
        lanes |= {s: () for s in board.alphabet if rules.barred(s)}
        self._reads: list[Square] = []
        above: dict[int, Cell] = {}
        for r, row in enumerate(board.squares):
            self.check_room(5 * len(self.arcs))
            left = None
            for c in [c for c, square in enumerate(row) if square != ice]:
                cell, first = Cell(r, c), len(self.stops)
                for lane in lanes[row[c]]:
                    self.stops.append((cell, lane))
                    self._reads.append(board.reads(cell))
                self.stops_at[cell] = range(first, len(self.stops))
                if left is not None:
                    self._link(left, cell, EAST, DOWN)
                if c in above:
                    self._link(above[c], cell, SOUTH, ACROSS)
                left = above[c] = cell

    def _link(self, a: Cell, b: Cell, heading: int, crosswise: int) -> None:
        wall, move = (a, b) in self.board.walls, self.moves.move
        ice = self.ice if b.row - a.row + b.col - a.col > 1 else None
        for u in self.stops_at[a]:
            for v in self.stops_at[b]:
                here, there = self.stops[u][1], self.stops[v][1]
                if here != crosswise != there:
                    on = move(self._reads[u], STRAIGHT[here], heading, wall, ice)
                    back = move(self._reads[v], STRAIGHT[there], heading ^ 2, wall, ice)
                    self.arcs += Arc(u, v, heading, on), Arc(v, u, heading ^ 2, back)

    def _possible_labels(self) -> list[int]:
        """For each stop, the labels that the loop may arrive with.

        A label goes if no neighbour's label leads to it, or it leads to none. The labels of a
        solution support one another all round the loop, so none of them ever goes.
        """
        labels = [self.moves.everything] * len(self.stops)
        beside: list[list[tuple[int, Move, Move]]] = [[] for _ in self.stops]
        for a, (start, end, _, move) in enumerate(self.arcs):
            beside[start].append((end, self.arcs[a ^ 1].move, move))
        doubtful = set(range(len(labels)))
        while doubtful:
            for stop in sorted(doubtful):
                self.check_room(0)
                doubtful.remove(stop)
                reached = continued = 0
                for other, inward, outward in beside[stop]:
                    reached |= inward.after(labels[other])
                    continued |= outward.before(labels[other])
                if labels[stop] & ~(reached & continued):
                    labels[stop] &= reached & continued
                    doubtful.update([other for other, _, _ in beside[stop]])
        return labels


def ice_of(board: Board, moves: Moves) -> Square | None:
    """The square whose runs become links, if there is one and no rule looks at its cells."""
    rules = board.kind.description
    if board.full or board.walls or rules.numbered_regions or rules.regions != RegionRules():
        return None
    return min(filter(moves.is_ice, board.alphabet), key=repr, default=None)
