"""A description's conditions as clauses over the segments of a board.

A quantity becomes a list of literals, its *digits*, given a cap. In the model of a solution no more
of them are true than its value, and no fewer than its value or the cap, whichever is less.
The digits of a length are in order: the k-th says that it is at least k.
"""

from collections.abc import Mapping, Sequence

from lemmata_checkers import quantities as q
from lemmata_checkers.board import Board
from lemmata_checkers.constraints.sums import between
from lemmata_checkers.constraints.view import ClauseView
from lemmata_checkers.encoding.circuit import Circuit
from lemmata_checkers.encoding.formula import TRUE, Clause
from lemmata_checkers.errors import Rejected
from lemmata_checkers.grid import Cell, Side, components
from lemmata_checkers.measuring import Demand, Measurer, addends, joined, ray

# Two quantities are compared exactly up to this value. Where both reach it, a cut decides.
HORIZON = 8

Arc = tuple[Cell, Side]


class ConditionEncoder:
    """`segments` has a literal for each side by which the loop may leave a cell."""

    def __init__(
        self, view: ClauseView, board: Board, segments: Mapping[Arc, int], demands: Sequence[Demand]
    ) -> None:
        self.view, self.board, self.segments, self.demands = view, board, segments, demands
        self.circuit = Circuit(view)
        self.exact = True  # whether the clauses say all that the conditions do
        self._shown: dict[tuple[frozenset[q.Piece], Cell], int] = {}
        self._inside: dict[Cell, int] = {}
        # For the patch of each cell, and each length: whether each way out can be followed so far.
        self._reached: dict[Cell, list[dict[Arc, int]]] = {}
        for cell, condition in demands:
            self._require(condition, cell)

    def cut(self, index: int, literals: Sequence[int]) -> Clause:
        """With these literals of segments true, the demand with this index fails."""
        known = {TRUE, *literals}

        def drawn(cell: Cell, side: Side) -> bool:
            if known.isdisjoint((x := self.segment(cell, side), -x)):
                raise Rejected("a cut leaves out a segment that its condition reads")
            return x in known

        if not 0 <= index < len(self.demands):
            raise Rejected("a cut names no condition of the board")
        cell, condition = self.demands[index]
        if Measurer(self.board, drawn).value(condition, cell):
            raise Rejected("a cut forbids segments that meet its condition")
        return [-x for x in sorted(known)]

    def segment(self, cell: Cell, side: Side) -> int:
        return self.segments.get((cell, side), -TRUE)

    def _require(self, condition: q.Quantity, cell: Cell) -> None:
        """Add the clauses that a condition holds. A bound on a sum needs no literal of its own."""
        high: int | None = None
        match condition:
            case q.AtLeast(counted, q.Constant(low)) if not isinstance(counted, q.Arm | q.Stretch):
                digits = self.digits(counted, cell, low + 1)
            case q.AtLeast(q.Constant(high), counted) if not isinstance(counted, q.Arm | q.Stretch):
                low, digits = 0, self.digits(counted, cell, high + 1)
            case _:
                low, high, digits = 1, None, self.digits(condition, cell, 1)
        self.view.add(between(self.view, [(x, 1) for x in digits], low, high))

    def digits(self, of: q.Quantity, cell: Cell, cap: int) -> list[int]:
        match of:
            case q.Constant(value):
                self.view.check_room(min(value, cap))
                return [TRUE] * min(value, cap)
            case q.Shows(pieces, on):
                found = [self._shows(pieces, cell)] if on is None or on(self.board[cell]) else []
            case q.AtLeast(left, right):
                found = [self._at_least(left, right, cell)]
            case q.Arm(side):
                found = [self.segment(cell, side)]
                while found[-1] != -TRUE and len(found) < cap:
                    cell = cell.step(side)
                    found.append(self.circuit.all([found[-1], self.segment(cell, side)]))
            case q.Stretch():
                found = self._stretch(cell, cap)
            case q.Inside():
                found = [self._encloses(cell)]
            case _:
                found = [x for at in addends(self.board, of, cell) for x in self.digits(*at, cap)]
        return [x for x in found if x != -TRUE]

    def _at_least(self, left: q.Quantity, right: q.Quantity, cell: Cell) -> int:
        circuit = self.circuit
        if isinstance(right, q.Constant):
            return self._reaches(left, cell, right.value, right.value + 1)
        if isinstance(left, q.Constant):
            return -self._reaches(right, cell, left.value + 1, left.value + 1)
        a, b = (self._unary(x, cell, HORIZON) for x in (left, right))
        # A solution makes the new variable true just if the comparison holds.
        beyond = TRUE if -TRUE in (a[-1], b[-1]) else self.view.fresh(1)[0]
        self.exact &= beyond == TRUE
        within = [circuit.any([x, -y]) for x, y in zip(a, b, strict=True)]
        return circuit.all([*within, circuit.any([-a[-1], -b[-1], beyond])])

    def _reaches(self, of: q.Quantity, cell: Cell, value: int, cap: int) -> int:
        """A literal for "the quantity has at least this value"."""
        digits = self.digits(of, cell, cap)
        if isinstance(of, q.Arm | q.Stretch):
            return [TRUE, *digits][value] if value <= len(digits) else -TRUE
        return self.circuit.at_least(value, digits, cap)

    def _unary(self, of: q.Quantity, cell: Cell, cap: int) -> list[int]:
        """For each k from 1 to the cap, a literal for "the value is at least k"."""
        digits = self.digits(of, cell, cap)
        if isinstance(of, q.Arm | q.Stretch):
            return digits + [-TRUE] * (cap - len(digits))
        return self.circuit.count(digits, cap)

    def _shows(self, pieces: frozenset[q.Piece], cell: Cell) -> int:
        if (pieces, cell) not in self._shown:
            self._shown[pieces, cell] = self._one_of(pieces, cell)
        return self._shown[pieces, cell]

    def _one_of(self, pieces: frozenset[q.Piece], cell: Cell) -> int:
        at = {side: self.segment(cell, side) for side in Side}
        if pieces == q.ALWAYS.pieces:
            return TRUE
        for side in Side:
            if pieces == q.leaves(side).pieces:
                return at[side]
        if pieces in (q.VISITED.pieces, q.UNVISITED.pieces):
            return self.circuit.any(at.values()) * (-1 if q.EMPTY in pieces else 1)
        out, crossable = self.view.fresh(1)[0], self._crossable(cell)
        for piece in q.PIECES:
            # Where the loop cannot cross, two segments leave no room for a third.
            told = [side for side in Side if side in piece or crossable or not piece]
            other = [-at[side] if side in piece else at[side] for side in told]
            self.view.clauses.append((*other, out if piece in pieces else -out))
        return out

    def _crossable(self, cell: Cell) -> bool:
        return self.board.kind.description.crossable(self.board[cell])

    def _encloses(self, cell: Cell) -> int:
        if cell not in self._inside:
            odd = -TRUE
            for above in reversed([cell, *ray(self.board, cell, Side.N)]):
                self._inside[above] = odd = self.circuit.differ(odd, self.segment(above, Side.E))
        return self._inside[cell]

    def _stretch(self, cell: Cell, cap: int) -> list[int]:
        def onward(a: Cell) -> dict[Side, Cell]:
            return {side: a.step(side) for side in Side if joined(self.board, a, a.step(side))}

        if cell not in self._reached:
            patch = sorted(next(components([cell], lambda a: onward(a).values())))
            first = {(a, side): self.segment(a, side) for a in patch for side in onward(a)}
            self._reached |= dict.fromkeys(patch, [first])  # noqa: RUF024
        layers = self._reached[cell]
        self.view.check_room(cap)
        # What can be followed further than there are segments can be followed for ever.
        while len(layers) < min(cap, len(layers[0]) // 2 + 1):
            self.view.check_room()
            layers.append({arc: self._further(*arc, layers[-1]) for arc in layers[0]})
        found = [self.circuit.any(at.get((cell, s), -TRUE) for s in Side) for at in layers[:cap]]
        return found + found[-1:] * (cap - len(found))

    def _further(self, cell: Cell, side: Side, shorter: Mapping[Arc, int]) -> int:
        """A literal for "a stretch that leaves by this side goes one segment beyond `shorter`"."""
        after, circuit = cell.step(side), self.circuit
        ways = [
            shorter.get((after, way), -TRUE) for way in (side.clockwise, side.opposite.clockwise)
        ]
        if self._crossable(after):
            ways = [circuit.all([circuit.any(ways), -self.segment(after, side)])]
        straight = shorter.get((after, side), -TRUE)
        return circuit.all([self.segment(cell, side), circuit.any([straight, *ways])])
