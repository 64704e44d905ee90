"""A description's conditions, as the sweep carries them along.

What is left of a quantity once the cells so far are filled in is its *residual*. Residuals are
simplified and numbered, so two partial drawings that leave the same ones share a state.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import takewhile
from typing import Any, NamedTuple

from lemmata.counting.plan import Plan
from lemmata.counting.stretches import Paths, extended
from lemmata_checkers import quantities as q
from lemmata_checkers.board import Board
from lemmata_checkers.grid import Cell, Side, components
from lemmata_checkers.measuring import Demand, addends, joined, ray

# The residuals of the conditions that are begun and not yet met.
Pending = frozenset[int]
# What is pending once the next cell holds this piece, or None if a condition then fails.
Advance = Callable[[Pending, int], Pending | None]
# The place in the sweep of a cell that is never read.
NEVER = 1 << 62


class Residual(NamedTuple):
    form: str  # "shows", "sum", "leading", "odd", "compared" or "stretch"
    least: int  # bounds on the value
    most: int
    first: int  # the place in the sweep of the first cell that it reads
    given: Any = None  # the constant of a sum, or whatever else the form needs
    parts: tuple[int, ...] = ()  # the numbers of the residuals inside it


def advances(board: Board, plan: Plan, demands: list[Demand]) -> Iterator[Advance]:
    """One for each cell, in the order of the sweep."""
    table, begun = _Residuals(board, plan), dict[int, set[int]]()
    for cell, condition in demands:
        number = table.of(condition, cell)
        first = table.listed[number].first
        begun.setdefault(0 if first == NEVER else first, set()).add(number)

    def advance_at(place: int) -> Advance:
        after = cache(lambda number, piece: table.after(number, place, piece))

        def advance(pending: Pending, piece: int) -> Pending | None:
            left = [after(number, piece) for number in pending.union(begun.get(place, ()))]
            return None if table.no in left else frozenset(left) - {table.yes}

        return cache(advance)

    return map(advance_at, range(len(plan.cells)))


class _Residuals:
    def __init__(self, board: Board, plan: Plan) -> None:
        self.board, self.plan = board, plan
        self.place = {cell: i for i, cell in enumerate(plan.cells)}
        self.sides = [frozenset(s for b, s in plan.sides.items() if p & b) for p in range(16)]
        self.listed: list[Residual] = []
        self._numbers: dict[Residual, int] = {}
        self._patches: dict[Cell, tuple[int, ...]] = {}
        self.no, self.yes = self._constant(0), self._constant(1)

    def of(self, quantity: q.Quantity, cell: Cell) -> int:
        """The number of the quantity's residual before any cell is filled in."""
        self.plan.limits.check(600 * len(self.listed))
        board = self.board
        match quantity:
            case q.Constant(value):
                return self._constant(value)
            case q.Shows(pieces, on):
                return self._shows(pieces, cell) if on is None or on(board[cell]) else self.no
            case q.AtLeast(left, right):
                return self._compared(self.of(left, cell), self.of(right, cell))
            case q.Arm(side):
                behind = (beyond.step(side.opposite) for beyond in ray(board, cell, side))
                return self._leading(0, [self._segment(start, side) for start in behind])
            case q.Inside():
                column = cell, *ray(board, cell, Side.N)
                return self._odd(self._sum(0, [self._segment(c, Side.E) for c in column]))
            case q.Stretch():
                return self._stretch(cell, self._patch(cell)[0], Paths())
        return self._sum(0, [self.of(*addend) for addend in addends(board, quantity, cell)])

    def after(self, number: int, place: int, piece: int) -> int:
        """The number of what is left of a residual once the cell at this place has this piece."""
        form, _, _, first, given, parts = self.listed[number]
        if first > place:
            return number
        if form == "shows":
            return self.yes if self.sides[piece] in given else self.no
        if form == "stretch":
            cell, paths = given
            paths = extended(paths, self.board, cell, self.plan.cells[place], self.sides[piece])
            if place >= self.place[cell] and not paths.waiting:
                return self._constant(paths.longest)
            return self._stretch(cell, next(i for i in self._patch(cell) if i > place), paths)
        left = [self.after(part, place, piece) for part in parts]
        if form in ("sum", "leading"):
            return (self._sum if form == "sum" else self._leading)(given, left)
        return self._odd(*left) if form == "odd" else self._compared(*left)

    def _number(self, form: str, least: int, most: int, given: Any, parts: Iterable[int]) -> int:
        if least == most:
            return self._constant(least)
        inside = tuple(parts)
        first = min(self.listed[part].first for part in inside)
        return self._intern(Residual(form, least, most, first, given, inside))

    def _intern(self, residual: Residual) -> int:
        if residual not in self._numbers:
            self._numbers[residual] = len(self.listed)
            self.listed.append(residual)
        return self._numbers[residual]

    def _constant(self, value: int) -> int:
        return self._intern(Residual("sum", value, value, NEVER, value))

    def _shows(self, pieces: frozenset[q.Piece], cell: Cell) -> int:
        possible = {self.sides[piece] for piece in self.plan.pieces[self.place[cell]]}
        if possible <= pieces or possible.isdisjoint(pieces):
            return self.no if possible.isdisjoint(pieces) else self.yes
        return self._intern(Residual("shows", 0, 1, self.place[cell], pieces))

    def _segment(self, cell: Cell, side: Side) -> int:
        """It is known as soon as the earlier of its two cells is."""
        if self.place.get(cell.step(side), NEVER) < self.place[cell]:
            cell, side = cell.step(side), side.opposite
        return self._shows(q.leaves(side).pieces, cell)

    def _sum(self, constant: int, numbers: Iterable[int]) -> int:
        parts: list[int] = []
        for number in numbers:
            part = self.listed[number]
            constant += part.given if part.form == "sum" else 0
            parts += part.parts if part.form == "sum" else [number]
        if len(parts) == 1 and not constant:
            return parts[0]
        least = constant + sum(self.listed[part].least for part in parts)
        most = constant + sum(self.listed[part].most for part in parts)
        return self._number("sum", least, most, constant, sorted(parts))

    def _leading(self, constant: int, segments: list[int]) -> int:
        """The constant, and the number of these that are drawn before one is not."""
        segments = list(takewhile(self.no.__ne__, segments))
        drawn = len(list(takewhile(self.yes.__eq__, segments)))
        bounds = constant + drawn, constant + len(segments)
        return self._number("leading", *bounds, constant + drawn, segments[drawn:])

    def _odd(self, number: int) -> int:
        count = self.listed[number]
        if count.least == count.most:
            return self._constant(count.least % 2)
        if count.form == "sum":
            number = self._sum(count.given % 2, count.parts)
        return self._number("odd", 0, 1, None, [number])

    def _compared(self, left: int, right: int) -> int:
        a, b = self.listed[left], self.listed[right]
        return self._number(
            "compared", int(a.least >= b.most), int(a.most >= b.least), None, (left, right)
        )

    def _stretch(self, cell: Cell, first: int, paths: Paths) -> int:
        return self._intern(Residual("stretch", paths.longest, q.ENDLESS, first, (cell, paths)))

    def _patch(self, cell: Cell) -> tuple[int, ...]:
        """The places of the cells that a stretch through this one might pass."""
        if cell not in self._patches:
            board = self.board
            near = components(
                [cell], lambda a: [b for b in board.neighbours(a) if joined(board, a, b)]
            )
            patch = next(near)
            self._patches |= dict.fromkeys(patch, tuple(sorted(map(self.place.__getitem__, patch))))
        return self._patches[cell]
