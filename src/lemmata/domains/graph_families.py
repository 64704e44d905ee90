"""Random graphs of a source class, aimed at the cases that matter to a reduction."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from random import Random

from hypothesis import strategies as st

from lemmata.domains.base import Shape
from lemmata.domains.random_loops import (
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
from lemmata_spec.reduction import Source


class Family(StrEnum):
    """What a graph is built to be. Only the first two are sure to be Hamiltonian."""

    HAMILTONIAN = "hamiltonian"
    MANY_CYCLES = "many cycles"
    COVERED = "covered"  # by two or more disjoint cycles: all looks well locally
    NEAR_MISS = "near miss"  # a Hamiltonian graph without one edge of its cycle
    ANY = "any"


def graphs(
    source: Source, largest: Shape, families: Iterable[Family] = Family
) -> st.SearchStrategy[Graph]:
    """Hypothesis picks, and shrinks, the family and the size; a seed picks the rest."""

    def build(family: Family, rows: int, cols: int, seed: int) -> Graph:
        rng = Random(f"{family} {rows} {cols} {seed}")
        if family != Family.ANY:
            rows, cols = tourable(rows, cols, largest)
        return random_graph(rng, source, family, rows, cols)

    sides = (st.integers(1, most) for most in largest)
    return st.builds(build, st.sampled_from(list(families)), *sides, st.integers(0, 2**32))


def tourable(rows: int, cols: int, largest: Shape) -> Shape:
    """A size near this one that has a Hamiltonian cycle, if any up to `largest` does."""
    rows, cols = min(max(rows, 2), largest[0]), min(max(cols, 2), largest[1])
    return (rows, cols - 1) if rows * cols % 2 and cols > 2 else (rows, cols)


def random_graph(rng: Random, source: Source, family: Family, rows: int, cols: int) -> Graph:
    if source.shape is InducedGraph:
        return _induced(rng, family, rows, cols)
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


def holding(
    rng: Random, source: Source, rows: int, cols: int, arcs: list[Edge], without: Edge | None = None
) -> GridGraph | DirectedGraph:
    """A graph with these arcs, the earlier ones first, and random others, as the degrees allow."""
    others = [rng.choice(((a, b), (b, a))) for a, b in all_edges(rows, cols) if (a, b) != without]
    rng.shuffle(others)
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
    for arc in others:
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
    if family == Family.ANY or min(rows, cols) < 2:
        density = rng.choice((0.5, 0.8, 0.95))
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
