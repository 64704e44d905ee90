"""Random values, steered toward those that meet the hypothesis and toward new branches.

A value that takes a new branch of the user's code, or a known one a new number of times, is kept.
Half of all samples are then made by changing a few choices of a kept one.
"""

import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import count, islice
from math import ceil
from random import Random
from typing import Any

from lemmata import work
from lemmata.search.choices import draw_value, shrink_choices
from lemmata.search.meter import SLOW_CALL, Stuck, TooCostly, is_overdue
from lemmata.search.results import Status
from lemmata.search.searcher import OPEN, Ending, Searcher, is_round
from lemmata.shards.isolation import isolated
from lemmata_checkers.errors import BadInput, Undecided
from lemmata_spec.domain import LARGEST_SAMPLE
from lemmata_spec.purity import constants

# The work of one sample, and of each choice in it.
SAMPLE, CHOICE = 100, 8
# A sample that misses the hypothesis is drawn again, up to this many times the number wanted.
MOST_DRAWS = 4
# No one value may take more of the budget than this. After one that does, sizes stay below its.
LARGEST_SHARE = 1 / 10
# Hypothesis shrinks with at most this many calls, divided by the number of choices.
SHRINKING = 20_000
MOST_GUESSES, MOST_KEPT, TRACE_EVERY = 2_000, 200, 8
COSTLY = "too costly"


def run(
    searcher: Searcher, budget: float, examples: int, seed: str, most_work: float = 0
) -> Ending:
    """Sample until `examples` values have met the hypothesis, or the budget is spent."""
    meter = searcher.subject.meter
    meter.seconds, meter.limit = 5 * SLOW_CALL, most_work or max(budget * LARGEST_SHARE, 20_000)
    if (guess := _guessed(searcher)) is not None:
        return Ending(Status.FOUND, value=guess)
    start, clock, sampling = work.done, time.process_time(), _Sampling(searcher, examples, seed)
    for draws in range(MOST_DRAWS * examples):
        spent = work.done - start
        if searcher.relevant >= examples or (is_round(draws) and spent > budget):
            break
        if meter.counts and is_overdue(clock, budget):
            break
        if (
            failure := sampling.try_one(spent / budget, trace=draws % TRACE_EVERY == 0)
        ) is not None:
            return Ending(Status.FOUND, value=failure)
    if not searcher.cases:
        return Ending(Status.NOT_RUN, "no value could be sampled")
    costly = searcher.subject.tally[COSTLY]
    return Ending(Status.SAMPLED, f"{costly:,} too costly to finish" if costly else "")


class _Sampling:
    def __init__(self, searcher: Searcher, examples: int, seed: str) -> None:
        self.searcher, self.subject, self.rng = searcher, searcher.subject, Random(seed)
        self.meter = searcher.subject.meter
        self.tried, self.branches = set[int](), set[Any]()
        self.kept: list[Sequence[Any]] = []
        # For each size, the work of the user's code on the samples that were traced.
        self.costs: defaultdict[int, list[float]] = defaultdict(list)
        # Sizes first grow step by step, so that a value too large is met before a far larger one.
        self.largest, self.reached = LARGEST_SAMPLE, -1
        self.stride = ceil(3 * LARGEST_SAMPLE / examples)
        self.turns = count()

    def try_one(self, spent: float, trace: bool) -> Any:
        """Draw a value, and give it if it fails. `spent` is the part of the budget that is gone."""
        searcher, meter, before = self.searcher, self.meter, work.done
        meter.slowest, searcher.current, holds = 0.0, None, None
        meter.steps.clear()
        choices, turn = self._prefix(spent)
        try:
            value, choices = draw_value(self.subject.sample, self.rng, choices, turn)
            work.charge(SAMPLE + CHOICE * len(choices))
            searcher.check_time()
            if value is None or (digest := hash(repr(self.subject.stored(value)))) in self.tried:
                return None
            self.tried.add(digest)
            if (holds := self._test(value, choices, trace)) is False:
                return value
        except (TooCostly, Stuck, RecursionError, MemoryError):
            self.subject.tally[COSTLY] += 1
            work.charge(max(meter.limit + before - work.done, 0))
        except Undecided:
            searcher.check_time()
            self.subject.tally[OPEN] += 1
        finally:
            meter.tracing = False
        if work.done - before >= meter.limit or (meter.counts and meter.slowest > SLOW_CALL / 2):
            self.largest = max(min(self.largest, choices[0]) - 1, self.largest // 2)
        else:
            self._keep_if_new(choices, relevant=holds is not None)
        return None

    def _prefix(self, spent: float) -> tuple[Sequence[Any], int]:
        """How the next choices begin, and the turn of a fresh sample or -1."""
        rng, largest = self.rng, self.largest
        if self.reached < largest:
            # The largest size is reached before a quarter of the budget is spent.
            size = min(max(self.reached + self.stride, int(4 * largest * spent)), largest)
        elif self.kept and rng.random() < 0.5:
            return _changed(rng, self.kept, largest), -1
        else:
            size = rng.randint(0, largest)
        self.reached = max(self.reached, size)
        return [size], next(self.turns)

    def _test(self, value: Any, choices: Sequence[Any], trace: bool) -> bool | None:
        """Tracing is slow, so at a size that is known to be costly it is done only if `trace`."""
        searcher, meter = self.searcher, self.meter
        calls = min(SHRINKING // len(choices), 1_000)
        searcher.simplify = partial(shrink_choices, self.subject.sample, choices, calls)
        costs, counted = self.costs[choices[0]], meter.counted
        estimated = not trace and len(costs) >= 4 and min(costs[-4:]) > SAMPLE
        meter.tracing = not searcher.fork_each and not estimated
        holds = searcher.tried(value)
        if estimated:
            work.charge(sum(costs) / len(costs))
        else:
            costs.append(meter.counted - counted)
        return holds

    def _keep_if_new(self, choices: Sequence[Any], relevant: bool) -> None:
        """A value that meets a rare hypothesis is kept too."""
        branches = {(step, times.bit_length()) for step, times in self.meter.steps.items()}
        rare = relevant and self.searcher.relevant < self.searcher.cases / 4
        if rare or not branches <= self.branches:
            self.branches |= branches
            self.kept = [*self.kept[-MOST_KEPT:], choices]


def _changed(rng: Random, kept: Sequence[Sequence[Any]], largest: int) -> list[Any]:
    """A kept sequence with a few choices changed. The latest, which got furthest, come most."""
    choices = list(kept[-1 - int(len(kept) * rng.random() ** 3)])
    for _ in range(rng.choice((1, 1, 1, 2, 2, 4))):
        at = rng.randrange(min(1, len(choices) - 1), len(choices))
        length = rng.choice((1, 1, 2, 3, 6))
        how = rng.randrange(8)
        if how < 3:
            choices[at] = b"new"  # it fits no integer, so Hypothesis draws this choice afresh
        elif how < 5 and type(choices[at]) is int:
            choices[at] += rng.choice((-1, 1))
        elif how == 5:
            choices[at] = rng.choice(choices)
        elif how == 6:
            del choices[max(at, 1) : at + length]
        else:
            choices[at + 1 : at + 1] = rng.choice(kept)[at : at + length]
    size = choices[0] if type(choices[0]) is int else largest
    return [max(min(size + rng.choice((0, 0, 0, 0, 1, -1)), largest), 0), *choices[1:]]


def _guessed(searcher: Searcher) -> Any:
    """A failure among the values that the code's own constants suggest.

    They may be huge, so they are first tried in a process that may be lost.
    """
    subject = searcher.subject
    suggested = islice(subject.domain.guesses(constants(subject.code)), MOST_GUESSES)
    guesses = sorted(suggested, key=subject.domain.size)

    def first_failure() -> int | None:
        subject.meter.tracing, subject.meter.seconds, start = True, SLOW_CALL, work.done
        subject.meter.limit, clock = 5_000, time.process_time()
        for index, value in enumerate(guesses):
            with suppress(Exception, TooCostly, Stuck, SystemExit):
                if subject.test(value) is False:
                    return index
            if work.done - start > 300_000 or time.process_time() - clock > 4 * SLOW_CALL:
                break
        return None

    with suppress(Undecided, BadInput):
        if guesses and (index := isolated(first_failure)) is not None:
            return guesses[index] if searcher.tried(guesses[index]) is False else None
    return None
