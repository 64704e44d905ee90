"""One witness after another: solve, cut off what breaks a global rule, and solve again."""

from collections.abc import Iterator
from typing import Any

from lemmata.kinds.checks import check_drawing
from lemmata.solving.readers import Cut, reader_for
from lemmata.solving.sat import Solver
from lemmata_checkers.encoding.formula import Encoding
from lemmata_checkers.errors import BadInput
from lemmata_checkers.problem import Problem


class Models:
    """The witnesses of an encoded instance. `cuts` gathers those that the search has added."""

    def __init__(self, problem: Problem, instance: Any, encoding: Encoding) -> None:
        self.problem, self.instance, self.encoding = problem, instance, encoding
        self.reader = reader_for(encoding)
        self.cuts: list[Cut] = []

    def witnesses(self, conflicts: int | None = None) -> Iterator[Any]:
        encoding, reader = self.encoding, self.reader
        with Solver(encoding.clauses, encoding.deadline, conflicts) as solver:
            solver.prefer(reader.preferred)
            held_back = True
            while solver.satisfiable():
                model = solver.model(encoding.variables)
                if cuts := reader.cuts(model):
                    self.cuts += cuts
                    solver.spend(len(cuts))
                    solver.add(map(encoding.cut, cuts))
                    continue
                witness = reader.witness(model)
                if not (faults := self.problem.violations(self.instance, witness)):
                    yield witness
                    solver.add([reader.blocking(model)])
                elif held_back:
                    # The model may break the rules only for want of the clauses that were left out.
                    solver.add(encoding.held_back)
                    held_back = False
                else:
                    check_drawing(self.instance, witness)
                    raise BadInput(
                        f"the description of {self.problem.name} allows what its rules forbid: "
                        f"{faults[0].message}"
                    )
