"""Lists, tuples of any length, sets, dicts and text. Each item counts one more than its size."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations_with_replacement, islice
from random import Random
from typing import Any

from lemmata.domains.base import Part, total
from lemmata.domains.records import LARGEST, Mapped, Values, inline
from lemmata_spec.claims import assume
from lemmata_spec.domain import Domain, Fresh, NotSymbolic, View
from lemmata_spec.restrictions import Between

# The first item that may come next: its size, and its place among those of that size.
Next = tuple[int, int]
# Items whose domain costs more than this are not scalars, nor small tuples of them.
SCALAR_COST = 20


class Sequences(Domain[Values]):
    """With `distinct`, the items differ, and only one order of them is listed."""

    cost, rounds = 30.0, 5

    def __init__(self, part: Part, lengths: Between, distinct: bool) -> None:
        self.part, self.distinct = part, distinct
        self.fewest, self.most = lengths.low or 0, 10**9 if lengths.high is None else lengths.high

    @cached_property
    def largest(self) -> int:  # type: ignore[override]
        return LARGEST if next(self.part.domain.levels(), None) else -1

    def of_size(self, size: int, length: int = 0, first: Next = (0, 0)) -> Iterator[Values]:
        """The ways to go on, with items of this size in all, after `length` items."""
        if not size and length >= self.fewest:
            yield ()
        still = max(self.fewest - length - 1, 0)
        for spent in range(first[0], size - still if length < self.most else 0):
            for at, head in enumerate(self.part.of_size(spent)):
                if (spent, at) >= first:
                    after = (spent, at + 1) if self.distinct else first
                    rests = self.of_size(size - spent - 1, length + 1, after)
                    yield from ((head, *rest) for rest in rests)

    def sample(self, rng: Random, size: int) -> Values:
        longest = max(min(self.fewest + max(size, 0), self.most), self.fewest)
        length = rng.randint(self.fewest, longest)
        # Small items repeat, and repeats matter. Collections of collections share the size out.
        if self.part.domain.cost > SCALAR_COST:
            each = min(size, 4 * size // (length + 4))
        else:
            each = rng.choice((size, size // 2, size // 4))
        rows = self.part.domain
        if isinstance(rows, Collections) and not rows.inner.distinct and rng.random() < 0.5:
            return self._matrix(rng, rows, max(min(length, 1 + size // 3), self.fewest), size // 3)
        items = [self.part.sample(rng, each) for _ in range(length)]
        way = rng.randrange(8)
        if way == 7:
            items.sort(key=self.part.size)
        if way == 6 and items:
            items = [rng.choice(items[:3]) for _ in items]
        return tuple(items)

    def _matrix(self, rng: Random, rows: "Collections", length: int, size: int) -> Values:
        """Rows of one length. Half are square, and some of those symmetric."""
        width = rng.choice((length, rng.randint(1, length + 2)))
        entries = [[rows.inner.part.sample(rng, size) for _ in range(width)] for _ in range(length)]
        if width == length and rng.random() < 0.4:
            entries = [[entries[min(r, c)][max(r, c)] for c in range(width)] for r in range(width)]
        return tuple(map(rows.make, entries))

    def smaller(self, value: Values) -> Iterator[Values]:
        width = len(value)
        while width:
            yield from (value[:at] + value[at + width :] for at in range(0, len(value), width))
            width //= 2
        rows = self.part.domain
        if isinstance(rows, Collections) and not rows.inner.distinct:
            for at in range(max(map(len, value), default=0)):  # a column, alone or with its row
                cut = tuple(row[:at] + row[at + 1 :] for row in value)
                yield from (cut[:at] + cut[at + 1 :], cut)
        for at, item in enumerate(value):
            for other in self.part.smaller(item):
                yield (*value[:at], other, *value[at + 1 :])
                if type(item) is int and value.count(item) > 1:
                    yield tuple(other if x == item else x for x in value)
        # Numbers may be tied, as by their sum, so that none can go down alone.
        if 1 < len(value) <= 12 and all(type(x) is int and x > 0 for x in value):
            yield from (tuple(x // 2 for x in value), tuple(x - 1 for x in value))
            for pair in combinations_with_replacement(range(len(value)), 2):
                yield tuple(x - pair.count(at) for at, x in enumerate(value))
        for at in range(0 if self.distinct else len(value) - 1):
            yield (*value[:at], value[at + 1], value[at], *value[at + 2 :])

    def size(self, value: Values) -> tuple[int, ...]:
        sizes = list(map(self.part.size, value))
        return total(sorted(sizes) if self.distinct else sizes, len(value))

    def views(self, value: Values) -> list[View]:
        return [view for item in value for view in self.part.domain.views(item)]

    def guesses(self, constants: Sequence[int]) -> Iterable[Values]:
        if self.part.domain.cost > SCALAR_COST:
            return ()
        guessed = islice(self.part.domain.guesses(constants), 200)
        return ((guess,) * max(self.fewest, 1) for guess in guessed)

    def symbolic(self, fresh: Fresh) -> tuple[Values, str]:
        if self.distinct or not self.part.wholly_symbolic:
            raise NotSymbolic("a set, a dict or a list of lists or grids has no symbolic form")
        length = self.fewest + fresh.round
        assume(length <= self.most)
        made = [self.part.domain.symbolic(fresh)[0] for _ in range(length)]
        return tuple(made), f"length {length} with any items"


class Collections(Mapped):
    inner: Sequences

    def draw(self, value: Any) -> str:
        items = self.unmake(value)
        if self.inner.distinct:
            items = sorted(items, key=self.inner.part.size)
        text = ", ".join(inline(self.inner.part, item) for item in items)
        if isinstance(value, tuple):
            return f"({text}{',' * (len(value) == 1)})"
        return f"[{text}]" if isinstance(value, list) else f"{{{text}}}"

    def symbolic(self, fresh: Fresh) -> tuple[Any, str]:
        items, covered = self.inner.symbolic(fresh)
        return self.make(items), covered


def of(origin: type, part: Part, lengths: Between) -> Collections:
    distinct = origin in (set, frozenset)

    def unmake(value: Any) -> Values:
        return tuple(sorted(value, key=part.size) if distinct else value)

    return Collections(Sequences(part, lengths, distinct), origin, unmake)


def mappings(pairs: Part, lengths: Between) -> Mapped:
    """Listed in one order of their keys only."""
    return Mapped(Sequences(pairs, lengths, True), dict, lambda value: tuple(value.items()))


def texts(characters: Part, lengths: Between) -> Mapped:
    return Mapped(Sequences(characters, lengths, False), "".join, tuple)
