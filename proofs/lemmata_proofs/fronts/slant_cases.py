"""Seeded Slant boards, and the comparisons that several of the paper's front files share."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from random import Random

from lemmata_checkers.description import ANY
from lemmata_checkers.grid import Cell, Point, all_cells
from lemmata_checkers.puzzles import solves
from lemmata_checkers.puzzles.slant import Diagonal, Diagonals, Slant, diagonals
from lemmata_proofs.agreement import Case, Comparison
from lemmata_proofs.fronts.cases import some
from lemmata_spec.slant.definitions import acyclic, other, points

SHAPES = [(1, 1), (1, 3), (2, 2), (2, 3), (3, 2), (3, 3), (3, 4), (4, 3), (4, 4), (5, 5)]
Clue = tuple[Point, int]
# In Coq a `?` is no clue at all.
NUMBERS = f"(select (fun k : cell * Z => snd k <> {ANY}) clues)"


def board(rows: int, cols: int, clues: list[Clue]) -> Slant:
    return Slant(rows, cols, dict(clues))


def blank_and_clued(rows: int, cols: int) -> list[Slant]:
    """Where a theorem says nothing of a board with a clue, its claim must not either."""
    return [Slant(rows, cols), Slant(rows, cols, {Point(0, 0): 0})]


def choices(plan: list[tuple[Cell, bool]]) -> tuple[Diagonal, ...]:
    return tuple(diagonals(cell)[rising] for cell, rising in plan)


def slopes(random: Random, rows: int, cols: int) -> list[tuple[Cell, bool]]:
    """A slope for each cell. Favouring one class of points makes cycles, and long ones."""
    bias = random.choice([0.2, 0.5, 0.8])
    return [(x, (random.random() < bias) != (sum(x) % 2 == 1)) for x in all_cells(rows, cols)]


def drawings(random: Random, rounds: int) -> Iterator[Case]:
    """Full and partial boards, some with a diagonal too many or a line that is none."""
    for r, c in SHAPES * rounds:
        drawn = some(random, choices(slopes(random, r, c)), random.choice([0.8, 1, 1]))
        if random.random() < 0.25:
            x = random.choice(all_cells(r + 1, c + 1))
            drawn |= {random.choice([*diagonals(x), (Point(*x), Point(x.row + 1, x.col))])}
        yield r, c, drawn


def solution(random: Random, rows: int, cols: int) -> Diagonals:
    drawn: list[Diagonal] = []
    for choice in choices(slopes(random, rows, cols)):
        drawn.append(choice if acyclic([*drawn, choice]) else other(choice))
    return frozenset(drawn)


def degrees(rows: int, cols: int, drawn: Diagonals) -> list[Clue]:
    degree = Counter(chain.from_iterable(drawn))
    return [(p, min(degree[p], 4)) for p in points(Slant(rows, cols))]


def clued(random: Random, rows: int, cols: int, drawn: Diagonals, share: float) -> Case:
    """The drawing, with some of its degrees as clues. Now and then one is changed, or is a `?`."""
    clues = sorted(some(random, degrees(rows, cols, drawn), share))
    if clues and random.random() < 0.4:
        changed = random.randrange(len(clues))
        clues[changed] = clues[changed][0], random.choice([ANY, 0, 1, 2, 3, 4])
    return rows, cols, clues, drawn


def rules(random: Random) -> Comparison:
    return Comparison(
        "the rules of Slant",
        [clued(random, r, c, d, random.choice([0, 0.2, 0.5])) for r, c, d in drawings(random, 8)],
        f"fun '(r, c, clues, d) => holds (solves r c {NUMBERS} d)",
        lambda r, c, clues, drawn: solves(board(r, c, clues), drawn),
        [solves],
    )
