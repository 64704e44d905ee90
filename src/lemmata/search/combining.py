"""From the runs of many shards to one run for each engine."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from lemmata.search.results import LISTING, SEARCHES, EngineRun, Status
from lemmata.search.shard import Task

# The status that comes first here speaks for all shards. Any other has place 3.
PRECEDENCE = {Status.FAILED: 0, Status.FOUND: 1, Status.CUT_SHORT: 2, Status.NOT_RUN: 4}


def by_engine(
    rounds: Sequence[Sequence[Task]], done: Sequence[tuple[Task, EngineRun]]
) -> list[EngineRun]:
    """One run for each search engine that was planned, and then any proof."""
    found = []
    for engine in SEARCHES:
        if any(task.engine == engine for tasks in rounds for task in tasks):
            own = [(task, run) for task, run in done if run.name == engine]
            # A full listing does again all that the first, small one did.
            full = [run for task, run in own if not task.preliminary or engine != LISTING]
            parts = full or [run for _, run in own]
            skipped = EngineRun(engine, Status.NOT_RUN, detail="the search had ended")
            found.append(_combined(parts) if parts else skipped)
    return found + list({r.name: r for _, r in done if r.name not in SEARCHES}.values())


def _combined(parts: Sequence[EngineRun]) -> EngineRun:
    """One engine's shards as one run. It has only come as far as all of them have."""
    first = min(parts, key=lambda run: (PRECEDENCE.get(run.status, 3), not run.shown, run.order))
    names = [name for name in first.bounds if all(name in run.bounds for run in parts)]
    bounds = {name: min(run.bounds[name] for run in parts) for name in names}
    relevant, status, detail = sum(run.relevant for run in parts), first.status, first.detail
    if status is Status.COMPLETE:
        phrases = (f"{name}, {bound}" if name else bound for name, (_, bound) in bounds.items())
        detail = "; ".join(phrases)
        # A bound on a narrower class alone does not speak for the whole domain.
        status = Status.COMPLETE if "" in bounds else Status.SAMPLED
    if not relevant and status in (Status.COMPLETE, Status.SAMPLED):
        status = Status.VACUOUS
    tally = sum((Counter(run.tally) for run in parts), Counter[str]())
    cases = sum(run.cases for run in parts)
    return replace(
        first,
        status=status,
        cases=cases,
        relevant=relevant,
        detail=detail,
        tally=tally,
        bounds=bounds,
    )
