"""The board of a loop puzzle, for a terminal."""

from lemmata.pictures.canvas import ROOMY, THICK, THIN, Canvas
from lemmata.pictures.scene import Place
from lemmata_checkers.board import Board
from lemmata_checkers.description import Square, clue_text
from lemmata_checkers.graphs import Graph
from lemmata_checkers.grid import (
    Cell,
    Point,
    Segments,
    Side,
    edge,
    is_grid_edge,
)
from lemmata_checkers.loops import as_drawing, trace
from lemmata_checkers.puzzles import Drawing


def board_text(board: Board, drawing: Drawing | None, marks: list[Place]) -> str:
    loop, dotted = segments_on(board, drawing), "wall" in board.kind.looks
    labels = {square: label_of(board, square) for square in board.alphabet}
    width = max(1, *map(len, labels.values()))
    if board.kind.on_lines:
        return _draw_on_lines(board, loop, marks, labels, width)
    # Rows stand apart only if something must be drawn between them.
    apart = bool(loop or board.walls)
    margin = 1 if marks or (apart and board.cols <= ROOMY) else 0
    down, across = 2 if apart else 1, width + 1 + 2 * margin
    canvas = Canvas(down * (board.rows - 1) + 3, across * board.cols + 1)
    _draw_walls(canvas, frozenset() if dotted else board.walls, down, across)

    def centre(cell: Place) -> tuple[int, int]:
        return 1 + down * cell[0], 1 + across * cell[1] + margin + (width - 1) // 2

    arms: dict[Cell, int] = {}
    for a, b in loop:
        (y, x), level, walled = centre(a), a.row == b.row, (a, b) in board.walls
        arms[a] = arms.get(a, 0) | (2 if level else 4)
        arms[b] = arms.get(b, 0) | (8 if level else 1)
        if not level:
            canvas.put(y + 1, x, "╂" if walled else "┃")
            continue
        canvas.put(y, x + 1, "━" * (across - 1))
        if walled:
            canvas.put(y, across * b.col, "┿")
    for a, b in board.walls if dotted else ():
        y, x = centre(a)
        canvas.put(*((y, across * b.col) if a.row == b.row else (y + 1, x)), "•")
    marked, missed = {(mark[0], mark[1]) for mark in marks}, set(missed_cells(board, drawing))
    for cell in board.cells:
        y, x = centre(cell)
        label = labels[board[cell]] or (THICK[arms[cell]] if cell in arms else "·■"[cell in missed])
        start = x - (len(label) - 1) // 2
        if cell in marked:
            start, label = start - 1, f"[{label}]"
        canvas.put(y, start, label)
    return str(canvas)


def _draw_on_lines(
    board: Board, loop: Segments, marks: list[Place], labels: dict[Square, str], width: int
) -> str:
    across, margin = width + 3, 1 if marks else 0
    canvas = Canvas(2 * board.rows - 1, across * (board.cols - 1) + 1 + 2 * margin)
    for a, b in loop:
        y, x = a.row + b.row, margin + across * a.col
        canvas.put(y, x, "━" * across if a.row == b.row else "┃")
    faces, points = ({m for m in marks if (type(m) is Point) == x} for x in (False, True))
    for cell in board.cells:
        y, x = 2 * cell.row, margin + across * cell.col
        arms = sum((edge(cell, cell.step(side)) in loop) << i for i, side in enumerate(Side))
        point, label = THICK[arms] if arms else "·", labels[board[cell]]
        canvas.put(y, x - (cell in points), f"[{point}]" if cell in points else point)
        if label:
            canvas.put(y + 1, x + 2 - (cell in faces), f"[{label}]" if cell in faces else label)
    return str(canvas)


def label_of(board: Board, square: Square) -> str:
    ground = "" if square.ground == board.kind.grounds[0] else square.ground
    return ground + ("" if square.clue is None else clue_text(square.clue))


def _draw_walls(canvas: Canvas, walls: Segments, down: int, across: int) -> None:
    height, width = len(canvas.lines), len(canvas.lines[0])
    # Each stroke is its top or left end, its length, and whether it is level.
    strokes = [(0, 0, width - 1, True), (height - 1, 0, width - 1, True)]
    strokes += [(0, 0, height - 1, False), (0, width - 1, height - 1, False)]
    for a, b in walls:
        level = a.col == b.col
        strokes.append((down * b.row, across * b.col, across if level else down, level))
    arms: dict[tuple[int, int], int] = {}
    for y, x, length, level in strokes:
        for i in range(length):
            start, end = ((y, x + i), (y, x + i + 1)) if level else ((y + i, x), (y + i + 1, x))
            arms[start] = arms.get(start, 0) | (2 if level else 4)
            arms[end] = arms.get(end, 0) | (8 if level else 1)
    for (y, x), bits in arms.items():
        canvas.put(y, x, THIN[bits])


def segments_on(grid: Board | Graph, drawing: Drawing | None) -> Segments:
    """The part of a drawing that is segments of this grid."""
    pairs = as_drawing(drawing or ())
    return frozenset(pair for pair in pairs if is_grid_edge(pair, grid.rows, grid.cols))


def missed_cells(board: Board, drawing: Drawing | None) -> list[Cell]:
    """In a puzzle that shades the blank cells which a finished loop misses: those cells."""
    if "missed" not in board.kind.looks or not (loop := set(trace(segments_on(board, drawing))[0])):
        return []
    blank = Square(board.kind.grounds[0])
    return [cell for cell in board.cells if board[cell] == blank and cell not in loop]
