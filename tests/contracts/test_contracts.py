"""CrossHair confirms each contract over all paths, and refutes it once the rule is broken."""

from itertools import product
from typing import get_args

import crosshair.core_and_libs  # noqa: F401  (registers the symbolic stand-ins for built-ins)
import pytest
from crosshair.core import analyze_function, run_checkables
from crosshair.options import AnalysisOptionSet
from crosshair.statespace import MessageType

import contracts
from lemmata_checkers import board, refutation
from lemmata_checkers.puzzles import (
    PAPER_KINDS as KINDS,
    icewalk,
    nothing,
    remlen,
    slant,
    walk,
    waterwalk,
)

# Each rule, and the contract that covers it.
COVERED = [
    (board.Board, "violations", contracts.one_closed_loop),
    (board, "no_crossing", contracts.no_crossing),
    (icewalk, "crosses_only_on_ice", contracts.crosses_only_on_ice),
    (icewalk, "straight_on_ice", contracts.straight_on_ice),
    (waterwalk, "never_three_in_water", contracts.never_three_in_water),
    (walk, "sections_match_clues", contracts.sections_match_clues),
    (walk, "clues_visited", contracts.clues_visited),
    (nothing, "visited_regions_filled", contracts.region_rules),
    (nothing, "entered_once", contracts.region_rules),
    (nothing, "unused_regions_apart", contracts.region_rules),
    (remlen, "avoids_shading", contracts.shading_rules),
    (remlen, "visits_the_rest", contracts.shading_rules),
    (remlen, "lengths_remembered", contracts.lengths_remembered),
    (slant, "no_cycle", contracts.slant_diagonals),
    (slant, "one_diagonal_a_cell", contracts.slant_diagonals),
    (slant, "clues_met", contracts.slant_clues),
    (refutation, "follows", contracts.refutation_step),
]
CONTRACTS = list(dict.fromkeys(contract for *_, contract in COVERED))
LONG = {
    contracts.slant_diagonals,
    contracts.region_rules,
    contracts.lengths_remembered,
    contracts.sections_match_clues,
}


def plainly(contract):
    bits, *clue = list(contract.__annotations__.values())[:-1]
    choices = product((False, True), repeat=len(get_args(bits)))
    return all(contract(*case) for case in product(choices, *[range(-1, 8)] * len(clue)))


def status(contract):
    """CrossHair is silent about what it did not reach, so only its status counts."""
    options = AnalysisOptionSet(
        per_condition_timeout=600, per_path_timeout=60, max_uninteresting_iterations=10**6
    )
    (message,) = run_checkables(analyze_function(contract, options))
    return message.state


@pytest.mark.ci
@pytest.mark.parametrize(
    "contract", [pytest.param(c, marks=[pytest.mark.slow] * (c in LONG)) for c in CONTRACTS]
)
def test_crosshair_confirms_the_contract(contract):
    assert status(contract) is MessageType.CONFIRMED


@pytest.mark.parametrize(("home", "name", "contract"), COVERED)
def test_a_rule_that_accepts_everything_breaks_its_contract(home, name, contract, monkeypatch):
    monkeypatch.setattr(home, name, lambda *_: True if home is refutation else [])
    assert not plainly(contract) if contract in LONG else status(contract) is MessageType.POST_FAIL


@pytest.mark.parametrize("contract", [c for c in CONTRACTS if c in LONG])
def test_the_contracts_that_take_crosshair_long_hold_when_plainly_run(contract):
    assert plainly(contract)


def test_every_shipped_rule_has_a_contract():
    covered = {getattr(home, name) for home, name, _ in COVERED}
    assert {rule for kind in KINDS.values() for rule in kind.rules} <= covered
