"""Two gadgets transcribed from the authors' CCCG 2024 slides, and their local tables.

The slides turn the board by 45 degrees, so neighbours in a picture are diagonal neighbours on the
board. A *spot* is a row and a column of a picture. The spots just outside it have no clues.
"""

from dataclasses import dataclass
from functools import cached_property

from lemmata_checkers.grid import Point
from lemmata_checkers.puzzles.slant import Diagonal, Diagonals, Slant
from lemmata_spec.slant.sparse import settlements

Spot = tuple[int, int]
# The rows of a picture that imitate the graph.
TOP, BOTTOM = 2, 3


@dataclass(frozen=True)
class Strip:
    picture: str
    origin: str = "transcribed"

    @cached_property
    def lines(self) -> list[str]:
        return self.picture.split()

    @property
    def width(self) -> int:
        return len(self.lines[0])

    def point(self, spot: Spot) -> Point:
        return Point(spot[0] + spot[1] + 1, spot[1] - spot[0] + len(self.lines))

    def link(self, a: Spot, b: Spot) -> Diagonal:
        return min(self.point(a), self.point(b)), max(self.point(a), self.point(b))

    @property
    def board(self) -> Slant:
        side = len(self.lines) + self.width
        spots = ((r, c, k) for r, line in enumerate(self.lines) for c, k in enumerate(line))
        return Slant(side, side, {self.point((r, c)): int(k) for r, c, k in spots})

    def table(self) -> list[Diagonals]:
        """Every way to fill the cells round the clues that meets them and has no cycle."""
        return list(settlements(self.board))

    def route(self, state: Diagonals) -> tuple[str, str, str]:
        """What a state draws in the two middle rows: the top one, the rungs, and the bottom one."""

        def along(row: int) -> str:
            links = (self.link((row, c - 1), (row, c)) for c in range(self.width + 1))
            return "".join("-" if link in state else " " for link in links)

        rungs = (self.link((TOP, c), (BOTTOM, c)) for c in range(self.width))
        return along(TOP), "".join("|" if rung in state else " " for rung in rungs), along(BOTTOM)


def ladder_routes(width: int) -> list[tuple[str, str, str]]:
    """How a Hamiltonian path can cover two rows of a grid, if it comes in only at the ends.

    It zigzags through, in either phase, or goes along both rows and turns back at most once.
    """
    gaps = range(width + 1)
    phase = ["".join("- "[(c + first) % 2] for c in gaps) for first in (0, 1)]
    routes = [(top, "|" * width, bottom) for top, bottom in (phase, phase[::-1])]
    for turn in -1, *gaps:
        row = "".join(" " if c == turn else "-" for c in gaps)
        rungs = "".join("|" if turn in (c, c + 1) else " " for c in range(width))
        routes.append((row, rungs, row))
    return routes


EDGE_STRIP = Strip("""
    444444
    111111
    222222
    222222
    111111
    444444
""")

INCISION = Strip("""
    44241144
    11141111
    22232322
    22222222
    11111111
    44444444
""")
