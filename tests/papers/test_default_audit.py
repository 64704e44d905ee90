"""The audit of all three papers, as a referee runs it."""

import re
from pathlib import Path

import pytest

from lemmata import audit, verify
from lemmata.auditing import terminal

pytestmark = pytest.mark.ci
ROOT = Path(__file__).parents[2]
CENTRAL = ["icewalk/lemma-2.1", "icewalk/lemma-2.5", "tmetacell/lemma-2.3", "slant/other-diagonal"]

# The rows and columns of each erratum's smallest counterexample, either way round.
SMALLEST = {
    "slant/two-trees": (1, 1),
    "slant/filled-clues": (1, 1),
    "slant/cor-3.3-forcing": (1, 1),
    "tmetacell/min-degree": (1, 1),
    "tmetacell/complement-degrees": (2, 3),
    "tmetacell/spare-exit": (2, 2),
    "tmetacell/crosses-twice": (2, 2),
    "tmetacell/enclosed-cell": (3, 3),
    "tmetacell/remlen-shading": (1, 2),
    "tmetacell/remlen-shading-deleted-edges": (2, 3),
    "tmetacell/remlen-shading-required-edges": (2, 3),
    "tmetacell/remlen-shading-unbarred": (2, 2),
    "tmetacell/four-gadgets": (3, 3),
}


@pytest.fixture(scope="module")
def result():
    return audit(jobs=2)


def test_all_is_well_and_nothing_is_unknown(result):
    assert result.ok
    assert [f.claim.id for f in result.findings if f.verdict == "unknown"] == []


def test_exactly_the_errata_are_refuted_each_minimally_and_with_a_repair_that_holds(result):
    assert {f.claim.id for f in result.findings if f.verdict == "refuted"} == SMALLEST.keys()
    for id, size in SMALLEST.items():
        drawn = result[id].views()[0].thing
        assert tuple(sorted((drawn.rows, drawn.cols))) == size, id
        assert result[result[id].claim.repair].verdict in ("proved", "exhaustive"), id


def test_an_erratum_names_the_theorems_that_it_touches(result):
    shown = " ".join(terminal.describe(result["tmetacell/crosses-twice"], result).split())
    assert re.search(r"Used in the proofs of: .*tmetacell/lemma-2.3.*tmetacell/nothing-np", shown)
    assert "tmetacell/remlen-np" in result["tmetacell/four-gadgets"].touches


def test_the_central_lemmas_run_under_all_three_engines(result):
    for id in CENTRAL:
        searches = result[id].engines[:3]
        assert [run.name for run in searches] == ["exhaustive", "hypothesis", "crosshair"]
        assert all(run.relevant > 0 for run in searches), id


def test_an_engine_that_did_not_run_says_why(result):
    runs = [run for finding in result.findings for run in finding.engines]
    assert all(run.cases > 0 or run.detail for run in runs)


def test_the_readme_reports_the_verdicts_of_the_audit(result, coq):
    readme = (ROOT / "README.md").read_text("utf-8")
    errata = {id for id in SMALLEST if result[id].claim.erratum}
    assert set(re.findall(r"^\| `(\w+/[\w.-]+)` \|", readme, re.M)) == errata
    for name in ("nothing", "waterwalk", "remlen"):
        assert result[f"tmetacell/{name}-unique"].verdict == "proved"
        assert result[f"tmetacell/{name}-asp"].verdict == "conditional"
    assert result["slant/asp-complete"].verdict == "conditional"
    proved = [*CENTRAL, "slant/thm-3.1", "icewalk/lemma-2.6", "slant/reduction"]
    proved += [f"tmetacell/{name}-bijection" for name in ("nothing", "waterwalk", "remlen")]
    proved += [result[id].claim.repair for id in errata]
    assert {result[id].verdict for id in proved} == {"proved"}


def test_the_manual_names_each_claim_that_is_only_tested(result, coq):
    tested = [f for f in result.findings if f.verdict in ("exhaustive", "sampled")]
    page = (ROOT / "docs/proofs.md").read_text("utf-8")
    table = page.partition("### Claims that are only tested")[2].partition("###")[0]
    assert 0 < len(tested) <= 12
    assert [f.claim.id for f in tested if f"{f.claim.id.split('/')[1]}`" not in table] == []


def test_an_exhaustive_verdict_has_listed_200_relevant_cases(result):
    listed = [f.engines[0] for f in result.findings if f.verdict == "exhaustive"]
    assert min(run.relevant for run in listed) >= 200


def test_each_asp_theorem_assumes_only_its_source_and_polynomial_time(result, coq):
    names = [f"tmetacell/{name}-asp" for name in ("nothing", "waterwalk", "remlen")]
    for id in (*names, "slant/asp-complete", "icewalk/thm-2.7"):
        source, time = result[id].assumptions
        assert re.search("/source|/thm-1.1", source) and time.endswith("/polynomial")
        assert result[id].weakest.verdict == "proved"


def test_the_summary_fits_a_screen(result, coq, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    lines = terminal.report(result).splitlines()
    assert len(lines) < 24 and max(map(len, lines)) <= 80


def test_every_certificate_of_the_audit_is_accepted(result):
    certificates = [c for finding in result.findings for c in finding.certificates]
    assert {c["type"] for c in certificates} == {"case", "every-case", "polynomial", "gadget"}
    assert all(map(verify, certificates))


def test_every_listed_statement_is_a_claim(result, shared):
    listed = set()
    text = (shared / "claims.md").read_text("utf-8").partition("### Mutants")[0]
    for paper, table in re.findall(r"^## (\w+)/(.*?)(?=^## |\Z)", text, re.M | re.S):
        for first_column in re.findall(r"^\| (`[^|]*)\|", table, re.M):
            listed |= {f"{paper}/{id}" for id in re.findall(r"`([^`]+)`", first_column)}
    assert len(listed) > 50
    assert listed <= result.checked.keys()
