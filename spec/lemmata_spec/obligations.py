"""What a reduction is obliged to do, in words that name its two problems."""

import re
from collections.abc import Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from lemmata_checkers.problem import Problem
from lemmata_spec.hamiltonian import Source


class Obligation(StrEnum):
    """`x` and `w` stand for the source's instance and witness, and `y` and `v` for the target's."""

    CLASS = "the {y} belongs to the target's class"
    SIZE = "the {y} is within the size bound"
    COMPLETE = "every {x} with a {w} gives a {y} with a {v}"
    SOUND = "every {x} with no {w} gives a {y} with no {v}"
    COUNT = "the {y} has a {v} for each {w} of the {x}, and no more"
    FORWARD = "forward maps every {w} to a {v}"
    BACK = "back maps every {v} to a {w}"
    BACK_UNDOES = "back undoes forward"
    FORWARD_UNDOES = "forward undoes back"
    ONE_TO_ONE = "the map of witnesses is one to one"

    def between(self, source: Problem, target: Problem) -> str:
        x, w = source.instance_noun, source.witness_noun
        y, v = target.instance_noun, target.witness_noun
        if x == y:
            x, y = f"{_qualifier(source, 'source')} {x}", f"{_qualifier(target, 'target')} {y}"
        return with_articles(self.format(x=x, w=w, y=y, v=v))


class Breach(NamedTuple):
    """A broken obligation, and the witnesses of the instance and of its image that show it."""

    obligation: Obligation
    witnesses: Sequence[Any] = ()
    solutions: Sequence[Any] = ()


def with_articles(text: str) -> str:
    return re.sub(r"\ba (?=[aeio])(?!one)", "an ", text)


def _qualifier(problem: Problem, role: str) -> str:
    """The title, as in "the 3SAT formula", unless it is a phrase that cannot precede a noun."""
    return role if problem.promise or isinstance(problem, Source) else problem.title
