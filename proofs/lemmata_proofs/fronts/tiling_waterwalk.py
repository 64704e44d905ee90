"""WaterWalk.v beside the spec's rules and reduction."""

from collections.abc import Hashable, Iterator
from random import Random

from lemmata_checkers.grid import Segments, all_cells
from lemmata_checkers.puzzles.waterwalk import WATER_WALK
from lemmata_proofs.agreement import Case, Theorem
from lemmata_proofs.fronts.cases import by_rules_broken, drawing, few_of_each, some
from lemmata_proofs.fronts.tiling import bijection
from lemmata_proofs.fronts.tiling_cases import arcs_of, board_of
from lemmata_spec.tmetacell import GADGETS, claims_ours as claims

FRONT = "WaterWalk"


def theorems() -> list[Theorem]:
    boards = [
        (*case[:5], arcs_of(case[5])) for case in few_of_each(_drawn_boards(Random(0)), _sort)
    ]
    return bijection(claims.waterwalk_bijection, GADGETS["waterwalk"], claims.WATERWALK, boards)


def _drawn_boards(random: Random) -> Iterator[Case]:
    no_walls: Segments = frozenset()
    for _ in range(1200):
        rows, cols = random.choice([(2, 2), (2, 3), (3, 3), (3, 4), (4, 3), (4, 4)])
        cells = all_cells(rows, cols)
        water = some(random, cells, random.choice([0, 0.3, 0.5]))
        numbered = sorted(some(random, sorted(set(cells) - water), random.choice([0.1, 0.3])))
        numbers = [(cell, random.choice([1, 2, 2, 3, 4])) for cell in numbered]
        yield rows, cols, water, numbers, no_walls, drawing(random, rows, cols)


def _sort(case: Case) -> tuple[Hashable, int]:
    return by_rules_broken(board_of(WATER_WALK, *case[:5]), case[5], bool(case[3]))
