"""Which states of the automaton may label each segment, in each direction."""

from collections.abc import Callable

from lemmata.solving.quick.pieces import CROSSING, EW, NS, PAIRS, Pieces
from lemmata.solving.quick.steps import PIECE, AutomatonSteps
from lemmata_checkers.board import Board
from lemmata_checkers.description import Square
from lemmata_checkers.grid import components


class Labels(AutomatonSteps):
    """A *label* is the state in which the automaton is while the loop runs along an arc."""

    def __init__(self, board: Board, pieces: Pieces, reads: dict[Square, int]) -> None:
        super().__init__(board, pieces, reads)
        anywhere = self._both_ways(pieces.may_east, pieces.may_south)
        # For each state left: the arcs that may have it, and the passages that follow those.
        self.leaving = dict.fromkeys(range(len(self.number)), anywhere)
        self.entering = dict.fromkeys(self.leaving, self._entering(anywhere))
        self.allowed = 0

    def narrow(self, check: Callable[[], None]) -> bool:
        """Drop the labels that cannot be continued both ways, until a round drops only a few.

        It returns False if none is left. `check` is called in each round, and may give up.
        """
        sources: list[list[tuple[int, int]]] = [[] for _ in self.steps]
        for state, following in enumerate(self.steps):
            for after, passages in following.items():
                sources[after].append((state, passages))
        left, tested = 8 * self.size * len(self.steps), not self.once
        while self.leaving:
            check()
            self.allowed = self._allowed()
            self._forward(sources)
            if not self._backward():
                return False
            before, left = left, sum(map(int.bit_count, self.leaving.values()))
            if not tested:
                tested = True
                self._test_families()
            elif 4 * (before - left) <= len(self.leaving) * (1 + self.size // 1000):
                break
        return bool(self.leaving)

    def accept_everything(self) -> bool:
        """Whether one state can label every loop of the pieces that are left."""
        allowed, states = self._allowed(), self.leaving.keys() - self.once
        return any(not allowed & ~self.steps[state].get(state, 0) for state in states)

    def _allowed(self) -> int:
        """The passages whose pieces are still possible."""
        may = self.pieces.may
        at = [may[p] | may[CROSSING] if p in (NS, EW) else may[p] for p in PIECE]
        return sum([cells << self.size * i for i, cells in enumerate(at)])

    def _forward(self, sources: list[list[tuple[int, int]]]) -> None:
        """Keep only the labels that some label leads to."""
        entering, four = self.entering, 4 * self.size
        for state, arcs in list(self.leaving.items()):
            reached = 0
            for source, passages in sources[state]:
                if source in entering:
                    reached |= entering[source] & passages
            reached &= self.allowed
            self._keep(state, arcs, arcs & (reached | reached >> four | reached >> 2 * four))

    def _backward(self) -> bool:
        """Keep only the labels that lead on, and the pieces that they use. False if that fails."""
        size, width, (north, east, south, west) = self.size, self.width, self.lanes
        onward = {state: self.tripled(arcs) for state, arcs in self.leaving.items()}
        used = 0
        for state, arcs in reversed(list(self.leaving.items())):
            going = 0
            for after, passages in self.steps[state].items():
                if after in onward:
                    going |= onward[after] & passages
            going &= self.entering[state] & self.allowed
            used |= going
            right, left = going >> 4 * size & self.arcs, going >> 8 * size
            x = going | right >> size | right << 3 * size | left << size | left >> 3 * size
            kept = (x & north) << width | (x & east) >> 1 | (x & south) >> width | (x & west) << 1
            if kept != arcs:
                self._keep(state, arcs, kept)
                onward[state] = self.tripled(kept)
        passed = dict.fromkeys(PAIRS, 0)
        for piece in PIECE:
            passed[piece], used = passed[piece] | used, used >> size
        may = self.pieces.may
        for piece in PAIRS:
            may[piece] &= passed[piece]
        may[CROSSING] &= passed[NS] & passed[EW]
        return self.pieces.narrow()

    def _keep(self, state: int, arcs: int, kept: int) -> None:
        """Narrow the state from `arcs` to `kept`."""
        if not kept:
            del self.leaving[state], self.entering[state]
        elif kept != arcs:
            self.leaving[state], self.entering[state] = kept, self._entering(kept)

    def _entering(self, x: int) -> int:
        """The passages that follow these arcs."""
        size, width, (north, east, south, west) = self.size, self.width, self.lanes
        x = (x & north) >> width | (x & east) << 1 | (x & south) << width | (x & west) >> 1
        twice = x | x << 4 * size
        return (
            x
            | (twice >> 3 * size & self.arcs) << 4 * size
            | (twice >> size & self.arcs) << 8 * size
        )

    def _test_families(self) -> None:
        """Drop a `once` state and all that steps join to it, if they cannot join the needed cells.

        A loop with one of them has them all round, and all but one of its labels are not `once`.
        """
        joined: dict[int, list[int]] = {state: [] for state in self.leaving}
        for state in joined:
            for after in self.steps[state].keys() & joined.keys():
                joined[state].append(after)
                joined[after].append(state)
        needed, size, width = self.pieces.needed, self.size, self.width
        for family in components(self.once & joined.keys(), joined.__getitem__):
            x = 0
            for state in family - self.once:
                x |= self.leaving[state]
            cells = self.pieces.frame.cells
            east = (x >> size | x >> 3 * size + 1) & cells
            south = (x >> width | x >> 2 * size) & cells
            reached, before = needed & -needed, 0
            while reached != before:
                before = reached
                reached |= (reached & east) << 1 | reached >> 1 & east
                reached |= (reached & south) << width | reached >> width & south
            for state in family if needed & ~reached else ():
                self._keep(state, self.leaving[state], 0)
