"""Exact counts of a puzzle's solutions, or of a graph's Hamiltonian cycles.

A sweep counts without listing, at a cost that is exponential in the board's width. Listing with
the SAT solver costs a little for each solution, whatever the width. `count` gives each a turn,
with growing allowances of work, until one of them finishes.
"""

import time
from collections.abc import Iterator
from itertools import islice

from lemmata.counting.graphs import as_board
from lemmata.counting.limits import MEMORY, Limits, OutOfMemory, Sweep
from lemmata.counting.loops import sweep_loops
from lemmata.counting.slant import sweep_slant
from lemmata_checkers.board import Board
from lemmata_checkers.errors import Undecided
from lemmata_checkers.graphs import Graph
from lemmata_checkers.grid import check_size
from lemmata_checkers.puzzles import Drawing, Puzzle
from lemmata_checkers.puzzles.slant import Slant

__all__ = ["count", "count_by_sweep"]

# Work is counted in states swept. Listing a solution costs about as much as this for each cell.
LISTING = 8
FIRST_TURN, GROWTH = 200_000, 6
# Once the sweep is out of memory, listing stops here, or it might go on for ever.
LAST_TURN = 100_000_000


def count(thing: Puzzle | Graph, timeout: float | None = None, memory: int = MEMORY) -> int:
    """The number of solutions, or of Hamiltonian cycles. A drawing counts once.

    Raises Undecided after `timeout` seconds, or where the count needs over `memory` bytes.
    """
    puzzle, limits = _prepare(thing, timeout, memory)
    sweep, listing = _sweep(puzzle, limits), _solutions(puzzle, limits)
    price = LISTING * puzzle.rows * puzzle.cols
    allowance, listed, cramped = FIRST_TURN + price, 0, None
    while True:
        if cramped is None:
            try:
                if (total := _advance(sweep, allowance)) is not None:
                    return total
            except OutOfMemory as error:
                # Keeping the exception would keep the sweep's states alive.
                allowance, cramped = LAST_TURN, str(error)
        wanted = max(2, allowance // price // 4)
        found = sum(1 for _ in islice(listing, wanted))
        listed += found
        if found < wanted:
            return listed
        if cramped is not None:
            raise Undecided(f"{cramped}; there are at least {listed:,} solutions")
        allowance *= GROWTH


def count_by_sweep(
    thing: Puzzle | Graph, timeout: float | None = None, memory: int = MEMORY
) -> int:
    """The same count with no use of the SAT solver, and so a second opinion on it."""
    sweep = _sweep(*_prepare(thing, timeout, memory))
    while (total := _advance(sweep, float("inf"))) is None:
        pass
    return total


def _prepare(thing: Puzzle | Graph, timeout: float | None, memory: int) -> tuple[Puzzle, Limits]:
    limits = Limits(None if timeout is None else time.monotonic() + timeout, memory)
    check_size(thing.rows, thing.cols)
    return thing if isinstance(thing, Board | Slant) else as_board(thing), limits


def _sweep(puzzle: Puzzle, limits: Limits) -> Sweep:
    return sweep_slant(puzzle, limits) if isinstance(puzzle, Slant) else sweep_loops(puzzle, limits)


def _advance(sweep: Sweep, allowance: float) -> int | None:
    """The count, or None as soon as the work that is left looks greater than the allowance."""
    try:
        while next(sweep) <= allowance:
            pass
    except StopIteration as finished:
        return int(finished.value)
    except MemoryError:
        raise OutOfMemory("the count ran out of memory") from None
    return None


def _solutions(puzzle: Puzzle, limits: Limits) -> Iterator[Drawing]:
    from lemmata.solving import solutions

    yield from solutions(puzzle, deadline=limits.deadline)
