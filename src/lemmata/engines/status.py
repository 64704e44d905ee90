"""How an engine's work on a claim can end."""

from enum import StrEnum


class Status(StrEnum):
    FOUND = "found"
    COMPLETE = "complete"  # every case up to a bound
    CONFIRMED = "confirmed"  # every path, for a shape
    NOT_CONFIRMED = "not confirmed"
    SAMPLED = "sampled"
    NO_WITNESS = "no witness"  # for an existential claim
    VACUOUS = "vacuous"  # no case met the hypothesis
    CUT_SHORT = "cut short"
    NOT_RUN = "not run"
    FAILED = "failed"  # the predicate raised
    PROVED = "proved"
