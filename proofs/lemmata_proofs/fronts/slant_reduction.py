"""SlantReduction.v beside the spec's construction."""

from collections.abc import Iterator
from random import Random

from lemmata_checkers.graphs import GridGraph
from lemmata_checkers.grid import Cell, Segments, all_edges
from lemmata_checkers.puzzles.slant import Slant
from lemmata_proofs.agreement import Case, Comparison, Theorem
from lemmata_proofs.fronts.cases import some, some_tour, undirected_cycles, whole_and_broken
from lemmata_proofs.fronts.slant_cases import rules
from lemmata_spec.hamiltonian import DEGREES_2_AND_3, MAX_DEGREE_3
from lemmata_spec.slant import claims_hardness as claims, construction

FRONT = "SlantReduction"


def theorems() -> list[Theorem]:
    random = Random(0)
    tours, graphs = list(_tours(random)), list(_graphs(random))
    solving = rules(random)

    cycles = undirected_cycles(random)
    degrees = Comparison(
        "degrees",
        graphs,
        """fun '(r, c, g) => let most := forall u, In u (cells r c) -> degree g u <= 3 in
           (holds most, holds (most /\\ proper r c g))""",
        lambda *case: tuple(s.admits(GridGraph(*case)) for s in (MAX_DEGREE_3, DEGREES_2_AND_3)),
    )
    low_degree = [case for case in graphs if _has_low_degree(GridGraph(*case))]
    no_cycle = 3, 3, frozenset(all_edges(3, 3)) - {(Cell(0, 1), Cell(1, 1))}
    boards = Comparison(
        "the board",
        [*low_degree[::8], no_cycle, *(tour[:3] for tour in tours)],
        "fun '(r, c, g) => puzzle r c g",
        lambda *case: _board(GridGraph(*case)),
    )
    maps = Comparison(
        "the maps of the reduction",
        tours,
        """fun '(r, c, g, cycle) => let d := forward r c cycle in
           ((12 * r - 8) * (12 * c - 8), d, backward g d)""",
        lambda r, c, edges, cycle: _maps(GridGraph(r, c, edges), cycle),
    )

    def witnesses() -> list[Case]:
        toured = ((GridGraph(r, c, edges), cycle) for r, c, edges, cycle in tours)
        return [case for t in toured for case in whole_and_broken(*t, _maps(*t)[1])]

    def each_graph() -> list[Case]:
        return [(GridGraph(*case),) for case in graphs]

    return [
        Theorem(claims.low_degree, "low_degree", [solving, cycles, degrees, boards], each_graph),
        Theorem(claims.reduction, "reduction", [solving, cycles, degrees, boards, maps], witnesses),
    ]


def _has_low_degree(g: GridGraph) -> bool:
    return any(g.degree(v) < 2 for v in g.vertices)


def _board(g: GridGraph) -> Case:
    board = construction.SLANT.build(g)
    if not isinstance(board, Slant):
        raise TypeError("the board is not Slant")
    return board.rows, board.cols, list(board.clues.items())


def _maps(g: GridGraph, cycle: Segments) -> Case:
    reduction = construction.SLANT
    if not (reduction.forward and reduction.back and reduction.size):
        raise TypeError("the reduction needs both maps and a size")
    solution = reduction.forward(g, cycle)
    return reduction.size(g), solution, reduction.back(g, solution)


def _graphs(random: Random) -> Iterator[Case]:
    for r, c in [(1, 1), (1, 3), (2, 2), (2, 3), (3, 2), (3, 3), (3, 4), (4, 4)]:
        for share in (0.5, 0.8, 0.9, 0.9, 1):
            yield r, c, some(random, all_edges(r, c), share)


def _tours(random: Random) -> Iterator[Case]:
    """A cycle, in a graph with as many more edges as degree 3 allows."""
    for r, c in [(2, 2), (2, 3), (3, 2), (2, 5), (3, 4), (4, 3), (4, 4)]:
        grid = all_edges(r, c)
        cycle = edges = some_tour(random, r, c)
        for extra in random.sample(grid, len(grid)):
            if all(sum(end in edge for edge in edges) < 3 for end in extra):
                edges |= {extra}
        yield r, c, edges, cycle
