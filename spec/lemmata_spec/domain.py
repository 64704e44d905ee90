"""A domain: how the search lists, samples, shrinks and draws the values of a parameter."""

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from lemmata_spec.restrictions import Restriction
from lemmata_spec.userfiles import is_users

Value = TypeVar("Value")

# The sizes that `Domain.sample` is asked for run from 0 to this.
LARGEST_SAMPLE = 24


@dataclass(frozen=True)
class Level:
    """All values of one size. `Domain.expand` turns each item into values."""

    bound: str  # what is covered once this level and those before it are done: "up to 6 cells"
    items: Callable[[], Iterable[Any]]
    count: int = 0  # about how many items there are, if that is known


class View(NamedTuple):
    """One picture: a graph or a puzzle, what is drawn on it, and the places that are marked."""

    thing: Any
    drawing: Any = None
    marks: Sequence[Any] = ()
    caption: str = ""


class Fresh(Protocol):
    """Makes symbolic values, which behave as plain ones and split the search where tested."""

    round: int  # from 0; a domain with several `rounds` gives a larger shape in each

    def boolean(self) -> bool: ...

    def integer(self, low: int | None = None, high: int | None = None) -> int: ...

    def subset(self, universe: Sequence[Value]) -> Set[Value]:
        """A set that decides each member only when asked. It stands in for a frozenset."""


class NotSymbolic(Exception):
    """Says why CrossHair cannot run on this domain."""


class Domain(Restriction, Generic[Value]):
    """Attach one as in `Annotated[tuple[int, ...], Permutations()]`.

    It needs `of_size` or `sample`, and is better for each further method that it has. The search
    tests every value against the restrictions of its type, so a domain only has to aim.
    """

    largest = 100  # the last size that is listed
    cost = 120.0  # about the microseconds that making and trying one item takes, at the least
    caveat = ""  # what a listing of this domain takes on trust
    # Whether level k of each narrower listing lies within level k of the first.
    aligned = True
    rounds = 1
    # Whether `symbolic` leaves out a whole sort of value, so that it cannot confirm a claim.
    partly_symbolic = False

    def of_size(self, size: int) -> Iterable[Value]:
        """Every value of this size, which is 0 or more."""
        return ()

    def sample(self, rng: Random, size: int) -> Value | None:
        """A random value of about this size, or None. Every choice must come from `rng`."""
        return None

    def smaller(self, value: Value) -> Iterable[Value]:
        """Candidates for shrinking a counterexample. Only those of less `size` are taken."""
        return ()

    def size(self, value: Value) -> Any:
        """A number, or a tuple that begins with one."""
        return len(repr(value))

    def draw(self, value: Value) -> str:
        """The value as text. With none, its views are drawn or else its `repr` is shown."""
        return ""

    def views(self, value: Value) -> list[View]:
        return []

    def admits(self, value: Value) -> bool:
        """Whether a value belongs to the domain. A certificate's case is tested by this."""
        return True

    def levels(self) -> Iterator[Level]:
        """Every value, smallest first."""

        def copies(size: int) -> Iterable[Value]:
            """A user's generator may give one list again and again, changed in between."""
            return map(deepcopy, self.of_size(size))

        values = copies if is_users(getattr(self.of_size, "__globals__", {})) else self.of_size
        for size in range(self.largest + 1 if type(self).of_size is not Domain.of_size else 0):
            yield Level(f"up to size {size}", partial(values, size))

    def listings(self) -> dict[str, Iterator[Level]]:
        """`levels`, and then narrower classes that can be listed further, each by its name."""
        return {"": self.levels()}

    def expand(self, item: Any) -> Iterable[Value]:
        """The values for an item of a level. Costly work belongs here: shards split the items."""
        return (item,)

    def guesses(self, constants: Sequence[int]) -> Iterable[Value]:
        """Values that the integers written in the predicate suggest."""
        return ()

    def symbolic(self, fresh: Fresh) -> tuple[Value, str]:
        """A value with symbolic contents, and what it covers: "every 2x3 graph"."""
        raise NotSymbolic("these values have no symbolic form")
