"""A Slant board, as text and as shapes."""

from lemmata.pictures.canvas import ROOMY, Canvas
from lemmata.pictures.geometry import blocks, cells_inside, frame, grid_lines, mark_boxes
from lemmata.pictures.scene import (
    Areas,
    Discs,
    Ink,
    Label,
    Lines,
    Place,
    Shape,
)
from lemmata_checkers.description import clue_text
from lemmata_checkers.grid import Cell, Point, all_cells
from lemmata_checkers.loops import as_drawing
from lemmata_checkers.puzzles import Drawing
from lemmata_checkers.puzzles.slant import Slant, diagonals


def slant_text(board: Slant, drawing: Drawing | None, marks: list[Place]) -> str:
    drawing = as_drawing(drawing or ())
    half = 2 if marks or board.cols <= ROOMY else 1
    margin = 1 if marks else 0
    canvas = Canvas(2 * board.rows + 1, 2 * half * board.cols + 1 + 2 * margin)
    for r, c in all_cells(board.rows, board.cols):
        falling, rising = (diagonal in drawing for diagonal in diagonals(Cell(r, c)))
        canvas.put(2 * r + 1, margin + half * (2 * c + 1), " ╲╱╳"[falling + 2 * rising])
    for r in range(board.rows + 1):
        for c in range(board.cols + 1):
            clue = board.clues.get(Point(r, c))
            canvas.put(2 * r, margin + 2 * half * c, "·" if clue is None else clue_text(clue))
    for mark in marks:
        inset = 0 if isinstance(mark, Point) else 1
        if 0 <= mark[0] <= board.rows - inset and 0 <= mark[1] <= board.cols - inset:
            y, x = 2 * mark[0] + inset, margin + half * (2 * mark[1] + inset)
            canvas.put(y, x - 1, f"[{canvas.lines[y][x]}]")
    return str(canvas)


def slant_shapes(
    board: Slant, drawing: Drawing | None, marks: list[Place]
) -> tuple[list[Shape], float]:
    drawing = as_drawing(drawing or ())
    cells = [Cell(*mark) for mark in marks if not isinstance(mark, Point)]
    drawn = [d for c in all_cells(board.rows, board.cols) for d in diagonals(c) if d in drawing]
    shapes: list[Shape] = [
        Areas(blocks(cells_inside(board, cells)), Ink.MARK),
        grid_lines(board.rows, board.cols),
        Lines([frame(board.rows, board.cols)], Ink.BLACK, 0.035),
        Lines([[(p.col, p.row) for p in diagonal] for diagonal in drawn], Ink.ANSWER, 0.11),
        mark_boxes(board, cells),
        Discs([(p.col, p.row) for p in marks if isinstance(p, Point)], 0.4, Ink.MARK, 0.03),
        Discs([(p.col, p.row) for p in board.clues], 0.29, Ink.PAPER, 0.035),
        *(Label((p.col, p.row), clue_text(clue), 0.44) for p, clue in board.clues.items()),
    ]
    return shapes, 0.45
