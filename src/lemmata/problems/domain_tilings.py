"""Compositions of a gadget's tiles in any poses: bare, with a cycle, or with a solution."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import count, islice, product
from random import Random
from typing import TypeVar

from lemmata import shards
from lemmata.domains.base import Registered, domain_for
from lemmata.domains.grids import Shape, random_shape, shapes_by_area
from lemmata.domains.untraced import untraced
from lemmata.effort import Effort
from lemmata.kinds import check_board
from lemmata.problems.grid_graphs.families import directed, tourable
from lemmata.problems.grid_graphs.random_loops import random_cover, random_tour
from lemmata.solving import solutions
from lemmata_checkers.errors import BadInput
from lemmata_checkers.graphs import hamiltonian_cycles
from lemmata_checkers.grid import Cell, Edge, Segments, all_cells, heading
from lemmata_checkers.puzzles import solves
from lemmata_checkers.tiles import Composition, Pose, TileSet
from lemmata_spec.domain import Fresh, Level, NotSymbolic, View
from lemmata_spec.small_loops import outline
from lemmata_spec.tiles.gadget import draw_cycle
from lemmata_spec.tiles.tilings import LaidFrom, TiledCycle, TiledSolution

Value = TypeVar("Value", bound=Composition | TiledCycle | TiledSolution)
# A solver finds a first solution of tiles with larger clues than this only after minutes.
LARGEST_SOLVED_CLUE = 30
# The places at which a drawn solution is tried with another route.
REROUTINGS = 30
MOST_SYMBOLIC_CELLS = 250


class _Tilings(Registered[Value]):
    def __init__(self, shape: type[Value], marks: Sequence[object], effort: Effort) -> None:
        super().__init__(shape, marks, effort)
        mark = self.mark(LaidFrom)
        if mark is None:
            raise BadInput(
                f"write Annotated[{shape.__name__}, LaidFrom(GADGET)], to name the tiles"
            )
        self.gadget, self.tiles = mark.gadget, mark.gadget.tiles
        side = max(2, effort.pick(16, 24, 32) // self.tiles.size)
        self.widest: Shape = self.sizes.sampled or (side, side + 1)
        self.cost = 120 + 16.0 * self.tiles.size**2

    def levels(self) -> Iterator[Level]:
        poses = list({tile: pose for pose, tile in reversed(self.tiles.copies.items())}.values())

        def laid(shapes: list[Shape]) -> Iterator[Composition]:
            for rows, cols in shapes:
                for chosen in product(sorted(poses), repeat=rows * cols):
                    yield _lay(self.tiles, cols, chosen)

        for area, shapes in islice(shapes_by_area(), 1, 16):
            if area == 4:  # the first shape with a cycle comes on its own
                yield Level("up to 3 tiles, and 2x2", partial(laid, shapes[:1]), len(poses) ** 4)
                shapes = shapes[1:]
            total = len(shapes) * len(poses) ** area
            yield Level(f"up to {area} tiles", partial(laid, shapes), total)

    def sample(self, rng: Random, size: int) -> Value | None:
        return self.sample_on(rng, *random_shape(rng, size, self.widest))

    def sample_on(self, rng: Random, rows: int, cols: int) -> Value | None:
        raise NotImplementedError

    def planted(self, rng: Random, rows: int, cols: int, whole: bool = True) -> TiledCycle | None:
        """Tiles laid at random along a Hamiltonian cycle, or along cycles that cover the grid."""
        rows, cols = tourable(rows, cols, self.widest)
        if min(rows, cols) < 2:
            return None
        cover = (random_tour if whole else random_cover)(rng, rows, cols)
        choices = self._fitting(rows, cols, directed(rng, cover))
        if not all(choices):
            return None
        return TiledCycle(_lay(self.tiles, cols, [rng.choice(poses) for poses in choices]), cover)

    def _fitting(self, rows: int, cols: int, arcs: Sequence[Edge]) -> list[list[Pose]]:
        """For each place, the poses that let these arcs through it."""
        before, after = {b: heading(b, a) for a, b in arcs}, {a: heading(a, b) for a, b in arcs}
        copies = self.tiles.copies.items()
        return [
            [pose for pose, tile in copies if before[at] in tile.ins and after[at] in tile.outs]
            for at in all_cells(rows, cols)
        ]

    def symbolic_shape(self, default: Shape) -> Shape:
        cells = default[0] * default[1] * self.tiles.size**2
        if self.sizes.symbolic is None and cells > self.effort.pick(0, 0, MOST_SYMBOLIC_CELLS):
            raise NotSymbolic("a path through a board this large is too slow for this effort")
        return self.sizes.symbolic or default

    def chosen(self, fresh: Fresh, cols: int, choices: Sequence[Sequence[Pose]]) -> Composition:
        """CrossHair splits on each pose. The board is then plain data, and is laid untraced."""
        indices = [fresh.integer(0, len(poses) - 1) for poses in choices]
        plain = [next(n for n in count() if index == n) for index in indices]
        with untraced():
            laid = _lay(
                self.tiles, cols, [poses[n] for poses, n in zip(choices, plain, strict=True)]
            )
            # These are cached, so working them out now spares the predicate a traced run of each.
            _ = laid.board.region_of, laid.graph
            _ = [tile.board.regions for tile in self.tiles.copies.values()]
        return laid

    def smaller(self, value: Value) -> Iterator[Value]:
        """A row or a column less, or one tile as it is drawn."""
        laid = _laid(value)
        rows = [list(row) for row in laid.poses]
        layouts = [rows[:i] + rows[i + n :] for n in (1, 2) for i in range(laid.rows)]
        layouts += [[r[:i] + r[i + n :] for r in rows] for n in (1, 2) for i in range(laid.cols)]
        for r, c in all_cells(laid.rows, laid.cols):
            layouts.append([*rows[:r], [*rows[r][:c], Pose(), *rows[r][c + 1 :]], *rows[r + 1 :]])
        for layout in layouts:
            if layout and layout[0] and layout != rows:
                yield from islice(
                    self.expand(Composition(self.tiles, tuple(map(tuple, layout)))), 4
                )

    def size(self, value: Value) -> tuple[int, ...]:
        laid = _laid(value)
        return laid.rows * laid.cols, sum(pose != Pose() for row in laid.poses for pose in row)

    def views(self, value: Value) -> list[View]:
        laid = _laid(value)
        cycle, solution = getattr(value, "cycle", None), getattr(value, "solution", None)
        return [View(laid.graph, cycle), View(laid.board, solution)]


@domain_for(Composition)
class Compositions(_Tilings[Composition]):
    def sample_on(self, rng: Random, rows: int, cols: int) -> Composition:
        cols = max(cols, 3 - rows)
        return _lay(self.tiles, cols, rng.choices(self.tiles.poses, k=rows * cols))

    def symbolic(self, fresh: Fresh) -> tuple[Composition, str]:
        rows, cols = self.symbolic_shape((1, 2))
        laid = self.chosen(fresh, cols, [self.tiles.poses] * (rows * cols))
        return laid, f"every {rows}x{cols} composition"


@domain_for(TiledCycle)
class TiledCycles(_Tilings[TiledCycle]):
    def expand(self, item: Composition) -> Iterable[TiledCycle]:
        return (TiledCycle(item, cycle) for cycle in hamiltonian_cycles(item.graph))

    def sample_on(self, rng: Random, rows: int, cols: int) -> TiledCycle | None:
        return self.planted(rng, rows, cols)

    def symbolic(self, fresh: Fresh) -> tuple[TiledCycle, str]:
        self.symbolic_shape((2, 2))
        ring = outline([Cell(0, 0)])
        laid = self.chosen(fresh, 2, self._fitting(2, 2, directed(Random(0), ring)))
        way = " in one direction" * self.tiles.directed
        return TiledCycle(laid, ring), f"every 2x2 composition with a cycle{way}"


@domain_for(TiledSolution)
class TiledSolutions(_Tilings[TiledSolution]):
    """The solver sees the board only, and not that it is made of tiles."""

    caveat, partly_symbolic = "relative to the solver", True

    @property
    def solvable(self) -> bool:
        clues = (clue for tile in self.tiles.tiles for clue in tile.board.clues.values())
        return max(clues, default=0) <= LARGEST_SOLVED_CLUE

    def levels(self) -> Iterator[Level]:
        return super().levels() if self.solvable else iter(())

    def expand(self, item: Composition) -> Iterable[TiledSolution]:
        if self.solvable:
            check_board(item.board, False, shards.deadline())
            found: Iterable[Segments] = solutions(item.board, None, shards.deadline())
        else:
            found = (draw_cycle(self.gadget, item, c) for c in hamiltonian_cycles(item.graph))
        return (TiledSolution(item, solution) for solution in found)

    def sample_on(self, rng: Random, rows: int, cols: int) -> TiledSolution | None:
        # A solution where there is no Hamiltonian cycle is the likeliest fault.
        planted = self.planted(rng, rows, cols, whole=not self.solvable or rng.random() < 0.7)
        if planted is None:
            return None
        if not self.solvable:
            drawing = draw_cycle(self.gadget, planted.laid, planted.cycle)
            return TiledSolution(planted.laid, _rerouted(rng, planted.laid, drawing))
        poses = [pose for row in planted.laid.poses for pose in row]
        if rng.random() < 0.3:
            poses[rng.randrange(len(poses))] = rng.choice(self.tiles.poses)
        found = list(islice(self.expand(_lay(self.tiles, planted.laid.cols, poses)), 4))
        return rng.choice(found) if found else None

    def symbolic(self, fresh: Fresh) -> tuple[TiledSolution, str]:
        raise NotSymbolic("its solutions come from a SAT solver, which needs a concrete board")


def _rerouted(rng: Random, laid: Composition, solution: Segments) -> Segments:
    """Split the loop where it runs beside itself and join it nearby, wherever the rules allow."""

    def flippable(drawing: Segments, faces: Iterable[Cell]) -> list[Cell]:
        touching = ((face, outline([face]) & drawing) for face in faces)
        return [face for face, sides in touching if len(sides) == 2 and len({*sum(sides, ())}) == 4]

    firsts = flippable(solution, all_cells(laid.board.rows - 1, laid.board.cols - 1))
    for first in rng.sample(firsts, min(len(firsts), REROUTINGS)):
        split = solution ^ outline([first])
        near = (Cell(first.row + r - 1, first.col + c - 1) for r, c in all_cells(3, 3))
        seconds = [face for face in flippable(split, near) if face != first]
        if seconds and solves(laid.board, joined := split ^ outline([rng.choice(seconds)])):
            solution = joined
    return solution


def _lay(tiles: TileSet, cols: int, poses: Sequence[Pose]) -> Composition:
    return Composition(tiles, tuple(tuple(poses[i : i + cols]) for i in range(0, len(poses), cols)))


def _laid(value: Composition | TiledCycle | TiledSolution) -> Composition:
    return value if isinstance(value, Composition) else value.laid
