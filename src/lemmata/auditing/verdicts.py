"""The verdict ladder: from what the engines did to what may be said."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from lemmata.auditing.results import LADDER, EngineRun, Finding, Verdict
from lemmata.engines.cases import Cases
from lemmata.engines.status import Status
from lemmata_spec.claims import Claim, Form


def combined(parts: Sequence[EngineRun], space: Cases) -> EngineRun:
    """One engine's shards as one run. It is only complete if all of them are."""
    gravest = (Status.FAILED, Status.FOUND, Status.CUT_SHORT)
    alike = next(
        (p for status in gravest if (p := [r for r in parts if r.status is status])), parts
    )
    first = _smallest(alike, space)
    cases, relevant = sum(p.cases for p in parts), sum(p.relevant for p in parts)
    status = first.status
    if not relevant and status in (Status.COMPLETE, Status.SAMPLED):
        status = Status.VACUOUS
    elif space.claim.form is Form.EXISTENTIAL and status not in (*gravest, Status.NOT_RUN):
        status = Status.NO_WITNESS
    return replace(first, status=status, cases=cases, relevant=relevant)


def searched(space: Cases, searches: Sequence[EngineRun], proofs: Sequence[EngineRun]) -> Finding:
    """The finding on a claim that has a predicate."""
    claim, engines = space.claim, (*searches, *proofs)

    def ended(*statuses: Status) -> list[EngineRun]:
        return [run for run in engines if run.status in statuses]

    def unknown(reason: str, error: str = "") -> Finding:
        return Finding(claim, Verdict.UNKNOWN, engines, reason=reason, error=error)

    if failed := ended(Status.FAILED):
        return unknown("the predicate raised an error", failed[0].detail)
    if found := ended(Status.FOUND):
        verdict = Verdict.PROVED if claim.form is Form.EXISTENTIAL else Verdict.REFUTED
        return Finding(claim, verdict, engines, _smallest(found, space).case)
    # A proof from a hypothesis that nothing meets says nothing either.
    met = any(run.relevant for run in searches)
    if met and ended(Status.PROVED):
        return Finding(claim, Verdict.PROVED, engines)
    if cut := ended(Status.CUT_SHORT):
        return unknown(cut[0].detail)
    if not met:
        return unknown("no case met the hypothesis")
    if claim.form is Form.EXISTENTIAL:
        return unknown("no witness was found")
    bounded = ended(Status.COMPLETE, Status.CONFIRMED)
    return Finding(claim, Verdict.EXHAUSTIVE if bounded else Verdict.SAMPLED, engines)


def derived(claim: Claim, premises: Mapping[str, Finding]) -> Finding:
    """As strong as the weakest premise. Assumed premises do not lower it, and are listed."""
    assumptions: list[str] = []
    strength: dict[str, Verdict] = {}
    for id, premise in premises.items():
        assumptions += [id] if premise.claim.form is Form.ASSUMED else premise.assumptions
        if premise.verdict is not Verdict.ASSUMED:
            false = premise.verdict is Verdict.REFUTED or premise.claim.erratum
            strength[id] = Verdict.UNKNOWN if false else premise.verdict
    finding = Finding(claim, Verdict.ASSUMED, assumptions=tuple(dict.fromkeys(assumptions)))
    if not strength:
        return finding
    weakest = max(strength, key=lambda id: LADDER.index(strength[id]))
    reason = f"its weakest premise, {weakest}, is {premises[weakest].verdict}"
    if strength[weakest] is Verdict.PROVED:
        reason = "every premise that is not assumed is proved"
    return replace(finding, verdict=strength[weakest], reason=reason)


def _smallest(runs: Sequence[EngineRun], space: Cases) -> EngineRun:
    return min(runs, key=lambda run: [] if run.case is None else space.size(space.load(run.case)))
