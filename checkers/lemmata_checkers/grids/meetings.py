"""Every way in which gadgets of a set can meet so that a rule breaks, whatever the layout.

An *option* is a gadget in some position with one of its local solutions; option 0 is an empty slot.
A *pattern* gives some slots a set of options each, as the bits of an integer. Each rule is run at
each place of the slot (0, 0). Whenever it reads something on which a slot's options differ, the
pattern is split and the rule is run again on each part. So the rule acts alike throughout every
pattern that is left, and those patterns cover all layouts.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import cache, partial
from typing import Any, TypeVar

from lemmata_checkers.constraints import Constraint, Table
from lemmata_checkers.encoding.formula import check_time
from lemmata_checkers.errors import Undecided
from lemmata_checkers.grid import Cell, Side, all_cells
from lemmata_checkers.grids.places import Marks, Places
from lemmata_checkers.grids.sets import FACING, GadgetSet, Member
from lemmata_checkers.grids.statement import anchors, check_place, yielded
from lemmata_checkers.grids.view import BoardView, Clue

Pattern = dict[Cell, int]
Option = tuple[Member, Marks] | None
Found = TypeVar("Found")

HERE = Cell(0, 0)
# A rule may read slots so far away, and so many patterns may be tried.
REACH, MAX_PATTERNS = 2, 3_000_000


class _Split(BaseException):
    """Its arguments are a slot and the parts of its options."""


class _Clash(Exception):
    """Two gadgets give different values to a place on the line between them."""


class Meetings:
    """Runs a puzzle's rules on patterns of these options."""

    def __init__(
        self, gadgets: GadgetSet, options: Sequence[Option], deadline: float | None
    ) -> None:
        self.kind, self.size, self.options = gadgets.kind, gadgets.size, options
        self.deadline, self.tried, self.everything = deadline, 0, (1 << len(options)) - 1
        self.faces = {side: self.parts(partial(_face, side)) for side in Side}
        self._clues = cache(lambda cell: self.parts(lambda x: x and x[0].fragment.board[cell]))
        self._values = cache(lambda place: self.parts(lambda x: x[1][place] if x else None))
        self.fitting = cache(self._fitting)

    def parts(self, read: Callable[[Any], Hashable]) -> dict[Any, int]:
        """The options, sorted by what is read from them."""
        parts: dict[Hashable, int] = {}
        for bit, option in enumerate(self.options):
            key = read(option)
            parts[key] = parts.get(key, 0) | 1 << bit
        return parts

    def _fitting(self, options: int, side: Side, equal: bool) -> int:
        """What may stand on this side of one of these, by the ports and, if `equal`, values."""
        wanted = [
            (FACING[flow], x) for (flow, x), bits in self.faces[side].items() if bits & options
        ]
        return sum(
            bits
            for (flow, value), bits in self.faces[side.opposite].items()
            if any(flow == other and (value == x or not equal) for other, x in wanted)
        )

    def narrowed(self, pattern: Pattern, equal: bool) -> Pattern | None:
        """Without the options that fit none of a neighbour's. None if that leaves a slot none."""
        pattern, waiting = dict(pattern), list(pattern)
        for slot in waiting:
            for side in Side:
                if (other := slot.step(side)) in pattern:
                    left = pattern[other] & self.fitting(pattern[slot], side, equal)
                    if left != pattern[other]:
                        pattern[other] = left
                        waiting.append(other)
        return pattern if all(pattern.values()) else None

    def breaches(self) -> Iterator[tuple[Pattern, Constraint]]:
        """The patterns in which a constraint that stands in the slot (0, 0) is broken."""
        cells, start = all_cells(self.size, self.size), {HERE: self.everything - 1}
        shared = [] if self.kind.places is Places.CELLS else map(self.kind.places.touching, cells)
        for place in dict.fromkeys(place for places in shared for place in places):
            # This table allows any value, and so breaks only where two gadgets give different ones.
            any_value = Table([place], lambda _: True, rule="outline", at=[place])
            yield from self._broken(start, any_value)
        for rule, anchor, _ in anchors(self.kind, cells):
            for pattern, constraints in self._explore(start, partial(self._run, rule, anchor)):
                for constraint in constraints:
                    yield from self._broken(pattern, constraint)

    def _run(self, rule: Any, anchor: Any, pattern: Pattern) -> list[Constraint]:
        view = BoardView(partial(self._clue, pattern), self.kind.symbols, self.kind.numbers)
        return list(yielded(self.kind, rule, view, anchor))

    def _broken(
        self, start: Pattern, constraint: Constraint
    ) -> Iterator[tuple[Pattern, Constraint]]:
        names = constraint.variables()
        for name in names:
            check_place(self.kind, name)

        def holds(pattern: Pattern) -> bool:
            try:
                return constraint.holds({name: self._value(pattern, name) for name in names})
            except _Clash:
                return False

        return ((found, constraint) for found, fine in self._explore(start, holds) if not fine)

    def _explore(
        self, start: Pattern, run: Callable[[Pattern], Found]
    ) -> Iterator[tuple[Pattern, Found]]:
        """What `run` gives, on patterns that cover the first and that it does not split."""
        waiting = [start]
        while waiting:
            check_time(self.deadline)
            pattern, self.tried = waiting.pop(), self.tried + 1
            if self.tried > MAX_PATTERNS:
                raise Undecided(f"the gadgets can meet in over {MAX_PATTERNS:,} ways")
            try:
                found = run(pattern)
            except _Split as split:
                slot, parts = split.args
                parts = [pattern | {slot: part} for part in parts]
                waiting += filter(None, (self.narrowed(part, False) for part in parts))
            else:
                yield pattern, found

    def _read(self, pattern: Pattern, slot: Cell, parts: Mapping[Any, int]) -> Any:
        """The key of the part that holds all the slot's options. With none, the slot is split."""
        if max(map(abs, slot)) > REACH:
            raise Undecided("a rule can reach across any number of gadgets, so it is not local")
        options = pattern.get(slot, self.everything)
        for key, bits in parts.items():
            if options & bits == options:
                return key
        raise _Split(slot, [options & bits for bits in parts.values() if options & bits])

    def _clue(self, pattern: Pattern, cell: Any) -> Clue:
        (i, r), (j, c) = divmod(cell[0], self.size), divmod(cell[1], self.size)
        clue: Clue = self._read(pattern, Cell(i, j), self._clues((r, c)))
        return clue

    def _value(self, pattern: Pattern, place: Any) -> int:
        places, n = self.kind.places, self.size
        if places is Places.CELLS:
            (i, r), (j, c) = divmod(place[0], n), divmod(place[1], n)
            return int(self._read(pattern, Cell(i, j), self._values((r, c))) or 0)
        y, x = places.spot(place)
        found = set()
        for slot in dict.fromkeys(Cell(r // n, c // n) for r, c in places.cells(place)):
            within = places.place(y - 2 * n * slot.row, x - 2 * n * slot.col)
            found.add(self._read(pattern, slot, self._values(within)))
        exists = found != {None} if self.kind.frame else None not in found
        value, *others = found - {None} or {0}
        if others or value not in (self.kind.values_at(self.kind.symbols[0]) if exists else (0,)):
            raise _Clash
        return int(value)


def _face(side: Side, option: Option) -> tuple[str, int | None]:
    """The flow of the port on this side, and its value."""
    if option is None or side not in option[0].sides:
        return "", None
    member, marks = option
    return member.flow(side), member.fragment.state(marks)[member.sides[side]][0]
