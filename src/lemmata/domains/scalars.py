"""Integers and truth values."""

from collections.abc import Iterator
from functools import partial
from itertools import count

from hypothesis import strategies as st

from lemmata.domains.base import Domain, Fresh, Level, domain_for
from lemmata_spec.claims import Between

# Predicates often loop up to their argument, so huge values are left to the symbolic search.
SAMPLED_REACH = (3, 12, 1_000, 1_000_000)


@domain_for(bool)
class Booleans(Domain[bool]):
    def levels(self) -> Iterator[Level]:
        yield Level("false and true", 2, lambda: (False, True))

    def strategy(self) -> st.SearchStrategy[bool]:
        return st.booleans()

    def symbolic(self, fresh: Fresh) -> tuple[bool, str]:
        return fresh.boolean(), "both truth values"

    def smaller(self, value: bool) -> list[bool]:
        return [False]

    def size(self, value: bool) -> tuple[int, ...]:
        return (int(value),)


@domain_for(int)
class Integers(Domain[int]):
    @property
    def range(self) -> Between:
        return self.mark(Between) or Between()

    @property
    def simplest(self) -> int:
        """The allowed value nearest to 0."""
        low, high = self.range.low, self.range.high
        return max(low or 0, 0) if high is None or high >= 0 else high

    def within(self, reach: int) -> tuple[int, int]:
        low, high = self.simplest - reach, self.simplest + reach
        return (
            low if self.range.low is None else max(low, self.range.low),
            high if self.range.high is None else min(high, self.range.high),
        )

    def levels(self) -> Iterator[Level]:
        allowed, middle = self.range, self.simplest
        bounded = allowed.low is not None and allowed.high is not None
        for reach in count() if bounded else range(self.effort.pick(101, 301, 3001)):
            ends = [n for n in dict.fromkeys((middle + reach, middle - reach)) if allowed.admits(n)]
            if not ends:
                return
            yield Level("from {} to {}".format(*self.within(reach)), len(ends), partial(iter, ends))

    def strategy(self) -> st.SearchStrategy[int | None]:
        low, high = self.range.low, self.range.high
        if low is not None and high is not None:
            return st.integers(low, high) if low <= high else st.none()
        # One reach for all of a case's integers, or they would seldom be near one another.
        reaches = st.shared(st.sampled_from(SAMPLED_REACH), key="reach")
        return reaches.flatmap(lambda reach: st.integers(*self.within(reach)))

    def symbolic(self, fresh: Fresh) -> tuple[int, str]:
        return fresh.integer(self.range.low, self.range.high), "all integers in range"

    def smaller(self, value: int) -> Iterator[int]:
        distance = value - self.simplest
        sign = 1 if distance > 0 else -1
        for halvings in range(abs(distance).bit_length()):
            yield value - sign * (abs(distance) >> halvings)
        yield -value

    def size(self, value: int) -> tuple[int, ...]:
        return abs(value), int(value < 0)
