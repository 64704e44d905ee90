"""Lemma 8: bounds on a quantity where only part of the board and of the drawing is known.

A bound is a list of literals, its *digits*. Of a low bound's, no more are true than the value.
Of a high bound's, no fewer are true than the value or the cap, whichever is less.
"""

from collections.abc import Callable, Iterable
from itertools import count
from typing import Protocol

from lemmata_checkers import quantities as q
from lemmata_checkers.description import Square
from lemmata_checkers.encoding.circuit import Circuit
from lemmata_checkers.encoding.formula import TRUE
from lemmata_checkers.errors import BadInput, Undecided
from lemmata_checkers.grid import Cell, Side

LOW, HIGH = False, True
LONGEST_STRETCH = 200


class Surroundings(Protocol):
    """What is known. Each answer is a literal, which may be a constant."""

    def holds(self, cell: Cell) -> bool | None:
        """True if its square and segments are known, False if it is off the board, or else None."""

    def segment(self, cell: Cell, side: Side) -> int:
        """Whether a segment leaves a known cell by this side."""

    def passes(self, cell: Cell, test: Callable[[Square], bool]) -> int:
        """Whether the square of a known cell, as it is written, passes the test."""

    def joins(self, cell: Cell, side: Side) -> int:
        """No wall is known on this side of a known cell, and no other ground is known beyond it."""

    def region(self, cell: Cell, of: q.Quantity) -> tuple[Iterable[tuple[Cell, int]], bool]:
        """The cells that may share its region; and whether `of` is surely 0 in any others."""

    def adds_nothing(self, cell: Cell, side: Side, of: q.Quantity) -> bool:
        """Whether `of` is surely 0 on the ray that goes on from this cell, which is not known."""


class Bounds:
    """Two quantities are compared exactly up to the horizon. Past it, neither is the greater."""

    def __init__(self, circuit: Circuit, known: Surroundings, horizon: int = 8) -> None:
        self.circuit, self.known, self.horizon = circuit, known, horizon
        self._shown: dict[tuple[frozenset[q.Piece], Cell], int] = {}
        self._followed: dict[tuple[Cell, Side, int, bool], int] = {}
        self._arms: dict[tuple[Cell, Side, int, bool], list[int]] = {}

    def holds(self, condition: q.Quantity, cell: Cell, high: bool) -> int:
        """Whether a condition surely holds at a known cell or, with HIGH, whether it may."""
        return self.circuit.any(self.digits(condition, cell, 1, high))

    def digits(self, of: q.Quantity, cell: Cell, cap: int, high: bool) -> list[int]:
        """A bound on the value at a known cell."""
        match of:
            case q.Shows(pieces, on):
                square = TRUE if on is None else self.known.passes(cell, on)
                drawn = self._shows(pieces, cell) if square != -TRUE else square
                return [self.circuit.all([square, drawn])]
            case q.AtLeast(left, right):
                return [self._at_least(left, right, cell, high)]
            case q.Total(parts):
                return [x for part in parts for x in self.digits(part, cell, cap, high)]
            case q.At((down, right), inner):
                return self._at(inner, Cell(cell.row + down, cell.col + right), cap, high)
            case q.Constant(value):
                return self._ones(min(value, cap))
            case q.Arm(side):
                return self._arm(cell, side, cap, high)
            case q.Stretch():
                if cap > LONGEST_STRETCH:
                    raise Undecided(f"a stretch is compared with a number over {LONGEST_STRETCH}")
                ways = ([self._follow(cell, s, k, high) for s in Side] for k in range(1, cap + 1))
                return list(map(self.circuit.any, ways))
            case q.Along(side, inner):
                found = []
                while known := self.known.holds(cell := cell.step(side)):
                    found += self.digits(inner, cell, cap, high)
                more = high and known is None and not self.known.adds_nothing(cell, side, inner)
                return found + self._ones(cap if more else 0)
            case q.InRegion(inner):
                cells, whole = self.known.region(cell, inner)
                each = ((x, y) for at, x in cells for y in self._at(inner, at, cap, high))
                more = high and not whole
                return [*map(self.circuit.all, each), *self._ones(cap if more else 0)]
            case q.Inside():
                return [TRUE] if high else []
        raise BadInput(f"{of!r:.40} is no quantity")

    def _ones(self, number: int) -> list[int]:
        self.circuit.view.check_room(number)
        return [TRUE] * number

    def _at(self, of: q.Quantity, cell: Cell, cap: int, high: bool) -> list[int]:
        if known := self.known.holds(cell):
            return self.digits(of, cell, cap, high)
        if known is False or not high:
            return []
        return self._ones(1 if q.is_condition(of) else cap)

    def _at_least(self, left: q.Quantity, right: q.Quantity, cell: Cell, high: bool) -> int:
        circuit = self.circuit
        if isinstance(right, q.Constant):
            cap = right.value + 1
            return circuit.at_least(right.value, self.digits(left, cell, cap, high), cap)
        if isinstance(left, q.Constant):
            cap = left.value + 1
            return -circuit.at_least(cap, self.digits(right, cell, cap, not high), cap)
        cap = self.horizon + 1
        a, b = self.digits(left, cell, cap, high), self.digits(right, cell, cap, not high)
        # It surely holds if some k lies between the two, and surely fails if right > k >= left.
        greater, lesser = (b, a) if high else (a, b)
        between = (
            [circuit.at_least(k + high, greater, cap), -circuit.at_least(k + 1, lesser, cap)]
            for k in range(cap)
        )
        settled = circuit.any(map(circuit.all, between))
        return -settled if high else settled

    def _shows(self, pieces: frozenset[q.Piece], cell: Cell) -> int:
        if (pieces, cell) not in self._shown:
            circuit, at = self.circuit, {side: self.known.segment(cell, side) for side in Side}
            plain = {q.leaves(side).pieces: x for side, x in at.items()} | {q.ALWAYS.pieces: TRUE}
            if pieces in (q.VISITED.pieces, q.UNVISITED.pieces):
                plain[pieces] = circuit.any(at.values()) * (-1 if q.EMPTY in pieces else 1)
            each = ([at[s] if s in p else -at[s] for s in Side] for p in q.PIECES if p in pieces)
            self._shown[pieces, cell] = plain.get(pieces) or circuit.any(map(circuit.all, each))
        return self._shown[pieces, cell]

    def _arm(self, cell: Cell, side: Side, cap: int, high: bool) -> list[int]:
        if (key := (cell, side, cap, high)) not in self._arms:
            found = [self.known.segment(cell, side)]
            for length in count(1):
                if found[-1] == -TRUE or length >= cap:
                    break
                if not self.known.holds(cell := cell.step(side)):
                    if high:  # it may go on out of sight
                        self.circuit.view.check_room(cap - length)
                        found += [found[-1]] * (cap - length)
                    break
                found.append(self.circuit.all([found[-1], self.known.segment(cell, side)]))
            self._arms[key] = found
        return self._arms[key]

    def _follow(self, cell: Cell, side: Side, length: int, high: bool) -> int:
        """Whether a stretch can be followed so far, starting by this side."""
        if (key := (cell, side, length, high)) not in self._followed:
            circuit, after, onward = self.circuit, cell.step(side), TRUE
            if (drawn := self.known.segment(cell, side)) != -TRUE:
                drawn = circuit.all([drawn, self.known.joins(cell, side)])
            if drawn == -TRUE or not self.known.holds(after):
                onward = TRUE if high else -TRUE
            elif length > 1:
                turns = side.clockwise, side.clockwise.opposite
                turned = circuit.any([self._follow(after, way, length - 1, high) for way in turns])
                turned = circuit.all([turned, -self.known.segment(after, side)])
                onward = circuit.any([self._follow(after, side, length - 1, high), turned])
            self._followed[key] = circuit.all([drawn, onward])
        return self._followed[key]
