"""Every solution of some constraints extends to a model of their clauses, and nothing else does."""

import random
from itertools import combinations, product

import networkx as nx
import pytest
from hypothesis import given, settings, strategies as st

from lemmata.solving import completeness, witnesses
from lemmata.solving.sat import Solver
from lemmata_checkers.certificates import check_complete
from lemmata_checkers.constraints import (
    Acyclic,
    All,
    AnyOf,
    Connected,
    Count,
    Is,
    Not,
    Some,
    Sum,
    System,
    Table,
    Variables,
)
from lemmata_checkers.constraints.system import SystemEncoding
from lemmata_checkers.errors import Rejected
from lemmata_checkers.problem import Problem
from lemmata_checkers.witness import key

STATED = Problem("stated", list, constraints=lambda statement: statement)
DECLARED = [Variables([*"ab", 0, 1]), Variables([(0, 1)], "xyz"), Variables([7], [2])]
atoms = st.sampled_from(
    [*"ab", 0, 1, Is((0, 1), "x"), Is((0, 1), "y", "z"), Is(7, 2), Is("a", 5), True, False]
)
conditions = st.recursive(
    atoms,
    lambda inner: inner.map(Not) | st.lists(inner, max_size=3).map(All) | st.lists(inner).map(Some),
    max_leaves=3,
)
when = st.just(True) | conditions
bound = st.integers(-2, 14)
nodes = st.none() | st.fixed_dictionaries(dict.fromkeys(range(4), when))
edges = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3), when), max_size=6)
weights = st.lists(st.tuples(conditions, st.integers(-9, 40)), max_size=6)
rows = st.sets(st.tuples(st.integers(0, 1), st.sampled_from("xyz")))
constraints = st.one_of(
    st.builds(Count, st.lists(conditions, max_size=4), st.integers(0, 3), when=when),
    st.builds(Count, st.lists(atoms, max_size=16), at_least=bound, at_most=st.none() | bound),
    st.builds(Sum, weights, at_least=st.none() | bound, at_most=st.integers(-9, 60), when=when),
    st.builds(AnyOf, st.lists(conditions, max_size=3), when=when),
    st.builds(Table, st.just(["b", (0, 1)]), rows, when=when),
    st.builds(Connected, edges, nodes),
    st.builds(Acyclic, edges, nodes, directed=st.booleans()),
)


def by_brute_force(system):
    every = (dict(zip(system.ranges, x, strict=True)) for x in product(*system.ranges.values()))
    return [values for values in every if not system.violations(values)]


def accepted_cuts(view, chance):
    for _ in range(30):
        numbers = [chance.randrange(3), *(chance.randrange(6) for _ in range(chance.randrange(5)))]
        try:
            yield view.cut(numbers)
        except Rejected:
            continue


@settings(max_examples=250)
@given(st.lists(constraints, min_size=1, max_size=3))
def test_the_clauses_and_any_accepted_cuts_allow_just_the_solutions(rules):
    statement = [*DECLARED, *rules]
    system = System.of(statement)
    solutions = by_brute_force(system)
    view = SystemEncoding(system)
    with Solver([*view.clauses, *accepted_cuts(view, random.Random(0))]) as solver:
        for values in solutions:
            assert solver.satisfiable([view.choices(v)[values[v]] for v in system.ranges])
    expected = set(map(key, solutions))
    for found in list(witnesses(STATED, statement)), list(system.solutions()):
        assert (len(found), set(map(key, found))) == (len(expected), expected)
    check_complete(STATED, statement, solutions, completeness(STATED, statement, solutions))


@pytest.mark.parametrize("weights", [[1] * 13, [2, 1, 3, 1, 1, 2, 4], [5, 90, 33, -17, 64, 7, 7]])
def test_every_bound_on_a_sum_admits_exactly_the_right_values(weights):
    chance = random.Random(0)
    samples = [[int(chance.random() < p / 20) for _ in weights] for p in range(21) for _ in "ab"]
    totals = [sum(w * x for w, x in zip(weights, row, strict=True)) for row in samples]
    for limit, side in product({t + d for t in totals for d in (0, 1)}, ("at_least", "at_most")):
        rule = Sum(enumerate(weights), **{side: limit})
        view = SystemEncoding(System.of([Variables(range(len(weights))), rule]))
        with Solver(view.clauses) as solver:
            for row, total in zip(samples, totals, strict=True):
                expected = total >= limit if side == "at_least" else total <= limit
                assert rule.holds(dict(enumerate(row))) == expected
                assumed = [view.choices(i)[x] for i, x in enumerate(row)]
                assert solver.satisfiable(assumed) == expected


def test_the_global_rules_agree_with_networkx_on_every_small_graph():
    pairs, arcs = list(combinations(range(4), 2)), list(product(range(3), repeat=2))
    for on in product((0, 1), repeat=6):
        values, graph = dict(zip(pairs, on, strict=True)), nx.empty_graph(4)
        graph.add_edges_from(pair for pair in pairs if values[pair])
        assert Connected({e: e for e in pairs}, range(4)).holds(values) == nx.is_connected(graph)
        pieces = sum(len(part) > 1 for part in nx.connected_components(graph))
        assert Connected({e: e for e in pairs}).holds(values) == (pieces <= 1)
        assert Acyclic({e: e for e in pairs}).holds(values) == nx.is_forest(graph)
    for on in product((0, 1), repeat=9):
        values = dict(zip(arcs, on, strict=True))
        expected = nx.is_directed_acyclic_graph(nx.DiGraph([arc for arc in arcs if values[arc]]))
        assert Acyclic({e: e for e in arcs}, directed=True).holds(values) == expected


@pytest.mark.parametrize(
    "cut",
    [
        *([], [2, 0, 1], [-1, 0, 1], [0, 0], [0, 0, 0], [0, 0, 1, 0], [0, 0, 3], [0, -1, 0]),
        *([1], [1, 0, 1], [1, 0, 0], [1, 0, 1, 3], [1, 0, 1, -1]),
    ],
)
def test_a_cut_that_the_rule_does_not_imply_is_rejected(cut):
    triangle = {(0, 1): "a", (1, 2): "b", (2, 0): "c"}
    view = SystemEncoding(System.of([Variables("abc"), Connected(triangle), Acyclic(triangle)]))
    assert view.cut([0, 0, 1]) and len(view.cut([1, 0, 1, 2])) == 3
    with pytest.raises(Rejected):
        view.cut(cut)
