"""Questions to the SAT solver about a system of constraints, with its global rules kept."""

from collections.abc import Iterable, Sequence
from typing import Any

from lemmata.solving.constraints import cuts_against, values_in_model
from lemmata.solving.sat import Solver
from lemmata_checkers.constraints.view import ClauseView
from lemmata_checkers.encoding.formula import Clause


class ViewSolver(Solver):
    """Clauses that are added to the view later are picked up at the next question."""

    def __init__(self, view: ClauseView, conflicts: int | None = None) -> None:
        super().__init__((), view.deadline, conflicts)
        self.view, self.given = view, 0
        self.cuts: list[list[int]] = []
        self.last: list[int] = []  # the latest model

    def values(
        self, assumptions: Sequence[int] = (), names: Iterable[Any] | None = None
    ) -> dict[Any, Any] | None:
        """The values of some solution, or None if there is none."""
        view = self.view
        self.add(view.clauses[self.given :])
        self.given = len(view.clauses)
        while self.satisfiable(assumptions):
            model = self.last = self.model(view.variables)
            if not (cuts := cuts_against(view, model)):
                return values_in_model(view, model, view.ranges if names is None else names)
            self.cuts += cuts
            self.spend(len(cuts))
            self.add(map(view.cut, cuts))
        return None

    def switch(self, clauses: Iterable[Clause]) -> int:
        """A literal that turns these clauses on, if it is assumed."""
        literal = self.view.fresh(1)[0]
        self.view.add([-literal, *clause] for clause in clauses)
        return literal

    def literals(self, values: Any, names: Iterable[Any]) -> list[int]:
        """Assumptions that give these variables their values."""
        return [self.view.choices(name)[values[name]] for name in names]
