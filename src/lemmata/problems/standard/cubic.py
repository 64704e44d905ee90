"""Cubic planar graphs. Nearly all small ones are Hamiltonian, so the others are put together."""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from itertools import combinations_with_replacement
from random import Random

import networkx as nx

from lemmata.problems.standard.embedding import embedded
from lemmata_checkers.problems.graphs import SimpleGraph

Pairs = list[tuple[int, int]]
# The most vertices of a graph in the file.
LISTED = 14


@cache
def connected(vertices: int) -> list[Pairs]:
    """The connected ones with so many vertices, up to isomorphism. The file has them in graph6."""
    lines = files(__package__).joinpath("cubic_planar.g6").read_bytes().split()
    return [list(nx.from_graph6_bytes(x).edges) for x in lines if x[0] == 63 + vertices]


def every(vertices: int) -> Iterator[Pairs]:
    """Connected or not, with at most LISTED vertices."""
    yield from connected(vertices)
    parts = [(n, edges) for n in range(4, vertices - 3, 2) for edges in connected(n)]
    for count in 2, 3:
        for chosen in combinations_with_replacement(parts, count):
            if sum(n for n, _ in chosen) == vertices:
                yield _together([edges for _, edges in chosen])[0]


def random_cubic(rng: Random, vertices: int) -> Pairs:
    """With about so many vertices: one piece, or several that are joined by few edges or none."""
    way = rng.randrange(8)
    if way == 7 and vertices >= 20:  # it is 3-connected, and has no Hamiltonian cycle
        return list(nx.tutte_graph().edges)
    count = (1, 1, 2, 2, 2, 3, 3, 1)[way]
    edges, chosen = _together([_piece(rng, vertices // count - 1) for _ in range(count)])
    if way in (0, 1, 2, 7):
        return edges
    n, cut = 2 * len(edges) // 3, [rng.choice(part) for part in chosen]
    edges = [pair for pair in edges if pair not in cut]
    if way == 3:  # two edges between them
        return [*edges, (cut[0][0], cut[1][0]), (cut[0][1], cut[1][1])]
    if way == 5:  # three side by side, between two new vertices
        return edges + [(pair[end], n + end) for pair in cut for end in (0, 1)]
    edges += [(v, n + i) for i, pair in enumerate(cut) for v in pair]
    return edges + ([(n, n + 1)] if way == 4 else [(n + i, n + 3) for i in range(3)])  # bridges


def switched(rng: Random, edges: Sequence[tuple[int, int]]) -> Pairs | None:
    """Two edges, most often with a third between them, exchange their ends."""
    a, b = rng.choice(edges)[:: rng.choice((1, -1))]
    near = [v for pair in edges if b in pair for v in pair if v not in (a, b)]
    c = rng.choice(near)
    d = rng.choice([v for pair in edges if c in pair for v in pair if v not in (b, c)])
    kept = {frozenset(pair) for pair in edges}
    if a == d or frozenset((a, c)) in kept or frozenset((b, d)) in kept:
        return None
    return [pair for pair in edges if {*pair} not in ({a, b}, {c, d})] + [(a, c), (b, d)]


def reduced(edges: Sequence[tuple[int, int]]) -> Iterator[Pairs]:
    """Less both ends of an edge, with their other neighbours joined in pairs."""
    for a, b in edges:
        loose = [v for end in (a, b) for pair in edges if end in pair for v in pair]
        p, q, r, s = (v for v in loose if v not in (a, b))
        rest = [pair for pair in edges if a not in pair and b not in pair]
        for new in [(p, q), (r, s)], [(p, r), (q, s)], [(p, s), (q, r)]:
            yield [(u - (u > a) - (u > b), v - (v > a) - (v > b)) for u, v in rest + new]


def _piece(rng: Random, vertices: int) -> Pairs:
    """A listed graph, with new edges across its faces until it is large enough."""
    n = min(max(vertices + vertices % 2, 4), LISTED)
    edges = rng.choice(connected(n))
    for new in range(n, vertices, 2):
        face = rng.choice(embedded(SimpleGraph(new, tuple(edges))).faces)
        sides = sorted({(min(p), max(p)) for p in zip(face, face[1:] + face[:1], strict=True)})
        cut = rng.sample(sides, 2)
        edges = [pair for pair in edges if (min(pair), max(pair)) not in cut]
        edges += [(v, new + i) for i, pair in enumerate(cut) for v in pair] + [(new, new + 1)]
    return edges


def _together(parts: list[Pairs]) -> tuple[Pairs, list[Pairs]]:
    moved, first = list[Pairs](), 0
    for edges in parts:
        moved.append([(a + first, b + first) for a, b in edges])
        first += 2 * len(edges) // 3
    return [pair for edges in moved for pair in edges], moved
