"""A fixed sample of small boards, on which every kind's two statements are compared.

A random loop is almost never a solution of a random board, and the two statements can differ only
at the edge of what is one. So each loop keeps its board, which is changed one square or wall at a
time and drifts toward those that the rules accept.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from random import Random

from lemmata.kinds.cases import DrawnBoard
from lemmata.kinds.comparison import Comparer, Difference, StatementsDiffer
from lemmata.kinds.reading import is_labelled
from lemmata_checkers.board import Board, LoopKind
from lemmata_checkers.description import Clue, Square
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import all_cells, all_edges
from lemmata_checkers.loops import Loop, segments_of, trace
from lemmata_spec.small_loops import outline

SHAPES = ((2, 2), (2, 3), (3, 2), (2, 4), (3, 3), (3, 4), (4, 4), (5, 5))
# For each shape: the loops, and the changes to the board under each.
LOOPS, CHANGES = 16, 24


def compare_sample(kind: LoopKind, seed: int = 0, loops: int = LOOPS) -> None:
    """It raises StatementsDiffer, on the smallest shape that shows a difference."""
    for board, loop in _cases(kind, seed, loops):
        Comparer(0).faults(board, loop, 1)
        if kind.numbered:
            # A tile's automaton is built for the numbers of its whole set.
            wider = frozenset([1, max(board.numbers, default=0) + 2])
            Comparer(0, wider).faults(board, loop, 1)


def difference(kind: LoopKind, seed: int = 0, loops: int = LOOPS) -> Difference | None:
    """A small board of the sample, and a loop on it that only one statement accepts."""
    try:
        compare_sample(kind, seed, loops)
    except StatementsDiffer as stop:
        return stop.shrunk()
    return None


def depends_on_direction(kind: LoopKind) -> bool:
    """Whether some small loop can be labelled one way round but not the other."""
    return any(
        is_labelled(board, loop, board.numbers) != is_labelled(board, loop[::-1], board.numbers)
        for board, loop in _cases(kind, 0, LOOPS // 4)
    )


def _cases(kind: LoopKind, seed: int, loops: int) -> Iterator[tuple[Board, Loop]]:
    rng = Random(seed)
    for rows, cols in SHAPES:
        blank = Board(kind, ((Square(kind.grounds[0]),) * cols,) * rows)
        for _ in range(loops):
            loop = _random_loop(rng, rows, cols)
            drawing = segments_of(loop)
            board, faults = blank, len(blank.violations(drawing))
            yield board, loop
            for _ in range(CHANGES):
                changed = _changed(rng, board, loop)
                yield changed, loop
                if (now := len(changed.violations(drawing))) <= faults and changed.covered():
                    board, faults = changed, now


def _random_loop(rng: Random, rows: int, cols: int) -> Loop:
    """It may cross itself. Half are the longest of many, for the puzzles that fill the board."""
    faces, wanted = all_cells(rows - 1, cols - 1), rng.choice((1, 30))
    found: list[Loop] = []
    while len(found) < wanted:
        density = rng.uniform(0.3, 0.9)
        if loop := trace(outline(face for face in faces if rng.random() < density))[0]:
            found.append(loop)
    return max(found, key=lambda loop: len(set(loop)))


def _changed(rng: Random, board: Board, loop: Loop) -> Board:
    kind = board.kind
    cell = rng.choice(rng.choice((loop, board.cells)))
    ground = rng.choice(kind.grounds)
    clue: Clue | None = rng.choice((None, None, rng.randint(1, 4), rng.randint(1, len(loop))))
    if clue and kind.clue_lengths:
        clue = tuple(rng.randint(1, 3) for _ in range(rng.choice(kind.clue_lengths)))
    # The change may give one region two numbers, and then it is not made.
    with suppress(BadInput):
        if kind.walled and rng.random() < (0.6 if kind.numbered or kind.grounds[1:] else 1):
            beside = [pair for pair in all_edges(board.rows, board.cols) if cell in pair]
            return replace(board, walls=board.walls ^ {p for p in beside if rng.random() < 0.5})
        square = Square(ground, clue if ground in kind.numbered else None)
        return DrawnBoard(board).with_square(cell, square).board
    return board
