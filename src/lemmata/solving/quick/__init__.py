"""Formulas that are quicker to build and to solve than the trusted ones. No certificate cites them.

A set of cells is one integer, so what follows from the rules is worked out for the whole board at
once. That is *narrowing*, and only what it leaves open becomes clauses. Every solution is checked
by the rules. That there is no other rests on this code, until a certificate is made with the
trusted encoder.
"""

from contextlib import suppress
from typing import Any

from lemmata.solving.quick.bitboards import Unsuitable
from lemmata.solving.quick.loop import QuickLoop
from lemmata.solving.quick.reader import QuickLoopReader
from lemmata.solving.quick.slant import QuickSlant
from lemmata.solving.readers import reader_for
from lemmata_checkers.board import LoopKind
from lemmata_checkers.encoding.formula import Encoding
from lemmata_checkers.problem import Problem
from lemmata_checkers.puzzles.slant import SLANT

reader_for.register(QuickLoop, QuickLoopReader)
reader_for.register(QuickSlant, lambda encoding: encoding)


def quick_formula(problem: Problem, instance: Any, deadline: float | None) -> Encoding | None:
    """None if the instance is left to the trusted encoder."""
    with suppress(Unsuitable):
        if type(problem) is LoopKind:
            return QuickLoop(instance, deadline)
        if problem is SLANT:
            return QuickSlant(instance, deadline)
    return None
