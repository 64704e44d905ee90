"""Grid graphs, and their Hamiltonian cycles. A cycle is its set of undirected edges."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import (
    Cell,
    Edge,
    Segments,
    all_cells,
    around,
    check_size,
    edge,
    is_grid_edge,
)
from lemmata_checkers.loops import passes, segments_of, trace


@dataclass(frozen=True)
class _OnGrid:
    rows: int
    cols: int

    @property
    def vertices(self) -> list[Cell]:
        return all_cells(self.rows, self.cols)

    def leads(self, a: Cell, b: Cell) -> bool:
        """Whether a cycle may go from a straight to b."""
        raise NotImplementedError

    def neighbours(self, vertex: Cell) -> list[Cell]:
        return [v for v in around(vertex) if self.leads(vertex, v) or self.leads(v, vertex)]

    def degree(self, vertex: Cell) -> int:
        return len(self.neighbours(vertex))

    def _checked(self, pairs: Iterable[Edge]) -> list[Edge]:
        check_size(self.rows, self.cols)
        checked = [(Cell(*a), Cell(*b)) for a, b in pairs]
        for a, b in checked:
            if not is_grid_edge(edge(a, b), self.rows, self.cols):
                raise BadInput(f"{a} to {b} is not an edge of the {self.rows}x{self.cols} grid")
        return checked


@dataclass(frozen=True)
class GridGraph(_OnGrid):
    """A spanning subgraph of a rectangular grid: all of its vertices, and any of its edges."""

    edges: Segments

    def __post_init__(self) -> None:
        object.__setattr__(self, "edges", frozenset(edge(*e) for e in self._checked(self.edges)))

    def leads(self, a: Cell, b: Cell) -> bool:
        return edge(a, b) in self.edges


@dataclass(frozen=True)
class DirectedGraph(_OnGrid):
    """A spanning subgraph of a rectangular grid in which each edge has one direction."""

    arcs: frozenset[tuple[Cell, Cell]]

    def __post_init__(self) -> None:
        object.__setattr__(self, "arcs", frozenset(self._checked(self.arcs)))
        for a, b in self.arcs:
            if (b, a) in self.arcs:
                raise BadInput(f"the edge between {min(a, b)} and {max(a, b)} has both directions")

    @property
    def edges(self) -> Segments:
        return frozenset(edge(a, b) for a, b in self.arcs)

    def leads(self, a: Cell, b: Cell) -> bool:
        return (a, b) in self.arcs


@dataclass(frozen=True)
class InducedGraph(_OnGrid):
    """Some vertices of a rectangular grid, with every edge between them."""

    present: frozenset[Cell]

    def __post_init__(self) -> None:
        check_size(self.rows, self.cols)
        object.__setattr__(self, "present", frozenset(Cell(*v) for v in self.present))
        for v in self.present:
            if not (0 <= v.row < self.rows and 0 <= v.col < self.cols):
                raise BadInput(f"{v} is not a vertex of the {self.rows}x{self.cols} grid")

    @property
    def vertices(self) -> list[Cell]:
        return sorted(self.present)

    @property
    def edges(self) -> Segments:
        return frozenset(edge(a, b) for a in self.present for b in self.neighbours(a))

    def leads(self, a: Cell, b: Cell) -> bool:
        return a in self.present and b in self.present and b in around(a)


Graph = GridGraph | DirectedGraph | InducedGraph


def is_hamiltonian_cycle(graph: Graph, cycle: Segments) -> bool:
    """Whether these edges of the graph pass every vertex once, all the same way round."""
    if not cycle <= graph.edges:
        return False
    loop, faults = trace(cycle)
    if faults or sorted(loop) != graph.vertices:
        return False
    steps = [(here, after) for _, here, after in passes(loop)]
    return all(graph.leads(a, b) for a, b in steps) or all(graph.leads(b, a) for a, b in steps)


def hamiltonian_cycles(graph: Graph) -> Iterator[Segments]:
    """Every Hamiltonian cycle once, by plain backtracking. It is meant for small graphs."""
    vertices = graph.vertices
    beside = {v: graph.neighbours(v) for v in vertices}
    if len(vertices) < 4 or len(vertices) % 2 or any(len(beside[v]) < 2 for v in vertices):
        return
    first = vertices[0]

    def extend(path: list[Cell], left: frozenset[Cell]) -> Iterator[Segments]:
        here = path[-1]
        if not left and graph.leads(here, first):
            yield segments_of(path)
        for after in beside[here]:
            if after in left and graph.leads(here, after):
                # Moving on closes `here`, and each vertex still to come needs two ways in or out.
                usable = left | {first}
                waiting = (v for v in beside[here] if v in left and v != after)
                if all(len(usable.intersection(beside[v])) >= 2 for v in waiting):
                    yield from extend([*path, after], left - {after})

    # An undirected cycle is met once in each direction.
    seen: set[Segments] = set()
    for cycle in extend([first], frozenset(vertices[1:])):
        if cycle not in seen:
            seen.add(cycle)
            yield cycle
