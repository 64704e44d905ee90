"""Remlen.v beside the spec's rules and reduction."""

from collections.abc import Hashable, Iterator
from random import Random

from lemmata_checkers.grid import all_cells, all_edges
from lemmata_checkers.loops import trace
from lemmata_checkers.puzzles.remlen import REMEMBERED_LENGTH, directions
from lemmata_proofs.agreement import Case, Theorem
from lemmata_proofs.fronts.cases import by_rules_broken, drawing, few_of_each, some
from lemmata_proofs.fronts.tiling import bijection
from lemmata_proofs.fronts.tiling_cases import arcs_of, board_of
from lemmata_spec.tmetacell import GADGETS, claims_ours as claims

FRONT = "Remlen"


def theorems() -> list[Theorem]:
    return bijection(claims.remlen_bijection, GADGETS["remlen"], claims.REMLEN, boards())


def boards() -> list[Case]:
    return [(*case[:5], arcs_of(case[5])) for case in few_of_each(_drawn_boards(Random(0)), _sort)]


def _drawn_boards(random: Random) -> Iterator[Case]:
    """Mostly shaded just where the line is not. As in the paper, walls lie between regions only."""
    for _ in range(1200):
        rows, cols = random.choice([(2, 2), (2, 3), (3, 3), (3, 4), (4, 3), (4, 4)])
        lines, cells = drawing(random, rows, cols), all_cells(rows, cols)
        shaded = frozenset(cells).difference(*lines) ^ some(random, cells, 0.02)
        letter = {cell: random.randrange(3) for cell in cells}
        walls = frozenset((a, b) for a, b in all_edges(rows, cols) if letter[a] != letter[b])
        regions = board_of(REMEMBERED_LENGTH, rows, cols, shaded, (), walls).regions
        numbered = (region for region in regions if random.random() < 0.3)
        numbers = [(random.choice(sorted(region)), random.randint(1, 3)) for region in numbered]
        yield rows, cols, shaded, numbers, walls, lines


def _sort(case: Case) -> tuple[Hashable, int]:
    board = board_of(REMEMBERED_LENGTH, *case[:5])
    ways = 0 if board.violations(case[5]) else len(directions(board, trace(case[5])[0]))
    return by_rules_broken(board, case[5], ways)
