"""A case that does not meet a claim's hypothesis refutes nothing, however it is written."""

from dataclasses import replace
from typing import Annotated

import pytest

from alone import alone
from lemmata import (
    ICE_WALK,
    BadInput,
    GridGraph,
    InducedGraph,
    Positive,
    Reduction,
    Solved,
    all_edges,
    audit,
    claim,
    fuzz,
)
from lemmata_spec.icewalk.claims import lemma_2_6
from lemmata_spec.icewalk.construction import ICEWALK


def test_a_solution_with_its_segments_written_backwards_is_no_case():
    ring = GridGraph(2, 2, all_edges(2, 2))
    solution = ICEWALK.forward(ring, ring.edges)
    backwards = frozenset((b, a) for a, b in solution)
    drawings = solution, backwards, solution | backwards
    assert [lemma_2_6.evaluate({"witness": Solved(ring, d)}) for d in drawings] == [
        True,
        None,
        None,
    ]


def test_a_restriction_that_would_go_unchecked_is_refused():
    @claim("test/pair")
    def pair(p: tuple[Positive, Positive]) -> bool:
        return sum(p) > 0

    with pytest.raises(TypeError, match="would not be checked"):
        pair.evaluate({"p": (0, 0)})


def test_the_bound_on_induced_graphs_is_their_box_and_not_their_vertices():
    @claim("test/induced")
    def anything(g: InducedGraph) -> bool:
        return True

    assert alone("exhaustive", anything, 100)[1].detail == "up to a bounding box of 4 cells"


def test_a_kind_whose_two_statements_differ_gets_no_verdict_from_the_solver():
    loose = replace(ICE_WALK, name="loose", title="Loose", rules=())
    reduction = Reduction("loose", ICEWALK.source, lambda g: replace(ICEWALK.build(g), kind=loose))

    @claim("test/loose")
    def anything(solved: Annotated[Solved, reduction]) -> bool:
        return True

    assert "two statements of Loose differ" in audit(anything, effort="quick").findings[0].error
    with pytest.raises(BadInput, match="two statements of Loose differ"):
        fuzz(reduction, effort="quick")
