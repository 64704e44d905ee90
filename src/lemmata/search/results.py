"""What a search found. One value feeds the terminal, the JSON and the page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from lemmata.exits import Exit
from lemmata_spec.verify.wording import some

LISTING, SAMPLING, SYMBOLIC = SEARCHES = ("exhaustive", "hypothesis", "crosshair")

NONE_RELEVANT = "no case met the hypothesis"


class Verdict(StrEnum):
    PROVED = "proved"
    CONDITIONAL = "conditional"
    EXHAUSTIVE = "exhaustive"
    SAMPLED = "sampled"
    UNKNOWN = "unknown"
    ASSUMED = "assumed"
    REFUTED = "refuted"


class Status(StrEnum):
    """How one engine's work ended."""

    FOUND = "found"
    COMPLETE = "complete"  # every case up to a bound
    CONFIRMED = "confirmed"  # every path, for a shape
    NOT_CONFIRMED = "not confirmed"
    SAMPLED = "sampled"
    NO_WITNESS = "no witness"  # for an existential claim
    VACUOUS = "vacuous"  # no case met the hypothesis
    CUT_SHORT = "cut short"
    NOT_RUN = "not run"
    FAILED = "failed"  # there is a mistake in the user's code
    PROVED = "proved"


@dataclass(frozen=True)
class EngineRun:
    name: str
    status: Status
    cases: int = 0  # for CrossHair, paths
    relevant: int = 0  # those that met the hypothesis
    detail: str = ""  # the bound, the shape, what a proof rests on, or why the engine stopped
    # The subject's own account of the value that was found, or that the engine stopped on.
    shown: Mapping[str, Any] | None = None
    order: list[Any] = field(default_factory=list)  # of that value, smallest first
    minimal: bool = True  # whether shrinking ran until no step was left
    certificate: Mapping[str, Any] | None = None  # already replayed
    tally: Mapping[str, int] = field(default_factory=dict)  # what the subject counted
    # For each listing by name: the levels that were finished, and the bound that they make.
    bounds: Mapping[str, Any] = field(default_factory=dict)
    rests_on: Sequence[str] = ()  # what a proof takes on trust
    statement: str = ""  # as the prover has it

    @property
    def ends_search(self) -> bool:
        return self.status in (Status.FOUND, Status.FAILED) or self.shown is not None

    @property
    def unit(self) -> str:
        return "path" if self.name == SYMBOLIC else "case"

    def to_json(self) -> dict[str, Any]:
        keys = ("name", "cases", "relevant", "status", "detail")
        return {key: getattr(self, key) for key in keys}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "EngineRun":
        return cls(**{**data, "status": Status(data["status"])})


@dataclass(frozen=True, kw_only=True)
class Result:
    verdict: Verdict
    reason: str = ""  # how far the verdict reaches, or why there is none
    engines: tuple[EngineRun, ...] = ()
    error: str = ""  # a mistake in the user's code, with its line
    found: EngineRun | None = None  # the run with the smallest value that settles the question
    rests_on: tuple[str, ...] = ()  # what the verdict takes on trust, a sentence each

    @property
    def certificates(self) -> list[Mapping[str, Any]]:
        runs = [self.found] if self.found else []
        if not runs and self.verdict is Verdict.PROVED:
            runs = [run for run in self.engines if run.status is Status.PROVED]
        return [run.certificate for run in runs if run.certificate is not None]

    @property
    def exit(self) -> Exit:
        if self.error:
            return Exit.BAD_INPUT
        statuses = {Verdict.REFUTED: Exit.FAILED, Verdict.UNKNOWN: Exit.UNDECIDED}
        return statuses.get(self.verdict, Exit.OK)

    @property
    def ok(self) -> bool:
        return self.exit is Exit.OK


def judged(runs: Sequence[EngineRun]) -> Result:
    """From what the engines did to what may be said."""

    def ended(*statuses: Status) -> list[EngineRun]:
        return sorted((run for run in runs if run.status in statuses), key=lambda run: run.order)

    def result(verdict: Verdict, reason: str, **more: Any) -> Result:
        return Result(verdict=verdict, reason=reason, engines=tuple(runs), **more)

    if failed := ended(Status.FAILED):
        return result(Verdict.UNKNOWN, "its code has a mistake", error=failed[0].detail)
    if found := ended(Status.FOUND):
        return result(Verdict.REFUTED, "", found=found[0])
    searches = [run for run in runs if run.name in SEARCHES and run.cases]
    met = any(run.relevant for run in searches)
    if proofs := ended(Status.PROVED):
        best = min(proofs, key=lambda run: len(run.rests_on))
        return result(Verdict.PROVED, best.detail, rests_on=tuple(best.rests_on))
    if cut := ended(Status.CUT_SHORT):
        return result(Verdict.UNKNOWN, cut[-1].detail)
    if not met:
        return result(Verdict.UNKNOWN, NONE_RELEVANT if searches else "no engine took it")
    if bounded := ended(Status.COMPLETE, Status.CONFIRMED):
        return result(Verdict.EXHAUSTIVE, "; ".join(map(_reach, bounded)))
    relevant = sum(run.relevant for run in searches)
    return result(Verdict.SAMPLED, f"{some(relevant, 'case')} met the hypothesis")


def _reach(run: EngineRun) -> str:
    return f"{run.detail}, where {some(run.relevant, run.unit)} met the hypothesis"
