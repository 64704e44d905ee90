"""Ice Walk. The loop visits every clue, which is the length of the dry section that holds it.

On ice, `~`, it goes straight, and there alone it may cross itself.
"""

from collections.abc import Iterator

from lemmata_checkers.board import Board, LoopKind, no_crossing
from lemmata_checkers.description import Automaton, Description, Square
from lemmata_checkers.grid import Violation
from lemmata_checkers.loops import Loop, passes, turns
from lemmata_checkers.puzzles import walk
from lemmata_checkers.puzzles.common import has_clue

DRY, ICE = walk.DRY, walk.WET


def crosses_only_on_ice(board: Board, loop: Loop) -> Iterator[Violation]:
    return (fault for fault in no_crossing(board, loop) if board[fault.places[0]].ground != ICE)


def straight_on_ice(board: Board, loop: Loop) -> Iterator[Violation]:
    for before, here, after in passes(loop):
        if turns(before, after) and board[here].ground == ICE:
            yield Violation("turn-on-ice", "the loop turns on ice", (here,))


def is_ice(square: Square) -> bool:
    return square.ground == ICE


def automaton(numbers: frozenset[int]) -> Automaton:
    return walk.walk_automaton(numbers, lambda _, visit: None if visit.turns else 1)


ICE_WALK = LoopKind(
    "icewalk",
    "Ice Walk",
    (crosses_only_on_ice, straight_on_ice, walk.sections_match_clues, walk.clues_visited),
    Description(automaton, must_visit=has_clue, crossable=is_ice),
    grounds=DRY + ICE,
    numbered=DRY,
    link=walk.link("icewalk", "ice"),
)
