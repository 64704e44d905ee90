"""One search for audits and fuzzing alike: list small values, sample larger ones, run symbolically.

It is the only package that imports Hypothesis or CrossHair.
"""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing

from lemmata.search.combining import by_engine
from lemmata.search.results import LISTING, EngineRun, Status
from lemmata.search.shard import Task, run_task
from lemmata.shards import Runner, Shard
from lemmata_checkers.errors import BadInput

# For each subject, by any name: its tasks, in rounds.
Plan = Mapping[str, Sequence[Sequence[Task]]]


def search(plan: Plan, runner: Runner, resumable: bool = True) -> dict[str, list[EngineRun]]:
    """Each subject's runs, one for each engine.

    A round is done for all subjects before the next begins, so the cheap searches come first. A
    subject that is settled takes part in no later round.
    """
    done: dict[str, list[tuple[Task, EngineRun]]] = {name: [] for name in plan}
    for round in range(max(map(len, plan.values()), default=0)):
        waiting = [
            (name, task)
            for name, rounds in plan.items()
            if round < len(rounds) and not any(_is_final(run) for _, run in done[name])
            for task in rounds[round]
        ]
        waiting.sort(key=lambda pair: pair[1].engine != LISTING)
        for task in {task.engine: task for _, task in waiting}.values():
            task.load_subject()  # so that no worker imports the engine again
        shards = [Shard(run_task, [vars(task)], resumable) for _, task in waiting]
        with closing(runner.run(shards, last=False)) as results:
            for (name, task), result in zip(waiting, results, strict=True):
                lost = [EngineRun(task.engine, Status.CUT_SHORT, detail=runner.why_lost)]
                runs = lost if result is None else list(map(EngineRun.from_json, result))
                done[name] += [(task, run) for run in runs]
                if len(plan) == 1 and runs[0].ends_search:
                    break
    return {name: by_engine(plan[name], runs) for name, runs in done.items()}


def chosen_engines(engines: Iterable[str] | str | None, known: Sequence[str]) -> list[str]:
    """The engines that the user named, with commas between them or not; by default all."""
    if engines is None:
        return list(known)
    typed = engines if isinstance(engines, str) else " ".join(engines)
    words = typed.replace(",", " ").lower().split()
    for word in words or [""]:
        if word not in known:
            raise BadInput(f"{word[:40]!r} is no engine; choose from {', '.join(known)}")
    return [name for name in known if name in words]


def _is_final(run: EngineRun) -> bool:
    return run.ends_search or run.status is Status.CUT_SHORT
