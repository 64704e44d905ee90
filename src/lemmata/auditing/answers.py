"""The sentences that say whether a paper's theorems stand, and whether its errata matter."""

from collections import Counter

from lemmata.auditing.results import Finding
from lemmata.auditing.summary import Summary
from lemmata.auditing.wording import TESTED
from lemmata.search.results import Verdict
from lemmata_spec.verify.wording import some


def answer(summary: Summary) -> str:
    """Whether its main results stand, in a sentence or two."""
    sentences = [_on_failures(summary), _on_theorems(summary) if summary.theorems else ""]
    if unrefuted := len(summary.unrefuted):
        sentences.append(f"{_count(unrefuted, 'claim')} said to be false, but not refuted.")
    return " ".join(filter(None, sentences)) or summary.checked


def errata_in_brief(summary: Summary) -> str:
    errata = summary.errata
    flaws = Counter(finding.claim.flaw for finding in errata)
    counted = " and ".join(some(n, flaw) for flaw, n in flaws.items())
    repairs = [summary.audit.checked.get(finding.claim.repair) for finding in errata]
    repaired = "all repaired" if errata[1:] else "repaired"
    if not all(repair and repair.stands for repair in repairs):
        repaired = f"NOT {repaired}"
    elif any(repair and repair.verdict is Verdict.ASSUMED for repair in repairs):
        repaired += ", though a repair is only assumed"
    effect = _effect(summary, errata)
    if not effect and summary.theorems:
        effect = "no theorem falls"
        if not all(finding.stands for finding in summary.theorems):
            effect += " by them" if errata[1:] else " by it"
    return f"{counted}, {repaired}; {effect}" if effect else f"{counted}, {repaired}"


def consequence(summary: Summary, erratum: Finding) -> str:
    """What becomes of the main results whose proofs pass through a false sentence."""
    repair = summary.audit.checked.get(erratum.claim.repair)
    if effect := _effect(summary, [erratum]):
        return effect
    if above := [f for f in summary.theorems if f.claim.id in erratum.touches]:
        survive = "the theorem survives" if len(above) == 1 else "the theorems survive"
        assumed = repair and repair.verdict is Verdict.ASSUMED
        return f"{survive} if the repair, which is only assumed, is true" if assumed else survive
    if repair and not repair.stands:
        return "its repair is not established"
    return "no main theorem needs it"


def _effect(summary: Summary, errata: list[Finding]) -> str:
    """What keeps us from saying that the main results are unharmed, if anything does."""
    touched = {id for erratum in errata for id in erratum.touches}
    if any(finding in errata for finding in summary.theorems):
        return "a main result is itself false as printed"
    if any(f.claim.id in touched and not f.stands for f in summary.theorems):
        return "a theorem that depends on this is not established"
    if any(claim.id in touched for claim in summary.theorems_left_out):
        return "a theorem that depends on this was not audited"
    return ""


def _on_failures(summary: Summary) -> str:
    if not summary.failures:
        return ""
    refuted = f"{_count(len(summary.failures), 'claim')} refuted"
    if any(finding.claim.known_false for finding in summary.findings):
        return f"{refuted}, besides those known to be false."
    return f"{refuted}."


def _on_theorems(summary: Summary) -> str:
    theorems, total = summary.theorems, len(summary.theorems)
    subject = "Its main result" if total == 1 else f"Its {total} main results"
    if summary.theorems_left_out:
        subject = "The main result" if total == 1 else f"The {total} main results"
        subject += " audited here"
    verdicts = Counter(finding.verdict for finding in theorems)
    fallen = {"false": verdicts[Verdict.REFUTED], "not established": verdicts[Verdict.UNKNOWN]}
    for how, count in fallen.items():
        if count == total:
            return f"{subject} {'is' if total == 1 else 'are'} {how}."
    if parts := [f"{_count(count, '')} {how}" for how, count in fallen.items() if count]:
        return f"Of {subject.lower()}, {' and '.join(parts)}."
    sentence = f"{subject} {'stands' if total == 1 else 'stand'}"
    if any((finding.weakest or finding).verdict in TESTED for finding in theorems):
        sentence += " as far as tested"
    if verdicts[Verdict.CONDITIONAL]:
        sentence += ", given what is assumed"
    return f"{sentence}."


def _count(count: int, noun: str) -> str:
    """As in "2 claims are" or, with no noun, "2 are"."""
    return f"{some(count, noun) if noun else count} {'is' if count == 1 else 'are'}"
