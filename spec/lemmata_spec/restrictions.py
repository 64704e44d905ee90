"""What `Annotated` may add to a parameter's type. A mark is honoured or refused, never ignored."""

import operator
from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

from lemmata_checkers.annotations import Build, analyse, best_fits, is_mutable, is_ours, members
from lemmata_checkers.errors import BadInput
from lemmata_checkers.problem import Problem
from lemmata_checkers.truth import truth
from lemmata_spec.subclasses import require_distinct

Test = Callable[[Any], bool]


class Restriction:
    """Narrows a parameter's type, as in `Annotated[int, Between(1)]`. It is a hypothesis too."""

    def admits(self, value: Any) -> bool:
        raise NotImplementedError


@dataclass(frozen=True)
class Between(Restriction):
    """The numbers from `low` to `high`, both included. None leaves that end open."""

    low: int | None = None
    high: int | None = None

    def admits(self, value: int) -> bool:
        return (self.low is None or self.low <= value) and (self.high is None or value <= self.high)


Natural = Annotated[int, Between(0)]
Positive = Annotated[int, Between(1)]


@dataclass(frozen=True)
class Sizes:
    """Tells the search how far to go on a grid. It is no part of what is claimed.

    Each pair is rows and columns: the largest to sample, and the shape to search symbolically.
    """

    sampled: tuple[int, int] | None = None
    symbolic: tuple[int, int] | None = None


# The marks of the package annotated_types, by the name of their one field.
_BOUNDS: dict[str, Callable[[Any, Any], Any]] = {
    "gt": operator.lt,
    "ge": operator.le,
    "lt": operator.gt,
    "le": operator.ge,
    "multiple_of": lambda unit, value: value % unit == 0,
    "min_length": lambda fewest, value: len(value) >= fewest,
    "max_length": lambda most, value: len(value) <= most,
}


def is_strategy(mark: object) -> bool:
    return any(base.__name__ == "SearchStrategy" for base in type(mark).__mro__)


def flat(marks: Iterable[Any]) -> Iterator[Any]:
    """The marks, with groups such as `Interval` taken apart."""
    for mark in marks:
        if getattr(type(mark), "__is_annotated_types_grouped_metadata__", False):
            yield from flat(mark)
        else:
            yield mark


def span(marks: Iterable[Any]) -> Between:
    """The integers that lie within all the bounds among these marks."""
    lows, highs = [], []
    for mark in flat(marks):
        if isinstance(mark, Between):
            lows.append(mark.low)
            highs.append(mark.high)
        elif isinstance(mark, range):
            lows.append(min(mark[0], mark[-1]) if mark else 1)
            highs.append(max(mark[0], mark[-1]) if mark else 0)
        elif (name := _bound(mark)) in ("gt", "ge"):
            lows.append(int(mark.gt // 1 + 1 if name == "gt" else -(-mark.ge // 1)))
        elif name in ("lt", "le"):
            highs.append(int(-(-mark.lt // 1) - 1 if name == "lt" else mark.le // 1))
    low = max((n for n in lows if n is not None), default=None)
    return Between(low, min((n for n in highs if n is not None), default=None))


def lengths(marks: Iterable[Any]) -> Between:
    """The lengths that these marks allow a collection."""
    named = [(_bound(mark), mark) for mark in flat(marks)]
    low = max((mark.min_length for name, mark in named if name == "min_length"), default=0)
    return Between(low, min((m.max_length for n, m in named if n == "max_length"), default=None))


def restrictions(annotation: Any) -> Test:
    """Tests whether a value of this type meets every restriction in it, at any depth."""
    # By the id of each type within the annotation: its own tests, and the types that hold it.
    tests: dict[int, list[Test]] = {}
    holders: dict[int, list[int]] = {}
    waiting = [annotation]
    for part in waiting:
        found = analyse(part)
        if found.build is Build.UNION and found.origin is not object and not is_ours(found.origin):
            require_distinct(found.origin)
        if id(part) not in tests:
            tests[id(part)] = [test for mark in flat(found.marks) if (test := _test(mark, part))]
            for inner in () if found.build is Build.CHOICE else found.parts:
                holders.setdefault(id(inner), []).append(id(part))
                waiting.append(inner)
    # Only the types with a restriction somewhere inside need be looked into.
    restricted_inside = [holder for at in tests if tests[at] for holder in holders.get(at, ())]
    for at in restricted_inside:
        restricted_inside += (x for x in holders.get(at, ()) if x not in restricted_inside)

    def meets(part: Any, value: Any) -> bool:
        if id(part) not in restricted_inside:
            inner = True
        elif (found := analyse(part)).build is not Build.UNION:
            inner = all(meets(*member) for member in members(part, value))
        else:
            inner = any(meets(member, value) for member in best_fits(found.parts, value))
        return inner and all(test(value) for test in tests.get(id(part), ()))

    if not restricted_inside and len(tests[id(annotation)]) == 1:
        return tests[id(annotation)][0]
    return partial(meets, annotation)


def _bound(mark: object) -> str | None:
    return next((name for name in _BOUNDS if _package_name(mark) and hasattr(mark, name)), None)


def _package_name(mark: object) -> str:
    """The name of its class, if that is one of annotated_types."""
    return type(mark).__name__ if type(mark).__module__ == "annotated_types" else ""


def _test(mark: Any, annotation: Any) -> Test | None:
    """None for a mark that only steers the search."""
    if isinstance(mark, Restriction | Problem):
        name = f"`admits` of {type(mark).__name__}"
        return mark.admits if is_ours(mark.admits) else _users_test(mark.admits, annotation, name)
    if isinstance(mark, range):
        within = span([mark]).admits
        if analyse(annotation).origin is int:
            return within if mark.step == 1 else mark.__contains__
        return lambda value: within(value) and (value - mark.start) % mark.step == 0
    if bound := _bound(mark):
        return partial(_BOUNDS[bound], getattr(mark, bound))
    if _package_name(mark) == "Predicate":
        return _users_test(mark.func, annotation)
    if isinstance(mark, Sizes) or is_strategy(mark) or type(mark).__name__ == "Doc":
        return None
    if callable(mark) and not isinstance(mark, type):
        return _users_test(mark, annotation)
    raise BadInput(
        f"the annotation {mark!r:.60} cannot be honoured; use Between, a range, a function that "
        "returns True or False, annotated_types, a Hypothesis strategy or a Domain"
    )


def _users_test(function: Any, annotation: Any, name: str = "a function in an annotation") -> Test:
    """It must answer True or False, and gets a copy of whatever it could change."""
    if _package_name(function) == "Not":
        negated = _users_test(function.func, annotation, name)
        return lambda value: not negated(value)
    mutable = is_mutable(annotation)
    return lambda value: truth(function(deepcopy(value) if mutable else value), name)
