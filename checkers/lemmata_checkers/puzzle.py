"""A puzzle: an instance on a grid, which carries its own problem."""

from collections.abc import Iterable
from typing import Any

from lemmata_checkers.grid import Violation
from lemmata_checkers.problem import Problem


class Puzzle:
    rows: int
    cols: int

    @property
    def problem(self) -> Problem:
        raise NotImplementedError

    @property
    def name(self) -> str:
        return self.problem.name

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and columns of the puzzle, as a person counts them."""
        return self.rows, self.cols

    def violations(self, drawing: Any) -> list[Violation]:
        """The rules that the drawing breaks. It is a solution if there are none."""
        raise NotImplementedError


class PuzzleKind(Problem):
    """A problem whose instances are puzzles, and whose witnesses are their solutions."""

    instance_noun, witness_noun = "puzzle", "solution"

    def admits(self, instance: Puzzle) -> bool:
        return instance.problem is self

    def violations(self, instance: Puzzle, witness: Any) -> list[Violation]:
        return instance.violations(witness)

    def candidates(self, instance: Puzzle) -> Iterable[Any] | None:
        return None

    def size(self, instance: Puzzle) -> int:
        return instance.rows * instance.cols

    def describe(self, instance: Puzzle) -> str:
        return f"{instance.rows}x{instance.cols} {self.title} puzzle"
