"""Arguments for all sizes."""

from dataclasses import dataclass
from typing import Any

from lemmata_spec.claims import Claim


@dataclass(frozen=True)
class Attempt:
    """What one prover made of a claim."""

    engine: str  # "coq" or "sympy"
    proved: bool
    note: str  # what the proof rests on, or why there is none and how to get one
    cases: int = 0
    certificate: dict[str, Any] | None = None


def prove(claim: Claim) -> list[Attempt]:
    return []
