"""A graph with forced edges as text: a graph's JSON with "forced", or any plain graph."""

import json
import re
from contextlib import suppress
from typing import Any

from lemmata.formats.graphs import graph_to_json, read_graph, whole_if_possible
from lemmata.formats.instances import json_of, reader
from lemmata.formats.sources import parsed
from lemmata_checkers.codec import dump, load
from lemmata_checkers.errors import BadInput
from lemmata_checkers.graphs import GridGraph
from lemmata_checkers.grid import Edge
from lemmata_checkers.problem import Problem
from lemmata_spec.ascii.saved import unfenced
from lemmata_spec.forced_edges import ForcedGraph, side_ends


@json_of.register
def _json(instance: ForcedGraph, problem: Problem) -> dict[str, Any]:
    return graph_to_json(instance.graph) | {"forced": dump(instance.forced)}


def _read(text: str, problem: Problem) -> ForcedGraph:
    """Where none is given, a side edge to a vertex of degree 2 is taken: every cycle uses it."""
    data, forced = None, {}
    with suppress(BadInput):  # `read_graph` names what is wrong with it
        bare = re.sub(r"(?m)^//.*", "", unfenced(text, "graph"))
        data = parsed(bare, parse_float=whole_if_possible)
    if isinstance(data, dict) and "forced" in data:
        try:
            pairs = load(frozenset[Edge], data.pop("forced"))
        except BadInput:
            raise BadInput('"forced" is a list of [[row, column], [row, column]]') from None
        if len(forced := dict(pairs)) < len(pairs):
            raise BadInput("a vertex has two forced edges; give it one")
        text = json.dumps(data)
    read = read_graph(text, GridGraph)
    graph = GridGraph(read.rows, read.cols, read.edges)
    for vertex in (v for v in graph.vertices if graph.degree(v) == 3 and v not in forced):
        end = next((v for v in side_ends(graph, vertex) if graph.degree(v) <= 2), None)
        if end is None:
            raise BadInput(
                f"the vertex {vertex} has no side edge to a vertex of degree 2; give the graph as "
                'JSON, and name its forced edge in "forced", as [vertex, far end]'
            )
        forced[vertex] = end
    return ForcedGraph(graph, frozenset(forced.items()))


reader.register(ForcedGraph, _read)
