"""Section 2.3: the reduction to Remembered Length that shades the cells which are no vertices."""

from collections.abc import Set

from lemmata_checkers.board import Board
from lemmata_checkers.description import Square
from lemmata_checkers.graphs import Graph, GridGraph
from lemmata_checkers.grid import Cell, all_edges
from lemmata_checkers.puzzles import REMEMBERED_LENGTH, solves
from lemmata_checkers.puzzles.remlen import SHADED, WHITE
from lemmata_spec.hamiltonian import INDUCED
from lemmata_spec.reduction import Reduction
from lemmata_spec.small_loops import all_loops


def shaded_board(g: Graph) -> Board:
    """The bounding rectangle, with no walls or numbers, shaded where the graph has no vertex."""
    white = set(g.vertices)
    grounds = ([WHITE if (r, c) in white else SHADED for c in range(g.cols)] for r in range(g.rows))
    return Board(REMEMBERED_LENGTH, tuple(tuple(map(Square, row)) for row in grounds))


REMLEN_SHADED = Reduction(
    "remlen-shaded",
    INDUCED,
    shaded_board,
    "bijection",
    forward=lambda g, cycle: cycle,
    back=lambda g, solution: solution,
    size=lambda g: g.rows * g.cols,
)


def is_solvable(g: Graph) -> bool:
    board = shaded_board(g)
    return any(solves(board, loop) for loop in all_loops(g.rows, g.cols))


def has_hamiltonian_path(g: Graph) -> bool:
    def goes_on(here: Cell, left: Set[Cell]) -> bool:
        return not left or any(goes_on(v, left - {v}) for v in g.neighbours(here) if v in left)

    return any(goes_on(start, set(g.vertices) - {start}) for start in g.vertices)


def full_grid(g: Graph) -> GridGraph:
    """The bounding rectangle, with all its edges."""
    return GridGraph(g.rows, g.cols, frozenset(all_edges(g.rows, g.cols)))
