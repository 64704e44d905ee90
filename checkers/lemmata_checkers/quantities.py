"""What a description can say about the surroundings of a cell.

A *quantity* has a value at each cell of a board on which one closed loop is drawn. The value is a
natural number, and each class below says which. A *condition* is a quantity whose value is 1 where
it holds and 0 where it does not. They are written with `+`, `<`, `<=`, `>`, `>=` and `equals`, and
conditions are combined with `&`, `|` and `~`:

    (Arm(Side.W) + Arm(Side.E)).equals(0, 3)        any level line through this cell has length 3
    VISITED | At((0, 1), VISITED)                   this cell or the next one is on the loop

No quantity depends on the direction of travel, or on the states of the automaton.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import combinations
from typing import TYPE_CHECKING

from lemmata_checkers.grid import MAX_CELLS, Side

if TYPE_CHECKING:
    from lemmata_checkers.description import Square

# The *piece* of a cell is the set of sides by which segments leave it: none, two or all four.
Piece = frozenset[Side]
EMPTY, CROSSING = frozenset[Side](), frozenset(Side)
PIECES = (EMPTY, *map(frozenset, combinations(Side, 2)), CROSSING)

# The length of what never ends. It is more than any length that does.
ENDLESS = 2 * MAX_CELLS + 1


class Quantity:
    def __add__(self, other: "Quantity | int") -> "Total":
        return total([self, other])

    def __radd__(self, other: int) -> "Total":
        return total([other, self])

    def __ge__(self, other: "Quantity | int") -> "AtLeast":
        return AtLeast(self, as_quantity(other))

    def __le__(self, other: "Quantity | int") -> "AtLeast":
        return AtLeast(as_quantity(other), self)

    def __gt__(self, other: "Quantity | int") -> "AtLeast":
        return self >= other + 1

    def __lt__(self, other: "Quantity | int") -> "AtLeast":
        return ~(self >= other)

    def __and__(self, other: "Quantity") -> "AtLeast":
        return all_of([self, other])

    def __or__(self, other: "Quantity") -> "AtLeast":
        return any_of([self, other])

    __rand__, __ror__ = __and__, __or__

    def __invert__(self) -> "AtLeast":
        return as_condition(self) <= 0

    def equals(self, *values: "Quantity | int") -> "AtLeast":
        """The condition that the value is one of these."""
        each = [(self >= value) & (self <= value) for value in values]
        return each[0] if len(each) == 1 else any_of(each)

    def __bool__(self) -> bool:
        raise TypeError("a condition is not True or False yet; write &, | and ~ for and, or, not")


@dataclass(frozen=True)
class Constant(Quantity):
    value: int


@dataclass(frozen=True)
class Shows(Quantity):
    """1 if the cell's piece is one of these and `on` accepts its square, as written. Else 0."""

    pieces: frozenset[Piece]
    on: "Callable[[Square], bool] | None" = None  # None accepts every square

    def where(self, on: "Callable[[Square], bool]") -> "Shows":
        if self.on is not None:
            raise TypeError("`where` can be given only once; combine the two tests in one function")
        return Shows(self.pieces, on)


@dataclass(frozen=True)
class Arm(Quantity):
    """The number of segments in the straight line that leaves the cell by this side."""

    side: Side


@dataclass(frozen=True)
class Stretch(Quantity):
    """How far the loop can be followed from the cell, in segments, the longest way.

    It cannot be followed across a wall, or onto another ground. If it can be followed for ever the
    value is ENDLESS. So at the end of a stretch of n cells it is n - 1, and off the loop it is 0.
    """


@dataclass(frozen=True)
class Inside(Quantity):
    """1 if the loop encloses the bottom right corner of the cell, by the even-odd rule. Else 0."""


@dataclass(frozen=True)
class At(Quantity):
    """The value of `of` at the cell so many rows down and columns right. Off the board it is 0."""

    offset: tuple[int, int]
    of: Quantity

    def __post_init__(self) -> None:
        object.__setattr__(self, "offset", tuple(self.offset))


@dataclass(frozen=True)
class Along(Quantity):
    """The sum of `of` over a ray: every cell beyond this side, as far as the edge of the board."""

    side: Side
    of: Quantity


@dataclass(frozen=True)
class InRegion(Quantity):
    """The sum of `of` over the cells of the cell's region. A barred cell has no region, and 0."""

    of: Quantity


@dataclass(frozen=True)
class Total(Quantity):
    parts: tuple[Quantity, ...]


@dataclass(frozen=True)
class AtLeast(Quantity):
    """1 if the value of `left` is at least that of `right`. Else 0."""

    left: Quantity
    right: Quantity


def as_quantity(value: object) -> Quantity:
    if type(value) is int and value >= 0:
        return Constant(value)
    if not isinstance(value, Quantity):
        hint = "; for == write .equals(...)" * isinstance(value, bool)
        raise TypeError(f"{value!r:.40} is no quantity and no natural number{hint}")
    return value


def is_condition(quantity: Quantity) -> bool:
    if isinstance(quantity, At):
        return is_condition(quantity.of)
    return isinstance(quantity, Shows | Inside | AtLeast)


def as_condition(value: object) -> Quantity:
    if not is_condition(quantity := as_quantity(value)):
        raise TypeError(f"{type(quantity).__name__} is a number, not a condition; compare it")
    return quantity


def total(parts: Iterable[Quantity | int]) -> Total:
    each = map(as_quantity, parts)
    return Total(tuple(x for p in each for x in (p.parts if isinstance(p, Total) else (p,))))


def all_of(conditions: Iterable[Quantity]) -> AtLeast:
    parts = tuple(map(as_condition, conditions))
    return Total(parts) >= len(parts)


def any_of(conditions: Iterable[Quantity]) -> AtLeast:
    return Total(tuple(map(as_condition, conditions))) >= 1


def leaves(side: Side) -> Shows:
    """The condition that a segment leaves the cell by this side."""
    return _LEAVES[side]


def beside(side: Side, of: Quantity) -> At:
    """The value at the next cell on this side."""
    return At(side.value, of)


_LEAVES = {side: Shows(frozenset(p for p in PIECES if side in p)) for side in Side}
ALWAYS = Shows(frozenset(PIECES))  # with `where`, a condition on the square alone
UNVISITED = Shows(frozenset([EMPTY]))
VISITED = Shows(ALWAYS.pieces - {EMPTY})
CROSSED = Shows(frozenset([CROSSING]))
STRAIGHT = Shows(frozenset(frozenset((side, side.opposite)) for side in Side))
TURNS = Shows(frozenset(frozenset((side, side.clockwise)) for side in Side))
# For a loop on grid lines: how many of its segments lie round the cell that holds a clue.
SIDES_DRAWN = leaves(Side.E) + leaves(Side.S) + At((1, 1), leaves(Side.N) + leaves(Side.W))
