"""How much each engine spends on a claim, cut into shards that do not depend on the machine."""

from math import ceil

from lemmata.auditing.selection import Entry
from lemmata.effort import Effort

# For quick, standard and deep effort: cases, cases and paths. Then the most for one shard.
BUDGETS = {
    "exhaustive": ((3_000, 25_000, 600_000), 200_000),
    "hypothesis": ((60, 400, 2_000), 500),
    "crosshair": ((30, 160, 500), 1_000_000),
}
# The default audit has a minute for three whole papers, and a user's file has it for a few claims.
SHIPPED_SHARE = {"exhaustive": 0.3, "hypothesis": 0.2, "crosshair": 0.15}
# A symbolic search cannot be split. Started last, it would leave the other workers idle.
LONGEST_FIRST = ("crosshair", "exhaustive", "hypothesis")
# Enough for the smallest shapes, whatever the weight.
FEWEST = {"exhaustive": 100, "hypothesis": 20, "crosshair": 16}


def portions(entry: Entry, effort: Effort) -> list[tuple[str, int, int, int]]:
    """For each shard: the engine, its whole budget, the shard's number and how many there are."""
    found = []
    for engine, (amounts, each) in BUDGETS.items():
        budget = effort.pick(*amounts) * entry.claim.weight
        if entry.shipped and effort is not Effort.DEEP:
            budget *= SHIPPED_SHARE[engine]
        budget = max(budget, FEWEST[engine])
        if entry.claim.erratum and engine == "exhaustive":
            # It stops at the first counterexample, and only this engine is sure to find a smallest.
            budget = max(budget, amounts[1])
        parts = ceil(budget / each)
        found += [(engine, ceil(budget), part, parts) for part in range(parts)]
    return found
