"""Nothing.v beside the spec's rules and reduction."""

from collections.abc import Hashable
from random import Random

from lemmata_checkers.puzzles.nothing import ALL_OR_NOTHING
from lemmata_proofs.agreement import Case, Theorem
from lemmata_proofs.fronts.cases import by_rules_broken, few_of_each
from lemmata_proofs.fronts.tiling import bijection
from lemmata_proofs.fronts.tiling_cases import arcs_of, board_of
from lemmata_proofs.fronts.tmetacell import drawn_boards
from lemmata_spec.tmetacell import GADGETS, claims_ours as claims

FRONT = "Nothing"


def theorems() -> list[Theorem]:
    return bijection(claims.nothing_bijection, GADGETS["nothing-walled"], claims.NOTHING, boards())


def boards() -> list[Case]:
    """Small ones, since Coq finds the region of each cell afresh."""
    none: list[Case] = []
    drawn = (
        (r, c, none, none, walls, lines) for r, c, walls, lines in drawn_boards(Random(1), 800)
    )
    kept = few_of_each((case for case in drawn if case[0] * case[1] <= 12), _sort)
    return [(*case[:5], arcs_of(case[5])) for case in kept]


def _sort(case: Case) -> tuple[Hashable, int]:
    return by_rules_broken(board_of(ALL_OR_NOTHING, *case[:5]), case[5])
