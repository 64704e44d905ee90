"""A graph of networkx as text and as a scene, with some of its edges or vertices picked out."""

from collections.abc import Collection, Iterable, Mapping, Set
from math import dist, sqrt
from textwrap import fill
from typing import Any, NamedTuple

import networkx as nx

from lemmata.pictures.figures import scene_of
from lemmata.pictures.geometry import arrowhead
from lemmata.pictures.scene import Areas, Discs, Ink, Inset, Label, Lines, Scene
from lemmata.pictures.views import view_text
from lemmata.problems.graphs.layout import is_tidy, layout, placed
from lemmata_spec.domain import View

# Lines made of characters stay apart only in a graph this small with names this short.
TEXT_VERTICES, TEXT_EDGES, SHORT_NAME = 16, 24, 8
COLOURS = Ink.PAPER, Ink.MARK, Ink.GRID


class Picked(NamedTuple):
    """What a picture highlights."""

    edges: Collection[Any] = ()
    vertices: Collection[Any] = ()
    colours: Mapping[Any, int] = {}


@view_text.register(nx.Graph)
def graph_text(graph: Any, view: View) -> str:
    """The list of edges is exact. The drawing above it only gives the shape."""
    joint, gap, n, m = "→" if graph.is_directed() else "-", " ", len(graph), len(graph.edges)
    (thick, marked, _), names = _picked(graph, view.drawing, view.marks), _names(graph)
    counts = f"{n} {'vertex' if n == 1 else 'vertices'}, {m or 'no'} edge{'s' * (m != 1)}"
    if not all(name.isalnum() for name in names.values()):
        joint, gap = " → " if graph.is_directed() else " ~ ", ";  "
    # An edge is kept on one line.
    edges = (f"{names[a]}{joint}{names[b]}".replace(" ", "\0") for a, b in graph.edges)
    listed = fill(counts + ": " * bool(m) + gap.join(edges), 60, break_on_hyphens=False)
    lines = [listed.replace("\0", " ")]
    short = all(len(name) <= SHORT_NAME for name in names.values())
    if m and short and n <= TEXT_VERTICES and m <= TEXT_EDGES and is_tidy(graph):
        return "\n".join([*_sketch(graph, names, thick, marked), *lines])
    alone = [names[v] for v in graph if not graph.degree(v)] if m else []
    return "\n".join(lines + [fill(f"isolated: {' '.join(alone)}", 60)] * bool(alone))


def _sketch(graph: Any, names: dict[Any, str], thick: Any, marked: Any) -> Iterable[str]:
    n, m, margin = len(graph), len(graph.edges), max(map(len, names.values())) // 2 + 1
    height = 2 * round(1.3 * sqrt(n + m / 2)) if n > 2 else 4
    spots = layout(graph).items()
    at = {
        v: (round(y * height), margin + round(x * height * (2 + margin / 2))) for v, (x, y) in spots
    }
    canvas = [[" "] * (max(x for _, x in at.values()) + margin + 2) for _ in range(height + 1)]
    for a, b in sorted(graph.edges, key=lambda e: e in thick or e[::-1] in thick):
        (y0, x0), (y1, x1) = at[a], at[b]
        dy, dx = y1 - y0, x1 - x0
        flat, steep = abs(dx) > 3.5 * abs(dy), abs(dx) < 0.7 * abs(dy)
        stroke = "─" if flat else "│" if steep else "╲" if dx * dy > 0 else "╱"
        steps = max(abs(dx if flat else dy), 1)
        heavy = (a, b) in thick or (b, a) in thick
        for i in range(1, steps):
            row, column = round(y0 + dy * i / steps), round(x0 + dx * i / steps)
            canvas[row][column] = "•" if heavy else stroke
    for v, (y, x) in at.items():
        label = f"[{names[v]}]" if v in marked else names[v]
        canvas[y][x - len(label) // 2 : x - len(label) // 2 + len(label)] = label
    return filter(None, ("".join(row).rstrip() for row in canvas))


@scene_of.register(nx.Graph)
def graph_scene(graph: Any, drawing: Any, marks: Iterable[Any]) -> Scene:
    (at, width, height), names = placed(graph), _names(graph)
    thick, marked, colours = _picked(graph, drawing, marks)
    arcs = [(at[a], at[b]) for a, b in graph.edges if graph.is_directed() and a != b]
    # Two opposite arcs share a line, so each head stands nearer to its own end.
    heads = [(((3 * a[0] + 2 * b[0]) / 5, (3 * a[1] + 2 * b[1]) / 5), b) for a, b in arcs]
    inks = {v: Ink.MARK if v in marked else COLOURS[colours.get(v, 0) % 3] for v in graph}
    longest = max(map(len, names.values()), default=0)
    # Long names stand under their vertices, and need a margin.
    drop, size = (0, 0.26 * min(1, 3 / max(longest, 1))) if longest <= 4 else (0.42, 0.25)
    shapes: tuple[Any, ...] = (
        Lines([(at[a], at[b]) for a, b in graph.edges], Ink.BLACK, 0.03),
        Lines([(at[a], at[b]) for a, b in thick], Ink.ANSWER, 0.09),
        Areas([arrowhead(a, b, 0.09 / max(dist(a, b), 0.01)) for a, b in heads], Ink.BLACK),
        *(Discs([at[v]], 0.24, inks[v], 0.06 if v in marked else 0.03) for v in graph),
        *(Label((at[v][0], at[v][1] + drop), names[v][:24], size) for v in graph),
    )
    margin = 0.07 * min(longest, 24) if drop else 0
    title = "Graph of 1 vertex" if len(graph) == 1 else f"Graph of {len(graph)} vertices"
    inset = Inset(Scene(width, height, shapes), (margin, 0))
    return Scene(width + 2 * margin, height + drop, (inset,), title)


def _names(graph: Any) -> dict[Any, str]:
    return {v: graph.graph.get("names", {}).get(v) or str(v) for v in graph}


def _picked(graph: Any, drawing: Any, marks: Iterable[Any]) -> Picked:
    """Of a witness that nothing is known of, only a set of vertices or some edges are drawn.

    A list of numbers might as well be colours, or an order.
    """
    if not isinstance(drawing, Picked):
        items = list(drawing) if isinstance(drawing, Set | list | tuple) else []
        pairs = [x for x in items if isinstance(x, tuple | frozenset) and x not in graph]
        edges = [tuple(pair) for pair in pairs if len(pair) == 2]
        drawing = Picked(edges, items if isinstance(drawing, Set) else ())
    edges = [(a, b) for a, b in drawing.edges if a in graph and b in graph]
    return Picked(edges, [v for v in (*drawing.vertices, *marks) if v in graph], drawing.colours)
