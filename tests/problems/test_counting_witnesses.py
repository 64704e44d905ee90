"""Counts of an instance's witnesses, and what they rest on where the problem is stated twice."""

from itertools import combinations, product
from random import Random

import pytest

from lemmata import (
    HAMILTONIAN_CYCLE,
    SAT,
    THREE_COLOURING,
    AnyOf,
    BadInput,
    Cnf,
    Connected,
    Count,
    Problem,
    SimpleGraph,
    Undecided,
    Variables,
    witnesses,
)
from lemmata.cli.replies import any_number_of_digits
from lemmata.counting import witnesses as counting
from lemmata.counting.witnesses import count_witnesses
from lemmata.solving import agreement
from lemmata.solving.agreement import compare_statements


def test_variables_that_nothing_mentions_are_not_searched(run, tmp_path):
    (file := tmp_path / "wide.cnf").write_text("p cnf 60000 1\n1 -2 0\n")
    ran = run("count", file, "--json")
    with any_number_of_digits():
        assert (ran.status, ran.json[0]["count"]) == (0, 3 * 2**59998)


def test_counting_by_parts_agrees_with_listing(monkeypatch):
    monkeypatch.setattr(counting, "FIRST_LISTED", 1)
    rng = Random(0)
    for few in [0, 8] * 10:
        monkeypatch.setattr(counting, "FEW_VARIABLES", few)
        widths = rng.choices((1, 2, 3), k=rng.randint(0, 5))
        clauses = [[rng.choice((1, -1)) * rng.randint(1, 7) for _ in range(w)] for w in widths]
        edges = rng.sample(list(combinations(range(5), 2)), rng.randint(0, 4))
        for problem, x in (SAT, Cnf(7, clauses)), (THREE_COLOURING, SimpleGraph(5, edges)):
            assert count_witnesses(problem, x) == len(list(witnesses(problem, x))), x


def test_a_global_rule_is_listed_apart_from_the_free_variables():
    def constraints(free):
        edges = list(combinations("abcde", 2))
        yield Variables([*edges, *range(free)])
        yield Connected({pair: pair for pair in edges}, "abcde")

    connected_graphs = 728
    problem = Problem("connected", int, constraints=constraints)
    assert count_witnesses(problem, 100) == connected_graphs * 2**100


def test_what_can_only_be_listed_is_counted_up_to_the_limit_and_no_further(monkeypatch):
    complete = SimpleGraph(5, combinations(range(5), 2))
    monkeypatch.setattr(counting, "FIRST_LISTED", 2)
    monkeypatch.setattr(counting, "MOST_LISTED", 12)
    assert count_witnesses(HAMILTONIAN_CYCLE, complete) == 12
    monkeypatch.setattr(counting, "MOST_LISTED", 11)
    with pytest.raises(Undecided, match="over 11"):
        count_witnesses(HAMILTONIAN_CYCLE, complete)


def test_the_cycles_of_a_grid_graph_are_counted_by_the_sweep(run, tmp_path):
    (file := tmp_path / "grid.txt").write_text("oooooooo\n" * 8)
    assert run("count", file, "--problem", "induced", "--json").json[0]["count"] == 4_638_576


def rows(n):
    return product((0, 1), repeat=n)


def nearly_full(*more, candidates=rows, valid=lambda n, w: sum(w) >= n - 1):
    """Its witnesses are among the last of its candidates."""

    def constraints(n):
        return [Variables(range(n)), Count(range(n), at_least=n - 1), *more]

    return Problem("full", int, constraints=constraints, candidates=candidates, valid=valid)


def compared(problem, n):
    return compare_statements(problem, n, count_witnesses(problem, n), None)


def test_statements_that_agree_on_every_candidate_rest_on_nothing():
    assert compared(nearly_full(), 12) == []


def test_a_witness_that_the_constraints_lose_is_found_late_in_the_list():
    with pytest.raises(BadInput, match=r"\(1, 0, 1, 1.*only the constraints reject"):
        compared(nearly_full(AnyOf([1])), 16)


def test_a_solution_that_is_no_candidate_is_found_in_a_long_list():
    with pytest.raises(BadInput, match="not among the candidates"):
        compared(nearly_full(candidates=lambda n: list(rows(n))[:-1]), 12)


@pytest.mark.parametrize("limit", ["MOST_CANDIDATES", "VALID_WORK"])
def test_a_comparison_in_part_says_so(monkeypatch, limit):
    monkeypatch.setattr(agreement, limit, 50)
    [sentence] = compared(nearly_full(), 11)
    assert "too many for all to be tried" in sentence


def test_a_slip_beyond_the_candidates_that_are_tried_leaves_the_count_undecided(monkeypatch):
    monkeypatch.setattr(agreement, "MOST_CANDIDATES", 50)
    with pytest.raises(Undecided, match="only the constraints reject"):
        compared(nearly_full(AnyOf([1])), 40)


def test_valid_is_given_no_near_miss_where_the_candidates_are_not_every_assignment(monkeypatch):
    monkeypatch.setattr(agreement, "MOST_CANDIDATES", 50)
    pairs = Problem(
        "pairs",
        int,
        constraints=lambda n: [Variables(range(n)), Count(range(n), 2)],
        candidates=lambda n: map(frozenset, combinations(range(n), 2)),
        valid=lambda n, w: True,
    )
    assert len(compared(pairs, 20)) == 1


def test_brute_force_keeps_to_a_budget_of_conflicts():
    every = Problem("every", int, candidates=range, valid=lambda n, w: True)
    assert len(list(witnesses(every, 64, conflicts=1))) == 64
    with pytest.raises(Undecided, match="too many candidates"):
        list(witnesses(every, 65, conflicts=1))
