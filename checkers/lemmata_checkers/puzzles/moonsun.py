"""Moon or Sun. `o` is a sun and `@` a moon. The loop visits each region once.

There it passes all the suns or all the moons, and nothing else; and the other colour in the next.
"""

from collections.abc import Iterator

from lemmata_checkers.board import Board, LoopKind, no_crossing
from lemmata_checkers.description import Automaton, Description, RegionRules, Visit
from lemmata_checkers.grid import Violation
from lemmata_checkers.links import circles_in_regions
from lemmata_checkers.loops import Loop, segments_of
from lemmata_checkers.puzzles import colours
from lemmata_checkers.puzzles.common import entered_once


def colours_alternate(board: Board, loop: Loop) -> Iterator[Violation]:
    visited = set(loop)
    taken = {region: colours.passed(board, region, visited) for region in board.regions}
    for a, b in sorted(segments_of(loop) & board.walls):
        here, there = board.region_of[a], board.region_of[b]
        if here is not there and taken[here] & taken[there]:
            yield Violation("alternate", "the loop takes one sort in both these regions", (a, b))


# A state is the colour that this region takes. A wall inside a region counts as both its crossings,
# so a loop that crosses one is LONE, and CROSSING on that wall, and has no next region.
SUN, MOON, LONE, CROSSING = STATES = ("o", "@", "lone", "crossing")


def step(state: str, visit: Visit) -> list[str]:
    if state in (LONE, CROSSING):
        return [CROSSING if visit.wall else LONE]
    if visit.square.ground not in (".", state):
        return []
    other = MOON if state == SUN else SUN
    return [other if visit.wall else state]


MOON_OR_SUN = LoopKind(
    "moonsun",
    "Moon or Sun",
    (no_crossing, entered_once, colours.one_colour_a_region, colours_alternate),
    Description(
        lambda numbers: Automaton(STATES, step, once=frozenset([CROSSING])),
        regions=RegionRules(most_crossings=2),
        in_region=colours.conditions,
    ),
    grounds=".o@",
    walled=True,
    link=circles_in_regions("moonsun"),
    looks={"@": "moon"},
)
