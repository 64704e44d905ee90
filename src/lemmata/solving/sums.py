"""Subset sum by branch and bound. The SAT solver is poor at adding large numbers."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from lemmata.work import charge
from lemmata_checkers.encoding.formula import check_time
from lemmata_checkers.errors import Undecided

# The steps that count as one conflict of the solver, and the most dead ends that are remembered.
STEPS_PER_CONFLICT, MOST_DEAD_ENDS = 250, 3_000_000


def subsets(
    numbers: Sequence[int], goal: int, deadline: float | None, conflicts: int | None
) -> Iterator[frozenset[int]]:
    """The sets of positions whose numbers, none of them negative, add up to the goal."""
    order = sorted(range(len(numbers)), key=lambda i: -numbers[i])
    rest = [*accumulate((numbers[i] for i in reversed(order)), initial=0)][::-1]
    dead: set[tuple[int, int]] = set()
    found = steps = 0
    # Each entry: how many numbers are decided, what is still wanted, and the chosen ones as bits.
    # A state is met again once all below it is done, with the count of subsets found before it.
    stack: list[tuple[int, int, int, int | None]] = [(0, goal, 0, None)]
    while stack:
        at, wanted, chosen, before = stack.pop()
        if not (steps := steps + 1) % 32:
            charge(32)
            check_time(deadline)
            if conflicts is not None and steps > STEPS_PER_CONFLICT * conflicts:
                raise Undecided("there are too many sums to try")
        if before is not None:
            if before == found and len(dead) < MOST_DEAD_ENDS:
                dead.add((at, wanted))
        elif at == len(order) and not wanted:
            found += 1
            yield frozenset(i for bit, i in enumerate(order) if chosen >> bit & 1)
        elif 0 <= wanted <= rest[at] and (at, wanted) not in dead:
            taken = at + 1, wanted - numbers[order[at]], chosen | 1 << at, None
            stack += (at, wanted, 0, found), (at + 1, wanted, chosen, None), taken
