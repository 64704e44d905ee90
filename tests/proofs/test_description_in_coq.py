"""A description, as it is written for Coq, accepts the loops that the puzzle's rules do."""

import re
from itertools import pairwise
from random import Random

import pytest

from lemmata_checkers.board import Board
from lemmata_checkers.description import Square
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import all_cells, all_edges
from lemmata_checkers.loops import trace
from lemmata_checkers.puzzles import KINDS
from lemmata_proofs.agreement import term
from lemmata_proofs.fronts.cases import by_rules_broken, few_of_each, some
from lemmata_proofs.tile_theorem.description import DescriptionText
from lemmata_proofs.tile_theorem.notation import letters, listed, pair
from lemmata_spec.small_loops import all_loops

# Runs the automaton round the loop from each state, and counts the states that are in `once`.
JUDGE = """
Definition closes b (d : list edge) := some (fun first =>
  some (fun '(q, n) => Nat.eqb q first) (fold_left (fun found '((p, x), (_, y)) =>
    let table := step described (reads described b x) (minus x p) (minus y x) (wall b x y) in
    unique (flat_map (fun '(q, n) => flat_map (fun next =>
      if among next (once described) then if n : bool then [] else [(next, true)] else [(next, n)])
      (nth q table [])) found))
    (combine d (tl d ++ d)) [(first, false)])) (seq 0 (states described)).
Definition judge '(r, c, squares, walls, d) :=
  let b := Build_board r c (lookup (sq "." []) squares) (fun x y => holds (linked walls x y)) in
  every (fun x => every (fun q => 1 <=? amount described b d q x)
    (conditions described (square_at b x) (snd (reads described b x)))) (cells r c) &&
  (closes b d || closes b (reversed d)).
"""
UNMODELLED = {"icewalk", "barns", "reflect", "maxi", "morningwalk", "yajilin", "slither"}
NAMES = [name for name in KINDS if name not in UNMODELLED and "-" not in name]


def drawn_boards(kind, random):
    for _ in range(1500):
        rows, cols = random.choice([(2, 2), (2, 3), (3, 2), (3, 3), (3, 4)])
        marked = some(random, all_cells(rows, cols), random.choice([0.15, 0.4]))

        def square(cell, marked=marked):
            ground = random.choice(kind.grounds) if cell in marked else kind.grounds[0]
            numbers = [random.choice([-1, 0, 1, 1, 2, 2, 3, 4]) for _ in range(4)]
            clue = tuple(numbers[: kind.clue_lengths[0]]) if kind.clue_lengths else numbers[0]
            return Square(ground, clue if cell in marked and ground in kind.numbered else None)

        squares = [[square((r, c)) for c in range(cols)] for r in range(rows)]
        walls = some(random, all_edges(rows, cols), random.choice([0.15, 0.5]) * kind.walled)
        try:
            board = Board(kind, squares, walls)
        except BadInput:
            continue
        once = not kind.description.numbered_regions or len(board.region_clues) == len(board.clues)
        if once and board.covered():
            yield board, random.choice(all_loops(rows, cols))


def case(board, lines):
    letter, loop = letters(board.kind), trace(lines)[0]
    squares = listed(
        f'({pair(c)}, sq "{letter[board[c].ground]}" {listed(board[c].numbers)})'
        for c in board.cells
    )
    arcs = term(list(pairwise([*loop, loop[0]])))
    return f"({board.rows}, {board.cols}, {squares}, {term(board.walls)} : list edge, {arcs})"


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[pytest.mark.ci] * (n != "country")) for n in NAMES]
)
def test_coq_and_the_rules_judge_alike(coq, name):
    def sort(drawn):
        board, lines = drawn
        return by_rules_broken(board, lines, len(board.alphabet) > 1, bool(board.walls))[0], 5

    cases = few_of_each(drawn_boards(KINDS[name], Random(0)), sort)[:60]
    said = coq.run(
        "From Lemmata Require Import Cells Description. Open Scope bool_scope.\n"
        f"{DescriptionText([board for board, _ in cases]).text}{JUDGE}"
        f"Set Printing Depth 1000. Eval vm_compute in map judge {listed(case(*c) for c in cases)}."
    )
    expected = [not board.violations(lines) for board, lines in cases]
    assert [word == "true" for word in re.findall("true|false", said)] == expected
    assert min(expected.count(True), expected.count(False)) >= 2
