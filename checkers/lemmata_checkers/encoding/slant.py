r"""Slant as a formula: a variable for each cell, in reading order, that is true for `\`."""

from collections.abc import Sequence

from lemmata_checkers.description import ANY
from lemmata_checkers.encoding.formula import TRUE, Clause, Formula
from lemmata_checkers.errors import Rejected
from lemmata_checkers.grid import Cell
from lemmata_checkers.puzzles.slant import Diagonal, Diagonals, Slant, cycle_closers, diagonals

FIRST = TRUE + 1


class SlantEncoding(Formula):
    def __init__(self, board: Slant, deadline: float | None = None) -> None:
        super().__init__(deadline)
        self.board = board
        rows, cols = board.rows, board.cols
        self.check_room(4 * rows * cols)
        self.cells = self.fresh(rows * cols)
        for (r, c), clue in board.clues.items():
            if clue != ANY:
                self.check_room()
                # A `\` touches the point from the cells above left and below right of it.
                near = (r - 1, c - 1, 1), (r - 1, c, -1), (r, c - 1, -1), (r, c, 1)
                touching = [
                    sign * (FIRST + i * cols + j)
                    for i, j, sign in near
                    if 0 <= i < rows and 0 <= j < cols
                ]
                self.at_most(clue, touching)
                self.at_least(clue, touching)

    def diagonal(self, literal: int) -> Diagonal:
        return diagonals(Cell(*divmod(abs(literal) - FIRST, self.board.cols)))[literal < 0]

    def lemma(self, cycle: Sequence[int]) -> list[Clause]:
        """These literals' diagonals hold a cycle, so one of them is not drawn."""
        if not all(abs(x) in self.cells for x in cycle):
            raise Rejected("a lemma names a cell that is not on the board")
        if not cycle_closers(map(self.diagonal, set(cycle))):
            raise Rejected("a lemma forbids diagonals that form no cycle")
        return [[-x for x in cycle]]

    def other_than(self, solution: Diagonals) -> Clause:
        """A clause that every solution but this one obeys."""
        return [-x if self.diagonal(x) in solution else x for x in self.cells]
