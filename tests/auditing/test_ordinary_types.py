"""Claims over ordinary types, with no code but the predicate: listed, sampled, shrunk, stored."""

from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from itertools import islice
from typing import Annotated, Literal, NamedTuple

import annotated_types as at
import networkx as nx
import pytest
from hypothesis import strategies as st

from alone import alone, refutation
from lemmata import (
    HAMILTONIAN_CYCLE,
    MAX_DEGREE_3,
    THREE_SAT,
    WATER_WALK,
    BadInput,
    Between,
    Board,
    Cnf,
    Domain,
    Effort,
    Natural,
    Slant,
    assume,
    audit,
    claim,
    verify,
)
from lemmata.domains import domain_of
from lemmata.search.results import Status


class Colour(Enum):
    RED, BLUE = 1, 2


class Step(NamedTuple):
    colour: Colour
    length: Natural


@dataclass(frozen=True)
class Tree:
    left: "Tree | None"
    right: "Tree | None"


@dataclass
class Job:
    hours: Annotated[int, Between(1, 9)]
    after: list[Natural]


def depth(tree):
    return 1 + max(depth(tree.left), depth(tree.right)) if tree else 0


def stated(annotation, holds):
    def predicate(x: annotation) -> bool:
        return holds(x)

    return claim("test/typed")(predicate)


FALSE = [
    (Step, lambda s: s.colour is Colour.RED or s.length < 3, "Step(colour=Colour.BLUE, length=3)"),
    (Literal["a", "b", 3], lambda x: x != "b", "'b'"),
    (int | None, lambda x: x is not None, "None"),
    (tuple[int, bool], lambda p: p[0] > -2 or not p[1], "(-2, True)"),
    (tuple[Natural, ...], lambda xs: xs == xs[::-1], "(0, 1)"),
    (list[list[bool]], lambda rows: len(set(map(len, rows))) < 2, "[[], [False]]"),
    (frozenset[Natural], lambda s: len(s) < 3, "{0, 1, 2}"),
    (dict[Natural, bool], lambda d: not any(d.values()), "{0: True}"),
    (str, lambda s: s == s[::-1], "'ab'"),
    (Fraction, lambda q: q * q >= q, "Fraction(1, 2)"),
    (Job, lambda job: job.hours > len(job.after), "Job(hours=1, after=[0])"),
    (Tree, lambda t: depth(t.right) < 1, "Tree(left=None, right=Tree(left=None, right=None))"),
    (Annotated[list[Natural], at.MinLen(3)], lambda xs: sum(xs) > 0, "[0, 0, 0]"),
    (nx.Graph, nx.is_bipartite, "3 vertices, 3 edges: 0-1 0-2 1-2"),
    (nx.DiGraph, nx.is_directed_acyclic_graph, "2 vertices, 2 edges: 0→1 1→0"),
]


@pytest.mark.parametrize("engine", ["exhaustive", "hypothesis"])
@pytest.mark.parametrize(("annotation", "holds", "text"), FALSE, ids=[row[2] for row in FALSE])
def test_each_engine_ends_at_the_least_case_which_reads_well_and_replays(
    engine, annotation, holds, text
):
    false = stated(annotation, holds)
    run = alone(engine, false)
    assert run.shown["drawings"]["x"].splitlines()[-1] == text
    assert "is false" in verify(run.certificate, {false.id: false})


@pytest.mark.parametrize(
    ("annotation", "counts"),
    [
        (nx.Graph, [1, 2, 4, 11, 34, 156, 1044]),
        (nx.DiGraph, [1, 3, 16]),
        (Tree, [0, 1, 2, 5, 14, 42]),
        (list[bool], [1, 2, 4, 8]),
        (tuple[Natural, ...], [1, 1, 2, 4, 8, 16]),
        (frozenset[Natural], [1, 1, 1, 2, 2, 3, 4, 5]),
    ],
)
def test_the_listed_values_have_their_known_numbers(annotation, counts):
    levels = islice(domain_of(annotation, Effort.QUICK).levels(), len(counts))
    assert [len(list(level.items())) for level in levels] == counts


@pytest.mark.parametrize(
    ("annotation", "words"),
    [
        (nx.MultiGraph, "the type MultiGraph is not supported; use Graph"),
        (list, "the type list is not supported; give its item type"),
        (Annotated[nx.Graph, HAMILTONIAN_CYCLE], "of the type SimpleGraph"),
        (list[Annotated[nx.Graph | None, MAX_DEGREE_3]], "of the type GridGraph"),
        (Annotated[Slant, WATER_WALK], "of the type Board"),
    ],
)
def test_a_type_with_no_domain_is_refused_by_its_own_name(annotation, words):
    with pytest.raises(BadInput, match=words):
        domain_of(annotation, Effort.QUICK)


@pytest.mark.parametrize(
    ("annotation", "words"),
    [
        (tuple[nx.Graph, bool], "each Graph is among those up to 7 vertices"),
        (list[Annotated[Cnf, THREE_SAT]], "up to renaming and order"),
        (tuple[Annotated[Board, WATER_WALK], int] | None, "no clue above the number of cells"),
    ],
)
def test_a_listing_says_what_the_domains_inside_it_leave_out(annotation, words):
    assert words in domain_of(annotation, Effort.QUICK).caveat


def test_crosshair_looks_inside_records_and_lists():
    rare = stated(
        tuple[Step, list[int]], lambda p: p[1][:1] != [p[0].length * 7 + 1] or p[1][0] < 9**9
    )
    step, numbers = refutation("crosshair", rare)["x"]
    assert numbers[0] == step.length * 7 + 1 >= 9**9


def test_sampling_is_steered_through_one_branch_after_another():
    def locked(xs):
        assume(len(xs) > 5)
        return any(digit != wanted for digit, wanted in zip(xs, [3, 1, 4, 1, 5, 2], strict=False))

    digits = Annotated[list[Annotated[int, Between(0, 9)]], at.MaxLen(8)]
    assert refutation("hypothesis", stated(digits, locked), 4_000) == {"x": [3, 1, 4, 1, 5, 2]}


def test_many_small_integers_reach_past_three():
    @claim("test/many")
    def many(a: Natural, b: Natural, c: Natural, d: Natural, e: Natural, f: Natural) -> bool:
        return a * b != 14 or c + d + e + f != 1 or a > b or a == 1

    assert refutation("exhaustive", many)["b"] == 7


@pytest.mark.parametrize(
    ("annotation", "holds"),
    [
        (Annotated[Board, WATER_WALK], lambda b: len(b.clues) < 2),
        (Slant, lambda b: len(b.clues) < 2),
    ],
    ids=["Board", "Slant"],
)
def test_a_shipped_instance_type_is_a_parameter(annotation, holds):
    board = refutation("hypothesis", stated(annotation, holds))["x"]
    assert (len(board.clues), board.rows * board.cols <= 2) == (2, True)


def test_a_user_attaches_a_domain_or_a_strategy():
    class Squares(Domain[int]):
        def of_size(self, size):
            return [size * size]

    run = alone("exhaustive", stated(Annotated[int, Squares()], lambda n: n % 4 < 2))
    assert (run.status, run.relevant) == (Status.COMPLETE, 101)
    orders = Annotated[list[int], st.permutations(range(4))]
    assert refutation("hypothesis", stated(orders, lambda p: p[3] == 3)) == {"x": [0, 1, 3, 2]}


def test_a_finite_domain_is_proved_by_the_trusted_code():
    true = stated(tuple[Colour, Annotated[int, Between(1, 5)]], lambda p: p[0].value * p[1] <= 10)
    [finding] = audit(true, effort="quick", jobs=1).findings
    assert (finding.verdict, finding.certificates[0]["type"]) == ("proved", "every-case")
    false = stated(tuple[Colour, Annotated[int, Between(1, 6)]], lambda p: p[0].value * p[1] <= 10)
    with pytest.raises(Exception, match="fails"):
        verify(finding.certificates[0], {false.id: false})


def test_only_the_engines_that_are_named_run(run):
    ran = run("audit", "icewalk/area", "--engines", "hypothesis", "--json")
    assert [(e["name"], ran.json[0]["verdict"]) for e in ran.json[0]["engines"]] == [
        ("hypothesis", "sampled")
    ]
    assert run("audit", "--engines", "luck").status == 2


def test_a_list_of_lists_is_sampled_and_shrunk_as_a_matrix():
    def small(rows):
        assume(rows == [list(column) for column in zip(*rows, strict=False)])
        return len(rows) < 5

    assert refutation("hypothesis", stated(list[list[bool]], small)) == {"x": [[False] * 5] * 5}


def test_an_integer_shrinks_with_what_it_measures():
    @claim("test/radius")
    def radius(g: nx.Graph, k: Natural) -> bool:
        assume(len(g) > 8 and nx.is_connected(g) and nx.diameter(g) == k)
        return nx.radius(g) < k or k < 4

    case = refutation("hypothesis", radius, 2_000)
    assert (len(case["g"]), case["k"]) == (9, 4)
