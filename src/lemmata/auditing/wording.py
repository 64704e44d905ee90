"""The words for one finding, which the terminal and the page share."""

from lemmata.auditing.results import Finding
from lemmata.search.results import SEARCHES, EngineRun, Status, Verdict
from lemmata_spec.verify.wording import some

TESTED = {Verdict.EXHAUSTIVE: "up to a bound", Verdict.SAMPLED: "on samples"}
# What a finding's reason is, by its verdict.
HEADINGS = {
    Verdict.PROVED: "Proof",
    Verdict.CONDITIONAL: "Premises",
    Verdict.UNKNOWN: "Why",
    Verdict.REFUTED: "Why",
}
ENGINE_TITLES = {
    "exhaustive": "Listing",
    "hypothesis": "Sampling",
    "crosshair": "Symbolic search",
    "sympy": "Polynomial proof",
    "coq": "Coq",
    "gadget": "Gadget certificate",
    "every-case": "Trying every case",
    "proofs": "Proofs",
}


def standing(finding: Finding) -> str:
    """Whether a result stands, and how far that was checked."""
    verdict, weakest = finding.verdict, finding.weakest
    if verdict is Verdict.CONDITIONAL:
        if weakest is None:
            return "Conditional on assumptions alone"
        lemmas = "proved" if weakest.verdict is Verdict.PROVED else "tested"
        return f"Stands, conditionally, on {lemmas} lemmas"
    if verdict in TESTED:
        return f"Stands as far as tested, {TESTED[verdict]}"
    if verdict is Verdict.UNKNOWN:
        return f"Not established ({finding.reason})"
    if verdict is Verdict.REFUTED:
        return "FALSE as printed" if finding.claim.erratum else "FALSE"
    return "Stands, proved" if verdict is Verdict.PROVED else "Assumed"


def reason_heading(finding: Finding) -> str:
    return HEADINGS.get(finding.verdict, "Checked")


def outcome(run: EngineRun, finding: Finding) -> str:
    """What one engine did."""
    detail = f" ({run.detail})" if run.detail else ""
    if run.name not in SEARCHES:
        return ("no proof" if run.status is Status.NOT_CONFIRMED else run.status) + detail
    if not run.cases:
        return run.status + detail
    tried = f"{some(run.cases, run.unit)}, {run.relevant:,} meeting the hypothesis"
    if run.status is Status.FOUND:
        found = "witness" if finding.verdict is Verdict.PROVED else "counterexample"
        return f"{tried}; found a {found}"
    if run.status in (Status.COMPLETE, Status.CONFIRMED, Status.SAMPLED):
        return f"{tried}; no counterexample{detail}"
    return f"{tried}; {run.status}{detail}"
