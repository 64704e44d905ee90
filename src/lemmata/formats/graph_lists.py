"""Grid graphs as lists of edges, and as the node-link JSON of networkx."""

import re
from itertools import dropwhile
from typing import Any, NamedTuple

from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import Cell, Edge
from lemmata_spec.ascii.layouts import Line, lines_of

NUMBER = r"-?[0-9]{1,9}(?:\.0*)?"
# Four numbers with punctuation between them. networkx writes an edge's attributes after it.
PAIR = rf"({NUMBER})[\s,;\"']+({NUMBER})"
EDGE = re.compile(
    rf"[\s,;\"'(\[]*{PAIR}([-\s,;\"'()\[\]<>]+?){PAIR}[\"')\]]*(?:[ \t,;]*\{{[^{{}}]*\}})?"
)
# The errors of a spreadsheet, such as #REF!, are no comments.
COMMENT = re.compile(r"#(?![A-Z/0]+[!?]|N/A).*")
PLACES = "a grid graph needs each vertex as a row and a column"


class ListedGraph(NamedTuple):
    """What a text says of a graph, before its shape is settled."""

    vertices: set[Cell]
    pairs: list[Edge]
    directed: bool | None  # None if the text does not say
    attributes: dict[str, Any]


def is_edge_list(text: str) -> bool:
    """A drawing has no digit but 0, except in its title, which is not half of it."""
    rows = [line.text[:200] for line in _lines(text)]
    numeric = [row for row in rows if re.match(r"[\s\"'(\[]*-?[0-9]", row)]
    return len(numeric) * 2 >= len(rows) and any(re.search("[1-9]", row) for row in numeric[-2:])


def read_edge_list(text: str) -> ListedGraph:
    """Rows and columns count from 0, or from 1 if both start there."""
    lines, pairs, arrows = _lines(text), [], set()
    for line in dropwhile(_is_heading, lines):
        at = 0
        while found := EDGE.match(line.text, at):
            a, b, at = _cell(found[1], found[2]), _cell(found[4], found[5]), found.end()
            forward, backward = ">" in found[3], "<" in found[3]
            pairs += [(a, b)] * (forward or not backward) + [(b, a)] * backward
            arrows.add(forward or backward)
        if line.text[at:].strip(" ,;[]()"):
            raise line.fault(f"{PLACES}, and an edge is two of them, as in `0,0 0,1`")
        if len(arrows) > 1:
            raise line.fault("some edges have arrows, and others have none")
    # networkx and most others would write the word in a comment.
    said = set(re.findall(r"\b(?:un)?directed\b", text.lower()))
    if len(said) > 1 or (True in arrows and "undirected" in said):
        raise BadInput("the list says both that it is directed and that it is undirected")
    directed = "undirected" not in said if said or True in arrows else None
    if pairs and {min(v[axis] for pair in pairs for v in pair) for axis in (0, 1)} == {1}:
        pairs = [(Cell(a.row - 1, a.col - 1), Cell(b.row - 1, b.col - 1)) for a, b in pairs]
    return ListedGraph({v for pair in pairs for v in pair}, pairs, directed, {})


def read_node_link(data: dict[str, Any]) -> ListedGraph:
    """A node's id is its place, unless it has `row` and `col`, or `pos`."""
    nodes, links = data["nodes"], [data[key] for key in ("edges", "links") if key in data]
    if len(links) != 1 or not all(map(_is_table, (nodes, links[0]))):
        raise BadInput('node-link JSON has "nodes", and "edges" or "links": two lists of objects')
    at = {repr(node.get("id")): _place(node) for node in nodes}
    if len(set(at.values())) < len(nodes):
        raise BadInput("two nodes have the same id, or the same place")
    try:
        pairs = [(at[repr(link["source"])], at[repr(link["target"])]) for link in links[0]]
    except KeyError:
        raise BadInput('each edge needs a "source" and a "target" among the nodes') from None
    directed, attributes = data.get("directed", False), data.get("graph") or {}
    if type(directed) is not bool or type(attributes) is not dict:
        raise BadInput('"directed" must be true or false, and "graph" an object')
    distinct = {pair if directed else frozenset(pair) for pair in pairs}
    if data.get("multigraph") and len(distinct) < len(pairs):
        raise BadInput("a grid graph has no parallel edges")
    return ListedGraph(set(at.values()), pairs, directed, attributes)


def _is_heading(line: Line) -> bool:
    """A title, or the names of the columns. An edge with a slip in it has numbers of its own."""
    numbers = re.findall(r"(?<![\w.])[0-9]+\b", line.text[:200])
    return bool(re.match(r"\W*[A-Za-z]", line.text)) and len(numbers) < 3


def _is_table(value: object) -> bool:
    return type(value) is list and all(type(item) is dict for item in value)


def _place(node: dict[str, Any]) -> Cell:
    for place in [node.get("row"), node.get("col")], node.get("id"), node.get("pos"):
        if isinstance(place, str) and (found := re.fullmatch(rf"[(\[]?{PAIR}[)\]]?", place)):
            return _cell(*found.groups())
        if isinstance(place, list) and [type(x) for x in place] == [int, int]:
            return Cell(*place)
    raise BadInput(f'the node {node.get("id")!r:.30} has no place; {PLACES}, as its "id" or "pos"')


def _cell(row: str, col: str) -> Cell:
    return Cell(int(float(row)), int(float(col)))


def _lines(text: str) -> list[Line]:
    lines = (line._replace(text=COMMENT.sub("", line.text)) for line in lines_of(text))
    return [line for line in lines if line.text.strip(" ,;[]")]
