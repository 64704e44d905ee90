"""Random graphs of the shapes that lemmas speak of. Chance alone draws almost none of them."""

from collections.abc import Callable, Iterator
from itertools import combinations
from random import Random

import networkx as nx

Edges = set[tuple[int, int]]


def random_edges(rng: Random, n: int) -> Edges:
    """The edges of a graph on the vertices 0 to n - 1, some of them perhaps written backwards."""
    edges = rng.choice(FAMILIES)(rng, n)
    if n > 1 and rng.random() < 0.2:
        toggled = {_pair(rng, n) for _ in range(rng.randint(1, 2))}
        edges = {(min(e), max(e)) for e in edges} ^ toggled
    return edges


def named() -> Iterator[nx.Graph]:
    """The graphs that are the first counterexample to many a conjecture."""
    yield nx.petersen_graph()
    for name in ("cubical", "frucht", "icosahedral", "truncated_tetrahedron", "chvatal", "heawood"):
        yield getattr(nx, f"{name}_graph")()
    yield from (nx.mycielski_graph(4), nx.grid_2d_graph(3, 3), nx.hypercube_graph(4))
    yield from (nx.moebius_kantor_graph(), nx.dodecahedral_graph())
    for n in range(8, 15):
        yield from (nx.complete_graph(n), nx.cycle_graph(n), nx.wheel_graph(n), nx.empty_graph(n))
        yield from (nx.complete_bipartite_graph(k, n - k) for k in range(1, n // 2 + 1))


def _pair(rng: Random, n: int) -> tuple[int, int]:
    a, b = sorted(rng.sample(range(n), 2))
    return a, b


def _any(rng: Random, n: int) -> Edges:
    density = rng.choice((0.5, 0.3, 0.15, 0.7, 0.85, 2.5 / n))
    return {(a, b) for b in range(n) for a in range(b) if rng.random() < density}


def _tree(rng: Random, n: int) -> Edges:
    """Bushy, long, or with a few hubs."""
    way = rng.randrange(3)
    parents = {v: ((0, v - 1), (max(v - 2, 0), v - 1), (0, v // 4))[way] for v in range(1, n)}
    return {(rng.randint(first, last), v) for v, (first, last) in parents.items()}


def _forest(rng: Random, n: int) -> Edges:
    return {pair for pair in sorted(_tree(rng, n)) if rng.random() < 0.75}


def _matching(rng: Random, n: int) -> Edges:
    return {(v, v + 1) for v in range(0, n - 1 - 2 * rng.choice((0, 0, 1, 2)), 2)}


def _regular(rng: Random, n: int, degree: int = 0) -> Edges:
    """A circulant, shuffled by exchanging the ends of two edges."""
    degree = min(degree or rng.choice((3, 3, 3, 4, 4, 2, 5, 6)), n - 1)
    degree += (1 if degree < n - 1 else -1) * (degree * n % 2)
    steps = [*range(1, degree // 2 + 1), *[n // 2] * (degree % 2)]
    edges = {frozenset((v, (v + step) % n)) for v in range(n) for step in steps}
    listed = sorted(map(sorted, edges))
    shuffler = Random(rng.getrandbits(32))
    for _ in range(4 * len(listed) * (len(listed) > 1) * (rng.random() < 0.95)):
        i, j = shuffler.sample(range(len(listed)), 2)
        (a, b), (c, d) = listed[i], shuffler.sample(listed[j], 2)
        new = {frozenset((a, c)), frozenset((b, d))}
        if len({a, b, c, d}) == 4 and edges.isdisjoint(new):
            edges ^= new | {frozenset((a, b)), frozenset((c, d))}
            listed[i], listed[j] = [a, c], [b, d]
    return {(a, b) for a, b in listed}


def _cubic_with_bridges(rng: Random, n: int) -> Edges:
    """Cubic pieces, each with a new vertex on one edge, that hang from a path of hubs."""
    if n < 10 or n % 2:
        return _regular(rng, n)
    hubs = rng.randint(0, (n - 10) // 6)
    sizes = [5] * (hubs + 2)
    for _ in range((n - hubs - sum(sizes)) // 2):
        sizes[rng.randrange(len(sizes))] += 2
    edges, start, tips = {(v, v + 1) for v in range(hubs - 1)}, hubs, []
    for size in sizes:
        (a, b), *rest = sorted(_regular(rng, size - 1, 3))
        edges |= {(start + u, start + v) for u, v in (*rest, (a, size - 1), (b, size - 1))}
        start += size
        tips.append(start - 1)
    holders = [0, *range(hubs), hubs - 1] if hubs else tips[::-1]
    return edges | {(min(pair), max(pair)) for pair in zip(holders, tips, strict=True)}


def planar(rng: Random, n: int) -> Edges:
    """A triangulation, made by stacking and flipping, less some of its edges."""
    if n < 4:
        return _any(rng, n)
    faces = [{0, 1, 2}, {0, 1, 2}]
    for v in range(3, n):
        face = faces.pop(rng.randrange(len(faces)))
        faces += [face - {gone} | {v} for gone in sorted(face)]
    for _ in range(rng.choice((0, n, 2 * n))):
        one = rng.choice(faces)
        shared = set(rng.sample(sorted(one), 2))
        other = next(face for face in faces if face is not one and shared < face)
        if len(across := one ^ other) == 2 and not any(across < face for face in faces):
            faces[:] = [face for face in faces if face is not one and face is not other]
            faces += [across | {end} for end in sorted(shared)]
    keep = rng.choice((1.0, 1.0, 0.85, 0.6))
    edges = sorted({pair for face in faces for pair in combinations(sorted(face), 2)})
    return {(a, b) for a, b in edges if rng.random() < keep}


def _bipartite(rng: Random, n: int) -> Edges:
    left, density = rng.choice((n // 2, rng.randint(0, n))), rng.choice((0.5, 0.3, 0.8, 1.0))
    return {(a, b) for a in range(left) for b in range(left, n) if rng.random() < density}


def _barely_connected(rng: Random, n: int) -> Edges:
    return _tree(rng, n) | {_pair(rng, n) for _ in range(rng.randint(1, 3) * (n > 1))}


def _cycle_with_chords(rng: Random, n: int) -> Edges:
    ring = {(v, (v + 1) % n) for v in range(n if n > 2 else n - 1)}
    return ring | {_pair(rng, n) for _ in range(rng.choice((0, 1, 2, n // 2)) * (n > 1))}


def _pieces(rng: Random, n: int) -> Edges:
    """Two graphs side by side: apart, with a bridge, sharing a vertex, or wholly joined."""
    if n < 3:
        return _any(rng, n)
    left, way = rng.choice((n // 2, rng.randint(1, n - 1))), rng.randrange(5)
    start, families = left - (way == 2), (_regular, _any, _cycle_with_chords, _multipartite)
    edges = rng.choice(families)(rng, left)
    edges |= {(a + start, b + start) for a, b in rng.choice(families)(rng, n - start)}
    links = {1: [(0, n - 1)], 3: [(a, b) for a in range(left) for b in range(left, n)]}
    return edges.union(links.get(way, ()), [(0, n - 1), (left - 1, left)] * (way == 4))


def _multipartite(rng: Random, n: int) -> Edges:
    parts = rng.choice((n, 2, 3, 4))
    colour = [v if parts == n else rng.randrange(parts) for v in range(n)]
    return {(a, b) for a, b in combinations(range(n), 2) if colour[a] != colour[b]}


def _triangle_free(rng: Random, n: int) -> Edges:
    beside: list[set[int]] = [set() for _ in range(n)]
    for _ in range(rng.choice((n, 2 * n, 5 * n)) * (n > 1)):
        a, b = _pair(rng, n)
        if beside[a].isdisjoint(beside[b]):
            beside[a].add(b)
            beside[b].add(a)
    return {(a, b) for a in range(n) for b in beside[a] if a < b}


def _chordal(rng: Random, n: int) -> Edges:
    cliques, edges = [[0]], set[tuple[int, int]]()
    for v in range(1, n):
        base = rng.choice(cliques)[: rng.randint(1, 4)]
        edges |= {(u, v) for u in base}
        cliques.append([v, *base])
    return edges


def _grid(rng: Random, n: int) -> Edges:
    width, keep = rng.randint(2, 4), rng.choice((1.0, 0.85))
    pairs = [(v, v + 1) for v in range(n - 1) if (v + 1) % width]
    pairs += [(v, v + width) for v in range(n - width)]
    return {pair for pair in pairs if rng.random() < keep}


def _complement(rng: Random, n: int) -> Edges:
    edges = rng.choice((_regular, _tree, _cycle_with_chords, _triangle_free))(rng, n)
    return {(a, b) for a, b in combinations(range(n), 2) if not {(a, b), (b, a)} & edges}


# A family that stands twice is drawn twice as often.
FAMILIES: tuple[Callable[[Random, int], Edges], ...] = (
    *(_any, _tree, _regular, planar, _bipartite, _barely_connected, _pieces, _forest, _regular),
    *(_matching, _cycle_with_chords, _multipartite, _triangle_free, _chordal, _grid, _complement),
    *(_any, planar, _pieces, _cubic_with_bridges),
)
