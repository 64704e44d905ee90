"""A map's result must be a candidate as well as valid, and a narrowed problem is named plainly."""

from dataclasses import replace
from functools import partial
from itertools import product
from typing import Annotated

import pytest

from lemmata import (
    MAX_DEGREE_3,
    SAT,
    BadInput,
    Between,
    GridGraph,
    Problem,
    Reduction,
    Undecided,
    audit,
    claim,
    fuzz,
)
from lemmata_spec.obligations import Obligation

Small = Annotated[int, Between(0, 4)]


def ones(length, form=tuple):
    """Choose n of so many bits. `valid` overlooks a value that is too long."""
    return Problem(
        "ones",
        Small,
        candidates=lambda n: map(form, product((0, 1), repeat=length)),
        valid=lambda n, bits: sum(bits) == n,
    )


SAME = Reduction("same", ones(5), lambda n: n, "solvability", target=ones(5))


@pytest.mark.parametrize("name", ["forward", "back"])
def test_a_valid_result_that_is_no_candidate_is_refused_under_solvability(name):
    padded = replace(SAME, **{name: lambda n, bits: (*bits, 0)})
    result = fuzz(padded, effort="quick", jobs=1, remember=False)
    assert result.verdict == "unknown"
    assert f"{name} gives (0, 0, 0, 0, 0, 0), which is valid for ones, but is not" in result.reason


@pytest.mark.parametrize(("listed", "given"), [(tuple, list), (list, tuple), (list, list)])
def test_a_candidate_may_be_given_as_a_list_or_as_a_tuple(listed, given):
    right = replace(SAME, target=ones(5, listed), forward=lambda n, bits: given(bits[::-1]))
    assert right.on(1).breach_of_maps([(0, 0, 0, 0, 1)], []) is None


def test_a_result_beyond_the_reach_of_brute_force_decides_nothing():
    wide = replace(SAME, target=ones(40), forward=lambda n, bits: (*bits, *[0] * 35))
    with pytest.raises(Undecided, match="too many candidates"):
        wide.on(1).breach_of_maps([(0, 0, 0, 0, 1)], [])


def test_a_result_that_is_not_valid_refutes_even_beside_one_that_is_no_candidate():
    image = replace(SAME, forward=lambda n, bits: (*bits[:4], 0, 0)).on(1)
    first, last = (1, 0, 0, 0, 0), (0, 0, 0, 0, 1)
    assert image.breach_of_maps([first, last], []).obligation is Obligation.FORWARD
    with pytest.raises(BadInput, match="not among its candidates"):
        image.breach_of_maps([first], [])


def test_a_narrowed_problem_goes_by_its_role_where_its_title_would_precede_a_noun():
    short = SAT.where(lambda formula: len(formula.clauses) < 2)
    said = Obligation.CLASS.between(SAT, short)
    assert said == "the target formula belongs to the target's class"
    assert Obligation.SOUND.between(short, SAT).startswith("every source formula with no")
    assert "gives a SAT formula" in Obligation.SOUND.between(short, SAT)


@pytest.mark.parametrize("promise", [lambda g: g.rows > 1, partial(lambda n, g: g.rows > n, 1)])
def test_a_class_of_graphs_takes_a_promise_with_no_name(promise):
    tall = MAX_DEGREE_3.where(promise)
    assert tall.title == "max-degree-3 graphs where a promise holds"
    assert tall.objection(GridGraph(1, 2, frozenset())) == "it breaks the promise"


@pytest.mark.parametrize("narrowed", [lambda x: x, lambda x: x.where(lambda g: True)])
@pytest.mark.parametrize("engine", ["exhaustive", "hypothesis", "crosshair"])
def test_a_forgotten_return_in_the_promise_of_a_class_of_graphs_excludes_none(engine, narrowed):
    def verdict(promise):
        @claim("test/few")
        def few(g: Annotated[GridGraph, narrowed(MAX_DEGREE_3.where(promise))]) -> bool:
            return len(g.edges) < 2

        return audit(few, effort="quick", jobs=1, engines=engine).findings[0]

    assert verdict(lambda g: len(g.edges) % 2 == 0).verdict == "refuted"
    assert "returned NoneType" in verdict(lambda g: len(g.edges) == 0 or None).error
