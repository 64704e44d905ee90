"""Water Walk. The loop visits every clue, which is the length of the dry section that holds it.

It never passes three cells of water, `~`, in a row.
"""

from collections.abc import Iterator

from lemmata_checkers.board import Board, LoopKind, no_crossing
from lemmata_checkers.description import Automaton, Description
from lemmata_checkers.grid import Violation
from lemmata_checkers.loops import Loop
from lemmata_checkers.puzzles import walk
from lemmata_checkers.puzzles.common import has_clue

GROUND, WATER = walk.DRY, walk.WET


def never_three_in_water(board: Board, loop: Loop) -> Iterator[Violation]:
    for swim in walk.runs(board, loop, WATER):
        if len(swim) >= 3:
            yield Violation("long-swim", f"the loop passes {len(swim)} water cells in a row", swim)


def automaton(numbers: frozenset[int]) -> Automaton:
    return walk.walk_automaton(numbers, lambda swum, _: swum + 1 if swum < 2 else None)


WATER_WALK = LoopKind(
    "waterwalk",
    "Water Walk",
    (no_crossing, never_three_in_water, walk.sections_match_clues, walk.clues_visited),
    Description(automaton, must_visit=has_clue),
    grounds=GROUND + WATER,
    numbered=GROUND,
    link=walk.link("waterwalk", "water"),
)
