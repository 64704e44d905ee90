"""Reading a model: either it is a solution, or here are cuts that rule it out.

A model holds each variable's true literal at its index. A *cut* is a clause of a global rule, such
as that the loop is one piece, which is added only once a model breaks it.
"""

from functools import partial, singledispatch
from itertools import pairwise, product
from typing import Any, Protocol

from lemmata_checkers.encoding.formula import TRUE, Encoding, check_time
from lemmata_checkers.encoding.loop import LoopEncoding
from lemmata_checkers.encoding.slant import FIRST, SlantEncoding
from lemmata_checkers.grid import Cell, Edge, Point, Segments, Side
from lemmata_checkers.measuring import Measurer
from lemmata_checkers.puzzles.slant import Diagonals, Slant

Cut = list[int]
ZERO, ONE = b"01"


class Reader(Protocol):
    preferred: list[int]  # the literals to guess true

    def cuts(self, model: list[int]) -> list[Cut]:
        """Cuts that this model breaks, or none if it stands for a witness."""

    def witness(self, model: list[int]) -> Any: ...

    def blocking(self, model: list[int]) -> list[int]:
        """What `other_than` gives for this model's witness."""


@singledispatch
def reader_for(encoding: Encoding) -> Reader:
    raise NotImplementedError(f"no reader is registered for {type(encoding).__name__}")


@reader_for.register(LoopEncoding)
class LoopReader:
    def __init__(self, encoding: LoopEncoding) -> None:
        self.encoding = encoding
        edges = zip(encoding.used, encoding.network.ends, strict=True)
        self.edges = [(x, u, v) for x, (u, v) in edges if x != -TRUE]
        # A label that is true only keeps a way open. Guessing it false would fix a direction for
        # one piece of the loop, and the pieces could then seldom be joined.
        self.preferred = [x for labels in encoding.labels if len(labels) > 1 for x in labels]

    def cuts(self, model: list[int]) -> list[Cut]:
        """A cut round each loop but one, or else for each condition that the loop fails."""
        loops, visited = self._loops(model), self.encoding.visited
        # From a node that every solution visits, a cut holds whatever else the loop does.
        anchored = [[min(loop, key=visited.__getitem__), *loop] for loop in loops]
        main = min(anchored, key=lambda loop: (visited[loop[0]] != TRUE, -len(loop)))
        return [[*loop, main[0]] for loop in anchored if loop is not main] or self._unmet(model)

    def _unmet(self, model: list[int]) -> list[Cut]:
        """A cut for each condition that fails, made of the segments that measuring it read."""
        conditions, cuts = self.encoding.conditions, []
        read: dict[int, None] = {}

        def drawn(cell: Cell, side: Side) -> bool:
            x = conditions.segment(cell, side)
            read[model[abs(x)]] = None
            return model[abs(x)] == x

        measurer = Measurer(self.encoding.board, drawn)
        for index, (cell, condition) in enumerate(() if conditions.exact else conditions.demands):
            read.clear()
            if not measurer.value(condition, cell):
                cuts.append([-1 - index, *read])
        return cuts

    def _loops(self, model: list[int]) -> list[list[int]]:
        # A node on a loop has two neighbours, so their sum leads from either to the other.
        sums, one = [0] * len(self.encoding.visited), {}
        for x, u, v in self.edges:
            if model[x] > 0:
                sums[u] += v
                sums[v] += u
                one[u] = v
        loops, seen = [], set()
        for first, here in one.items():
            if first not in seen:
                loop, before = [first], first
                while here != first:
                    loop.append(here)
                    before, here = here, sums[here] - before
                seen.update(loop)
                loops.append(loop)
        return loops

    def witness(self, model: list[int]) -> Segments:
        nodes = self.encoding.network.nodes
        segments: list[Edge] = []
        for x, u, v in self.edges:
            if model[x] > 0:
                a, b = nodes[u][0], nodes[v][0]
                if b.col - a.col > 1:
                    segments += pairwise([Cell(a.row, c) for c in range(a.col, b.col + 1)])
                elif b.row - a.row > 1:
                    segments += pairwise([Cell(r, a.col) for r in range(a.row, b.row + 1)])
                else:
                    segments.append((a, b))
        return frozenset(segments)

    def blocking(self, model: list[int]) -> list[int]:
        return [-x for x, _, _ in self.edges if model[x] > 0]


@reader_for.register(SlantEncoding)
class SlantReader:
    """Sets of points are integers, with a bit for each. A cell has the bit of its top left one."""

    def __init__(self, encoding: SlantEncoding) -> None:
        self.encoding = encoding
        self.rows, self.cols = rows, cols = encoding.board.rows, encoding.board.cols
        self.cells = self._as_set(b"1" * (rows * cols))
        self.preferred: list[int] = []

    def _as_set(self, digits: bytes) -> int:
        rows = (digits[i : i + self.cols] for i in range(0, len(digits), self.cols))
        return int(b"0".join(rows)[::-1], 2)

    def cuts(self, model: list[int]) -> list[Cut]:
        falling = self._as_set(bytes([ONE if x > 0 else ZERO for x in model[FIRST:]]))
        width = self.cols + 1
        cycles = cycles_round_points(self.cells, falling, width, self.encoding.deadline)
        return [[model[FIRST + bit - bit // width] for bit in cycle] for cycle in cycles]

    def witness(self, model: list[int]) -> Diagonals:
        at, cols = points_of(self.encoding.board), self.cols
        corners = (i + i // cols for i in range(self.rows * cols))
        return frozenset(
            (at[p], at[p + cols + 2]) if x > 0 else (at[p + 1], at[p + cols + 1])
            for p, x in zip(corners, model[FIRST:], strict=False)
        )

    def blocking(self, model: list[int]) -> list[int]:
        return [-x for x in model[FIRST:]]


def points_of(board: Slant) -> list[Point]:
    pairs = product(range(board.rows + 1), range(board.cols + 1))
    return list(map(partial(tuple.__new__, Point), pairs))


def cycles_round_points(cells: int, falling: int, width: int, deadline: float | None) -> list[Cut]:
    """Points that are cut off from the border have a cycle round them. Each is a list of cells."""
    rising, inner = (cells ^ falling) << 1, cells & cells << width + 1

    def joined(points: int) -> int:
        before = 0
        while points != before:
            before = points
            points |= (points & falling) << width + 1
            points |= (points & rising) << width - 1
            points |= points >> width + 1 & falling
            points |= points >> width - 1 & rising
        return points

    border = (cells | cells << 1 | cells << width | cells << width + 1) ^ inner
    cut_off, cycles = inner & ~joined(border), list[Cut]()
    while cut_off:
        check_time(deadline)
        component = joined(cut_off & -cut_off)
        cut_off ^= component
        border_cells = (
            component ^ component >> width + 1 | component >> 1 ^ component >> width
        ) & cells
        cycles.append([])
        while border_cells:
            cycles[-1].append(border_cells.bit_length() - 1)
            border_cells ^= 1 << cycles[-1][-1]
    return cycles
