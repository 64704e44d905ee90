"""What the Walk puzzles share: a clue is the length of the dry section that holds it.

The clues `?` and 0 must be visited, and leave the length free.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from lemmata_checkers.board import Board, unvisited
from lemmata_checkers.description import Automaton, Square, Visit
from lemmata_checkers.grid import Violation
from lemmata_checkers.links import Bits, CellTokens, LineTokens, Link, Numbers
from lemmata_checkers.loops import Loop, cut, passes

DRY, WET = ".", "~"


def link(name: str, noun: str) -> Link:
    file = CellTokens({"#": Square(WET)}), LineTokens(frame=True)
    return Link(name, (Bits(WET, noun), Numbers()), file, full="f")


def runs(board: Board, loop: Loop, ground: str) -> list[Loop]:
    """The longest stretches of the loop that stay on this ground."""
    changes = [before != here for before, here, _ in passes([board[c].ground for c in loop])]
    return [run for run in cut(loop, changes) if board[run[0]].ground == ground]


def clues_visited(board: Board, loop: Loop) -> list[Violation]:
    return unvisited(board.clues, loop, "clue")


def sections_match_clues(board: Board, loop: Loop) -> Iterator[Violation]:
    for section in runs(board, loop, DRY):
        for cell in section:
            clue = board[cell].number
            if clue is not None and clue > 0 and clue != len(section):
                message = f"the section through this {clue} has length {len(section)}"
                yield Violation("section-length", message, (cell,))


class Run(NamedTuple):
    """The cells passed since the ground last changed, and the clue among them (0 for none)."""

    ground: str
    length: int
    clue: int = 0


# The ground of a loop that is dry all the way round. It guesses its length and counts through it.
LAP = "lap"


def walk_automaton(numbers: frozenset[int], wet: Callable[[int, Visit], int | None]) -> Automaton:
    """`wet` maps the count of wet cells just passed to the next count, 1 or 2, or refuses."""
    cap = max(numbers, default=0) + 1
    laps = [k for k in sorted(numbers) if k >= 4 and k % 2 == 0]

    def step(run: Run, visit: Visit) -> tuple[Run, ...]:
        if visit.square.ground == WET:
            count = wet(run.length if run.ground == WET else 0, visit)
            finished = run.ground != LAP and run.clue in (0, run.length)
            return (Run(WET, count),) if finished and count is not None else ()
        here = max(visit.square.number or 0, 0)
        if here and (here not in numbers or run.clue not in (0, here)):
            return ()
        if run.ground == LAP:
            return (Run(LAP, run.length % run.clue + 1, run.clue),)
        length, clue = min(run.length + 1, cap) if run.ground == DRY else 1, run.clue or here
        return (Run(DRY, length, clue),) if clue == 0 or length <= clue else ()

    states = (
        Run(WET, 1),
        Run(WET, 2),
        *(Run(DRY, n) for n in range(1, cap + 1)),
        *(Run(DRY, n, k) for k in sorted(numbers) for n in range(1, k + 1)),
        *(Run(LAP, n, k) for k in laps for n in range(1, k + 1)),
    )
    return Automaton(states, step, once=frozenset(Run(LAP, 1, k) for k in laps))
