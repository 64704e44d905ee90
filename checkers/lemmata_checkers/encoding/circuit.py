"""Literals that stand for `and`, `or` and counts of other literals.

Each is a function of its inputs and constrains none of them, so adding one loses no model.
"""

from collections.abc import Iterable, Sequence

from lemmata_checkers.constraints.view import ClauseView
from lemmata_checkers.encoding.formula import TRUE


class Circuit:
    def __init__(self, view: ClauseView) -> None:
        self.view, self.all = view, view.all_of
        self._counts: dict[tuple[int, ...], list[int]] = {}

    def any(self, literals: Iterable[int]) -> int:
        return -self.all([-x for x in literals])

    def differ(self, a: int, b: int) -> int:
        return self.any([self.all([a, -b]), self.all([-a, b])])

    def at_least(self, fewest: int, literals: Sequence[int], cap: int) -> int:
        """A literal for "at least `fewest` of these are true".

        It comes from a counter up to `cap`, at least `fewest`, which equal calls then share.
        """
        free = [x for x in literals if abs(x) != TRUE]
        given = literals.count(TRUE)
        if fewest <= given or fewest > given + len(free):
            return TRUE if fewest <= given else -TRUE
        if fewest - given in (1, len(free)):
            return self.any(free) if fewest - given == 1 else self.all(free)
        return self.count(free, cap - given)[fewest - given - 1]

    def count(self, literals: Sequence[int], cap: int) -> list[int]:
        """For each k from 1 to `cap`, a literal for "at least k of these are true"."""
        if (key := (cap, *literals)) not in self._counts:
            self.view.check_room(4 * cap * len(literals))
            reached = [TRUE] + [-TRUE] * cap
            for x in literals:
                reached = [TRUE, *(self._carry(reached[k], reached[k + 1], x) for k in range(cap))]
            self._counts[key] = reached[1:]
        return self._counts[key]

    def _carry(self, fewer: int, enough: int, x: int) -> int:
        """`enough or (fewer and x)`, where `enough` implies `fewer`."""
        if TRUE in (abs(fewer), abs(enough), abs(x)):
            return self.any([enough, self.all([fewer, x])])
        out = self.view.fresh(1)[0]
        self.view.clauses += (-enough, out), (-fewer, -x, out), (-out, fewer), (-out, enough, x)
        return out
