"""Which graphs a run tries. The plan depends on the effort and the prices alone."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice, product
from math import ceil, prod
from statistics import fmean
from typing import Any

from lemmata.domains.base import Shape, shapes_by_area
from lemmata.effort import Effort
from lemmata.fuzzing.listings import EVERY, LEAFLESS, RINGS, listings
from lemmata.fuzzing.prices import Prices
from lemmata.fuzzing.sorts import ROUND
from lemmata_checkers.grid import MAX_CELLS
from lemmata_spec.reduction import Reduction, Source

BUDGETS = {Effort.QUICK: 3e6, Effort.STANDARD: 30e6, Effort.DEEP: 1200e6}
# The part of the budget that each listing may spend. What it leaves goes to the next.
SHARES = {EVERY: 0.3, LEAFLESS: 0.25, RINGS: 0.05}
# A shard has to skip the graphs before its own, so a grid's list is not cut too fine.
SHARDS, MOST_CUTS = 60, 24
# A sampled graph has about this many solutions, and takes this long to make for each vertex.
SOLUTIONS, AIMING = 2, 400
# Checking a cycle's image by the rules takes this long for each cell.
UNSOLVED = 40
# However dear a graph is, this many cycles and solutions are compared.
FEWEST = 4
# No smaller graph has a cycle, so a list that stops short of this says nothing.
SMALLEST_CYCLE = 4
# The first graph with two cycles is 3x4, so the list goes that far on a budget of its own.
TWO_CYCLES = 12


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
    conflicts: int  # after which the solver gives a graph up; with 0 it is not asked
    runs: tuple[Run, ...] = ()
    shapes: tuple[Shape, ...] = ()
    examples: int = 0


def plan(reduction: Reduction, prices: Prices, effort: Effort) -> list[Task]:
    """The tasks, those with small graphs first, so that a failure is met where it is small."""
    listed, spent = _listed(reduction.source, prices, effort)
    sampled = _sampled(
        prices, effort, max(BUDGETS[effort] - spent, BUDGETS[effort] / 3), bool(reduction.forward)
    )
    return sorted([*listed, *sampled], key=lambda task: task.vertices)


def task_for(vertices: int, prices: Prices, effort: Effort) -> Task:
    """The limits for graphs of this size, with no work yet."""
    budget = BUDGETS[effort]
    most = max(FEWEST, min(effort.pick(12, 40, 400), int(budget / 20 / prices.graph(vertices))))
    return Task(vertices, most, max(1000, int(budget / 25 / prices.conflict(vertices))))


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
                owed = name == LEAFLESS and area <= TWO_CYCLES and effort != Effort.QUICK
                if not owed or cost > budget:
                    break
                cost = 0
            task = task_for(area, prices, effort)
            cuts = _cut(name, counts, ceil(budget / SHARDS / each))
            tasks += [replace(task, runs=runs) for runs in cuts if runs]
            area, spent = area + 1, spent + cost
    return tasks, spent


def _sampled(prices: Prices, effort: Effort, purse: float, forward: bool) -> Iterator[Task]:
    """Where the solver is too dear, a forward map can still be tried."""

    def solved(vertices: int) -> float:
        return prices.graph(vertices, SOLUTIONS) + AIMING * vertices

    def mapped(vertices: int) -> float:
        return prices.built(vertices) + AIMING * vertices + UNSOLVED * prices.cells(vertices)

    budget = BUDGETS[effort]
    work: list[tuple[Task, Callable[[int], float]]] = []
    dear: list[Shape] = []
    for band in _bands(effort):
        fitting = [shape for shape in band if _fits(prices, prod(shape))]
        if cheap := [shape for shape in fitting if solved(prod(shape)) <= budget / 10]:
            work.append(
                (replace(task_for(prod(cheap[0]), prices, effort), shapes=tuple(cheap)), solved)
            )
        dear += [
            shape for shape in fitting if mapped(prod(shape)) <= budget / 10 and shape not in cheap
        ]
    if forward and dear:
        shapes = _largest_first(dear)
        work.append((Task(prod(shapes[0]), FEWEST, conflicts=0, shapes=shapes), mapped))
    for number, (task, price) in enumerate(work):
        each = fmean(price(prod(shape)) for shape in task.shapes)
        examples = max(
            3, min(int(purse / (len(work) - number) / each), effort.pick(42, 420, 14_000))
        )
        purse -= examples * each
        batch = len(ROUND) * ceil(budget / SHARDS / each / len(ROUND))
        for start in range(0, examples, batch):
            yield replace(task, examples=min(batch, examples - start))


def _cut(listing: str, counts: dict[Shape, int], batch: int) -> Iterator[tuple[Run, ...]]:
    if sum(counts.values()) <= batch:
        yield tuple(Run(listing, shape, 0, count) for shape, count in counts.items() if count)
        return
    for shape, count in counts.items():
        step = max(batch, ceil(count / MOST_CUTS))
        yield from ((Run(listing, shape, i, i + step),) for i in range(0, count, step))


def _bands(effort: Effort) -> list[tuple[Shape, ...]]:
    """The grids to sample: small, middling, large, and long and thin."""
    side, length = effort.pick((10, 20), (10, 30), (14, 60))
    grids = [grid for grid in product(range(2, length + 1), repeat=2) if prod(grid) % 2 == 0]
    square = [grid for grid in grids if min(grid) >= 3 and max(grid) <= side]
    thin = [grid for grid in grids if min(grid) <= 4 and max(grid) > side]
    return [
        _largest_first(grid for grid in grids if 8 <= prod(grid) <= 24),
        _largest_first(grid for grid in square if 24 < prod(grid) <= 48),
        _largest_first(grid for grid in square if prod(grid) > 48),
        _largest_first(grid for grid in thin if 24 < prod(grid) <= 3 * length),
    ]


def _largest_first(shapes: Iterable[Any]) -> tuple[Shape, ...]:
    """Hypothesis starts with the first choice, so the largest grid is always tried."""
    return tuple(sorted(shapes, key=lambda shape: (-prod(shape), sum(shape), shape)))


def _fits(prices: Prices, vertices: int) -> bool:
    return prices.cells(vertices) <= MAX_CELLS / 2
