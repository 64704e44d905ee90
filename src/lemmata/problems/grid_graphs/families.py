"""Random graphs of a source class, in the shapes that lemmas and reductions care about."""

from collections import Counter
from enum import StrEnum
from random import Random

from lemmata.domains.grids import Shape
from lemmata.problems.grid_graphs.random_loops import (
    cycles_of,
    flipped,
    has_tour,
    merged,
    random_cover,
    random_loop,
    random_tour,
)
from lemmata_checkers.graphs import DirectedGraph, Graph, GridGraph, InducedGraph
from lemmata_checkers.grid import Cell, Edge, Segments, all_cells, all_edges, around, edge
from lemmata_checkers.loops import passes, trace
from lemmata_spec.hamiltonian import Source


class Family(StrEnum):
    """What a graph is built to be. Only the first two are sure to be Hamiltonian."""

    HAMILTONIAN = "hamiltonian"
    MANY_CYCLES = "many cycles"
    COVERED = "covered"  # by two or more disjoint cycles: all looks well locally
    NEAR_MISS = "near miss"  # a Hamiltonian graph without one edge of its cycle
    ANY = "any"
    TREE = "tree"
    FOREST = "forest"
    BARELY_CONNECTED = "barely connected"  # a tree with a few more edges
    MATCHING = "matching"  # perfect, if the grid has one, or with a few edges missing
    REGULAR = "regular"  # disjoint cycles through every vertex, and no other edge
    NEARLY_FULL = "nearly full"


CYCLIC = (Family.HAMILTONIAN, Family.MANY_CYCLES, Family.COVERED, Family.NEAR_MISS)


def tourable(rows: int, cols: int, largest: Shape) -> Shape:
    """A size near this one that has a Hamiltonian cycle, if any up to `largest` does."""
    rows, cols = min(max(rows, 2), largest[0]), min(max(cols, 2), largest[1])
    return (rows, cols - 1) if rows * cols % 2 and cols > 2 else (rows, cols)


def random_graph(rng: Random, source: Source, family: Family, rows: int, cols: int) -> Graph:
    if source.shape is InducedGraph:
        return _induced(rng, family, rows, cols)
    if family not in (*CYCLIC, Family.ANY):
        arcs = [rng.choice(((a, b), (b, a))) for a, b in _edges_of(rng, source, family, rows, cols)]
        return holding(rng, source, rows, cols, arcs, density=0)
    if family == Family.ANY or not has_tour(rows, cols):
        return holding(rng, source, rows, cols, [])
    if family == Family.COVERED:
        cover = merged(rng, rows, cols, random_cover(rng, rows, cols), leave=rng.choice((2, 2, 3)))
        return holding(rng, source, rows, cols, directed(rng, cover))
    tour = random_tour(rng, rows, cols)
    arcs = directed(rng, tour)
    if family == Family.NEAR_MISS:
        lost = arcs.pop(rng.randrange(len(arcs)))
        return holding(rng, source, rows, cols, arcs, without=edge(*lost))
    if family == Family.MANY_CYCLES:
        for _ in range(4):
            other = directed(rng, merged(rng, rows, cols, flipped(rng, rows, cols, tour)))
            arcs += max(other, [(b, a) for a, b in other], key=lambda way: len({*way} & {*arcs}))
    return holding(rng, source, rows, cols, arcs)


def _edges_of(rng: Random, source: Source, family: Family, rows: int, cols: int) -> list[Edge]:
    """For the families that are not built round a Hamiltonian cycle."""
    edges = all_edges(rows, cols)
    rng.shuffle(edges)
    few = rng.choice((0, 0, 1, 2, 3))
    if family == Family.NEARLY_FULL:
        return edges[few:]
    if family in (Family.MATCHING, Family.REGULAR) and has_tour(rows, cols):
        cover = random_cover(rng, rows, cols)
        if family == Family.REGULAR:
            return sorted(cover)
        # Each cycle is even, so its arcs that leave one colour match all its vertices.
        matched = {edge(a, b) for a, b in directed(rng, cover) if sum(a) % 2}
        return [pair for pair in edges if pair in matched][few:]
    # Kruskal's algorithm, within the class's degrees.
    most = 1 if family == Family.MATCHING else source.max_degree
    part, degree, taken = {v: {v} for v in all_cells(rows, cols)}, Counter[Cell](), []
    for a, b in edges:
        if part[a] is not part[b] and max(degree[a], degree[b]) < most:
            part[a] |= part[b]
            part.update(dict.fromkeys(part[b], part[a]))
            degree.update((a, b))
            taken.append((a, b))
    if family == Family.BARELY_CONNECTED:
        return taken + [pair for pair in edges if pair not in taken][: few + 1]
    return taken[rng.randint(0, len(taken) // 2) if family == Family.FOREST else 0 :]


def holding(
    rng: Random,
    source: Source,
    rows: int,
    cols: int,
    arcs: list[Edge],
    without: Edge | None = None,
    density: float | None = None,
) -> GridGraph | DirectedGraph:
    """A graph with these arcs, the earlier ones first, and random others, as the degrees allow."""
    others = [rng.choice(((a, b), (b, a))) for a, b in all_edges(rows, cols) if (a, b) != without]
    rng.shuffle(others)
    if density is None:
        density = rng.choice((0.0, 0.15, 0.5, 0.85, 1.0) if arcs else (0.15, 0.5, 0.7, 0.85, 1.0))
    taken: dict[Edge, Edge] = {}
    degree: Counter[Cell] = Counter()

    def take(arc: Edge) -> None:
        if edge(*arc) not in taken and all(degree[v] < source.max_degree for v in arc):
            taken[edge(*arc)] = arc
            degree.update(arc)

    for arc in arcs:
        take(arc)
    for arc in others:
        if any(degree[v] < source.min_degree for v in arc):
            take(arc)
    for arc in others if density else ():
        if rng.random() < density:
            take(arc)
    shape = DirectedGraph if source.shape is DirectedGraph else GridGraph
    return shape(rows, cols, frozenset(taken.values()))


def directed(rng: Random, cover: Segments) -> list[Edge]:
    """The edges of disjoint cycles as arcs, each cycle one way round or the other."""
    arcs = []
    for cycle in cycles_of(cover):
        loop, _ = trace(frozenset(pair for pair in cover if pair[0] in cycle))
        arcs += [(here, after) for _, here, after in passes(rng.choice((loop, loop[::-1])))]
    return arcs


def _induced(rng: Random, family: Family, rows: int, cols: int) -> InducedGraph:
    cells = all_cells(rows, cols)
    if family not in CYCLIC or min(rows, cols) < 2:
        density = rng.choice((0.3, 0.5, 0.65, 0.8, 0.95))
        return InducedGraph(rows, cols, frozenset(c for c in cells if rng.random() < density))
    present = {vertex for pair in random_loop(rng, rows, cols) for vertex in pair}
    if family == Family.NEAR_MISS:
        present ^= set(rng.choice(all_edges(rows, cols)))
    if family == Family.COVERED:
        present = _eroded(rng, rows, cols)
    return InducedGraph(rows, cols, frozenset(present))


def _eroded(rng: Random, rows: int, cols: int) -> set[Cell]:
    """The grid less some pairs of a black and a white vertex, with no degree left below 2."""
    cells = all_cells(rows, cols)
    colours = [[v for v in cells if (v.row + v.col) % 2 == colour] for colour in (0, 1)]
    present = set(cells)
    for _ in range(len(cells) // rng.choice((1, 2, 4))):
        pair = set(map(rng.choice, colours))
        left = present - pair
        near = {v for gone in pair for v in around(gone) if v in left}
        if pair <= present and all(len(left.intersection(around(v))) >= 2 for v in near):
            present = left
    return present
