"""From a value that fails to a smallest one that does."""

import time
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from lemmata import work
from lemmata.search.meter import Stuck, TooCostly
from lemmata.search.searcher import MISTAKES, Fails, OutOfTime, Searcher, is_round
from lemmata.search.subject import Hang
from lemmata_spec.domain import Level

# The most work, on average, for each of the smaller values that are listed.
RELISTED = 1_000


class _Spent(BaseException):
    """Shrinking has used up its budget."""


def shrink(
    searcher: Searcher, value: Any, fails: Fails, budget: float, listed: bool
) -> tuple[Any, bool]:
    """A smaller value that fails, and whether no single step makes it smaller still.

    The domain's own steps come first. They can end at a value that is not the least, so Hypothesis
    shrinks the choices too, if the value was sampled, and then the smaller values are listed,
    unless the value came from that very listing.
    """
    subject, domain, start = searcher.subject, searcher.subject.domain, work.done
    # Half of the time that is left is kept for the certificate.
    stop = searcher.deadline and (time.monotonic() + searcher.deadline) / 2
    known: dict[str, bool] = {}
    # Few calls are traced, and the others are taken to do as much work as the last that was.
    subject.meter.limit, each = budget / 10, 0.0

    def still_fails(candidate: Any) -> bool:
        nonlocal each
        text = repr(subject.stored(candidate))
        if text not in known:
            work.charge(domain.cost)
            if work.done - start > budget or (stop and time.monotonic() > stop):
                raise _Spent
            trace, before = is_round(len(known)) and not searcher.fork_each, subject.meter.counted
            subject.meter.tracing = trace and subject.meter.counts
            try:
                known[text] = fails(candidate)
                if trace:
                    each = subject.meter.counted - before
                else:
                    work.charge(each)
            except (Hang, Stuck):
                raise _Spent from None
            except (*MISTAKES, TooCostly):
                known[text] = False
            finally:
                subject.meter.tracing = False
        return known[text]

    def first(candidates: Iterable[Any]) -> Any:
        size = domain.size(value)
        return next((c for c in candidates if domain.size(c) < size and still_fails(c)), None)

    def descend() -> None:
        """Each step is looked for where the last was found, since those before it mostly fail."""
        nonlocal value
        at = 0
        while True:
            size = domain.size(value)
            later = islice(enumerate(domain.smaller(value)), at, None)
            steps = chain(later, islice(enumerate(domain.smaller(value)), at))
            at, step = next(
                ((i, c) for i, c in steps if domain.size(c) < size and still_fails(c)), (0, None)
            )
            if step is None:
                return
            value = step

    def below(levels: Iterator[Level]) -> Iterator[Any]:
        size, most = domain.size(value), len(known) + subject.relisted
        end = min(start + budget, work.done + subject.relisted * RELISTED)
        for level in levels:
            if level.count * domain.cost > (budget + start - work.done) / 2:
                return
            if len(known) + level.count > most or work.done > end:
                return
            smaller = None
            for candidate in (v for item in level.items() for v in domain.expand(item)):
                work.charge(domain.cost / 4)
                if work.done - start > budget:
                    raise _Spent
                smaller = smaller or domain.size(candidate) < size
                yield candidate
            if smaller is False:
                return

    minimal = False
    try:
        descend()
        minimal = True
        simpler = searcher.simplify(still_fails) if searcher.simplify else None
        if simpler is not None and domain.size(simpler) <= domain.size(value):
            value = simpler
            descend()
        # The narrowest listing reaches furthest for its work.
        for levels in () if listed else reversed(domain.listings().values()):
            if (found := first(below(levels))) is not None:
                value = found
                descend()
    except (_Spent, OutOfTime, *MISTAKES):
        pass  # a larger value that fails is still one
    return value, minimal
