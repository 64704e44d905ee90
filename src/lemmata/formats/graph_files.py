"""Any graph, from graph6, an edge list, DIMACS or node-link JSON. networkx reads them."""

import re
from typing import Any

import networkx as nx

from lemmata.formats import dimacs
from lemmata.formats.graph_lists import COMMENT
from lemmata_checkers.errors import BadInput
from lemmata_checkers.problems.base import how_many

_GRAPH6 = re.compile(r"(>>(graph|sparse)6<<)?:?[?-~]+")
_HEADINGS = ["source", "target"], ["from", "to"]
_BETWEEN = re.compile(r"""->|--|(?<=\w)-(?=\w)|[,;:\s"()\[\]{}]""")
_QUOTED = re.compile(r"(?<![\w'])'([^']*)'")  # as against a prime, which is part of a name
_NAME = re.compile(r"[-~¬]?[\w.]+'*")
_NUMBER = re.compile(r"-?[0-9]{1,18}")


def from_text(text: str, directed: bool) -> Any:
    """A graph of networkx. Its vertices keep their names, and numbers come in order."""
    lines = [line for line in (COMMENT.sub("", x).strip() for x in text.splitlines()) if line]
    graph = nx.DiGraph() if directed else nx.Graph()
    if (dimacs_format := dimacs.format_of(text)) == "cnf":
        raise BadInput("it holds a formula, and a graph is wanted")
    if dimacs_format:
        vertices, edges = dimacs.read_edges(text)
        graph.add_nodes_from(vertices)
        graph.add_edges_from(edges)
    elif lines and all(map(_GRAPH6.fullmatch, lines)):
        return _graph6(lines, directed)
    else:
        if not directed and any("->" in line for line in lines):
            raise BadInput("the graph is directed, and this problem's graphs are not")
        rows = _rows(lines)
        names = list(dict.fromkeys(name for row in rows for name in row))
        graph.add_nodes_from(sorted(names, key=int) if _numeric(names) else names)
        graph.update(nx.parse_edgelist(map(" ".join, rows), create_using=type(graph), data=False))
    return graph


def from_node_link(data: dict[str, Any], directed: bool) -> Any:
    if data.get("directed", directed) is not directed:
        raise BadInput(f"the graph is {'un' * directed}directed, and this problem's graphs are not")
    links = data.get("links", data.get("edges"))
    try:
        nodes = [node if isinstance(node, dict) else {"id": node} for node in data["nodes"]]
        # The key for the edges has changed between releases of networkx.
        plain = {"nodes": nodes, "links": links, "edges": links}
        graph = nx.node_link_graph(plain, directed=directed, multigraph=False)
    except (KeyError, TypeError, AttributeError, ValueError, nx.NetworkXError):
        cure = "`nodes`, each with an `id`, and `links`, each with a `source` and a `target`"
        raise BadInput(f"node-link JSON needs {cure}") from None
    if len(graph) != len(nodes):
        raise BadInput("a link ends at no listed node, or a node is listed twice")
    return graph


def _graph6(lines: list[str], directed: bool) -> Any:
    if directed:
        raise BadInput("graph6 holds an undirected graph, and this problem's graphs are directed")
    if len(lines) > 1:
        raise BadInput(f"it has {len(lines):,} lines of graph6 or single words; give one graph")
    code = re.sub("^>>.*?<<", "", lines[0]).encode()
    try:
        sizes = [byte - 63 for byte in code.removeprefix(b":")[:8]]
        how_many(nx.readwrite.graph6.data_to_n(sizes)[0], "vertices")
        read = nx.from_sparse6_bytes if code.startswith(b":") else nx.from_graph6_bytes
        return nx.Graph(read(code))
    except (nx.NetworkXError, IndexError) as error:
        raise BadInput(f"it is no edge list, and no graph6 either: {error}") from None


def _rows(lines: list[str]) -> list[list[str]]:
    """Two names make an edge, and one a vertex."""
    split = (_BETWEEN.split(_QUOTED.sub(r" \1 ", line)) for line in lines)
    rows = [row for words in split if (row := list(filter(None, words)))]
    rows = _without_heading(rows) if rows else []
    for name in (name for row in rows for name in row if not _NAME.fullmatch(name)):
        raise BadInput(f"{name[:40]!r} is no name of a vertex; use letters, digits, _ and .")
    for row in (row for row in rows if len(row) > 2):
        raise BadInput(f"the line {' '.join(row)[:40]!r} is not the two ends of an edge")
    if not rows:
        raise BadInput("it holds no graph")
    return rows


def _without_heading(rows: list[list[str]]) -> list[list[str]]:
    """A first line that could be a heading as well as an edge is refused."""
    top, rest = rows[0], rows[1:]
    columns, later = [name.lower() for name in top], {name for row in rest for name in row}
    words_above_numbers = bool(later) and _numeric([*later]) and not _numeric(top[:1])
    if columns[::-1] in _HEADINGS:
        return [row[::-1] for row in rest]
    if columns in _HEADINGS or (words_above_numbers and (later.isdisjoint(top) or len(top) > 2)):
        return rest
    counts_vertices = top == [str(len(later))]
    counts_both = top[1:] == [str(len(rest))] and _numeric(top) and int(top[0]) >= len(later) > 0
    stands_apart = len(rest) > 1 and len(top) <= 2 and later.isdisjoint(top) and not _numeric(top)
    if words_above_numbers or counts_vertices or counts_both or stands_apart:
        cure = "if so remove it, and otherwise move it down"
        raise BadInput(f"the first line, {' '.join(top)[:40]!r}, may be a heading; {cure}")
    return rows


def _numeric(names: list[str]) -> bool:
    return all(map(_NUMBER.fullmatch, names))
