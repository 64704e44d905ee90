"""A domain: what the engines need to know about the values of one parameter type."""

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from itertools import count
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from lemmata.effort import Effort
from lemmata_spec.claims import Sizes

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

Value = TypeVar("Value")
Mark = TypeVar("Mark")
Shape = tuple[int, int]


@dataclass(frozen=True)
class Level:
    """All values of one size. `Domain.expand` turns each item into values."""

    bound: str  # what is covered once this level and those before it are done: "up to 6 cells"
    count: int  # the number of items, or a fair measure of the work; the budget is spent in these
    items: Callable[[], Iterable[Any]]


class Fresh(Protocol):
    """Makes symbolic values, which behave as plain ones and split the search where tested."""

    round: int  # from 0; a domain with several `rounds` gives a larger shape in each

    def boolean(self) -> bool: ...

    def integer(self, low: int | None = None, high: int | None = None) -> int: ...

    def subset(self, universe: Sequence[Value]) -> Set[Value]:
        """A set that decides each member only when asked. It stands in for a frozenset."""


class NotSymbolic(Exception):
    """Says why CrossHair cannot run on this domain."""


class Domain(Generic[Value]):
    """Subclasses register with `@domain_for(Type)`, in any module of this package.

    The engines check each value against the type's restrictions, so a domain only has to aim.
    Values are stored by `lemmata_checkers.codec`.
    """

    # What an exhaustive search of this domain takes on trust, if anything.
    caveat = ""
    rounds = 1
    # Whether `symbolic` leaves out a whole sort of value, so that it cannot confirm a claim.
    partly_symbolic = False

    def __init__(self, shape: type[Value], marks: Sequence[object], effort: Effort) -> None:
        self.shape = shape
        self.marks = marks
        self.effort = effort
        self.sizes = self.mark(Sizes) or Sizes()

    def mark(self, sort: type[Mark]) -> Mark | None:
        """The last annotation of this sort on the parameter's type."""
        return next((m for m in reversed(self.marks) if isinstance(m, sort)), None)

    def levels(self) -> Iterator[Level]:
        """Every value, smallest first. It may go on for ever."""
        raise NotImplementedError

    def expand(self, item: Any) -> Iterable[Value]:
        """The values for an item of a level. Costly work belongs here: shards split the items."""
        return (item,)

    def strategy(self) -> "SearchStrategy[Value | None]":
        """Random values. None stands for a draw that gave no case."""
        raise NotImplementedError

    def symbolic(self, fresh: Fresh) -> tuple[Value, str]:
        """A value with symbolic contents, and what it covers: "every 2x3 graph"."""
        raise NotSymbolic(f"{self.shape.__name__} has no symbolic form")

    def smaller(self, value: Value) -> Iterable[Value]:
        """Candidates for shrinking a counterexample. Only those of less `size` are taken."""
        return ()

    def size(self, value: Value) -> tuple[int, ...]:
        raise NotImplementedError

    def draw(self, value: Value) -> str:
        return repr(value)

    def picture(self, value: Value) -> list[tuple[Any, Any]]:
        """What a page can draw of it: pairs of a graph or puzzle and a drawing on it, or None."""
        return []


DOMAINS: dict[type, type[Domain[Any]]] = {}
Registered = TypeVar("Registered", bound=type[Domain[Any]])


def domain_for(*shapes: type) -> Callable[[Registered], Registered]:
    def register(domain: Registered) -> Registered:
        DOMAINS.update(dict.fromkeys(shapes, domain))
        return domain

    return register


def shapes_by_area() -> Iterator[tuple[int, list[Shape]]]:
    """Each number of cells, with every rectangle of that area: the squarest first, wide first."""
    for area in count(1):
        shapes = [(rows, area // rows) for rows in range(1, area + 1) if area % rows == 0]
        yield area, sorted(shapes, key=lambda shape: (sum(shape), shape))


def unchecked(shape: type[Value], **content: object) -> Value:
    """A frozen dataclass built without its checks, which would look at every symbolic member."""
    value = object.__new__(shape)
    for name, part in content.items():
        object.__setattr__(value, name, part)
    return value
