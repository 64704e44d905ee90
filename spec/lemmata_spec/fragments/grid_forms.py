"""A puzzle as the grid puzzle that its fragments belong to, and back.

Only Slant needs converting: its boards have a type of their own.
"""

from collections.abc import Mapping
from typing import Any

from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import check_size
from lemmata_checkers.grids.kind import GridBoard, GridKind
from lemmata_checkers.grids.view import Clue
from lemmata_checkers.puzzle import Puzzle
from lemmata_checkers.puzzles.cells import GRID_KINDS
from lemmata_checkers.puzzles.cells.slant import SLANT_GRID
from lemmata_checkers.puzzles.slant import Slant


def fragment_kinds() -> list[GridKind]:
    """The shipped puzzles that a fragment may belong to."""
    return [*GRID_KINDS.values(), SLANT_GRID]


def grid_kind(kind: Any) -> Any:
    return SLANT_GRID if kind.name == SLANT_GRID.name else kind


def as_puzzle(board: GridBoard) -> Puzzle:
    if board.kind is not SLANT_GRID:
        return board
    given = {point: -1 if x == "?" else int(x) for point, x in board.clues.items() if x != "."}
    return Slant(board.rows - 1, board.cols - 1, given)  # type: ignore[arg-type]


def as_grid(puzzle: Puzzle) -> GridBoard:
    if isinstance(puzzle, GridBoard):
        return puzzle
    if not isinstance(puzzle, Slant):
        raise BadInput(
            f"{puzzle.problem.title} is a loop puzzle, whose gadgets have exits, not ports"
        )
    check_size(puzzle.rows + 1, puzzle.cols + 1)
    clues: Mapping[tuple[int, int], Clue] = {
        p: "?" if x < 0 else x for p, x in puzzle.clues.items()
    }
    rows, cols = range(puzzle.rows + 1), range(puzzle.cols + 1)
    return GridBoard(SLANT_GRID, tuple(tuple(clues.get((r, c), ".") for c in cols) for r in rows))
