"""A claim: one sentence of a paper, with an id, a place, a statement and usually a predicate."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from types import ModuleType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

Predicate = Callable[..., bool]

# Told of each claim as it is made, so that one whose Python name is reused is not lost.
LISTENERS: ContextVar[tuple[Callable[["Claim"], None], ...]] = ContextVar("listeners", default=())


class Form(Enum):
    UNIVERSAL = "for all"
    EXISTENTIAL = "there is"
    DERIVED = "follows from its premises"
    ASSUMED = "cited, not checked"
    GAP = "not stated as a predicate"


class Irrelevant(Exception):
    """The case does not meet the claim's hypothesis."""


def assume(hypothesis: object) -> None:
    """State a hypothesis. The claim says nothing about a case that does not meet it."""
    if not hypothesis:
        raise Irrelevant


class Restriction:
    """Narrows a parameter's type, as in `Annotated[int, Between(1)]`. It is a hypothesis too."""

    def admits(self, value: Any) -> bool:
        raise NotImplementedError


@dataclass(frozen=True)
class Between(Restriction):
    """The integers from `low` to `high`, both included. None leaves that end open."""

    low: int | None = None
    high: int | None = None

    def admits(self, value: int) -> bool:
        return (self.low is None or self.low <= value) and (self.high is None or value <= self.high)


Natural = Annotated[int, Between(0)]
Positive = Annotated[int, Between(1)]


@dataclass(frozen=True)
class Sizes:
    """Tells the search how far to go on a parameter. It is no part of what is claimed.

    Each pair is rows and columns: the largest to sample, and the shape to search symbolically.
    """

    sampled: tuple[int, int] | None = None
    symbolic: tuple[int, int] | None = None


@dataclass(frozen=True, eq=False)
class Claim:
    id: str
    statement: str
    form: Form
    predicate: Predicate | None = None
    place: str = ""
    uses: tuple[str, ...] = ()  # the ids that its printed proof, or its derivation, rests on
    erratum: str = ""  # for a sentence that is false as printed: why, and what survives
    note: str = ""
    weight: float = 1.0  # scales the number of cases that the search spends on it
    repair: str = ""  # the id of the claim that stands in for an erratum

    def __post_init__(self) -> None:
        for listener in LISTENERS.get():
            listener(self)

    @cached_property
    def parameters(self) -> Mapping[str, Any]:
        """The type of each parameter, or None where it has no annotation."""
        if self.predicate is None:
            return {}
        hints = get_type_hints(self.predicate, include_extras=True)
        return {name: hints.get(name) for name in inspect.signature(self.predicate).parameters}

    def evaluate(self, case: Mapping[str, Any]) -> bool | None:
        """Whether the predicate holds in this case, or None if the hypothesis is not met."""
        if self.predicate is None:
            raise TypeError(f"{self.id} has no predicate")
        if not all(admits(shape, case[name]) for name, shape in self.parameters.items()):
            return None
        try:
            holds = self.predicate(**case)
        except Irrelevant:
            return None
        # A forgotten `return` must not pass for a refutation.
        if not isinstance(holds, bool):
            raise TypeError(f"the predicate returned {type(holds).__name__}, not True or False")
        return bool(holds)


def admits(shape: Any, value: Any) -> bool:
    """Whether a value meets the restrictions that its type carries."""
    origin, parts = get_origin(shape), get_args(shape)
    if origin in (Union, UnionType):
        return any(isinstance(value, bare(part)) and admits(part, value) for part in parts)
    marks = parts[1:] if origin is Annotated else ()
    if any(map(_is_annotated, get_args(bare(shape)))):
        raise TypeError("a restriction inside another type would not be checked; use `assume`")
    return all(mark.admits(value) for mark in marks if isinstance(mark, Restriction))


def _is_annotated(shape: Any) -> bool:
    return get_origin(shape) is Annotated or any(map(_is_annotated, get_args(shape)))


def bare(shape: Any) -> Any:
    """The type without its annotations."""
    return get_args(shape)[0] if get_origin(shape) is Annotated else shape


def claim(
    id: str,
    *,
    place: str = "",
    uses: Sequence[str] = (),
    erratum: str = "",
    repair: str = "",
    exists: bool = False,
    note: str = "",
    weight: float = 1.0,
) -> Callable[[Predicate], Claim]:
    """Make a typed predicate a claim about all its cases or, with `exists`, about at least one.

    Its docstring is the statement. An erratum's repair has the same id with `-repaired` added,
    unless `repair` names another.
    """
    if not isinstance(id, str) or not id:
        raise TypeError('a claim needs an id, as in @claim("mine/lemma-1")')
    if exists and erratum:
        raise TypeError("no search can refute an existential claim, so it cannot be an erratum")
    form = Form.EXISTENTIAL if exists else Form.UNIVERSAL
    repair = (repair or f"{id}-repaired") if erratum else ""

    def state(predicate: Predicate) -> Claim:
        statement = " ".join((predicate.__doc__ or predicate.__name__).split())
        return Claim(
            id, statement, form, predicate, place, _ids(uses), erratum, note, weight, repair
        )

    return state


def derived(
    id: str, statement: str, *, uses: Sequence[str], place: str = "", note: str = ""
) -> Claim:
    """A theorem with no predicate of its own. It is as strong as its weakest premise."""
    if not uses:
        raise TypeError("a derived claim needs premises")
    return Claim(id, statement, Form.DERIVED, place=place, uses=_ids(uses), note=note)


def assumed(id: str, statement: str, *, place: str = "", note: str = "") -> Claim:
    """A result that is cited and not checked."""
    return Claim(id, statement, Form.ASSUMED, place=place, note=note)


def gap(id: str, statement: str, *, reason: str, place: str = "") -> Claim:
    """A statement that has no predicate yet. It is `unknown`, and does not fail an audit."""
    return Claim(id, statement, Form.GAP, place=place, note=reason)


def claims_in(*modules: ModuleType) -> tuple[Claim, ...]:
    """The claims that these modules hold, in the order written."""
    values = (value for module in modules for value in vars(module).values())
    return tuple(dict.fromkeys(value for value in values if isinstance(value, Claim)))


def _ids(uses: Sequence[str]) -> tuple[str, ...]:
    return (uses,) if isinstance(uses, str) else tuple(uses)
