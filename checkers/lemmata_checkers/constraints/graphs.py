"""The global constraints: a graph whose parts depend on conditions is connected, or is acyclic."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Set
from typing import Any

from lemmata_checkers.constraints.base import Constraint
from lemmata_checkers.constraints.conditions import Condition, Some, Values, listed, met
from lemmata_checkers.constraints.cuts import NoCycle, OnePiece, on_cycles, parts_of
from lemmata_checkers.constraints.view import ClauseView
from lemmata_checkers.encoding.formula import Clause
from lemmata_checkers.grid import Cell, Point, Violation

# A mapping from pairs of nodes to conditions; or pairs, which are always there; or triples of two
# nodes and a condition, which allow parallel edges.
Edges = Mapping[Any, Condition] | Iterable[Any]
Nodes = Mapping[Any, Condition] | Iterable[Hashable]


class Global(Constraint):
    """An edge is there if its condition is met and both its nodes are there."""

    def __init__(self, edges: Edges, nodes: Nodes | None, rule: str, **details: Any) -> None:
        super().__init__(rule, **details)
        triples = _triples(edges)
        if nodes is None:
            touching: dict[Hashable, list[Condition]] = {}
            for a, b, condition in triples:
                touching.setdefault(a, []).append(condition)
                touching.setdefault(b, []).append(condition)
            nodes = {node: self.implied(conditions) for node, conditions in touching.items()}
        mapped = isinstance(nodes, Mapping) and not _is_view(nodes)
        named: Any = nodes if mapped else dict.fromkeys(listed(nodes), True)
        self.names, self.nodes = list(named), list(named.values())
        self.number = number = {name: i for i, name in enumerate(named)}
        for a, b, _ in triples:
            if a not in number or b not in number:
                raise TypeError(f"the edge from {a} to {b} has an end that is not among the nodes")
        self.edges = [(number[a], number[b], condition) for a, b, condition in triples]

    def implied(self, conditions: list[Condition]) -> Condition:
        """When a node is there, if only the conditions of its edges are given."""
        return Some(conditions)

    def conditions(self) -> Iterable[Condition]:
        return *self.nodes, *(condition for _, _, condition in self.edges)

    def graph(self, values: Values) -> tuple[list[int], list[tuple[int, int]]]:
        there = [met(condition, values) for condition in self.nodes]
        edges = [(a, b) for a, b, c in self.edges if there[a] and there[b] and met(c, values)]
        return [node for node, yes in enumerate(there) if yes], edges

    def blame(self, message: str, nodes: Iterable[int]) -> Violation:
        names = [self.names[node] for node in sorted(nodes)]
        if all(isinstance(name, Cell | Point) for name in names):
            return Violation(self.rule, self.message or message, tuple(names))
        return self.broken(message, names)


def _is_view(parts: object) -> bool:
    """The nodes and the edges of a networkx graph are sets that also map to their attributes."""
    return isinstance(parts, Mapping) and isinstance(parts, Set)


def _triples(edges: Edges) -> list[tuple[Any, ...]]:
    """The two nodes and the condition of each edge."""
    if hasattr(edges, "edges"):
        raise TypeError("expected the edges of a graph and then its nodes, not the graph itself")
    triples: list[tuple[Any, ...]]
    if _is_view(edges):
        triples = [(a, b, True) for a, b, *_ in edges]
    elif isinstance(edges, Mapping):
        triples = [(*pair, condition) for pair, condition in edges.items()]
    else:
        triples = [(*edge, True) if len(edge) == 2 else edge for edge in map(tuple, listed(edges))]
    if any(len(triple) != 3 for triple in triples):
        raise TypeError("each edge needs two nodes, and at most one condition")
    return triples


class Connected(Global):
    """The nodes that are there are all in one piece, if there are any.

    With no `nodes` given, a node is there if one of its edges is.
    """

    def __init__(
        self, edges: Edges, nodes: Nodes | None = None, *, rule: str = "connected", **details: Any
    ) -> None:
        super().__init__(edges, nodes, rule, **details)

    def violations(self, values: Values) -> Iterator[Violation]:
        for part in sorted(parts_of(*self.graph(values)), key=len, reverse=True)[1:]:
            yield self.blame("this part is cut off from the rest", part)

    def clauses(self, view: ClauseView) -> Iterable[Clause]:
        edges = [(a, b, view.literal(condition)) for a, b, condition in self.edges]
        view.deferred.append(OnePiece(view, list(map(view.literal, self.nodes)), edges))
        return []


class Acyclic(Global):
    """The edges that are there form no cycle, or no directed one."""

    def __init__(
        self,
        edges: Edges,
        nodes: Nodes | None = None,
        *,
        directed: bool = False,
        rule: str = "acyclic",
        **details: Any,
    ) -> None:
        super().__init__(edges, nodes, rule, **details)
        self.directed = directed

    def implied(self, conditions: list[Condition]) -> Condition:
        return True

    def violations(self, values: Values) -> Iterator[Violation]:
        edges = self.graph(values)[1]
        left = [edges[i] for i in on_cycles(edges, self.directed)]
        for part in parts_of(sorted({node for edge in left for node in edge}), left):
            yield self.blame("there is a cycle here", part)

    def clauses(self, view: ClauseView) -> Iterable[Clause]:
        nodes = list(map(view.literal, self.nodes))
        edges = [
            (a, b, view.all_of([nodes[a], nodes[b], view.literal(condition)]))
            for a, b, condition in self.edges
        ]
        view.deferred.append(NoCycle(edges, self.directed))
        return []
