"""Random small boards of every kind, and their solutions by plain enumeration under the rules."""

from functools import cache
from itertools import product

from lemmata_checkers.board import Board
from lemmata_checkers.description import ANY, Square
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import Cell, Point, all_cells, all_edges
from lemmata_checkers.loops import segments_of, trace
from lemmata_checkers.puzzles import solves
from lemmata_checkers.puzzles.slant import Slant, diagonals


@cache
def all_loops(rows, cols):
    """A drawing with no ends or forks is the boundary of some set of the grid's faces."""
    drawings = [frozenset()]
    for r, c in all_cells(rows - 1, cols - 1):
        face = segments_of([Cell(r, c), Cell(r, c + 1), Cell(r + 1, c + 1), Cell(r + 1, c)])
        drawings += [drawing ^ face for drawing in drawings]
    return [drawing for drawing in drawings if not trace(drawing)[1]]


def enumerated(puzzle):
    if isinstance(puzzle, Slant):
        drawings = map(frozenset, product(*map(diagonals, puzzle.cells)))
    else:
        drawings = all_loops(puzzle.rows, puzzle.cols)
    return {drawing for drawing in drawings if solves(puzzle, drawing)}


def random_slant(random):
    rows, cols, density = random.randint(1, 3), random.randint(1, 3), random.random() / 2
    points = [Point(*p) for p in all_cells(rows + 1, cols + 1) if random.random() < density]
    return Slant(rows, cols, {p: random.choice([ANY, 0, 1, 1, 1, 2, 2, 3, 4]) for p in points})


def random_board(random, kind):
    rows, cols = random.choice([(1, 3), (2, 2), (2, 4), (3, 2), (3, 3), (3, 4), (4, 3), (4, 4)])
    odd, numbered, walled = (random.choice([0, 0.1, 0.3, 0.5]) for _ in range(3))

    def square():
        ground = random.choice(kind.grounds) if random.random() < 2 * odd else kind.grounds[0]
        if ground in kind.numbered and random.random() < numbered / 2:
            return Square(ground, random.choice([ANY, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 6, 8, 99]))
        return Square(ground)

    while True:
        squares = [[square() for _ in range(cols)] for _ in range(rows)]
        walls = [e for e in all_edges(rows, cols) if kind.walled and random.random() < walled * 1.6]
        try:
            return Board(kind, squares, frozenset(walls), full=random.random() < 0.15)
        except BadInput:  # two clues in one region
            continue
