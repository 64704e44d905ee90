"""Every case, smallest first, for as many whole levels as the budget allows."""

from itertools import islice

from lemmata.engines.hunt import Ending, Hunt
from lemmata.engines.status import Status


def run(hunt: Hunt, budget: int, part: int = 0, parts: int = 1) -> Ending:
    """Search one of `parts` interleaved parts. The bound is reached once all of them are done."""
    space, bound = hunt.space, ""
    for level in space.levels():
        budget -= level.count
        if budget < 0:
            break
        for item in islice(level.items(), part, None, parts):
            tried = hunt.cases
            for case in space.expand(item):
                if hunt.settles(case):
                    return Ending(Status.FOUND, level.bound, case)
            if hunt.cases == tried:
                hunt.settles(None)
        bound = level.bound
    if not bound:
        return Ending(Status.NOT_RUN, "its smallest cases are too many to list at this effort")
    return Ending(Status.COMPLETE, ", ".join(filter(None, (bound, space.caveat))))
