"""The order in which a board's cells are swept, and the pieces of line that each may hold.

The sweep runs along the longer side. UP, LEFT, DOWN and RIGHT are sides as the sweep sees them,
and a piece is the set of sides that the line uses.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from lemmata.counting.effects import DEAD, PathEffects
from lemmata.counting.limits import Limits
from lemmata_checkers.board import Board
from lemmata_checkers.description import Square, Visit
from lemmata_checkers.grid import Cell, Side

UP, LEFT, DOWN, RIGHT = 1, 2, 4, 8
EMPTY, CROSSING = 0, UP | LEFT | DOWN | RIGHT
_PASSAGES = ((UP, LEFT), (UP, DOWN), (UP, RIGHT), (LEFT, DOWN), (LEFT, RIGHT), (DOWN, RIGHT))
# The memory that an automaton is expected to take for each unit of the clues that it counts to.
_BYTES_A_UNIT = 10_000

# The side by which a passage enters, the side by which it leaves, and its effect.
Passage = tuple[int, int, int]
Pieces = Mapping[int, tuple[Passage, ...]]


@dataclass(frozen=True)
class Plan:
    width: int
    cells: list[Cell]
    walls: list[int]  # for each cell, its sides that are walls
    pieces: list[Pieces]
    effects: PathEffects
    sides: Mapping[int, Side]  # which side of the board each side of the sweep is
    limits: Limits

    @property
    def ignores_automaton(self) -> bool:
        """Whether every loop that is made of these pieces is accepted."""
        distinct = {id(pieces): pieces for pieces in self.pieces}.values()
        used = {p[2] for pieces in distinct for passages in pieces.values() for p in passages}
        return self.effects.accept_everything(used)


def plan_sweep(board: Board, limits: Limits) -> Plan:
    board.check_covered()
    description = board.kind.description
    # An automaton that counts has a state or more for each unit of its numbers, so look first.
    limits.check(_BYTES_A_UNIT * sum(board.numbers))
    effects = PathEffects(description.automaton(board.numbers), limits)
    if board.cols <= board.rows:
        width, cells = board.cols, board.cells
        sides = {UP: Side.N, LEFT: Side.W, DOWN: Side.S, RIGHT: Side.E}
    else:
        width, cells = board.rows, sorted(board.cells, key=lambda cell: cell.col)
        sides = {UP: Side.W, LEFT: Side.N, DOWN: Side.E, RIGHT: Side.S}

    @cache
    def pieces_on(square: Square, reads: Square, walls: int) -> Pieces:
        def visit(a: int, b: int) -> Visit:
            return Visit(reads, sides[a].opposite, sides[b], bool(walls & b))

        pieces: dict[int, tuple[Passage, ...]] = {}
        if not (board.full or description.must_visit(square)):
            pieces[EMPTY] = ()
        for a, b in () if description.barred(square) else _PASSAGES:
            if (effect := effects.of_visit(visit(a, b), visit(b, a))) != DEAD:
                pieces[a | b] = ((a, b, effect),)
        if description.crossable(square) and UP | DOWN in pieces and LEFT | RIGHT in pieces:
            pieces[CROSSING] = pieces[UP | DOWN] + pieces[LEFT | RIGHT]
        return pieces

    walls_of = dict.fromkeys(cells, 0)
    for a, b in board.walls:
        ahead, behind = (DOWN, UP) if a.step(sides[DOWN]) == b else (RIGHT, LEFT)
        walls_of[a] |= ahead
        walls_of[b] |= behind
    pieces = []
    for cell, walls in walls_of.items():
        limits.check()
        pieces.append(pieces_on(board[cell], board.reads(cell), walls))
    pieces = _fitting(pieces, width, limits)
    return Plan(width, cells, list(walls_of.values()), pieces, effects, sides, limits)


def _fitting(pieces: list[Pieces], width: int, limits: Limits) -> list[Pieces]:
    """Drops each piece that fits no piece of some neighbour, until there is none to drop.

    On the boards that reductions build, this leaves little but the tracks.
    """
    size = len(pieces)
    # Bit p of a cell's entry says that the piece p is still possible there.
    alive = [sum(1 << piece for piece in options) for options in pieces]
    using = {s: sum(1 << p for p in range(16) if p & s) for s in (UP, LEFT, DOWN, RIGHT)}
    waiting = set(range(size))
    while waiting:
        limits.check()
        i = waiting.pop()
        beside = (
            (UP, DOWN, i - width if i >= width else None),
            (DOWN, UP, i + width if i + width < size else None),
            (LEFT, RIGHT, i - 1 if i % width else None),
            (RIGHT, LEFT, i + 1 if (i + 1) % width else None),
        )
        left = alive[i]
        for side, facing, j in beside:
            theirs = 1 << EMPTY if j is None else alive[j]
            if not theirs & using[facing]:
                left &= ~using[side]
            if not theirs & ~using[facing]:
                left &= using[side]
        if not left:
            return [{}] * size
        if left != alive[i]:
            alive[i] = left
            waiting.update(j for _, _, j in beside if j is not None)
    kept: dict[tuple[int, int], Pieces] = {}
    for options, bits in zip(pieces, alive, strict=True):
        if (id(options), bits) not in kept:
            kept[id(options), bits] = {p: how for p, how in options.items() if bits >> p & 1}
    return [kept[id(options), bits] for options, bits in zip(pieces, alive, strict=True)]
