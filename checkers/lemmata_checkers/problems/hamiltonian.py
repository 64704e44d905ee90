"""Hamiltonian cycles and paths. A witness lists the vertices in the order of their visits."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from lemmata_checkers.constraints import AnyOf, Connected, Count, Variables
from lemmata_checkers.grid import Violation
from lemmata_checkers.problems.base import BY_ATLAS, integers
from lemmata_checkers.problems.embeddings import is_plane
from lemmata_checkers.problems.graphs import (
    Digraph,
    GraphProblem,
    NumberedGraph,
    PlaneGraph,
    SimpleGraph,
    no_loop,
)

Visits = tuple[int, ...]


class Hamiltonicity(GraphProblem):
    """The variables say which edges are used. Each cycle or path is written as just one order."""

    witness = Visits
    closed: bool

    def steps(self, order: Visits) -> list[tuple[int, int]]:
        return list(pairwise(order + order[:1] if self.closed else order))

    def canonical(self, order: Visits) -> Visits:
        """A cycle begins at its lowest vertex. Of two directions, the lower one is taken."""
        ways = [order] if self.instance.directed else [order, order[::-1]]
        if self.closed and order:
            ways = [way[way.index(min(way)) :] + way[: way.index(min(way))] for way in ways]
        return min(ways)

    def fewest(self) -> int:
        """The fewest vertices that it needs. A cycle may not go to and fro along one edge."""
        if not self.closed:
            return 1
        return 2 if self.instance.directed else 3

    def violations(self, instance: NumberedGraph, witness: Visits) -> list[Violation]:
        if sorted(witness) != list(range(instance.vertices)) or len(witness) < self.fewest():
            return [Violation("vertices", "it does not visit each vertex once, by different edges")]
        # Otherwise a certificate could count one witness twice.
        if witness != self.canonical(witness):
            return [Violation("shape", f"it must be written {list(self.canonical(witness))}")]
        edges = set(instance.edges)
        absent = (step for step in self.steps(witness) if instance.edge(*step) not in edges)
        return [Violation("edge", f"there is no edge {instance.edge_name(*s)}") for s in absent]

    def constraints(self, instance: NumberedGraph) -> Iterator[Any]:
        """A path is a cycle through one more vertex, -1, which is joined to all the others."""
        vertices, edges = list(range(instance.vertices)), list(instance.edges)
        if instance.vertices <= 1:
            yield AnyOf([instance.vertices >= self.fewest()])
            return
        if not self.closed:
            edges += [(-1, v) for v in vertices] + [(v, -1) for v in vertices if instance.directed]
            vertices.append(-1)
        yield Variables(edges)
        leaving, entering = ({v: list[Any]() for v in vertices} for _ in range(2))
        for a, b in edges:
            leaving[a].append((a, b))
            entering[b].append((a, b))
        for v in vertices:
            if instance.directed:
                yield from (Count(leaving[v], 1), Count(entering[v], 1))
            else:
                yield Count(leaving[v] + entering[v], 2)
        yield Connected({pair: pair for pair in edges}, vertices)

    def values_of(self, instance: NumberedGraph, witness: Visits) -> dict[Any, int]:
        cycle = witness if self.closed else (-1, *witness)
        used = {instance.edge(*step) for step in pairwise(cycle + cycle[:1])}
        extra = (pair for v in range(instance.vertices) for pair in ((-1, v), (v, -1)))
        return {pair: int(pair in used) for pair in (*instance.edges, *extra)}

    def witness_of(self, instance: NumberedGraph, values: dict[Any, int]) -> Visits:
        if instance.vertices <= 1:
            return (0,)
        onward: dict[int, list[int]] = {}
        for a, b in (pair for pair, used in values.items() if used):
            onward.setdefault(a, []).append(b)
            onward.setdefault(b, []).extend([] if instance.directed else [a])
        order = [0 if self.closed else -1]
        while len(order) < len(onward):
            order.append(next(v for v in onward[order[-1]] if [v] != order[-2:-1]))
        return self.canonical(tuple(order if self.closed else order[1:]))

    def as_witness(self, written: Any, /) -> Visits:
        """It may begin anywhere and go either way. A cycle may end with its first vertex again."""
        if not isinstance(written, Sequence | Iterator):
            raise TypeError
        order = integers(written, "a witness")
        again = self.closed and len(order) > 1 and order[0] == order[-1]
        return self.canonical(order[:-1] if again else order)


class HamiltonianCycle(Hamiltonicity):
    closed, witness_noun = True, "Hamiltonian cycle"


class HamiltonianPath(Hamiltonicity):
    closed, witness_noun = False, "Hamiltonian path"


def plane(graph: PlaneGraph) -> str:
    return "" if is_plane(graph.around) else "it is not drawn without crossings"


def subcubic(graph: SimpleGraph, fewest: int = 0) -> str:
    for v, beside in enumerate(graph.neighbours):
        if not fewest <= len(beside) <= 3:
            return f"the vertex {graph.name(v)} has degree {len(beside)}"
    return ""


def cubic(graph: SimpleGraph) -> str:
    return subcubic(graph, 3)


def _classes(problem: type[Hamiltonicity], *known: str) -> Iterator[Hamiltonicity]:
    """In all graphs and in digraphs; then in planar graphs, of degrees up to 3, and cubic."""
    noun = problem.witness_noun
    name = noun.lower().replace(" ", "-")
    yield (wider := problem(name, noun, SimpleGraph, no_loop, known=known[0]))
    yield problem(f"directed-{name}", f"directed {noun}", Digraph, no_loop, known=known[1])
    narrower = {"planar": plane, "max-degree-3 planar": subcubic, "cubic planar": cubic}
    for (words, demand), fact in zip(narrower.items(), known[2:], strict=True):
        called = f"{words.replace(' ', '-')}-{name}", f"{words} {noun}"
        yield (wider := problem(*called, PlaneGraph, demand, within=wider, known=fact))


_GRIDS = (
    "is ASP-complete, even in grid graphs of maximum degree 3 "
    "(MIT Hardness Group, arXiv 2405.08377, abstract)."
)
_CUBIC = f"(Garey, Johnson and Tarjan 1976, and Garey and Johnson 1979, {BY_ATLAS})."
_EVEN_CUBIC = f"is NP-complete, even in cubic planar graphs {_CUBIC}"
_DIRECTED = (
    "is NP-complete (Garey and Johnson 1979, as the manual of "
    "CodingThrust/problem-reductions reports)."
)

(
    HAMILTONIAN_CYCLE,
    DIRECTED_HAMILTONIAN_CYCLE,
    PLANAR_HAMILTONIAN_CYCLE,
    MAX_DEGREE_3_PLANAR_HAMILTONIAN_CYCLE,
    CUBIC_PLANAR_HAMILTONIAN_CYCLE,
) = _classes(HamiltonianCycle, _GRIDS, _GRIDS, _GRIDS, _GRIDS, f"is NP-complete {_CUBIC}")
(
    HAMILTONIAN_PATH,
    DIRECTED_HAMILTONIAN_PATH,
    PLANAR_HAMILTONIAN_PATH,
    MAX_DEGREE_3_PLANAR_HAMILTONIAN_PATH,
    CUBIC_PLANAR_HAMILTONIAN_PATH,
) = _classes(
    HamiltonianPath, _EVEN_CUBIC, _DIRECTED, _EVEN_CUBIC, _EVEN_CUBIC, f"is NP-complete {_CUBIC}"
)
