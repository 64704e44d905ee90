"""The classes of graphs that are gone through in full, each as far as the budget reaches.

Nearly all small graphs fall apart or have a leaf, so the narrower classes reach much further.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from lemmata.counting import count_by_sweep
from lemmata.domains.graph_listing import graphs_on, how_many
from lemmata_checkers.graphs import (
    DirectedGraph,
    Graph,
    GridGraph,
    InducedGraph,
    hamiltonian_cycles,
)
from lemmata_checkers.grid import all_edges
from lemmata_checkers.loops import passes, trace
from lemmata_spec.reduction import Source

EVERY, LEAFLESS, RINGS = "every graph", "every graph with no degree below 2", "every bare cycle"


@dataclass(frozen=True)
class Listing:
    """`graphs` may give some that the source's own promise excludes, and `count` counts them."""

    graphs: Callable[[int, int], Iterator[Graph]]
    count: Callable[[int, int], int]


def listings(source: Source) -> dict[str, Listing]:
    """By name, the widest first. Each holds all of the next."""
    found = {EVERY: _of_source(source)}
    if source.shape is not InducedGraph:
        if source.min_degree < 2:
            found[LEAFLESS] = _of_source(replace(source, min_degree=2))
        found[RINGS] = _rings(source.shape is DirectedGraph)
    return found


def _of_source(source: Source) -> Listing:
    return Listing(lambda r, c: graphs_on(source, r, c), lambda r, c: how_many(source, r, c))


def _rings(directed: bool) -> Listing:
    def grid(rows: int, cols: int) -> GridGraph:
        return GridGraph(rows, cols, frozenset(all_edges(rows, cols)))

    def graphs(rows: int, cols: int) -> Iterator[Graph]:
        for cycle in hamiltonian_cycles(grid(rows, cols)):
            if not directed:
                yield GridGraph(rows, cols, cycle)
                continue
            loop, _ = trace(cycle)
            for way in (loop, loop[::-1]):
                yield DirectedGraph(rows, cols, frozenset((a, b) for _, a, b in passes(way)))

    return Listing(graphs, lambda rows, cols: count_by_sweep(grid(rows, cols)) * (1 + directed))
