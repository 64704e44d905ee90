"""How much each engine spends on a claim, cut into tasks that do not depend on the machine."""

from collections.abc import Collection
from dataclasses import replace
from math import ceil

from lemmata.auditing.selection import Selected
from lemmata.effort import Effort
from lemmata.search.results import LISTING, SAMPLING, SEARCHES, SYMBOLIC
from lemmata.search.shard import Task

# Each triple is for quick, standard and deep effort. CrossHair's budget is in paths, and the
# others are in units of `lemmata.work`.
BUDGETS = {LISTING: (4e5, 3e6, 7e7), SAMPLING: (6e5, 3e6, 4e7), SYMBOLIC: (30, 160, 500)}
EXAMPLES, SHRINKING, MEMORY = (400, 4_000, 100_000), (2e6, 5e6, 2e7), (3 * 2**28, 3 * 2**28, 2**32)
# The default audit has a minute for all shipped papers, and a user's file has it for a few claims.
SHIPPED_SHARE = {LISTING: 0.3, SYMBOLIC: 0.12}
SHIPPED_EXAMPLES, SHIPPED_EXTRA = (12, 60, 2_000), 7e6
SHIPPED_SAMPLE_WORK = (15_000, 15_000, 50_000)
# Enough for the smallest shapes, whatever the weight.
FEWEST = {LISTING: 15_000, SAMPLING: 8, SYMBOLIC: 8}
# The most work for one shard, and the part of the listing that comes before everything else.
SHARD, PRELIMINARY = 2.5e7, 1 / 30


def rounds(
    entry: Selected, effort: Effort, seed: int, engines: Collection[str]
) -> list[list[Task]]:
    """A small listing first, since most false claims fail on a small case; CrossHair last."""
    claim = entry.claim
    wanted = [e for e in engines if claim.parameters or e == LISTING]
    listings, samplings, symbolic = (
        _tasks(entry, engine, effort, seed) if engine in wanted else [] for engine in SEARCHES
    )
    if not claim.parameters or (entry.shipped and claim.known_false):
        return [listings, samplings, symbolic]
    preliminary = [
        replace(t, budget=min(t.budget, 3e6) * PRELIMINARY, extra=0, parts=1, preliminary=True)
        for t in listings[:1]
        if not entry.shipped
    ]
    return [preliminary, listings + samplings, symbolic]


def _tasks(entry: Selected, engine: str, effort: Effort, seed: int) -> list[Task]:
    claim = entry.claim
    examples = effort.pick(*SHIPPED_EXAMPLES if entry.shipped else EXAMPLES) * claim.weight
    examples = max(examples, FEWEST[SAMPLING])
    budget = _budget(entry, engine, effort, examples)
    parts = ceil(budget / SHARD)
    subject = "lemmata.auditing.subject:Counterexamples", [entry.word, effort]
    memory = effort.pick(*MEMORY)
    task = Task(*subject, engine, budget, effort.pick(*SHRINKING), memory=memory, parts=parts)
    if engine == LISTING and parts == 1:
        shipped = SHIPPED_EXTRA * min(20 * claim.weight, 1)
        extra = shipped if entry.shipped and effort != Effort.QUICK else 3 * budget
        task = replace(task, extra=extra)
    if engine == SAMPLING:
        task = replace(task, budget=budget / parts, examples=ceil(examples / parts))
    return [replace(task, part=i, seed=f"{seed} {claim.id} {i}") for i in range(parts)]


def _budget(entry: Selected, engine: str, effort: Effort, examples: float) -> float:
    if engine == SAMPLING and entry.shipped:
        return examples * effort.pick(*SHIPPED_SAMPLE_WORK)
    budget = effort.pick(*BUDGETS[engine]) * entry.claim.weight
    if entry.shipped and effort != Effort.DEEP:
        budget *= SHIPPED_SHARE[engine]
    if engine == LISTING and entry.claim.known_false:
        # Only the listing is sure to find a smallest counterexample.
        budget = max(budget, Effort.STANDARD.pick(*BUDGETS[LISTING]))
    return max(budget, FEWEST[engine])
