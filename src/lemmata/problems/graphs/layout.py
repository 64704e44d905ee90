"""Where a graph's vertices go in a picture: the tidiest of a few layouts."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import combinations
from math import atan2, cos, dist, sin, sqrt, tau
from typing import Any

import networkx as nx

from lemmata.pictures.scene import Spot
from lemmata.problems.graphs.spacing import spaced
from lemmata_checkers.errors import BadInput

# A larger graph is given as a list of its edges.
MOST_VERTICES, MOST_EDGES = 60, 150

Spots = dict[Any, Spot]


def plane_graph(around: Sequence[Sequence[int]], plane: bool) -> Any:
    """If it is `plane`, each vertex is drawn with its neighbours clockwise in the order given."""
    return nx.Graph(dict(enumerate(around)), around=tuple(map(tuple, around)) if plane else None)


def placed(graph: Any) -> tuple[Spots, float, float]:
    """Each vertex at a spot of a scene; and the scene's width and height."""
    if len(graph) > MOST_VERTICES or len(graph.edges) > MOST_EDGES:
        raise BadInput(f"a picture has up to {MOST_VERTICES} vertices and {MOST_EDGES} edges")
    side = 1.3 * sqrt(len(graph))
    at = {v: (0.4 + side * x, 0.4 + side * y) for v, (x, y) in layout(graph).items()}
    width, height = (0.4 + max((spot[axis] for spot in at.values()), default=0) for axis in (0, 1))
    return at, width, height


def layout(graph: Any) -> Spots:
    """Each vertex at a spot of the unit square."""
    edges = tuple(pair for pair in graph.edges if pair[0] != pair[1])
    return _tidiest(tuple(graph), edges, graph.graph.get("around")) if len(graph) else {}


def is_tidy(graph: Any) -> bool:
    """Whether its layout has no vertex near another or near an edge, and hardly a crossing."""
    crossed, near = _untidiness(graph, layout(graph), 0.2)
    return crossed <= 1 and not near


@lru_cache(8)
def _tidiest(vertices: tuple[Any, ...], edges: tuple[Any, ...], around: Any) -> Spots:
    graph, best = nx.empty_graph(vertices), None
    graph.add_edges_from(edges)
    for spots in map(_fitted, _layouts(graph, around)):
        crossed, near = _untidiness(graph, spots)
        if around is not None:
            mirrored = {v: (1 - x, y) for v, (x, y) in spots.items()}
            spots = next((s for s in (spots, mirrored) if _turns_as(around, s)), {})
        if spots and (around is None or not crossed):
            # A vertex that lies on an edge or on another vertex misleads more than a crossing does.
            best = min(best or (9**9, spots), (crossed + 4 * near, spots), key=lambda x: x[0])
            if not best[0]:
                break
    score, spots = best or (1, _fitted(nx.circular_layout(graph)))
    return _fitted(spaced(graph, spots)) if score else spots


def _layouts(graph: Any, around: Any) -> Iterator[Any]:
    turn = tau / len(graph)
    for order in graph, nx.dfs_preorder_nodes(graph):
        yield {v: (sin((i - 0.5) * turn), -cos((i - 0.5) * turn)) for i, v in enumerate(order)}
    for seed in range(8):
        yield _by_springs(graph, seed)
    if around is not None:
        embedding = nx.PlanarEmbedding()
        embedding.add_nodes_from(graph)
        embedding.set_data({v: list(beside) for v, beside in enumerate(around)})
        yield (spots := nx.combinatorial_embedding_to_pos(embedding))
        yield from (_relaxed(graph, face, spots) for face in _largest_faces(embedding))
    else:
        with suppress(nx.NetworkXException):
            yield nx.planar_layout(graph)


def _by_springs(graph: Any, seed: int) -> Any:
    """Springs alone would drive the components to the corners, so all hang on one more vertex."""
    joined, centre = graph.copy(), object()
    if not nx.is_connected(graph):
        joined.add_weighted_edges_from((centre, v, 0.3) for v in graph)
    spots = nx.spring_layout(joined, seed=seed, iterations=150)
    return {v: spots[v] for v in graph}


def _largest_faces(embedding: Any) -> list[list[int]]:
    seen: set[Any] = set()
    faces = [embedding.traverse_face(*pair, seen) for pair in embedding.edges if pair not in seen]
    return sorted((list(dict.fromkeys(face)) for face in faces), key=len)[-3:]


def _relaxed(graph: Any, face: list[int], start: Spots) -> Spots:
    """One face on a circle, and every other vertex at the mean of its neighbours."""
    rim = {v: (cos(tau * i / len(face)), sin(tau * i / len(face))) for i, v in enumerate(face)}
    spots = start | rim
    for v in [v for v in graph if v not in rim and graph[v]] * 100:
        x, y = (sum(spots[u][axis] for u in graph[v]) / len(graph[v]) for axis in (0, 1))
        spots[v] = x, y
    return spots


def _turns_as(around: Any, spots: Spots) -> bool:
    """Whether each vertex has its neighbours clockwise in this order, with y pointing down."""
    for v, beside in enumerate(around):
        (x, y), given = spots[v], list(beside)
        angles = [atan2(spots[u][1] - y, spots[u][0] - x) for u in given]
        if sum(a >= b for a, b in zip(angles, angles[1:] + angles[:1], strict=True)) > 1:
            return False
    return True


def _fitted(spots: dict[Any, Any]) -> Spots:
    """Moved and stretched into the unit square."""
    lows = [min(spot[axis] for spot in spots.values()) for axis in (0, 1)]
    spans = [max(spot[axis] for spot in spots.values()) - lows[axis] for axis in (0, 1)]
    spans = [max(span, max(spans) / 3, 1e-9) for span in spans]
    return {
        v: (float(x - lows[0]) / spans[0], float(y - lows[1]) / spans[1])
        for v, (x, y) in spots.items()
    }


def _untidiness(graph: Any, spots: Spots, room: float = 0) -> tuple[int, int]:
    """The crossings, and the vertices that are too near an edge or one another."""

    def side(a: Spot, b: Spot, c: Spot) -> float:
        return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])

    lines = [(spots[a], spots[b]) for a, b in graph.edges]
    crossed = sum(
        side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0
        for (a, b), (c, d) in combinations(lines, 2)
    )
    room = room or 0.6 / sqrt(max(len(spots), 11))
    near = sum(dist(a, b) < room for a, b in combinations(spots.values(), 2))
    near += sum(
        dist(a, c) + dist(c, b) < 1.02 * dist(a, b)
        for a, b in lines
        for c in spots.values()
        if c not in (a, b)
    )
    return crossed, near
