"""Remembered Length. The loop has a direction, and visits every cell but the shaded ones, `#`.

When it leaves a region with a number, its next visit to a region has that many cells. The clues `?`
and 0 match no length.
"""

from collections.abc import Iterator

from lemmata_checkers.board import Board, LoopKind, no_crossing, unvisited
from lemmata_checkers.description import ANY, Automaton, Description, Square, Visit
from lemmata_checkers.grid import Violation, edge
from lemmata_checkers.links import Bits, CellTokens, LineTokens, Link, Numbers, Walls
from lemmata_checkers.loops import Loop, cut, passes
from lemmata_checkers.puzzles.common import is_shaded, is_unshaded

WHITE, SHADED = ".", "#"


def avoids_shading(board: Board, loop: Loop) -> Iterator[Violation]:
    for cell in loop:
        if board[cell].ground == SHADED:
            yield Violation("shaded", "the loop enters a shaded cell", (cell,))


def visits_the_rest(board: Board, loop: Loop) -> list[Violation]:
    return unvisited((cell for cell in board.cells if board[cell].ground != SHADED), loop, "cell")


def lengths_remembered(board: Board, loop: Loop) -> list[Violation]:
    """One of the two directions must work. If neither does, the nearer miss is reported."""
    return min(wrong_lengths(board, loop), wrong_lengths(board, loop[::-1]), key=len)


def directions(board: Board, loop: Loop) -> list[str]:
    """The directions in which the lengths work, for a loop that `trace` gave."""
    ways = {"clockwise": loop, "anticlockwise": loop[::-1]}
    return [name for name, way in ways.items() if not wrong_lengths(board, way)]


def wrong_lengths(board: Board, loop: Loop) -> list[Violation]:
    """Any wall ends a visit, even inside a region. A loop of one visit has no next one."""
    visits = cut(loop, [edge(before, here) in board.walls for before, here, _ in passes(loop)])
    faults = []
    for last, visit, _ in passes(visits if len(visits) > 1 else []):
        clue = board.region_clues.get(board.region_of.get(last[-1], frozenset()))
        if clue is not None and clue != len(visit):
            shown = "?" if clue == ANY else clue
            message = f"this visit has length {len(visit)}, after a region numbered {shown}"
            faults.append(Violation("remembered-length", message, visit))
    return faults


# A state is the number of cells still due in this visit, or FREE after a region with no number.
# A loop that crosses at most one wall owes nothing: it is LONE, and CROSSING on that wall.
FREE, LONE, CROSSING = "free", "lone", "crossing"


def automaton(numbers: frozenset[int]) -> Automaton:
    def step(due: int | str, visit: Visit) -> tuple[int | str, ...]:
        if due in (LONE, CROSSING):
            return (CROSSING if visit.wall else LONE,)
        if isinstance(due, int) and visit.wall != (due == 1):
            return ()
        if not visit.wall:
            return (due - 1 if isinstance(due, int) else FREE,)
        if visit.square.clue is None:
            return (FREE,)
        return (visit.square.clue,) if visit.square.clue in numbers else ()

    counts = range(1, max(numbers, default=0) + 1)
    return Automaton((FREE, LONE, CROSSING, *counts), step, once=frozenset([CROSSING]))


REMEMBERED_LENGTH = LoopKind(
    "remlen",
    "Remembered Length",
    (no_crossing, avoids_shading, lengths_remembered, visits_the_rest),
    Description(automaton, must_visit=is_unshaded, barred=is_shaded, numbered_regions=True),
    grounds=WHITE + SHADED,
    numbered=WHITE,
    walled=True,
    directions=directions,
    link=Link(
        "remlen",
        (Walls(), Bits(SHADED, "shaded", optional=True), "/", Numbers(regions=True)),
        # -1 is a pencil cross, and -2 one over a segment. A letter is an arrow, read by no rule.
        (
            Walls(),
            CellTokens({"#": Square(SHADED)}),
            LineTokens(False, "(1|-2)[udlr]?", "(0|-1)?[udlr]?"),
        ),
        "pzprv3.2",
    ),
)
