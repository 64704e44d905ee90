"""Quantities as functions from a cell to literals."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from lemmata.solving.quick.bitboards import Unsuitable
from lemmata.solving.quick.shows import shows
from lemmata_checkers import quantities as q
from lemmata_checkers.encoding.formula import TRUE
from lemmata_checkers.encoding.moves import SIDES

if TYPE_CHECKING:
    from lemmata.solving.quick.loop import QuickLoop

# Longer lines than this are left to the trusted encoder, which compares them by cuts.
LONGEST = 40

# For a cell: literals of which as many are true as the value, up to the cap.
Digits = Callable[[int], list[int]]


class QuickQuantities:
    """A quantity is written in unary, and only up to a *cap*, past which no value matters."""

    def __init__(self, loop: "QuickLoop") -> None:
        self.loop, self.frame = loop, loop.frame
        self._shown: dict[tuple[frozenset[q.Piece], Any], Callable[[int], int]] = {}
        self._digits: dict[tuple[int, int], Digits] = {}
        self._regions: dict[int, list[int]] = {}

    def digits(self, of: Any, cap: int) -> Digits:
        key = id(of), 1 if q.is_condition(of) else cap
        if key not in self._digits:
            self._digits[key] = self._compile(of, key[1])
        return self._digits[key]

    def _compile(self, of: Any, cap: int) -> Digits:
        frame, form = self.frame, type(of)
        if form is q.Shows:
            if (key := (of.pieces, of.on)) not in self._shown:
                self._shown[key] = shows(self.loop, of)
            shown = self._shown[key]
            return lambda place: [] if (x := shown(place)) == -TRUE else [x]
        if form is q.AtLeast:
            return _remembered(self._at_least(of.left, of.right))
        if form is q.Constant and of.value <= 10_000:
            return lambda place: [TRUE] * of.value
        if form is q.Total:
            parts = [self.digits(part, cap) for part in of.parts]
            return lambda place: [x for part in parts for x in part(place)]
        if form is q.Arm:
            return _remembered(self._arm(SIDES.index(of.side), cap))
        if form not in (q.At, q.Along, q.InRegion):
            raise Unsuitable
        inner, width, rows, cols = self.digits(of.of, cap), frame.width, frame.rows, frame.cols
        if form is q.InRegion:
            whole = _remembered(lambda at: [x for there in self._region(at) for x in inner(there)])
            return lambda place: whole(region[0]) if (region := self._region(place)) else []
        down, right = of.offset if form is q.At else of.side.value
        step = down * width + right
        if form is q.At:
            return lambda place: (
                inner(place + step)
                if 0 <= place % width + right < cols and 0 < place // width + down <= rows
                else []
            )

        def along(place: int) -> list[int]:
            r, c = divmod(place, width)
            length = {(-1, 0): r - 1, (1, 0): rows - r, (0, -1): c, (0, 1): cols - 1 - c}[
                down, right
            ]
            return [x for k in range(1, length + 1) for x in inner(place + k * step)]

        return along

    def _arm(self, heading: int, cap: int) -> Digits:
        segments, step, both = self.loop.sides[heading], self.frame.steps[heading], self.loop.all

        def arm(place: int) -> list[int]:
            found = [TRUE]
            while segments[place] != -TRUE and len(found) <= cap:
                found.append(both((found[-1], segments[place])))
                place += step
            return found[1:]

        return arm

    def _unary(self, of: Any, cap: int) -> Digits:
        """Digits in order: the k-th says that the value is at least k."""
        if type(of) is q.Total and not all(map(q.is_condition, of.parts)):
            parts = [self._unary(part, cap) for part in of.parts]
            if (key := (-id(of), cap)) not in self._digits:
                added = self.loop.added
                self._digits[key] = _remembered(lambda at: added([p(at) for p in parts], cap))
            return self._digits[key]
        digits = self.digits(of, cap)
        if type(of) in (q.Arm, q.Constant) or q.is_condition(of):
            return digits
        return lambda place: self.loop.unary(digits(place), cap)

    def compared(self, left: Any, right: Any) -> Callable[[int], tuple[list[int], list[int]]]:
        """Both in unary, in full as far as the shorter goes."""
        first, second = self._unary(left, LONGEST), self._unary(right, LONGEST)

        def both(place: int) -> tuple[list[int], list[int]]:
            a, b = first(place), second(place)
            if min(len(a), len(b)) >= LONGEST:
                raise Unsuitable
            return a, b

        return both

    def _at_least(self, left: Any, right: Any) -> Digits:
        loop = self.loop
        if q.Constant not in (type(left), type(right)):
            both = self.compared(left, right)

            def compare(place: int) -> list[int]:
                a, b = both(place)
                pairs = zip(b, [*a, -TRUE], strict=False)
                return [loop.all([loop.any((-y, x)) for y, x in pairs])]

            return compare
        up = type(right) is q.Constant
        of, value, sign = (left, right.value, 1) if up else (right, left.value + 1, -1)
        if value == 0:
            return lambda place: [TRUE]
        if value == 1 and type(of) is not q.Arm:
            digits = self.digits(of, 1)
            return lambda place: [sign * loop.any(digits(place))]
        if type(of) is q.Total and value == len(of.parts) and all(map(q.is_condition, of.parts)):
            each = self.digits(of, 1)
            return lambda at: [sign * (loop.all(x) if len(x := each(at)) == value else -TRUE)]
        unary = self._unary(of, value + up)
        return lambda at: [sign * (x[value - 1] if len(x := unary(at)) >= value else -TRUE)]

    def _region(self, place: int) -> list[int]:
        if not self._regions:
            for region in self.loop.board.regions:
                places = sorted(map(self.frame.place, region))
                self._regions |= dict.fromkeys(places, places)
        return self._regions.get(place, [])


def _remembered(digits: Digits) -> Digits:
    known: dict[int, list[int]] = {}

    def remembered(place: int) -> list[int]:
        if (found := known.get(place)) is None:
            found = known[place] = digits(place)
        return found

    return remembered
