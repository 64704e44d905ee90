"""Exact counts of a puzzle's solutions, or of a graph's Hamiltonian cycles.

A sweep counts without listing, at a cost that is exponential in the board's width. Listing with
the SAT solver costs a little for each solution, whatever the width. `count` gives each a turn,
with growing allowances of work, until one of them finishes.
"""

from functools import singledispatch

from lemmata.counting.constraints import sweep_grid
from lemmata.counting.graphs import as_board
from lemmata.counting.limits import MEMORY, CannotSweep, Limits, Sweep, advance
from lemmata.counting.loops import sweep_loops
from lemmata.counting.slant import sweep_slant
from lemmata.deadlines import deadline_after
from lemmata.kinds.checks import checked_count
from lemmata_checkers.board import Board
from lemmata_checkers.errors import Undecided
from lemmata_checkers.graphs import Graph
from lemmata_checkers.grid import check_size
from lemmata_checkers.grids.kind import GridBoard
from lemmata_checkers.puzzle import Puzzle
from lemmata_checkers.puzzles.slant import Slant

__all__ = ["count", "count_by_sweep"]

# Work is counted in states swept. These are the rough costs of listing one solution, for each
# cell of the board, and of one conflict in the solver.
LISTING, CONFLICT = 8, 20
# The allowance of the first turn, and the factor by which it grows from turn to turn.
FIRST_TURN, GROWTH = 200_000, 6
# Once the sweep cannot go on, listing stops here, or it might go on for ever.
LAST_TURN = 25_000_000


def count(thing: Puzzle | Graph, timeout: float | None = None, memory: int = MEMORY) -> int:
    """The number of solutions, or of Hamiltonian cycles. A drawing counts once.

    Raises Undecided after `timeout` seconds, or where the count needs over `memory` bytes.
    """
    puzzle, limits = _prepare(thing, timeout, memory)
    return checked_count(puzzle, _count(puzzle, limits), None, limits.deadline)


def _count(puzzle: Puzzle, limits: Limits) -> int:
    sweep = _sweep(puzzle, limits)
    allowance = FIRST_TURN + LISTING * puzzle.rows * puzzle.cols
    try:
        while (total := advance(sweep, allowance)) is None:
            listed, complete = _list(puzzle, limits, allowance // 4)
            if complete:
                return listed
            allowance *= GROWTH
        return total
    except CannotSweep as error:
        # Keeping the exception would keep the sweep's states alive.
        reason = str(error)
    listed, complete = _list(puzzle, limits, LAST_TURN)
    if not complete:
        raise Undecided(reason + (f"; there are at least {listed:,} solutions" if listed else ""))
    return listed


def count_by_sweep(
    thing: Puzzle | Graph,
    timeout: float | None = None,
    memory: int = MEMORY,
    work: float = float("inf"),
) -> int:
    """The same count with no use of the SAT solver, and so a second opinion on it.

    It is also Undecided as soon as more than `work` states seem to lie ahead.
    """
    puzzle, limits = _prepare(thing, timeout, memory)
    total = advance(_sweep(puzzle, limits), work)
    if total is None:
        raise Undecided("the count needs more work than it was allowed")
    return checked_count(puzzle, total, None if work == float("inf") else False, limits.deadline)


def _prepare(thing: Puzzle | Graph, timeout: float | None, memory: int) -> tuple[Puzzle, Limits]:
    limits = Limits(deadline_after(timeout), memory)
    check_size(thing.rows, thing.cols)
    return thing if isinstance(thing, Puzzle) else as_board(thing), limits


@singledispatch
def _sweep(puzzle: Puzzle, limits: Limits) -> Sweep:
    raise Undecided(f"there is no sweep for {puzzle.problem.title}")


_sweep.register(Board, sweep_loops)
_sweep.register(Slant, sweep_slant)
_sweep.register(GridBoard, sweep_grid)


def _list(puzzle: Puzzle, limits: Limits, allowance: int) -> tuple[int, bool]:
    """How many solutions the solver lists for this much work, and whether they are all."""
    from lemmata.solving import solutions

    most, listed = max(2, allowance // (LISTING * puzzle.rows * puzzle.cols)), 0
    try:
        for _ in solutions(puzzle, most, limits.deadline, conflicts=allowance // CONFLICT):
            listed += 1
    except Undecided:
        limits.check()
        return listed, False
    return listed, listed < most
