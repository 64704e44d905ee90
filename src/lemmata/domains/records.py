"""Tuples, named tuples and dataclasses. The size of one is the sum of its parts' sizes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import chain, islice, product
from math import gcd
from random import Random
from typing import Any

from lemmata.domains.base import Part, drawn, total
from lemmata.work import charge
from lemmata_checkers.annotations import Type, members
from lemmata_spec.claims import assume
from lemmata_spec.domain import Domain, Fresh, NotSymbolic, View
from lemmata_spec.finite import built

Values = tuple[Any, ...]
# No sum of sizes is listed beyond this, and no product of guesses.
LARGEST, MOST_GUESSES = 200, 1_000
# It stands in a line of text for a part that has a picture of its own.
BELOW = "<drawn below>"


class Tuples(Domain[Values]):
    def __init__(self, parts: list[Part]) -> None:
        self.parts = parts

    @cached_property
    def largest(self) -> int:  # type: ignore[override]
        listed = all(next(part.domain.levels(), None) for part in self.parts)
        return min(sum(part.domain.largest for part in self.parts), LARGEST) if listed else -1

    @cached_property
    def cost(self) -> float:  # type: ignore[override]
        return 8 + sum(part.domain.cost for part in self.parts)

    @cached_property
    def rounds(self) -> int:  # type: ignore[override]
        return max((part.domain.rounds for part in self.parts), default=1)

    @cached_property
    def partly_symbolic(self) -> bool:  # type: ignore[override]
        return any(part.domain.partly_symbolic for part in self.parts)

    def of_size(self, size: int, first: int = 0) -> Iterator[Values]:
        """The tuples of the parts from `first` on."""
        if not self.parts:
            yield from [] if size else [()]
            return
        if first == len(self.parts) - 1:
            yield from ((value,) for value in self.parts[first].of_size(size))
            return
        for spent in reversed(range(min(size, self.parts[first].domain.largest) + 1)):
            if heads := self.parts[first].of_size(spent):
                for rest in self.of_size(size - spent, first + 1):
                    yield from ((head, *rest) for head in heads)

    def sample(self, rng: Random, size: int) -> Values:
        return tuple(part.sample(rng, size) for part in self.parts)

    def smaller(self, value: Values) -> Iterator[Values]:
        for at, part in enumerate(self.parts):
            for other in part.smaller(value[at]):
                yield (*value[:at], other, *value[at + 1 :])
                # Equal parts may have to stay equal.
                same = [type(x) is int and x == value[at] for x in value]
                if sum(same) > 1 and same[at]:
                    yield tuple(other if twin else x for twin, x in zip(same, value, strict=True))
        # An integer may measure another part, and have to shrink with it.
        measures = [at for at, x in enumerate(value) if type(x) is int and x > 0]
        for at, part in enumerate(self.parts):
            for other in part.smaller(value[at]) if measures and type(value[at]) is not int else ():
                changed = (*value[:at], other, *value[at + 1 :])
                yield from ((*changed[:i], value[i] - 1, *changed[i + 1 :]) for i in measures)

    def size(self, value: Values) -> tuple[int, ...]:
        return total(part.size(x) for part, x in zip(self.parts, value, strict=True))

    def draw(self, value: Values) -> str:
        return f"({', '.join(self.each(value))}{',' * (len(value) == 1)})"

    def each(self, value: Values) -> list[str]:
        return [inline(part, x) for part, x in zip(self.parts, value, strict=True)]

    def views(self, value: Values) -> list[View]:
        return [v for part, x in zip(self.parts, value, strict=True) for v in part.domain.views(x)]

    def guesses(self, constants: Sequence[int]) -> Iterable[Values]:
        """Each part's guesses with the others simple, and then several guesses at once."""
        guessed = [list(islice(p.domain.guesses(constants), MOST_GUESSES)) for p in self.parts]
        if not any(guessed):
            return ()
        simple = [[v for n in range(4) for v in part.of_size(n)[:2]][:3] for part in self.parts]
        alone = (
            islice(product(*simple[:at], [guess], *simple[at + 1 :]), 3)
            for at, some in enumerate(guessed)
            for guess in some
        )
        literal = [
            [g for g in some if g in constants] + s for some, s in zip(guessed, simple, strict=True)
        ]
        return chain(islice(product(*literal), MOST_GUESSES // 4), chain.from_iterable(alone))

    def symbolic(self, fresh: Fresh) -> tuple[Values, str]:
        made = [part.domain.symbolic(fresh) for part in self.parts]
        phrases = [covered for _, covered in made]
        # Parts that come in several shapes take them in step, and not in every combination.
        varying = [c for c, part in zip(phrases, self.parts, strict=True) if part.domain.rounds > 1]
        phrases = [f"{c} (the same for each)" if varying.count(c) > 1 else c for c in phrases]
        return tuple(value for value, _ in made), self.describe(phrases)

    def describe(self, phrases: Sequence[str]) -> str:
        """What is covered, from what is covered of each part."""
        return " and ".join(dict.fromkeys(phrases))


class Mapped(Domain[Any]):
    """The values of another domain, each turned into one of ours, or into None if there is none."""

    def __init__(
        self, inner: Domain[Any], make: Callable[[Any], Any], unmake: Callable[[Any], Any]
    ) -> None:
        self.inner, self.make, self.unmake = inner, make, unmake
        self.largest, self.cost, self.rounds = inner.largest, inner.cost, inner.rounds

    def made(self, values: Iterable[Any]) -> Iterator[Any]:
        """A constructor may refuse nearly everything, and the search sees only the rest."""
        for value in map(self.make, values):
            if value is None:
                charge(self.cost)
            else:
                yield value

    def of_size(self, size: int) -> Iterable[Any]:
        return self.made(self.inner.of_size(size))

    def sample(self, rng: Random, size: int) -> Any:
        return self.make(self.inner.sample(rng, size))

    def smaller(self, value: Any) -> Iterable[Any]:
        return self.made(self.inner.smaller(self.unmake(value)))

    def size(self, value: Any) -> Any:
        return self.inner.size(self.unmake(value))

    def views(self, value: Any) -> list[View]:
        return self.inner.views(self.unmake(value))

    def guesses(self, constants: Sequence[int]) -> Iterable[Any]:
        return self.made(self.inner.guesses(constants))


class Records(Mapped):
    """A record counts one more than its fields, so that a recursive one is still listed."""

    recursive = False

    def __init__(self, found: Type) -> None:
        self.found, self.fields = found, Tuples([])
        self.inner, self.make = self.fields, lambda values: built(found, values)
        self.unmake = lambda value: tuple(getattr(value, name) for name in found.names)

    @property
    def largest(self) -> int:  # type: ignore[override]
        return LARGEST if self.recursive else self.fields.largest + (self.fields.largest >= 0)

    @property
    def cost(self) -> float:  # type: ignore[override]
        return 60 if self.recursive else 8 + self.fields.cost

    @property
    def rounds(self) -> int:  # type: ignore[override]
        return 1 if self.recursive else self.fields.rounds

    @property
    def partly_symbolic(self) -> bool:  # type: ignore[override]
        return self.recursive or self.fields.partly_symbolic

    def of_size(self, size: int) -> Iterable[Any]:
        return super().of_size(size - 1) if size else ()

    def sample(self, rng: Random, size: int) -> Any:
        assume(size >= 0 or not self.recursive)
        return super().sample(rng, size * 2 // 3 - 1 if self.recursive else size)

    def smaller(self, value: Any) -> Iterator[Any]:
        yield from (x for x in inside(self.found.origin, value) if type(x) is self.found.origin)
        yield from super().smaller(value)

    def size(self, value: Any) -> tuple[int, ...]:
        return total([self.fields.size(self.unmake(value))], 1)

    def draw(self, value: Any) -> str:
        """As its author would have it, if the class has a `__str__`."""
        if any("__str__" in vars(base) for base in type(value).__mro__[:-1]):
            return str(value)
        shown = zip(self.found.names, self.fields.each(self.unmake(value)), strict=True)
        return f"{type(value).__name__}({', '.join(f'{name}={text}' for name, text in shown)})"

    def guesses(self, constants: Sequence[int]) -> Iterable[Any]:
        return () if self.recursive else super().guesses(constants)

    def symbolic(self, fresh: Fresh) -> tuple[Any, str]:
        if self.recursive:
            raise NotSymbolic(f"{self.found.origin.__name__} is recursive, and so has no one shape")
        values, covered = self.fields.symbolic(fresh)
        assume((value := built(self.found, values, symbolic=True)) is not None)
        return value, covered or "its one value"


def fractions(parts: list[Part]) -> Mapped:
    def make(pair: Values) -> Fraction | None:
        return Fraction(*pair) if gcd(*pair) == 1 else None

    return Mapped(Tuples(parts), make, Fraction.as_integer_ratio)


def inside(annotation: Any, value: Any, depth: int = 3) -> Iterator[Any]:
    """The values within this one, to a small depth."""
    for part, member in members(annotation, value) if depth else ():
        yield member
        yield from inside(part, member, depth - 1)


def inline(part: Part, value: Any) -> str:
    """The value within one line. Of a drawing that takes several, the first names the value."""
    if part.domain.views(value) and not part.domain.draw(value):
        return BELOW
    return drawn(part.domain, value).partition("\n")[0]
