"""Tiling.v beside the spec: loops, graphs, and the reduction that lays a set of tiles.

In Coq a loop is a set of arcs, and an undirected graph has each edge both ways.
"""

from collections.abc import Sequence
from itertools import pairwise
from random import Random

from lemmata_checkers.board import Board, LoopKind
from lemmata_checkers.graphs import DirectedGraph, GridGraph, is_hamiltonian_cycle
from lemmata_checkers.grid import Segments
from lemmata_checkers.puzzles import solves
from lemmata_proofs.agreement import Case, Comparison, Theorem
from lemmata_proofs.fronts.cases import near_tours, whole_and_broken
from lemmata_proofs.fronts.tiling_cases import (
    Arcs,
    arcs_of,
    at_random,
    board_of,
    both_ways,
    graph_of,
    graphs,
    lines_of,
    toured,
)
from lemmata_proofs.tile_theorem.tiles import posed_ways, walls_of
from lemmata_spec.claims import Claim
from lemmata_spec.hamiltonian import DIRECTED, MAX_DEGREE_3
from lemmata_spec.reduction import Reduction
from lemmata_spec.tiles.gadget import Gadget

# A board whose `marked` cells have the second of two grounds.
BOARD = """Build_board r c
    (fun x => (if among x marked then "{}"%char else "."%char,
               map snd (select (fun k : cell * Z => fst k = x) numbers)))
    (fun x y => holds (linked walls x y))"""
# Arcs as segments, each from its top or left end.
DRAWN = """map (fun '((a, b), (c, d)) =>
    if a + b <? c + d then ((a, b), (c, d)) else ((c, d), (a, b)))"""


def bijection(
    claim: Claim, gadget: Gadget, reduction: Reduction, boards: Sequence[Case]
) -> list[Theorem]:
    """The theorem of a front file that defines `rules` and `tiles`.

    Each of the `boards` is rows, columns, marked cells, numbers, walls and the arcs of a drawing.
    """
    random, tiles = Random(0), gadget.tiles
    directed, size = tiles.directed, "{} {}".format(*tiles.shape)
    tours = list(toured(random, directed))
    low_degree = [
        case for case in graphs(random, directed) if _has_low_degree(graph_of(directed, *case))
    ]

    def build(r: int, c: int, arcs: Arcs) -> Case:
        board = reduction.build(graph_of(directed, r, c, arcs))
        if not isinstance(board, Board) or board.kind is not tiles.kind or board.full:
            raise TypeError(f"the board is not plain {tiles.kind.title}")
        return board.rows, board.cols, *_contents(board), board.walls

    def maps(r: int, c: int, arcs: Arcs, tour: Arcs) -> Case:
        image = reduction.on(graph_of(directed, r, c, arcs))
        return (solution := image.forward(lines_of(tour))), image.back(solution)

    def pose(number: int) -> Case:
        tile = tiles.copies[tiles.poses[number]]
        ways = [frozenset(pairwise(way)) for way in posed_ways(gadget, tiles.poses[number])]
        return len(tiles.poses), *_contents(tile.board), walls_of(tile), ways

    def witnesses() -> list[Case]:
        cases: list[Case] = []
        for r, c, arcs, tour in tours[:4]:
            solution = maps(r, c, arcs, tour)[0]
            cases += whole_and_broken(graph_of(directed, r, c, arcs), lines_of(tour), solution)
        return cases

    contents = """let all := map (fun x => (x, square_at b x)) (cells (rows b) (cols b)) in
        let marked := map fst (select (fun p => fst (snd p) <> "."%char) all) in
        let numbers := flat_map (fun p => map (pair (fst p)) (snd (snd p))) all in"""
    compared = [
        rules(tiles.kind, boards),
        cycles(random, directed),
        source(random, directed),
        Comparison(
            "the tiles in their poses",
            [(number,) for number in range(len(tiles.poses))],
            f"""fun k => let t := nth (Z.to_nat k) tiles (Build_tile [] [] []) in
                let b := Build_board {size} (lookup ("."%char, []) (squares t)) (fun _ _ => true) in
                {contents}
                (Z.of_nat (length tiles), marked, numbers, {DRAWN} (walls t), routes t)""",
            pose,
        ),
        Comparison(
            "the board",
            [*low_degree[::5], *(tour[:3] for tour in tours)],
            f"""fun '(r, c, g) => let b := puzzle {size} tiles r c g in {contents}
                (rows b, cols b, marked, numbers,
                 filter (fun e => wall b (fst e) (snd e)) (segments (rows b) (cols b)))""",
            build,
            [reduction.build],
        ),
        Comparison(
            f"the maps of {reduction.name}",
            tours,
            f"""fun '(r, c, g, t) => let d := forward {size} tiles r c g t in
                ({DRAWN} d, {DRAWN} (backward {size} d))""",
            maps,
            [reduction.forward, reduction.back],
        ),
    ]
    return [Theorem(claim, claim.id.partition("/")[2].replace("-", "_"), compared, witnesses)]


def rules(kind: LoopKind, boards: Sequence[Case]) -> Comparison:
    return Comparison(
        f"the rules of {kind.title}",
        boards,
        f"""fun '(r, c, marked, numbers, walls, d) => let b := {BOARD.format(kind.grounds[-1])} in
            holds (loop r c d /\\ (rules b d \\/ rules b (reversed d)))""",
        lambda *case: solves(board_of(kind, *case[:5]), lines_of(case[5])),
        [solves, Board.violations, Board],
        "Z * Z * list cell * list (cell * Z) * list edge * list edge",
    )


def cycles(random: Random, directed: bool) -> Comparison:
    def oriented(edges: Segments, lines: Segments) -> Arcs:
        if not directed:
            return both_ways(edges)
        along = arcs_of(lines)
        agreeing = frozenset(e[::-1] if e[::-1] in along else e for e in edges)
        return agreeing if random.random() < 0.7 else at_random(random, edges)

    return Comparison(
        "Hamiltonian cycles",
        [
            (r, c, oriented(edges, lines), arcs_of(lines))
            for r, c, edges, lines in near_tours(random)
        ],
        """fun '(r, c, g, t) => let back := map (fun a : edge => (snd a, fst a)) t in
           holds (hamiltonian r c g t \\/ hamiltonian r c g back)""",
        lambda r, c, arcs, t: is_hamiltonian_cycle(graph_of(directed, r, c, arcs), lines_of(t)),
        [is_hamiltonian_cycle],
    )


def source(random: Random, directed: bool) -> Comparison:
    return Comparison(
        "the class of graphs",
        list(graphs(random, directed)),
        f"fun '(r, c, g) => holds (is_graph {directed} r c g)",
        lambda *case: (DIRECTED if directed else MAX_DEGREE_3).admits(graph_of(directed, *case)),
    )


def _has_low_degree(g: GridGraph | DirectedGraph) -> bool:
    return max(map(g.degree, g.vertices)) < 4 and min(map(g.degree, g.vertices)) < 2


def _contents(board: Board) -> Case:
    return [cell for cell in board.cells if board[cell].ground != "."], list(board.clues.items())
