"""Graphs: undirected, directed, with a bound k, or with a drawing."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Self

from lemmata_checkers.errors import BadInput
from lemmata_checkers.problems.base import (
    StandardProblem,
    how_many,
    integer,
    items,
    rows,
    set_fields,
)
from lemmata_checkers.problems.embeddings import faces


@dataclass(frozen=True)
class NumberedGraph:
    """The vertices count from 0. An edge that is given twice is kept once."""

    vertices: int
    edges: tuple[tuple[int, int], ...]
    # What pictures and files call the vertices, if not by their numbers.
    names: tuple[str, ...] = field(
        default=(), kw_only=True, compare=False, repr=False, metadata={"optional": True}
    )
    directed: ClassVar[bool] = False
    # How a message tells a user to make one.
    made_by: ClassVar[str] = "its `of(vertices, edges)`"

    def __post_init__(self) -> None:
        count, edges = how_many(self.vertices, "vertices"), rows(self.edges, "edges")
        for pair in edges:
            if len(pair) != 2 or not (0 <= pair[0] < count and 0 <= pair[1] < count):
                raise BadInput(f"the edge {list(pair)} is no pair of the vertices 0 to {count - 1}")
        names = tuple(map(str, items(self.names, "the names")))
        if names and not len(names) == len(set(names)) == count:
            raise BadInput("each vertex needs a name of its own")
        pairs = dict.fromkeys(self.edge(*pair) for pair in edges)
        set_fields(self, vertices=count, edges=tuple(pairs), names=names)

    @classmethod
    def of(cls, vertices: Iterable[Any], edges: Iterable[Any], *more: Any, **named: Any) -> Self:
        """From vertices of any sort. They are numbered in the order in which they come."""
        number = {v: i for i, v in enumerate(dict.fromkeys(vertices))}
        pairs = [tuple(pair) for pair in edges]
        if stray := [end for pair in pairs for end in pair if end not in number]:
            raise BadInput(f"an edge ends at {stray[0]!r:.40}, which is not among the vertices")
        numbered: Any = [[number[end] for end in pair] for pair in pairs]
        names = tuple(map(str, number)) if len(set(map(str, number))) == len(number) else ()
        return cls(len(number), numbered, *more, names=names, **named)

    def edge(self, a: int, b: int) -> tuple[int, int]:
        """As it would stand in `edges`."""
        return (a, b) if self.directed or a < b else (b, a)

    def name(self, vertex: int) -> str:
        return self.names[vertex] if self.names else str(vertex)

    def edge_name(self, a: int, b: int) -> str:
        return f"{self.name(a)}{'→' if self.directed else '-'}{self.name(b)}"

    @cached_property
    def neighbours(self) -> tuple[tuple[int, ...], ...]:
        """For each vertex, those that an edge leads to."""
        found: list[list[int]] = [[] for _ in range(self.vertices)]
        for a, b in self.edges:
            found[a].append(b)
            if not self.directed:
                found[b].append(a)
        return tuple(map(tuple, found))


@dataclass(frozen=True)
class SimpleGraph(NumberedGraph):
    """Undirected. Each edge has its lower vertex first."""


@dataclass(frozen=True)
class Digraph(NumberedGraph):
    directed = True


@dataclass(frozen=True)
class GraphWithK(SimpleGraph):
    k: int

    def __post_init__(self) -> None:
        super().__post_init__()
        set_fields(self, k=integer(self.k, "k"))


@dataclass(frozen=True)
class PlaneGraph(SimpleGraph):
    """`around[v]` lists the neighbours of the vertex v clockwise."""

    around: tuple[tuple[int, ...], ...]
    made_by = "`embedded(graph)`"

    def __post_init__(self) -> None:
        super().__post_init__()
        set_fields(self, around=rows(self.around, "lists in `around`"))
        if list(map(sorted, self.around)) != [sorted(set(vs)) for vs in self.neighbours]:
            raise BadInput("`around` must list, for each vertex, each of its neighbours once")

    @property
    def faces(self) -> list[tuple[int, ...]]:
        return faces(self.around)


def no_loop(graph: NumberedGraph) -> str:
    return next((f"the vertex {graph.name(a)} has a loop" for a, b in graph.edges if a == b), "")


class GraphProblem(StandardProblem):
    instance_noun = "graph"

    def size(self, instance: NumberedGraph) -> int:
        return instance.vertices + len(instance.edges)
