"""What an audit found. This one value feeds the terminal, the JSON and the page."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from lemmata.effort import Effort
from lemmata.engines.status import Status
from lemmata_checkers.codec import certificate
from lemmata_spec.claims import Claim, Form

if TYPE_CHECKING:
    from lemmata.engines.cases import Cases


class Verdict(StrEnum):
    PROVED = "proved"
    EXHAUSTIVE = "exhaustive"
    SAMPLED = "sampled"
    UNKNOWN = "unknown"
    ASSUMED = "assumed"
    REFUTED = "refuted"


# From the strongest down.
LADDER = (Verdict.PROVED, Verdict.EXHAUSTIVE, Verdict.SAMPLED, Verdict.UNKNOWN)


@dataclass(frozen=True)
class EngineRun:
    name: str
    status: Status
    cases: int = 0  # for CrossHair, paths
    relevant: int = 0  # those that met the hypothesis
    detail: str = ""  # the bound, the shape, what a proof rests on, or why the engine did not run
    case: Mapping[str, Any] | None = None  # what it found, as stored, by parameter name
    certificate: Mapping[str, Any] | None = None

    def to_json(self) -> dict[str, Any]:
        keys = ("name", "cases", "relevant", "status", "detail")
        return {key: getattr(self, key) for key in keys}


@dataclass(frozen=True)
class Finding:
    claim: Claim
    verdict: Verdict
    engines: tuple[EngineRun, ...] = ()
    # The smallest counterexample, or an existential claim's witness, as stored.
    case: Mapping[str, Any] | None = None
    reason: str = ""  # why it is unknown, or which premise is the weakest
    error: str = ""  # a mistake in the predicate, with its line
    assumptions: tuple[str, ...] = ()  # the assumed claims that a derived one rests on
    touches: tuple[str, ...] = ()  # the claims that rest on this one, if it is false

    @property
    def counterexample(self) -> Mapping[str, Any] | None:
        return self.case if self.verdict is Verdict.REFUTED else None

    @property
    def is_failure(self) -> bool:
        """Refuted, and not a known erratum."""
        return self.verdict is Verdict.REFUTED and not self.claim.erratum

    @property
    def is_undecided(self) -> bool:
        """An erratum that was not refuted, or a predicate whose search settled nothing."""
        if self.claim.erratum:
            return self.verdict is not Verdict.REFUTED
        return self.verdict is Verdict.UNKNOWN and self.claim.predicate is not None

    @property
    def certificates(self) -> list[Mapping[str, Any]]:
        found = [run.certificate for run in self.engines if run.certificate is not None]
        if self.case is not None:
            holds = self.claim.form is Form.EXISTENTIAL
            found.append(
                certificate("case", claim=self.claim.id, holds=holds) | {"case": self.case}
            )
        return found

    def drawings(self) -> dict[str, str]:
        """The case as text, by parameter name."""
        space, values = self._values()
        return {name: space.domains[name].draw(value) for name, value in values.items()}

    def pictures(self) -> list[tuple[Any, Any]]:
        """The graphs and puzzles in the case, each with the drawing on it or None."""
        space, values = self._values()
        return [p for name, value in values.items() for p in space.domains[name].picture(value)]

    def _values(self) -> tuple["Cases", Mapping[str, Any]]:
        from lemmata.engines.cases import Cases

        space = Cases(self.claim, Effort.QUICK)
        return space, {} if self.case is None else space.load(self.case)

    def to_json(self) -> dict[str, Any]:
        claim = self.claim
        return {
            "id": claim.id,
            "verdict": self.verdict,
            "engines": [run.to_json() for run in self.engines],
            "counterexample": self.counterexample,
            "witness": self.case if self.verdict is Verdict.PROVED else None,
            "statement": claim.statement,
            "place": claim.place,
            "uses": claim.uses,
            "assumptions": self.assumptions,
            "erratum": claim.erratum or None,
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
    cut_short: bool = False

    def __getitem__(self, id: str) -> Finding:
        return self.checked[id]

    @property
    def ok(self) -> bool:
        """Whether all is well. Known errata that were refuted count as well."""
        checked = self.checked.values()
        return not self.cut_short and not any(
            f.error or f.is_failure or f.is_undecided for f in checked
        )
