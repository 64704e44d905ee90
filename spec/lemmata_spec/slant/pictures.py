"""How the counterexamples to the Slant claims are shown. No claim rests on this file."""

from lemmata_spec.domain import View
from lemmata_spec.slant.cases import BoardWithWitness, PartialBoard
from lemmata_spec.slant.definitions import points, trees
from lemmata_spec.slant.greedy import forcing


def marked_trees(s: PartialBoard) -> View:
    firsts = [tree[0] for tree in trees(points(s.board), s.diagonals)]
    return View(s.board, s.diagonals, firsts, f"{len(firsts)} trees, with one point of each marked")


def marked_clues(p: PartialBoard) -> View:
    return View(p.board, p.diagonals, list(p.board.clues), "Filled, with its clues marked")


def forced_diagonals(p: BoardWithWitness) -> View:
    return View(p.board, forcing(p.board), list(p.board.clues), "What forcing draws")
