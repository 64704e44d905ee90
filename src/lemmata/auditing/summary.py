"""What a referee asks of each paper: whether its theorems stand, and what is wrong in it.

The terminal and the page both say this first, in the same words.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from lemmata.auditing.results import Audit, Finding
from lemmata.auditing.wording import TESTED
from lemmata.exits import Exit
from lemmata.search.results import Verdict
from lemmata_spec.claims import Form, Paper
from lemmata_spec.verify.wording import some

OURS = "ours"


@dataclass(frozen=True)
class Summary:
    paper: Paper
    findings: list[Finding]
    audit: Audit

    @property
    def results(self) -> list[Finding]:
        """Where none is marked, the main results are the derived ones that nothing else uses."""
        used = {id for finding in self.findings for id in finding.uses}
        tops = [f for f in self.findings if f.claim.form is Form.DERIVED and f.claim.id not in used]
        return [f for f in self.findings if f.claim.main] or tops

    @property
    def theorems(self) -> list[Finding]:
        return [finding for finding in self.results if finding.claim.place != OURS]

    @property
    def ours(self) -> list[Finding]:
        return [finding for finding in self.results if finding.claim.place == OURS]

    @property
    def errata(self) -> list[Finding]:
        return [f for f in self.findings if f.claim.erratum and f.verdict is Verdict.REFUTED]

    @property
    def failures(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.exit is Exit.FAILED]

    @property
    def assumed(self) -> list[Finding]:
        ids = dict.fromkeys(id for finding in self.results for id in finding.assumptions)
        return [self.audit[id] for id in ids]

    @property
    def answer(self) -> str:
        """Whether its main results stand, in a sentence or two."""
        sentences = [self._refuted(), self._on_theorems() if self.theorems else ""]
        return " ".join(filter(None, sentences)) or self.checked

    def _refuted(self) -> str:
        if not self.failures:
            return ""
        counted = f"{len(self.failures)} claims are" if self.failures[1:] else "1 claim is"
        if any(finding.claim.known_false for finding in self.findings):
            return f"{counted} refuted, besides those known to be false."
        return f"{counted} refuted."

    def _on_theorems(self) -> str:
        theorems, total = self.theorems, len(self.theorems)
        false = sum(finding.verdict is Verdict.REFUTED for finding in theorems)
        open = sum(finding.verdict is Verdict.UNKNOWN for finding in theorems)
        if total == 1 and (false or open):
            return f"Its main result is {'false' if false else 'not established'}."
        if false or open:
            counts = {"false": false, "not established": open}
            parts = (f"{n} {'are' if n > 1 else 'is'} {how}" for how, n in counts.items() if n)
            return f"Of its {total} main results, {' and '.join(parts)}."
        known = {1: "Its main result stands", 2: "Both main results stand"}
        sentence = known.get(total, f"All {total} main results stand")
        if any((finding.weakest or finding).verdict in TESTED for finding in theorems):
            sentence += " as far as tested"
        if any(finding.verdict is Verdict.CONDITIONAL for finding in theorems):
            sentence += ", given what is assumed"
        return f"{sentence}."

    @property
    def checked(self) -> str:
        return f"{some(len(self.findings), 'claim')}: {counts_text(self.findings)}."

    def consequence(self, erratum: Finding) -> str:
        """What becomes of the main results whose proofs pass through a false sentence."""
        above = self._above(erratum)
        if not all(finding.stands for finding in above):
            return "a theorem that uses it is not established"
        if above:
            return "the theorem survives" if len(above) == 1 else "the theorems survive"
        repair = self.audit.checked.get(erratum.claim.repair)
        if repair and not repair.stands:
            return "its repair is not established"
        return "no main theorem needs it"

    @property
    def errata_in_brief(self) -> str:
        flaws = Counter(finding.claim.flaw for finding in self.errata)
        counted = " and ".join(some(n, flaw) for flaw, n in flaws.items())
        repairs = [self.audit.checked.get(finding.claim.repair) for finding in self.errata]
        repaired = "all repaired" if repairs[1:] else "repaired"
        if not all(repair and repair.stands for repair in repairs):
            repaired = f"NOT {repaired}"
        if not self.theorems:
            return f"{counted}, {repaired}"
        safe = all(finding.stands for erratum in self.errata for finding in self._above(erratum))
        return f"{counted}, {repaired}; {'no theorem falls' if safe else 'a theorem is left open'}"

    def _above(self, erratum: Finding) -> list[Finding]:
        return [finding for finding in self.theorems if finding.claim.id in erratum.touches]


def summaries(audit: Audit) -> list[Summary]:
    """One for each paper, with those claims that were asked for first."""
    groups: dict[str, list[Finding]] = {}
    for finding in in_order(audit):
        name = finding.claim.id.partition("/")[0] if "/" in finding.claim.id else ""
        users = (f.claim.id for f in audit.checked.values() if finding.claim.id in f.uses)
        if name in ("gadget", "reduction", "problem") and name not in audit.papers:
            name = next(users, "").rpartition("/")[0].partition("/")[0]
        groups.setdefault(name, []).append(finding)
    untitled = ", ".join(audit.files) or "Your claims"
    papers = (audit.papers.get(name) or Paper(name, name or untitled) for name in groups)
    return [Summary(paper, groups[paper.name], audit) for paper in papers]


def in_order(audit: Audit) -> list[Finding]:
    """All that were checked, with those that were asked for first."""
    return list(({f.claim.id: f for f in audit.findings} | dict(audit.checked)).values())


def tally(findings: Iterable[Finding]) -> dict[Verdict, int]:
    counts = Counter(finding.verdict for finding in findings)
    return {verdict: counts[verdict] for verdict in Verdict if counts[verdict]}


def counts_text(findings: Iterable[Finding]) -> str:
    return ", ".join(f"{n} {verdict}" for verdict, n in tally(findings).items())
