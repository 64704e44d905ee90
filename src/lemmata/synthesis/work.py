"""A measure of work that no clock affects, so that a seed fixes the result of a search."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

import pysolvers

from lemmata.solving.sat import Solver
from lemmata_checkers.constraints.view import ClauseView
from lemmata_checkers.encoding.circuit import Circuit
from lemmata_checkers.errors import Undecided

# What each step of the solver costs. The unit is about a microsecond.
PROPAGATION, CONFLICT, CLAUSE, VARIABLE, CALL = 0.12, 20, 6, 0.4, 300


class OutOfWork(Undecided):
    """The limit on work is reached, and not the deadline."""


class WorkLimit(ExitStack):
    """The work that an attempt has used, and may use. On exit it closes the attempt's solvers."""

    def __init__(self, limit: float, deadline: float | None) -> None:
        super().__init__()
        self.used, self.limit, self.deadline = 0.0, limit, deadline

    @contextmanager
    def at_most(self, work: float) -> Iterator[None]:
        """Leave the block early if it takes more than this."""
        outer, self.limit = self.limit, min(self.limit, self.used + work)
        try:
            yield
        except OutOfWork:
            if self.used > outer:
                raise
        finally:
            self.limit = outer


class GrowingFormula(ClauseView):
    """A formula that keeps its solver up to date."""

    def __init__(self, meter: WorkLimit) -> None:
        self.ranges: dict[str, list[int]] = {}
        super().__init__(self.ranges, meter.deadline)
        self.meter, self.circuit = meter, Circuit(self)
        self.solver = meter.enter_context(_MeteredSolver(meter))

    def solve(self, assumptions: Sequence[int] = ()) -> Sequence[int] | None:
        self.meter.used += CALL + CLAUSE * len(self.clauses) + VARIABLE * self.variables
        self.solver.add(self.clauses)
        self.clauses = []
        return self.solver.model(self.variables) if self.solver.satisfiable(assumptions) else None

    def core(self, assumptions: Sequence[int]) -> set[int]:
        """After `solve` found no model: the assumptions that are to blame."""
        return set(pysolvers.cadical195_core(self.solver._handle, assumptions) or ())


class _MeteredSolver(Solver):
    def __init__(self, meter: WorkLimit) -> None:
        super().__init__((), meter.deadline)
        self.meter, self.charged = meter, 0.0

    def spend(self, work: int) -> None:
        counts = pysolvers.cadical195_acc_stats(self._handle)
        total = PROPAGATION * counts["propagations"] + CONFLICT * counts["conflicts"]
        self.meter.used, self.charged = self.meter.used + total - self.charged, total
        if self.meter.used > self.meter.limit:
            raise OutOfWork("the search used up its share of work")
