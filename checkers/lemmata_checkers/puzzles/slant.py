"""Slant. Each cell holds one diagonal, a clue counts those at its point, and they form no cycle.

`rows` and `cols` count cells, so there is one more point each way.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, product

from lemmata_checkers.description import ANY
from lemmata_checkers.encoding.formula import Encoding
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import Cell, Point, Violation, all_cells, check_size
from lemmata_checkers.links import CellTokens, Link, Numbers, marks
from lemmata_checkers.loops import as_drawing
from lemmata_checkers.puzzle import Puzzle, PuzzleKind

# Two opposite corners of a cell, the upper first.
Diagonal = tuple[Point, Point]
Diagonals = frozenset[Diagonal]


@dataclass(frozen=True)
class Slant(Puzzle):
    """Only the clues are stored, so a board may be far too large to draw on."""

    rows: int
    cols: int
    clues: Mapping[Point, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        object.__setattr__(self, "clues", {Point(*p): k for p, k in sorted(self.clues.items())})
        check_size(min(self.rows, 1), min(self.cols, 1))
        for point, clue in self.clues.items():
            if not (0 <= point.row <= self.rows and 0 <= point.col <= self.cols):
                raise BadInput(f"the point {point} is not on a {self.rows}x{self.cols} board")
            if not ANY <= clue <= 4:
                raise BadInput(f"the clue at {point} is {clue}; Slant's clues are 0 to 4, or ?")

    def __hash__(self) -> int:
        return hash((self.rows, self.cols, *self.clues.items()))

    @property
    def problem(self) -> "SlantKind":
        return SLANT

    def violations(self, drawing: Diagonals) -> list[Violation]:
        rules = (no_cycle, clues_met, one_diagonal_a_cell)
        return [fault for rule in rules for fault in rule(self, drawing)]

    @property
    def cells(self) -> list[Cell]:
        check_size(self.rows, self.cols)
        return all_cells(self.rows, self.cols)

    def cells_at(self, point: Point) -> list[Cell]:
        """The cells that have this point as a corner."""
        near = (Cell(point.row - dr, point.col - dc) for dr in (1, 0) for dc in (1, 0))
        return [c for c in near if 0 <= c.row < self.rows and 0 <= c.col < self.cols]


class SlantKind(PuzzleKind):
    witness = Diagonals
    as_witness = staticmethod(as_drawing)
    link = Link(
        "gokigen",
        (Numbers(packed=True, unpacked_by="d"),),
        (CellTokens(largest=4), marks(answers={"1": 0, "2": 1})),
        points=True,
    )

    def __init__(self) -> None:
        self.name, self.title, self.instance = "slant", "Slant", Slant

    def violations(self, instance: Puzzle, witness: Diagonals) -> list[Violation]:
        # A short certificate may name a vast board, whose empty cells are too many to list.
        if len(witness) != instance.rows * instance.cols:
            return [Violation("empty-cell", "it does not have one diagonal for each cell")]
        return instance.violations(witness)

    def encode(self, instance: Slant, deadline: float | None = None) -> Encoding:
        from lemmata_checkers.encoding.slant import SlantEncoding

        return SlantEncoding(instance, deadline)


SLANT = SlantKind()
# The tables in which it is looked up: by its id on puzz.link, and by its name.
BY_ID = {SLANT.link.name: SLANT}
PROBLEMS = {SLANT.name: SLANT}


@lru_cache(4096)
def diagonals(cell: Cell) -> tuple[Diagonal, Diagonal]:
    r"""The cell's `\` and its `/`."""
    r, c = cell
    return (Point(r, c), Point(r + 1, c + 1)), (Point(r, c + 1), Point(r + 1, c))


def cell_of(diagonal: Diagonal) -> Cell:
    upper, lower = diagonal
    return Cell(upper.row, min(upper.col, lower.col))


def touching(cell: Cell, corner: Point) -> Diagonal:
    """The diagonal of the cell that ends at this corner."""
    falling, rising = diagonals(cell)
    return falling if corner in falling else rising


class Forest:
    """Which points the diagonals so far have joined (union-find with path halving)."""

    def __init__(self) -> None:
        self._parent: dict[Point, Point] = {}

    def root(self, point: Point) -> Point:
        parent = self._parent
        while point in parent:
            above = parent[point]
            parent[point] = parent.get(above, above)
            point = parent[point]
        return point

    def add(self, diagonal: Diagonal) -> bool:
        """Join the two ends. False if they were joined already: the diagonal closes a cycle."""
        a, b = self.root(diagonal[0]), self.root(diagonal[1])
        if a != b:
            self._parent[b] = a
        return a != b


def cycle_closers(drawing: Iterable[Diagonal]) -> list[Diagonal]:
    """The diagonals that close a cycle with the ones before them."""
    forest = Forest()
    return [diagonal for diagonal in drawing if not forest.add(diagonal)]


def no_cycle(board: Slant, drawing: Diagonals) -> Iterator[Violation]:
    # The order only decides which cells are blamed, and sorting takes longer than the test.
    for diagonal in cycle_closers(drawing) and cycle_closers(sorted(drawing)):
        yield Violation("cycle", "this cell's diagonal closes a cycle", (cell_of(diagonal),))


def clues_met(board: Slant, drawing: Diagonals) -> Iterator[Violation]:
    degree = Counter(chain.from_iterable(drawing))
    for point, clue in board.clues.items():
        if clue not in (ANY, degree[point]):
            yield Violation("clue", f"this {clue} has degree {degree[point]}", (point,))


def one_diagonal_a_cell(board: Slant, drawing: Diagonals) -> Iterator[Violation]:
    check_size(board.rows, board.cols)
    placed = 0
    for r, c in product(range(board.rows), range(board.cols)):
        # Plain pairs equal points, and are much quicker to make.
        drawn = (((r, c), (r + 1, c + 1)) in drawing) + (((r, c + 1), (r + 1, c)) in drawing)
        placed += drawn
        if drawn == 0:
            yield Violation("empty-cell", "this cell has no diagonal", (Cell(r, c),))
        if drawn == 2:
            yield Violation("two-diagonals", "this cell has both diagonals", (Cell(r, c),))
    if placed != len(drawing):
        yield Violation("off-board", "the drawing holds something that is no diagonal of a cell")
