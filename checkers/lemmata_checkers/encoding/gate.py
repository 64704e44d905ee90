"""What one stop of the loop allows on its links.

A link has one *value* in a solution: it is unused, or it is taken one way with a label, the state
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

# A link as its stop sees it: the heading out, whether it crosses a wall, and any ice on it.
Port = tuple[int, bool, Square | None]
Domains = tuple[int, ...]  # the values still possible, for each port


class Gate:
    def __init__(self, moves: Moves, square: Square, lane: int, needed: bool, *ports: Port) -> None:
        self.needed, self.states = needed, moves.everything
        shift = [1 if heading in (EAST, SOUTH) else 1 + len(moves.bit) for heading in range(4)]
        # A pass comes in by port i and goes out by port j. The shifts find the values' bits.
        self.passes = [
            (i, shift[back ^ 2], j, shift[on], moves.move(square, back ^ 2, on, wall, ice))
            for (i, (back, _, _)), (j, (on, wall, ice)) in permutations(enumerate(ports), 2)
            if back != on and not (lane == CORNER and back ^ 2 == on)
        ]
        self.narrow = lru_cache(512)(self._narrow)
        self.supports = lru_cache(128)(self._supports)

    def _narrow(self, domains: Domains) -> Domains:
        """The values that are part of some way to pass this stop, or to leave it out."""
        forced = {k for k, values in enumerate(domains) if not values & UNUSED}
        kept = [0 if forced or self.needed else UNUSED] * len(domains)
        always = set(range(len(domains)))  # the ports that every possible pass uses
        for i, inward, j, outward, move in self.passes:
            arriving, leaving = (
                domains[i] >> inward & self.states,
                domains[j] >> outward & self.states,
            )
            if (passed := move.after(arriving) & leaving) and forced <= {i, j}:
                kept[i] |= (move.before(leaving) & arriving) << inward
                kept[j] |= passed << outward
                always &= {i, j}
        return tuple([values if k in always else values | UNUSED for k, values in enumerate(kept)])

    def _supports(self, domains: Domains) -> list[Callable[[list[int]], Clause]]:
        """A link that has a label passes it on to another link, or has it from one.

        Each clause is picked from a list: for each port in turn, a variable for each value but
        UNUSED, and then their negations.
        """
        places, place, negation = count(), {}, {}
        for k, values in enumerate(domains):
            labels = members(values & ~UNUSED)
            place |= {(k, value): next(places) for value in labels}
            negation |= {(k, value): next(places) for value in labels}
        clauses = {key: [at] for key, at in negation.items()}
        for i, inward, j, outward, move in self.passes:
            for state in members(domains[i] >> inward & self.states):
                for after in members(move.relation[state] & domains[j] >> outward):
                    clauses[i, state + inward].append(place[j, after + outward])
                    clauses[j, after + outward].append(place[i, state + inward])
        return [itemgetter(*clause) for clause in clauses.values()]

    def indifferent(self, domains: Domains) -> bool:
        """Whether each link in use has one label each way, and they fit any two links."""
        live = {k for k, values in enumerate(domains) if values & ~UNUSED}
        fitting = sum(
            bool(move.after(domains[i] >> inward & self.states) & domains[j] >> outward)
            for i, inward, j, outward, move in self.passes
        )
        two_each = all((domains[k] & ~UNUSED).bit_count() == 2 for k in live)
        return two_each and fitting == len(live) * (len(live) - 1)


gate_of = lru_cache(4096)(Gate)
