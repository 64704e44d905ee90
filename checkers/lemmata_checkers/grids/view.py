"""What a puzzle's rules see of a board. The same rules then serve for a fragment of one.

Every answer about an unseen cell is either a free variable or the exception `Unseen`, which drops
what the rule has not yet yielded. So whatever a rule yields on a fragment holds on every board that
holds the fragment, with each free variable given its true value.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from numbers import Number
from typing import Any

from lemmata_checkers.constraints import Is
from lemmata_checkers.constraints.conditions import Condition, listed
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


def check_values(values: Iterable[Any]) -> None:
    """A number beyond the marks passes, since a rule may well ask about `value + 1`."""
    for value in values:
        if type(value) is not int and not isinstance(value, Number):
            raise BadInput(
                f"a rule takes {value!r:.40} for a value; values are numbers, "
                "from 0 for the first of the `marks`"
            )


@dataclass(frozen=True, eq=False)
class PlaceGroup(Group):
    """Places to count, which may go on out of sight. It counts those that are 1."""

    seen: tuple[Any, ...]
    rest: Outside | None = None
    values: tuple[int, ...] = ()  # those that `where` was given
    # Edges or points on the outline of what is seen. They are 0 if they are no place of the board.
    outline: frozenset[Any] = frozenset()

    def where(self, value: int, *more: int) -> "PlaceGroup":
        """The same places, counting those with one of these values."""
        check_values(values := (value, *more))
        return replace(self, values=values)

    def members(self, enough: int) -> Iterable[Condition]:
        values = self.values or (1,)
        uncounted = self.outline if 0 in values else ()
        yield from (Is(place, *values) for place in self.seen if place not in uncounted)
        if rest := self.rest:
            # The variable numbered i says that more than i of the unseen places count.
            details = ((rest.detail, values, i) for i in range(enough))
            yield from (Outside(rest.what, rest.cell, detail) for detail in details)

    def __iter__(self) -> Iterator[Any]:
        """The places or, after `where`, the condition that each has one of the values."""
        places = (place for place in self.seen if place not in self.outline)
        yield from (Is(place, *self.values) for place in places) if self.values else places
        if self.rest:
            raise Unseen

    def __contains__(self, place: Any) -> bool:
        if self.values:
            raise BadInput("`in` cannot tell what value a place has; write Is(place, value)")
        return place in iter(self)


class BoardView:
    """A place that is off the board, or that can hold no value, has the value 0.

    `symbols` and `numbers` are the puzzle's clues. The first symbol is the blank.
    """

    def __init__(
        self,
        look: Callable[[Cell], Clue],
        symbols: str,
        numbers: range = range(0),
        open: bool = False,
    ) -> None:
        self._look, self._blank, self._misses = look, symbols[0], 0
        self._symbols, self._numbers = tuple(symbols), numbers
        self.open = open  # whether this is a fragment whose surroundings are unseen

    def __getitem__(self, cell: Any) -> Clue:
        """A number, a symbol, or None off the board."""
        self._check(cell)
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
        self._check(cell, clues)
        if (clue := self._look(cell)) is UNSEEN:
            return Outside("the clue at", Cell(*cell), clues)
        return clue in clues if clues else clue is not None

    def _check(self, cell: Any, clues: tuple[Clue, ...] = ()) -> None:
        """Refuse a question that makes sense on no board. Any number does, if some are clues."""
        if type(cell) is Is:
            raise BadInput("`where` gives conditions, not cells; to get the cells, leave it out")
        for clue in clues:
            if clue in self._symbols or clue is None:
                continue
            if not (self._numbers and isinstance(clue, Number)):
                known = ", ".join(map(repr, self._symbols)) + " and numbers" * bool(self._numbers)
                raise BadInput(f"a rule asks for the clue {clue!r:.40}, but the clues are {known}")

    def ray(self, cell: Cell, way: Side | tuple[int, int], through: Any = None) -> PlaceGroup:
        """The cells beyond this one, while their clue is blank, or is among `through`."""
        dr, dc = way.value if isinstance(way, Side) else way
        if not (dr or dc):
            raise BadInput("a ray needs a direction")
        passed, seen = self._passed(cell, through), list[Cell]()
        while (clue := self._look(cell := Cell(cell[0] + dr, cell[1] + dc))) is not UNSEEN:
            if clue is None or clue not in passed:
                return PlaceGroup(tuple(seen))
            seen.append(cell)
        heading = next((name for s, name in COMPASS.items() if s.value == (dr, dc)), f"{dr},{dc}")
        return PlaceGroup(tuple(seen), Outside(f"the ray {heading} from", cell, passed))

    def _passed(self, cell: Cell, through: Any) -> tuple[Clue, ...]:
        """The clues that a ray from the cell passes, the blank first."""
        if through is None:
            self._check(cell)
            return (self._blank,)
        clues = listed(through) if isinstance(through, Iterable) else (through,)
        self._check(cell, clues)
        return tuple(dict.fromkeys((self._blank, *clues)))

    def rays(self, cell: Cell, through: Any = None) -> list[PlaceGroup]:
        passed = None if through is None else self._passed(cell, through)
        return [self.ray(cell, side, passed) for side in Side]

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
