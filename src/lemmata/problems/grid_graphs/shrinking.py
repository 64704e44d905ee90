"""Smaller graphs that resemble a given one: bands of rows or columns cut out, then edges."""

from collections.abc import Iterator
from itertools import combinations, product
from random import Random

from lemmata.problems.grid_graphs.families import CYCLIC, Family, random_graph
from lemmata.problems.grid_graphs.random_loops import has_tour
from lemmata_checkers.graphs import DirectedGraph, Graph, GridGraph, InducedGraph
from lemmata_checkers.grid import Cell, Edge, all_edges, edge
from lemmata_spec.hamiltonian import Source

MOST_TRADED = 10


def graph_size(graph: Graph) -> tuple[int, ...]:
    return graph.rows * graph.cols, graph.rows + graph.cols, len(_parts(graph)), graph.rows


def fresh_graphs(source: Source, graph: Graph) -> Iterator[Graph]:
    """New graphs on slightly smaller grids. No cut turns a cycle on three rows into one on two."""
    for fewer_rows, fewer_cols in (2, 0), (0, 2), (1, 1), (1, 0), (0, 1):
        rows, cols = graph.rows - fewer_rows, graph.cols - fewer_cols
        rng = Random(f"{rows} {cols}")
        for family in (*Family, *CYCLIC) if has_tour(rows, cols) else ():
            yield random_graph(rng, source, family, rows, cols)


def narrower_graphs(graph: Graph) -> Iterator[Graph]:
    for axis, length in enumerate((graph.rows, graph.cols)):
        for width in sorted({length // 2, 2, 1} - {0}, reverse=True):
            for start in range(length - width + 1 if width < length else 0):
                yield from _without_band(graph, axis, start, width)


def sparser_graphs(graph: Graph) -> Iterator[Graph]:
    """Without all of its edges or vertices, then without a quarter, and so on down to one."""
    parts, size = _parts(graph), len(_parts(graph))
    ordered = sorted(parts)
    while size:
        for start in range(0, len(parts), size):
            kept = parts.difference(ordered[start : start + size])
            yield type(graph)(graph.rows, graph.cols, kept)  # type: ignore[arg-type]
        size = 0 if size == 1 else max(size // 4, 1)


def traded_graphs(graph: Graph) -> Iterator[Graph]:
    """With two edges replaced by one new one. There are too many unless the graph is tiny."""
    if isinstance(graph, GridGraph) and len(graph.edges) <= MOST_TRADED:
        absent = [pair for pair in all_edges(graph.rows, graph.cols) if pair not in graph.edges]
        if len(absent) <= MOST_TRADED:
            for given, taken in product(combinations(sorted(graph.edges), 2), absent):
                yield GridGraph(graph.rows, graph.cols, graph.edges.difference(given) | {taken})


def _parts(graph: Graph) -> frozenset[Cell] | frozenset[Edge]:
    if isinstance(graph, InducedGraph):
        return graph.present
    return graph.arcs if isinstance(graph, DirectedGraph) else graph.edges


def _without_band(graph: Graph, axis: int, start: int, width: int) -> Iterator[Graph]:
    """The graph closed up, with the band folded onto the line before it or the line after it."""

    def moved(vertex: Cell, onto: int) -> Cell:
        at = vertex[axis]
        at = at if at < start else at - width if at >= start + width else onto
        return Cell(at, vertex.col) if axis == 0 else Cell(vertex.row, at)

    def inside(vertex: Cell) -> bool:
        return start <= vertex[axis] < start + width

    rows, cols = graph.rows - width * (axis == 0), graph.cols - width * (axis == 1)
    if isinstance(graph, InducedGraph):
        kept = (moved(v, start) for v in graph.present if not inside(v))
        yield InducedGraph(rows, cols, frozenset(kept))
        return
    arcs = sorted(graph.arcs if isinstance(graph, DirectedGraph) else graph.edges)
    shape: type[GridGraph | DirectedGraph] = type(graph)
    for onto in (start - 1, start):
        if 0 <= onto < (rows, cols)[axis]:
            outer = [(a, b) for a, b in arcs if not (inside(a) and inside(b))]
            # With the band's own edges too, a cycle that turned inside it may still close.
            for some in (outer, arcs):
                pairs = ((moved(a, onto), moved(b, onto)) for a, b in some)
                one_way = {edge(a, b): (a, b) for a, b in pairs if a != b}
                yield shape(rows, cols, frozenset(one_way.values()))
