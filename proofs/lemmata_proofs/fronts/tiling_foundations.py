"""Foundations.v beside the spec's claims about the reconstructed All or Nothing tile."""

from random import Random

from lemmata_checkers.board import Board
from lemmata_checkers.graphs import hamiltonian_cycles
from lemmata_checkers.puzzles.nothing import ALL_OR_NOTHING
from lemmata_checkers.tiles import Composition, Pose
from lemmata_proofs.agreement import Case, Comparison, Theorem
from lemmata_proofs.fronts import tiling, tiling_nothing
from lemmata_proofs.fronts.tiling_cases import board_of
from lemmata_spec.tiles.gadget import draw_cycle
from lemmata_spec.tiles.tilings import TiledSolution
from lemmata_spec.tmetacell import claims_nothing as claims
from lemmata_spec.tmetacell.regions import foundational_regions, is_leaf_rich

FRONT = "Foundations"
RING = [[3, 1], [3, 1]]  # closed to the west and to the east


def theorems() -> list[Theorem]:
    random, boards, gadget = Random(0), tiling_nothing.boards(), claims.NOTHING.gadget
    shapes = [(1, 2), (2, 1), (1, 3), (2, 2)]
    turns = [[[random.randrange(4) for _ in range(c)] for _ in range(r)] for r, c in shapes]
    turns += [[[0, 1], [2, 3]], RING]

    def laid(rows: list[list[int]]) -> Composition:
        return Composition(gadget.tiles, tuple(tuple(Pose(0, k) for k in row) for row in rows))

    def parts(rows: list[list[int]]) -> Case:
        board, cells = laid(rows).board, frozenset().union(*foundational_regions(laid(rows)))
        if board.kind is not ALL_OR_NOTHING or board.full:
            raise TypeError("the board is not plain All or Nothing")
        return len(gadget.tiles.poses), board.rows, board.cols, cells, board.walls

    composed = Comparison(
        "composed boards",
        [(rows,) for rows in turns],
        """fun turns : list (list Z) => let count {A} (l : list A) := Z.of_nat (length l) in
           let at_ u := nth (Z.to_nat (nth (Z.to_nat (snd u)) (nth (Z.to_nat (fst u)) turns []) 0))
                            paper_tiles (Build_tile [] [] []) in
           let b := laid 11 11 (count turns) (count (hd [] turns)) at_ in
           (count paper_tiles, rows b, cols b,
            select (fun x => is_foundational b [x]) (cells (rows b) (cols b)),
            filter (fun e => wall b (fst e) (snd e)) (segments (rows b) (cols b)))""",
        parts,
        [gadget, Composition.board, foundational_regions],
    )
    regions = Comparison(
        "regions",
        [(r, c, walls) for r, c, _, _, walls, _ in boards[::2]],
        """fun '(r, c, walls) =>
           let wall x y := holds (linked walls x y) in
           let b := Build_board r c (fun _ => ("."%char, [])) wall in
           map (fun x => let R := region_at b x in
                         (x, R, holds (is_one_cell R), holds (is_leaf_rich R))) (cells r c)""",
        lambda r, c, walls: _regions(board_of(ALL_OR_NOTHING, r, c, frozenset(), (), walls)),
        [Board.regions, is_leaf_rich],
    )

    def compositions() -> list[Case]:
        return [(laid(rows),) for rows in turns]

    def solutions() -> list[Case]:
        ring = laid(RING)
        cycles = hamiltonian_cycles(ring.graph)
        return [(TiledSolution(ring, draw_cycle(gadget, ring, cycle)),) for cycle in cycles]

    both, rules = [composed, regions], tiling.rules(ALL_OR_NOTHING, boards)
    return [
        Theorem(claims.lemma_2_1, "lemma_2_1", [*both, rules], solutions),
        Theorem(claims.lemma_2_5, "lemma_2_5", both, compositions),
        Theorem(claims.dead_regions_apart, "dead_regions_apart", both, compositions),
    ]


def _regions(board: Board) -> list[Case]:
    return [(x, R, len(R) == 1, is_leaf_rich(R)) for R in board.regions for x in R]
