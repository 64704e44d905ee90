"""A verdict on tiles is about their description. For a user's kind, this tries it on the rules."""

from collections.abc import Iterator, Set
from dataclasses import replace
from itertools import cycle, islice
from random import Random

from lemmata.gadgets.laying import laid_along_cycles, laid_at_random
from lemmata.gadgets.result import GadgetResult
from lemmata.kinds import checks
from lemmata_checkers.board import Board
from lemmata_checkers.errors import Undecided
from lemmata_checkers.grid import all_cells
from lemmata_checkers.loops import trace
from lemmata_checkers.tiles import Route, TileSet
from lemmata_spec.tiles.gadget import Gadget, exit_segment, ways_through

# The shapes of the compositions on which the listed paths are joined up, and the work for them.
JOINED, JOINING = ((2, 2), (2, 3), (3, 2), (2, 2), (3, 4), (4, 4), (2, 10), (10, 2)), 100_000


def compared(
    result: GadgetResult,
    deadline: float | None,
    thorough: bool | None = None,
    expected: Set[Route] | None = None,
) -> GadgetResult:
    """The result, with what it rests on. If the kind's statements differ, that is BadInput.

    `thorough` is as for `check_boards`, and `expected` holds the paths in the gadget's file.
    """
    found, kind = result.counterexample, result.tiles.kind
    # An undecided check may still have a table, which the command line compares with the file's.
    decided = result.verdict != "unknown"
    if not checks.is_users(kind) or not (decided or (thorough and result.table)):
        return result
    if found and found.cycle is None:
        return result  # The rules have accepted the solution that strays.
    try:
        if expected and not expected <= result.routes:
            _join_paths(result.tiles, expected, deadline)
        if found:
            checks.check_board(found.composition.board, True, deadline)
            trusted = checks.rests_on(found.composition.board)
        else:
            boards = [*_compositions(result.tiles)] or [tile.board for tile in result.tiles.tiles]
            if checks.check_boards(boards, thorough, deadline) and decided:
                _join_paths(result.tiles, result.routes, deadline)
            trusted = checks.agreement(kind)
    except Undecided as error:
        reason = f"{str(error).capitalize()} while the description was compared with the rules."
        return GadgetResult(result.tiles, "unknown", reason if decided else result.reason)
    new = [sentence for sentence in trusted if sentence not in result.rests_on]
    return replace(
        result, reason=" ".join([result.reason, *new]), rests_on=(*result.rests_on, *new)
    )


def _compositions(tiles: TileSet) -> Iterator[Board]:
    """Some with a Hamiltonian cycle, and some at random, which mostly have none."""
    random = Random(0)
    for shape in (2, 2), (2, 3):
        yield from (laid.board for laid, _ in laid_along_cycles(tiles, *shape, 1, random))
    for rows, cols in (1, 2), (2, 1), (2, 2):
        if other := laid_at_random(tiles, rows, cols, random):
            yield other.board


def _join_paths(tiles: TileSet, routes: Set[Route], deadline: float | None) -> None:
    """Put loops along Hamiltonian cycles to both statements, with any choice of the paths."""
    gadget, random = Gadget("", tiles, routes=frozenset(routes)), Random(0)
    with checks.comparing(tiles.kind, JOINING, deadline=deadline) as comparer:
        for shape in islice(cycle(JOINED), 100):
            for laid, tour in laid_along_cycles(tiles, *shape, comparer.work > 0, random):
                ways = [[*ways_through(gadget, laid, tour, place)] for place in all_cells(*shape)]
                if all(ways):
                    seams = frozenset(exit_segment(laid, a, b) for a, b in tour)
                    if loop := trace(seams.union(*map(random.choice, ways)))[0]:
                        comparer.faults(laid.board, loop, 1)
