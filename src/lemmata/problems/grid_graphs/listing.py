"""Every graph of a source class on one grid, fewest edges first, and how many there are."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, product

from lemmata_checkers.graphs import DirectedGraph, Graph, GridGraph, InducedGraph
from lemmata_checkers.grid import Cell, Edge, all_cells, all_edges
from lemmata_spec.hamiltonian import Source


def graphs_on(source: Source, rows: int, cols: int) -> Iterator[Graph]:
    """The graphs within the class's degree bounds. A promise of its own is not tested."""
    if source.shape is InducedGraph:
        cells = all_cells(rows, cols)
        for size in range(len(cells) + 1):
            yield from (InducedGraph(rows, cols, frozenset(c)) for c in combinations(cells, size))
        return
    for edges in edge_sets(rows, cols, source.min_degree, source.max_degree):
        if source.shape is GridGraph:
            yield GridGraph(rows, cols, frozenset(edges))
        else:
            for arcs in product(*(((a, b), (b, a)) for a, b in edges)):
                yield DirectedGraph(rows, cols, frozenset(arcs))


def polyominoes(rows: int, cols: int, fewest: int) -> Iterator[InducedGraph]:
    """The connected ones that reach every side of the grid, with no degree below 0, or below 2."""
    cells, width = all_cells(rows, cols), cols + 1  # a spare bit keeps the rows apart
    left = sum(1 << row * width for row in range(rows))
    for lines in product(range(1, 1 << cols), repeat=rows):
        taken = sum(line << row * width for row, line in enumerate(lines))
        w, e, n, s = taken << 1, taken >> 1, taken << width, taken >> width
        leaves = taken & ~((w & e) | (n & s) | ((w | e) & (n | s)))
        if (fewest and leaves) or not (taken & left and taken & left << cols - 1):
            continue
        reached, before = taken & -taken, 0
        while reached != before:
            beside = reached << 1 | reached >> 1 | reached << width | reached >> width
            before, reached = reached, (reached | beside) & taken
        if reached == taken:
            yield InducedGraph(rows, cols, frozenset(v for v in cells if lines[v.row] >> v.col & 1))


def how_many(source: Source, rows: int, cols: int) -> int:
    """The length of `graphs_on`, by a sweep whose state is the edges that cross its frontier."""
    if source.shape is InducedGraph:
        return 1 << rows * cols
    rows, cols = max(rows, cols), min(rows, cols)
    ways_an_edge = 2 if source.shape is DirectedGraph else 1
    frontiers = Counter({(0,) * (cols + 1): 1})
    for r, c in all_cells(rows, cols):
        after: Counter[tuple[int, ...]] = Counter()
        for (above, *pending, left), ways in frontiers.items():
            for down, right in product(range(1 + (r + 1 < rows)), range(1 + (c + 1 < cols))):
                if source.min_degree <= above + left + down + right <= source.max_degree:
                    after[(*pending, down, right)] += ways * ways_an_edge ** (down + right)
        frontiers = after
    return sum(frontiers.values())


def extent(source: Source, area: int) -> str:
    """What a listing of the grids up to this area covers. An induced graph may be far smaller."""
    on_grid = source.shape is InducedGraph
    return f"up to a bounding box of {area} cells" if on_grid else f"up to {area} vertices"


def edge_sets(rows: int, cols: int, low: int, high: int) -> Iterator[tuple[Edge, ...]]:
    """The sets of edges that give every vertex a degree from `low` to `high`."""
    edges = all_edges(rows, cols)
    if low > 0:
        # So few sets have no small degree that it pays to build them, and sort.
        possible = Counter(vertex for pair in edges for vertex in pair)
        if all(possible[vertex] >= low for vertex in all_cells(rows, cols)):
            yield from sorted(_choose(edges, (), Counter(), possible, low, high), key=len)
        return
    for size in range(len(edges) + 1):
        for chosen in combinations(edges, size):
            if high >= 4 or max(Counter(sum(chosen, ())).values(), default=0) <= high:
                yield chosen


def _choose(
    edges: list[Edge],
    chosen: tuple[Edge, ...],
    degree: Counter[Cell],
    possible: Counter[Cell],
    low: int,
    high: int,
) -> Iterator[tuple[Edge, ...]]:
    """`possible` is the degree that each vertex would have if all of `edges` were taken too."""
    if not edges:
        yield chosen
        return
    pair, rest = edges[0], edges[1:]
    if all(degree[vertex] < high for vertex in pair):
        degree.update(pair)
        yield from _choose(rest, (*chosen, pair), degree, possible, low, high)
        degree.subtract(pair)
    if all(possible[vertex] > low for vertex in pair):
        possible.subtract(pair)
        yield from _choose(rest, chosen, degree, possible, low, high)
        possible.update(pair)
