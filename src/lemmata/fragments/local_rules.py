"""A puzzle's rules at cells and points, as constraints on the values and on undecided clues."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from functools import partial
from typing import Any

from lemmata.fragments.regions import ClueAt
from lemmata_checkers.constraints import All, Constraint, Is
from lemmata_checkers.constraints.conditions import Condition
from lemmata_checkers.constraints.local import Group, Local
from lemmata_checkers.encoding.formula import check_time
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import Cell, Side
from lemmata_checkers.grids.fragment import Fragment
from lemmata_checkers.grids.statement import anchors, yielded
from lemmata_checkers.grids.view import UNSEEN, BoardView, Clue, PlaceGroup, Unseen

MAX_CASES = 200_000


def local_rules(
    blank: Fragment, undecided: Mapping[Cell, Sequence[Clue]], deadline: float | None
) -> Iterator[Constraint]:
    """A rule that reads an undecided cell is run again for each clue that may stand there."""
    cases = 0
    for rule, anchor, _ in anchors(blank.kind, blank.board.clues):
        waiting: list[dict[Cell, Clue]] = [{}]
        for assumed in waiting:
            check_time(deadline)
            if (cases := cases + 1) > MAX_CASES:
                raise BadInput("the rules read too many undecided cells; draw more with --start")
            found: list[Constraint] = []
            try:
                view = _SketchView(blank, undecided, assumed)
                found.extend(yielded(blank.kind, rule, view, anchor))
            except _Undrawn as read:
                waiting += (assumed | {read.args[0]: x} for x in undecided[read.args[0]])
                continue
            except Unseen:
                pass
            when = All([Is(ClueAt(cell), clue) for cell, clue in assumed.items()])
            yield from (x.only(when) if isinstance(x, Local) else x for x in found)


class _Undrawn(BaseException):
    """A rule read the undecided cell that is its argument."""


@dataclass(frozen=True, eq=False)
class _Ray(Group):
    """A ray over undecided cells. Each of its places counts only if the ray gets that far."""

    longest: PlaceGroup
    passable: tuple[Condition, ...]
    read: Any  # gives the ray as a rule that loops over it needs it

    def where(self, *values: int) -> "_Ray":
        return _Ray(self.longest.where(*values), self.passable, lambda: self.read().where(*values))

    def members(self, enough: int) -> Iterable[Condition]:
        members = enumerate(self.longest.members(enough), 1)
        return [All([*self.passable[:far], member]) for far, member in members]

    def __iter__(self) -> Iterator[Any]:
        yield from self.read()

    def __contains__(self, place: Any) -> bool:
        return place in self.read()


class _SketchView(BoardView):
    """What a rule sees, if some of the undecided cells are assumed to hold given clues."""

    def __init__(
        self, blank: Fragment, undecided: Mapping[Cell, Any], assumed: Mapping[Cell, Clue]
    ) -> None:
        self.unread = undecided.keys() - assumed.keys()
        self.clues = {**blank.board.clues, **assumed}
        super().__init__(self._clue, blank.kind.symbols, blank.kind.numbers, blank.open)

    def _clue(self, cell: Cell) -> Clue:
        if cell in self.unread:
            raise _Undrawn(cell)
        return self.clues.get(cell, UNSEEN if self.open else None)

    def has(self, cell: Any, *clues: Clue) -> Condition:
        if cell in self.unread:
            self._check(cell, clues)
            return Is(ClueAt(cell), *clues) if clues else True
        return super().has(cell, *clues)

    def ray(self, cell: Cell, way: Side | tuple[int, int], through: Any = None) -> Any:
        passed = self._passed(cell, through)
        cleared = copy(self)
        cleared._look = lambda c: self._blank if c in self.unread else self._clue(c)
        longest = BoardView.ray(cleared, cell, way, passed)
        passable = tuple(self.has(other, *passed) for other in longest.seen)
        return _Ray(longest, passable, partial(super().ray, cell, way, passed))
