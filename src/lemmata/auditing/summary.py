"""What a referee asks of each paper: whether its theorems stand, and what is wrong in it.

The terminal and the page both say this first, in the same words.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from lemmata.auditing.results import Audit, Finding
from lemmata.auditing.selection import paper_name
from lemmata.exits import Exit
from lemmata.search.results import Verdict
from lemmata_spec.claims import Claim, Form, Paper
from lemmata_spec.verify.wording import some

OURS = "ours"


@dataclass(frozen=True)
class Summary:
    paper: Paper
    findings: list[Finding]
    audit: Audit

    @property
    def left_out(self) -> list[Claim]:
        return [claim for claim in self.audit.left_out if paper_name(claim.id) == self.paper.name]

    @property
    def main_ids(self) -> set[str]:
        """Where none is marked, the main results are the derived ones that nothing else uses."""
        claims = [*(finding.claim for finding in self.findings), *self.left_out]
        used = [getattr(x, "id", x) for c in claims if c.place != OURS for x in c.uses]
        tops = {c.id for c in claims if c.form is Form.DERIVED and c.id not in used}
        return {claim.id for claim in claims if claim.main} or tops

    @property
    def results(self) -> list[Finding]:
        main = self.main_ids
        return [finding for finding in self.findings if finding.claim.id in main]

    @property
    def theorems(self) -> list[Finding]:
        return [finding for finding in self.results if finding.claim.place != OURS]

    @property
    def theorems_left_out(self) -> list[Claim]:
        main = self.main_ids
        return [claim for claim in self.left_out if claim.id in main and claim.place != OURS]

    @property
    def ours(self) -> list[Finding]:
        return [finding for finding in self.results if finding.claim.place == OURS]

    @property
    def errata(self) -> list[Finding]:
        return [f for f in self.findings if f.claim.erratum and f.verdict is Verdict.REFUTED]

    @property
    def unrefuted(self) -> list[Finding]:
        """The errata and cautions that the search did not bear out."""
        return [f for f in self.findings if f.claim.known_false and f.verdict != Verdict.REFUTED]

    @property
    def failures(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.exit is Exit.FAILED]

    @property
    def assumed(self) -> list[Finding]:
        ids = dict.fromkeys(id for finding in self.results for id in finding.assumptions)
        return [self.audit[id] for id in ids]

    @property
    def trusted(self) -> list[str]:
        """What the checks of the gadgets and reductions beneath its results take on trust."""
        built = (f for f in self.audit.checked.values() if f.claim.form is Form.CONSTRUCTION)
        of_checks = {sentence for finding in built for sentence in finding.rests_on}
        derived = (f for f in self.results if f.verdict is Verdict.CONDITIONAL)
        return list(dict.fromkeys(x for f in derived for x in f.rests_on if x in of_checks))

    @property
    def extent(self) -> str:
        """A sentence that says so, if only part of the paper was audited."""
        if not self.left_out:
            return ""
        sentence = f"This audit leaves out {some(len(self.left_out), 'claim')} of the paper"
        if theorems := self.theorems_left_out:
            sentence += f", and with them {some(len(theorems), 'main result')}"
        return f"{sentence}."

    @property
    def checked(self) -> str:
        return f"{some(len(self.findings), 'claim')}: {counts_text(self.findings)}."


def summaries(audit: Audit) -> list[Summary]:
    """One for each paper. A gadget, a reduction or a problem goes with the first that uses it."""
    groups: dict[str, list[Finding]] = {}
    for finding in in_order(audit):
        name = paper_name(finding.claim.id)
        if name in ("gadget", "reduction", "problem") and name not in audit.papers:
            users = (f.claim.id for f in audit.checked.values() if finding.claim.id in f.uses)
            name = paper_name(next(users, ""))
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
