"""Drawings for a terminal. Walls are thin lines, an answer is thick, and [marks] are in brackets.

A faulty map may give a drawing with parts that are not on the board. Those are left out.
"""

from collections.abc import Iterable
from functools import singledispatch
from itertools import zip_longest

from lemmata.pictures.board_text import board_text, segments_on
from lemmata.pictures.canvas import Canvas
from lemmata.pictures.grids import grid_text
from lemmata.pictures.scene import Place
from lemmata.pictures.slant import slant_text
from lemmata_checkers.board import Board
from lemmata_checkers.errors import BadInput
from lemmata_checkers.graphs import DirectedGraph, Graph
from lemmata_checkers.grid import (
    Segments,
    all_cells,
    check_size,
)
from lemmata_checkers.grids.kind import GridBoard
from lemmata_checkers.puzzle import Puzzle
from lemmata_checkers.puzzles import Drawing
from lemmata_checkers.puzzles.slant import Slant


def draw_puzzle(puzzle: Puzzle, drawing: Drawing | None = None, marks: Iterable[Place] = ()) -> str:
    check_size(puzzle.rows, puzzle.cols)
    return puzzle_text(puzzle, drawing, list(marks))


@singledispatch
def puzzle_text(puzzle: Puzzle, drawing: Drawing | None, marks: list[Place]) -> str:
    """Each type of puzzle registers how it is drawn."""
    raise BadInput(f"there is no drawing of {puzzle.problem.title}")


puzzle_text.register(Board, board_text)
puzzle_text.register(GridBoard, grid_text)
puzzle_text.register(Slant, slant_text)


def draw_graph(graph: Graph, cycle: Segments | None = None, marks: Iterable[Place] = ()) -> str:
    """The cycle is thick, and dashed where it is no edge. `read_graph` reads the graph back."""
    canvas = Canvas(2 * graph.rows - 1, 4 * graph.cols - 3)
    vertices, edges, thick = set(graph.vertices), graph.edges, segments_on(graph, cycle)
    marked = set(marks)
    for cell in all_cells(graph.rows, graph.cols):
        canvas.put(2 * cell.row, 4 * cell.col, "●" if cell in marked else ".o"[cell in vertices])
    for a, b in edges | thick:
        if (a, b) not in edges:
            level, upright = "╍╍╍", "╏"
        elif not isinstance(graph, DirectedGraph):
            level, upright = ("━━━", "┃") if (a, b) in thick else ("---", "|")
        elif graph.leads(a, b):
            level, upright = ("━>━", "▼") if (a, b) in thick else ("->-", "v")
        else:
            level, upright = ("━<━", "▲") if (a, b) in thick else ("-<-", "^")
        if a.row == b.row:
            canvas.put(2 * a.row, 4 * a.col + 1, level)
        else:
            canvas.put(2 * a.row + 1, 4 * a.col, upright)
    return str(canvas)


def side_by_side(*pictures: str, gap: int = 4) -> str:
    columns = [picture.splitlines() for picture in pictures if picture]
    widths = [max(map(len, lines)) + gap for lines in columns]
    rows = zip_longest(*columns, fillvalue="")
    return "\n".join("".join(map(str.ljust, row, widths)).rstrip() for row in rows)
