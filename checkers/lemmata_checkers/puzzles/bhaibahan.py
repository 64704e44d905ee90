"""Bhai Bahan. The loop visits every circle. `?` and 0 are circles with no number.

Of two circles side by side, it turns on one and goes straight on the other. A number is the length
of the run of cells that holds it, in all of which the loop turns, or in none.
"""

from collections.abc import Iterator
from typing import NamedTuple

from lemmata_checkers.board import Board, LoopKind, no_crossing
from lemmata_checkers.description import Automaton, Description, Square, Visit
from lemmata_checkers.grid import Side, Violation
from lemmata_checkers.links import marks, numbers_only
from lemmata_checkers.loops import Loop, cut, passes
from lemmata_checkers.puzzles.common import bends, has_clue, visits
from lemmata_checkers.quantities import STRAIGHT, TURNS, Quantity, beside


def neighbours_differ(board: Board, loop: Loop) -> Iterator[Violation]:
    bend = {cell: x for cell, x in zip(loop, bends(loop), strict=True) if cell in board.clues}
    for cell in sorted(bend):
        for other in cell.step(Side.E), cell.step(Side.S):
            if bend.get(other) == bend[cell]:
                message = f"the loop {'turns' if bend[cell] else 'goes straight'} on both circles"
                yield Violation("neighbours", message, (cell, other))


def runs_match_clues(board: Board, loop: Loop) -> Iterator[Violation]:
    for run in cut(loop, [before != here for before, here, _ in passes(bends(loop))]):
        for cell in run:
            if (clue := board.clues.get(cell, 0)) > 0 and clue != len(run):
                message = f"the run through this {clue} has length {len(run)}"
                yield Violation("run-length", message, (cell,))


class Alike(NamedTuple):
    """The cells in a row that do the same, and the clue among them (0 for none)."""

    turns: bool | str
    length: int
    clue: int = 0


# A loop that turns in every cell has one run. It guesses its length and counts through it.
LAP = "lap"


def automaton(numbers: frozenset[int]) -> Automaton:
    cap, laps = max(numbers, default=0) + 1, [k for k in sorted(numbers) if k % 4 == 0]

    def step(run: Alike, visit: Visit) -> list[Alike]:
        here = max(visit.square.number or 0, 0)
        if run.turns == LAP:
            fits = visit.turns and here in (0, run.clue)
            return [Alike(LAP, run.length % run.clue + 1, run.clue)] if fits else []
        if here and here not in numbers:
            return []
        if run.turns != visit.turns:
            return [Alike(visit.turns, 1, here)] if run.clue in (0, run.length) else []
        clue = run.clue or here
        if here not in (0, clue) or 0 < clue <= run.length:
            return []
        return [Alike(visit.turns, min(run.length + 1, cap), clue)]

    counts = [(n, k) for k in (0, *sorted(numbers)) for n in range(1, (k or cap) + 1)]
    states = [Alike(turns, n, k) for turns in (False, True) for n, k in counts]
    states += [Alike(LAP, n, k) for n, k in counts if k in laps]
    return Automaton(tuple(states), step, frozenset(Alike(LAP, 1, k) for k in laps))


def conditions(square: Square) -> Iterator[Quantity]:
    for move in (TURNS, STRAIGHT) if has_clue(square) else ():
        yield from (move + beside(side, move.where(has_clue)) <= 1 for side in Side)


BHAI_BAHAN = LoopKind(
    "bhaibahan",
    "Bhai Bahan",
    (no_crossing, neighbours_differ, runs_match_clues, visits(has_clue, "circle")),
    Description(automaton, must_visit=has_clue, around_square=conditions),
    numbered=".",
    link=numbers_only("bhaibahan", marks(pencil=("+", "-", "=", "%"))),
    looks={"clue": "white circle"},
)
