"""Yin-Yang. Each cell holds a white stone, which is 0, or a black one, which is 1. Some are given.

The stones of each colour are connected, and fill no 2x2 block.
"""

from collections.abc import Iterator
from itertools import pairwise

from lemmata_checkers.constraints import All, AnyOf, Constraint, Count, Not
from lemmata_checkers.description import Square
from lemmata_checkers.grid import Point, Violation
from lemmata_checkers.grids.kind import GridBoard, GridKind
from lemmata_checkers.grids.overall import WholeView
from lemmata_checkers.grids.places import Marks
from lemmata_checkers.grids.view import BoardView
from lemmata_checkers.links import Circles, Link, marks
from lemmata_checkers.puzzles.cells.common import no_block, one_region


def two_thin_regions(board: GridBoard, stones: Marks) -> Iterator[Violation]:
    for value, colour in enumerate(("white stones", "black stones")):
        cells = {cell for cell in board if stones[cell] == value}
        yield from no_block(cells, colour)
        yield from one_region(cells, colour)


def at_point(board: BoardView, point: Point) -> Iterator[Constraint]:
    a, b, c, d = block = board.cells_at(point)
    whole = All(map(board.has, block))
    yield Count(block, at_least=1, at_most=3, when=whole, rule="2x2")
    # The rest implies these: a path between two opposite corners would part the other two.
    yield AnyOf([a, Not(b), c, Not(d)], when=whole, rule="connected")
    yield AnyOf([Not(a), b, Not(c), d], when=whole, rule="connected")


def overall(board: WholeView) -> Iterator[Constraint]:
    yield board.connected(0)
    yield board.connected(1)
    # For the same reason, the colour changes at most twice round the outline of a rectangle.
    if not board.open and board.cells:
        rows, cols = (range(min(line), max(line) + 1) for line in zip(*board.cells, strict=True))
        half = [*((rows[0], c) for c in cols), *((r, cols[-1]) for r in rows[1:])]
        ring = half + [(rows[0] + rows[-1] - r, cols[0] + cols[-1] - c) for r, c in half[1:]]
        if len(rows) > 1 and len(cols) > 1 and all(cell in board for cell in ring):
            yield Count([All([a, Not(b)]) for a, b in pairwise(ring)], at_most=1, rule="connected")


LINK = Link(
    "yinyang",
    (Circles(),),
    (
        marks(plain={"1": Square("o"), "2": Square("@")}),
        marks(answers={"1": 0, "2": 1}, pencil=("+", "-")),
    ),
)
YIN_YANG = GridKind(
    "yinyang",
    "Yin-Yang",
    symbols=".o@",
    marks="o@",
    values=lambda clue: {"o": [0], "@": [1]}.get(clue, [0, 1]),
    at_point=at_point,
    overall=overall,
    rules=(two_thin_regions,),
    link=LINK,
)
