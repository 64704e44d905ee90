"""Conditions as clauses. What is required is said outright, and only the rest takes gates."""

from collections.abc import Callable
from typing import Any

from lemmata.solving.quick.bitboards import positions
from lemmata.solving.quick.quantities import QuickQuantities
from lemmata_checkers import quantities as q
from lemmata_checkers.encoding.formula import TRUE
from lemmata_checkers.encoding.moves import SIDES
from lemmata_checkers.measuring import conditions

# For a cell: write the clauses that require a condition, unless one of these literals is true.
Requirement = Callable[[int, tuple[int, ...]], None]


class QuickConditions(QuickQuantities):
    """Each condition is turned into a function once, which is then run at each of its cells."""

    def require_all(self) -> None:
        loop, board = self.loop, self.loop.board
        rules, places = loop.rules, dict[tuple[Any, Any], list[int]]()
        if rules.around_square:
            places |= {(rules.around_square, s): positions(at) for s, at in loop.squares.items()}
        for a, b in sorted(board.walls) if rules.around_wall else ():
            heading = 1 if a.row == b.row else 2
            for cell, side in (a, SIDES[heading]), (b, SIDES[heading ^ 2]):
                places.setdefault((rules.around_wall, side), []).append(self.frame.place(cell))
        for region in board.regions if rules.in_region else ():
            clue = board.region_clues.get(region) if rules.numbered_regions else None
            places.setdefault((rules.in_region, clue), []).append(self.frame.place(min(region)))
        # Quantities are remembered by identity, so all of them are kept alive.
        kept = [(conditions(*key), cells) for key, cells in places.items()]
        for wanted, cells in kept:
            for require in [self._requirement(condition, True) for condition in wanted]:
                loop.check_room()
                for place in cells:
                    require(place, ())

    def _requirement(self, condition: Any, truth: bool) -> Requirement:
        """That the condition has this truth value."""
        loop = self.loop
        if type(condition) is not q.AtLeast:
            return self._counted(condition, *((1, None) if truth else (0, 0)))
        left, right = condition.left, condition.right
        if type(right) is q.Constant:
            return self._counted(left, *((right.value, None) if truth else (0, right.value - 1)))
        if type(left) is q.Constant:
            return self._counted(right, *((0, left.value) if truth else (left.value + 1, None)))
        both = self.compared(left, right)

        def require(place: int, unless: tuple[int, ...]) -> None:
            a, b = both(place)
            # Where the left is to be less, it is as if the right were at least the left plus one.
            more, less = (a, b) if truth else (b, [TRUE, *a])
            loop.add([(-y, x, *unless) for y, x in zip(less, [*more, -TRUE], strict=False)])

        return require

    def _counted(self, of: Any, low: int, high: int | None) -> Requirement:
        """That the quantity is from `low` to `high`."""
        loop = self.loop
        if type(of) is q.AtLeast and (low, high) in ((1, None), (0, 0)):
            return self._requirement(of, low == 1)
        if type(of) is q.Total and all(map(q.is_condition, of.parts)):
            every = (low, high) in ((len(of.parts), None), (0, 0))
            if of.parts and (every or (low, high) in ((1, None), (0, len(of.parts) - 1))):
                return (self._each if every else self._one)(of.parts, low > 0)
        digits = self.digits(of, (low if high is None else high) + 1)
        return lambda place, unless: loop.count(digits(place), low, high, unless)

    def _each(self, parts: tuple[q.Quantity, ...], truth: bool) -> Requirement:
        each = [self._requirement(part, truth) for part in parts]

        def require(place: int, unless: tuple[int, ...]) -> None:
            for one in each:
                one(place, unless)

        return require

    def _one(self, parts: tuple[q.Quantity, ...], truth: bool) -> Requirement:
        """The last part is required, unless one of the others is as it should be."""
        others, sign = [self.digits(part, 1) for part in parts[:-1]], 1 if truth else -1
        last = self._requirement(parts[-1], truth)

        def require(place: int, unless: tuple[int, ...]) -> None:
            for digits in others:
                if (x := sign * (digits(place) or [-TRUE])[0]) == TRUE:
                    return
                unless += (x,) * (x != -TRUE)
            last(place, unless)

        return require
