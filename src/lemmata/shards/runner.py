"""Runs shards, in any order, and hands back their results in the order given."""

import time
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lemmata.deadlines import OUT_OF_TIME, deadline_after, seconds_left
from lemmata.effort import Effort
from lemmata.files import state_folder
from lemmata.library import library
from lemmata.shards.checkpoints import Checkpoints
from lemmata.shards.executors import FORKS, Workers, cluster, cores, local
from lemmata.shards.worker import GRACE_SECONDS, Shard, ShardRequest, ShardResult, run_here
from lemmata_checkers.errors import BadInput

Progress = Callable[[int, int | None], None]

# A shard that was running at this many deaths of a worker runs alone, and at this many is given up.
ISOLATE, GIVE_UP = 2, 4
# How often a cluster is asked whether it is still there.
POLL_SECONDS = 2.0


@dataclass(frozen=True)
class Runner:
    jobs: int | None = None
    scheduler: str | None = None
    checkpoint: Path | None = None
    deadline: float | None = None  # a `time.monotonic()` value
    progress: Progress | None = None
    keep: bool = True  # whether the checkpoints stay once every shard is done
    deaths: list[str] = field(default_factory=list)  # the shards that were given up
    saved: list[Path | None] = field(default_factory=list)  # the checkpoints to remove at the end

    @property
    def why_lost(self) -> str:
        """Why a result is None."""
        died = "its worker process kept dying, perhaps for want of memory"
        return died if self.deaths else OUT_OF_TIME

    def run(self, shards: Sequence[Shard], last: bool = True) -> Generator[Any, None, None]:
        """Each shard's result; None if the deadline cut it off or it kept killing its worker.

        Stop iterating to cancel the rest. Where more shards follow, `last` is false.
        """
        saved, read = None, library().files.read
        done: dict[int, ShardResult] = {}
        # An object that is in no file can reach only a forked process, and has no text to hash.
        if library().given and self.scheduler:
            raise BadInput("a cluster needs your code by name, as FILE.py or FILE.py:NAME")
        if self.checkpoint is not None and not library().given:
            self.checkpoint.mkdir(parents=True, exist_ok=True)
            saved = Checkpoints(self.checkpoint, library().files.to_json())
            done = {i: found for i, shard in enumerate(shards) if (found := saved.find(shard))}
        waiting = {i: shard for i, shard in enumerate(shards) if i not in done}
        with closing(self._as_finished(waiting)) as finished:
            for wanted in range(len(shards)):
                while wanted not in done and (item := next(finished, None)):
                    index, result = item
                    done[index] = result
                    if saved:
                        saved.save(shards[index], result)
                    if self.progress:
                        self.progress(len(done), len(shards))
                if saved and not self.keep:
                    whole = wanted in done and done[wanted]["whole"]
                    self.saved.append(saved.path(shards[wanted]) if whole else None)
                if last and wanted == len(shards) - 1:
                    self.tidy()
                if wanted in done:
                    read.update(done[wanted]["data"] | read)
                yield done[wanted]["result"] if wanted in done else None

    def tidy(self) -> None:
        """Remove the checkpoints that nobody asked for, unless some shard is unfinished."""
        if all(self.saved):
            for path in filter(None, self.saved):
                path.unlink(missing_ok=True)

    def _as_finished(
        self, waiting: dict[int, Shard]
    ) -> Generator[tuple[int, ShardResult], None, None]:
        jobs = min(self.jobs or cores(), len(waiting))
        if jobs == 1 and self.scheduler is None and self.deadline is None and FORKS:
            for index, shard in waiting.items():
                yield index, run_here(self._request(shard))
            return
        crashes: Counter[int] = Counter()
        while waiting and not self._late():
            with cluster(self.scheduler) if self.scheduler else local(jobs) as workers:
                yield from self._until_broken(workers, waiting, crashes)

    def _until_broken(
        self, workers: Workers, waiting: dict[int, Shard], crashes: Counter[int]
    ) -> Iterator[tuple[int, ShardResult]]:
        """Take shards out of `waiting` as they finish, until a worker dies or time is up."""
        running: dict[Future[ShardResult], int] = {}
        queue = sorted(waiting, key=lambda index: (crashes[index] >= ISOLATE, index), reverse=True)
        try:
            while running or (queue and not self._late()):
                while queue and not self._late():
                    width = 1 if crashes[queue[-1]] >= ISOLATE else workers.width()
                    if len(running) >= width:
                        break
                    index = queue.pop()
                    running[workers.submit(self._request(waiting[index]))] = index
                left = seconds_left(self.deadline)
                limit = POLL_SECONDS if left is None else min(left + GRACE_SECONDS, POLL_SECONDS)
                ready = wait(running, limit, FIRST_COMPLETED).done
                if not ready and limit < POLL_SECONDS:
                    return
                if not ready or any(future.cancelled() for future in ready):
                    workers.width()
                for future in sorted(ready, key=lambda future: future.exception() is not None):
                    result, index = future.result(), running.pop(future)
                    del waiting[index]
                    yield index, result
        except Exception as error:
            # Dask retries by itself, and raises KilledWorker when it has had enough.
            if not isinstance(error, BrokenExecutor) and type(error).__name__ != "KilledWorker":
                workers.width()  # a cluster that has closed says so
                raise
            crashes.update(running.values())
            for index in running.values():
                if crashes[index] >= GIVE_UP:
                    self.deaths.append(waiting.pop(index).name)

    def _request(self, shard: Shard) -> ShardRequest:
        return ShardRequest(
            function=shard.name,
            arguments=shard.arguments,
            seconds=seconds_left(self.deadline),
            files=library().files.to_json(),
        )

    def _late(self) -> bool:
        return self.deadline is not None and time.monotonic() >= self.deadline


def runner_for(
    effort: Effort = Effort.STANDARD,
    jobs: int | None = None,
    scheduler: str | None = None,
    checkpoint: Path | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Runner:
    """The runner for a command's options. A deep run can be resumed without being asked."""
    deadline = library().files.deadline or deadline_after(timeout)
    if checkpoint is None and effort == Effort.DEEP:
        return Runner(jobs, scheduler, state_folder() / "checkpoints", deadline, progress, False)
    return Runner(jobs, scheduler, checkpoint, deadline, progress)
