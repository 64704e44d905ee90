"""Simple graphs and digraphs of networkx, on the vertices 0 to n - 1, with at least one vertex."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import combinations, islice, permutations
from random import Random
from typing import Any

import networkx as nx

from lemmata.domains.base import Registered, domain_for
from lemmata.effort import Effort
from lemmata.problems.graphs import families
from lemmata_checkers.errors import BadInput
from lemmata_spec.domain import LARGEST_SAMPLE, Level, View
from lemmata_spec.restrictions import Sizes, lengths

# The most vertices of the graphs, the digraphs and the trees that are listed.
ATLAS, DIRECTED, TREES = 7, 4, 16


@domain_for(nx.Graph, nx.DiGraph)
class Graphs(Registered[Any]):
    cost, aligned = 150.0, False

    def __init__(self, shape: Any, marks: Sequence[object], effort: Effort) -> None:
        super().__init__(shape, marks, effort)
        if self.mark(Sizes):
            raise BadInput("Sizes is for grids; bound a graph's vertices with MaxLen")
        self.directed, allowed = shape is nx.DiGraph, lengths(marks)
        self.fewest = max(allowed.low or 1, 1)
        self.most = 10**6 if allowed.high is None else allowed.high
        self.largest = min(DIRECTED if self.directed else ATLAS, self.most) - 1
        _atlas()  # it is cached, and so is loaded before the search begins

    def graph(self, n: int, edges: Iterable[Sequence[int]]) -> Any:
        made = self.shape()
        made.add_nodes_from(range(n))
        made.add_edges_from(
            sorted({tuple(e if self.directed else sorted(e)) for e in edges if e[0] != e[1]})
        )
        return made

    def levels(self) -> Iterator[Level]:
        for n in range(1, self.largest + 2):
            listed: Any = partial(_digraphs if self.directed else _atlas().__getitem__, n)
            yield Level(
                _bound(n), partial(self._graphs, n, listed), 0 if self.directed else len(listed())
            )

    def listings(self) -> dict[str, Iterator[Level]]:
        def trees(n: int) -> Iterator[Any]:
            return (self.graph(n, tree.edges) for tree in nx.nonisomorphic_trees(n))

        sizes = range(ATLAS + 1, min(TREES, self.most) + 1)
        levels = (Level(_bound(n), partial(trees, n), round(2.4**n / 50)) for n in sizes)
        return {"": self.levels()} | ({} if self.directed else {"trees": levels})

    def _graphs(self, n: int, listed: Any) -> Iterator[Any]:
        return (self.graph(n, edges) for edges in listed())

    def sample(self, rng: Random, size: int) -> Any:
        most = min(self.fewest + self.effort.pick(13, 17, 29), self.most)
        n = self.fewest + round((most - self.fewest) * (max(size, 0) / LARGEST_SAMPLE) ** 0.8)
        edges: Any = sorted(families.random_edges(rng, n))
        if self.directed:
            ways = rng.choice(((1,), (1, -1), (1, -1), (1, -1, 0)))
            chosen = ((pair, rng.choice(ways)) for pair in edges)
            edges = [pair[::way] for pair, one in chosen for way in ((one,) if one else (1, -1))]
        # A predicate may depend on how the vertices are numbered, which the listing does not vary.
        names = rng.sample(range(n), n) if rng.random() < 0.7 else range(n)
        return self.graph(n, [(names[a], names[b]) for a, b in edges])

    def guesses(self, constants: Sequence[int]) -> Iterator[Any]:
        for known in () if self.directed else families.named():
            yield self.graph(len(known), nx.convert_node_labels_to_integers(known).edges)

    def smaller(self, value: Any) -> Iterator[Any]:
        """Less a vertex, an edge, or both ends of one; or with an edge contracted."""
        n, edges = len(value), list(value.edges)

        def without(gone: Iterable[int], pairs: Iterable[Sequence[int]]) -> Any:
            names = {v: i for i, v in enumerate(sorted(set(range(n)).difference(gone)))}
            return self.graph(
                len(names), [(names[a], names[b]) for a, b in pairs if a in names and b in names]
            )

        whole = value.to_undirected(as_view=True)
        yield from (
            without(part, edges) for part in nx.connected_components(whole) if 1 < len(part) < n
        )
        yield from (without([v], edges) for v in reversed(range(n)) if n > 1)
        for a, b in edges:
            yield without([b], [[a if v == b else v for v in pair] for pair in edges])
        yield from (self.graph(n, edges[:at] + edges[at + 1 :]) for at in range(len(edges)))
        for a, b in edges if n > 2 else ():
            ends = [sorted(set(whole[v]) - {a, b}) for v in (a, b)]
            yield without([a, b], edges)
            yield without(
                [a, b], edges + [end[i : i + 2] for end in ends for i in range(0, len(end) - 1, 2)]
            )
        for v in range(n) if n > 4 else ():
            beside = sorted(whole[v])
            for order in list(permutations(beside))[:6] if len(beside) == 4 else ():
                yield without([v], [*edges, order[:2], order[2:]])
        for v in sorted(nx.articulation_points(whole)):  # two of its branches, joined directly
            for a, b in islice(combinations(sorted(whole[v]), 2), 6):
                joined = nx.Graph([*(pair for pair in edges if v not in pair), (a, b)])
                kept = nx.node_connected_component(joined, a)
                yield without(set(range(n)) - kept, [*edges, (a, b)])
        place = {v: i for i, v in enumerate(nx.utils.cuthill_mckee_ordering(whole))}
        yield self.graph(n, [(place[a], place[b]) for a, b in edges])

    def size(self, value: Any) -> tuple[int, ...]:
        return len(value) - 1, len(value.edges), sum(abs(a - b) for a, b in value.edges)

    def views(self, value: Any) -> list[View]:
        return [View(value)]


def _bound(n: int) -> str:
    return f"up to {n} {'vertex' if n == 1 else 'vertices'}, up to isomorphism"


@cache
def _atlas() -> dict[int, list[list[tuple[int, int]]]]:
    found: dict[int, list[list[tuple[int, int]]]] = {}
    for graph in nx.graph_atlas_g():
        found.setdefault(len(graph), []).append(list(graph.edges))
    return found


def _digraphs(n: int) -> Iterator[list[tuple[int, int]]]:
    pairs, seen = list(permutations(range(n), 2)), set()
    for arcs in (some for size in range(len(pairs) + 1) for some in combinations(pairs, size)):
        if frozenset(arcs) not in seen:
            seen |= {frozenset((p[a], p[b]) for a, b in arcs) for p in permutations(range(n))}
            yield list(arcs)
