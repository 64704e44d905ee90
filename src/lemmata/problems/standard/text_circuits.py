"""Circuits as JSON. Their witnesses are written as those of formulas are."""

from typing import Any

from lemmata.formats.instances import reads
from lemmata.formats.sources import parsed
from lemmata.problems.standard import text_formulas  # noqa: F401 (it reads assignments)
from lemmata.problems.standard.reading import from_object
from lemmata_checkers.problem import Problem
from lemmata_checkers.problems.circuits import BooleanCircuit


@reads(BooleanCircuit)
def read_circuit(text: str, problem: Problem) -> Any:
    return from_object(BooleanCircuit, parsed(text))
