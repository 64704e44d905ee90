"""What the sentences of the verifier share."""

from collections.abc import Mapping
from typing import Any, TypeVar

from lemmata_checkers.errors import BadInput
from lemmata_checkers.problem import Problem
from lemmata_spec.library import Library

Named = TypeVar("Named")


def named(
    choices: Mapping[str, Named],
    name: Any,
    what: str,
    hint: str = "; if it is your own, name its file with --file",
) -> Named:
    if type(name) is not str or name not in choices:
        raise BadInput(f"unknown {what} {name!r:.60}{hint}")
    return choices[name]


def some(count: int, noun: str) -> str:
    """As in "no case", "1 case" and "1,000 cases"."""
    plural = "es" if noun.endswith("s") else "s"
    return f"{f'{count:,}' if count else 'no'} {noun}{plural * (count > 1)}"


def exactly(count: int, noun: str, complete: bool = True) -> str:
    return ("exactly " * bool(count) if complete else "at least ") + some(count, noun)


def proviso(problem: Problem, by_formula: bool = True) -> str:
    """What "there is no other witness" takes on trust, as a sentence to append.

    Only for the shipped problems is it tested that the search misses no witness.
    """
    if Library().shipped("problem").get(problem.name) is problem or not problem.stated_twice:
        return ""
    if by_formula:
        return f" This takes the description of {problem.title} to agree with its rules."
    return f" This takes the candidates of {problem.title} to hold every {problem.witness_noun}."
