"""Formulas as JSON or DIMACS. An assignment is the list of its true literals."""

from typing import Any

from lemmata.formats import dimacs
from lemmata.formats.instances import reads, witness_from, witness_json
from lemmata.formats.sources import parsed
from lemmata.problems.standard.embedding import embedded, rectilinear
from lemmata.problems.standard.reading import from_object, is_json, plain_witness
from lemmata_checkers.annotations import analyse
from lemmata_checkers.errors import BadInput
from lemmata_checkers.problem import Problem
from lemmata_checkers.problems import planar_formulas
from lemmata_checkers.problems.formulas import Assignment, AssignmentProblem, Cnf
from lemmata_checkers.problems.planar_formulas import PlanarCnf, RectilinearCnf


@reads(Cnf)
def read_formula(text: str, problem: Problem) -> Any:
    """A drawing is found for a formula that needs one and brings none."""
    shape = analyse(problem.instance).origin
    if is_json(text):
        data = parsed(text)
        if shape is Cnf or ("around" if shape is PlanarCnf else "levels") in data:
            return from_object(shape, data)
        formula = from_object(Cnf, data)
    elif dimacs.format_of(text) == "cnf":
        formula = dimacs.read_formula(text)
    else:
        raise BadInput("a formula is JSON, or DIMACS with a line `p cnf VARIABLES CLAUSES`")
    if shape is not RectilinearCnf:
        return embedded(formula) if shape is PlanarCnf else formula
    by_sign = planar_formulas.monotone in getattr(problem, "demands", ())
    return rectilinear(
        formula, [min(c, default=1) > 0 for c in formula.clauses] if by_sign else None
    )


@witness_json.register(AssignmentProblem)
def true_literals(problem: Problem, instance: Any, witness: Assignment) -> list[int]:
    return [x if true else -x for x, true in witness.items()]


@witness_from.register(AssignmentProblem)
def read_assignment(problem: AssignmentProblem, instance: Any, data: Any) -> Any:
    """A SAT solver may print `SAT` before the literals, and ends them with a 0."""
    words = data
    if isinstance(words, list):
        words = words[1:] if words[:1] == ["SAT"] else words
        if words[-1:] == [0] and any(x not in (0, 1) for x in words):
            words = words[:-1]
    return plain_witness(problem, instance, words, typed=data)
