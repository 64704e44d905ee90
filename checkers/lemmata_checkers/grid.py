"""Cells, points and edges. Coordinates are (row, column), from 0 at the top left."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from enum import Enum
from typing import Any, NamedTuple, TypeVar

from lemmata_checkers.errors import BadInput

MAX_CELLS = 4_000_000

Node = TypeVar("Node", bound=Hashable)


class Side(Enum):
    """A side of a cell, or the heading that leaves by it."""

    N = (-1, 0)
    E = (0, 1)
    S = (1, 0)
    W = (0, -1)

    @property
    def opposite(self) -> "Side":
        return Side((-self.value[0], -self.value[1]))

    @property
    def clockwise(self) -> "Side":
        return Side((self.value[1], -self.value[0]))


class Cell(NamedTuple):
    """A square of a board, or a vertex of a grid graph."""

    row: int
    col: int

    def step(self, side: Side) -> "Cell":
        return Cell(self.row + side.value[0], self.col + side.value[1])

    def __str__(self) -> str:
        return f"{self.row},{self.col}"


class Point(NamedTuple):
    """A corner of cells. The point (r, c) is the top left corner of the cell (r, c)."""

    row: int
    col: int

    def __str__(self) -> str:
        return f"{self.row},{self.col}"


# Two adjacent cells, the smaller first: an edge of a graph, a segment of a loop, or a wall.
Edge = tuple[Cell, Cell]
Segments = frozenset[Edge]


class Violation(NamedTuple):
    """Which rule broke, and where."""

    rule: str
    message: str
    places: tuple[Cell | Point, ...] = ()


def as_violations(answer: Any, what: str) -> list[Violation]:
    """What a user's rule gave. A generator would otherwise pass for a list that is not empty."""
    listed = list(answer) if isinstance(answer, Iterable) else [answer]
    for item in listed:
        if not isinstance(item, Violation):
            raise BadInput(f"{what} gave {item!r:.40}; it should give a Violation for each fault")
    return listed


def edge(a: Cell, b: Cell) -> Edge:
    return (a, b) if a < b else (b, a)


def heading(start: Cell, end: Cell) -> Side:
    return Side((end.row - start.row, end.col - start.col))


def around(cell: Cell) -> tuple[Cell, ...]:
    """The four cells that share a side with this one, on the grid or not, in reading order."""
    r, c = cell
    return Cell(r - 1, c), Cell(r, c - 1), Cell(r, c + 1), Cell(r + 1, c)


def all_cells(rows: int, cols: int) -> list[Cell]:
    return [Cell(r, c) for r in range(rows) for c in range(cols)]


def all_edges(rows: int, cols: int) -> list[Edge]:
    pairs = ((a, b) for a in all_cells(rows, cols) for b in around(a)[2:])
    return [(a, b) for a, b in pairs if b.row < rows and b.col < cols]


def is_grid_edge(pair: Edge, rows: int, cols: int) -> bool:
    """Whether the pair is two adjacent cells of the grid, the smaller first."""
    (r1, c1), (r2, c2) = pair
    adjacent = (r2 - r1, c2 - c1) in ((0, 1), (1, 0))
    return adjacent and r1 >= 0 and c1 >= 0 and r2 < rows and c2 < cols


def check_size(rows: int, cols: int) -> None:
    """Refuse an empty or oversized grid. Call it before allocating anything of that size."""
    if rows < 1 or cols < 1:
        raise BadInput(f"a grid needs at least one row and one column, not {rows}x{cols}")
    if rows * cols > MAX_CELLS:
        raise BadInput(f"{rows}x{cols} is over the limit of {MAX_CELLS:,} cells")


def components(
    nodes: Iterable[Node], neighbours: Callable[[Node], Iterable[Node]]
) -> Iterator[frozenset[Node]]:
    """The connected components that hold these nodes, in the order of their first node."""
    seen: set[Node] = set()
    for first in nodes:
        if first in seen:
            continue
        seen.add(first)
        found = [first]
        for node in found:
            for other in neighbours(node):
                if other not in seen:
                    seen.add(other)
                    found.append(other)
        yield frozenset(found)
