"""Connectivity and acyclicity of a graph of literals. Nodes and edges are numbered from 0.

Anyone may propose a cut. It becomes a clause only if the rule implies that clause.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence, Set

from lemmata_checkers.constraints.view import ClauseView
from lemmata_checkers.encoding.formula import TRUE, Clause
from lemmata_checkers.errors import Rejected
from lemmata_checkers.grid import components

Arc = tuple[int, int, int]  # two nodes, and the literal that puts the edge between them there


class OnePiece:
    """The nodes whose literals are true are connected by edges whose literals are."""

    def __init__(self, view: ClauseView, nodes: Sequence[int], edges: Iterable[Arc]) -> None:
        self.nodes = nodes
        # From each node: a neighbour, and the literal that the edge and that neighbour are there.
        self.steps: list[list[tuple[int, int]]] = [[] for _ in nodes]
        for a, b, x in edges:
            self.steps[a].append((b, view.all_of([x, nodes[b]])))
            self.steps[b].append((a, view.all_of([x, nodes[a]])))

    def cut(self, numbers: Sequence[int]) -> Clause:
        """The numbers are a node outside a set, and then the set.

        If that node and the first of the set are both there, some step leaves the set.
        """
        if len(numbers) < 2 or not all(0 <= node < len(self.nodes) for node in numbers):
            raise Rejected("a cut names too few nodes, or one that is not in the graph")
        outside, first, inside = numbers[0], numbers[1], set(numbers[1:])
        if outside in inside:
            raise Rejected("a cut does not part its two nodes")
        leaving = {x for node in inside for other, x in self.steps[node] if other not in inside}
        return sorted({-self.nodes[outside], -self.nodes[first], *leaving} - {-TRUE}) or [-TRUE]

    def broken_by(self, true: Set[int]) -> bool:
        """Whether these literals break the rule, whatever the others are."""

        def onward(node: int) -> list[int]:
            return [other for other, x in self.steps[node] if -x not in true]

        there = (node for node, x in enumerate(self.nodes) if x in true)
        return len(list(components(there, onward))) > 1


class NoCycle:
    """The edges whose literals are true form no cycle, or no directed one."""

    def __init__(self, edges: Sequence[Arc], directed: bool) -> None:
        self.edges, self.directed = edges, directed

    def cut(self, numbers: Sequence[int]) -> Clause:
        """These edges hold a cycle, so one of them is not there."""
        if not all(0 <= number < len(self.edges) for number in numbers):
            raise Rejected("a cut names an edge that is not in the graph")
        edges = [self.edges[number] for number in sorted(set(numbers))]
        if not on_cycles([(a, b) for a, b, _ in edges], self.directed):
            raise Rejected("a cut forbids edges that form no cycle")
        return list(dict.fromkeys(-x for _, _, x in edges))

    def broken_by(self, true: Set[int]) -> bool:
        return bool(on_cycles([(a, b) for a, b, x in self.edges if x in true], self.directed))


def parts_of(nodes: Iterable[int], edges: Iterable[tuple[int, int]]) -> list[frozenset[int]]:
    """The connected components."""
    neighbours = defaultdict(list)
    for a, b in edges:
        neighbours[a].append(b)
        neighbours[b].append(a)
    return list(components(nodes, neighbours.__getitem__))


def on_cycles(edges: Sequence[tuple[int, int]], directed: bool) -> list[int]:
    """The edges that are left once dead ends are pruned. There are some just if a cycle is."""
    onward, arriving = defaultdict[int, int](int), defaultdict[int, list[int]](list)
    for number, (a, b) in enumerate(edges):
        for start, end in [(a, b)] if directed else [(a, b), (b, a)]:
            onward[start] += 1
            arriving[end].append(number)
    needed, left = 1 if directed else 2, set(range(len(edges)))
    dead = [node for node in arriving if onward[node] < needed]
    for node in dead:
        for number in left.intersection(arriving[node]):
            left.remove(number)
            other = sum(edges[number]) - node
            onward[other] -= 1
            if onward[other] == needed - 1:
                dead.append(other)
    return sorted(left)
