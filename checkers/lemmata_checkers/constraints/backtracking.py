"""A plain search with unit propagation, for code that may use the standard library alone."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence, Set
from typing import TypeVar

from lemmata_checkers.constraints.cuts import NoCycle, OnePiece
from lemmata_checkers.constraints.view import ClauseView
from lemmata_checkers.encoding.formula import TRUE, Clause, check_time

Found = TypeVar("Found")


def backtrack(
    formula: ClauseView,
    choices: Sequence[Sequence[int]],
    read: Callable[[Set[int]], Found | None],
    distinct: int,
) -> Iterator[Found]:
    """Try each way to make one literal of every choice true, unless it is seen to fail.

    `read` is given the true literals, and may accept them. Of the accepted ways that agree on the
    first `distinct` choices, only one is given.
    """
    clauses_with: dict[int, list[Clause]] = defaultdict(list)
    for clause in formula.clauses:
        for x in clause:
            clauses_with[x].append(clause)
    rules = [rule for rule in formula.deferred if isinstance(rule, OnePiece | NoCycle)]
    true: set[int] = set()
    trail: list[int] = []

    def assume(waiting: list[int]) -> bool:
        """Make these literals true, with all that they force. False if that is a conflict."""
        for x in waiting:
            if -x in true:
                return False
            if x not in true:
                true.add(x)
                trail.append(x)
                for clause in clauses_with[-x]:
                    left = {y for y in clause if -y not in true}
                    if len(left) <= 1:
                        waiting.append(left.pop() if left else -TRUE)
        return True

    # Each entry: the number of choices made, the length of the trail then, and what to assume.
    stack = [(0, 0, [clause[0] for clause in formula.clauses if len(clause) == 1])]
    while stack:
        check_time(formula.deadline)
        made, length, literals = stack.pop()
        true.difference_update(trail[length:])
        del trail[length:]
        if not assume(literals) or any(rule.broken_by(true) for rule in rules):
            continue
        while made < len(choices) and not true.isdisjoint(choices[made]):
            made += 1
        if made < len(choices):
            stack += [(made + 1, len(trail), [x]) for x in reversed(choices[made])]
        elif (found := read(true)) is not None:
            yield found
            while stack and stack[-1][0] > distinct:
                stack.pop()
