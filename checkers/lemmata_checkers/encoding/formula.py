"""Clauses as in DIMACS: a variable is a positive integer, and its negative is its negation."""

from collections.abc import Sequence
from itertools import combinations
from time import monotonic
from typing import Any

from lemmata_checkers.errors import Undecided

Clause = Sequence[int]

TRUE = 1
# With the solver's copy, a formula of this many clauses takes a few GiB.
MAX_CLAUSES = 10_000_000


def check_time(deadline: float | None) -> None:
    if deadline is not None and monotonic() > deadline:
        raise Undecided("time ran out")


class Formula:
    """Clauses, of which the first makes the variable TRUE true."""

    def __init__(self, deadline: float | None = None) -> None:
        self.clauses: list[Clause] = [(TRUE,)]
        self.variables = TRUE
        self.deadline = deadline

    def check_room(self, more: int = 0) -> None:
        """Give up if time has run out, or if so many more clauses would be too many."""
        check_time(self.deadline)
        if len(self.clauses) + more > MAX_CLAUSES:
            raise Undecided(f"the formula would have over {MAX_CLAUSES:,} clauses")

    def fresh(self, count: int) -> range:
        self.variables += count
        return range(self.variables - count + 1, self.variables + 1)

    def at_most(self, most: int, literals: Sequence[int]) -> None:
        """Add that at most so many are true. A literal that is listed twice counts twice.

        `constraints.sums.at_most` needs fewer clauses, but stored certificates cite these.
        """
        if len(literals) <= max(most + 1, 5):
            self.clauses += combinations([-x for x in literals], most + 1)
            return
        self.check_room(2 * most * len(literals))
        # reached[j] is forced once j of the literals so far are true.
        reached = [TRUE] + [-TRUE] * most
        for x in literals:
            before, reached = reached, [TRUE, *self.fresh(most)]
            self.clauses.append((-x, -before[most]))
            for j in range(1, most + 1):
                self.clauses += (-before[j], reached[j]), (-x, -before[j - 1], reached[j])

    def at_least(self, fewest: int, literals: Sequence[int]) -> None:
        if fewest > len(literals):
            self.clauses.append((-TRUE,))
        elif fewest > 0:
            self.at_most(len(literals) - fewest, [-x for x in literals])


class Encoding(Formula):
    """An instance as a formula.

    A global rule, such as that a loop is one piece, is left out. It is added piecemeal as *cuts*,
    which anyone may propose: `cut` turns one into a clause only if every witness obeys it.
    """

    @property
    def held_back(self) -> list[Clause]:
        """The rest of the formula. Few instances need it, so a solver may leave it out at first."""
        return []

    def cut(self, numbers: Sequence[int]) -> Clause:
        raise NotImplementedError

    def other_than(self, witness: Any) -> Clause:
        """A clause that every witness but this one obeys."""
        raise NotImplementedError
