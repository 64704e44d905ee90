"""Grid graphs with one Hamiltonian cycle, with many, and with none for no plain reason."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import Any

from lemmata.counting import count_by_sweep
from lemmata.counting.graphs import as_board
from lemmata.domains.grids import random_shape
from lemmata.problems.aiming import Aim, WitnessCount
from lemmata.problems.grid_graphs.families import Family, random_graph, tourable
from lemmata.solving import solutions
from lemmata.solving.methods import MOST_BACKTRACKED
from lemmata.work import charge
from lemmata_checkers.graphs import Graph, hamiltonian_cycles
from lemmata_checkers.grid import Segments, components

# The graphs that are made in search of one of the wanted sort.
ATTEMPTS = 12
# The work of making one graph and counting its cycles, for each vertex.
VERTEX_WORK = 150
FAMILIES = {
    WitnessCount.PLAIN_NO: (Family.ANY, Family.NEAR_MISS),
    WitnessCount.NEAR_MISS: (Family.COVERED, Family.COVERED, Family.NEAR_MISS),
    WitnessCount.ONE: (Family.HAMILTONIAN,),
    WitnessCount.MANY: (Family.MANY_CYCLES,),
}


class GridAim(Aim):
    domain: Any

    def sample(self, rng: Random, sort: WitnessCount, size: int) -> Graph | None:
        side = self.domain.effort.pick(10, 10, 14)
        # No grid under 3x4 has a graph of every sort.
        shape = random_shape(rng, 5 + size * 19 // 24, (side, side), thin=0.5)
        # Most of the attempts are thrown away, so Hypothesis sees only their seed.
        rng, fallback = Random(rng.getrandbits(32)), None
        rows, cols = tourable(*shape, (3 * side, 3 * side))
        for _ in range(ATTEMPTS):
            graph = random_graph(rng, self.domain.source, rng.choice(FAMILIES[sort]), rows, cols)
            charge(VERTEX_WORK * rows * cols)
            if self.problem.admits(graph):
                if self.sort_of(graph, count_by_sweep(graph)) is sort:
                    return graph
                fallback = graph
        return fallback

    def witnesses(
        self, instance: Graph, limit: int, deadline: float | None, conflicts: int
    ) -> Iterator[Segments]:
        if len(instance.vertices) <= MOST_BACKTRACKED:
            return islice(hamiltonian_cycles(instance), limit)
        # The sweep says when to stop, which spares the solver the hard part.
        total = count_by_sweep(instance)
        return solutions(as_board(instance), min(total, limit), deadline) if total else iter(())

    def only_just_fails(self, instance: Graph) -> bool:
        return looks_hamiltonian(instance)

    def is_degenerate(self, instance: Graph) -> bool:
        return not all(map(instance.degree, instance.vertices))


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
