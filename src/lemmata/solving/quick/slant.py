r"""Slant as a formula over the cells that the clues leave open. A variable is true for `\`."""

import struct
from itertools import combinations, repeat

from lemmata.solving.quick.bitboards import MOST_CELLS, Unsuitable, positions, spread
from lemmata.solving.quick.formula import QuickFormula
from lemmata.solving.readers import ZERO, Cut, cycles_round_points, points_of
from lemmata_checkers.encoding.formula import TRUE
from lemmata_checkers.puzzles.slant import Diagonals, Slant

# From the top byte of a literal to the digit that says whether it is positive.
SIGNS = b"1" + b"0" * 255


class QuickSlant(QuickFormula):
    """It is its own reader. Sets of points are integers; a cell has the bit of its top left one."""

    def __init__(self, board: Slant, deadline: float | None = None) -> None:
        super().__init__(deadline)
        if board.rows * board.cols > MOST_CELLS:
            raise Unsuitable
        self.board, self.width, self.preferred = board, board.cols + 1, list[int]()
        width, self.size = self.width, self.width * (board.rows + 1)
        self.cells = int(("0" + "1" * board.cols) * board.rows, 2)
        self.inner = self.cells & self.cells << width + 1
        digits = bytearray(b"." * self.size)
        for (r, c), clue in board.clues.items():
            digits[r * width + c] = ZERO + clue
        text = digits[::-1]
        tables = ((b"0" * (ZERO + k) + b"1").ljust(256, b"0") for k in range(5))
        self.clued = [int(text.translate(table), 2) for table in tables]  # the points of each clue
        self.falling, self.rising = self._narrowed()
        if self.falling & self.rising or self.clued[0] & self.inner:
            self.clauses.append((-TRUE,))
        free = self.cells & ~(self.falling | self.rising)
        self.open = positions(free)
        self.choices = self.fresh(len(self.open))
        self._template = format(free, "b").encode().replace(b"1", b"%c")
        if len(self.clauses) == 1:
            self._add_clauses(free)

    def _narrowed(self) -> tuple[int, int]:
        r"""The cells that must be `\`, and `/`. A cell is in both if a clue cannot be met."""
        cells, width, clued = self.cells, self.width, self.clued
        # Were none drawn at an inner point, the four other diagonals would be a cycle.
        fewest = [0, clued[1] | self.inner & ~sum(clued), *clued[2:]]
        falling = rising = 0
        before = None
        while before != (before := (falling, rising)) and not falling & rising:
            sure = _at_least(falling, falling << width + 1, rising << 1, rising << width)
            down, up = cells & ~rising, cells & ~falling
            maybe = _at_least(down, down << width + 1, up << 1, up << width)
            full = tight = 0
            for k in range(5):
                if clued[k] & sure[k + 1] or fewest[k] & ~maybe[k]:
                    return cells, cells
                full |= clued[k] & sure[k]
                tight |= fewest[k] & ~maybe[k + 1]
            free = down & up
            falling |= free & (tight | tight >> width + 1 | full >> 1 | full >> width)
            rising |= free & (full | full >> width + 1 | tight >> 1 | tight >> width)
        return falling, rising

    def _add_clauses(self, free: int) -> None:
        """Those of the clues beside the free cells, and those against the shortest cycles."""
        width, clauses = self.width, self.clauses
        given = [(positions(x), repeat(y)) for x, y in ((self.falling, TRUE), (self.rising, -TRUE))]
        # The end of the list is read for the cells above the board, and a zero is no cell.
        self.literal = spread(self.size + width + 1, 0, (self.open, self.choices), *given)
        near = free | free << 1 | free << width | free << width + 1
        touched = self.falling | self.falling << width + 1 | self.rising << 1 | self.rising << width
        blank = self.inner & near & ~touched & ~sum(self.clued)
        clauses += map(self._touching, positions(blank))
        for clue, points in enumerate(self.clued):
            for p in positions(points & near):
                four = self._touching(p)
                left, lacking = [x for x in four if abs(x) > TRUE], clue - four.count(TRUE)
                clauses += combinations([-x for x in left], lacking + 1)
                clauses += combinations(left, len(left) - lacking + 1)

        # Two inner points that touch only each other would have a cycle round them too.
        sure = _at_least(
            self.falling, self.falling << width + 1, self.rising << 1, self.rising << width
        )
        lone = self.inner & ~(sure[2] | sum(self.clued[2:]))
        bare, some = lone & ~touched, self.inner & near
        for step, drawn, barred in (
            (width + 1, self.falling, self.rising),
            (width - 1, self.rising << 1, self.falling << 1),
        ):
            joined = drawn & lone & lone >> step & (some | some >> step)
            for p in positions(bare & bare >> step & ~barred | joined):
                # The cell that the two points share is left out.
                first, second = self._touching(p), self._touching(p + step)
                i = 0 if step > width else 1
                clauses.append(first[:i] + first[i + 1 :] + second[: 3 - i] + second[4 - i :])

    def _touching(self, p: int) -> tuple[int, ...]:
        """For each cell round the point, the literal that its diagonal ends there."""
        at, width = self.literal, self.width
        return at[p], -at[p - 1], -at[p - width], at[p - width - 1]

    def cuts(self, model: list[int]) -> list[Cut]:
        signs = struct.pack(f"<{len(model)}i", *model)[:10:-4].translate(SIGNS)
        self.drawn = self.falling | int(self._template % tuple(signs), 2)
        cycles = cycles_round_points(self.cells, self.drawn, self.width, self.deadline)
        at = self.literal
        return [[-TRUE, *[-model[x] for p in cycle if (x := at[p]) > TRUE]] for cycle in cycles]

    def witness(self, model: list[int]) -> Diagonals:
        at, width = points_of(self.board), self.width
        falling = [(at[p], at[p + width + 1]) for p in positions(self.drawn)]
        return frozenset(
            falling + [(at[p + 1], at[p + width]) for p in positions(self.cells ^ self.drawn)]
        )

    def blocking(self, model: list[int]) -> list[int]:
        return [-x for x in model[TRUE:]]


def _at_least(a: int, b: int, c: int, d: int) -> tuple[int, ...]:
    """For each k from 0 to 5: the points that are in at least k of these four sets."""
    one, two, other, others = a | b, a & b, c | d, c & d
    return -1, one | other, two | others | one & other, two & other | one & others, two & others, 0
