"""The board of a loop puzzle, and the kind of puzzle that says what its solutions are."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Any

from lemmata_checkers.description import ANY, Description, Square, check_reusable
from lemmata_checkers.encoding.formula import Encoding
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import (
    Cell,
    Edge,
    Point,
    Segments,
    Violation,
    all_cells,
    all_edges,
    around,
    check_size,
    components,
    edge,
    is_grid_edge,
)
from lemmata_checkers.links import Link
from lemmata_checkers.loops import Loop, as_drawing, trace
from lemmata_checkers.puzzle import Puzzle, PuzzleKind

Region = frozenset[Cell]
Rule = Callable[["Board", Loop], Iterable[Violation]]


@dataclass(frozen=True, eq=False, repr=False)
class LoopKind(PuzzleKind):
    """A loop puzzle, written twice: as plain rules, and as a description. The two must agree."""

    name: str
    title: str
    rules: tuple[Rule, ...]  # each may take for granted that one closed loop is drawn
    description: Description
    grounds: str = "."  # the character of each ground; the first is the blank one
    numbered: str = ""  # the grounds that may carry a clue
    walled: bool = False
    clue_lengths: tuple[int, ...] = ()  # if any, each clue is a tuple of one of these lengths
    on_lines: bool = False  # the loop runs along grid lines; `description.py` says how
    link: Link | None = None  # how puzz.link lays it out
    # If the rules depend on the direction of travel: the ways round in which a solution works.
    directions: Callable[["Board", Loop], Iterable[str]] | None = None
    # How a picture shows a ground, a `wall`, a `clue` or a `missed` cell, if not as usual.
    looks: Mapping[str, str] = field(default_factory=dict)

    witness = Segments
    as_witness = staticmethod(as_drawing)

    def __post_init__(self) -> None:
        object.__setattr__(self, "instance", Board)
        if callable(self.rules):
            raise TypeError("`rules` is a list of functions; put a single one in brackets")
        object.__setattr__(self, "rules", tuple(self.rules))
        object.__setattr__(self, "clue_lengths", tuple(self.clue_lengths or ()))
        for name, argument in vars(self).items():
            check_reusable(name, argument)
        if self.on_lines and self.walled:
            raise BadInput(f"{self.title} runs along grid lines, so it can have no walls")
        if self.clue_lengths and self.description.numbered_regions:
            raise BadInput(f"a region of {self.title} can have only one number")

    def encode(self, instance: "Board", deadline: float | None = None) -> Encoding:
        from lemmata_checkers.encoding.loop import LoopEncoding

        return LoopEncoding(instance, deadline)

    def describe(self, instance: Any) -> str:
        full = f" (with every {self.node} to be visited)" * bool(instance.full)
        return "{}x{} {} puzzle{}".format(*instance.shape, self.title, full)

    @property
    def node(self) -> str:
        """What the loop passes through."""
        return "point" if self.on_lines else "cell"

    def check_square(self, square: Square) -> None:
        ground, clue = square
        if ground not in tuple(self.grounds):
            raise BadInput(f"{self.title} has no ground {ground!r}")
        if clue is None:
            return
        fits = len(clue) in self.clue_lengths if isinstance(clue, tuple) else not self.clue_lengths
        if ground not in self.numbered or not fits or min(square.numbers) < ANY:
            raise BadInput(f"{self.title} has no clue {clue} on the ground {ground!r}")


@dataclass(frozen=True)
class Board(Puzzle):
    """Rows of squares, and the walls between them."""

    kind: LoopKind
    squares: tuple[tuple[Square, ...], ...]
    walls: Segments = frozenset()
    full: bool = False  # a variant: the loop must visit every cell

    def __post_init__(self) -> None:
        object.__setattr__(self, "squares", tuple(map(tuple, self.squares)))
        walls = frozenset(edge(Cell(*a), Cell(*b)) for a, b in self.walls)
        object.__setattr__(self, "walls", walls)
        check_size(self.rows, self.cols if self.squares else 0)
        if any(len(row) != self.cols for row in self.squares):
            raise BadInput("the rows of a board must be equally long")
        for square in self.alphabet:
            self.kind.check_square(square)
        if self.kind.on_lines:
            last = {*self.squares[-1], *(row[-1] for row in self.squares)}
            if last != {Square(self.kind.grounds[0])}:
                raise BadInput("the last row and column of points have no face to hold a clue")
        if self.walls and not self.kind.walled:
            raise BadInput(f"{self.kind.title} has no walls")
        if not all(is_grid_edge(wall, self.rows, self.cols) for wall in self.walls):
            raise BadInput("a wall must lie between two adjacent cells of the board")
        if self.kind.description.numbered_regions:
            if stray := [cell for cell in self.clues if cell not in self.region_of]:
                raise BadInput(f"the clue at {min(stray)} lies in no region")
            for cell, clue in self.clues.items():
                if self.region_clues[self.region_of[cell]] != clue:
                    raise BadInput(f"the region of {cell} has two different clues")

    def violations(self, drawing: Segments) -> list[Violation]:
        rows, cols = self.rows, self.cols
        stray = sorted(pair for pair in drawing if not is_grid_edge(pair, rows, cols))
        if stray:
            return list(map(_no_segment, stray))
        loop, faults = trace(drawing)
        if faults:
            return self._at_nodes(faults)
        faults = [fault for rule in self.kind.rules for fault in rule(self, loop)]
        if self.full:
            faults += self._at_nodes(unvisited(self.cells, loop, self.kind.node))
        return faults

    def _at_nodes(self, faults: list[Violation]) -> list[Violation]:
        if not self.kind.on_lines:
            return faults
        return [f._replace(places=tuple(Point(*place) for place in f.places)) for f in faults]

    def covered(self) -> bool:
        """Whether the description speaks of this board."""
        if (covers := self.kind.description.covers) is None:
            return True
        edges = all_edges(self.rows, self.cols)
        pairs = {(self[a], self[b], (a, b) in self.walls) for a, b in edges}
        return (
            all(map(covers.square, self.alphabet))
            and all(covers.pair(a, b, wall) and covers.pair(b, a, wall) for a, b, wall in pairs)
            and all(covers.region(tuple(self[c] for c in sorted(r))) for r in self.regions)
        )

    def check_covered(self) -> None:
        if (covers := self.kind.description.covers) is not None and not self.covered():
            title = self.kind.title
            raise BadInput(f"the description of {title} covers only the boards {covers.text}")

    @property
    def problem(self) -> LoopKind:
        return self.kind

    @property
    def rows(self) -> int:  # type: ignore[override]
        return len(self.squares)

    @property
    def cols(self) -> int:  # type: ignore[override]
        return len(self.squares[0])

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows - self.kind.on_lines, self.cols - self.kind.on_lines

    def has(self, cell: tuple[int, int]) -> bool:
        return 0 <= cell[0] < len(self.squares) and 0 <= cell[1] < len(self.squares[0])

    @property
    def cells(self) -> list[Cell]:
        return all_cells(self.rows, self.cols)

    def __getitem__(self, cell: tuple[int, int]) -> Square:
        return self.squares[cell[0]][cell[1]]

    def neighbours(self, cell: Cell) -> list[Cell]:
        rows, cols = self.rows, self.cols
        return [c for c in around(cell) if 0 <= c.row < rows and 0 <= c.col < cols]

    @cached_property
    def alphabet(self) -> frozenset[Square]:
        """The different squares of the board."""
        return frozenset(chain.from_iterable(self.squares))

    @cached_property
    def clues(self) -> Mapping[Cell, Any]:
        return {
            Cell(r, c): square.clue
            for r, row in enumerate(self.squares)
            for c, square in enumerate(row)
            if square.clue is not None
        }

    @cached_property
    def regions(self) -> tuple[Region, ...]:
        """The sets of cells joined without crossing a wall, in the order of their first cells."""
        barred = self.kind.description.barred
        cells = {cell: cell for cell in self.cells if not barred(self[cell])}
        joined: dict[Cell, list[Cell]] = {cell: [] for cell in cells}
        for a in cells:
            # Plain pairs equal cells, and are much quicker to make.
            for b in cells.get((a.row, a.col + 1)), cells.get((a.row + 1, a.col)):  # type: ignore[call-overload]
                if b is not None and (a, b) not in self.walls:
                    joined[a].append(b)
                    joined[b].append(a)
        return tuple(components(cells, joined.__getitem__))

    @cached_property
    def region_of(self) -> Mapping[Cell, Region]:
        return {cell: region for region in self.regions for cell in region}

    @cached_property
    def region_clues(self) -> Mapping[Region, int]:
        return {self.region_of[cell]: clue for cell, clue in self.clues.items()}

    @property
    def numbers(self) -> frozenset[int]:
        """What the automaton is built for: the clues that a loop on this board could meet."""
        size = self.rows * self.cols
        return frozenset(n for square in self.alphabet for n in square.numbers if 1 <= n <= size)

    def reads(self, cell: Cell) -> Square:
        """The square as the automaton reads it."""
        if self.kind.description.numbered_regions and cell in self.region_of:
            return Square(self[cell].ground, self.region_clues.get(self.region_of[cell]))
        return self[cell]


def _no_segment(pair: Edge) -> Violation:
    """Some files also shade what the loop misses. Their reader pairs a wrong cell with itself."""
    if pair[0] == pair[1]:
        return Violation("shading", "a cell is shaded just if the loop misses it", pair[:1])
    return Violation("off-board", "this is no segment of the board", pair)


def unvisited(cells: Iterable[Cell], loop: Loop, what: str) -> list[Violation]:
    """A violation for each of these cells that the loop misses."""
    visited = set(loop)
    message = f"the loop misses this {what}"
    return [Violation("unvisited", message, (cell,)) for cell in cells if cell not in visited]


def no_crossing(board: Board, loop: Loop) -> Iterable[Violation]:
    """The loop crosses itself nowhere."""
    seen = set()
    for cell in loop:
        if cell in seen:
            yield Violation("crossing", "the loop crosses itself", (cell,))
        seen.add(cell)
