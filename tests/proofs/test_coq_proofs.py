import json
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache
from importlib import import_module

import pytest

from lemmata_checkers.puzzles import KINDS
from lemmata_proofs import agreement, compiler, inductive, pins, prove
from lemmata_proofs.attempt import NoProof
from lemmata_proofs.cache import remembered
from lemmata_proofs.compiler import Coq
from lemmata_spec.claims import claim
from lemmata_spec.papers import CLAIMS, PAPERS

ICEWALK = {id for id in pins.pinned() if id.startswith("icewalk/")}


@pytest.fixture
def coq():
    if shutil.which("coqc") is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Coq is not installed")
    return Coq()


@cache
def link(paper):
    module = import_module(f"lemmata_proofs.links.{paper}")
    return module.FRONT, module.theorems()


def lost(coq, paper):
    return {id for id, attempt in agreement.judge(coq, *link(paper)).items() if not attempt.proved}


@pytest.fixture
def lost_by_edit(coq, tmp_path):
    """Edits a copy of the sources, and gives the note of each Ice Walk proof that it loses."""

    def edit(file, old, new):
        for package in inductive.PACKAGES:
            shutil.copytree(
                package, tmp_path / package.name, ignore=shutil.ignore_patterns("__pycache__")
            )
        text = (tmp_path / file).read_text()
        assert text.count(old) == 1
        (tmp_path / file).write_text(text.replace(old, new))
        script = f"""
import json
from lemmata_proofs.inductive import prove_in_coq
from lemmata_spec.papers import CLAIMS
attempts = {{id: prove_in_coq(CLAIMS[id]) for id in {sorted(ICEWALK)}}}
print(json.dumps({{id[8:]: a.note for id, a in attempts.items() if not a.proved}}))
"""
        return json.loads(subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path))

    return edit


def test_the_central_lemmas_have_theorems():
    assert set(pins.pinned()) >= {
        "slant/other-diagonal",
        "slant/thm-3.1",
        "tmetacell/lemma-2.3",
        "tmetacell/crosses-twice-repaired",
        "tmetacell/enclosed-cell-repaired",
        *(f"icewalk/lemma-2.{k}" for k in range(1, 7)),
    }


def test_each_pin_is_that_of_the_predicate_as_it_stands():
    now = {t.claim.id: pins.fingerprint(t.claim) for paper in PAPERS for t in link(paper)[1]}
    assert now == pins.pinned(), "reread the Coq statement, then `python -m lemmata_proofs pin`"


@pytest.mark.parametrize("id", pins.pinned())
def test_coq_proves_it_and_says_that_the_link_is_tested(coq, id):
    attempt = prove(CLAIMS[id])[-1]
    assert attempt.engine == "coq" and attempt.proved, attempt.note
    assert f"tested on {attempt.cases:,} cases, not proved" in attempt.note


def test_the_sources_use_the_standard_library_and_assume_nothing():
    assert compiler.CLOSED == "Closed under the global context"
    for file in compiler.SOURCES.glob("*.v"):
        text = file.read_text()
        assert not re.search(r"\b(Admitted|admit|Axiom|Parameter|Conjecture|Unset)\b", text)
        assert set(re.findall(r"(\w+) Require", text)) <= {"Coq", "Lemmata"}


@pytest.mark.parametrize("paper", PAPERS)
def test_no_comparison_has_one_answer_in_all_its_cases(coq, paper):
    front, theorems = link(paper)
    comparisons = list(dict.fromkeys(c for theorem in theorems for c in theorem.rests_on))
    for comparison, answers in agreement.coq_answers(coq, front, comparisons).items():
        commonest = max(map(answers.count, answers))
        assert len(answers) - commonest >= 5, comparison.name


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
    from lemmata_proofs.links import tmetacell
    from lemmata_spec.tmetacell.regions import leaves

    monkeypatch.setattr(tmetacell, "is_leaf_rich", lambda part: len(leaves(part)) >= 2)
    assert lost(coq, "tmetacell") == {"tmetacell/lemma-2.3"}


def test_a_greedy_extension_that_ignores_its_choices_is_not_the_one_proved(coq, monkeypatch):
    from lemmata_proofs.links import slant
    from lemmata_spec.slant.greedy import greedy

    monkeypatch.setattr(slant, "greedy", lambda board, drawn, choices=(): greedy(board, drawn))
    assert lost(coq, "slant") == {"slant/thm-3.1"}


CONSTRUCTION = "lemmata_spec/icewalk/construction.py"
OF_BOTH = {"board", "gap", "any-degree", "no-crossings", *(f"lemma-2.{k}" for k in (1, 2, 5, 6))}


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


def test_a_predicate_that_an_imported_helper_makes_false_is_not_proved(coq, monkeypatch):
    monkeypatch.setattr("lemmata_spec.icewalk.claims.around", lambda cell: [cell])
    assert lost(coq, "icewalk") == {"icewalk/lemma-2.2"}


def test_another_claim_with_a_shipped_id_gets_no_theorem():
    shipped = CLAIMS["icewalk/lemma-2.2"]
    assert prove(claim(shipped.id)(shipped.predicate)) == []
    assert prove(replace(shipped, predicate=lambda g: False)) == []


def test_without_coq_there_is_no_proof_and_the_note_says_how_to_get_it(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    [attempt] = prove(CLAIMS["icewalk/lemma-2.6"])
    assert not attempt.proved and "apt install coq" in attempt.note


def test_a_cached_proof_starts_no_process(coq, monkeypatch):
    expected = prove(CLAIMS["tmetacell/lemma-2.3"])
    inductive._attempts.cache_clear()
    monkeypatch.delattr(subprocess, "run")
    assert prove(CLAIMS["tmetacell/lemma-2.3"]) == expected


def test_a_cache_that_cannot_be_written_is_named(coq, monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("LEMMATA_PROOF_CACHE", str(tmp_path / "file"))
    [attempt] = prove(CLAIMS["icewalk/lemma-2.6"])
    assert not attempt.proved and "LEMMATA_PROOF_CACHE" in attempt.note


@pytest.mark.parametrize(
    ("proof", "complaint"),
    [
        ("Theorem t : Toy.t. Admitted.", "has assumptions"),
        ("Axiom cheat : False. Theorem t : Toy.t. Proof. destruct cheat. Qed.", "cheat"),
        ("Unset Guard Checking. Definition t := (fix f (n : nat) : Toy.t := f n) 0.", "guarded"),
        ("Theorem t : Toy.t. Proof. exact I. Qed.", "did not accept ToyProofs.v"),
        ("Theorem t : True. Proof. exact I. Qed.", "did not accept Script"),
    ],
)
def test_a_proof_that_cheats_or_proves_something_else_is_refused(
    coq, monkeypatch, tmp_path, proof, complaint
):
    monkeypatch.setenv("LEMMATA_PROOF_CACHE", str(tmp_path / "cache"))
    (tmp_path / "Toy.v").write_text("Definition t := 1 = 1.")
    proofs = tmp_path / "ToyProofs.v"
    if "Admitted" in proof:  # an earlier acceptance must not outlive the edit
        proofs.write_text("From Lemmata Require Toy. Definition t : Toy.t := eq_refl.")
        Coq(tmp_path).accept("Toy", ["t"])
    proofs.write_text(f"From Lemmata Require Toy. {proof}")
    with pytest.raises(NoProof, match=complaint):
        Coq(tmp_path).accept("Toy", ["t"])


def test_of_several_processes_that_ask_at_once_one_computes(tmp_path):
    script = """
import os, pathlib, time
from lemmata_proofs.cache import remembered
print(remembered(pathlib.Path("value"), lambda: time.sleep(1) or {"by": os.getpid()}))
"""
    command = [sys.executable, "-c", script]
    with ThreadPoolExecutor(3) as pool:
        said = pool.map(lambda _: subprocess.check_output(command, cwd=tmp_path), range(3))
    assert len(set(said)) == 1


def test_a_half_written_entry_is_computed_again(tmp_path):
    (tmp_path / "value").write_text('{"printed": "Closed')
    assert remembered(tmp_path / "value", lambda: {"printed": ""}) == {"printed": ""}
