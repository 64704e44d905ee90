"""Grid graphs as drawings, as JSON, and as networkx graphs.

undirected    directed    induced
o-o-o         o>o>o       oo.
|   |         ^   v       ooo
o-o-o         o<o<o       .oo
"""

import re
from collections.abc import Iterable
from functools import partial
from numbers import Integral
from pathlib import Path
from typing import Any

from lemmata.formats import sources
from lemmata.formats.graph_drawings import read_drawing
from lemmata.formats.graph_lists import ListedGraph, is_edge_list, read_edge_list, read_node_link
from lemmata_checkers import codec
from lemmata_checkers.errors import BadInput
from lemmata_checkers.graphs import DirectedGraph, Graph, GridGraph, InducedGraph
from lemmata_checkers.grid import Cell, Edge, all_edges, check_size, edge
from lemmata_spec.ascii.saved import unfenced

Shape = type[GridGraph] | type[DirectedGraph] | type[InducedGraph]
SHAPES: dict[str, Shape] = {
    "undirected": GridGraph,
    "directed": DirectedGraph,
    "induced": InducedGraph,
}


def load_graph(argument: str | Path, shape: Shape | None = None) -> Graph:
    """Read a file, or standard input for `-`."""
    return sources.named(argument, partial(read_graph, shape=shape), sources.text_of(argument))


def read_graph(text: str, shape: Shape | None = None) -> Graph:
    """A drawing, a list of edges or JSON.

    `shape` settles what the text leaves open, and refuses any other shape.
    """
    # Lines of comment are blanked, so that lines keep count.
    text = re.sub(r"(?m)^//.*", "", unfenced(text, "graph"))
    if not text.lstrip().startswith("{") and is_edge_list(text):
        graph = _from_list(read_edge_list(text), shape)
    elif text.lstrip().startswith(("{", "[")):
        graph = _read_json(text)
    else:
        graph = _read_drawing(text)
    return graph if shape is None else _as_shape(graph, shape)


def graph_to_json(graph: Graph) -> dict[str, Any]:
    """Ready for `json.dumps`. Only an induced graph lists its vertices."""
    directed = isinstance(graph, DirectedGraph)
    edges = codec.dump(graph.arcs if isinstance(graph, DirectedGraph) else graph.edges)
    data = {"rows": graph.rows, "cols": graph.cols, "edges": edges, "directed": directed}
    if isinstance(graph, InducedGraph):
        data["vertices"] = codec.dump(graph.present)
    return data


def to_networkx(graph: Graph) -> Any:
    """A Graph or DiGraph on (row, column) pairs, whose attributes keep the size of the grid."""
    import networkx

    empty = networkx.DiGraph if isinstance(graph, DirectedGraph) else networkx.Graph
    result = empty(rows=graph.rows, cols=graph.cols, induced=isinstance(graph, InducedGraph))
    result.add_nodes_from(map(tuple, graph.vertices))
    pairs = graph.arcs if isinstance(graph, DirectedGraph) else graph.edges
    result.add_edges_from((tuple(a), tuple(b)) for a, b in sorted(pairs))
    return result


def from_networkx(graph: Any, shape: Shape | None = None) -> Graph:
    """The nodes are (row, column) pairs. If some of the grid's are missing, it is induced."""
    for node in graph.nodes:
        if not (isinstance(node, tuple) and [isinstance(x, Integral) for x in node] == [True] * 2):
            raise BadInput(f"the node {node!r} is not a (row, column) pair")
    cell = {node: Cell(*map(int, node)) for node in graph.nodes}
    pairs = [(cell[a], cell[b]) for a, b in graph.edges()]
    if graph.is_multigraph() and len(set(pairs)) < len(pairs):
        raise BadInput("a grid graph has no parallel edges")
    listed = ListedGraph(set(cell.values()), pairs, graph.is_directed(), graph.graph)
    result = _from_list(listed, shape)
    return result if shape is None else _as_shape(result, shape)


def _from_list(listed: ListedGraph, shape: Shape | None) -> Graph:
    """The grid is the smallest that holds the vertices, unless the attributes give its size."""

    def side(axis: int, key: str) -> int:
        if isinstance(given := listed.attributes.get(key), Integral):
            return int(given)
        if not listed.vertices:
            raise BadInput("the graph has no vertex")
        return max(v[axis] for v in listed.vertices) + 1

    rows, cols = side(0, "rows"), side(1, "cols")
    present = InducedGraph(rows, cols, frozenset(listed.vertices)).present
    induced = listed.attributes.get("induced") or len(present) < rows * cols
    directed = shape is DirectedGraph if listed.directed is None else listed.directed
    return _build(rows, cols, listed.pairs, directed, present if induced else None)


def _build(
    rows: int,
    cols: int,
    pairs: Iterable[Edge] | None,
    directed: bool,
    present: frozenset[Cell] | None,
) -> Graph:
    if present is None:
        return (DirectedGraph if directed else GridGraph)(rows, cols, frozenset(pairs or ()))
    if directed:
        raise BadInput("a directed graph must have every vertex of its grid")
    graph = InducedGraph(rows, cols, present)
    if pairs is not None and (wrong := graph.edges ^ {edge(a, b) for a, b in pairs}):
        a, b = min(wrong)
        fault = "is missing" if (a, b) in graph.edges else "does not join two adjacent vertices"
        raise BadInput(f"a graph that leaves out vertices is induced, but {a} to {b} {fault}")
    return graph


def _as_shape(graph: Graph, shape: Shape) -> Graph:
    """An edgeless graph is also a directed one, and the whole grid is also an induced graph."""
    if isinstance(graph, shape):
        return graph
    rows, cols = graph.rows, graph.cols
    if len(graph.vertices) == rows * cols:
        if not graph.edges and shape is DirectedGraph:
            return DirectedGraph(rows, cols, frozenset())
        if shape is GridGraph and not isinstance(graph, DirectedGraph):
            return GridGraph(rows, cols, graph.edges)
        is_full = isinstance(graph, GridGraph) and len(graph.edges) == len(all_edges(rows, cols))
        if shape is InducedGraph and is_full:
            return InducedGraph(rows, cols, frozenset(graph.vertices))
    names = {value: name for name, value in SHAPES.items()}
    raise BadInput(f"this graph is {names[type(graph)]}, but it must be {names[shape]}")


def _read_drawing(text: str) -> Graph:
    drawn, title = read_drawing(text)
    named = SHAPES.get(title)
    rows, cols = drawn.attributes["rows"], drawn.attributes["cols"]
    induced = drawn.attributes["induced"] or named is InducedGraph
    present = frozenset(drawn.vertices) if induced else None
    graph = _build(rows, cols, drawn.pairs or None, bool(drawn.directed), present)
    return _as_shape(graph, named) if named else graph


def _read_json(text: str) -> Graph:
    data = sources.parsed(text, "this is not the JSON of a graph", parse_float=whole_if_possible)
    if not isinstance(data, dict):
        raise BadInput('a graph is a JSON object with "rows", "cols" and "edges"')
    if "nodes" in data:
        return _from_list(read_node_link(data), None)
    # `codec.dump` writes `arcs` and `present`.
    if "arcs" in data and not data.keys() & {"edges", "directed"}:
        data.update(edges=data.pop("arcs"), directed=True)
    if "present" in data and "vertices" not in data:
        data["vertices"] = data.pop("present")
    keys = ("rows", "cols", "edges", "directed", "vertices")
    if unknown := [key for key in data if key not in keys]:
        raise BadInput(f"unknown key {unknown[0][:20]!r}; a graph has {', '.join(keys)}")

    def field(key: str, shape: Any, form: str, needed: bool = True) -> Any:
        if key not in data and not needed:
            return None
        try:
            return codec.load(shape, data.get(key))
        except BadInput:
            raise BadInput(f'a graph needs "{key}" as {form}') from None

    rows, cols = field("rows", int, "a whole number"), field("cols", int, "a whole number")
    check_size(rows, cols)
    present = field("vertices", frozenset[Cell], "a list of [row, column]", needed=False)
    form = "a list of [[row, column], [row, column]]"
    pairs = field("edges", frozenset[Edge], form, needed=present is None)
    directed = field("directed", bool, "true or false", needed=False)
    return _build(rows, cols, pairs, bool(directed), present)


def whole_if_possible(text: str) -> int | float:
    """Some languages write every number as a float."""
    return int(value) if (value := float(text)).is_integer() else value
