"""Hamiltonian cycle in classes of grid graphs, which is where proofs about loop puzzles start."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from lemmata_checkers.graphs import (
    DirectedGraph,
    Graph,
    GridGraph,
    InducedGraph,
    hamiltonian_cycles,
    is_hamiltonian_cycle,
)
from lemmata_checkers.grid import Point, Segments, Violation
from lemmata_checkers.loops import as_drawing
from lemmata_checkers.problem import Problem, where_clause
from lemmata_checkers.truth import truth


@dataclass(frozen=True)
class Toured:
    """A graph and one of its Hamiltonian cycles."""

    graph: Graph
    cycle: Segments


@dataclass(frozen=True)
class Solved:
    """A graph and one solution of its puzzle. Write `Annotated[Solved, REDUCTION]`."""

    graph: Graph
    solution: Segments | frozenset[tuple[Point, Point]]


HARDNESS = (
    "Finding a Hamiltonian cycle in a {}max-degree-3 spanning subgraph of a rectangular grid is "
    "ASP-complete, and so NP-complete (MIT Hardness Group, FUN 2024)."
)


@dataclass(frozen=True, repr=False)
class Source(Problem):
    """A class of graphs. It also narrows a graph parameter, or the graph of a witness."""

    name: str
    shape: type[GridGraph] | type[DirectedGraph] | type[InducedGraph] = GridGraph
    min_degree: int = 0
    max_degree: int = 4
    promise: Callable[[Any], bool] | None = None

    witness = Segments
    stated_twice = False
    instance_noun, witness_noun = "graph", "Hamiltonian cycle"
    as_witness = staticmethod(as_drawing)

    def __post_init__(self) -> None:
        object.__setattr__(self, "title", self.name)
        object.__setattr__(self, "instance", self.shape)
        # The cited result holds for any class that includes the graphs of degrees 2 and 3.
        spanning = self.shape is not InducedGraph and self.promise is None
        if spanning and self.min_degree <= 2 < self.max_degree:
            directed = "directed " if self.shape is DirectedGraph else ""
            object.__setattr__(self, "known", HARDNESS.format(directed))

    def admits(self, instance: Graph | Toured | Solved) -> bool:
        if isinstance(instance, Toured | Solved):
            graph = instance.graph
            tour = isinstance(instance, Solved) or is_hamiltonian_cycle(graph, instance.cycle)
            return self.admits(graph) and tour
        low, high = self.min_degree, self.max_degree
        return (
            isinstance(instance, self.shape)
            and (
                (low, high) == (0, 4)
                or all(low <= instance.degree(v) <= high for v in instance.vertices)
            )
            and self._keeps_promise(instance)
        )

    def objection(self, instance: Graph) -> str:
        for vertex in instance.vertices:
            if not self.min_degree <= instance.degree(vertex) <= self.max_degree:
                return f"the vertex {vertex} has degree {instance.degree(vertex)}"
        broken = isinstance(instance, self.shape) and not self._keeps_promise(instance)
        return "it breaks the promise" if broken else super().objection(instance)

    def violations(self, instance: Graph, witness: Segments) -> list[Violation]:
        if is_hamiltonian_cycle(instance, witness):
            return []
        return [Violation("no-cycle", "it is no Hamiltonian cycle of the graph")]

    def candidates(self, instance: Graph) -> Iterable[Segments]:
        return hamiltonian_cycles(instance)

    def size(self, instance: Graph) -> int:
        return len(instance.vertices)

    def describe(self, instance: Graph) -> str:
        return f"{instance.rows}x{instance.cols} graph"

    def where(self, promise: Callable[[Any], bool], name: str = "") -> "Source":
        """The graphs of this class that also keep a promise of your own."""
        if not callable(promise):
            raise TypeError("`where` needs a function that says whether a graph is wanted")

        def both(graph: Graph) -> bool:
            return self._keeps_promise(graph) and promise(graph)

        name = name or self.name + where_clause(promise)
        return Source(name, self.shape, self.min_degree, self.max_degree, both)

    def _keeps_promise(self, graph: Graph) -> bool:
        return self.promise is None or truth(self.promise(graph), "the promise of `where`")


ANY_DEGREE = Source("spanning subgraphs")
MAX_DEGREE_3 = Source("max-degree-3 graphs", max_degree=3)
DEGREES_2_AND_3 = Source("graphs of degrees 2 and 3", min_degree=2, max_degree=3)
DIRECTED = Source("directed max-degree-3 graphs", DirectedGraph, max_degree=3)
INDUCED = Source("induced grid graphs", InducedGraph)

# By the names that the command line takes.
PROBLEMS = {
    "max-degree-3": MAX_DEGREE_3,
    "degrees-2-and-3": DEGREES_2_AND_3,
    "any-degree": ANY_DEGREE,
    "directed": DIRECTED,
    "induced": INDUCED,
}
