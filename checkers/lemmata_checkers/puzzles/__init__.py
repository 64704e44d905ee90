"""The five puzzles. A puzzle's `violations(drawing)` is the last word on what solves it."""

from collections.abc import Iterable
from typing import Any

from lemmata_checkers.board import Board
from lemmata_checkers.grid import Cell, Point
from lemmata_checkers.puzzles.icewalk import ICE_WALK
from lemmata_checkers.puzzles.nothing import ALL_OR_NOTHING
from lemmata_checkers.puzzles.remlen import REMEMBERED_LENGTH
from lemmata_checkers.puzzles.slant import Slant
from lemmata_checkers.puzzles.waterwalk import WATER_WALK

__all__ = ["ALL_OR_NOTHING", "ICE_WALK", "REMEMBERED_LENGTH", "WATER_WALK", "Slant"]

Puzzle = Board | Slant
# Segments for a loop puzzle, diagonals for Slant.
Drawing = frozenset[Any]

KINDS = {kind.name: kind for kind in (ICE_WALK, WATER_WALK, ALL_OR_NOTHING, REMEMBERED_LENGTH)}


def solves(puzzle: Puzzle, drawing: Drawing) -> bool:
    """The drawing is taken as it is, since whoever asks will go on to read it as it is."""
    return not puzzle.violations(drawing)


def as_drawing(pairs: Iterable[Any]) -> Drawing:
    """Pairs of (row, column) as a user writes them: in any collection, and either way round."""
    ends = ([end if isinstance(end, Cell | Point) else Cell(*end) for end in p] for p in pairs)
    return frozenset((a, b) if a < b else (b, a) for a, b in ends)
