"""Putting one loop after another to both statements of a kind, within a budget of work."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from lemmata.kinds.cases import DrawnBoard
from lemmata.kinds.reading import objection
from lemmata_checkers.board import Board, unvisited
from lemmata_checkers.encoding.formula import check_time
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import Violation
from lemmata_checkers.loops import Loop, segments_of
from lemmata_spec.ascii import write_board

# Work is counted in cells, never in seconds, and a comparison costs this many beside its board's.
OVERHEAD = 12
SHRINKING = 400_000


@dataclass(frozen=True)
class Difference:
    """A loop on a board that one statement accepts and the other refuses."""

    board: Board
    loop: Loop
    reason: str

    def __str__(self) -> str:
        size = "{}x{}".format(*self.board.shape)
        return f"the two statements of {self.board.kind.title} differ on {size}: {self.reason}"

    @property
    def drawing(self) -> str:
        return write_board(self.board, segments_of(self.loop)).rstrip("\n")


def noted(error: BadInput, notes: Iterable[str]) -> BadInput:
    """A note is a drawing, which the command line prints under the error's one line."""
    for note in notes:
        error.add_note(note)
    return error


class StatementsDiffer(Exception):
    """Raised on the first difference, so that a search ends at once from whatever depth."""

    def __init__(self, difference: Difference, comparer: "Comparer") -> None:
        self.difference, self.comparer = difference, comparer

    def shrunk(self) -> Difference:
        """A difference on as small and plain a board as one change at a time leads to."""
        found = self.difference
        again = Comparer(SHRINKING, self.comparer.numbers, self.comparer.deadline)
        while True:
            try:
                for case in DrawnBoard.of(found.board, found.loop).simpler():
                    if case.loop:
                        again.faults(case.board, case.loop, 1)
                    if again.work < 0:
                        break
            except StatementsDiffer as simpler:
                found = simpler.difference
                continue
            except Exception:
                pass  # Neither a time-out nor a rule that fails must hide what was found.
            return found


class Comparer:
    """Judges loops by both statements, and takes what that costs from `work`.

    The automaton is built for `numbers`, and for any others that a board has.
    """

    def __init__(
        self, work: float, numbers: frozenset[int] = frozenset(), deadline: float | None = None
    ) -> None:
        self.work, self.numbers, self.deadline = work, numbers, deadline

    def faults(self, board: Board, loop: Loop, most: int = 40) -> list[Violation]:
        """What the rules say against the loop. It raises StatementsDiffer, or Undecided if late."""
        check_time(self.deadline)
        self.work -= OVERHEAD + board.rows * board.cols
        if not board.covered():
            return [Violation("uncovered", "the description does not cover this board")] * most
        faults = list(islice(_faults(board, loop), most))
        numbers = self.numbers | board.numbers
        refusal = objection(board, loop, numbers)
        if bool(faults) == bool(refusal):
            return faults
        same = numbers == board.numbers or objection(board, loop, board.numbers) == refusal
        built = "" if same else f", built for the numbers {sorted(numbers)},"
        if faults:
            reason = f"the description{built} accepts this loop, but the rules say: "
        else:
            reason = f"the rules accept this loop, but the description{built} says: "
        found = Difference(board, loop, reason + (refusal or faults[0].message))
        raise StatementsDiffer(found, self)


def _faults(board: Board, loop: Loop) -> Iterable[Violation]:
    """As `Board.violations`, for a loop that is traced already, and only as far as is asked."""
    for rule in board.kind.rules:
        yield from rule(board, loop)
    if board.full:
        yield from unvisited(board.cells, loop, board.kind.node)
