"""A referee for puzzle-hardness proofs. These names are its public API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from lemmata.effort import Effort
from lemmata_checkers.board import Board, LoopKind, no_crossing, unvisited
from lemmata_checkers.description import (
    ANY,
    Automaton,
    Description,
    RegionRules,
    Square,
    Visit,
    everywhere,
)
from lemmata_checkers.errors import BadInput, Rejected, Undecided
from lemmata_checkers.graphs import (
    DirectedGraph,
    GridGraph,
    InducedGraph,
    hamiltonian_cycles,
    is_hamiltonian_cycle,
)
from lemmata_checkers.grid import Cell, Point, Segments, Side, Violation, all_cells, all_edges, edge
from lemmata_checkers.loops import Loop, passes, segments_of, trace, turns
from lemmata_checkers.puzzles import (
    ALL_OR_NOTHING,
    ICE_WALK,
    REMEMBERED_LENGTH,
    WATER_WALK,
    Slant,
    solves,
)
from lemmata_spec.claims import (
    Between,
    Claim,
    Natural,
    Positive,
    Sizes,
    assume,
    assumed,
    claim,
    derived,
    gap,
)
from lemmata_spec.reduction import (
    ANY_DEGREE,
    DEGREES_2_AND_3,
    DIRECTED,
    INDUCED,
    MAX_DEGREE_3,
    Reduction,
    Solved,
    Source,
    Toured,
)

# These are imported when first used, so that a command pays only for what it needs.
_LAZY = {
    "lemmata.auditing": ("audit",),
    "lemmata.counting": ("count",),
    "lemmata.formats": ("read_puzzle",),
    "lemmata.solving": ("solve", "solutions"),
}


def __getattr__(name: str) -> Any:
    for module, names in _LAZY.items():
        if name in names:
            return getattr(import_module(module), name)
    raise AttributeError(f"module 'lemmata' has no attribute {name!r}")
