"""Random cases, drawn and shrunk by Hypothesis from each domain's own strategy."""

from lemmata.engines.cases import Case
from lemmata.engines.hunt import Ending, Hunt
from lemmata.engines.sampling import search
from lemmata.engines.status import Status

# For each example asked for.
MOST_DRAWS = 4


def run(hunt: Hunt, examples: int, seed: str) -> Ending:
    def settles(case: Case) -> bool | None:
        relevant = hunt.relevant
        settled = hunt.settles(None if any(value is None for value in case.values()) else case)
        # A case that misses the hypothesis is drawn again, within limits.
        missed = hunt.relevant == relevant and hunt.cases < MOST_DRAWS * examples
        return None if missed else settled

    found = search(hunt.space.strategy(), settles, examples, seed, shrink_calls=examples)
    return Ending(Status.SAMPLED) if found is None else Ending(Status.FOUND, case=found)
