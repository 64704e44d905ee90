"""What the Slant claims range over: boards, partly filled boards, and boards with a witness."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum

from lemmata_checkers.grid import Point
from lemmata_checkers.matroids import Element
from lemmata_checkers.puzzles import solves
from lemmata_checkers.puzzles.slant import Diagonal, Diagonals, Slant, cell_of
from lemmata_spec.restrictions import Restriction
from lemmata_spec.slant.definitions import acyclic, empty_cells, is_partial
from lemmata_spec.slant.sparse import settles


@dataclass(frozen=True)
class PartialBoard:
    """A board with some diagonals on it. Annotate it with a `Filling`."""

    board: Slant
    diagonals: Diagonals


@dataclass(frozen=True)
class BoardWithChoices(PartialBoard):
    """A partly filled board, and a first choice for each empty cell, in the order of filling."""

    choices: tuple[Diagonal, ...]

    def is_complete(self) -> bool:
        covered = sorted(map(cell_of, self.choices)) == empty_cells(self.board, self.diagonals)
        return covered and is_partial(self.board, self.choices)


@dataclass(frozen=True)
class BoardWithWitness:
    """A board, and a drawing that may solve it. The search gives a solution where there is one."""

    board: Slant
    witness: Diagonals

    def agrees_with(self, answer: Diagonals | None) -> bool:
        """Whether an answer is a solution, or a "no" that the witness does not contradict."""
        if answer is None:
            return not solves(self.board, self.witness)
        return solves(self.board, answer)


@dataclass(frozen=True)
class BoardWithElements:
    """A board, and some elements of its matroids."""

    board: Slant
    elements: frozenset[Element]


class Filling(Restriction, Enum):
    ACYCLIC = "acyclic partial boards"
    SETTLED = "acyclic partial boards whose clues are filled and satisfied"
    SOLUTION = "solutions"

    def admits(self, value: PartialBoard) -> bool:
        if self is Filling.SOLUTION:
            return solves(value.board, value.diagonals)
        if self is Filling.SETTLED:
            return settles(value.board, value.diagonals)
        return is_partial(value.board, value.diagonals) and acyclic(value.diagonals)


Allowed = Callable[[Slant, Point], Sequence[int]]


class Clues(Restriction):
    """Boards whose clues all follow one of these rules.

    A rule lists the numbers that may stand at a point, from the board's size. Any may be blank.
    """

    def __init__(self, *rules: Allowed) -> None:
        self.rules = rules

    def admits(self, value: Slant | PartialBoard | BoardWithWitness | BoardWithElements) -> bool:
        board = value if isinstance(value, Slant) else value.board
        clues = board.clues.items()
        return any(all(k in allowed(board, p) for p, k in clues) for allowed in self.rules)


def full(board: Slant, point: Point) -> int:
    """The clue that all the point's cells touch: 4 inside, 2 on a side and 1 in a corner."""
    return len(board.cells_at(point))


def possible(board: Slant, point: Point) -> range:
    return range(full(board, point) + 1)


NO_CLUES = Clues(lambda board, point: ())
ANY_CLUES = Clues(lambda board, point: range(5))
# A clue above its number of cells makes a board trivial, and nearly every random board has one.
POSSIBLE_CLUES = Clues(possible)
