import json
import typing
from collections.abc import Mapping

import networkx as nx
import pytest

from lemmata import (
    REMEMBERED_LENGTH,
    BadInput,
    Board,
    Cell,
    DirectedGraph,
    GridGraph,
    InducedGraph,
    Natural,
    Side,
    Slant,
    Square,
)
from lemmata_checkers.annotations import Build, analyse, is_mutable
from lemmata_checkers.codec import certificate, dump, load
from lemmata_checkers.graphs import Graph
from lemmata_checkers.puzzle import Puzzle

PAIR = ((0, 1), (0, 0))
BOARD = Board(REMEMBERED_LENGTH, [[Square(".", 12), Square("#")]], [PAIR])


@pytest.mark.parametrize(
    ("shape", "value"),
    [
        (Graph, GridGraph(1, 2, [PAIR])),
        (Graph, DirectedGraph(1, 2, [PAIR])),
        (Graph, InducedGraph(1, 2, PAIR)),
        (Puzzle, BOARD),
        (Puzzle, Slant(10**9, 2, {(5, 1): 3})),
        (frozenset[Side], frozenset(Side)),
        (tuple[Natural, bool, str | None], (3, True, None)),
    ],
)
def test_a_value_survives_json(shape, value):
    assert load(shape, json.loads(json.dumps(dump(value)))) == value


def test_equal_sets_are_stored_alike_and_in_order():
    assert dump(frozenset([Cell(10, 0), Cell(9, 5), Cell(9, -1)])) == [[9, -1], [9, 5], [10, 0]]
    assert dump(frozenset([Square(".", 2), Square(".")])) == [[".", None], [".", 2]]


def test_a_certificate_names_its_format_and_version():
    assert certificate("solution", at=Cell(1, 2)) == {
        "format": "lemmata-certificate",
        "version": 1,
        "type": "solution",
        "at": [1, 2],
    }


@pytest.mark.parametrize(
    ("shape", "data", "cause"),
    [
        (int, True, "expected int, not bool"),
        (int, 1.0, "expected int, not float"),
        (Cell, [1, 2, 3], "list of 2 items"),
        (Cell, "12", "expected list"),
        (Side, "X", "unknown Side"),
        (Side, ["N"], "unknown Side"),
        (Mapping[int, int], [[1, 2], [1, 3]], "given twice"),
        (GridGraph, {"rows": 1, "cols": 1}, "keys rows, cols, edges"),
        (GridGraph, {"rows": 1, "cols": 1, "edges": [], "more": 0}, "keys rows, cols, edges"),
        (GridGraph, {"rows": 1, "cols": 1, "edges": [[[0, 0], [0, 1]]]}, "not an edge"),
        (Board, dump(BOARD) | {"kind": "os.system"}, "unknown kind of puzzle"),
        (nx.Graph, {"vertices": -1, "edges": []}, "from 0 to 1,000,000 vertices"),
        (nx.Graph, {"vertices": 2, "edges": [[0, 2]]}, "names no vertex"),
        (nx.Graph, [], "keys vertices, edges"),
        (int | None, "x", "expected int, not str; or expected NoneType"),
    ],
)
def test_data_of_another_shape_is_refused(shape, data, cause):
    with pytest.raises(BadInput, match=cause):
        load(shape, data)


@pytest.mark.parametrize(
    "graph",
    [
        nx.Graph([("a", "b")]),
        nx.Graph([(0, 1, {"weight": 2})]),
        nx.Graph([(1, 0)]),
        nx.path_graph(2),
    ],
)
def test_a_graph_keeps_its_names_its_order_and_its_attributes(graph):
    again = load(nx.Graph, dump(graph))
    assert nx.utils.graphs_equal(again, graph) and list(again) == list(graph)


def test_a_type_is_mutable_if_any_part_of_it_is():
    assert all(map(is_mutable, (list[int], tuple[set[int], int], dict[int, int], nx.Graph)))
    assert not any(map(is_mutable, (int, tuple[int, ...], frozenset[str])))


@pytest.mark.parametrize("annotation", [typing.Tuple, tuple[bool, *tuple[bool, ...]]])  # noqa: UP006
def test_a_tuple_of_unknown_length_is_not_taken_for_one_of_a_fixed_length(annotation):
    assert analyse(annotation) == analyse(tuple)
    assert analyse(tuple[()]).build is Build.TUPLE
