"""In every layout of a set, the solutions are exactly the consistent values of the ports.

A solution of a layout is a local solution in each gadget. Delete those local solutions that break a
rule beside every possible neighbour on some side: no solution has them. Call the rest *kept*. Then:

1. the kept solutions of each gadget have the states of its table, so many times each;
2. two kept solutions that give facing ports different values break a rule together;
3. kept solutions that give facing ports equal values break no rule.

By 1 and 2 every solution is consistent. By 3 any choice of kept solutions for consistent values is
a solution. This needs every rule to be local, and the same all over the board.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from lemmata_checkers.errors import Undecided
from lemmata_checkers.grid import Cell, Side
from lemmata_checkers.grids.meetings import HERE, Meetings, Option, Pattern
from lemmata_checkers.grids.places import Marks, Places
from lemmata_checkers.grids.sets import GadgetSet

MAX_LOCAL_SOLUTIONS = 512


@dataclass(frozen=True)
class Obstacle:
    """Why the theorem does not follow, and what stands in each slot where that shows."""

    reason: str
    slots: dict[Cell, list[Option]]
    consistent: bool = False  # whether facing ports are equal in it


def kept_and_obstacles(
    gadgets: GadgetSet, deadline: float | None = None
) -> tuple[list[Option], Iterator[Obstacle]]:
    """The options that are kept, and where 1, 2 or 3 may fail. If nowhere, the theorem holds."""
    if gadgets.kind.overall or gadgets.kind.places is Places.SQUARES:
        raise Undecided(f"{gadgets.kind.title} has a rule about the whole board")
    options: list[Option] = [None]
    for member in gadgets.posed:
        found = list(islice(member.fragment.local_solutions(deadline), MAX_LOCAL_SOLUTIONS + 1))
        if len(found) > MAX_LOCAL_SOLUTIONS:
            raise Undecided(
                f"{member.fragment.name} has over {MAX_LOCAL_SOLUTIONS} local solutions"
            )
        options += [(member, member.fragment.marks(values)) for values in found]
    meetings = Meetings(gadgets, options, deadline)
    breaches = {frozenset(p.items()): (p, constraint.rule) for p, constraint in meetings.breaches()}
    kept, beside = _kept(meetings, [pattern for pattern, _ in breaches.values()])

    def listed(bits: int) -> list[Option]:
        return [options[bit] for bit in _bits(bits)]

    def obstacles() -> Iterator[Obstacle]:
        for member in gadgets.posed:
            name, own = member.fragment.name, [x[1] for x in listed(kept) if x and x[0] is member]
            counts, table = Counter(map(member.fragment.state, own)), member.table
            miscounted = any(count not in (None, counts[state]) for state, count in table.items())
            if counts.keys() != table.keys() or miscounted:
                example: Option = member, own[0] if own else Marks()
                yield Obstacle(f"{name} may not have its table", {HERE: [example]})
            if gadgets.kind.nonempty and member.sides and any(len(marks) == 0 for marks in own):
                yield Obstacle(f"{name} may be empty, which an answer may not", {})
        for (bit, side), fitting in beside.items():
            wrong = fitting & kept & ~meetings.fitting(1 << bit, side, True)
            if kept >> bit & 1 and wrong:
                slots = {HERE: [options[bit]], HERE.step(side): listed(wrong)}
                yield Obstacle("two facing ports may differ", slots)
        for pattern, rule in breaches.values():
            if left := meetings.narrowed({slot: x & kept for slot, x in pattern.items()}, True):
                slots = {slot: listed(bits) for slot, bits in left.items()}
                yield Obstacle(f"the rule `{rule}` may break where gadgets meet", slots, True)

    return listed(kept), obstacles()


def _kept(meetings: Meetings, breaches: list[Pattern]) -> tuple[int, dict[tuple[int, Side], int]]:
    """The options that are kept; and for each option and side, those that may stand there."""
    kept = meetings.everything
    beside = {(bit, s): meetings.fitting(1 << bit, s, False) for bit in _bits(kept) for s in Side}
    for pattern in breaches:
        if len(pattern) == 1:
            kept &= ~pattern[HERE]
        for side in Side:
            if pattern.keys() == {HERE, HERE.step(side)}:
                near, far = pattern[HERE], pattern[HERE.step(side)]
                for ones, way, others in (near, side, far), (far, side.opposite, near):
                    for bit in _bits(ones):
                        beside[bit, way] &= ~others
    before = None
    while kept != before:
        before = kept
        for (bit, side), fitting in beside.items():
            # A value that no port can face is in no consistent layout, and stays in the table.
            if not fitting & kept and meetings.fitting(1 << bit, side, True):
                kept &= ~(1 << bit)
    return kept, beside


def _bits(bits: int) -> list[int]:
    return [bit for bit in range(bits.bit_length()) if bits >> bit & 1]
