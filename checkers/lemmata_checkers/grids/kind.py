"""A kind of grid puzzle, and its boards."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from itertools import chain, product
from typing import Any

from lemmata_checkers.constraints import System
from lemmata_checkers.constraints.system import SHAPE
from lemmata_checkers.description import check_reusable
from lemmata_checkers.encoding.formula import Encoding
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import Cell, Point, Violation, as_violations, check_size
from lemmata_checkers.grids.overall import WholeView
from lemmata_checkers.grids.places import UNDECIDED, Marks, Places, place_text
from lemmata_checkers.grids.view import BoardView, Clue
from lemmata_checkers.links import Link
from lemmata_checkers.puzzle import Puzzle, PuzzleKind

# In a drawing, `~` is no cell, `_` is an undecided one, and the others belong to the file.
RESERVED = "0123456789~_:/() "


@dataclass(frozen=True, eq=False, repr=False)
class GridKind(PuzzleKind):
    """A puzzle in which each cell, edge or point takes a value, stated by constraints.

    The first symbol is a blank cell, and the marks stand for the values from 0. Each of `at_cell`,
    `at_point` and `overall` yields constraints. Plain `rules` may stand beside them or alone.
    """

    name: str
    title: str = ""
    _: KW_ONLY
    symbols: str = "."
    numbers: range = range(0)
    marks: str = ".#"
    on: str = "cells"
    frame: bool = False  # whether the edges or points on the board's outline take values too
    # The values of a blank cell, an edge or a point; or a function from a cell's clue to them.
    values: Sequence[int] | Callable[[Any], Iterable[int]] | None = None
    at_cell: Callable[[BoardView, Cell], Iterable[Any]] | None = None
    at_point: Callable[[BoardView, Point], Iterable[Any]] | None = None
    overall: Callable[[WholeView], Iterable[Any]] | None = None
    nonempty: bool = False  # whether an answer needs at least one value that is not 0
    rules: Sequence[Callable[["GridBoard", Marks], Iterable[Violation]]] = ()
    # What symbols become in a quarter turn clockwise, and in a mirror that swaps left and right.
    turned: Mapping[str, str] = field(default_factory=dict)
    mirrored: Mapping[str, str] = field(default_factory=dict)
    link: Link | None = None

    witness = Marks

    def __post_init__(self) -> None:
        object.__setattr__(self, "instance", GridBoard)
        object.__setattr__(self, "title", self.title or self.name)
        if not callable(self.rules):
            object.__setattr__(self, "rules", tuple(self.rules or ()))
        if self.values is not None and not callable(self.values):
            object.__setattr__(self, "values", tuple(self.values))
        object.__setattr__(self, "turned", dict(self.turned or {}))
        object.__setattr__(self, "mirrored", dict(self.mirrored or {}))
        for name, argument in vars(self).items():
            check_reusable(name, argument)
        object.__setattr__(self, "stated_twice", bool(self.rules) and self.stated)
        if not isinstance(self.name, str) or not self.name or not isinstance(self.numbers, range):
            raise TypeError("a grid puzzle needs a name first, and its `numbers` are a range")
        if self.on not in [places.value for places in Places]:
            raise TypeError('`on` is "cells", "edges" or "points"')
        negative = self.numbers and min(self.numbers[0], self.numbers[-1]) < 0
        if not self.symbols or set(self.symbols) & set(RESERVED) or negative:
            raise TypeError(
                f"a puzzle needs a blank symbol, none of {RESERVED!r}, and no number below 0"
            )
        if len(self.marks) < 2 or len(set(self.marks) - {" ", "~"}) < len(self.marks):
            raise TypeError("`marks` is one character for each value, from 0, as in '.#'")
        if callable(self.values) and self.on != "cells":
            raise TypeError("only values on cells can depend on a clue; list the values instead")
        if callable(self.rules) or not (self.stated or self.rules):
            raise TypeError("give `at_cell`, `at_point` or `overall`, or a list of `rules`")
        for clue in chain(*self.turned.items(), *self.mirrored.items()):
            if not self.allows(clue):
                raise TypeError(f"`turned` or `mirrored` names {clue!r:.20}, which is no clue")

    @cached_property
    def places(self) -> Places:
        return Places(self.on)

    @property
    def stated(self) -> bool:
        """Whether it has constraints."""
        return bool(self.at_cell or self.at_point or self.overall)

    @cached_property
    def tested(self) -> bool:
        """Whether it is shipped, so that the tests have compared its rules and constraints."""
        from lemmata_checkers.puzzles.cells import GRID_KINDS, slant

        return GRID_KINDS.get(self.name) is self or self is slant.SLANT_GRID

    @property
    def needs_comparing(self) -> bool:
        """Whether it has both plain rules and constraints, and no test has compared them."""
        return self.stated_twice and not self.tested

    def allows(self, clue: Any) -> bool:
        if type(clue) is int:
            return clue in self.numbers
        return type(clue) is str and len(clue) == 1 and clue in self.symbols

    def values_at(self, clue: Clue) -> tuple[int, ...]:
        """The values of a cell with this clue. An edge or a point has those of a blank cell."""
        if callable(self.values):
            found = tuple(self.values(clue))
        elif clue != self.symbols[0]:
            return (0,)
        else:
            found = tuple(range(len(self.marks)) if self.values is None else self.values)
        if not found or not set(found) <= set(range(len(self.marks))):
            raise BadInput(f"the values of {self.title} must be among 0 to {len(self.marks) - 1}")
        return tuple(dict.fromkeys(map(int, found)))

    def as_witness(self, written: Any, /) -> Marks:
        """A mapping from places to values, or the places that are 1."""
        values = written if isinstance(written, Mapping) else dict.fromkeys(written, 1)
        if not all(self.places.fits(place) and int(x) == x for place, x in values.items()):
            raise TypeError(f"an answer gives whole numbers to {self.on}")
        return Marks(values)

    def system(self, instance: "GridBoard") -> System | None:
        return instance.system if self.stated else None

    def candidates(self, instance: "GridBoard") -> Iterator[Marks] | None:  # type: ignore[override]
        return None if self.stated else instance.fillings()

    def values_of(self, instance: "GridBoard", witness: Marks) -> dict[Any, int]:
        return dict.fromkeys(instance.system.ranges, 0) | dict(witness.items())

    def witness_of(self, instance: Any, values: dict[Any, Any]) -> Marks:
        return Marks(values)

    def encode(self, instance: Any, deadline: float | None = None) -> Encoding | None:
        return super().encode(instance, deadline) if self.agrees else None

    @cached_property
    def agrees(self) -> bool:
        """True, or else it raises BadInput: rules and constraints agree on some small boards."""
        from lemmata_checkers.grids.agreement import compare

        if self.needs_comparing:
            compare(self)
        return True

    def board(self, drawing: str) -> "GridBoard":
        from lemmata_checkers.grids.text import read_grid

        return read_grid(self, drawing)[0]


@dataclass(frozen=True)
class GridBoard(Puzzle):
    """Rows of clues. Where the clue is None there is no cell, so a board may have any shape."""

    kind: GridKind
    grid: tuple[tuple[int | str | None, ...], ...]

    # Plain rules may ask for neighbours as constraints do.
    around, ring = staticmethod(BoardView.around), staticmethod(BoardView.ring)
    sides, corners = staticmethod(BoardView.sides), staticmethod(BoardView.corners)
    cells_at, edges_at = staticmethod(BoardView.cells_at), staticmethod(BoardView.edges_at)

    def __post_init__(self) -> None:
        object.__setattr__(self, "grid", tuple(map(tuple, self.grid)))
        check_size(self.rows, self.cols if self.grid else 0)
        if any(len(row) != self.cols for row in self.grid):
            raise BadInput("the rows of a board must be equally long")
        for _, clue in {(type(clue), clue) for row in self.grid for clue in row}:
            if clue is not None and not self.kind.allows(clue):
                raise BadInput(f"{self.kind.title} has no clue {clue!r:.20}")

    @property
    def problem(self) -> GridKind:
        return self.kind

    @property
    def rows(self) -> int:  # type: ignore[override]
        return len(self.grid)

    @property
    def cols(self) -> int:  # type: ignore[override]
        return len(self.grid[0])

    @property
    def shape(self) -> tuple[int, int]:
        """In cells, also where the clues stand on points."""
        fewer = self.kind.places is Places.SQUARES
        return self.rows - fewer, self.cols - fewer

    @cached_property
    def clues(self) -> Mapping[Cell, int | str]:
        """Each cell of the board with its clue, which may be the blank."""
        rows = enumerate(self.grid)
        return {Cell(r, c): x for r, row in rows for c, x in enumerate(row) if x is not None}

    @property
    def cells(self) -> list[Cell]:
        return list(self.clues)

    def __getitem__(self, cell: Any) -> Clue:
        return self.clues.get(cell)

    def __contains__(self, cell: Any) -> bool:
        return cell in self.clues

    def __iter__(self) -> Iterator[Cell]:
        return iter(self.clues)

    @cached_property
    def ranges(self) -> Mapping[Any, tuple[int, ...]]:
        from lemmata_checkers.grids.statement import own_ranges

        return own_ranges(self)

    @cached_property
    def system(self) -> System:
        from lemmata_checkers.grids.statement import system_of

        return system_of(self)[0]

    def fillings(self) -> Iterator[Marks]:
        """Every way to give the places values, whatever the rules say."""
        every = product(*self.ranges.values())
        return (Marks(dict(zip(self.ranges, values, strict=True))) for values in every)

    def violations(self, drawing: Any) -> list[Violation]:
        kind, ranges = self.kind, self.ranges
        marks = drawing if isinstance(drawing, Marks) else kind.as_witness(drawing)
        if stray := [place for place in marks if place not in ranges]:
            return [Violation(SHAPE, f"nothing can be drawn at {place_text(stray[0])}")]
        if wrong := [place for place, allowed in ranges.items() if marks[place] not in allowed]:
            return [_out_of_range(place, marks[place]) for place in wrong]
        if kind.nonempty and len(marks) == 0:
            return [Violation("empty", "nothing is drawn")]
        if kind.rules:
            faults = []
            for rule in kind.rules:
                name = getattr(rule, "__name__", "with no name")
                faults += as_violations(rule(self, marks), f"the rule {name}")
            return faults
        return self.system.broken(kind.values_of(self, marks))


def shown(place: Any) -> tuple[Any, ...]:
    """An edge is shown by its two cells."""
    return tuple(place) if isinstance(place[0], tuple) else (place,)


def _out_of_range(place: Any, value: int) -> Violation:
    message = "nothing is drawn here" if value in (0, UNDECIDED) else "this cannot be drawn here"
    return Violation(SHAPE, message, shown(place))
