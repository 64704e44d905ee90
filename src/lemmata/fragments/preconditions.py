"""What must hold of a fragment and its puzzle before a table of it means anything."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from lemmata.kinds import check_board
from lemmata_checkers.constraints import Constraint
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grids.fragment import Fragment, NamedPort
from lemmata_checkers.grids.kind import GridBoard, GridKind
from lemmata_checkers.grids.places import place_text
from lemmata_checkers.grids.statement import system_of

# By itself a fragment may have no solution on which rules and constraints differ, so they are also
# compared with so many blank cells round it.
MARGINS = 1, 3


def check_ports(fragment: Fragment, in_set: bool = False) -> None:
    """Refuse a port that can have only one value. It is nearly always a cell off by one."""
    for port, place in valued_places(fragment):
        if len(fragment.own[place]) == 1:
            clue = fragment.board[place]
            where = place_text(place) + ("" if clue is None else f", on the clue {clue}")
            owner = f" of {fragment.name}" if in_set else ""
            raise BadInput(
                f"the port {port.name}{owner} is at {where}, whose value cannot vary; "
                "rows and columns count from 0"
            )


def valued_places(fragment: Fragment) -> Iterator[tuple[NamedPort, Any]]:
    """Each place whose value a port reads, after that port."""
    ports = (port for port in fragment.ports if port.reads in ("value", "not"))
    return ((port, place) for port in ports for place in port.places)


def check_rules(fragment: Fragment, deadline: float | None) -> None:
    """A user's rules must agree with the constraints, and be the same all over the board."""
    kind = fragment.kind
    if kind.needs_comparing and kind.agrees:
        check_board(fragment.board, True, deadline)
        for margin in MARGINS if fragment.open else ():
            check_board(_padded(fragment.board, margin), None, deadline)
    if fragment.open and not kind.tested:
        _check_same_everywhere(fragment)


def agreement(kind: GridKind) -> tuple[str, ...]:
    """What any result that comes from the kind's constraints takes on trust."""
    sentence = f"This takes the constraints of {kind.title} to agree with its rules."
    return (sentence,) if kind.needs_comparing else ()


def _padded(board: GridBoard, margin: int) -> GridBoard:
    blank = board.kind.symbols[0]
    side, rows = (blank,) * margin, [(blank,) * (board.cols + 2 * margin)] * margin
    return GridBoard(board.kind, (*rows, *(side + row + side for row in board.grid), *rows))


def _check_same_everywhere(fragment: Fragment) -> None:
    """Moved one cell down or to the right, the fragment must get the same constraints."""
    kind, board = fragment.kind, fragment.board
    here = _outlines(kind, fragment.system.constraints, 0, 0)
    for down, right in (0, 1), (1, 0):
        rows = [(None,) * board.cols] * down + [(None,) * right + row for row in board.grid]
        moved = system_of(GridBoard(kind, tuple(rows)), True)[0]
        if _outlines(kind, moved.constraints, down, right) != here:
            raise BadInput(
                f"the rules of {kind.title} depend on where a cell is, so a fragment has no table"
            )


def _outlines(
    kind: GridKind, constraints: Iterable[Constraint], down: int, right: int
) -> Counter[object]:
    """Of each constraint: its rule, its bounds, and its places as they were before the move."""
    found = Counter[object]()
    for constraint in constraints:
        spots = (kind.places.spot(x) for x in constraint.variables() if isinstance(x, tuple))
        places = frozenset((row - 2 * down, col - 2 * right) for row, col in spots)
        bounds = getattr(constraint, "low", None), getattr(constraint, "high", None)
        found[constraint.rule, bounds, places] += 1
    return found
