"""What every constraint offers, and the declaration of variables."""

from collections.abc import Generator, Hashable, Iterable, Iterator
from itertools import islice
from typing import Any

from lemmata_checkers.constraints.conditions import (
    Condition,
    Is,
    Values,
    Variable,
    atoms,
    listed,
    variables_in,
)
from lemmata_checkers.constraints.view import ClauseView
from lemmata_checkers.encoding.formula import Clause
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import Violation


class Variables:
    """Each of these variables takes one of the values."""

    def __init__(self, names: Iterable[Variable], values: Iterable[Hashable] = (0, 1)) -> None:
        self.names, self.values = listed(names), tuple(dict.fromkeys(listed(values)))


class Constraint:
    """`rule` names it in a message, `message` replaces the words, and `at` says where it stands."""

    __slots__ = ("at", "message", "rule")

    def __init__(self, rule: str, message: str = "", at: Iterable[Any] = ()) -> None:
        self.rule, self.message, self.at = rule, message, listed(at) if at else ()

    def conditions(self) -> Iterable[Condition]:
        """All that it depends on."""
        raise NotImplementedError

    def violations(self, values: Values) -> Iterator[Violation]:
        raise NotImplementedError

    def clauses(self, view: ClauseView) -> Iterable[Clause]:
        """It may take fresh variables from the view, and leave a global rule with it."""
        raise NotImplementedError

    def holds(self, values: Values) -> bool:
        return next(self.violations(values), None) is None

    def variables(self) -> list[Variable]:
        return list(dict.fromkeys(variables_in(self.conditions())))

    def compared(self) -> Iterator[tuple[Variable, tuple[Hashable, ...]]]:
        """Each variable that it compares with values which it names, and those values."""
        return ((x.variable, x.values) for x in atoms(self.conditions()) if type(x) is Is)

    def broken(self, message: str, blamed: Iterable[Any]) -> Violation:
        """With no place of its own, the message names what is to blame."""
        if self.message or self.at:
            return Violation(self.rule, self.message or message, self.at)
        return Violation(self.rule, f"{message}: {some_of(blamed)}".removesuffix(": "))


def all_yielded(statement: Iterable[Any]) -> Generator[Any, None, None]:
    """What a user's function gives. Python would drop what a generator returns."""
    if (yield from statement):  # type: ignore[func-returns-value]
        raise BadInput("a function that yields constraints also returns one; yield that too")


def some_of(things: Iterable[Any], most: int = 6) -> str:
    """The first few, for a message."""
    names = list(map(str, islice(things, most + 1)))
    return "; ".join(names if len(names) <= most else [*names[:most], "..."])
