"""Section 2: the two classes of points, and the trees that a solution draws in them.

The paper's n and m count points, so a board has n = rows + 1 and m = cols + 1.
"""

from collections.abc import Iterable, Iterator
from itertools import product

from lemmata_checkers.description import ANY
from lemmata_checkers.grid import Cell, Point
from lemmata_checkers.puzzles.slant import (
    Diagonal,
    Diagonals,
    Forest,
    Slant,
    cell_of,
    cycle_closers,
    diagonals,
    touching,
)

EVEN, ODD = 0, 1


def parity(point: Point) -> int:
    return (point.row + point.col) % 2


def points(board: Slant) -> list[Point]:
    return [Point(r, c) for r in range(board.rows + 1) for c in range(board.cols + 1)]


def on_boundary(board: Slant, point: Point) -> bool:
    return point.row in (0, board.rows) or point.col in (0, board.cols)


def numbers(board: Slant) -> dict[Point, int]:
    """The clues that demand something: all but `?`."""
    return {point: clue for point, clue in board.clues.items() if clue != ANY}


def other(diagonal: Diagonal) -> Diagonal:
    """The diagonal that crosses this one."""
    falling, rising = diagonals(cell_of(diagonal))
    return rising if diagonal == falling else falling


def star(board: Slant, point: Point) -> list[Diagonal]:
    """The diagonals that could end at this point."""
    return [touching(cell, point) for cell in board.cells_at(point)]


def empty_cells(board: Slant, drawn: Diagonals) -> list[Cell]:
    filled = set(map(cell_of, drawn))
    return [cell for cell in board.cells if cell not in filled]


def fillings(board: Slant, drawn: Diagonals = frozenset()) -> Iterator[Diagonals]:
    """Every way to fill the empty cells, legal or not."""
    return map(drawn.union, product(*map(diagonals, empty_cells(board, drawn))))


def is_partial(board: Slant, drawn: Iterable[Diagonal]) -> bool:
    """Whether these are diagonals of the board's cells, and at most one of each cell."""
    filled = set()
    for diagonal in drawn:
        cell = cell_of(diagonal)
        on_board = 0 <= cell.row < board.rows and 0 <= cell.col < board.cols
        if not on_board or diagonal not in diagonals(cell) or cell in filled:
            return False
        filled.add(cell)
    return True


def acyclic(drawn: Iterable[Diagonal]) -> bool:
    return not cycle_closers(drawn)


def joined_by(lines: Iterable[Diagonal]) -> Forest:
    forest = Forest()
    for line in lines:
        forest.add(line)
    return forest


def trees(nodes: Iterable[Point], lines: Iterable[Diagonal]) -> list[list[Point]]:
    """These points, grouped by what the lines join. A point that no line touches is a tree too."""
    forest = joined_by(lines)
    found: dict[Point, list[Point]] = {}
    for point in nodes:
        found.setdefault(forest.root(point), []).append(point)
    return list(found.values())


def is_spanning_tree(nodes: list[Point], lines: list[Diagonal]) -> bool:
    return len(lines) == len(nodes) - 1 and len(trees(nodes, lines)) == 1


def in_class(kind: int, drawn: Iterable[Diagonal]) -> list[Diagonal]:
    return [diagonal for diagonal in drawn if parity(diagonal[0]) == kind]


def turned(point: Point) -> tuple[int, int]:
    """The point's place in its class's square grid, once the board is turned by 45 degrees."""
    return (point.row + point.col) // 2, (point.row - point.col) // 2


def edge_bounds(kind: int, n: int, m: int) -> tuple[int, int]:
    """The fewest and the most diagonals that a solution has in this class."""
    up = 1 if kind == EVEN else 0
    return ((n - 2) * (m - 2) + up) // 2, (n * m + up) // 2 - 1


def degree_sum(n: int, m: int) -> int:
    """Each cell's diagonal has two ends."""
    return 2 * (n - 1) * (m - 1)


def average_degree(n: int, m: int) -> tuple[int, int]:
    """The numerator and the denominator of 2 - 2(n+m-1)/(nm)."""
    return 2 * n * m - 2 * (n + m - 1), n * m
