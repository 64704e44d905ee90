"""A run from start to end: old failures, a measure of the puzzles, then the plan."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from typing import Any

from lemmata.effort import Effort
from lemmata.fuzzing import memory, work
from lemmata.fuzzing.command import Command
from lemmata.fuzzing.listings import EVERY
from lemmata.fuzzing.plan import BUDGETS, Task, plan, task_for
from lemmata.fuzzing.prices import Prices
from lemmata.fuzzing.results import FuzzResult
from lemmata.fuzzing.subject import Label, identity, labelled, load
from lemmata.fuzzing.verdicts import Record, judge
from lemmata.shards import Runner, Shard, runner_for
from lemmata_checkers.codec import dump
from lemmata_checkers.errors import BadInput
from lemmata_spec.reduction import Reduction


def fuzz(
    what: Reduction | Command | str,
    *,
    promise: str | None = None,
    effort: Effort | str = Effort.STANDARD,
    seed: int = 0,
    jobs: int | None = None,
    timeout: float | None = None,
    runner: Runner | None = None,
    remember: bool = True,
) -> FuzzResult:
    """Fuzz a reduction, a command, a shipped name or `FILE.py:NAME`.

    `promise` takes the place of the reduction's own, and a `runner` that of `jobs` and `timeout`.
    A `Reduction` object of your own is fuzzed in this process; name it to use several.
    """
    effort = Effort(effort)
    runner = runner or runner_for(effort, jobs, timeout=timeout)
    with labelled(what, promise) as label:
        if "object" in label:
            if runner.scheduler:
                raise BadInput("a cluster needs the reduction's name, as FILE.py:NAME")
            runner = replace(runner, inline=True)
        subject, key = load(label), identity(label)
        known = memory.recall(key) if remember else ()
        record = _search(label, [dump(graph) for graph in known], effort, seed, runner)
        result = judge(subject, record, effort, seed)
    if remember and (incident := result.failure or result.trouble):
        memory.remember(key, incident.graph)
    return result


def _search(label: Label, known: list[Any], effort: Effort, seed: int, runner: Runner) -> Record:
    record = Record()
    setting = work.Setting(label=label, measures=[], budget=BUDGETS[effort] / 2, passed=0)

    def do(shards: Sequence[Shard], runner: Runner) -> list[work.Report | None]:
        """The reports in order, up to the first incident. That is the same whatever the jobs."""
        reports = []
        with closing(runner.run(shards)) as finished:  # type: ignore[type-var]
            for report in finished:
                reports.append(report)
                if report and (report["failure"] or report["trouble"]):
                    record.incident = report
                    break
        return reports

    def shard(function: Any, task: Task, *rest: Any) -> Shard:
        # Neither a command nor an object is covered by the hash that guards a checkpoint.
        return Shard(function, [dict(setting), dump(task), *rest], resumable="name" in label)

    opening = replace(runner, progress=None, checkpoint=None)
    roomy = task_for(1, Prices([], False), effort)
    [measured] = do([shard(work.measure, roomy)], opening)
    if measured is None or not measured["finished"]:
        return record
    setting["measures"] = measured["measures"]
    if known:
        [record.revisited] = do([shard(work.revisit, roomy, known)], opening)
        if record.incident:
            return record
    prices = Prices(measured["measures"], "command" in label)
    record.tasks = plan(load(label).reduction, prices, effort)
    listed = [t.vertices for t in record.tasks if any(run.listing == EVERY for run in t.runs)]
    setting["passed"] = max(listed, default=0)
    record.reports = do(
        [
            shard(work.sample, task, f"{seed} {i}") if task.shapes else shard(work.go_through, task)
            for i, task in enumerate(record.tasks)
        ],
        runner,
    )
    return record
