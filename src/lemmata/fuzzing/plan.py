"""Which graphs a run tries. The plan depends on the effort and the prices alone."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from math import ceil
from statistics import fmean

from lemmata.domains.base import Shape, shapes_by_area
from lemmata.effort import Effort
from lemmata.fuzzing.listings import EVERY, LEAFLESS, RINGS, listings
from lemmata.fuzzing.prices import CONFLICT, Prices
from lemmata.fuzzing.sorts import ROUND
from lemmata_checkers.grid import MAX_CELLS
from lemmata_spec.reduction import Source

BUDGETS = {Effort.QUICK: 3e6, Effort.STANDARD: 30e6, Effort.DEEP: 1200e6}
# The part of the budget that each listing may spend. What it leaves goes to the next.
SHARES = {EVERY: 0.3, LEAFLESS: 0.25, RINGS: 0.05}
# A shard has to skip the graphs before its own, so a grid's list is not cut too fine.
SHARDS, MOST_CUTS = 60, 24
# A sampled graph has about this many solutions, and takes this long to make for each vertex.
SOLUTIONS, AIMING = 2, 400
# No smaller graph has a cycle, so a list that stops short of this says nothing.
SMALLEST_CYCLE = 4


@dataclass(frozen=True)
class Run:
    """A stretch of one listing on one grid."""

    listing: str
    shape: Shape
    start: int
    stop: int


@dataclass(frozen=True)
class Task:
    """The work of one shard: some runs, or a sample on these grids."""

    vertices: int  # of its largest graph
    most: int  # cycles and solutions to compare on one graph
    conflicts: int  # after which the solver gives a graph up
    runs: tuple[Run, ...] = ()
    shapes: tuple[Shape, ...] = ()
    examples: int = 0


def plan(source: Source, prices: Prices, effort: Effort) -> list[Task]:
    """The tasks, those with small graphs first, so that a failure is met where it is small."""
    listed, spent = _listed(source, prices, effort)
    sampled = _sampled(prices, effort, BUDGETS[effort] - spent)
    return sorted([*listed, *sampled], key=lambda task: task.vertices)


def task_for(vertices: int, prices: Prices, effort: Effort) -> Task:
    """The limits for graphs of this size, with no work yet."""
    budget = BUDGETS[effort]
    most = max(4, min(effort.pick(12, 40, 400), int(budget / 20 / prices.graph(vertices))))
    return Task(vertices, most, max(2000, int(budget / 15 / CONFLICT)))


def _listed(source: Source, prices: Prices, effort: Effort) -> tuple[list[Task], float]:
    """Each listing goes on from where the one before it stopped, by whole numbers of vertices."""
    budget, named = BUDGETS[effort], listings(source)
    allowed = budget * sum(share for name, share in SHARES.items() if name not in named)
    tasks, area, spent = [], 1, 0.0
    for name, listing in named.items():
        allowed += budget * SHARES[name]
        while area <= effort.pick(18, 24, 32) and _fits(prices, area):
            shapes = next(islice(shapes_by_area(), area - 1, None))[1]
            counts = {shape: listing.count(*shape) for shape in shapes}
            each = prices.graph(area, solutions=int(name == RINGS))
            cost = each * sum(counts.values())
            if spent + cost > allowed and area > SMALLEST_CYCLE:
                break
            task = task_for(area, prices, effort)
            cuts = _cut(name, counts, ceil(budget / SHARDS / each))
            tasks += [replace(task, runs=runs) for runs in cuts if runs]
            area, spent = area + 1, spent + cost
    return tasks, spent


def _sampled(prices: Prices, effort: Effort, purse: float) -> Iterator[Task]:
    bands = _bands(prices, effort)
    for number, shapes in enumerate(bands):
        areas = [rows * cols for rows, cols in shapes]
        each = fmean(prices.graph(n, SOLUTIONS) + AIMING * n for n in areas)
        affordable = int(purse / (len(bands) - number) / each)
        examples = max(3, min(affordable, effort.pick(42, 420, 14_000)))
        purse -= examples * each
        task = replace(task_for(max(areas), prices, effort), shapes=shapes)
        batch = len(ROUND) * ceil(BUDGETS[effort] / SHARDS / each / len(ROUND))
        yield from (
            replace(task, examples=min(batch, examples - i)) for i in range(0, examples, batch)
        )


def _cut(listing: str, counts: dict[Shape, int], batch: int) -> Iterator[tuple[Run, ...]]:
    if sum(counts.values()) <= batch:
        yield tuple(Run(listing, shape, 0, count) for shape, count in counts.items() if count)
        return
    for shape, count in counts.items():
        step = max(batch, ceil(count / MOST_CUTS))
        yield from ((Run(listing, shape, i, i + step),) for i in range(0, count, step))


def _bands(prices: Prices, effort: Effort) -> list[tuple[Shape, ...]]:
    """Groups of grids to sample, the largest of each first, as far as one graph is affordable."""
    side, length = effort.pick((10, 20), (10, 30), (14, 60))
    grids = [(r, c) for r in range(2, length + 1) for c in range(2, length + 1) if r * c % 2 == 0]
    grids = [g for g in grids if _fits(prices, g[0] * g[1]) and _cheap(prices, effort, g[0] * g[1])]
    square = [g for g in grids if max(g) <= side and min(g) >= 3]
    bands = (
        [g for g in grids if 8 <= g[0] * g[1] <= 24],
        [g for g in square if 24 < g[0] * g[1] <= 48],
        [g for g in square if g[0] * g[1] > 48],
        [g for g in grids if max(g) > side and min(g) <= 4 and 24 < g[0] * g[1] <= 3 * length],
    )
    return [tuple(sorted(b, key=lambda g: (-g[0] * g[1], sum(g), g))) for b in bands if b]


def _cheap(prices: Prices, effort: Effort, vertices: int) -> bool:
    return prices.graph(vertices, SOLUTIONS) <= BUDGETS[effort] / 10


def _fits(prices: Prices, vertices: int) -> bool:
    return prices.cells(vertices) <= MAX_CELLS / 2
