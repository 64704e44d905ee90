"""The formulas that have no witness, but would have one if any clause were left out."""

from collections.abc import Callable, Iterator

from lemmata.problems.standard.renaming import Block, Blocks
from lemmata.problems.standard.truth_tables import everything, where_met
from lemmata.work import charge

# The work of one step of the search.
STEP = 5


def minimal_covers(
    variables: int, blocks: Blocks, allowed: Callable[[int], range]
) -> Iterator[tuple[Block, ...]]:
    """The clauses forbid all assignments between them, and each forbids one that no other does."""
    every = everything(variables)
    forbids = [every & ~where_met(variables, c, allowed(len(c))) for c in blocks.blocks]

    def extended(alone: dict[int, int], left: int, usable: list[int]) -> Iterator[list[int]]:
        """`alone` has, for each chosen clause, the assignments that it alone forbids."""
        if not left:
            yield sorted(alone)
        for place in [place for place in usable if forbids[place] & left & -left]:
            charge(STEP)
            usable = [other for other in usable if other != place]
            still = {other: own & ~forbids[place] for other, own in alone.items()}
            if all(still.values()):
                more = still | {place: forbids[place] & left}
                yield from extended(more, left & ~forbids[place], usable)

    for chosen in extended({}, every, list(range(len(forbids)))):
        clauses = blocks.named(chosen)
        if len({abs(x) for c in clauses for x in c}) == variables and blocks.is_least(chosen):
            yield clauses
