"""From what was done for a claim to its finding."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from lemmata.auditing.results import Finding
from lemmata.auditing.subject import Counterexamples
from lemmata.kinds.checks import agreement
from lemmata.search.results import LISTING, SAMPLING, EngineRun, Status, Verdict, judged
from lemmata_spec.claims import Claim, Form
from lemmata_spec.library import problems_in
from lemmata_spec.subclasses import classes_left_out

# From the strongest down.
BY_STRENGTH = (Verdict.PROVED, Verdict.EXHAUSTIVE, Verdict.SAMPLED)


def searched(subject: Counterexamples, runs: Sequence[EngineRun]) -> Finding:
    """The finding on a claim that has a predicate."""
    claim, caveat = subject.claim, subject.domain.caveat

    def worded(run: EngineRun) -> EngineRun:
        if run.name == LISTING and run.status is Status.COMPLETE and caveat:
            run = replace(run, detail=f"{run.detail}, {caveat}")
        fruitless = run.status in (Status.COMPLETE, Status.SAMPLED, Status.CONFIRMED)
        no_witness = fruitless and claim.form is Form.EXISTENTIAL
        return replace(run, status=Status.NO_WITNESS) if no_witness else run

    finding = Finding(**vars(judged(list(map(worded, runs)))), claim=claim)
    if finding.found:
        case = finding.shown["case"]
        verdict = Verdict.PROVED if claim.form is Form.EXISTENTIAL else Verdict.REFUTED
        return replace(finding, verdict=verdict, views=lambda: subject.views(subject.loaded(case)))
    if finding.verdict is Verdict.UNKNOWN:
        return finding
    if claim.form is Form.EXISTENTIAL:
        return replace(finding, verdict=Verdict.UNKNOWN, reason="no witness was found")
    if member := _untried_member(subject, runs, finding.verdict):
        return replace(finding, verdict=Verdict.UNKNOWN, reason=f"no value was found for {member}")
    kinds = problems_in(subject.claim.parameters.values()) if caveat else ()
    agreements = (sentence for kind in kinds for sentence in agreement(kind))
    left_out = classes_left_out(claim.parameters)
    return replace(finding, rests_on=(*finding.rests_on, *agreements, *left_out))


def _untried_member(subject: Counterexamples, runs: Sequence[EngineRun], verdict: Verdict) -> str:
    """A member of a union of which the search made no value, so that it says nothing about it."""
    searched = any(run.cases for run in runs if run.name in (LISTING, SAMPLING))
    if not searched or (subject.shipped and verdict is Verdict.PROVED):
        return ""
    names = (subject.member_name(at, m.annotation) for at, u in subject.unions for m in u.members)
    return next((name for name in names if not any(run.tally.get(name) for run in runs)), "")


def derived(claim: Claim, premises: Mapping[str, Finding]) -> Finding:
    """`premises` has, for each id that is used, the finding on it or on its repair."""
    bad = [p for p in premises.values() if not p.stands or p.claim.known_false]
    if bad:
        state = "known to be false" if bad[0].claim.known_false else bad[0].verdict
        reason = f"its premise {bad[0].claim.id} is {state}"
        waived = all(premise.waived for premise in bad)
        return Finding(
            claim=claim, verdict=Verdict.UNKNOWN, reason=reason, weakest=bad[0], waived=waived
        )
    assumptions: list[str] = []
    trusted = [f"The step from its premises to {claim.id} is not checked."]
    for id, premise in premises.items():
        if premise.verdict is Verdict.ASSUMED:
            assumptions.append(premise.claim.id)
            trusted.append(f"{premise.claim.id} is assumed: {premise.claim.statement}")
        if id != premise.claim.id:
            trusted.append(f"The repair {premise.claim.id} is used in place of the erratum {id}.")
        assumptions += premise.assumptions
        trusted += premise.rests_on
    leaves = (p.weakest if p.verdict is Verdict.CONDITIONAL else p for p in premises.values())
    checked = [leaf for leaf in leaves if leaf and leaf.verdict in BY_STRENGTH]
    weakest = max(checked, key=lambda leaf: BY_STRENGTH.index(leaf.verdict), default=None)
    reason = "every premise is assumed"
    if weakest and weakest.verdict is Verdict.PROVED:
        reason = "every premise that is not assumed is proved"
    elif weakest:
        reason = f"its weakest premise, {weakest.claim.id}, is {weakest.verdict}"
    return Finding(
        claim=claim,
        verdict=Verdict.CONDITIONAL,
        reason=reason,
        weakest=weakest,
        assumptions=tuple(dict.fromkeys(assumptions)),
        rests_on=tuple(dict.fromkeys(trusted)),
    )
