"""The sweep over a loop puzzle, derived from its description.

The frontier has a slot for the segment below each column, and a last slot for the segment that
enters the next cell from the left. A slot is 0, or the end of a path: the number of the strand
that arrives there, times the number of slots, plus the slot of the path's other end.
"""

from collections.abc import Callable, Iterator

from lemmata.counting.limits import Limits, Sweep, next_layer
from lemmata.counting.plan import CROSSING, DOWN, EMPTY, LEFT, UP, Passage, Plan, plan_sweep
from lemmata.counting.regions import Ledger, Posting, postings
from lemmata.counting.strands import DEAD, Strands
from lemmata_checkers.board import Board
from lemmata_checkers.description import RegionRules

# None stands for the frontier of a loop that has closed.
Frontier = tuple[int, ...] | None
State = tuple[Frontier, Ledger]


def sweep_loops(board: Board, limits: Limits) -> Sweep:
    from lemmata.counting import packed

    plan = plan_sweep(board, limits)
    regional = board.kind.description.regions != RegionRules()
    if not regional and packed.suits(plan):
        return (yield from packed.sweep(plan, limits))
    layer: dict[State, int] = {((0,) * (plan.width + 1), ()): 1}
    busy = [regional or pieces.keys() != {EMPTY} for pieces in plan.pieces]
    to_do = sum(busy)
    for i, posting in enumerate(postings(board, plan)):
        if busy[i]:
            successors = _successors(plan, i, posting)
            # The numbers in the slots are objects of their own, and count as slots too.
            layer = next_layer(layer, successors, limits, 2 * plan.width, plan.strands.bytes_held)
            if not layer:
                return 0
            to_do -= 1
            yield len(layer) * to_do
    return layer.get((None, ()), 0)


def _successors(plan: Plan, i: int, posting: Posting) -> Callable[[State], Iterator[State]]:
    column, pieces, strands = i % plan.width, plan.pieces[i], plan.strands
    by_entry = [[p for p in pieces.items() if p[0] & (UP | LEFT) == entry] for entry in range(4)]

    def successors(state: State) -> Iterator[State]:
        frontier, ledger = state
        entry = 0 if frontier is None else UP * (frontier[column] > 0) | LEFT * (frontier[-1] > 0)
        for piece, passages in by_entry[entry]:
            if not (ledgers := posting(ledger, piece)):
                continue
            after = frontier
            if piece != EMPTY:
                if frontier is None:
                    continue
                slots = list(frontier)
                if not _draw(slots, column, passages[0], strands):
                    continue
                if piece == CROSSING and not _draw(slots, column, passages[1], strands):
                    continue
                after = tuple(slots) if any(slots) else None
            for posted in ledgers:
                yield after, posted

    return successors


def _draw(slots: list[int], column: int, passage: Passage, strands: Strands) -> bool:
    """Adds a passage to the frontier. False if no solution can come of that."""
    enters, leaves, strand = passage
    size, reverse = len(slots), strands.reverse
    start = column if enters & (UP | DOWN) else size - 1
    end = column if leaves & (UP | DOWN) else size - 1
    if enters != DOWN:
        before, other = divmod(slots[start], size)
        slots[start] = 0
        start, strand = other, strands.join(before, strand)
    if leaves == LEFT:
        after, other = divmod(slots[end], size)
        slots[end] = 0
        if start == end:
            return not any(slots) and strands.closes(strand)
        end, strand = other, strands.join(strand, reverse[after])
    slots[end], slots[start] = strand * size + start, reverse[strand] * size + end
    return strand != DEAD
