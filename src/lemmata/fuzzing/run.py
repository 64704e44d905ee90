"""A run from start to end: old failures and small instances first, and then the rest."""

import os
from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import Any

from lemmata.effort import Effort
from lemmata.fuzzing import remembered
from lemmata.fuzzing.command import Command
from lemmata.fuzzing.results import FuzzResult
from lemmata.fuzzing.subject import Breaches
from lemmata.fuzzing.verdicts import judge
from lemmata.library import job, library
from lemmata.search import chosen_engines, search
from lemmata.search.results import (
    LISTING,
    SAMPLING,
)
from lemmata.search.shard import Task
from lemmata.shards import Runner, runner_for
from lemmata_checkers.errors import BadInput
from lemmata_spec.library import split
from lemmata_spec.reduction import Reduction

BUDGETS = {Effort.QUICK: 3e6, Effort.STANDARD: 24e6, Effort.DEEP: 1200e6}
# The listing's part of the budget, and the part that each engine has for a first, small search.
LISTED, PRELIMINARY = 0.45, 1 / 30
# The part of the budget that one sample may take. A puzzle is large for the instance it encodes.
SAMPLE_SHARE, SAMPLE_SHARE_PUZZLE = 1 / 50, 1 / 8
# For each effort: the samples, and the shards of each engine.
EXAMPLES, SHARDS = (200, 2_000, 100_000), ((1, 1), (1, 2), (16, 24))


def fuzz(
    what: Reduction | Command | str,
    *,
    promise: str | None = None,
    effort: Effort | str = Effort.STANDARD,
    seed: int = 0,
    jobs: int | None = None,
    timeout: float | None = None,
    engines: Iterable[str] | str | None = None,
    runner: Runner | None = None,
    remember: bool = True,
) -> FuzzResult:
    """Fuzz a reduction, a command, a shipped name or `FILE.py:NAME`.

    `promise` takes the place of the reduction's own, and a `runner` that of `jobs` and `timeout`.
    """
    effort, engines = Effort(effort), chosen_engines(engines, (LISTING, SAMPLING))
    if not isinstance(what, Reduction | Command | str):
        raise BadInput(f"expected a Reduction, a Command or a name, not {type(what).__name__}")
    with job(timeout):
        runner, identity = runner or runner_for(effort, jobs), _identity(what)
        known = remembered.recall(identity) if remember else []
        word = library().reference("reduction", what) if isinstance(what, Reduction) else what
        named = asdict(word) if isinstance(word, Command) else word
        subject, arguments = Breaches(named, promise, effort, None), [named, promise, effort]
        share = SAMPLE_SHARE_PUZZLE if subject.builds_puzzles else SAMPLE_SHARE
        plan = [
            [t for t in tasks if t.engine in engines]
            for tasks in _rounds(arguments, known, share, effort, seed)
        ]
        # A change to a command could go unnoticed, so its run is never resumed.
        runs = search({"": plan}, runner, resumable=subject.stated is not None)[""]
        runner.tidy()
        result = judge(subject, runs, bool(known), effort, seed)
    if remember and (shown := result.failure or result.stopped):
        remembered.remember(identity, shown["stored"])
    return result


def _identity(what: Reduction | Command | str) -> str:
    """Stays the same while the reduction is edited, so that its old failures are found again."""
    if isinstance(what, Command):
        return f"{os.getcwd()} $ {what.text}"
    if isinstance(what, Reduction):
        return what.name
    return os.path.abspath(what) if split(what)[0] else what


def _rounds(
    arguments: list[Any], known: list[Any], share: float, effort: Effort, seed: int
) -> list[list[Task]]:
    budget = BUDGETS[effort]
    examples = effort.pick(*EXAMPLES)
    listers, samplers = effort.pick(*SHARDS)
    task = Task("lemmata.fuzzing.subject:Breaches", [*arguments, None], LISTING, 0, budget / 2)
    small = replace(task, budget=min(budget * PRELIMINARY, 4e5), preliminary=True)
    # The first runs alone, so that a failure which it finds waits for no workers and no Hypothesis.
    preliminary = [
        [replace(small, arguments=[*arguments, known])],
        [replace(small, engine=SAMPLING, examples=examples // 10, seed=f"{seed} first")],
    ]
    listing = replace(task, budget=budget * LISTED, parts=listers)
    sampling = replace(
        task,
        engine=SAMPLING,
        budget=budget * (1 - LISTED) / samplers,
        examples=examples // samplers,
        most_work=budget * share,
    )
    rest = [replace(listing, part=part) for part in range(listers)]
    return [*preliminary, rest + [replace(sampling, seed=f"{seed} {i}") for i in range(samplers)]]
