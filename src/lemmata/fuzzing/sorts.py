"""The four sorts of graph that a run must mix, and random graphs of a wanted sort."""

from collections import Counter
from enum import StrEnum
from itertools import islice
from random import Random
from typing import NamedTuple

from lemmata.counting import count_by_sweep
from lemmata.counting.graphs import as_board
from lemmata.domains.graph_families import Family, random_graph
from lemmata.solving import solutions
from lemmata_checkers.graphs import Graph, hamiltonian_cycles
from lemmata_checkers.grid import Segments, components
from lemmata_spec.reduction import Source

# Past this many vertices, backtracking may take very long.
MOST_BACKTRACKED = 30
ATTEMPTS = 12


class Sort(StrEnum):
    PLAIN_NO = "no cycle, plain to see"
    HARD_NO = "no cycle, hard to see"
    ONE = "one cycle"
    MANY = "many cycles"


class Cycles(NamedTuple):
    """A graph's first few Hamiltonian cycles, and whether they are all."""

    listed: list[Segments]
    complete: bool


# The sorts in the order in which a sample aims at them. A random graph is nearly always a plain no.
ROUND = (Sort.MANY, Sort.HARD_NO, Sort.ONE, Sort.HARD_NO, Sort.MANY, Sort.ONE, Sort.PLAIN_NO)
# The least part of a sample that each sort should make up.
QUOTAS = {Sort.PLAIN_NO: 0.0, Sort.HARD_NO: 0.15, Sort.ONE: 0.15, Sort.MANY: 0.15}
FAMILIES = {
    Sort.PLAIN_NO: (Family.ANY, Family.NEAR_MISS),
    Sort.HARD_NO: (Family.COVERED, Family.COVERED, Family.NEAR_MISS),
    Sort.ONE: (Family.HAMILTONIAN,),
    Sort.MANY: (Family.MANY_CYCLES,),
}


def aimed(rng: Random, source: Source, sort: Sort, rows: int, cols: int) -> Graph | None:
    """A graph of the class: of this sort, if a few attempts give one."""
    fallback = None
    for _ in range(ATTEMPTS):
        graph = random_graph(rng, source, rng.choice(FAMILIES[sort]), rows, cols)
        if source.admits(graph):
            if sort_of(graph, count_by_sweep(graph)) is sort:
                return graph
            fallback = graph
    return fallback


def sort_of(graph: Graph, cycles: int) -> Sort:
    if cycles:
        return Sort.ONE if cycles == 1 else Sort.MANY
    return Sort.HARD_NO if looks_hamiltonian(graph) else Sort.PLAIN_NO


def looks_hamiltonian(graph: Graph) -> bool:
    """Whether it is connected and balanced, and each vertex has a way in and another way out."""
    vertices = graph.vertices
    colours = Counter((v.row + v.col) % 2 for v in vertices)
    if not vertices or colours[0] != colours[1]:
        return False
    for v in vertices:
        beside = graph.neighbours(v)
        if not any(
            a != b and graph.leads(a, v) and graph.leads(v, b) for a in beside for b in beside
        ):
            return False
    return len(next(components(vertices, graph.neighbours))) == len(vertices)


def cycles_of(graph: Graph, limit: int, deadline: float | None) -> Cycles:
    if len(graph.vertices) <= MOST_BACKTRACKED:
        listed = list(islice(hamiltonian_cycles(graph), limit))
        return Cycles(listed, len(listed) < limit)
    # The sweep says when to stop, which spares the solver the hard part.
    total = count_by_sweep(graph)
    listed = list(solutions(as_board(graph), min(total, limit), deadline)) if total else []
    return Cycles(listed, len(listed) == total < limit)
