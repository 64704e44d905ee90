"""Fuzz a reduction: look for a graph on which it breaks a promise, and shrink that graph."""

from lemmata.fuzzing.command import Command
from lemmata.fuzzing.results import Failure, FuzzResult, Obligation, Trouble
from lemmata.fuzzing.run import fuzz

__all__ = ["Command", "Failure", "FuzzResult", "Obligation", "Trouble", "fuzz"]
