"""Judging one loop by a description directly, with no solver, to compare that with the rules."""

from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import pairwise

from lemmata_checkers.board import Board
from lemmata_checkers.description import RegionRules, Square
from lemmata_checkers.encoding.moves import SIDES, Move, Moves, members, moves_of, union
from lemmata_checkers.grid import Cell, edge
from lemmata_checkers.loops import Loop, segments_of
from lemmata_checkers.measuring import unmet

_HEADINGS = {side.value: heading for heading, side in enumerate(SIDES)}
# Of the states that an automaton may be in at one visit, so many are reported.
MOST_STATES = 4


def objection(board: Board, loop: Loop, numbers: frozenset[int]) -> str | None:
    """Why the description refuses this loop, with its automaton built for these numbers."""
    rules, visits = board.kind.description, Counter(loop)
    needed, barred = (set(filter(t, board.alphabet)) for t in (rules.must_visit, rules.barred))
    for r, row in enumerate(board.squares):
        for c, square in enumerate(row):
            # A plain pair equals a cell, and is much quicker to make.
            times = visits.get((r, c), 0)  # type: ignore[call-overload]
            if not times and (board.full or square in needed):
                return f"{r},{c} must be visited"
            if times and square in barred:
                return f"{r},{c} is barred"
            if times > 1 and not rules.crossable(square):
                return f"{r},{c} is not crossable"
    if not _obeys_regions(board, loop):
        return "its region rules are broken"
    if not is_labelled(board, loop, numbers) and not is_labelled(board, loop[::-1], numbers):
        return "its automaton cannot label the loop"
    for cell, _ in unmet(board, segments_of(loop)):
        return f"a condition fails at {cell}"
    return None


def is_labelled(board: Board, loop: Loop, numbers: frozenset[int]) -> bool:
    """Whether the labels can close up in this direction."""
    moves = moves_of(board.kind.description, numbers)
    steps = [moves.move(*visit, None) for visit in _visits(board, loop)]
    relations = [step.relation for step in steps]
    for start in members(_recurring(moves, steps)):
        # The labels reached without a label in `once` so far, and with one.
        without, with_one = 1 << start, 0
        for relation in relations:
            first, later = (union(relation[s] for s in members(x)) for x in (without, with_one))
            without, with_one = first & ~moves.once, first & moves.once | later & ~moves.once
            if not without | with_one:
                break
        if (without | with_one) >> start & 1:
            return True
    return False


def steps_taken(
    board: Board, loop: Loop, numbers: frozenset[int]
) -> Iterator[tuple[Hashable, Cell]]:
    """Each state in which the automaton may come to a visit, with the sort of visit; and where."""
    moves = moves_of(board.kind.description, numbers)
    for way in loop, loop[::-1]:
        visits = _visits(board, way)
        steps = [moves.move(*visit, None) for visit in visits]
        states = _recurring(moves, steps)
        for cell, (square, arrives, leaves, wall), step in zip(way, visits, steps, strict=True):
            for state in members(states)[:MOST_STATES]:
                yield (numbers, state, square, arrives == leaves, wall), cell
            states = step.after(states)


def _visits(board: Board, loop: Loop) -> list[tuple[Square, int, int, bool]]:
    steps = list(pairwise((*loop, loop[0])))
    leaves = [_HEADINGS[b.row - a.row, b.col - a.col] for a, b in steps]
    walls = [edge(a, b) in board.walls for a, b in steps] if board.walls else [False] * len(loop)
    return list(zip(map(board.reads, loop), leaves[-1:] + leaves[:-1], leaves, walls, strict=True))


def _recurring(moves: Moves, steps: list[Move]) -> int:
    """The states that are left however often the loop is run round. Labels close up among them."""
    before, states = 0, moves.everything
    while states and states != before:
        before = states
        for step in steps:
            states = step.after(states)
    return states


def _obeys_regions(board: Board, loop: Loop) -> bool:
    if (rules := board.kind.description.regions) == RegionRules():
        return True
    region_of = board.region_of
    used = {region_of[cell] for cell in loop}
    crossings = Counter(region_of[c] for wall in segments_of(loop) & board.walls for c in wall)
    if rules.all_or_nothing and not all(region.issubset(loop) for region in used):
        return False
    beside = ({region_of[cell] for cell in wall if cell in region_of} for wall in board.walls)
    if rules.unused_apart and any(len(pair - used) == 2 for pair in beside):
        return False
    most = 2 * len(loop) if rules.most_crossings is None else rules.most_crossings
    return all(rules.fewest_crossings <= crossings[region] <= most for region in board.regions)
