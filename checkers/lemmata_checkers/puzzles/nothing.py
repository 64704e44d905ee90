"""All or Nothing. The loop visits all the cells of a region or none, and enters it at most once.

No two regions that it misses share a side.
"""

from collections.abc import Iterator

from lemmata_checkers.board import Board, LoopKind, no_crossing
from lemmata_checkers.description import Description, RegionRules
from lemmata_checkers.grid import Violation
from lemmata_checkers.links import PENCIL_MARKS, LineTokens, Link, Walls, marks
from lemmata_checkers.loops import Loop
from lemmata_checkers.puzzles.common import entered_once


def visited_regions_filled(board: Board, loop: Loop) -> Iterator[Violation]:
    visited = set(loop)
    for region in board.regions:
        missed = region - visited
        if 0 < len(missed) < len(region):
            message = "the loop visits this region but misses these cells"
            yield Violation("partly-visited", message, tuple(sorted(missed)))


def unused_regions_apart(board: Board, loop: Loop) -> Iterator[Violation]:
    used = {board.region_of[cell] for cell in loop}
    reported = set()
    for a, b in sorted(board.walls):
        pair = frozenset((board.region_of[a], board.region_of[b]))
        if len(pair) == 2 and pair.isdisjoint(used) and pair not in reported:
            reported.add(pair)
            yield Violation("unused-touch", "two unvisited regions touch", (a, b))


ALL_OR_NOTHING = LoopKind(
    "nothing",
    "All or Nothing",
    (no_crossing, entered_once, visited_regions_filled, unused_regions_apart),
    Description(regions=RegionRules(all_or_nothing=True, unused_apart=True, most_crossings=2)),
    walled=True,
    link=Link("nothing", (Walls(),), (Walls(), marks(), LineTokens(), PENCIL_MARKS), "pzprv3.2"),
)
