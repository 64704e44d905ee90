"""Runs one engine by itself on one claim."""

from lemmata import Effort
from lemmata.engines import exhaustive, random_cases, symbolic
from lemmata.engines.cases import Cases
from lemmata.engines.hunt import Hunt

ENGINES = {
    "exhaustive": lambda hunt, budget: exhaustive.run(hunt, budget or 25_000),
    "hypothesis": lambda hunt, budget: random_cases.run(hunt, budget or 400, "0"),
    "crosshair": lambda hunt, budget: symbolic.run(hunt, budget or 200),
}


def alone(engine, claim, budget=None):
    """The hunt with its counts, and how it ended."""
    hunt = Hunt(Cases(claim, Effort.STANDARD))
    return hunt, ENGINES[engine](hunt, budget)


def refutation(engine, claim, budget=None):
    """The engine's counterexample, shrunk and replayed; None if it finds none."""
    hunt, ending = alone(engine, claim, budget)
    return ending.case and hunt.space.load(hunt.minimal(ending.case))
