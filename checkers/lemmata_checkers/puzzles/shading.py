"""What Yajilin and Koburin share. A blank cell that the loop misses is *shaded*.

No two shaded cells share a side, and the loop enters no cell with a clue.
"""

from collections.abc import Iterator
from dataclasses import replace

from lemmata_checkers.board import Board, LoopKind
from lemmata_checkers.description import Square
from lemmata_checkers.grid import Cell, Side, Violation
from lemmata_checkers.links import marks
from lemmata_checkers.loops import Loop, segments_of
from lemmata_checkers.puzzles.common import cells_with, is_blank
from lemmata_checkers.quantities import UNVISITED, Inside, Quantity, beside

SHADED = UNVISITED.where(is_blank)
IN_A_FILE = marks(answers={"#": 1}, pencil=("+",))


def shaded_cells(board: Board, loop: Loop) -> set[Cell]:
    return set(cells_with(board, is_blank)) - set(loop)


def shading_apart(board: Board, loop: Loop) -> Iterator[Violation]:
    shaded = shaded_cells(board, loop)
    for cell in sorted(shaded):
        for other in sorted(shaded & {cell.step(Side.E), cell.step(Side.S)}):
            yield Violation("shaded-touch", "the loop misses two cells side by side", (cell, other))


def apart(square: Square) -> list[Quantity]:
    return [SHADED + beside(side, SHADED) <= 1 for side in Side] if is_blank(square) else []


def shading_outside(board: Board, loop: Loop) -> Iterator[Violation]:
    shaded, segments = shaded_cells(board, loop), segments_of(loop)
    for r in range(board.rows):
        inside = False
        for cell in (Cell(r, c) for c in range(board.cols)):
            inside ^= (cell, cell.step(Side.S)) in segments
            if inside and cell in shaded:
                yield Violation("shaded-inside", "a shaded cell lies inside the loop", (cell,))


def outside(kind: LoopKind) -> LoopKind:
    """puzz.link's variant, in which the shaded cells lie outside the loop."""
    usual, link = kind.description.around_square or apart, kind.link

    def conditions(square: Square) -> list[Quantity]:
        not_inside = [SHADED + Inside() <= 1] if is_blank(square) else []
        return [*usual(square), *not_inside]

    return replace(
        kind,
        name=f"{kind.name}-outside",
        title=f"{kind.title}, shaded outside",
        rules=(*kind.rules, shading_outside),
        description=replace(kind.description, around_square=conditions),
        link=link and link._replace(flags="o" + link.flags),
    )
