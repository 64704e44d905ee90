"""What a puzzle's rules see of a board. The same rules then serve for a fragment of one.

Every answer about an unseen cell is either a free variable or the exception `Unseen`, which drops
what the rule has not yet yielded. So whatever a rule yields on a fragment holds on every board that
holds the fragment, with each free variable given its true value.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from lemmata_checkers.constraints import Is
from lemmata_checkers.constraints.conditions import Condition
from lemmata_checkers.constraints.local import Group
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import Cell, Edge, Point, Side, around, edge

Clue = int | str | None  # None is off the board
# What a view finds at a cell that it cannot see.
UNSEEN = "unseen"
# So many cells in a row that are off the board are read only by a rule that never ends.
MAX_MISSES = 1_000_000
COMPASS = {Side.N: "north", Side.E: "east", Side.S: "south", Side.W: "west"}


class Unseen(BaseException):
    """A rule read an unseen cell. As no Exception, it passes the rule's own `except` clauses."""


@dataclass(frozen=True)
class Outside:
    """A variable of the values 0 and 1 for a fact that is out of sight."""

    what: str
    cell: Cell | None = None
    detail: Hashable = None

    def __str__(self) -> str:
        return self.what if self.cell is None else f"{self.what} {self.cell}"


@dataclass(frozen=True, eq=False)
class PlaceGroup(Group):
    """Places to count, which may go on out of sight. It counts those that are 1."""

    seen: tuple[Any, ...]
    rest: Outside | None = None
    values: tuple[int, ...] = (1,)
    # Edges or points on the outline of what is seen. They are 0 if they are no place of the board.
    outline: frozenset[Any] = frozenset()

    def where(self, *values: int) -> "PlaceGroup":
        """The same places, counting those with one of these values."""
        return replace(self, values=values)

    def members(self, enough: int) -> Iterable[Condition]:
        uncounted = self.outline if 0 in self.values else ()
        yield from (Is(place, *self.values) for place in self.seen if place not in uncounted)
        if rest := self.rest:
            # The variable numbered i says that more than i of the unseen places count.
            details = ((rest.detail, self.values, i) for i in range(enough))
            yield from (Outside(rest.what, rest.cell, detail) for detail in details)

    def __iter__(self) -> Iterator[Any]:
        yield from (place for place in self.seen if place not in self.outline)
        if self.rest:
            raise Unseen


class BoardView:
    """A place that is off the board, or that can hold no value, has the value 0."""

    def __init__(self, look: Callable[[Cell], Clue], blank: str, open: bool = False) -> None:
        self._look, self._blank, self._misses = look, blank, 0
        self.open = open  # whether this is a fragment whose surroundings are unseen

    def __getitem__(self, cell: Any) -> Clue:
        """A number, a symbol, or None off the board."""
        if (clue := self._look(cell)) is UNSEEN:
            raise Unseen
        self._misses = self._misses + 1 if clue is None else 0
        if self._misses > MAX_MISSES:
            raise BadInput("a rule reads on and on beyond the board, where board[cell] is None")
        return clue

    def __contains__(self, cell: Any) -> bool:
        return self[cell] is not None

    def __iter__(self) -> Iterator[Cell]:
        raise TypeError("a rule cannot loop over the board; use rays, or an `overall` rule")

    def has(self, cell: Any, *clues: Clue) -> Condition:
        """The condition that the cell has one of these clues or, given none, is on the board."""
        if (clue := self._look(cell)) is UNSEEN:
            return Outside("the clue at", Cell(*cell), clues)
        return clue in clues if clues else clue is not None

    def ray(self, cell: Cell, way: Side | tuple[int, int], through: Any = None) -> PlaceGroup:
        """The cells beyond this one, while their clue is blank, or is among `through`."""
        dr, dc = way.value if isinstance(way, Side) else way
        if not (dr or dc):
            raise BadInput("a ray needs a direction")
        passed, seen = self._passed(through), list[Cell]()
        while (clue := self._look(cell := Cell(cell[0] + dr, cell[1] + dc))) is not UNSEEN:
            if clue is None or clue not in passed:
                return PlaceGroup(tuple(seen))
            seen.append(cell)
        heading = next((name for s, name in COMPASS.items() if s.value == (dr, dc)), f"{dr},{dc}")
        return PlaceGroup(tuple(seen), Outside(f"the ray {heading} from", cell, passed))

    def _passed(self, through: Any) -> tuple[Clue, ...]:
        """The clues that a ray passes, the blank first."""
        return tuple(dict.fromkeys((self._blank, *(through or ()))))

    def rays(self, cell: Cell, through: Any = None) -> list[PlaceGroup]:
        return [self.ray(cell, side, through) for side in Side]

    around = staticmethod(around)

    @staticmethod
    def ring(cell: Cell) -> list[Cell]:
        """The eight cells round this one."""
        r, c = cell
        return [Cell(r + dr, c + dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1) if dr or dc]

    @staticmethod
    def sides(cell: Cell) -> list[Edge]:
        return [edge(cell, other) for other in around(cell)]

    @staticmethod
    def corners(cell: Cell) -> list[Point]:
        return [Point(cell.row + dr, cell.col + dc) for dr in (0, 1) for dc in (0, 1)]

    @staticmethod
    def cells_at(point: Point) -> list[Cell]:
        """The four cells round a point, clockwise from the top left."""
        r, c = point
        return [Cell(r - 1, c - 1), Cell(r - 1, c), Cell(r, c), Cell(r, c - 1)]

    @staticmethod
    def edges_at(point: Point) -> list[Edge]:
        """The four edges that meet at a point, clockwise from the one above it."""
        cells = BoardView.cells_at(point)
        return [edge(cells[i], cells[(i + 1) % 4]) for i in range(4)]
