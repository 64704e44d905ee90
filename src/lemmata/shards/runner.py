"""Runs shards, in any order, and hands back their results in the order given."""

import time
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lemmata import userfiles
from lemmata.deadlines import deadline_after
from lemmata.effort import Effort
from lemmata.files import state_folder
from lemmata.shards.checkpoints import Checkpoints
from lemmata.shards.executors import Place, cluster, cores, local
from lemmata.shards.work import GRACE_SECONDS, Done, Order, Shard, do

Progress = Callable[[int, int | None], None]

# A shard that was running at this many deaths of a worker runs alone, and at this many is given up.
ISOLATE, GIVE_UP = 2, 6


@dataclass(frozen=True)
class Runner:
    jobs: int | None = None
    scheduler: str | None = None
    checkpoint: Path | None = None
    deadline: float | None = None  # a `time.monotonic()` value
    progress: Progress | None = None
    keep: bool = True  # whether the checkpoints stay once every shard is done
    inline: bool = False  # do the shards in this process, where nothing can kill a hung one

    def run(self, shards: Sequence[Shard]) -> Iterator[Any]:
        """Each shard's result; None if the deadline cut it off or it kept killing its worker.

        Stop iterating to cancel the rest.
        """
        saved = None
        done: dict[int, Done] = {}
        if self.checkpoint is not None:
            self.checkpoint.mkdir(parents=True, exist_ok=True)
            saved = Checkpoints(self.checkpoint, userfiles.sources())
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
                if wanted == len(shards) - 1 and saved and not self.keep:
                    self._tidy(saved, shards, done)
                yield done[wanted]["result"] if wanted in done else None

    def _tidy(self, saved: Checkpoints, shards: Sequence[Shard], done: dict[int, Done]) -> None:
        if len(done) == len(shards) and all(item["whole"] for item in done.values()):
            for shard in shards:
                saved.discard(shard)

    def _as_finished(self, waiting: dict[int, Shard]) -> Generator[tuple[int, Done], None, None]:
        jobs = min(self.jobs or cores(), len(waiting))
        if self.inline or (jobs == 1 and self.scheduler is None and self.deadline is None):
            for index, shard in waiting.items():
                if not self._late():
                    yield index, do(self._order(shard))
            return
        strikes: Counter[int] = Counter()
        while waiting and not self._late():
            with cluster(self.scheduler) if self.scheduler else local(jobs) as place:
                yield from self._until_broken(place, waiting, strikes)

    def _until_broken(
        self, place: Place, waiting: dict[int, Shard], strikes: Counter[int]
    ) -> Iterator[tuple[int, Done]]:
        """Take shards out of `waiting` as they finish, until a worker dies or time is up."""
        running: dict[Future[Done], int] = {}
        queue = sorted(waiting, key=lambda index: (strikes[index] >= ISOLATE, index), reverse=True)
        try:
            while running or (queue and not self._late()):
                while queue and not self._late():
                    width = 1 if strikes[queue[-1]] >= ISOLATE else place.width()
                    if len(running) >= width:
                        break
                    index = queue.pop()
                    running[place.executor.submit(place.call, self._order(waiting[index]))] = index
                left = self._seconds_left()
                limit = None if left is None else left + GRACE_SECONDS
                ready = wait(running, limit, FIRST_COMPLETED).done
                if not ready:
                    return
                for future in sorted(ready, key=lambda future: future.exception() is not None):
                    result, index = future.result(), running.pop(future)
                    del waiting[index]
                    yield index, result
        except Exception as error:
            # Dask retries by itself, and raises KilledWorker when it has had enough.
            if not isinstance(error, BrokenExecutor) and type(error).__name__ != "KilledWorker":
                raise
            strikes.update(running.values())
            for index in running.values():
                if strikes[index] >= GIVE_UP:
                    del waiting[index]

    def _order(self, shard: Shard) -> Order:
        return Order(
            function=shard.name,
            arguments=shard.arguments,
            seconds=self._seconds_left(),
            files=userfiles.sources(),
        )

    def _seconds_left(self) -> float | None:
        return None if self.deadline is None else self.deadline - time.monotonic()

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
    deadline = deadline_after(timeout)
    if checkpoint is None and effort == Effort.DEEP:
        return Runner(jobs, scheduler, state_folder() / "checkpoints", deadline, progress, False)
    return Runner(jobs, scheduler, checkpoint, deadline, progress)
