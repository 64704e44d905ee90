"""Kinds of puzzle by name: the shipped ones, and a user's own, which is tested first.

A kind has two *statements*: its plain rules, and its description or its constraints. The modules
here look for a board and an answer that one accepts and the other does not.
"""

from typing import Any

from lemmata.kinds.checks import (
    check_board as check_board,
    check_kind as check_kind,
    rests_on as rests_on,
)
from lemmata.kinds.comparison import Difference as Difference
from lemmata.kinds.sample import (
    depends_on_direction as depends_on_direction,
    difference as difference,
)
from lemmata.library import library
from lemmata_checkers.board import LoopKind
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grids.kind import GridKind
from lemmata_checkers.puzzle import PuzzleKind


def kind_named(argument: str) -> LoopKind:
    """The kind that a shipped name, `FILE.py:NAME` or `FILE.py` stands for."""
    kind = library().find("problem", argument)
    if not isinstance(kind, LoopKind):
        raise BadInput(f"{argument!r} is no loop puzzle")
    with library().files.in_time(f"time ran out in the rules of {kind.title}"):
        return check_kind(kind)


def any_kind_named(argument: str) -> Any:
    """A kind of loop puzzle or of grid puzzle, or Slant."""
    kind = library().find("problem", argument)
    if isinstance(kind, GridKind) and not kind.tested:
        # A certificate or a link names its kind, and would be read with the shipped rules.
        if kind.name.lower() in library().shipped("problem"):
            raise BadInput(f"{kind.name} is a shipped puzzle; give yours a name of its own")
        with library().files.in_time(f"time ran out in the rules of {kind.title}"):
            _ = kind.agrees  # It raises BadInput if they do not.
    if isinstance(kind, PuzzleKind) and not isinstance(kind, LoopKind):
        return kind
    return kind_named(argument)
