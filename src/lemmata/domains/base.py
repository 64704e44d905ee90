"""What our own domains share: the registry of types, and one domain as a part of another."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from random import Random
from typing import Any, TypeVar

from lemmata.effort import Effort
from lemmata.pictures.views import views_text
from lemmata_checkers.annotations import is_a, types_in
from lemmata_spec.claims import assume
from lemmata_spec.domain import Domain, Value
from lemmata_spec.restrictions import Sizes, restrictions

Mark = TypeVar("Mark")
# A sample that misses the restrictions on a part is drawn again so many times.
RETRIES = 8


class Registered(Domain[Value]):
    """The domain of one type. It registers with `@domain_for(Type)`, in a module `domain*.py`."""

    def __init__(self, shape: type[Value], marks: Sequence[object], effort: Effort) -> None:
        self.shape, self.marks, self.effort = shape, marks, effort
        self.sizes = self.mark(Sizes) or Sizes()

    def mark(self, sort: type[Mark]) -> Mark | None:
        """The last annotation of this sort on the parameter's type."""
        return next((m for m in reversed(self.marks) if isinstance(m, sort)), None)


DOMAINS: dict[type, type[Registered[Any]]] = {}
Class = TypeVar("Class", bound=type[Registered[Any]])


def domain_for(*shapes: type) -> Callable[[Class], Class]:
    def register(domain: Class) -> Class:
        DOMAINS.update(dict.fromkeys(shapes, domain))
        return domain

    return register


class Part:
    """A domain inside another. It keeps to the restrictions of its own annotation."""

    def __init__(self, domain: Domain[Any], annotation: Any) -> None:
        self.domain, self.annotation = domain, annotation
        self.admits = restrictions(annotation)
        self._pools: list[list[Any]] = []

    @cached_property
    def _levels(self) -> Iterator[Any]:
        return self.domain.levels()

    @cached_property
    def has_none(self) -> bool:
        return is_a(self.annotation, None) and self.annotation is not Any

    @cached_property
    def wholly_symbolic(self) -> bool:
        """Whether one symbolic value stands for all, and not only for those of some shape."""
        shaped = any(
            found.origin in DOMAINS or any(isinstance(mark, Domain) for mark in found.marks)
            for found in types_in(self.annotation)
        )
        return not (shaped or self.domain.partly_symbolic or self.domain.rounds > 1)

    def of_size(self, size: int) -> list[Any]:
        while len(self._pools) <= size:
            level = next(self._levels, None)
            values = (
                (v for item in level.items() for v in self.domain.expand(item)) if level else ()
            )
            self._pools.append(list(filter(self.admits, values)))
        return self._pools[size]

    def sample(self, rng: Random, size: int, retries: int = RETRIES) -> Any:
        """A value that meets the restrictions. With no `retries`, the caller is to test those.

        If none is found, the whole sample is dropped, as by a hypothesis that fails.
        """
        for _ in range(retries or 1):
            value = self.domain.sample(rng, size)
            if (value is not None or self.has_none) and (not retries or self.admits(value)):
                return value
        return assume(False)

    def size(self, value: Any) -> tuple[int, ...]:
        size = self.domain.size(value)
        return size if isinstance(size, tuple) else (size,)

    def smaller(self, value: Any) -> Iterable[Any]:
        size = self.size(value)
        # A record's constructor may rely on the restrictions of its fields.
        return (x for x in self.domain.smaller(value) if self.size(x) < size and self.admits(x))


def drawn(domain: Domain[Any], value: Any) -> str:
    """The value as a reader is shown it."""
    return domain.draw(value) or views_text(domain.views(value)) or repr(value)


def total(sizes: Iterable[tuple[int, ...]], more: int = 0) -> tuple[int, ...]:
    """The size of a whole: `more` plus its parts' first numbers, and then all their numbers."""
    listed = list(sizes)
    return (more + sum(size[0] for size in listed), *(n for size in listed for n in size))
