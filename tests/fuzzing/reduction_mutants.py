"""Reductions with one planted mistake each, and the smallest graph that is known to show it."""

from dataclasses import dataclass, replace

from lemmata.counting import count
from lemmata.counting.graphs import as_board
from lemmata.problems.grid_graphs.aiming import looks_hamiltonian
from lemmata.solving import solutions
from lemmata_checkers.board import Board
from lemmata_checkers.description import Square
from lemmata_checkers.graphs import GridGraph, InducedGraph
from lemmata_checkers.grid import all_edges, around
from lemmata_checkers.puzzles import ICE_WALK
from lemmata_spec.hamiltonian import DEGREES_2_AND_3, DIRECTED, MAX_DEGREE_3
from lemmata_spec.icewalk.construction import (
    COMPACT,
    ICEWALK_COMPACT,
    Layout,
    horizontal_index,
    vertical_index,
)
from lemmata_spec.obligations import Obligation
from lemmata_spec.reduction import Reduction
from lemmata_spec.tmetacell.shading import REMLEN_SHADED, shaded_board


@dataclass(frozen=True)
class Mutant:
    reduction: Reduction
    vertices: int
    edges: int
    obligation: Obligation | None = None  # None if graphs of that size break more than one


def paper_x(r, c, i, j, h, v):
    return j * (2 * r + 1) + 2 * v + 1


def paper_y(r, c, i, j, h, v):
    return i * (2 * c + 1) + 2 * h + 1


@dataclass(frozen=True)
class Formulas(Layout):
    """Each coordinate may use all of r, c, i, j, h and v. The board is as large as they need."""

    clue: int = 1

    def dry_cells(self, g):
        def place(vertex):
            given = (
                g.rows,
                g.cols,
                *vertex,
                horizontal_index(g, vertex),
                vertical_index(g, vertex),
            )
            return type(vertex)(self.y(*given), self.x(*given))

        return {vertex: place(vertex) for vertex in g.vertices}

    def board(self, g):
        dry = self.dry_cells(g).values()
        rows, cols = (max(along) + 2 for along in zip(*dry, strict=True))
        squares = [[Square("~")] * cols for _ in range(rows)]
        for row, col in dry:
            squares[row][col] = Square(".", self.clue)
        return Board(ICE_WALK, squares)


def placing(name, x=paper_x, y=paper_y, clue=1, source=MAX_DEGREE_3, maps=False):
    """Without its maps a mutant is harder to catch: only the count can give it away."""
    layout = Formulas(x, y, None, None, clue)
    if maps:
        return Reduction(name, source, layout.board, "bijection", layout.forward, layout.back)
    return Reduction(name, source, layout.board)


def stride(x, y=None):
    """The strides as functions of r and c."""
    y = y or (lambda r, c: x(c, r))
    return {
        "x": lambda r, c, i, j, h, v: j * x(r, c) + 2 * v + 1,
        "y": lambda r, c, i, j, h, v: i * y(r, c) + 2 * h + 1,
    }


def offset(of):
    """The offset within a band, as a function of the component's index."""
    return {
        "x": lambda r, c, i, j, h, v: j * (2 * r + 1) + of(v),
        "y": lambda r, c, i, j, h, v: i * (2 * c + 1) + of(h),
    }


SWAPPED = {
    "x": lambda r, c, i, j, h, v: paper_x(r, c, i, j, v, h),
    "y": lambda r, c, i, j, h, v: paper_y(r, c, i, j, v, h),
}
SQUARE = GridGraph(2, 2, all_edges(2, 2))


def altering(name, change, source=MAX_DEGREE_3, promise="count"):
    """The compact reduction, given another graph than it should be."""
    return Reduction(name, source, lambda g: COMPACT.board(change(g)), promise)


def cycles_of(g):
    return list(solutions(as_board(g), 1)) if count(g) else []


def first_cycle_only(g):
    cycles = cycles_of(g)
    return GridGraph(g.rows, g.cols, cycles[0]) if cycles else g


def without_column(g, col):
    return GridGraph(g.rows, g.cols, [(a, b) for a, b in g.edges if not a.col == b.col == col])


def filling_holes(g):
    holes = {v for u in g.present for v in around(u) if g.present.issuperset(around(v))}
    return shaded_board(InducedGraph(g.rows, g.cols, g.present | holes))


def compact(name, **changes):
    return replace(ICEWALK_COMPACT, name=name, **changes)


def first_image(g, cycle):
    return COMPACT.forward(g, cycles_of(g)[0])


def first_cycle(g, solution):
    return cycles_of(g)[0]


OF_THE_PAPER = [
    Mutant(placing("v dropped", x=lambda r, c, i, j, h, v: j * (2 * r + 1) + 1), 4, 2),
    Mutant(placing("stride 2r-1", **stride(lambda r, c: 2 * r - 1)), 6, 6),
    Mutant(placing("index mod 2", **offset(lambda n: 2 * (n % 2) + 1)), 8, 5),
    Mutant(placing("h and v swapped", **SWAPPED), 4, 0),
    Mutant(placing("clue 2", clue=2), 4, 4, Obligation.COMPLETE),
    Mutant(placing("r and c swapped", **stride(lambda r, c: 2 * c + 1)), 18, 18),
    Mutant(placing("wrong set", **SWAPPED, source=DEGREES_2_AND_3, maps=True), 8, 8),
]

OF_OUR_OWN = [
    Mutant(altering("one cycle of many", first_cycle_only), 12, 15, Obligation.COUNT),
    Mutant(
        altering("fooled by a hard no", lambda g: SQUARE if looks_hamiltonian(g) else g),
        8,
        9,
        Obligation.SOUND,
    ),
    Mutant(altering("loses column 14", lambda g: without_column(g, 14)), 30, 30),
    Mutant(altering("wrong from 9x9", lambda g: SQUARE if min(g.rows, g.cols) > 8 else g), 81, 0),
    Mutant(altering("stops at five cycles", lambda g: SQUARE if count(g) > 4 else g), 36, 50),
    Mutant(
        altering("ignores directions", lambda g: GridGraph(g.rows, g.cols, g.edges), DIRECTED), 4, 4
    ),
    Mutant(Reduction("fills holes", REMLEN_SHADED.source, filling_holes), 9, 8),
    Mutant(compact("size too small", size=lambda g: 3 * g.rows * g.cols), 4, 0, Obligation.SIZE),
    Mutant(compact("forward is the identity", forward=lambda g, c: c), 4, 4, Obligation.FORWARD),
    Mutant(
        compact("back keeps all", forward=None, back=lambda g, s: g.edges), 6, 7, Obligation.BACK
    ),
    Mutant(
        compact("forward is constant", forward=first_image, back=None),
        12,
        15,
        Obligation.ONE_TO_ONE,
    ),
    Mutant(compact("back is constant", back=first_cycle), 12, 15, Obligation.BACK_UNDOES),
]

HARMFUL = {mutant.reduction.name: mutant for mutant in OF_THE_PAPER + OF_OUR_OWN}
# So that each can be named as reduction_mutants.py:NAME.
globals().update({name: mutant.reduction for name, mutant in HARMFUL.items()})
HARMLESS = {
    reduction.name: reduction
    for reduction in (
        placing("stride 2r", **stride(lambda r, c: 2 * r), maps=True),
        placing("multiplier 1", **offset(lambda n: n + 1), maps=True),
        placing("no offset", **offset(lambda n: 2 * n), maps=True),
        altering("one cycle of many, as promised", first_cycle_only, promise="solvability"),
    )
}
