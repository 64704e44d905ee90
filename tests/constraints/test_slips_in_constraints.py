"""A slip that would give a wrong count is refused, and a rule that only looks like one is not."""

import networkx as nx
import pytest

from lemmata import (
    Acyclic,
    All,
    AnyOf,
    BadInput,
    Cell,
    Connected,
    Count,
    Is,
    Not,
    Some,
    Sum,
    Table,
    Variables,
)
from lemmata_checkers.constraints import System

COLOURS, NUMBERS = Variables("ab", ("red", "blue")), Variables("xy", (1, 2, 3))


def solutions(*statement):
    return len(list(System.of(statement).solutions()))


@pytest.mark.parametrize(
    "rule",
    [
        Count([Is("a", "Red")], 0),
        AnyOf([Is("a", "red", "bleu")]),
        AnyOf([Is("a", ("red", "blue"))]),
        AnyOf([Not(All([Is("a", None)]))]),
        AnyOf([], when=Is("x", "1")),
        Sum({Is("x", range(2)): 1}, 1),
        Table("xy", ["12", "23"]),
        Table("ab", [("red", "blue"), ("red", "green")]),
        Table("x", lambda x: True, when=Is("a", "Red")),
        Connected({(0, 1): Is("a", "Red")}),
    ],
)
def test_a_value_unlike_all_that_are_declared_is_refused(rule):
    with pytest.raises(BadInput, match=r"names the value .* which no Variables"):
        solutions(COLOURS, NUMBERS, rule)


@pytest.mark.parametrize(
    ("statement", "count"),
    [
        ([COLOURS, Variables("c", ["red"]), Count([Is(v, "blue") for v in "abc"], 2)], 1),
        ([COLOURS, Variables([], ["green"]), Count([Is("a", "green")], 0)], 4),
        ([NUMBERS, Table("xy", [(i, i + 1) for i in (1, 2, 3)])], 2),
        ([Variables("p", [Cell(0, 0)]), Count([Is("p", (0, -1))], 0)], 1),
        ([Variables("p", []), AnyOf([Is("p", 0)])], 0),
        ([NUMBERS, AnyOf([Is("x", "-")], when=False), Table("x", ["-"], when=False)], 9),
    ],
)
def test_a_value_that_is_only_out_of_range_is_never_taken(statement, count):
    assert solutions(*statement) == count


def used_up():
    names = (name for name in "ab")
    Count(names, at_most=1)
    return names


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        *(
            (lambda make=make: make({"a": 0}), "not a mapping")
            for make in (AnyOf, All, Some, lambda weights: Count(weights, 1))
        ),
        (lambda: Table("ab", {(0, 1): True, (1, 1): False}), "not a mapping"),
        (lambda: Table([0, 1], [{0: 1, 1: 0}]), "in order"),
        (lambda: Table("ab", [{0, 1}]), "in order"),
        (lambda: Is("a", [0, 1]), "not a list"),
        (lambda: AnyOf([["a", "b"]]), "is no condition"),
        (lambda: Connected(nx.path_graph(2).edges(data=True)), "is no condition"),
        (lambda: Connected(nx.grid_2d_graph(2, 2)), "not the graph itself"),
        (lambda: Connected({(0, 1, 2): "a"}), "two nodes"),
        (lambda: AnyOf(used_up()), "used up"),
        (lambda: Sum(used_up(), 0), "used up"),
        (lambda: Table("a", used_up()), "used up"),
        (lambda: Acyclic(used_up()), "used up"),
        (lambda: Variables("c", used_up()), "used up"),
    ],
)
def test_an_argument_that_would_be_misread_is_refused(make, cause):
    with pytest.raises(TypeError, match=cause):
        solutions(Variables("ab"), make())


def test_a_constraint_that_a_generator_returns_is_not_dropped():
    def statement(last):
        yield Variables("a")
        return last

    assert System.of(statement([])).ranges
    with pytest.raises(BadInput, match="yield that too"):
        System.of(statement(AnyOf("a")))


def test_the_views_of_a_networkx_graph_are_lists():
    path, doubled = nx.path_graph(3), nx.MultiGraph([(0, 1), (0, 1)])
    assert solutions(Variables(path), Connected(path.edges, {v: v for v in path})) == 7
    assert solutions(Variables(path.edges), Connected({e: e for e in path.edges}, path.nodes)) == 1
    assert solutions(Variables(path), AnyOf(path[1]), Count(path.nodes, 1)) == 2
    assert solutions(Acyclic(doubled.edges, doubled.nodes)) == 0
