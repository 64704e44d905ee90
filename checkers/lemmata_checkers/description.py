"""The declarative description of a loop puzzle, from which the solver and the rest derive.

A drawing meets a description if it is one closed loop, and

1. it visits every square that `must_visit`, and none that is `barred`;
2. it crosses itself only on squares that are `crossable`;
3. it obeys the region rules;
4. in one of its two directions, its segments can be labelled with states of the automaton so that
   each visit leads from the label before it to the label after it, and at most one segment has a
   label that is in `once`;
5. every condition that `around_square`, `around_wall` and `in_region` give holds at its cell.
   `quantities.py` says what a condition is.

A description speaks only of the boards that it `covers`. On any other it is never consulted.

A loop on grid lines is the same thing in other coordinates. If a kind is `on_lines`, the cells of
its board are the grid's points, so the board has one more row and column than the puzzle. The
clue of a face is held by the face's top left point, and the last row and column are blank.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from lemmata_checkers.grid import Side

if TYPE_CHECKING:
    from lemmata_checkers.quantities import Quantity

# The clue `?`, which stands for a number that is not shown.
ANY = -1

State = Hashable
# A natural number or ANY; or several of them, in a kind that has `clue_lengths`.
Clue = int | tuple[int, ...]


class Square(NamedTuple):
    """What a cell holds: one character for its ground, and perhaps a clue."""

    ground: str = "."
    clue: Clue | None = None

    @property
    def number(self) -> int | None:
        """The clue, if it is a single number."""
        return None if isinstance(self.clue, tuple) else self.clue

    @property
    def numbers(self) -> tuple[int, ...]:
        """Every number of the clue."""
        if self.clue is None:
            return ()
        return self.clue if isinstance(self.clue, tuple) else (self.clue,)


class Visit(NamedTuple):
    """What the automaton reads: one passage of the loop through a cell."""

    square: Square
    arrives: Side  # the heading on the way in
    leaves: Side  # the heading on the way out
    wall: bool  # whether the way out crosses a wall

    @property
    def turns(self) -> bool:
        return self.arrives != self.leaves


@dataclass(frozen=True)
class Automaton:
    """Reads a loop. It may be nondeterministic, and has no start: the labels close up."""

    states: tuple[State, ...]
    step: Callable[[Any, Visit], Iterable[State]]
    # Without these, an automaton could not tell a loop from the same loop run twice over.
    once: frozenset[State] = frozenset()

    def __post_init__(self) -> None:
        object.__setattr__(self, "states", tuple(dict.fromkeys(self.states)))
        lone = isinstance(self.once, str) and self.once in self.states
        object.__setattr__(self, "once", frozenset([self.once] if lone else self.once))


@dataclass(frozen=True)
class RegionRules:
    """Demands on each region. A wall with the region on both sides counts as two crossings."""

    all_or_nothing: bool = False  # the loop visits all of its cells or none
    unused_apart: bool = False  # if it is not visited, every region beside it is
    fewest_crossings: int = 0
    most_crossings: int | None = None


@dataclass(frozen=True)
class Coverage:
    """A family of boards: those on which each of the three tests passes wherever it applies."""

    text: str  # it completes "the boards ...", as in "with no ?"
    square: Callable[[Square], bool] = lambda square: True
    # Given the squares of two adjacent cells, in either order, and whether a wall parts them.
    pair: Callable[[Square, Square, bool], bool] = lambda a, b, wall: True
    # Given the squares of one region, in reading order.
    region: Callable[[tuple[Square, ...]], bool] = lambda squares: True


def check_reusable(name: str, argument: object) -> None:
    """A kind reads its arguments again and again, and an iterator is empty the second time."""
    if isinstance(argument, Iterator):
        raise TypeError(f"`{name}` cannot take a generator or other iterator; write it out")
    for part in argument if isinstance(argument, tuple | list) else ():
        check_reusable(name, part)


def clue_text(clue: Clue | None) -> str:
    return ",".join("?" if n == ANY else str(n) for n in Square(".", clue).numbers)


def nowhere(square: Square) -> bool:
    return False


def everywhere(square: Square) -> bool:
    return True


def any_loop(numbers: frozenset[int]) -> Automaton:
    return Automaton((0,), lambda state, visit: (0,))


@dataclass(frozen=True)
class Description:
    # It is given the clues from 1 to the number of cells, and must also be right for any superset.
    automaton: Callable[[frozenset[int]], Automaton] = any_loop
    must_visit: Callable[[Square], bool] = nowhere
    barred: Callable[[Square], bool] = nowhere  # such cells belong to no region either
    crossable: Callable[[Square], bool] = nowhere
    regions: RegionRules = RegionRules()
    # A clue numbers its whole region, and the automaton reads it in every cell there.
    numbered_regions: bool = False
    # What a square becomes when its board is turned a quarter clockwise, or mirrored left to right.
    # Rules that tell directions apart must give these before their tiles are turned or mirrored.
    turned: Callable[[Square], Square] | None = None
    mirrored: Callable[[Square], Square] | None = None
    # Conditions that hold at each cell with this square, as it is written.
    around_square: "Callable[[Square], Iterable[Quantity]] | None" = None
    # Conditions that hold at each cell with a wall on this side. The board's frame is no wall.
    around_wall: "Callable[[Side], Iterable[Quantity]] | None" = None
    # Conditions that hold at the first cell of each region, and so should be made of `InRegion`.
    # It is given the region's number, or None if it has none or the regions are not numbered.
    in_region: "Callable[[int | None], Iterable[Quantity]] | None" = None
    covers: Coverage | None = None  # None covers every board
