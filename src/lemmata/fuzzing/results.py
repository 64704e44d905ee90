"""What fuzzing found."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from lemmata.effort import Effort
from lemmata.search.results import Result
from lemmata_spec.hamiltonian import Source
from lemmata_spec.reduction import Reduction

FAILURE = ("instance", "image", "witness", "solution", "obligation", "statement", "detail", "url")
# For a source of grid graphs, these keys are given under a second name too.
ON_GRIDS = {"instance": "graph", "witness": "cycle", "solution": "drawing"}


class MixRow(NamedTuple):
    """How many instances of one sort were decided."""

    sort: str
    listed: int
    sampled: int


@dataclass(frozen=True, kw_only=True)
class FuzzResult(Result):
    reduction: Reduction
    targets: tuple[str, ...]  # the titles of the problems that the images belong to
    effort: Effort
    seed: int
    coverage: tuple[str, ...]  # what was tried, and what was left open
    mix: tuple[MixRow, ...]
    degenerate: MixRow  # these are counted in the mix too
    instances: int  # how many were tried, shrinking apart
    # The instance on which the search had to stop, for a mistake or a hang. It refutes nothing.
    stopped: Mapping[str, Any] | None = None
    files: tuple[str, ...] = ()  # the user's, as typed

    @property
    def name(self) -> str:
        return self.reduction.name

    @property
    def failure(self) -> Mapping[str, Any] | None:
        """The instance that breaks an obligation, its image, and the witness that shows it."""
        return self.found.shown if self.found else None

    @property
    def mix_rows(self) -> list[MixRow]:
        """The rows of the table that shows the mix."""
        if not any(row.listed or row.sampled for row in self.mix):
            return []
        return [*self.mix, self.degenerate] if any(self.degenerate[1:]) else list(self.mix)

    def to_json(self) -> dict[str, Any]:
        failure = error = None
        if self.found and self.failure:
            failure = self._part(self.failure, FAILURE) | {"minimal": self.found.minimal}
            failure |= {"link": self.failure["link"]} if self.reduction.links else {}
        if self.stopped or self.error:
            error = self._part(self.stopped or {}, FAILURE[:1]) | {
                "message": self.error or self.reason
            }
        return {
            "reduction": self.name,
            "verdict": self.verdict,
            "counterexample": failure,
            "error": error,
            "reason": self.reason,
            "rests_on": self.rests_on,
            "source": self.reduction.source.name,
            "target": ", ".join(self.targets) or None,
            "promise": self.reduction.promise,
            "instances": self.instances,
            "coverage": self.coverage,
            "mix": {row.sort: {"listed": row.listed, "sampled": row.sampled} for row in self.mix},
            "degenerate": {"listed": self.degenerate.listed, "sampled": self.degenerate.sampled},
            "effort": self.effort,
            "seed": self.seed,
        }

    def _part(self, shown: Mapping[str, Any], keys: tuple[str, ...]) -> dict[str, Any]:
        second = ON_GRIDS if isinstance(self.reduction.source, Source) else {}
        part = {key: shown.get(key) for key in keys}
        return part | {second[key]: value for key, value in part.items() if key in second}
