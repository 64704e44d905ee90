"""The T-metacell theorems in Coq, and that they are lost when the spec says something else."""

import re
from dataclasses import replace
from functools import cache

import pytest

from lemmata_checkers.puzzles import KINDS
from lemmata_proofs import agreement, compiler, fronts
from lemmata_proofs.attempt import NoProof
from lemmata_proofs.compiler import Coq
from lemmata_spec.papers import CLAIMS
from lemmata_spec.tiles import composing, orientation
from lemmata_spec.tmetacell import GADGETS, claims_ours

FRONTS = {"waterwalk": "WaterWalk", "nothing": "Nothing", "remlen": "Remlen"}


@cache
def theorems(name):
    return fronts.load(f"tiling_{name}").theorems()


def notes_of_lost(coq, name, stated=None):
    attempts = agreement.judge(coq, fronts.load(f"tiling_{name}").FRONT, stated or theorems(name))
    return {id.partition("/")[2]: a.note for id, a in attempts.items() if not a.proved}


@pytest.mark.parametrize("name", FRONTS)
def test_an_asp_theorem_rests_on_the_source_polynomial_time_and_its_bijection(name):
    source = "tmetacell/source" + "-directed" * (name == "remlen")
    uses = {source, f"tmetacell/{name}-bijection", "tmetacell/polynomial"}
    assert set(CLAIMS[f"tmetacell/{name}-asp"].uses) == uses


@pytest.mark.parametrize("front", [*FRONTS.values(), "Layout"])
def test_a_statement_and_the_definitions_of_the_reduction_fit_150_lines(front):
    texts = ((compiler.SOURCES / f"{name}.v").read_text() for name in ("Tiling", front))
    assert sum(len(text.splitlines()) for text in texts) <= 150


@pytest.mark.parametrize("name", FRONTS)
def test_dropping_any_rule_loses_the_bijection(coq, monkeypatch, name):
    stated, rules = theorems(name), KINDS[name].rules
    [compared] = (c for c in stated[0].rests_on if c.name.startswith("the rules"))
    answers = agreement.coq_answers(coq, FRONTS[name], stated[0].rests_on)[compared]
    assert agreement.disagreement(compared, answers) is None
    for dropped in rules:
        kept = tuple(rule for rule in rules if rule is not dropped)
        monkeypatch.setitem(vars(KINDS[name]), "rules", kept)
        assert "differs from Coq" in agreement.disagreement(compared, answers), dropped.__name__
    assert f"on the rules of {KINDS[name].title}" in notes_of_lost(coq, name)[f"{name}-bijection"]


@pytest.mark.ci
def test_a_layout_that_walks_the_other_way_is_not_the_one_proved(coq, monkeypatch):
    theorems("layout"), theorems("waterwalk")
    orient = orientation.orient
    monkeypatch.setattr(orientation, "orient", lambda h: [(b, a) for a, b in orient(h)])
    lost = notes_of_lost(coq, "layout")
    assert set(lost) == {"orientation", "spare-exit-repaired", "layout", "layout-directed"}
    assert "on the board" in notes_of_lost(coq, "waterwalk")["waterwalk-bijection"]


def test_a_reduction_that_lays_another_tile_is_not_the_one_proved(coq, monkeypatch):
    other = composing.gadget_reduction(replace(GADGETS["waterwalk-paper"], name="waterwalk"))
    monkeypatch.setattr(claims_ours, "WATERWALK", other)
    notes = notes_of_lost(coq, "waterwalk", fronts.load("tiling_waterwalk").theorems())
    assert "on the board the spec differs from Coq" in notes["waterwalk-bijection"]


@pytest.mark.ci
@pytest.mark.parametrize(
    ("file", "old", "new", "fails"),
    [
        ("WaterWalk", "[((2, 1), 2)]", "[((2, 2), 2)]", "WaterWalk"),
        ("WaterWalk", "~~.~~", "~~..~", "WaterWalk"),
        ("WaterWalk", "(section b d x)) = k", "(section b d x)) <= k", "WaterWalk"),
        ("Nothing", "passes_walls b d R <= 2", "passes_walls b d R <= 4", "Nothing"),
        ("Remlen", "(four ++ map (mirrored 5) four)", "four", "Remlen"),
        ("Tiling", "(fun v => In (u, v) H)", "(fun v => In (v, u) H)", "Layout"),
    ],
)
def test_coq_refuses_a_wrong_tile_rule_or_layout(coq, file, old, new, fails):
    edited = Coq()
    assert edited.sources[file].count(old) == 1
    edited.sources[file] = edited.sources[file].replace(old, new)
    with pytest.raises(NoProof, match=re.escape(f"did not accept {fails}Proofs.v")):
        edited.build([f"{fails}Proofs"])
