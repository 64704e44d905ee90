"""Every value, smallest first, for as many whole levels as the budget allows."""

import time
from collections.abc import Hashable, Iterable, Iterator
from itertools import islice
from typing import Any

from lemmata import work
from lemmata.search.meter import SLOW_CALL, Meter, Stuck, TooCostly, is_overdue
from lemmata.search.results import Status
from lemmata.search.searcher import OPEN, Ending, Searcher, is_round
from lemmata_checkers.errors import Undecided
from lemmata_spec.domain import Level

# The widest listing's part of the budget, where there are narrower ones.
WIDEST = 0.6
# Until so many values have met the hypothesis, a listing may go on past its budget.
ENOUGH = 200
# The user's code is traced on one item in so many, and its work is taken to be alike on the rest.
STRIDE = 64
# Running out of stack or memory on one of the first values is a mistake, and later a limit.
FIRST = 100
MOST_REMEMBERED = 300_000


class _Found(Exception):
    """The current value settles the question."""


class _OutOfBudget(Exception):
    """The level under way cannot be finished."""


def run(searcher: Searcher, budget: float, part: int, parts: int, extra: float) -> Ending:
    """Search one of `parts` interleaved parts. A bound is reached once all of them have.

    The `extra` work is for a hypothesis that few values meet.
    """
    listings = searcher.subject.domain.listings()
    walk = _Walk(searcher, part, parts, overlap=len(listings) > 1)
    bounds, whole, listed = {}, False, True
    try:
        for value in searcher.subject.remembered():
            walk.test([value])
        listed = False
        for value in searcher.subject.near_misses():
            walk.test([value])
        left, first, listed = budget / parts, 0, True
        for number, (name, levels) in enumerate(listings.items()):
            share = 1 / (len(listings) - number) if number else max(WIDEST, 1 / len(listings))
            start = work.done
            last = number == len(listings) - 1
            reach, ended = walk.through(levels, left * share, first, extra, last)
            left -= min(work.done - start, left * share)
            if reach[0] > first:
                bounds[name] = reach
            if not number:
                whole = ended
                # Other parts may have stopped elsewhere, and each class is cut up in its own way.
                first = reach[0] if parts == 1 and searcher.subject.domain.aligned else 0
    except _Found:
        return Ending(Status.FOUND, value=searcher.current, listed=listed)
    searcher.relevant = walk.covered
    if not bounds:
        return Ending(Status.NOT_RUN, "its values cannot be listed at this effort")
    return Ending(Status.COMPLETE, bounds=bounds, whole=whole and parts == 1)


class _Spending:
    """What one listing has spent, and what it may."""

    def __init__(self, meter: Meter, budget: float) -> None:
        self.meter, self.budget = meter, budget
        self.allowed = budget  # with any extra work
        self.start, self.clock = work.done, time.process_time()
        self.items = 0
        self.last_traced = 0.0  # the work of the user's code on the last item that was traced

    def exceeded(self, more: float = 0) -> bool:
        """Whether it is over, or would be after `more` work."""
        if work.done - self.start + more > self.allowed:
            return True
        return self.meter.counts and (
            is_overdue(self.clock, self.allowed) or self.meter.slowest > SLOW_CALL
        )


class _Walk:
    """The walk through all listings of one domain."""

    def __init__(self, searcher: Searcher, part: int, parts: int, overlap: bool) -> None:
        self.searcher, self.part, self.parts = searcher, part, parts
        self.domain, self.meter = searcher.subject.domain, searcher.subject.meter
        self.open = False  # whether some value was left undecided
        # The values that met the hypothesis in finished levels, and in the one under way. If the
        # listings overlap, the values are remembered, so that each counts once.
        self.covered, self.in_level = 0, 0
        self.overlap, self.met = overlap, set[Hashable]()

    def through(
        self, levels: Iterator[Level], budget: float, first: int, extra: float, last: bool
    ) -> tuple[tuple[int, str], bool]:
        """The number of levels finished with their bound, and whether they are all that there are.

        The `first` levels are skipped, and `last` says that no other listing follows.
        """
        searcher, meter, spending = self.searcher, self.meter, _Spending(self.meter, budget)
        cases, relevant = searcher.cases, searcher.relevant
        self.open, meter.slowest, meter.limit = False, 0.0, 2 * budget
        reach, item_cost, look = (first, ""), self.domain.cost, False
        for number, level in islice(enumerate(levels, 1), first, None):
            # The extra work goes where the hypothesis is met often, or else to the last listing.
            met, tried = searcher.relevant - relevant, searcher.cases - cases
            useful = 10 * met >= tried or (last and (met or (meter.counts and not relevant)))
            spending.allowed = budget + extra if useful and self.covered < ENOUGH else budget
            large = level.count > max(spending.items / 4, 2)
            # Levels with next to nothing in them can be costly too.
            look = look or spending.exceeded(-budget) or (large and spending.items > 0)
            if look and spending.exceeded(item_cost * level.count / self.parts):
                return reach, False
            before, items_before = work.done, spending.items
            try:
                look = self._level(level, large, spending)
            except _OutOfBudget:
                return reach, False
            if count := spending.items - items_before:
                item_cost = max((work.done - before) / count, self.domain.cost)
            if not self.open:
                reach, self.covered = (number, level.bound), self.covered + self.in_level
        return reach, not self.open

    def _level(self, level: Level, large: bool, spending: _Spending) -> bool:
        """Test this part's items. True if the budget was due for a look at any of them."""
        self.in_level, looked = 0, False
        # A level that was known to fit is finished, unless it turns out far costlier.
        grace = spending.budget if level.count else 0
        for index, item in enumerate(islice(level.items(), self.part, None, self.parts)):
            spending.items += 1
            due = is_round(spending.items)
            if due or self.meter.slowest > SLOW_CALL:
                if index and spending.exceeded(-grace):
                    raise _OutOfBudget
                looked = True
            self._item(item, due or spending.items % STRIDE == 0 or (large and not index), spending)
        return looked

    def _item(self, item: Any, trace: bool, spending: _Spending) -> None:
        meter, counted, cases = self.meter, self.meter.counted, self.searcher.cases
        meter.tracing = trace and meter.counts
        try:
            self.test(self._expanded(item))
        except (TooCostly, RecursionError, MemoryError, Stuck) as error:
            # Calls that grew ever costlier have met a limit. A sudden one is a hang.
            grew = meter.slowest > SLOW_CALL / 50 or spending.last_traced > spending.budget / 100
            if grew or (spending.items > FIRST and isinstance(error, RecursionError | MemoryError)):
                raise _OutOfBudget from None
            if not isinstance(error, TooCostly):
                raise
            meter.tracing = False
            self.test(self._expanded(item))
        finally:
            meter.tracing = False
            meter.steps.clear()
        work.charge(self.domain.cost * (1 + self.searcher.cases - cases) / 2)
        if trace:
            spending.last_traced = meter.counted - counted
        else:
            work.charge(spending.last_traced)

    def test(self, values: Iterable[Any]) -> None:
        """Test the values of one item. An item that has none still counts as a case."""
        searcher, cases = self.searcher, self.searcher.cases
        try:
            for value in values:
                if (holds := searcher.tried(value)) is False:
                    raise _Found
                self.in_level += holds is True and self._is_new(value)
        except Undecided:
            searcher.check_time()
            searcher.subject.tally[OPEN] += 1
            self.open = True
        searcher.cases = max(searcher.cases, cases + 1)

    def _is_new(self, value: Any) -> bool:
        if not self.overlap or len(self.met) > MOST_REMEMBERED:
            return True
        before = len(self.met)
        self.met.add(self.searcher.subject.key(value))
        return len(self.met) > before

    def _expanded(self, item: Any) -> Iterator[Any]:
        self.searcher.current = None
        self.searcher.check_time()
        yield from self.domain.expand(item)
