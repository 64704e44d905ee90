"""Hamiltonian cycle with forced side edges, from which tiles with a forced exit reduce.

Of the three edges at a vertex, the two that are in line are its *side edges*. One of them is
*forced*: the cycle must use it.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from lemmata_checkers.errors import BadInput
from lemmata_checkers.graphs import GridGraph, hamiltonian_cycles, is_hamiltonian_cycle
from lemmata_checkers.grid import Cell, Segments, Violation, edge, heading
from lemmata_checkers.loops import as_drawing
from lemmata_checkers.problem import Problem


@dataclass(frozen=True)
class ForcedGraph:
    """`forced` pairs each vertex of degree 3 with the far end of one of its side edges."""

    graph: GridGraph
    forced: frozenset[tuple[Cell, Cell]]

    def __post_init__(self) -> None:
        object.__setattr__(self, "forced", frozenset((Cell(*a), Cell(*b)) for a, b in self.forced))
        graph, ends = self.graph, dict(self.forced)
        for vertex in graph.vertices:
            if graph.degree(vertex) > 3:
                raise BadInput(f"the vertex {vertex} has degree 4")
            if graph.degree(vertex) == 3 and ends.pop(vertex, None) not in side_ends(graph, vertex):
                raise BadInput(f"the vertex {vertex} has degree 3, and needs a forced side edge")
        if ends or len(dict(self.forced)) < len(self.forced):
            raise BadInput("only a vertex of degree 3 has a forced edge, and it has just one")

    @property
    def edges(self) -> Segments:
        """Those that are forced."""
        return frozenset(edge(a, b) for a, b in self.forced)


def side_ends(graph: GridGraph, vertex: Cell) -> list[Cell]:
    """The far ends of the side edges, at a vertex of degree 3."""
    beside = graph.neighbours(vertex)
    return [v for v in beside if len(beside) == 3 and vertex.step(heading(v, vertex)) in beside]


class ForcedEdges(Problem):
    name, title = "forced-side-edges", "max-degree-3 graphs with forced side edges"
    instance, witness = ForcedGraph, Segments
    stated_twice = False
    instance_noun, witness_noun = "graph", "Hamiltonian cycle"
    as_witness = staticmethod(as_drawing)

    def __init__(self) -> None:
        """It takes no arguments, since the class sets what `Problem.__init__` would."""

    def violations(self, instance: ForcedGraph, witness: Segments) -> list[Violation]:
        if not is_hamiltonian_cycle(instance.graph, witness):
            return [Violation("no-cycle", "it is no Hamiltonian cycle of the graph")]
        unused = sorted(instance.edges - witness)
        return [Violation("forced", "it leaves out a forced edge", pair) for pair in unused]

    def candidates(self, instance: ForcedGraph) -> Iterable[Segments]:
        return hamiltonian_cycles(instance.graph)

    def size(self, instance: ForcedGraph) -> int:
        return len(instance.graph.vertices)

    def describe(self, instance: ForcedGraph) -> str:
        return f"{instance.graph.rows}x{instance.graph.cols} graph"


FORCED_SIDE_EDGES = ForcedEdges()
PROBLEMS = {FORCED_SIDE_EDGES.name: FORCED_SIDE_EDGES}
