"""From a graph that fails to a smallest one that does."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random

from lemmata.domains.base import shapes_by_area
from lemmata.domains.graph_listing import graphs_on, how_many
from lemmata.domains.graph_shrinking import (
    graph_size,
    narrower_graphs,
    sparser_graphs,
    traded_graphs,
)
from lemmata.domains.random_loops import has_tour
from lemmata.fuzzing.sorts import ROUND, aimed
from lemmata_checkers.errors import Undecided
from lemmata_checkers.graphs import Graph
from lemmata_spec.reduction import Source


def shrink(
    graph: Graph,
    source: Source,
    fails: Callable[[Graph], bool],
    price: Callable[[int], float],
    budget: float,
    passed: int,
) -> tuple[Graph, bool]:
    """A smaller graph that fails, and whether no single step makes it smaller still.

    Every graph of up to `passed` vertices is being tried elsewhere.
    """
    tried: set[Graph] = set()

    def first(candidates: Iterator[Graph]) -> Graph | None:
        nonlocal budget
        for candidate in candidates:
            if candidate not in tried and graph_size(candidate) < graph_size(graph):
                tried.add(candidate)
                budget -= price(candidate.rows * candidate.cols)
                if budget < 0:
                    raise Undecided("shrinking has spent its budget")
                if fails(candidate):
                    return candidate
        return None

    minimal = False
    try:
        while not minimal:
            before = graph
            for steps in (narrower_graphs, partial(_afresh, source), sparser_graphs, traded_graphs):
                while smaller := first(steps(graph)):
                    graph = smaller
            minimal = graph is before
        # Steps can end in a hollow. If the graph is small enough, everything below it is tried.
        below = _between(source, passed, graph, int(budget / price(graph.rows * graph.cols)))
        graph = first(below) or graph
    except Undecided:
        pass
    return graph, minimal


def _afresh(source: Source, graph: Graph) -> Iterator[Graph]:
    """New graphs on slightly smaller grids. No cut turns a cycle on three rows into one on two."""
    for fewer_rows, fewer_cols in (2, 0), (0, 2), (1, 1), (1, 0), (0, 1):
        rows, cols = graph.rows - fewer_rows, graph.cols - fewer_cols
        if has_tour(rows, cols):
            rng = Random(f"{rows} {cols}")
            yield from filter(None, (aimed(rng, source, sort, rows, cols) for sort in ROUND))


def _between(source: Source, passed: int, graph: Graph, affordable: int) -> Iterator[Graph]:
    """The graphs that are smaller than this one, smallest first, by whole grids."""
    for area, shapes in shapes_by_area():
        for rows, cols in shapes if area > passed else ():
            if (area, rows + cols) > graph_size(graph)[:2]:
                return
            affordable -= how_many(source, rows, cols)
            if affordable < 0:
                return
            yield from graphs_on(source, rows, cols)
        if area >= graph.rows * graph.cols:
            return
