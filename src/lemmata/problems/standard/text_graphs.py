"""Graphs as JSON or in the usual files. A witness calls the vertices what the file calls them."""

from typing import Any

import networkx as nx

from lemmata.formats import graph_files
from lemmata.formats.instances import FILE_NAMES, json_of, reads, witness_from, witness_json
from lemmata.formats.sources import parsed
from lemmata.problems.standard.embedding import embedded
from lemmata.problems.standard.reading import from_object, is_json, plain_witness
from lemmata_checkers.annotations import analyse
from lemmata_checkers.codec import dump, dump_as
from lemmata_checkers.errors import BadInput
from lemmata_checkers.problem import Problem
from lemmata_checkers.problems.graphs import (
    Digraph,
    GraphProblem,
    GraphWithK,
    NumberedGraph,
    PlaneGraph,
    SimpleGraph,
)
from lemmata_checkers.problems.vertices import Colouring


@reads(NumberedGraph)
def read_numbered(text: str, problem: Problem, **given: int) -> Any:
    return _read(text, analyse(problem.instance).origin, given)


@reads(nx.Graph)
def read_networkx(text: str, problem: Problem) -> Any:
    """Its vertices become 0, 1, ..., as they are in every graph that the search makes."""
    shape = analyse(problem.instance).origin
    read = _read(text, Digraph if shape is nx.DiGraph else SimpleGraph, {})
    graph = nx.empty_graph(read.vertices, create_using=shape)
    if read.names:
        graph.graph[FILE_NAMES] = read.names
    graph.add_edges_from(read.edges)
    return graph


def _read(text: str, shape: Any, given: dict[str, int]) -> Any:
    data = parsed(text) if is_json(text) else None
    if isinstance(data, dict) and "nodes" in data:
        inside = data["graph"] if isinstance(data.get("graph"), dict) else {}
        k = {key: x for key, x in (inside | data).items() if key == "k" and shape is GraphWithK}
        data = _numbered(graph_files.from_node_link(data, shape.directed)) | k
    elif not is_json(text):
        data = _numbered(graph_files.from_text(text, shape.directed))
    if not isinstance(data, dict):
        return from_object(shape, data)
    if data.pop("directed", shape.directed) is not shape.directed:
        raise BadInput(f"the graph is {'un' * shape.directed}directed, and this problem's are not")
    if given and data.get("k", given["k"]) != given["k"]:
        raise BadInput(f"it has k = {data['k']!r:.20}, and --k says {given['k']}")
    if shape is GraphWithK and "k" not in data | given:
        raise BadInput("it has no k; give the key `k` in JSON, or --k")
    if shape is PlaneGraph and "around" not in data:
        return embedded(from_object(SimpleGraph, data))
    return from_object(shape, data | given)


def _numbered(graph: Any) -> dict[str, Any]:
    """Vertices that are already the numbers from 0 keep those, and need no names."""
    plain = {str(v): v for v in graph}
    if len(plain) < len(graph):
        raise BadInput("two vertices have the same name")
    numbers = list(map(str, range(len(graph))))
    names = numbers if plain.keys() == set(numbers) else list(plain)
    number = {plain[name]: i for i, name in enumerate(names)}
    edges = [(number[a], number[b]) for a, b in graph.edges]
    return {"vertices": len(graph), "edges": edges, "names": [] if names is numbers else names}


@json_of.register(NumberedGraph)
def graph_json(graph: NumberedGraph, problem: Problem) -> Any:
    written = dump_as(problem.instance, graph)
    return {key: value for key, value in written.items() if key != "names" or value}


@witness_json.register(GraphProblem)
def named_witness(problem: Problem, graph: NumberedGraph, witness: Any) -> Any:
    if not graph.names:
        return dump(witness)
    if isinstance(problem, Colouring):
        return dict(zip(graph.names, witness, strict=False))
    return [graph.names[v] if 0 <= v < graph.vertices else v for v in dump(witness)]


@witness_from.register(GraphProblem)
def numbered_witness(problem: GraphProblem, graph: NumberedGraph, data: Any) -> Any:
    numbers = {graph.name(v): v for v in range(graph.vertices)}

    def number(name: Any) -> int:
        if str(name) not in numbers:
            raise BadInput(f"the witness names {name!r:.40}, which is no vertex")
        return numbers[str(name)]

    numbered = data
    if isinstance(problem, Colouring) and isinstance(data, dict):
        numbered = {str(number(name)): colour for name, colour in data.items()}
    elif not isinstance(problem, Colouring) and isinstance(data, list):
        numbered = list(map(number, data))
    return plain_witness(problem, graph, numbered, typed=data)
