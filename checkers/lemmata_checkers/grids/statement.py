"""The variables and constraints of a board, or of a fragment whose surroundings are unseen."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from typing import Any

from lemmata_checkers.constraints import AnyOf, Constraint, Count, Is, Not, Some, System
from lemmata_checkers.constraints.base import all_yielded
from lemmata_checkers.constraints.conditions import Condition, variables_in
from lemmata_checkers.constraints.local import Local
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import Cell
from lemmata_checkers.grids.kind import GridBoard, GridKind
from lemmata_checkers.grids.overall import WholeView, covered
from lemmata_checkers.grids.places import Places
from lemmata_checkers.grids.view import BoardView, Clue, Outside, Unseen, check_values


def own_ranges(board: GridBoard, open: bool = False) -> dict[Any, tuple[int, ...]]:
    """The places that take values. In a fragment, one on the outline may also be absent, so 0."""
    kind, clues = board.kind, board.clues
    if kind.places is Places.CELLS:
        values_at = cache(kind.values_at)
        return {cell: values_at(clue) for cell, clue in clues.items()}
    values, ranges = kind.values_at(kind.symbols[0]), {}
    for place in dict.fromkeys(place for cell in clues for place in kind.places.touching(cell)):
        if kind.frame or all(cell in clues for cell in kind.places.cells(place)):
            ranges[place] = values
        elif open and kind.places is not Places.SQUARES:
            ranges[place] = tuple(dict.fromkeys((0, *values)))
    return ranges


def system_of(
    board: GridBoard, open: bool = False, optional: frozenset[Cell] = frozenset()
) -> tuple[System, list[Any]]:
    """The system; and the places whose rules asked about an unseen cell, and were cut short."""
    kind = board.kind
    constraints, cut_short = constraints_of(kind, board.clues, open, optional)
    own = own_ranges(board, open) if open else board.ranges
    ranges = dict(own) | {covered(cell): (0, 1) for cell in sorted(optional)}
    anything = tuple(range(len(kind.marks)))
    for name in variables_in(c for constraint in constraints for c in constraint.conditions()):
        if name in ranges:
            continue
        if isinstance(name, Outside):
            ranges[name] = (0, 1)
        else:
            check_place(kind, name)
            ranges[name] = anything if open else (0,)
    return System(ranges, constraints), cut_short


def constraints_of(
    kind: GridKind, clues: Mapping[Cell, Clue], open: bool, optional: frozenset[Cell] = frozenset()
) -> tuple[list[Constraint], list[Any]]:
    """The constraints on these cells, and the places whose rules were cut short."""

    def view_with(optional: frozenset[Cell]) -> WholeView:
        return WholeView(kind, clues, open, optional)

    view = view_with(optional)
    constraints: list[Constraint] = []
    cut_short: list[Any] = []
    for rule, anchor, cells in anchors(kind, clues):
        try:
            if optional and all(cell in optional or cell not in clues for cell in cells):
                # The rule stands only if one of its cells is there. A lone cell may then be read.
                there = Some([view.has(cell) for cell in cells])
                seen = view_with(optional - {anchor}) if len(cells) == 1 else view
                constraints += (_only(x, there) for x in yielded(kind, rule, seen, anchor))
            else:
                for constraint in yielded(kind, rule, view, anchor):
                    constraints.append(constraint)
        except Unseen:
            cut_short.append(anchor)
    try:
        for constraint in yielded(kind, kind.overall, view) if kind.overall else ():
            constraints.append(constraint)
    except Unseen:
        cut_short.append("the whole board")
    if kind.nonempty:
        # No edge of an absent cell is drawn, so optional cells make no difference to this.
        places = view_with(frozenset()).everywhere
        constraints.append(AnyOf(places.where(*range(1, len(kind.marks))), rule="empty"))
    for cell in sorted(optional):
        walls = [Not(Is(side, 0)) for side in view.sides(cell)]
        constraints.append(Count(walls, 0, when=Not(covered(cell))))
    return constraints, cut_short


def _only(constraint: Constraint, there: Condition) -> Constraint:
    if not isinstance(constraint, Local):
        raise Unseen
    return constraint.only(there)


def anchors(kind: GridKind, cells: Iterable[Cell]) -> Iterator[tuple[Any, Any, list[Cell]]]:
    """Each rule with a cell or a point at which it stands, and the cells there."""
    if kind.at_cell:
        yield from ((kind.at_cell, cell, [cell]) for cell in cells)
    if kind.at_point:
        points = dict.fromkeys(point for cell in cells for point in BoardView.corners(cell))
        yield from ((kind.at_point, point, BoardView.cells_at(point)) for point in points)


def yielded(
    kind: GridKind, rule: Callable[..., Any], view: BoardView, *anchor: Any
) -> Iterator[Constraint]:
    found = rule(view, *anchor)
    if not isinstance(found, Iterable | Constraint):
        raise BadInput(f"{rule.__name__} returned {found!r:.40}; it should yield constraints")
    for constraint in [found] if isinstance(found, Constraint) else all_yielded(found):
        if not isinstance(constraint, Constraint):
            raise BadInput(f"{rule.__name__} gave {constraint!r:.40}, which is no constraint")
        for name, values in () if kind.tested else constraint.compared():
            # The search for a gadget also has variables for clues.
            if kind.places.fits(name):
                check_values(values)
        constraint.at = constraint.at or anchor
        yield constraint


def check_place(kind: GridKind, name: Any) -> None:
    if not kind.places.fits(name):
        raise BadInput(f"a rule of {kind.title} names {name!r:.60}, but values are on {kind.on}")
