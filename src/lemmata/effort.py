"""How hard a search tries. Effort counts cases and paths, never seconds."""

from enum import StrEnum
from typing import TypeVar

Amount = TypeVar("Amount")


class Effort(StrEnum):
    QUICK = "quick"
    STANDARD = "standard"
    DEEP = "deep"

    def pick(self, quick: Amount, standard: Amount, deep: Amount) -> Amount:
        return {Effort.QUICK: quick, Effort.STANDARD: standard, Effort.DEEP: deep}[self]
