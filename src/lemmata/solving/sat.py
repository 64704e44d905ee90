"""CaDiCaL, run in slices so that a deadline or Ctrl-C is noticed at once.

PySAT's wrapper class is bypassed. It answers Ctrl-C by jumping out of the solver, which leaves
the solver and the signal handler broken, and it cannot ask for a proof with hints.
"""

import tempfile
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import islice
from operator import length_hint
from typing import IO, Self

import pysolvers

from lemmata.memory import MemoryWatch
from lemmata.work import charge
from lemmata_checkers.encoding.formula import Clause, check_time
from lemmata_checkers.errors import Undecided

# The conflicts in one slice. Slices do not count seconds, so that no run depends on the clock.
SLICE = 1000
# The clauses that are added between two looks at the time and the memory.
BATCH = 50_000
# The work that a search is charged for making and adding a clause, and for a conflict.
CLAUSE_WORK, CONFLICT_WORK = 4, 100
BYTES_A_CLAUSE = 300


class Solver:
    """An incremental SAT solver. Use it in a `with` block."""

    def __init__(
        self,
        clauses: Iterable[Clause] = (),
        deadline: float | None = None,
        conflicts: int | None = None,
    ) -> None:
        self.deadline, self.conflicts = deadline, conflicts
        self._memory = MemoryWatch(BYTES_A_CLAUSE * length_hint(clauses))
        self._handle = pysolvers.cadical195_new()
        self._log: IO[bytes] | None = None
        self._configure()
        try:
            self.add(clauses)
        except BaseException:
            self.__exit__()
            raise

    def _configure(self) -> None:
        """It guesses false, and tries no fixed assignment first that would override `prefer`."""
        self.set(lucky=0, phase=0)

    def set(self, **options: int) -> None:
        for name, value in options.items():
            pysolvers.cadical195_set(self._handle, name, value)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        charge(CONFLICT_WORK * pysolvers.cadical195_acc_stats(self._handle)["conflicts"])
        pysolvers.cadical195_del(self._handle, self._log)
        if self._log is not None:
            self._log.close()

    def add(self, clauses: Iterable[Clause]) -> None:
        charge(CLAUSE_WORK * length_hint(clauses))
        added = map(partial(pysolvers.cadical195_add_cl, self._handle), clauses)
        while len(list(islice(added, BATCH))) == BATCH:
            self._memory.check()
            check_time(self.deadline)

    def prefer(self, literals: list[int]) -> None:
        """Guess these true whenever there is a choice. Their variables must be in use."""
        pysolvers.cadical195_setphases(self._handle, literals)

    def satisfiable(self, assumptions: Sequence[int] = ()) -> bool:
        while True:
            check_time(self.deadline)
            self._memory.check()
            self.spend(0)
            pysolvers.cadical195_cbudget(self._handle, SLICE)
            status = pysolvers.cadical195_solve_lim(self._handle, assumptions, 0)
            if status:
                return bool(status > 0)

    def spend(self, work: int) -> None:
        """Charge other work to the budget of conflicts, and give up once that is spent."""
        if self.conflicts is not None:
            self.conflicts -= work
            if pysolvers.cadical195_acc_stats(self._handle)["conflicts"] > self.conflicts:
                raise Undecided("the solver's budget of conflicts ran out")

    def model(self, variables: int = 0) -> list[int]:
        """After `satisfiable` said yes: at each variable's index, its literal that is true.

        The solver leaves out the last variables if no clause mentions them. They are made false.
        """
        model = [0, *(pysolvers.cadical195_model(self._handle) or ())]
        model += range(-len(model), -variables - 1, -1)
        return model


class ProvingSolver(Solver):
    """Also logs its reasoning as LRAT text."""

    def _configure(self) -> None:
        super()._configure()
        self.set(lrat=1, binary=0)
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self._stream = pysolvers.cadical195_tracepr(self._handle, self._log)

    def log(self) -> Iterable[bytes]:
        pysolvers.flushpr(self._stream)
        if self._log is not None:
            self._log.seek(0)
            yield from self._log
