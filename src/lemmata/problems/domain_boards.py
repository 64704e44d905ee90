"""Boards of a loop puzzle: `Annotated[Board, KIND]`. With no kind, those of the shipped papers."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import combinations, count, islice
from random import Random
from typing import Any

from lemmata.domains.base import Registered, domain_for
from lemmata.domains.grids import random_shape, shapes_by_area
from lemmata.effort import Effort
from lemmata.problems.grid_graphs.random_loops import random_loop
from lemmata_checkers.board import Board, LoopKind
from lemmata_checkers.description import ANY, Square
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import all_cells, all_edges
from lemmata_checkers.puzzles import PAPER_KINDS
from lemmata_spec.domain import Level, View

# What differs from a blank board: a cell and its square, or two cells and None for a wall.
Change = tuple[Any, Square | None]


@domain_for(Board)
class Boards(Registered[Board]):
    def __init__(self, shape: type[Board], marks: Sequence[object], effort: Effort) -> None:
        super().__init__(shape, marks, effort)
        self.kinds = [kind] if (kind := self.mark(LoopKind)) else list(PAPER_KINDS.values())
        titles = ", ".join(kind.title for kind in self.kinds)
        self.caveat = f"for {titles}, with no clue above the number of cells"
        self.widest = self.sizes.sampled or effort.pick((5, 5), (6, 6), (9, 9))

    def levels(self) -> Iterator[Level]:
        for size in count(1):
            yield Level(
                f"up to {size} cells, marked cells and walls together", partial(self._of, size)
            )

    def _of(self, size: int) -> Iterator[Board]:
        for area, shapes in islice(shapes_by_area(), size):
            for kind, shape in ((kind, shape) for kind in self.kinds for shape in shapes):
                for changes in combinations(_changes(kind, *shape), size - area):
                    if len({place for place, _ in changes}) == len(changes):
                        yield from _board(kind, *shape, changes)

    def sample(self, rng: Random, size: int) -> Board | None:
        """A random board hardly ever has a solution, so most are made to suit a random loop."""
        kind, (rows, cols) = rng.choice(self.kinds), random_shape(rng, size, self.widest)
        loop = random_loop(rng, rows, cols) if min(rows, cols) > 1 and rng.random() < 0.7 else None
        options, chosen = _changes(kind, rows, cols), dict[Any, Square | None]()
        [board], longest = _board(kind, rows, cols, ()), rng.choice((3, 6, rows * cols))
        places = list(dict.fromkeys(place for place, _ in options))
        for _ in range(rng.randint(0, 2 * len(places))):
            place = rng.choice(places)
            fitting = [
                s for p, s in options if p == place and (s is None or sum(s.numbers) <= longest)
            ]
            plain = [s for s in fitting if s is None or s.clue is None]
            tried = chosen | {place: rng.choice(plain if plain and rng.random() < 0.6 else fitting)}
            for new in _board(kind, rows, cols, tried.items()):
                if loop is None or len(new.violations(loop)) <= len(board.violations(loop)):
                    board, chosen = new, tried
        return board

    def smaller(self, value: Board) -> Iterator[Board]:
        kind, rows, cols, changes = value.kind, value.rows, value.cols, _changes_in(value)
        for axis, length in enumerate((rows, cols)):
            for gone in range(length if length > 1 else 0):
                moved = partial(_moved, axis, gone)
                kept = [
                    (moved(p) if s else tuple(map(moved, p)), s)
                    for p, s in changes
                    if all(c[axis] != gone for c in ([p] if s else p))
                ]
                yield from _board(kind, rows - (axis == 0), cols - (axis == 1), kept)
        for at, (place, square) in enumerate(changes):
            rest = changes[:at] + changes[at + 1 :]
            yield from _board(kind, rows, cols, rest)
            if square and isinstance(square.clue, int):
                for lower in (Square(square.ground, clue) for clue in range(square.clue)):
                    yield from _board(kind, rows, cols, [*rest, (place, lower)])

    def size(self, value: Board) -> tuple[int, ...]:
        area = value.rows * value.cols
        clues = sum(abs(n) for cell in value.clues for n in value[cell].numbers)
        return area, len(_changes_in(value)), clues, value.rows

    def views(self, value: Board) -> list[View]:
        return [View(value, caption=value.kind.title)]


def _changes(kind: LoopKind, rows: int, cols: int) -> list[Change]:
    """Every change that can be made to a blank board."""
    squares = [Square(ground) for ground in kind.grounds[1:]]
    squares += [
        Square(ground, n) for ground in kind.numbered for n in (*range(rows * cols + 1), ANY)
    ]
    walls: list[Change] = [(pair, None) for pair in all_edges(rows, cols) if kind.walled]
    return [(cell, square) for cell in all_cells(rows, cols) for square in squares] + walls


def _changes_in(board: Board) -> list[Change]:
    blank = Square(board.kind.grounds[0])
    cells: list[Change] = [(cell, board[cell]) for cell in board.cells if board[cell] != blank]
    return cells + [(wall, None) for wall in sorted(board.walls)]


def _moved(axis: int, gone: int, cell: Any) -> Any:
    """Where the cell is once the row (axis 0) or the column (axis 1) `gone` is taken out."""
    return cell._replace(**{cell._fields[axis]: cell[axis] - (cell[axis] > gone)})


def _board(kind: LoopKind, rows: int, cols: int, changes: Any) -> Iterator[Board]:
    """The board with these changes, unless its kind refuses it."""
    squares = [[Square(kind.grounds[0])] * cols for _ in range(rows)]
    for place, square in changes:
        if square is not None:
            squares[place[0]][place[1]] = square
    with suppress(BadInput):
        walls = frozenset(place for place, square in changes if square is None)
        yield Board(kind, tuple(map(tuple, squares)), walls)
