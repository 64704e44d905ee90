"""What one node of the loop allows on its edges.

An edge has one *value* in a solution: it is unused, or it is taken one way with a label, the state
in which the loop reaches its far end. A set of values is an integer. Bit 0 is UNUSED; then comes
a bit for each state heading east or south, and then one for each state heading west or north.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import count, permutations
from operator import itemgetter

from lemmata_checkers.description import Square
from lemmata_checkers.encoding.formula import Clause
from lemmata_checkers.encoding.moves import EAST, SOUTH, Moves, members

UNUSED = 1
PLAIN, ACROSS, DOWN, CORNER = range(4)

# An edge as one of its nodes sees it: the heading out, whether it crosses a wall, and any slide.
HalfEdge = tuple[int, bool, Square | None]
Domains = tuple[int, ...]  # the values still possible, for each half-edge


class NodeRule:
    """What the automaton allows at a node with this square and lane, and these edges."""

    def __init__(
        self, moves: Moves, square: Square, lane: int, needed: bool, *halves: HalfEdge
    ) -> None:
        self.needed, self.states = needed, moves.everything
        # How far up a half-edge's values lie, for the way in and for the way out.
        near, far = 1, 1 + len(moves.bit)
        self.shifts = [(far, near) if half[0] in (EAST, SOUTH) else (near, far) for half in halves]
        # A pass comes in by the half-edge i and goes out by j. A set of them has a bit for each.
        self.passes = [
            (i, j, 1 << i | 1 << j, moves.move(square, back ^ 2, on, wall, slide))
            for (i, (back, _, _)), (j, (on, wall, slide)) in permutations(enumerate(halves), 2)
            if back != on and not (lane == CORNER and back ^ 2 == on)
        ]
        self.narrow = lru_cache(512)(self._narrow)
        self.supports = lru_cache(128)(self._supports)

    def _split(self, domains: Domains) -> tuple[list[int], list[int], int]:
        """For each half-edge the labels in, and the labels out; and those that must be used."""
        arriving, leaving, forced = [], [], 0
        for k, (inward, outward) in enumerate(self.shifts):
            arriving.append(domains[k] >> inward & self.states)
            leaving.append(domains[k] >> outward & self.states)
            forced |= (~domains[k] & UNUSED) << k
        return arriving, leaving, forced

    def _narrow(self, domains: Domains) -> Domains:
        """The values that are part of some way to pass this node, or to leave it out."""
        arriving, leaving, forced = self._split(domains)
        kept, shifts = [0] * len(domains), self.shifts
        always = -1 if forced or self.needed else 0  # the halves that every way uses
        for i, j, halves, move in self.passes:
            if (forced | halves) == halves and (passed := move.after(arriving[i]) & leaving[j]):
                kept[i] |= (move.before(leaving[j]) & arriving[i]) << shifts[i][0]
                kept[j] |= passed << shifts[j][1]
                always &= halves
        return tuple([values | (~always >> k & UNUSED) for k, values in enumerate(kept)])

    def _supports(self, domains: Domains) -> list[Callable[[list[int]], Clause]]:
        """An edge that has a label passes it on to another edge, or has it from one.

        Each clause is picked from a list: for each half-edge in turn, for each value but UNUSED,
        its variable and then the negation of that.
        """
        arriving, leaving, _ = self._split(domains)
        places = count(0, 2)
        place = [dict(zip(members(d & ~UNUSED), places, strict=False)) for d in domains]
        clauses = {at: [at + 1] for half in place for at in half.values()}
        for i, j, _, move in self.passes:
            for state in members(arriving[i]):
                for after in members(move.relation[state] & leaving[j]):
                    a, b = place[i][state + self.shifts[i][0]], place[j][after + self.shifts[j][1]]
                    clauses[a].append(b)
                    clauses[b].append(a)
        return [itemgetter(*clause) for clause in clauses.values()]

    def indifferent(self, domains: Domains) -> bool:
        """Whether each edge in use has one label each way, and they fit any two edges."""
        arriving, leaving, _ = self._split(domains)
        sizes = [(values & ~UNUSED).bit_count() for values in domains if values > UNUSED]
        fitting = sum(move.after(arriving[i]) & leaving[j] != 0 for i, j, _, move in self.passes)
        return set(sizes) <= {2} and fitting == len(sizes) * (len(sizes) - 1)


node_rule = lru_cache(4096)(NodeRule)
