"""A graph gains or loses edges, or its k changes, until it has few witnesses or none."""

from contextlib import suppress
from dataclasses import replace
from itertools import combinations, permutations
from random import Random
from typing import Any

from lemmata.problems.aiming import Aim
from lemmata.problems.standard import cubic
from lemmata.problems.standard.base import StandardAim, inserted, without
from lemmata.problems.standard.graph_counts import Backtracking, masks
from lemmata.solving import witnesses
from lemmata_checkers.errors import Undecided
from lemmata_checkers.problems.graphs import Digraph, GraphWithK, SimpleGraph
from lemmata_checkers.problems.hamiltonian import (
    DIRECTED_HAMILTONIAN_PATH,
    HAMILTONIAN_PATH,
    Hamiltonicity,
)
from lemmata_checkers.problems.vertices import VertexCover

# The solver's budget for telling whether a large graph is a near miss.
CONFLICTS = 2_000


class GraphAim(StandardAim):
    """An edge more gives Hamiltonicity more witnesses, and every other problem fewer."""

    problem: Any
    steps = 40

    def changed(self, rng: Random, instance: Any, fewer: bool) -> Any:
        n, edges = instance.vertices, instance.edges
        if fewer == isinstance(self.problem, Hamiltonicity):
            edges = without(edges, rng.randrange(len(edges))) if edges else None
        else:
            pairs = (permutations if instance.directed else combinations)(range(n), 2)
            absent = sorted(set(pairs).difference(edges))
            edges = inserted(rng, edges, rng.choice(absent)) if absent else None
        return None if edges is None else self.domain.made(n, edges, instance, rng)

    def degenerated(self, rng: Random, instance: Any) -> Any:
        alone = rng.randint(0, instance.vertices)
        edges = [[v + (v >= alone) for v in pair] for pair in instance.edges]
        return self.domain.made(instance.vertices + 1, edges, instance, rng)

    def is_degenerate(self, instance: Any) -> bool:
        return len({v for pair in instance.edges for v in pair}) < int(instance.vertices)


class ColouringAim(GraphAim):
    symmetry, most = 6, 200

    def count(self, instance: SimpleGraph) -> int:
        return Backtracking(masks(instance), self.most).colourings()

    def tidied(self, near_miss: SimpleGraph) -> Any:
        n, edges = near_miss.vertices, near_miss.edges
        for at in reversed(range(len(edges))):
            if self._counted(SimpleGraph(n, without(edges, at))) == 0:
                edges = without(edges, at)
        used = sorted({v for pair in edges for v in pair})
        tidy = self.domain.made(len(used), [list(map(used.index, pair)) for pair in edges])
        return tidy if self.takes(tidy) else near_miss

    def only_just_fails(self, instance: SimpleGraph) -> bool:
        """Whether it would have a witness with one edge less."""
        n, edges = instance.vertices, instance.edges
        fewer = (self.domain.made(n, without(edges, at)) for at in range(len(edges)))
        return any(map(self._counted, fewer))


class SubsetAim(GraphAim):
    def count(self, instance: GraphWithK) -> int:
        cover = isinstance(self.problem, VertexCover)
        search = Backtracking(masks(instance), self.most)
        return search.independent_sets(
            instance.vertices - instance.k if cover else instance.k, search.all
        )

    def changed(self, rng: Random, instance: GraphWithK, fewer: bool) -> Any:
        if rng.random() < 0.4:
            return super().changed(rng, instance, fewer)
        moved = self._with_k(instance, fewer)
        return moved if 0 <= moved.k <= moved.vertices else None

    def only_just_fails(self, instance: GraphWithK) -> bool:
        """Whether k is off by one."""
        return bool(self.count(self._with_k(instance, False)))

    def degenerated(self, rng: Random, instance: GraphWithK) -> Any:
        if rng.random() < 0.5:
            return super().degenerated(rng, instance)
        return replace(instance, k=rng.choice((0, instance.vertices)))

    def is_degenerate(self, instance: GraphWithK) -> bool:
        return not 0 < instance.k < instance.vertices or super().is_degenerate(instance)

    def _with_k(self, instance: GraphWithK, fewer: bool) -> GraphWithK:
        step = -1 if fewer == isinstance(self.problem, VertexCover) else 1
        return replace(instance, k=instance.k + step)


class HamiltonianAim(GraphAim):
    def count(self, instance: Any) -> int:
        if instance.vertices < self.problem.fewest():
            return 0
        ways = 1 if instance.directed or instance.vertices == 1 else 2
        search = Backtracking(masks(instance), ways * self.most)
        with suppress(Undecided):
            if instance.vertices <= 12:
                return (search.cycles() if self.problem.closed else search.paths()) // ways
        return Aim.count(self, instance)

    def changed(self, rng: Random, instance: Any, fewer: bool) -> Any:
        if not self.domain.is_cubic:
            return super().changed(rng, instance, fewer)
        edges = cubic.switched(rng, instance.edges)
        return edges and self.domain.made(instance.vertices, edges, None, rng)

    def only_just_fails(self, instance: Any) -> bool:
        """Whether it would have a witness with one edge more, of any sort.

        For a cycle, that is a path. For a path, it is one through a new vertex beside all others.
        """
        n, edges = instance.vertices, list(instance.edges)
        if not self.problem.closed:
            n, edges = n + 1, edges + [pair for v in range(n) for pair in ((v, n), (n, v))]
        problem = DIRECTED_HAMILTONIAN_PATH if instance.directed else HAMILTONIAN_PATH
        graph = (Digraph if instance.directed else SimpleGraph)(n, tuple(edges))
        with suppress(Undecided):
            if n <= 8:
                return n >= self.problem.fewest() and Backtracking(masks(graph), 1).paths() > 0
            return any(witnesses(problem, graph, 1, None, CONFLICTS))
        return False
