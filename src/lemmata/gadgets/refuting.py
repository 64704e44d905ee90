"""The search for a whole board on which the tiles fail, smallest boards first."""

from collections.abc import Collection, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import chain
from random import Random
from typing import Any

from lemmata.gadgets.compositions import CompositionFormula
from lemmata.gadgets.laying import laid_along_cycles
from lemmata.gadgets.place_formula import PlaceFormula
from lemmata.gadgets.prover import Prover
from lemmata.gadgets.result import Counterexample
from lemmata.gadgets.routes import show_impassable
from lemmata.gadgets.windows import Budget
from lemmata.solving import completeness, solutions
from lemmata_checkers.codec import certificate
from lemmata_checkers.errors import Undecided
from lemmata_checkers.grid import Segments, heading
from lemmata_checkers.loops import passes, trace
from lemmata_checkers.tiles import Composition, Pose, Route
from lemmata_spec.tiles.gadget import crossings, cycles_of, faithful

Refutation = tuple[Counterexample, dict[str, Any]]

# A board with more solutions than this is passed over in the search for a missing one.
MOST_SOLUTIONS = 64
# The random rings of each shape among which one takes a given way through a given tile.
RINGS = 500


@dataclass(frozen=True)
class Refuter:
    """Looks for a solution that strays, and then for one that is missing, shape by shape."""

    prover: Prover
    budget: Budget
    tries: int  # the compositions of each shape in which to look for a missing solution
    random: Random

    def search(self, shapes: Sequence[tuple[int, int]]) -> Refutation | None:
        facts, deadline = self.prover.facts, self.budget.deadline
        template = None if self.prover.confined else PlaceFormula(facts, deadline)
        quarter_turns = Pose(turns=1) in facts.tiles.copies
        for shape in shapes:
            for rows, cols in [shape] if quarter_turns else dict.fromkeys([shape, shape[::-1]]):
                with self.budget.trying():
                    formula = template and CompositionFormula(template, rows, cols, self.budget)
                    if formula and (found := _stray(formula)):
                        return found
                with self.budget.trying():
                    for laid, cycle in laid_along_cycles(
                        facts.tiles, rows, cols, self.tries, self.random
                    ):
                        if found := _missing(laid, cycle, self.budget):
                            return found
        return None


def refute_by_tile(prover: Prover, routes: Collection[Route]) -> Refutation | None:
    """A ring of tiles whose one cycle takes a way that has no path. No whole board is solved."""
    goal = show_impassable(prover, routes) if prover.confined else None
    if goal is None:
        return None
    tiles, proof = prover.facts.tiles, prover.certificate(frozenset())
    evidence = {key: proof[key] for key in ("long", "goals", "arguments")}
    rings = (
        laid_along_cycles(prover.given, *shape, RINGS, Random(0))
        for shape in ((2, 2), (2, 3), (3, 2))
    )
    for laid, cycle in chain.from_iterable(rings):
        for before, here, after in passes(trace(cycle)[0]):
            ways = {heading(here, before), heading(here, after)}
            for pose, tile in tiles.copies.items():
                ends = {pose.cell(cell, tile.shape) for cell in goal.cells}
                at_exits = ends == set(map(tile.exit_cell, ways))
                if pose.tile == goal.tile and tile == laid[here] and at_exits:
                    found = Counterexample(laid, None, cycle, changes_solvability=True)
                    return found, _certificate(found, [], evidence)
    return None


def _stray(formula: CompositionFormula) -> Refutation | None:
    """Of the boards of one shape, one whose graph has no Hamiltonian cycle comes first."""
    found = None
    with suppress(Undecided), closing(formula.stray_solutions()) as search:
        for laid, drawing in search:
            cycle = next(cycles_of(laid), None)
            found = Counterexample(laid, drawing, None, changes_solvability=cycle is None)
            if cycle is None:
                break
            formula.solver.add([formula.without(cycle)])
    if found is None:
        return None
    return found, _certificate(found, [found.solution], None)


def _missing(laid: Composition, cycle: Segments, budget: Budget) -> Refutation | None:
    """List the board's solutions, in case none follows the cycle or one strays."""
    listed = []
    for drawing in solutions(laid.board, MOST_SOLUTIONS, budget.deadline, budget.conflicts):
        if not faithful(laid, drawing):
            found = Counterexample(laid, drawing, None, changes_solvability=False)
            return found, _certificate(found, [drawing], None)
        if crossings(laid, drawing) == cycle:
            return None
        listed.append(drawing)
    if len(listed) == MOST_SOLUTIONS:
        return None
    found = Counterexample(laid, None, cycle, changes_solvability=not listed)
    return found, _certificate(
        found, listed, completeness(laid.board.problem, laid.board, listed, budget.deadline)
    )


def _certificate(found: Counterexample, listed: Sequence[object], evidence: Any) -> dict[str, Any]:
    header = certificate(
        "gadget-refutation", composition=found.composition, solutions=listed, cycle=found.cycle
    )
    return header | {"complete": evidence}
