"""What the claims about tiles range over: compositions, with a cycle or with a solution."""

import json
from dataclasses import dataclass
from functools import lru_cache

from lemmata_checkers.errors import BadInput, Rejected
from lemmata_checkers.gadgets import check_gadget
from lemmata_checkers.graphs import is_hamiltonian_cycle
from lemmata_checkers.grid import Segments, all_cells
from lemmata_checkers.puzzles import solves
from lemmata_checkers.tiles import Composition, Route
from lemmata_spec.restrictions import Restriction
from lemmata_spec.tiles.gadget import Gadget, crossings, draw_cycle, faithful, ways_through


@dataclass(frozen=True)
class TiledCycle:
    """A composition, and a Hamiltonian cycle of its connections."""

    laid: Composition
    cycle: Segments


@dataclass(frozen=True)
class TiledSolution:
    """A composition, and a solution of its board."""

    laid: Composition
    solution: Segments


@dataclass(frozen=True, eq=False)
class LaidFrom(Restriction):
    """Two or more tiles of this gadget, in any poses that it allows."""

    gadget: Gadget

    def __post_init__(self) -> None:
        if not self.gadget.tiles.plain:
            raise BadInput(
                "a claim ranges over compositions only of square tiles with centred exits, no "
                "forced exit and no colours; `lemmata gadget check` decides the others"
            )

    def admits(self, value: Composition | TiledCycle | TiledSolution) -> bool:
        if isinstance(value, TiledCycle):
            return self.admits(value.laid) and is_hamiltonian_cycle(value.laid.graph, value.cycle)
        if isinstance(value, TiledSolution):
            return self.admits(value.laid) and solves(value.laid.board, value.solution)
        return value.tiles == self.gadget.tiles and value.rows * value.cols >= 2


def works(gadget: Gadget, witness: TiledCycle | TiledSolution) -> bool:
    """Whether the gadget does its job on this cycle, or on this solution.

    Its table must turn a cycle into a solution. A solution must be one path from exit to exit in
    every tile, and a path of the table if that is complete.
    """
    laid = witness.laid
    if isinstance(witness, TiledCycle):
        drawing = draw_cycle(gadget, laid, witness.cycle)
        return solves(laid.board, drawing) and crossings(laid, drawing) == witness.cycle
    cycle, solution = crossings(laid, witness.solution), witness.solution
    if not faithful(laid, solution):
        return False
    return not gadget.complete or all(
        any(way <= solution for way in ways_through(gadget, laid, cycle, place))
        for place in all_cells(laid.rows, laid.cols)
    )


@dataclass(frozen=True)
class CertifiedTiling:
    """The text of a gadget's certificate, and a witness on some composition."""

    certificate: str
    witness: TiledCycle | TiledSolution


@lru_cache(64)
def certified_gadget(certificate: str) -> Gadget | None:
    """The tiles and the table that the gadget checker vouches for, if it accepts this."""
    try:
        theorem = check_gadget(json.loads(certificate))
    except (BadInput, Rejected):
        return None
    routes = theorem.routes
    if not theorem.tiles.directed:
        # A table has no directions, so it can list only a path that was accepted both ways.
        both = (r for r in routes if Route(r.tile, r.cells[::-1]) in routes)
        routes = frozenset(r for r in both if r.cells < r.cells[::-1])
    directions = 1 if theorem.tiles.directed else 2
    complete = theorem.complete and len(theorem.routes) == directions * len(routes)
    gadget = Gadget("certified", theorem.tiles, routes=routes, complete=complete)
    return gadget if all(gadget.table.values()) else None
