"""What the Slant claims range over: boards, partly filled boards, and boards with a witness."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum

from lemmata_checkers.grid import Point
from lemmata_checkers.puzzles import solves
from lemmata_checkers.puzzles.slant import Diagonal, Diagonals, Slant, cell_of
from lemmata_spec.claims import Restriction
from lemmata_spec.slant.definitions import acyclic, empty_cells, is_partial


@dataclass(frozen=True)
class Drawn:
    """A board with some diagonals on it. Annotate it with a `Filling`."""

    board: Slant
    diagonals: Diagonals


@dataclass(frozen=True)
class Planned(Drawn):
    """A partly filled board, and a first choice for each empty cell, in the order of filling."""

    choices: tuple[Diagonal, ...]

    def is_complete(self) -> bool:
        covered = sorted(map(cell_of, self.choices)) == empty_cells(self.board, self.diagonals)
        return covered and is_partial(self.board, self.choices)


@dataclass(frozen=True)
class Posed:
    """A board, and a drawing that may solve it. The search gives a solution where there is one."""

    board: Slant
    witness: Diagonals

    def agrees_with(self, answer: Diagonals | None) -> bool:
        """Whether an answer is a solution, or a "no" that the witness does not contradict."""
        if answer is None:
            return not solves(self.board, self.witness)
        return solves(self.board, answer)


class Filling(Restriction, Enum):
    PARTIAL = "partial boards"
    ACYCLIC = "acyclic partial boards"
    SOLUTION = "solutions"

    def admits(self, value: Drawn) -> bool:
        if self is Filling.SOLUTION:
            return solves(value.board, value.diagonals)
        partial = is_partial(value.board, value.diagonals)
        return partial and (self is Filling.PARTIAL or acyclic(value.diagonals))


@dataclass(frozen=True)
class Clues(Restriction):
    """The numbers that may stand at each point of a board of some size. Any point may be blank."""

    allowed: Callable[[Slant, Point], Sequence[int]]

    def admits(self, value: Slant | Drawn | Posed) -> bool:
        board = value if isinstance(value, Slant) else value.board
        return all(clue in self.allowed(board, point) for point, clue in board.clues.items())


NO_CLUES = Clues(lambda board, point: ())
ANY_CLUES = Clues(lambda board, point: (0, 1, 2, 3, 4))
