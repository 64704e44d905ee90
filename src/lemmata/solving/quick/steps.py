"""The automaton's steps on a whole board at once.

A set of *arcs* is four sets of cells side by side in one integer, one for each heading out. A set
of *passages* is three sets of arcs: those reached by going straight, by a right turn and by a left.
"""

from collections.abc import Iterator
from itertools import product
from types import SimpleNamespace
from typing import Any

from lemmata.solving.quick.bitboards import Unsuitable
from lemmata.solving.quick.pieces import CROSSING, PAIRS, Pieces
from lemmata_checkers.board import Board
from lemmata_checkers.description import Automaton, Square, Visit
from lemmata_checkers.encoding.moves import MAX_STATES, SIDES
from lemmata_checkers.errors import BadInput
from lemmata_checkers.puzzles import is_shipped

# For each set of cells in a set of passages: the heading in, the heading out, and the piece.
WAYS = [((out - turn) % 4, out) for turn in (0, 1, 3) for out in range(4)]
PIECE = [1 << (into ^ 2) | 1 << out for into, out in WAYS]
# The limit on states times cells, past which the trusted encoder takes the board.
MOST_BITS = 5_000_000


class AutomatonSteps:
    def __init__(self, board: Board, pieces: Pieces, reads: dict[Square, int]) -> None:
        self.pieces, frame, numbers = pieces, pieces.frame, board.numbers
        if sum(numbers) > MAX_STATES or sum(numbers) * frame.size > MOST_BITS:
            raise Unsuitable
        automaton = board.kind.description.automaton(numbers)
        self.number = {state: i for i, state in enumerate(dict.fromkeys(automaton.states))}
        if len(self.number) > MAX_STATES or len(self.number) * frame.size > MOST_BITS:
            raise Unsuitable
        self.once = {i for state, i in self.number.items() if state in automaton.once}
        self.size, self.width = (size := frame.size), frame.width
        self.lanes = [frame.cells << size * heading for heading in range(4)]
        self.arcs = sum(self.lanes)
        east = frame.of([frame.place(a) for a, b in board.walls if a.row == b.row])
        south = frame.of([frame.place(a) for a, b in board.walls if a.row != b.row])
        self.walls = self.tripled(self._both_ways(east, south)) if board.walls else 0
        # For each state: the states that may follow, and by which passages.
        self.steps: list[dict[int, int]] = [{} for _ in self.number]
        for square, cells in reads.items():
            cells &= ~_closed(pieces)
            if cells:
                self._read(automaton, square, cells, is_shipped(board.kind))

    def tripled(self, arcs: int) -> int:
        return arcs | arcs << 4 * self.size | arcs << 8 * self.size

    def _both_ways(self, east: int, south: int) -> int:
        size = self.size
        return south << self.width | east << size | south << 2 * size | east << 1 + 3 * size

    def _read(self, automaton: Automaton, square: Square, cells: int, shipped: bool) -> None:
        """Add the steps that the automaton takes on these cells, which hold this square."""
        step, number = automaton.step, self.number
        arcs = cells | cells << self.size
        arcs |= arcs << 2 * self.size
        for visits in self._visits(square, arcs, shipped):
            try:
                found = [(p, [list(step(s, v)) for s in number]) for v, p in visits if p]
                break
            except AttributeError:
                if type(visits[0][0]) is Visit:
                    raise
        for passages, rows in found:
            for following, row in zip(self.steps, rows, strict=True):
                for after in row:
                    if (i := number.get(after)) is None:
                        raise BadInput(f"the automaton steps to {after!r}, which it does not list")
                    following[i] = following.get(i, 0) | passages

    def _visits(self, square: Square, arcs: int, shipped: bool) -> Iterator[list[tuple[Any, int]]]:
        """Ever finer partitions of the passages through a square, each class with its visit.

        Most automata look at little of a visit, so a shipped one is first shown only a part. If it
        asks for more, that is an AttributeError, and the next partition is tried.
        """
        every, walls = self.tripled(arcs), ((False, ~self.walls), (True, self.walls))
        turns = (False, arcs), (True, every ^ arcs)
        if shipped:
            yield [(SimpleNamespace(square=square, wall=w), every & at) for w, at in walls]
            yield [
                (SimpleNamespace(square=square, wall=w, turns=t), at & way)
                for (w, at), (t, way) in product(walls, turns)
            ]
        cells = arcs & self.pieces.frame.cells
        yield [
            (Visit(square, SIDES[into], SIDES[out], w), at & cells << self.size * i)
            for (w, at), (i, (into, out)) in product(walls, enumerate(WAYS))
        ]


def _closed(pieces: Pieces) -> int:
    """The cells that the loop cannot enter."""
    open_cells = pieces.may[CROSSING]
    for piece in PAIRS:
        open_cells |= pieces.may[piece]
    return ~open_cells
