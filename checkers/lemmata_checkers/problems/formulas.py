"""Formulas in conjunctive normal form: SAT, 3SAT, 1-in-3 SAT and not-all-equal 3SAT."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from lemmata_checkers.constraints import AnyOf, Count, Not, Variables
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import Violation
from lemmata_checkers.problems.base import (
    BY_ATLAS,
    BY_WIKIPEDIA,
    StandardProblem,
    how_many,
    integer,
    rows,
    set_fields,
)

Assignment = dict[int, bool]


@dataclass(frozen=True)
class Cnf:
    """The variables count from 1, and the literal -x is the negation of x."""

    variables: int
    clauses: tuple[tuple[int, ...], ...]

    def __post_init__(self) -> None:
        variables = how_many(self.variables, "variables")
        set_fields(self, variables=variables, clauses=rows(self.clauses, "clauses"))
        for x in chain.from_iterable(self.clauses):
            if not 0 < abs(x) <= variables:
                raise BadInput(f"the literal {x} names none of the variables 1 to {variables}")


def literal_text(x: int) -> str:
    return f"{'¬' * (x < 0)}x{abs(x)}"


class AssignmentProblem(StandardProblem):
    """A witness maps each of the variables 1, 2, ... to True or False."""

    witness = Assignment

    def as_witness(self, written: Any, /) -> Assignment:
        """It may also be a list of the values in order, or of the literals that are true."""
        if isinstance(written, Mapping):
            pairs = list(written.items())
        elif not isinstance(written, Sequence):
            raise TypeError
        elif all(x in (0, 1) for x in written):
            pairs = list(enumerate(written, 1))
        else:
            pairs = [(abs(x), x > 0) for x in written]
        if len(dict(pairs)) < len(pairs) or not all(value in (0, 1) for _, value in pairs):
            raise TypeError
        return {integer(x, "a variable"): bool(value) for x, value in sorted(pairs)}

    def misshapen(self, variables: int, witness: Assignment) -> list[Violation]:
        """A violation unless the witness gives values to just the variables 1 to `variables`."""
        if not (wrong := witness.keys() ^ set(range(1, variables + 1))):
            return []
        fault = "is no variable" if min(wrong) in witness else "has no value"
        return [Violation("shape", f"x{min(wrong)} {fault}")]


class Satisfiability(AssignmentProblem):
    """Each clause must have a true literal."""

    instance_noun, witness_noun = "formula", "satisfying assignment"

    def allowed(self, width: int) -> range:
        """How many of a clause's literals may be true."""
        return range(1, width + 1)

    def violations(self, instance: Cnf, witness: Assignment) -> list[Violation]:
        if faults := self.misshapen(instance.variables, witness):
            return faults
        for clause in instance.clauses:
            true = sum(witness[abs(x)] == (x > 0) for x in clause)
            if true not in self.allowed(len(clause)):
                has = f"{true or 'no'} true literal{'s' * (true > 1)}"
                faults.append(Violation("clause", f"the clause {list(clause)} has {has}"))
        return faults

    def constraints(self, instance: Cnf) -> Iterator[Any]:
        yield Variables(range(1, instance.variables + 1))
        for clause in instance.clauses:
            literals, allowed = [x if x > 0 else Not(-x) for x in clause], self.allowed(len(clause))
            if allowed == range(1, len(clause) + 1):
                yield AnyOf(literals)
            else:
                yield Count(literals, at_least=allowed.start, at_most=allowed.stop - 1)

    def witness_of(self, instance: Cnf, values: dict[int, int]) -> Assignment:
        return {x: bool(value) for x, value in values.items()}

    def size(self, instance: Cnf) -> int:
        return instance.variables + len(instance.clauses)


class OneInThree(Satisfiability):
    witness_noun = "one-in-three assignment"

    def allowed(self, width: int) -> range:
        return range(1, 2)


class NotAllEqual(Satisfiability):
    witness_noun = "not-all-equal assignment"

    def allowed(self, width: int) -> range:
        return range(1, width)


def up_to_three(formula: Cnf) -> str:
    for clause in formula.clauses:
        if not 1 <= len(clause) <= 3:
            return f"the clause {list(clause)} has {len(clause)} literals"
        if len(set(map(abs, clause))) < len(clause):
            return f"the clause {list(clause)} has a variable twice"
    return ""


def exactly_three(formula: Cnf) -> str:
    short = (clause for clause in formula.clauses if len(clause) < 3)
    return next((f"the clause {list(clause)} has under 3 literals" for clause in short), "")


def positive(formula: Cnf) -> str:
    negated = (x for clause in formula.clauses for x in clause if x < 0)
    return next((f"it has the negative literal {x}" for x in negated), "")


_ASP = 'and ASP-complete (as EverybodyWiki reports in "Another Solution Problem")'
_SCHAEFER = f"is NP-complete (Schaefer 1978, {BY_ATLAS})."

SAT = Satisfiability("sat", "SAT", Cnf, known=f"is NP-complete (Cook 1971, {BY_WIKIPEDIA}) {_ASP}.")
THREE_SAT = Satisfiability(
    "3sat",
    "3SAT",
    Cnf,
    up_to_three,
    within=SAT,
    known=f"is NP-complete (Karp 1972, {BY_WIKIPEDIA}) {_ASP}.",
)
EXACT_3SAT = Satisfiability(
    "exact-3sat",
    "exact 3SAT",
    Cnf,
    exactly_three,
    within=THREE_SAT,
    known="is NP-complete, even for planar formulas (Pilz, arXiv 1710.07476, abstract).",
)
ONE_IN_THREE_SAT = OneInThree(
    "1-in-3-sat", "1-in-3 SAT", Cnf, up_to_three, exactly_three, known=_SCHAEFER
)
POSITIVE_ONE_IN_THREE_SAT = OneInThree(
    "positive-1-in-3-sat",
    "positive 1-in-3 SAT",
    Cnf,
    positive,
    within=ONE_IN_THREE_SAT,
    known=_SCHAEFER,
)
NAE_3SAT = NotAllEqual(
    "nae-3sat",
    "not-all-equal 3SAT",
    Cnf,
    up_to_three,
    exactly_three,
    known='is NP-complete (Schaefer 1978, as Wikipedia reports in "Not-all-equal '
    '3-satisfiability").',
)
