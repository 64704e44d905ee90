"""The scenes of boards and graphs. Each is drawn from the grid's top left corner, then padded."""

from collections.abc import Iterable, Iterator, Sequence
from functools import singledispatch

from lemmata.pictures.board_text import missed_cells, segments_on
from lemmata.pictures.geometry import (
    ANSWER,
    WALL,
    arrowhead,
    blocks,
    cells_inside,
    centre,
    frame,
    grid_lines,
    mark_boxes,
    strokes,
)
from lemmata.pictures.grids import grid_shapes
from lemmata.pictures.scene import (
    Areas,
    Discs,
    Ink,
    Inset,
    Lines,
    Place,
    Scene,
    Shape,
    box_round,
    wall,
)
from lemmata.pictures.slant import slant_shapes
from lemmata.pictures.symbols import PAINTED, symbols
from lemmata_checkers.board import Board
from lemmata_checkers.errors import BadInput
from lemmata_checkers.graphs import DirectedGraph, Graph
from lemmata_checkers.grid import Cell, Point, Segments, all_edges
from lemmata_checkers.grids.kind import GridBoard
from lemmata_checkers.puzzle import Puzzle
from lemmata_checkers.puzzles import Drawing
from lemmata_checkers.puzzles.slant import Slant

MAX_DRAWN_CELLS = 250_000


def puzzle_scene(
    puzzle: Puzzle, drawing: Drawing | None = None, marks: Iterable[Place] = ()
) -> Scene:
    _check_drawable(puzzle)
    shapes, margin = puzzle_shapes(puzzle, drawing, list(marks))
    return padded(puzzle, shapes, margin, "{}, {}x{}".format(puzzle.problem.title, *puzzle.shape))


@singledispatch
def puzzle_shapes(
    puzzle: Puzzle, drawing: Drawing | None, marks: list[Place]
) -> tuple[list[Shape], float]:
    """Each type of puzzle registers its shapes, and the margin that they need."""
    raise BadInput(f"there is no picture of {puzzle.problem.title}")


puzzle_shapes.register(GridBoard, grid_shapes)
puzzle_shapes.register(Slant, slant_shapes)


@puzzle_shapes.register
def _board(board: Board, drawing: Drawing | None, marks: list[Place]) -> tuple[list[Shape], float]:
    if board.kind.on_lines:
        return _on_lines(board, drawing, marks), -0.2
    cells = [Cell(*mark) for mark in marks]
    shapes = [
        *grounds(board),
        Areas(blocks(missed_cells(board, drawing)), Ink.BLACK),
        Areas(blocks(cells_inside(board, cells)), Ink.MARK),
        *rulings(board),
        Lines([frame(board.rows, board.cols)], Ink.BLACK, WALL),
        Lines(strokes(segments_on(board, drawing)), Ink.ANSWER, ANSWER),
        *symbols(board),
        mark_boxes(board, cells),
    ]
    return shapes, 0.15


def _on_lines(board: Board, drawing: Drawing | None, marks: list[Place]) -> list[Shape]:
    """The points are the centres of the board's cells. A marked `Cell` is a face."""
    spots = [(m[1] + 0.5, m[0] + 0.5) if type(m) is Point else (m[1] + 1, m[0] + 1) for m in marks]
    return [
        Lines(strokes(segments_on(board, drawing)), Ink.ANSWER, ANSWER),
        *rulings(board),
        *symbols(board),
        Lines([box_round(spot, 0.4) for spot in spots], Ink.BLACK, 0.04, True),
    ]


def graph_scene(
    graph: Graph, cycle: Segments | None = None, pen: float = 1.0, marks: Iterable[Place] = ()
) -> Scene:
    """A cycle is thick, and dashed where it is no edge. `pen` scales lines and vertices."""
    _check_drawable(graph)
    edges, thick, vertices = graph.edges, segments_on(graph, cycle), graph.vertices
    unused = frozenset(all_edges(graph.rows, graph.cols)) - edges
    shapes: list[Shape] = [
        Lines(strokes(unused), Ink.GRID, 0.012 * pen, dashed=True),
        Lines(strokes(edges - thick), Ink.BLACK, 0.04 * pen),
        Lines(strokes(thick & edges), Ink.ANSWER, 0.11 * pen),
        Lines(strokes(thick - edges), Ink.ANSWER, 0.06 * pen, dashed=True),
    ]
    if isinstance(graph, DirectedGraph):
        for ink, size, chosen in (Ink.BLACK, 0.11, edges - thick), (Ink.ANSWER, 0.17, thick):
            arcs = [(a, b) for a, b in sorted(graph.arcs) if (min(a, b), max(a, b)) in chosen]
            shapes.append(
                Areas([arrowhead(centre(a), centre(b), size * pen) for a, b in arcs], ink)
            )
    shapes.append(Discs([centre(v) for v in vertices], 0.11 * pen, Ink.PAPER, 0.04 * pen))
    marked = [centre(Cell(*v)) for v in marks if v in vertices]
    shapes.append(Discs(marked, 0.17 * pen, Ink.MARK, 0.05 * pen))
    title = f"Graph, {graph.rows}x{graph.cols}"
    return padded(graph, shapes, -0.2, title)


def padded(grid: Puzzle | Graph, shapes: Sequence[Shape], margin: float, title: str) -> Scene:
    inset = Inset(Scene(grid.cols, grid.rows, tuple(shapes)), (margin, margin))
    return Scene(grid.cols + 2 * margin, grid.rows + 2 * margin, (inset,), title)


def grounds(board: Board) -> Iterator[Shape]:
    for ground, ink in PAINTED.items():
        if ground in board.kind.grounds[1:]:
            yield Areas(blocks(c for c in board.cells if board[c].ground == ground), ink)


def rulings(board: Board) -> Iterator[Shape]:
    if board.kind.on_lines:
        yield Discs([centre(point) for point in board.cells], 0.06, Ink.BLACK)
        return
    yield grid_lines(board.rows, board.cols)
    if "wall" not in board.kind.looks:
        yield Lines([wall(pair) for pair in sorted(board.walls)], Ink.BLACK, WALL)


def _check_drawable(grid: Puzzle | Graph) -> None:
    if grid.rows * grid.cols > MAX_DRAWN_CELLS:
        size = f"{grid.rows}x{grid.cols}"
        raise BadInput(f"{size} is over the limit of {MAX_DRAWN_CELLS:,} cells for a picture")
