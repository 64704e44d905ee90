"""Region maps of All or Nothing, each with a loop."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations
from random import Random

from lemmata.domains.base import Registered, domain_for
from lemmata.domains.grids import Shape, random_shape, shapes_by_area, unchecked
from lemmata.problems.grid_graphs.random_loops import random_loop
from lemmata_checkers.board import Board
from lemmata_checkers.description import Square
from lemmata_checkers.grid import Cell, Edge, Segments, all_edges, around
from lemmata_checkers.loops import cut, trace
from lemmata_checkers.puzzles import ALL_OR_NOTHING
from lemmata_spec.domain import Fresh, Level, View
from lemmata_spec.small_loops import all_loops
from lemmata_spec.tmetacell.regions import RegionLoop

SYMBOLIC_SHAPES = ((2, 2), (2, 3), (3, 3))
MOST_CELLS = 16


@domain_for(RegionLoop)
class RegionLoops(Registered[RegionLoop]):
    """Every loop with every set of walls that could make it a solution, inner walls included."""

    rounds = len(SYMBOLIC_SHAPES)

    def levels(self) -> Iterator[Level]:
        for area, shapes in shapes_by_area():
            if area > MOST_CELLS:
                return
            loops = [(shape, loop) for shape in shapes for loop in all_loops(*shape)]
            count = sum(1 << len(_walls_for(shape, loop)[1]) for shape, loop in loops)
            yield Level(f"up to {area} cells", partial(_with_all_walls, loops), count)

    def expand(self, item: tuple[Shape, Segments, Segments]) -> list[RegionLoop]:
        return [_case(*item)]

    def sample(self, rng: Random, size: int) -> RegionLoop:
        cuts, toggles = rng.choice((0, 1, 2, 2, 3, 5, 9)), rng.choice((0, 0, 1, 2))
        widest = self.sizes.sampled or self.effort.pick((6, 6), (7, 7), (12, 12))
        rows, cols = random_shape(rng, size, widest)
        return _random_case(rng, (max(rows, 2), max(cols, 2)), cuts, toggles)

    def symbolic(self, fresh: Fresh) -> tuple[RegionLoop, str]:
        rows, cols = SYMBOLIC_SHAPES[min(fresh.round, self.rounds - 1)]
        loops = all_loops(rows, cols)
        choice = fresh.integer(0, len(loops) - 1)
        loop = next(loop for index, loop in enumerate(loops) if index == choice)
        walls = fresh.subset(all_edges(rows, cols))
        squares = ((Square(),) * cols,) * rows
        board = unchecked(Board, kind=ALL_OR_NOTHING, squares=squares, walls=walls, full=False)
        return RegionLoop(board, loop), f"every loop and set of walls on {rows}x{cols}"

    def smaller(self, value: RegionLoop) -> Iterator[RegionLoop]:
        board, loop = value.board, value.loop
        for wall in sorted(board.walls):
            yield _case((board.rows, board.cols), board.walls - {wall}, loop)
        for region in board.regions:
            for other in board.regions:
                between = {w for w in board.walls if w[0] in region and w[1] in other}
                between |= {w for w in board.walls if w[1] in region and w[0] in other}
                if len(between) > 1:
                    yield _case((board.rows, board.cols), board.walls - between, loop)

    def size(self, value: RegionLoop) -> tuple[int, ...]:
        board = value.board
        return board.rows * board.cols, len(board.walls), len(value.loop), board.rows

    def views(self, value: RegionLoop) -> list[View]:
        return [View(value.board, value.loop)]


def _case(shape: Shape, walls: Segments, loop: Segments) -> RegionLoop:
    rows, cols = shape
    return RegionLoop(Board(ALL_OR_NOTHING, ((Square(),) * cols,) * rows, walls), loop)


def _walls_for(shape: Shape, loop: Segments) -> tuple[Segments, list[Edge]]:
    """The walls that rule 1 forces, between visited and unvisited cells, and the other edges."""
    visited = {cell for pair in loop for cell in pair}
    forced = frozenset((a, b) for a, b in all_edges(*shape) if (a in visited) != (b in visited))
    return forced, [pair for pair in all_edges(*shape) if pair not in forced]


def _with_all_walls(
    loops: list[tuple[Shape, Segments]],
) -> Iterator[tuple[Shape, Segments, Segments]]:
    for shape, loop in loops:
        forced, free = _walls_for(shape, loop)
        for size in range(len(free) + 1):
            yield from ((shape, forced.union(more), loop) for more in combinations(free, size))


def _random_case(rng: Random, shape: Shape, cuts: int, toggles: int) -> RegionLoop:
    """Cut a loop into arcs and make each a region, which is a solution; then toggle a few walls."""
    segments = random_loop(rng, *shape)
    loop, _ = trace(segments)
    starts = set(rng.sample(range(len(loop)), min(cuts, len(loop))))
    enclosed = [i for i, cell in enumerate(loop) if set(around(cell)).issubset(loop)]
    if cuts == 1 and enclosed:
        # One cut would change nothing, so spend it on a one-cell region inside another.
        alone = rng.choice(enclosed)
        starts = {alone, (alone + 1) % len(loop)}
    arcs = cut(loop, [i in starts for i in range(len(loop))])
    label: dict[Cell, int] = {cell: index for index, arc in enumerate(arcs) for cell in arc}
    edges = all_edges(*shape)
    walls = frozenset((a, b) for a, b in edges if label.get(a) != label.get(b))
    return _case(shape, walls.symmetric_difference(rng.sample(edges, toggles)), segments)
