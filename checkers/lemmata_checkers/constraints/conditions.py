"""Conditions on variables: what constraints count and combine.

A condition is `Is`, `Not` or `All`; True or False; or a bare variable of the values 0 and 1,
which stands for its being 1.
"""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from types import GeneratorType
from typing import Any

Variable = Hashable
Condition = Hashable
Values = Mapping[Any, Any]


@dataclass(frozen=True, slots=True, init=False)
class Is:
    """The variable has one of these values."""

    variable: Variable
    values: tuple[Hashable, ...]

    def __init__(self, variable: Variable, value: Hashable, *more: Hashable) -> None:
        try:
            hash((variable, value, more))
        except TypeError:
            raise TypeError("Is takes a variable and then its values, not a list") from None
        object.__setattr__(self, "variable", variable)
        object.__setattr__(self, "values", (value, *more))

    def __bool__(self) -> bool:
        raise TypeError("a condition has no truth value yet; combine them with All, Some and Not")


@dataclass(frozen=True, slots=True)
class Not:
    condition: Condition

    __bool__ = Is.__bool__


@dataclass(frozen=True, slots=True, init=False)
class All:
    conditions: tuple[Condition, ...]

    def __init__(self, conditions: Iterable[Condition]) -> None:
        object.__setattr__(self, "conditions", listed_whole(conditions))

    __bool__ = Is.__bool__


def Some(conditions: Iterable[Condition]) -> Not:
    """The condition that at least one of these is met."""
    return Not(All(map(Not, listed_whole(conditions))))


def listed(items: Iterable[Any]) -> tuple[Any, ...]:
    """The items of a list. A lone cell is refused, as it would pass for two other variables."""
    if hasattr(items, "_fields") or isinstance(items, Is | Not | All):
        raise TypeError(f"expected a list, not the single {items!r:.60}; put it in brackets")
    if type(items) is GeneratorType and items.gi_frame is None:
        raise TypeError("this generator is used up; make it a list, to use it twice")
    return tuple(items)


def listed_whole(items: Iterable[Any]) -> tuple[Any, ...]:
    """As `listed`, but a mapping is refused, since its values would be lost.

    The views of a networkx graph pass. They map nodes or edges to mappings of their attributes.
    """
    if type(items) is list:
        return tuple(items)
    if isinstance(items, Mapping) and not all(isinstance(x, Mapping) for x in items.values()):
        raise TypeError(
            "expected a list, not a mapping, whose values would be ignored; only a Sum has weights"
        )
    return listed(items)


def met(condition: Any, values: Values) -> bool:
    shape = type(condition)
    if shape is bool:
        return bool(condition)
    if shape is Is:
        return values[condition.variable] in condition.values
    if shape is Not:
        return not met(condition.condition, values)
    if shape is All:
        return all(met(part, values) for part in condition.conditions)
    return bool(values[condition] == 1)


def atoms(conditions: Iterable[Any]) -> Iterator[Any]:
    """The bare variables and the `Is` conditions that these are made of."""
    for condition in conditions:
        shape = type(condition)
        if shape is Not:
            yield from atoms([condition.condition])
        elif shape is All:
            yield from atoms(condition.conditions)
        elif shape.__hash__ is None:
            raise TypeError(f"{condition!r:.60} is no condition; join several with All or Some")
        elif shape is not bool:
            yield condition


def variables_in(conditions: Iterable[Any]) -> Iterator[Variable]:
    return (atom.variable if type(atom) is Is else atom for atom in atoms(conditions))
