"""The shapes of cells, segments and grids, from the grid's top left corner."""

from collections.abc import Iterable
from itertools import groupby

from lemmata.pictures.scene import (
    Ink,
    Lines,
    Polyline,
    Spot,
    box_round,
)
from lemmata_checkers.grid import Cell, Segments
from lemmata_checkers.puzzle import Puzzle

# The widths of lines.
GRID, WALL, ANSWER = 0.025, 0.08, 0.16


def centre(cell: Cell) -> Spot:
    return cell.col + 0.5, cell.row + 0.5


def frame(rows: int, cols: int) -> Polyline:
    return (0, 0), (cols, 0), (cols, rows), (0, rows), (0, 0)


def blocks(cells: Iterable[Cell]) -> list[Polyline]:
    """Rectangles that cover these cells: one for each run in a row."""
    found: list[Polyline] = []
    for (r, _), run in groupby(enumerate(sorted(cells)), lambda i: (i[1].row, i[1].col - i[0])):
        cols = [cell.col for _, cell in run]
        left, right = cols[0], cols[-1] + 1
        found.append(((left, r), (right, r), (right, r + 1), (left, r + 1)))
    return found


def strokes(segments: Segments) -> list[Polyline]:
    """The longest straight lines that the segments make."""
    starts: dict[tuple[Cell, bool], Cell] = {}
    for a, b in sorted(segments):
        level = a.row == b.row
        starts[b, level] = starts.pop((a, level), a)
    return [(centre(start), centre(end)) for (end, _), start in starts.items()]


def arrowhead(start: Spot, end: Spot, size: float) -> Polyline:
    """A triangle half way along a step of one unit."""
    x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    dx, dy = size * (end[0] - start[0]), size * (end[1] - start[1])
    return (x + 1.2 * dx, y + 1.2 * dy), (x - dx - dy, y - dy + dx), (x - dx + dy, y - dy - dx)


def grid_lines(rows: int, cols: int) -> Lines:
    level: list[Polyline] = [((0, r), (cols, r)) for r in range(rows + 1)]
    return Lines(level + [((c, 0), (c, rows)) for c in range(cols + 1)], Ink.GRID, GRID)


def cells_inside(puzzle: Puzzle, cells: Iterable[Cell]) -> list[Cell]:
    return sorted({c for c in cells if 0 <= c.row < puzzle.rows and 0 <= c.col < puzzle.cols})


def mark_boxes(puzzle: Puzzle, cells: Iterable[Cell]) -> Lines:
    """A dashed box in each marked cell, which shows without colour too."""
    boxes = [box_round(centre(cell), 0.4) for cell in cells_inside(puzzle, cells)]
    return Lines(boxes, Ink.BLACK, 0.04, dashed=True)
