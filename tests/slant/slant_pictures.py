r"""Slant boards as text: lines of points (a digit or `.`) with lines of `\` and `/` between."""

from itertools import product
from textwrap import dedent

from lemmata.solving import solutions
from lemmata_checkers.grid import Cell, Point
from lemmata_checkers.puzzles.slant import Slant, diagonals
from lemmata_spec.slant.definitions import points


def drawn(picture):
    lines = dedent(picture).strip("\n").splitlines()
    marks = [(y // 2, x // 2, mark) for y, line in enumerate(lines) for x, mark in enumerate(line)]
    clues = {Point(r, c): int(mark) for r, c, mark in marks if mark.isdigit()}
    lines_drawn = {diagonals(Cell(r, c))[mark == "/"] for r, c, mark in marks if mark in "\\/"}
    return Slant(len(lines) // 2, len(lines[0]) // 2, clues), frozenset(lines_drawn)


def board(picture):
    return drawn(picture)[0]


def every_board(rows, cols, allowed):
    blank = Slant(rows, cols)
    for clues in product(*([None, *allowed(blank, point)] for point in points(blank))):
        pairs = zip(points(blank), clues, strict=True)
        yield Slant(rows, cols, {point: k for point, k in pairs if k is not None})


def solvable(puzzle):
    """By the general solver, which shares no code with the algorithms under test."""
    return any(solutions(puzzle, 1))
