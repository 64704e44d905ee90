"""Answers written as moves: `0,0:RDLU` is a 2x2 loop, and `12/21` is Slant's rows of diagonals."""

from lemmata_checkers.grid import Cell, Side, edge
from lemmata_checkers.puzzles.slant import diagonals

MOVES = {"U": Side.N, "R": Side.E, "D": Side.S, "L": Side.W}


def answer(text):
    if ":" not in text:
        cells = [(r, c, x) for r, row in enumerate(text.split("/")) for c, x in enumerate(row)]
        return frozenset(diagonals(Cell(r, c))[int(x) - 1] for r, c, x in cells if x != ".")
    segments = set()
    for line in text.split():
        start, moves = line.split(":")
        here = Cell(*map(int, start.split(",")))
        for move in moves:
            segments.add(edge(here, here := here.step(MOVES[move])))
    return frozenset(segments)
