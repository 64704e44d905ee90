"""Bounds on a sum of literals, as clauses. Each function says what its fresh variables mean."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product
from math import comb

from lemmata_checkers.encoding.formula import TRUE, Clause, Formula

# A counter propagates better than an adder, but its size is the bound times the number of terms.
MAX_COUNTER = 200_000


def between(
    formula: Formula, terms: Iterable[tuple[int, int]], low: int | None, high: int | None
) -> list[Clause]:
    """The weights of the true literals add up to at least `low` and at most `high`."""
    least, literals, weights = 0, [], []
    for x, weight in terms:
        if weight < 0:
            least, x, weight = least + weight, -x, -weight
        if x == TRUE:
            least += weight
        elif x != -TRUE and weight:
            literals.append(x)
            weights.append(weight)
    total = sum(weights)
    low = 0 if low is None else max(low - least, 0)
    high = total if high is None else min(high - least, total)
    if low > high:
        return [()]
    if (low, high) == (0, total):
        return []
    depth = max(min(bound, total - bound) for bound in (low, high))
    if total <= 4 * len(literals) and depth * total <= MAX_COUNTER:
        units = [x for x, weight in zip(literals, weights, strict=True) for _ in range(weight)]
        return at_most(formula, high, units) + at_most(formula, total - low, [-x for x in units])
    return list(_by_adder(formula, literals, weights, low, high))


def at_most(formula: Formula, most: int, literals: Sequence[int]) -> list[Clause]:
    """Forbid each set of one too many if there are few such sets, and otherwise use a counter."""
    size = len(literals)
    if size <= 8 or most == 0 or most >= size - 1 or (size <= 12 and comb(size, most + 1) <= 70):
        return list(combinations([-x for x in literals], most + 1))
    # With few true, `reached[j]` says that j of those so far are true; with few false, j are false.
    few_true, clauses = 2 * most < size, list[Clause]()
    depth = most if few_true else size - most
    reached = [TRUE] + [-TRUE] * depth
    for x in literals:
        before, reached = reached, [TRUE, *formula.fresh(depth)]
        if few_true:
            clauses.append((-x, -before[most]))
        for j in range(1, depth + 1):
            if few_true:
                clauses += (-before[j], reached[j]), (-x, -before[j - 1], reached[j])
            else:
                clauses += (-reached[j], before[j], -x), (-reached[j], before[j - 1])
    return clauses if few_true else [*clauses, (reached[depth],)]


def _by_adder(
    formula: Formula, literals: Sequence[int], weights: Sequence[int], low: int, high: int
) -> Iterator[Clause]:
    """Add in binary, column by column, and compare the bits with the bounds."""
    bits: list[int] = []
    carries: list[int] = []
    # The sum fits in so many bits, so any carry out of the last column is false.
    for place in range(sum(weights).bit_length()):
        formula.check_room(formula.variables)
        column = deque(x for x, w in zip(literals, weights, strict=True) if w >> place & 1)
        column += carries
        carries = []
        while len(column) > 1:
            added = [column.popleft() for _ in range(min(3, len(column)))]
            digit, carry = formula.fresh(2)
            for row in product((0, 1), repeat=len(added)):
                unless = [-x if bit else x for x, bit in zip(added, row, strict=True)]
                yield *unless, digit if sum(row) % 2 else -digit
                yield *unless, carry if sum(row) > 1 else -carry
            column.append(digit)
            carries.append(carry)
        bits.append(column[0] if column else -TRUE)
    # A number is too high if it has a 1 where the bound has a 0, and all the bound's 1s above that.
    for i, x in enumerate(bits):
        above = list(enumerate(bits))[i + 1 :]
        if not high >> i & 1:
            yield -x, *(-y for j, y in above if high >> j & 1)
        if low >> i & 1:
            yield x, *(y for j, y in above if not low >> j & 1)
