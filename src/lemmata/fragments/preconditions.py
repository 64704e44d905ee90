"""What must hold of a fragment and its puzzle before a table of it means anything."""

from collections.abc import Iterator
from typing import Any

from lemmata.fragments.translation import check_same_everywhere
from lemmata.kinds import check_board
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grids.fragment import Fragment, NamedPort
from lemmata_checkers.grids.kind import GridBoard, GridKind
from lemmata_checkers.grids.places import place_text
from lemmata_spec.verify.fragments import same_everywhere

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
    if fragment.open:
        check_same_everywhere(fragment.board, deadline)


def taken_on_trust(kind: GridKind) -> tuple[str, ...]:
    """What any result that comes from the kind's constraints takes on trust."""
    sentence = f"This takes the constraints of {kind.title} to agree with its rules."
    return (sentence,) * kind.needs_comparing + (same_everywhere(kind),) * (not kind.tested)


def _padded(board: GridBoard, margin: int) -> GridBoard:
    blank = board.kind.symbols[0]
    side, rows = (blank,) * margin, [(blank,) * (board.cols + 2 * margin)] * margin
    return GridBoard(board.kind, (*rows, *(side + row + side for row in board.grid), *rows))
