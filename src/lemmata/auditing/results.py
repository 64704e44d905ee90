"""What an audit found."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from lemmata.effort import Effort
from lemmata.exits import Exit, gravest
from lemmata.search.results import Result, Status, Verdict
from lemmata_spec.claims import Claim, Paper
from lemmata_spec.domain import View


@dataclass(frozen=True, kw_only=True)
class Finding(Result):
    claim: Claim
    uses: tuple[str, ...] = ()
    # For a derived claim: the cited results beneath it, and the premise that was checked least.
    assumptions: tuple[str, ...] = ()
    weakest: "Finding | None" = None
    waived: bool = False  # whether it is unknown only because of a declared gap
    touches: tuple[str, ...] = ()  # the claims that use this one, if it is false
    # For a gadget or a reduction: what its own command prints and, if it is refuted, what goes
    # wrong in a sentence, with the fields of each `Figure` that shows it.
    account: str = ""
    fault: str = ""
    figures: tuple[Any, ...] = ()
    views: Callable[[], list[View]] = list  # of the case

    @property
    def case(self) -> Mapping[str, Any] | None:
        """The smallest counterexample, or an existential claim's witness, as stored."""
        return self.shown.get("case")

    @property
    def shown(self) -> Mapping[str, Any]:
        return (self.found.shown or {}) if self.found else {}

    @property
    def counterexample(self) -> Mapping[str, Any] | None:
        return self.case if self.verdict is Verdict.REFUTED else None

    @property
    def stands(self) -> bool:
        return self.verdict not in (Verdict.REFUTED, Verdict.UNKNOWN)

    @property
    def exit(self) -> Exit:
        """An erratum or a caution must be refuted."""
        if self.claim.known_false and not self.error:
            return Exit.OK if self.verdict is Verdict.REFUTED else Exit.UNDECIDED
        return Exit.OK if self.waived else super().exit

    def to_json(self) -> dict[str, Any]:
        claim, weakest = self.claim, self.weakest
        return {
            "id": claim.id,
            "verdict": self.verdict,
            "engines": [run.to_json() for run in self.engines],
            "counterexample": self.counterexample,
            "witness": self.case if self.verdict is Verdict.PROVED else None,
            "drawings": self.shown.get("drawings"),
            "statement": claim.statement,
            "place": claim.place,
            "main": claim.main,
            "uses": self.uses,
            "assumptions": self.assumptions,
            "weakest": weakest and {"id": weakest.claim.id, "verdict": weakest.verdict},
            "rests_on": self.rests_on,
            "erratum": claim.erratum or None,
            "flaw": claim.flaw if claim.erratum else None,
            "caution": claim.caution or None,
            "repair": claim.repair or None,
            "touches": self.touches,
            "reason": self.reason or None,
            "error": self.error or None,
        }


@dataclass(frozen=True)
class Audit:
    findings: tuple[Finding, ...]  # those asked for, in order
    checked: Mapping[str, Finding]  # by id: these, with the premises and repairs that they need
    effort: Effort
    seed: int
    papers: Mapping[str, Paper]
    files: tuple[str, ...] = ()  # the user's, as typed
    left_out: tuple[Claim, ...] = ()  # the claims that are known, and were not checked

    def __getitem__(self, id: str) -> Finding:
        return self.checked[id]

    @property
    def cut_short(self) -> bool:
        runs = (run for finding in self.checked.values() for run in finding.engines)
        return any(run.status is Status.CUT_SHORT for run in runs)

    @property
    def exit(self) -> Exit:
        statuses = [finding.exit for finding in self.checked.values()]
        return gravest([*statuses, Exit.UNDECIDED if self.cut_short else Exit.OK])

    @property
    def ok(self) -> bool:
        """Whether all is well. Errata and cautions that were refuted count as well."""
        return self.exit is Exit.OK
