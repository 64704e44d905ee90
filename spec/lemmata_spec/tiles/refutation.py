"""Checks a whole board on which a set of tiles fails."""

from collections.abc import Mapping
from typing import Any

from lemmata_checkers.board import LoopKind
from lemmata_checkers.certificates import check_complete, check_witnesses
from lemmata_checkers.codec import load
from lemmata_checkers.errors import BadInput, Rejected
from lemmata_checkers.gadgets import confine
from lemmata_checkers.gadgets.facts import Event, Facts
from lemmata_checkers.graphs import is_hamiltonian_cycle
from lemmata_checkers.grid import Cell, Segments, heading
from lemmata_checkers.loops import passes, trace
from lemmata_checkers.puzzles import KINDS
from lemmata_checkers.tiles import Composition
from lemmata_spec.tiles.gadget import crossings, cycles_of, faithful

# Hamiltonian cycles are looked for by plain backtracking.
MAX_PLACES = 36


def check_gadget_refutation(data: Mapping[str, Any], kinds: Mapping[str, LoopKind] = KINDS) -> str:
    """What a certificate of the type "gadget-refutation" establishes.

    With no `cycle`, some solution is not one path from exit to exit in every tile. With one, no
    solution follows it, and `complete` shows that `solutions` are all: by a refutation for the
    whole board or, with `goals`, tile by tile.
    """
    laid = load(Composition, data.get("composition"), kinds)
    solutions = load(tuple[Segments, ...], data.get("solutions"))
    cycle = load(Segments | None, data.get("cycle"))
    if not 2 <= laid.rows * laid.cols <= MAX_PLACES:
        raise BadInput(f"a counterexample is a composition of 2 to {MAX_PLACES} tiles")
    if cycle is None:
        check_witnesses(laid.tiles.kind, laid.board, solutions)
        if all(faithful(laid, solution) for solution in solutions):
            raise Rejected("each solution given is one path from exit to exit in every tile")
        arrows = ", all along the arrows or all against them" * laid.tiles.directed
        forced = ", through its forced exit" * bool(laid.forced)
        fault = f"a solution that is not one path from exit to exit in every tile{arrows}{forced}"
        changes = next(cycles_of(laid), None) is None
    else:
        if not is_hamiltonian_cycle(laid.graph, cycle) or not laid.forced <= cycle:
            raise Rejected("the cycle given is no Hamiltonian cycle of the composition")
        if any(faithful(laid, s) and crossings(laid, s) == cycle for s in solutions):
            raise Rejected("a solution follows the cycle given")
        evidence = data.get("complete")
        if type(evidence) is dict and "goals" in evidence and not solutions:
            _check_impassable(laid, evidence)
        else:
            check_complete(laid.tiles.kind, laid.board, solutions, evidence)
        fault, changes = "a Hamiltonian cycle that no solution follows", not solutions
    full = ", with every cell to be visited," * laid.board.full
    return (
        f"These {laid.tiles.kind.title} tiles{full} fail: a {laid.rows}x{laid.cols} composition "
        f"has {fault}. On that board, solvability {'changes' if changes else 'does not change'}."
    )


def _check_impassable(laid: Composition, evidence: Mapping[str, Any]) -> None:
    """Solutions follow cycles, and each cycle, either way round, takes a way that has no path."""
    facts = Facts(laid.tiles, load(int, evidence.get("long")))
    blocked = set()
    for goal in confine(facts, evidence, frozenset()):
        for pose, tile in facts.tiles.copies.items():
            if goal.event is Event.PASSES and pose.tile == goal.tile:
                ends = goal.cells[0], goal.cells[-1]
                blocked.add((tile, *(tile.side_at(pose.cell(end, tile.shape)) for end in ends)))

    def passable(before: Cell, here: Cell, after: Cell) -> bool:
        tile, way_in, way_out = laid[here], heading(here, before), heading(here, after)
        return (
            way_in in tile.ins and way_out in tile.outs and (tile, way_in, way_out) not in blocked
        )

    for cycle in cycles_of(laid):
        loop = trace(cycle)[0]
        if any(all(passable(*step) for step in passes(way)) for way in (loop, loop[::-1])):
            raise Rejected("a Hamiltonian cycle takes no way through a tile that is ruled out")
