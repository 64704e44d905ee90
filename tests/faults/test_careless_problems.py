"""Problems and maps as users write them. Each gets its right verdict or a refusal."""

from dataclasses import dataclass, replace
from itertools import combinations, permutations, product
from typing import Annotated

import networkx as nx
import numpy
import pytest

from lemmata import (
    BadInput,
    Count,
    Domain,
    Problem,
    Reduction,
    Variables,
    Violation,
    derived,
    fuzz,
    witnesses,
)

Small = Annotated[int, range(1, 4)]


def bits(n):
    return product((0, 1), repeat=n)


def one_bit(n):
    return [Variables(range(n)), Count(range(n), exactly=1)]


ONE = Problem("one", Small, candidates=bits, valid=lambda n, w: sum(w) == 1)
SAME = Reduction("same", ONE, int, target=ONE)


def fuzzed(reduction):
    return fuzz(reduction, effort="quick", jobs=1, engines="exhaustive")


def subclass(**methods):
    stated = {"name": "sub", "title": "sub", "instance": Small, "__init__": lambda self: None}
    return type("Sub", (Problem,), stated | {"candidates": lambda self, n: bits(n)} | methods)()


def yielding(self, n, chosen):
    if sum(chosen) != 1:
        yield Violation("one", "it should have one bit")


def test_a_subclass_may_yield_its_violations():
    problem = subclass(violations=yielding)
    assert len(list(witnesses(problem, 3))) == 3
    assert fuzzed(replace(SAME, target=problem)).ok


@pytest.mark.parametrize("answer", [None, True, False, ["wrong"]])
def test_a_subclass_that_gives_no_violations_is_refused(answer):
    with pytest.raises(BadInput, match="should give a Violation"):
        list(witnesses(subclass(violations=lambda *_: answer), 2))


def test_a_forgotten_return_in_admits_excludes_no_instance():
    problem = subclass(violations=yielding, admits=lambda self, n: n < 2 or None)
    assert "returned NoneType" in fuzzed(Reduction("r", problem, lambda _: 1, target=ONE)).error


def test_a_method_valid_is_not_ignored():
    with pytest.raises(TypeError, match="in `violations`"):
        subclass(valid=lambda *_: False)


def in_every_order(graph):
    return map(nx.Graph, map(list, permutations(graph.edges, len(graph) - 1)))


def refilled(graph):
    tree = nx.Graph()
    for edges in combinations(graph.edges, len(graph) - 1):
        tree.clear()
        tree.add_edges_from(edges)
        yield tree


@pytest.mark.parametrize("candidates", [in_every_order, refilled])
def test_witnesses_that_are_graphs_are_compared_by_their_edges(candidates):
    trees = Problem("trees", nx.Graph, candidates=candidates, valid=lambda _, t: nx.is_tree(t))
    found = list(witnesses(trees, nx.cycle_graph(3)))
    assert len(found) == len({frozenset(map(frozenset, tree.edges)) for tree in found}) == 3


@pytest.mark.parametrize("make", [lambda _: object(), iter, numpy.array])
def test_a_witness_that_cannot_be_compared_is_refused(make):
    problem = Problem("p", Small, candidates=lambda n: map(make, bits(n)), valid=lambda *_: True)
    with pytest.raises(BadInput, match="cannot be compared"):
        list(witnesses(problem, 2))


def test_an_instance_whose_parts_a_copy_would_lose_is_refused():
    @dataclass(eq=False)
    class Job:
        length: int

    problem = Problem("p", list[Job], candidates=iter, valid=lambda jobs, job: job in jobs)
    with pytest.raises(BadInput, match="eq=False"):
        list(witnesses(problem, [Job(1)]))


@pytest.mark.parametrize(
    "spell",
    [list, iter, lambda w: dict(enumerate(w)), lambda w: {i for i, bit in enumerate(w) if bit}],
    ids=["list", "iterator", "dict", "set"],
)
def test_a_map_may_give_any_spelling_that_the_constraints_take(spell):
    both = Problem("both", Small, constraints=one_bit, candidates=bits, valid=ONE._valid)
    maps = {"forward": lambda _, w: spell(w), "back": lambda _, w: spell(w)}
    assert fuzzed(Reduction("spelled", both, int, "bijection", **maps, target=both)).ok


def test_another_spelling_of_a_candidate_refutes_no_bijection():
    sets = Problem("sets", Small, candidates=lambda n: [{0, n}], valid=lambda _, w: len(w) == 2)
    maps = {"forward": lambda _, w: w, "back": lambda _, w: sorted(w)}
    result = fuzzed(Reduction("sorted", sets, int, "bijection", **maps, target=sets))
    assert (result.verdict, "not among its candidates" in result.error) == ("unknown", True)


@pytest.mark.parametrize("field", ["build", "size", "source", "target"])
def test_a_change_to_a_chain_that_its_links_would_not_see_is_refused(field):
    changed = ONE.where(bool) if field in ("source", "target") else lambda n: n + 1
    assert replace(SAME.then(SAME), name="renamed", promise="solvability").links
    with pytest.raises(TypeError, match="link by link"):
        replace(SAME.then(SAME), **{field: changed})


@pytest.mark.parametrize("bound", [float("nan"), True])
def test_a_bound_on_size_that_is_no_number_is_refused(bound):
    sized = Problem("sized", Small, candidates=bits, valid=ONE._valid, size=int)
    assert "not a number" in fuzzed(replace(SAME, size=lambda _: bound, target=sized)).error


def test_a_certificate_is_not_replayed_against_another_problem_of_its_name(run, tmp_path):
    stated = "Problem('p', int, candidates=range, valid=lambda n, w: {})"
    text = f"from lemmata import *\nOLD = {stated.format('w > 0')}\nNEW = {stated.format(True)}"
    (file := tmp_path / "twins.py").write_text(text)
    (instance := tmp_path / "three.json").write_text("3")
    certificate = tmp_path / "c.json"
    run("count", instance, "--problem", f"{file}:OLD", "--certificate", certificate)
    ran = run("verify", certificate, "--file", file)
    assert (ran.status, "two different problems are called p" in ran.err) == (2, True)


def test_an_empty_iterator_of_premises_is_refused():
    with pytest.raises(TypeError, match="needs premises"):
        derived("mine/theorem", "It follows.", uses=iter([]))


def test_a_bound_says_where_a_domain_inside_the_instances_ends():
    class Short(Domain):
        largest = 2

        def of_size(self, size):
            return [size]

    shape = list[Annotated[int, Short()]]
    lists = Problem("lists", shape, candidates=lambda _: [0], valid=lambda *_: True)
    result = fuzzed(Reduction("same", lists, list, target=lists))
    assert all("among those up to size 2" in said for said in (result.reason, result.coverage[0]))
