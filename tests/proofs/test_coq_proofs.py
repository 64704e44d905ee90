import json
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from functools import cache

import pytest

from lemmata_checkers.puzzles import KINDS
from lemmata_proofs import agreement, compiler, coq_proofs, fronts, pins, prove
from lemmata_spec.claims import claim
from lemmata_spec.papers import CLAIMS

PINNED = {id: name for name, pinned in pins.of_fronts().items() for id in pinned}
ICEWALK = set(pins.read("icewalk"))


def when(value, name):
    """A front file that only a deep audit checks is too slow for `make test` as well."""
    return pytest.param(value, marks=[pytest.mark.ci] * getattr(fronts.load(name), "DEEP", False))


@cache
def theorems_of(name):
    module = fronts.load(name)
    return module.FRONT, module.theorems()


def lost(coq, name):
    return {
        id for id, attempt in agreement.judge(coq, *theorems_of(name)).items() if not attempt.proved
    }


@pytest.fixture
def lost_by_edit(coq, tmp_path):
    """Edits a copy of the sources, and gives the note of each Ice Walk proof that it loses."""

    def edit(file, old, new):
        for package in coq_proofs.PACKAGES:
            shutil.copytree(
                package, tmp_path / package.name, ignore=shutil.ignore_patterns("__pycache__")
            )
        text = (tmp_path / file).read_text()
        assert text.count(old) == 1
        (tmp_path / file).write_text(text.replace(old, new))
        script = f"""
import json
from lemmata_proofs.coq_proofs import prove_in_coq
from lemmata_spec.papers import CLAIMS
attempts = {{id: prove_in_coq(CLAIMS[id]) for id in {sorted(ICEWALK)}}}
print(json.dumps({{id[8:]: a.note for id, a in attempts.items() if not a.proved}}))
"""
        return json.loads(subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path))

    return edit


def test_the_central_lemmas_have_theorems():
    assert set(PINNED) >= {
        "slant/other-diagonal",
        "slant/thm-3.1",
        "tmetacell/lemma-2.3",
        "tmetacell/crosses-twice-repaired",
        "tmetacell/enclosed-cell-repaired",
        *(f"icewalk/lemma-2.{k}" for k in range(1, 7)),
    }


def test_each_pin_is_that_of_the_predicate_as_it_stands():
    now = {name: {t.claim.id: t.pin for t in theorems_of(name)[1]} for name in fronts.names()}
    assert now == pins.of_fronts(), "reread the Coq statement, then `python -m lemmata_proofs pin`"


@pytest.mark.parametrize("id", [when(*pair) for pair in PINNED.items()])
def test_coq_proves_it_and_says_that_the_agreement_is_tested(coq, id):
    [attempt] = (a for a in prove(CLAIMS[id], deep=True) if a.engine == "coq")
    assert attempt.statement.startswith("Definition ") and attempt.statement.endswith(".")
    assert attempt.proved, attempt.note
    assert f"tested on {attempt.cases:,} cases, not proved" in attempt.note


def test_the_sources_use_the_standard_library_and_assume_nothing():
    assert compiler.CLOSED == "Closed under the global context"
    for file in compiler.SOURCES.glob("*.v"):
        text = file.read_text()
        assert not re.search(r"\b(Admitted|admit|Axiom|Parameter|Conjecture|Unset)\b", text)
        assert set(re.findall(r"(\w+) Require", text)) <= {"Coq", "Lemmata"}


def test_the_sources_use_no_name_that_later_versions_of_coq_deprecate():
    kinds = "app|map|seq|rev|firstn|skipn|combine|prod|concat|flat_map|list_power|split"
    for file in compiler.SOURCES.glob("*.v"):
        assert not re.findall(rf"\b(?:{kinds})_length\b", file.read_text()), file.name


@pytest.mark.parametrize("name", [when(name, name) for name in fronts.names()])
def test_no_comparison_has_one_answer_in_all_its_cases(coq, name):
    front, theorems = theorems_of(name)
    comparisons = list(dict.fromkeys(c for theorem in theorems for c in theorem.rests_on))
    for comparison, answers in agreement.coq_answers(coq, front, comparisons).items():
        commonest = max(map(answers.count, answers))
        assert len(answers) - commonest >= min(5, len(answers) - 1), comparison.name


@pytest.mark.parametrize(
    ("kind", "paper", "dependants"),
    [("icewalk", "icewalk", 4), ("nothing", "tmetacell", 3)],
)
def test_dropping_any_rule_loses_the_theorems_about_solutions(
    coq, monkeypatch, kind, paper, dependants
):
    assert lost(coq, paper) == set()
    rules = KINDS[kind].rules
    for dropped in rules:
        kept = tuple(rule for rule in rules if rule is not dropped)
        monkeypatch.setitem(vars(KINDS[kind]), "rules", kept)
        assert len(lost(coq, paper)) == dependants, dropped.__name__


def test_two_leaves_are_not_what_coq_calls_leaf_rich(coq, monkeypatch):
    from lemmata_proofs.fronts import tmetacell
    from lemmata_spec.tmetacell.regions import leaves

    monkeypatch.setattr(tmetacell, "is_leaf_rich", lambda part: len(leaves(part)) >= 2)
    assert lost(coq, "tmetacell") == {"tmetacell/lemma-2.3"}


def test_a_greedy_extension_that_ignores_its_choices_is_not_the_one_proved(coq, monkeypatch):
    from lemmata_proofs.fronts import slant
    from lemmata_spec.slant.greedy import greedy

    monkeypatch.setattr(slant, "greedy", lambda board, drawn, choices=(): greedy(board, drawn))
    assert lost(coq, "slant") == {"slant/thm-3.1"}


CONSTRUCTION = "lemmata_spec/icewalk/construction.py"
OF_BOTH = {"board", "gap", "any-degree", "no-crossings", *(f"lemma-2.{k}" for k in (1, 2, 5, 6))}


@pytest.mark.ci
@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("j * (2 * r + 1)", "j * (2 * r)", OF_BOTH | {"lemma-2.4"}),
        ("i * (2 * c + 1)", "i * (2 * c - 1)", OF_BOTH | {"lemma-2.3"}),
        ("j * (r + 1)", "j * (r + 2)", {"compact"}),
    ],
)
def test_changing_a_stride_loses_exactly_what_depends_on_it(lost_by_edit, old, new, expected):
    notes = lost_by_edit(CONSTRUCTION, old, new)
    assert set(notes) == expected
    assert all("differs from Coq, in the case" in note for note in notes.values())


def test_an_edit_to_the_checkers_runs_the_comparison_again(lost_by_edit):
    notes = lost_by_edit("lemmata_checkers/graphs.py", "sorted(loop) != graph.vertices", "False")
    assert set(notes) == {"lemma-2.6", "any-degree", "no-crossings", "compact"}


@pytest.mark.ci
@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("for cell in dry)", "for cell in dry) and g.rows != 1000", {"lemma-2.2"}),
        (
            "    by_rows, by_cols =",
            "    cells = cells[:1000]\n    by_rows, by_cols =",
            {"lemma-2.5"},
        ),
        ("No two dry cells are adjacent.", "Dry cells are never adjacent.", set()),
    ],
)
def test_a_predicate_edited_to_say_something_else_is_not_proved(lost_by_edit, old, new, expected):
    notes = lost_by_edit("lemmata_spec/icewalk/claims.py", old, new)
    assert set(notes) == expected
    assert all("the predicate has changed" in note for note in notes.values())


def test_a_predicate_whose_imported_helper_says_less_is_not_proved(coq, monkeypatch):
    monkeypatch.setattr("lemmata_spec.icewalk.claims.around", lambda cell: [])
    assert lost(coq, "icewalk") == {"icewalk/lemma-2.2"}


def test_a_false_predicate_is_not_proved_even_if_pinned(coq, monkeypatch):
    monkeypatch.setattr("lemmata_spec.icewalk.claims.around", lambda cell: [cell])
    monkeypatch.setattr(agreement.Theorem, "pin", property(lambda t: pinned[t.claim.id]))
    pinned = pins.read("icewalk")
    assert lost(coq, "icewalk") == {"icewalk/lemma-2.2"}


def test_another_claim_with_a_shipped_id_gets_no_theorem():
    shipped = CLAIMS["icewalk/lemma-2.2"]
    assert prove(claim(shipped.id)(shipped.predicate)) == []
    assert prove(replace(shipped, predicate=lambda: False)) == []


def test_without_coq_there_is_no_proof_and_the_note_says_how_to_get_it(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    [attempt] = prove(CLAIMS["icewalk/lemma-2.6"])
    assert not attempt.proved and "apt install coq" in attempt.note


def test_a_cached_proof_starts_no_process(coq, monkeypatch):
    expected = prove(CLAIMS["tmetacell/lemma-2.3"])
    monkeypatch.delattr(subprocess, "run")
    assert prove(CLAIMS["tmetacell/lemma-2.3"]) == expected


def test_a_cache_that_cannot_be_written_is_named(coq, monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("LEMMATA_PROOF_CACHE", str(tmp_path / "file"))
    [attempt] = prove(CLAIMS["icewalk/lemma-2.6"])
    assert not attempt.proved and "LEMMATA_PROOF_CACHE" in attempt.note


def test_a_slow_proof_waits_for_a_deep_audit(coq, monkeypatch):
    monkeypatch.setattr(fronts.load("icewalk"), "DEEP", True, raising=False)
    [attempt] = prove(CLAIMS["icewalk/lemma-2.6"])
    assert not attempt.proved and "--effort deep" in attempt.note
    assert prove(CLAIMS["icewalk/lemma-2.6"], deep=True)[0].proved


def test_an_edit_to_a_data_file_outdates_the_comparison(monkeypatch, tmp_path):
    monkeypatch.setattr(coq_proofs, "PACKAGES", [tmp_path])
    (tmp_path / "tile.gadget").write_text("~2..~")
    before = coq_proofs._sources()
    (tmp_path / "tile.gadget").write_text("~3..~")
    assert coq_proofs._sources() != before
