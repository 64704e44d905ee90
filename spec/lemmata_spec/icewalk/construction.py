"""Section 2.1: each vertex becomes a dry 1, and every other cell is ice.

As in the paper, the graph has r rows and c columns, and the vertex (i, j) lies in the h-th
horizontal component of its row and the v-th vertical component of its column.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import pairwise

from lemmata_checkers.board import Board
from lemmata_checkers.description import Square
from lemmata_checkers.graphs import GridGraph
from lemmata_checkers.grid import Cell, Edge, Segments, check_size, edge
from lemmata_checkers.loops import segments_of, trace
from lemmata_checkers.puzzles.icewalk import DRY, ICE, ICE_WALK
from lemmata_spec.hamiltonian import MAX_DEGREE_3, Source
from lemmata_spec.reduction import Reduction


def horizontal_index(g: GridGraph, vertex: Cell) -> int:
    """h: each edge that is missing to the left of the vertex begins a new component."""
    i, j = vertex
    return sum(((i, k), (i, k + 1)) not in g.edges for k in range(j))


def vertical_index(g: GridGraph, vertex: Cell) -> int:
    """v: the same, for the edges above it."""
    i, j = vertex
    return sum(((k, j), (k + 1, j)) not in g.edges for k in range(i))


@dataclass(frozen=True)
class Layout:
    """Where the dry cells go. The four formulas are plain arithmetic, so they run on symbols."""

    x: Callable[[int, int, int], int]  # of r, j and v
    y: Callable[[int, int, int], int]  # of c, i and h
    width: Callable[[int, int], int]  # of r and c
    height: Callable[[int, int], int]

    def dry_cells(self, g: GridGraph) -> Mapping[Cell, Cell]:
        """The cell of each vertex. The paper's (X, Y) becomes (row, column) here, and only here."""
        return {
            vertex: Cell(
                row=self.y(g.cols, vertex.row, horizontal_index(g, vertex)),
                col=self.x(g.rows, vertex.col, vertical_index(g, vertex)),
            )
            for vertex in g.vertices
        }

    def board(self, g: GridGraph) -> Board:
        height, width = self.height(g.rows, g.cols), self.width(g.rows, g.cols)
        check_size(height, width)
        ice, one = Square(ICE), Square(DRY, 1)
        squares = [[ice] * width for _ in range(height)]
        for row, col in self.dry_cells(g).values():
            squares[row][col] = one
        return Board(ICE_WALK, tuple(map(tuple, squares)))

    def forward(self, g: GridGraph, cycle: Segments) -> Segments:
        """Replace each edge by the straight track between its dry cells."""
        dry = self.dry_cells(g)
        return frozenset(segment for a, b in cycle for segment in track(dry[a], dry[b]))

    def back(self, g: GridGraph, solution: Segments) -> Segments:
        """Cut the loop at its dry cells, and replace each piece by the pair of their vertices."""
        vertex_at = {cell: vertex for vertex, cell in self.dry_cells(g).items()}
        loop, _ = trace(solution)
        return segments_of([vertex_at[cell] for cell in loop if cell in vertex_at])

    def area(self, g: GridGraph) -> int:
        return self.height(g.rows, g.cols) * self.width(g.rows, g.cols)

    def reduction(self, name: str, source: Source = MAX_DEGREE_3) -> Reduction:
        return Reduction(name, source, self.board, "bijection", self.forward, self.back, self.area)


def track(a: Cell, b: Cell) -> list[Edge]:
    """The segments from one cell to another in its row or column. There are none otherwise."""
    a, b = edge(a, b)
    if a.row == b.row:
        return list(pairwise(Cell(a.row, col) for col in range(a.col, b.col + 1)))
    if a.col == b.col:
        return list(pairwise(Cell(row, a.col) for row in range(a.row, b.row + 1)))
    return []


# As in the paper.
PRINTED = Layout(
    x=lambda r, j, v: j * (2 * r + 1) + 2 * v + 1,
    y=lambda c, i, h: i * (2 * c + 1) + 2 * h + 1,
    width=lambda r, c: c * (2 * r + 1),
    height=lambda r, c: r * (2 * c + 1),
)

# Ours: about a quarter of the area.
COMPACT = Layout(
    x=lambda r, j, v: j * (r + 1) + v,
    y=lambda c, i, h: i * (c + 1) + h,
    width=lambda r, c: c * (r + 1) - 1,
    height=lambda r, c: r * (c + 1) - 1,
)

ICEWALK = PRINTED.reduction("icewalk")
ICEWALK_COMPACT = COMPACT.reduction("icewalk-compact")
