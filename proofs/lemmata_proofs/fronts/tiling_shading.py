"""Shading.v beside the spec's reduction by shading."""

from collections.abc import Hashable, Iterator
from random import Random

from lemmata_checkers.graphs import InducedGraph, is_hamiltonian_cycle
from lemmata_checkers.grid import all_cells
from lemmata_checkers.puzzles.remlen import REMEMBERED_LENGTH, SHADED
from lemmata_proofs.agreement import Case, Comparison, Theorem
from lemmata_proofs.fronts import tiling, tiling_remlen
from lemmata_proofs.fronts.cases import drawing, few_of_each, some
from lemmata_proofs.fronts.tiling_cases import arcs_of, lines_of
from lemmata_spec.hamiltonian import Solved, Toured
from lemmata_spec.small_loops import is_simple_loop
from lemmata_spec.tmetacell import claims_shading, shading

FRONT = "Shading"


def theorems() -> list[Theorem]:
    cases: list[Case] = [
        (*case[:3], arcs_of(case[3])) for case in few_of_each(_drawn_graphs(Random(0)), _sort)
    ]
    tours = Comparison(
        "Hamiltonian cycles",
        cases,
        "fun '(r, c, vertices, d) => holds (tours r c vertices d)",
        lambda r, c, vertices, d: is_hamiltonian_cycle(InducedGraph(r, c, vertices), lines_of(d)),
        [is_hamiltonian_cycle],
    )
    board = Comparison(
        "the board",
        cases,
        """fun '(r, c, vertices, _) => let b := shaded_board r c vertices in
           (rows b, cols b, filter (fun x => shaded (square_at b x)) (cells r c),
            flat_map (fun x => snd (square_at b x)) (cells r c),
            filter (fun e => wall b (fst e) (snd e)) (segments r c))""",
        lambda r, c, vertices, _: _board(InducedGraph(r, c, vertices)),
        [shading.REMLEN_SHADED.build],
    )

    def witnesses() -> list[Case]:
        drawn = [(InducedGraph(r, c, vertices), lines_of(d)) for r, c, vertices, d in cases]
        return [(kind(*each),) for each in drawn for kind in (Toured, Solved)]

    compared = [tiling.rules(REMEMBERED_LENGTH, tiling_remlen.boards()), tours, board]
    return [
        Theorem(claims_shading.remlen_shading_repaired, "shading_repaired", compared, witnesses)
    ]


def _board(g: InducedGraph) -> Case:
    board = shading.REMLEN_SHADED.build(g)
    if board.kind is not REMEMBERED_LENGTH or board.full:
        raise TypeError("the board is not plain Remembered Length")
    shaded = [cell for cell in board.cells if board[cell].ground == SHADED]
    return board.rows, board.cols, shaded, list(board.clues.values()), board.walls


def _drawn_graphs(random: Random) -> Iterator[Case]:
    for _ in range(200):
        rows, cols = random.choice([(2, 2), (2, 3), (3, 3), (3, 4), (4, 3)])
        lines, cells = drawing(random, rows, cols), all_cells(rows, cols)
        passed = frozenset(cells) - frozenset(cells).difference(*lines)
        yield rows, cols, passed ^ some(random, cells, 0.05), lines


def _sort(case: Case) -> tuple[Hashable, int]:
    passed = frozenset().union(*case[3])
    return (is_simple_loop(case[3]), passed <= case[2], passed >= case[2]), 6
