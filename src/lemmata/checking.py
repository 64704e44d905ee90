"""Judging the answer drawn in a puzzle. The verdict is that of the trusted rules alone."""

from dataclasses import dataclass

from lemmata.memory import collector_paused
from lemmata_checkers.board import Board
from lemmata_checkers.grid import Violation
from lemmata_checkers.grids.kind import GridBoard
from lemmata_checkers.loops import as_drawing, trace
from lemmata_checkers.puzzle import Puzzle
from lemmata_checkers.puzzles import Drawing


@dataclass(frozen=True)
class Judgement:
    violations: tuple[Violation, ...]
    # For a solution of a puzzle whose loop has a direction: "clockwise", "anticlockwise", both.
    directions: tuple[str, ...] = ()

    @property
    def valid(self) -> bool:
        return not self.violations

    def __bool__(self) -> bool:
        """So that `assert check(puzzle, drawing)` can fail."""
        return self.valid


@collector_paused()
def check(puzzle: Puzzle, drawing: Drawing | None) -> Judgement:
    """None stands for nothing drawn, which solves no puzzle."""
    if isinstance(puzzle, GridBoard):
        unanswered = [Violation("empty", "no answer is drawn")]
        return Judgement(tuple(unanswered if drawing is None else puzzle.violations(drawing)))
    drawing = as_drawing(drawing or ())
    violations = tuple(puzzle.violations(drawing))
    return Judgement(violations, () if violations else directions(puzzle, drawing))


def directions(puzzle: Puzzle, solution: Drawing) -> tuple[str, ...]:
    """The ways round in which a solution works, if its kind tells them apart."""
    if isinstance(puzzle, Board) and puzzle.kind.directions is not None:
        return tuple(puzzle.kind.directions(puzzle, trace(solution)[0]))
    return ()
