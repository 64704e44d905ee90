"""The sweep of `counting.loops`, a whole layer at a time, where only the shape of the line matters.

With no crossings, the paths' ends nest like brackets, so a frontier fits in one integer at two
bits a slot. At column c, slot c enters the cell from the left and leaves it downward, and slot
c + 1 enters from above and leaves to the right.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from lemmata.counting.limits import Limits, Sweep
from lemmata.counting.plan import CROSSING, DOWN, EMPTY, LEFT, RIGHT, UP, Pieces, Plan

OPEN, CLOSE = 1, 2
MAX_WIDTH = 30
# Below this width a layer is too small to repay NumPy's overhead.
MIN_WIDTH = 7
# A state here costs this fraction of one in a dictionary.
SPEED = 30

# A count is a column of digits to this base. The spare bits take sums before any carry is due.
_DIGIT_BITS, _CARRY_AT = 48, 2**56

Integers = NDArray[np.int64]
Indices = NDArray[np.intp]


def suits(plan: Plan) -> bool:
    planar = all(CROSSING not in pieces for pieces in plan.pieces)
    return MIN_WIDTH <= plan.width <= MAX_WIDTH and planar and plan.ignores_automaton


def sweep(plan: Plan, limits: Limits) -> Sweep:
    keys = np.zeros(1, np.int64)
    digits = [np.ones(1, np.int64)]
    last_needed = max((i for i, p in enumerate(plan.pieces) if EMPTY not in p), default=0)
    total = 0
    for i, pieces in enumerate(plan.pieces):
        # A layer may double, and the old and the new are held with their sorting orders.
        limits.check(len(keys) * (112 + 40 * len(digits)))
        column = i % plan.width
        if column == 0:
            keys = keys << 2
        if i >= last_needed and UP | LEFT in pieces:
            for at in np.flatnonzero(keys == (OPEN | CLOSE << 2) << 2 * column):
                total += sum(int(d[at]) << _DIGIT_BITS * n for n, d in enumerate(digits))
        moves = list(_moves(keys, column, pieces))
        if not any(len(sources) for sources, _ in moves):
            break
        keys, digits = _gathered(moves, digits)
        yield len(keys) * (len(plan.pieces) - i) // SPEED
    return total


def _moves(keys: Integers, column: int, pieces: Pieces) -> Iterator[tuple[Indices, Integers]]:
    """For each way to fill the cell: the places of the frontiers that it fits, and the results."""
    shift = 2 * column
    local = (keys >> shift).astype(np.uint8) & 15

    def having(left: int, up: int) -> tuple[Indices, Integers]:
        sources = (local == left | up << 2).nonzero()[0]
        return sources, keys[sources] - ((left | up << 2) << shift)

    sources, cleared = having(0, 0)
    if EMPTY in pieces:
        yield sources, cleared
    if DOWN | RIGHT in pieces:
        yield sources, cleared + ((OPEN | CLOSE << 2) << shift)
    for end in (OPEN, CLOSE):
        for enters, (sources, cleared) in ((LEFT, having(end, 0)), (UP, having(0, end))):
            if enters | DOWN in pieces:
                yield sources, cleared + (end << shift)
            if enters | RIGHT in pieces:
                yield sources, cleared + (end << shift + 2)
    if UP | LEFT in pieces:
        yield having(CLOSE, OPEN)
        sources, cleared = having(OPEN, OPEN)
        yield sources, _turn_partner(cleared, shift + 4, 2, OPEN)
        sources, cleared = having(CLOSE, CLOSE)
        yield sources, _turn_partner(cleared, shift - 2, -2, CLOSE)


def _turn_partner(keys: Integers, shift: int, stride: int, deeper: int) -> Integers:
    """Two like brackets were joined, so the first unmatched bracket from `shift` turns round."""
    change = np.array([0, 1, -1] if deeper == OPEN else [0, -1, 1], np.int8)
    depth = np.ones(len(keys), np.int8)
    steps = np.zeros(len(keys), np.int8)
    searching = np.ones(len(keys), np.bool_)
    at = shift
    while searching.any():
        depth += change.take(keys >> at & 3)
        searching &= depth != 0
        steps += searching
        at += stride
    return keys ^ 3 << shift + stride * steps.astype(np.int64)


def _gathered(
    moves: list[tuple[Indices, Integers]], digits: list[Integers]
) -> tuple[Integers, list[Integers]]:
    """The distinct frontiers in order, each with the sum of the counts that lead to it."""
    keys = np.concatenate([keys for _, keys in moves])
    # Each move leaves its keys nearly in order, and the stable sort merges such runs.
    order = keys.argsort(kind="stable")
    keys, sources = keys[order], np.concatenate([sources for sources, _ in moves])[order]
    ends = np.append((keys[1:] != keys[:-1]).nonzero()[0], len(keys) - 1)
    # A running sum may wrap round, but the differences that are taken from it are exact.
    digits = [np.diff(digit[sources].cumsum()[ends], prepend=0) for digit in digits]
    for n in range(len(digits)):
        if digits[n].max() >= _CARRY_AT:
            if n + 1 == len(digits):
                digits.append(np.zeros_like(digits[n]))
            digits[n + 1] += digits[n] >> _DIGIT_BITS
            digits[n] &= (1 << _DIGIT_BITS) - 1
    return keys[ends], digits
