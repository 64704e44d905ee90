"""A problem that is stated by constraints, by candidates, or both ways."""

import json
from dataclasses import dataclass, field
from itertools import combinations, permutations, product

import pytest

from lemmata.solving import completeness, witnesses
from lemmata_checkers.certificates import BY_CANDIDATES, check_complete, load_witnesses
from lemmata_checkers.codec import dump
from lemmata_checkers.constraints import AnyOf, Connected, Count, Is, Sum, Table, Variables
from lemmata_checkers.errors import BadInput, Rejected
from lemmata_checkers.grid import Cell
from lemmata_checkers.problem import Problem


def halves(x):
    yield Variables(range(len(x)))
    yield Sum({i: 2 * length for i, length in enumerate(x)}, sum(x), rule="half")


def colouring(edges):
    yield Variables([("v", i) for i in range(4)], ["red", "green", "blue"])
    for a, b in edges:
        yield Table([("v", a), ("v", b)], lambda x, y: x != y, rule="proper")


def rows(x):
    return product((0, 1), repeat=len(x))


def subsets(x):
    return (frozenset(c) for k in range(len(x) + 1) for c in combinations(range(len(x)), k))


def is_half(x, w):
    return 2 * sum(x[i] for i in range(len(x)) if w[i]) == sum(x)


class Tours(Problem):
    witness = frozenset[tuple[int, int]]

    def __init__(self):
        self.name = self.title = "tours"

    def constraints(self, n):
        edges = list(combinations(range(n), 2))
        yield Variables(edges)
        yield from (Count([e for e in edges if v in e], 2) for v in range(n))
        yield Connected({e: e for e in edges}, range(n))

    def values_of(self, n, tour):
        return dict.fromkeys(combinations(range(n), 2), 0) | dict.fromkeys(tour, 1)

    def witness_of(self, n, values):
        return frozenset(edge for edge, used in values.items() if used)


SHARE, JOBS = Problem("share", tuple, constraints=halves), (3, 1, 1, 2, 2, 1)
CASES = [
    (SHARE, JOBS, 10, dict),
    (SHARE, (), 1, dict),
    (Problem("colour", tuple, constraints=colouring), [(0, 1), (1, 2), (2, 0), (2, 3)], 12, dict),
    (Problem("share", tuple, constraints=halves, valid=is_half), JOBS, 10, dict),
    (Problem("share", tuple, constraints=halves, candidates=rows, valid=is_half), JOBS, 10, tuple),
    (
        Problem(
            "share",
            tuple,
            constraints=halves,
            candidates=subsets,
            valid=lambda x, w: 2 * sum(x[i] for i in w) == sum(x),
        ),
        JOBS,
        10,
        frozenset,
    ),
    (Tours(), 6, 60, frozenset),
]


@pytest.mark.parametrize(("problem", "instance", "count", "form"), CASES)
def test_the_witnesses_are_listed_stored_and_certified(problem, instance, count, form):
    found = list(witnesses(problem, instance))
    assert (len(found), {type(w) for w in found}) == (count, {form})
    assert len(list(problem.witnesses(instance))) == count
    stored, evidence = json.loads(json.dumps([dump(found), completeness(problem, instance, found)]))
    loaded = load_witnesses(problem, instance, stored)
    assert list(loaded) == found
    check_complete(problem, instance, loaded, evidence)
    with pytest.raises(Rejected):
        check_complete(problem, instance, loaded[1:], evidence)


def test_a_sum_of_large_numbers_is_solved():
    lengths = [10**12 + 3**k for k in range(12)]
    x = (*lengths, sum(lengths[:9]) - sum(lengths[9:]))
    assert [w[0] + w[12] for w in witnesses(SHARE, x)] == [1, 1]


def test_constraints_alone_give_messages():
    def told(witness):
        return [(fault.rule, fault.message) for fault in SHARE.violations((1, 1), witness)]

    assert told({0: 1, 1: 0}) == []
    assert told({0: 1, 1: 1}) == [("half", "the sum is 4, and must be 2: 0; 1")]
    assert told({0: 1}) == [("values", "these variables have no value: 1")]
    assert told({0: 1, 1: 0, 2: 0}) == [("values", "these are no variables: 2")]
    assert told({0: 1, 1: 7}) == [("values", "these variables are out of range: 1")]
    assert told((1, 0)) == [("values", "it is no mapping from variables to values")]


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ({"constraints": lambda x: [*halves(x), AnyOf([0])]}, "only the constraints reject"),
        ({"constraints": lambda x: [Variables(range(len(x)))]}, "only the constraints accept"),
        ({"candidates": lambda x: list(rows(x))[:32]}, "not among the candidates"),
        ({"candidates": lambda x: permutations(range(6)), "valid": lambda x, w: True}, "range"),
    ],
)
def test_two_statements_that_disagree_are_refused(statement, cause):
    both = {"constraints": halves, "candidates": rows, "valid": is_half} | statement
    with pytest.raises(BadInput, match=f"two statements of share disagree.*{cause}"):
        list(witnesses(Problem("share", tuple, **both), JOBS))


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        (None, "returned nothing"),
        ([True], "neither Variables nor a constraint"),
        ([Variables("a"), AnyOf("ab")], "names 'b', which no Variables"),
        ([Variables("a"), AnyOf([Is("b", 1)])], "names 'b'"),
        ([Variables("a"), Variables("a", range(3))], "two ranges"),
        ([Variables("a", range(3)), Count("a", 1)], "write Is"),
    ],
)
def test_a_slip_in_the_constraints_is_named(statement, cause):
    with pytest.raises(BadInput, match=cause):
        list(witnesses(Problem("slip", int, constraints=lambda x: statement), 0))


@pytest.mark.parametrize(
    "make",
    [
        lambda: Count(["a"]),
        lambda: Count(["a"], 1, at_most=2),
        lambda: Count(["a"], 0.5),
        lambda: Count(Cell(0, 1), 1),
        lambda: Table("ab", [(0, 1, 1)]),
        lambda: Connected([(0, 1)], [0]),
        lambda: Is("a", 1) and Is("b", 1),
        lambda: Problem("p", int),
        lambda: Problem("p", int, candidates=rows),
        lambda: Problem("p", int, valid=is_half),
    ],
)
def test_a_senseless_statement_is_refused_at_once(make):
    with pytest.raises(TypeError):
        make()


@pytest.mark.parametrize(
    "stored", [[[0, 1]], [[0, 1], [0, 0]], [[0, 1], [2, 0]], [[0, 1], [1, 2]], [0, 1], "01"]
)
def test_a_stored_witness_must_give_each_variable_a_declared_value(stored):
    with pytest.raises((BadInput, Rejected)):
        load_witnesses(SHARE, (1, 1), [stored])


@dataclass(frozen=True)
class Take:
    item: int
    note: str = field(default="", compare=False)


@dataclass(frozen=True)
class Skip:
    item: int
    note: str = ""


def test_witnesses_of_two_classes_differ_even_if_their_fields_are_alike():
    moves = [Take(0), Take(0, "again"), Skip(0)]
    problem = Problem("moves", int, candidates=lambda x: moves, valid=lambda x, w: True)
    found = tuple(problem.witnesses(0))
    assert found == (Take(0), Skip(0)) == load_witnesses(problem, 0, dump(found))
    with pytest.raises(Rejected, match="not listed"):
        check_complete(problem, 0, found[:1], BY_CANDIDATES)
    with pytest.raises(Rejected, match="listed twice"):
        load_witnesses(problem, 0, dump([Skip(0)] * 3))
