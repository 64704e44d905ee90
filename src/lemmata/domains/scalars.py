"""Integers, values from a fixed list, characters, and the values of a Hypothesis strategy."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import combinations, product
from math import isqrt, lcm
from random import Random
from typing import Any

from lemmata.effort import Effort
from lemmata_spec.claims import assume
from lemmata_spec.domain import Domain, Fresh, Level
from lemmata_spec.restrictions import Between

# How far a sample of each size reaches. A predicate often loops up to its argument, so huge values
# are left to the guesses and to the symbolic search.
REACH = (
    *(1, 2, 3, 3, 4, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 30, 50, 100, 200, 500, 2_000),
    *(10_000, 50_000, 200_000, 1_000_000),
)


class Choices(Domain[Any]):
    cost, largest = 4.0, 1

    def __init__(self, values: Sequence[Any]) -> None:
        self.values = values
        self.bound = " and ".join(map(repr, values)) if len(values) <= 2 else "every value"

    def levels(self) -> Iterator[Level]:
        yield Level(self.bound, lambda: self.values, len(self.values))

    def sample(self, rng: Random, size: int) -> Any:
        return rng.choice(self.values)

    def smaller(self, value: Any) -> Sequence[Any]:
        return self.values

    def size(self, value: Any) -> tuple[int, ...]:
        return 0, [(type(x), x) for x in self.values].index((type(value), value))

    def draw(self, value: Any) -> str:
        return f"{type(value).__name__}.{value.name}" if hasattr(value, "name") else ""

    def symbolic(self, fresh: Fresh) -> tuple[Any, str]:
        chosen = fresh.integer(0, len(self.values) - 1)
        return next(x for index, x in enumerate(self.values) if index == chosen), self.bound


class Integers(Domain[int]):
    cost = 4.0

    def __init__(self, allowed: Between, effort: Effort) -> None:
        self.allowed, (low, high) = allowed, (allowed.low, allowed.high)
        # The allowed value nearest to 0.
        self.simplest = max(low or 0, 0) if high is None or high >= 0 else high
        self.largest = effort.pick(1_000, 20_000, 1_000_000)
        if low is not None and high is not None:
            self.largest = max(high - self.simplest, self.simplest - low) if low <= high else -1

    def within(self, reach: int) -> tuple[int, int]:
        low, high = self.simplest - reach, self.simplest + reach
        return (
            low if self.allowed.low is None else max(low, self.allowed.low),
            high if self.allowed.high is None else min(high, self.allowed.high),
        )

    def levels(self) -> Iterator[Level]:
        for reach in range(self.largest + 1):
            low, high = self.within(reach)
            ends = dict.fromkeys((self.simplest + reach, self.simplest - reach))
            items = [n for n in ends if low <= n <= high]
            yield Level(f"from {low:,} to {high:,}", partial(iter, items), len(items))

    def sample(self, rng: Random, size: int) -> int:
        """The integers of one case share its size, and so are often near one another."""
        assume(self.largest >= 0)
        reach, way = REACH[max(size, 0)], rng.randrange(8)
        if None not in (self.allowed.low, self.allowed.high) and way >= 4:
            reach = self.largest if size >= 20 or self.largest <= 4 * reach else reach
        elif way == 0:
            reach = min(reach, 4)
        low, high = self.within(reach)
        if way == 7:
            return rng.choice((high, low, max(high - 1, low)))
        # The simplest choice gives the simplest value.
        return low + (rng.randint(0, high - low) + self.simplest - low) % (high - low + 1)

    def smaller(self, value: int) -> Iterator[int]:
        distance = value - self.simplest
        sign = 1 if distance > 0 else -1
        yield from (self.simplest + sign * n for n in range(min(abs(distance), 12)))
        for halvings in range(1, abs(distance).bit_length()):
            yield value - sign * (abs(distance) >> halvings)
        yield from (value - 2 * sign, -value)

    def size(self, value: int) -> tuple[int, ...]:
        return abs(value - self.simplest), int(value < 0)

    def guesses(self, constants: Sequence[int]) -> list[int]:
        """Each constant, and the solutions of the linear and square equations that they make."""
        ends = [end for end in (self.allowed.low, self.allowed.high) if end is not None]
        large = [c for c in (*constants, *ends) if 12 < abs(c) < 10**60][:12]
        small = dict.fromkeys([1, 2, *(c for c in constants if 0 < abs(c) <= 1000)][:10])
        found = {n for c in large for n in (c, -c, isqrt(abs(c)), round(abs(c) ** (1 / 3)))}
        for a, b in combinations(large[:6], 2):
            found |= {a + b, abs(a - b), a * b, lcm(a, b), max(a, b) // min(a, b)}
            with suppress(ValueError):
                found.add(pow(a, -1, b))
        found |= {n + step for n in found for step in (1, -1)}
        for c, a, b in product(large, small, (0, *small)):
            found |= {n // a for n in (c - b, c + b) if n % a == 0} | {c // a + b, c // a - b}
        return sorted(filter(self.allowed.admits, found), key=self.size)

    def symbolic(self, fresh: Fresh) -> tuple[int, str]:
        assume(self.largest >= 0)
        return fresh.integer(self.allowed.low, self.allowed.high), "all integers in range"


class Characters(Domain[str]):
    """The Latin blocks of Unicode, with a few handy characters first."""

    ORDER = "".join(dict.fromkeys("ab01 cA" + "".join(map(chr, [*range(33, 0x250), *range(33)]))))
    cost, largest = 4.0, len(ORDER) - 1

    def of_size(self, size: int) -> str:
        return self.ORDER[size]

    def sample(self, rng: Random, size: int) -> str:
        return rng.choice(self.ORDER[: REACH[max(size, 0)] + 1])

    def smaller(self, value: str) -> str:
        return self.ORDER[:7]

    def size(self, value: str) -> int:
        return self.ORDER.index(value)


class FromStrategy(Domain[Any]):
    """A strategy cannot be listed, and Hypothesis does all its shrinking."""

    def __init__(self, strategy: Any) -> None:
        self.strategy = strategy

    def sample(self, rng: Random, size: int) -> Any:
        return rng.draw(self.strategy)  # type: ignore[attr-defined]

    def size(self, value: Any) -> int:
        return 0
