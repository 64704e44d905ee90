"""Boards of a grid puzzle: `Annotated[GridBoard, KIND]`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations, count, islice, product
from random import Random
from typing import Any

from lemmata.domains.base import Registered, domain_for
from lemmata.domains.grids import random_shape, shapes_by_area
from lemmata.effort import Effort
from lemmata.solving import solutions
from lemmata_checkers.errors import Undecided
from lemmata_checkers.grid import all_cells
from lemmata_checkers.grids.kind import GridBoard, GridKind
from lemmata_checkers.puzzles.cells import GRID_KINDS
from lemmata_spec.domain import Level, View

# Whether a sample has a solution is asked with a budget of so many conflicts.
CONFLICTS = 200


@domain_for(GridBoard)
class GridBoards(Registered[GridBoard]):
    cost = 400.0

    def __init__(self, shape: type[GridBoard], marks: Sequence[object], effort: Effort) -> None:
        super().__init__(shape, marks, effort)
        self.kinds = [kind] if (kind := self.mark(GridKind)) else list(GRID_KINDS.values())
        titles = ", ".join(kind.title for kind in self.kinds)
        self.caveat = (
            f"for rectangular boards of {titles}, with no number above both 8 and the cells"
        )
        self.widest = self.sizes.sampled or effort.pick((4, 4), (5, 5), (8, 8))

    def levels(self) -> Iterator[Level]:
        for size in count(1):
            yield Level(f"up to {size} cells and clues together", partial(self._of, size))

    def _of(self, size: int) -> Iterator[GridBoard]:
        for area, shapes in islice(shapes_by_area(), size):
            for kind, shape in product(self.kinds, shapes):
                for cells in combinations(all_cells(*shape), size - area):
                    for clues in product(_clues(kind, area), repeat=len(cells)):
                        yield _board(kind, *shape, dict(zip(cells, clues, strict=True)))

    def sample(self, rng: Random, size: int) -> GridBoard | None:
        """A random board seldom has a solution, so most lose clues until they have one."""
        kind, (rows, cols) = rng.choice(self.kinds), random_shape(rng, size, self.widest)
        cells, clues = all_cells(rows, cols), _clues(kind, rng.choice((3, rows * cols)))
        chosen = {cell: rng.choice(clues) for cell in cells if clues and rng.random() < 0.3}
        solvable = kind.stated and rng.random() < 0.7
        while solvable and chosen and not _has_solution(_board(kind, rows, cols, chosen)):
            for cell in rng.sample(list(chosen), -(-len(chosen) // 4)):
                del chosen[cell]
        return _board(kind, rows, cols, chosen)

    def smaller(self, value: GridBoard) -> Iterator[GridBoard]:
        grid, blank = value.grid, value.kind.symbols[0]
        for r in range(value.rows if value.rows > 1 else 0):
            yield replace(value, grid=grid[:r] + grid[r + 1 :])
        for c in range(value.cols if value.cols > 1 else 0):
            yield replace(value, grid=tuple(row[:c] + row[c + 1 :] for row in grid))
        for (r, c), clue in value.clues.items():
            lower = value.kind.numbers[:8] if isinstance(clue, int) else ()
            for other in (x for x in (blank, *lower) if x != clue):
                row = *grid[r][:c], other, *grid[r][c + 1 :]
                yield replace(value, grid=(*grid[:r], row, *grid[r + 1 :]))

    def size(self, value: GridBoard) -> tuple[int, ...]:
        given = [clue for clue in value.clues.values() if clue != value.kind.symbols[0]]
        return value.rows * value.cols, len(given), sum(x for x in given if isinstance(x, int))

    def views(self, value: GridBoard) -> list[View]:
        return [View(value, caption=value.kind.title)]


def _clues(kind: GridKind, area: int) -> list[Any]:
    small = (number for number in kind.numbers[: area + 9] if number <= max(area, 8))
    return [*kind.symbols[1:], *small]


def _board(kind: GridKind, rows: int, cols: int, clues: dict[Any, Any]) -> GridBoard:
    blank = kind.symbols[0]
    return GridBoard(
        kind, tuple(tuple(clues.get((r, c), blank) for c in range(cols)) for r in range(rows))
    )


def _has_solution(board: GridBoard) -> bool:
    try:
        return next(solutions(board, 1, conflicts=CONFLICTS), None) is not None
    except Undecided:
        return True
