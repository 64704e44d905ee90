"""A formula with gates and counts, made with as little work as will do."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from math import comb

from lemmata_checkers.constraints.sums import at_most
from lemmata_checkers.encoding.formula import TRUE, Clause, Encoding


class QuickFormula(Encoding):
    """Its cuts are plain clauses, and are not checked: no certificate is made from it."""

    def __init__(self, deadline: float | None) -> None:
        super().__init__(deadline)
        self._gates: dict[tuple[int, ...], int] = {}
        self._counters: dict[tuple[int, ...], list[int]] = {}

    def cut(self, numbers: Sequence[int]) -> Clause:
        return numbers

    def add(self, clauses: Iterable[Clause]) -> None:
        self.clauses += [clause for clause in clauses if TRUE not in clause]

    def any(self, literals: Iterable[int]) -> int:
        """A literal that is true just if one of these is."""
        inputs = tuple([x for x in literals if x != -TRUE])
        if TRUE in inputs:
            return TRUE
        if len(inputs) < 2:
            return inputs[0] if inputs else -TRUE
        if (out := self._gates.get(inputs)) is None:
            self._gates[inputs] = out = self.variables = self.variables + 1
            self.clauses.append((-out, *inputs))
            self.clauses += [(out, -x) for x in inputs]
        return out

    def all(self, literals: Iterable[int]) -> int:
        return -self.any([-x for x in literals])

    def count(
        self, literals: list[int], low: int, high: int | None, unless: tuple[int, ...] = ()
    ) -> None:
        """From `low` to `high` of the literals are true, unless one of those others is."""
        free, given = [x for x in literals if abs(x) != TRUE], literals.count(TRUE)
        low, high = low - given, len(free) if high is None else min(high - given, len(free))
        if low > high or high < 0:
            self.clauses.append((-TRUE, *unless))
            return
        found: list[Clause] = []
        for most, sign in (high, -1), (len(free) - low, 1):
            if most >= len(free):
                continue
            if most == 0 or len(free) < 7 or comb(len(free), most + 1) <= 4 * len(free):
                found += combinations(free if sign > 0 else [-x for x in free], most + 1)
            else:
                self.check_room(2 * len(free) * min(most, len(free) - most))
                found += at_most(self, most, [-sign * x for x in free])
        self.clauses += [(*clause, *unless) for clause in found] if unless else found

    def unary(self, literals: list[int], cap: int) -> list[int]:
        """For each k from 1 that is possible, up to the cap: "at least k of these are true"."""
        given, free = [TRUE] * literals.count(TRUE), [x for x in literals if abs(x) != TRUE]
        cap = min(cap - len(given), len(free))
        if cap < 1:
            return given
        if (reached := self._counters.get(key := (cap, *free))) is None:
            self.check_room(4 * cap * len(free))
            reached = self._counters[key] = self.added([[x] for x in free], cap)
        return given + reached

    def added(self, numbers: list[list[int]], cap: int) -> list[int]:
        """The sum of numbers in unary, up to the cap, by a balanced tree of additions."""
        if len(numbers) < 2:
            return numbers[0][:cap] if numbers else []
        half = len(numbers) // 2
        a, b = self.added(numbers[:half], cap), self.added(numbers[half:], cap)
        if not a or not b:
            return a or b
        out = list(self.fresh(min(len(a) + len(b), cap)))
        a, b, total = [TRUE, *a, -TRUE], [TRUE, *b, -TRUE], [TRUE, *out]
        for i in range(len(a) - 1):
            for j in range(min(len(b) - 1, len(total) - i)):
                if i + j:
                    self.clauses.append((-a[i], -b[j], total[i + j]))
                if i + j < len(out):
                    self.clauses.append((a[i + 1], b[j + 1], -out[i + j]))
        return out
