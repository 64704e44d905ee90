"""Section 3: greedy extension (Theorem 3.1), and boards whose clues force their cells."""

from collections.abc import Iterable
from itertools import chain

from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import Cell
from lemmata_checkers.puzzles.slant import Diagonal, Diagonals, Forest, Slant, cell_of, diagonals
from lemmata_spec.slant.definitions import acyclic, is_partial, numbers, other, star


def greedy(board: Slant, drawn: Iterable[Diagonal], choices: Iterable[Diagonal] = ()) -> Diagonals:
    r"""Proof 3.2: in each empty cell in turn, draw the first choice unless it closes a cycle.

    Cells without a choice come last, in reading order, and try `\` first. Clues are not looked at,
    and the other diagonal is drawn untested: that it is safe is what the claims are about.
    """
    forest = Forest()
    filled: dict[Cell, Diagonal] = {}
    for choice in chain(drawn, choices, (diagonals(cell)[0] for cell in board.cells)):
        cell = cell_of(choice)
        if cell not in filled:
            if not forest.add(choice):
                choice = other(choice)
                forest.add(choice)
            filled[cell] = choice
    return frozenset(filled.values())


def forcing(board: Slant) -> Diagonals | None:
    """Proof 3.4: draw what the clues force, and extend it unless it has a conflict or a cycle.

    A conflict here is only a cell with both diagonals; see `overfull` for the other sort.
    A 0 forces its cells to avoid it, and a clue of at least its number of cells to touch it.
    """
    forced: set[Diagonal] = set()
    for point, clue in numbers(board).items():
        ends = star(board, point)
        if clue == 0:
            forced.update(map(other, ends))
        elif clue >= len(ends):
            forced.update(ends)
    return greedy(board, forced) if is_partial(board, forced) and acyclic(forced) else None


def overfull(board: Slant) -> bool:
    """Whether some clue is above its number of cells, as a 4 on the boundary is."""
    return any(clue > len(board.cells_at(point)) for point, clue in board.clues.items())


def solve_forced(board: Slant) -> Diagonals | None:
    """Corollary 3.3 and its extension: a solution, or None if there is none.

    Each clue must be 0 or at least its number of cells, as are a 4, a 2 on a side and a corner 1.
    """
    for point, clue in board.clues.items():
        if 0 < clue < len(board.cells_at(point)):
            raise BadInput(f"the {clue} at {point} does not force its cells")
    return None if overfull(board) else forcing(board)
