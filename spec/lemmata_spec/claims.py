"""A claim: one sentence of a paper, with an id, a place, a statement and usually a predicate."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any, Literal, get_type_hints

from lemmata_checkers.errors import BadInput
from lemmata_checkers.truth import truth
from lemmata_spec.restrictions import Test, restrictions
from lemmata_spec.userfiles import Place, stated

Predicate = Callable[..., bool]
Case = Mapping[str, Any]

# The hypotheses that were not met in the evaluation under way.
_unmet: ContextVar[list[None]] = ContextVar("unmet")


class Form(Enum):
    UNIVERSAL = "for all"
    EXISTENTIAL = "there is"
    DERIVED = "follows from its premises"
    ASSUMED = "cited, not checked"
    GAP = "not stated as a predicate"
    CONSTRUCTION = "a gadget or a reduction does what it promises"


class Irrelevant(BaseException):
    """The case does not meet the claim's hypothesis. No `except Exception` takes it for a fault."""


def assume(hypothesis: object) -> None:
    """State a hypothesis. The claim says nothing about a case that does not meet it."""
    if isinstance(hypothesis, Iterator) or callable(hypothesis):
        raise TypeError("`assume` was given a generator or a function, which is always true")
    if not hypothesis:
        _unmet.get([]).append(None)
        raise Irrelevant("`assume` was called outside a claim's predicate")


@dataclass(frozen=True, eq=False)
class Claim:
    id: str
    statement: str
    form: Form
    predicate: Predicate | None = None
    place: str = ""  # in the paper; or "ours", for a result that the paper does not have
    # What a derived claim follows from, or what the printed proof of another cites: claims or their
    # ids, gadgets, reductions and problems.
    uses: tuple[Any, ...] = ()
    erratum: str = ""  # for a printed sentence that is false: why, and what survives
    flaw: Literal["slip", "gap"] = "slip"  # a gap leaves the printed proof short of an argument
    caution: str = ""  # for a false statement that the paper does not make: what it shows
    repair: str = ""  # the id of the claim that stands in for a false one
    note: str = ""
    weight: float = 1.0  # scales the work that the search spends on it
    main: bool = False  # whether it is one of the paper's main results
    draw: Callable[..., Iterable[Any]] | None = None  # the views of a case
    subject: Any = None  # the gadget or reduction that it is about
    brief: str = ""  # a main result or an assumption in a few words, for a summary
    origin: Place = field(init=False)

    def __post_init__(self) -> None:
        if not isinstance(self.id, str) or not self.id:
            raise TypeError('a claim needs an id, as in @claim("mine/lemma-1")')
        texts = self.statement, self.place, self.erratum, self.caution, self.repair, self.note
        if not all(isinstance(text, str) for text in texts):
            raise TypeError(
                "a claim's statement, place, erratum, caution, repair and note are text"
            )
        object.__setattr__(self, "origin", stated(self))

    @property
    def known_false(self) -> str:
        """Why the claim is expected to be refuted, or nothing if it is not."""
        return self.erratum or self.caution

    @cached_property
    def defaults(self) -> Case:
        """A parameter with a default keeps it."""
        given = inspect.signature(self.predicate).parameters.values() if self.predicate else ()
        if any(p.kind in (p.VAR_POSITIONAL, p.VAR_KEYWORD, p.POSITIONAL_ONLY) for p in given):
            raise BadInput("a predicate takes named parameters only: no *, ** or /")
        return {p.name: p.default for p in given if p.default is not p.empty}

    @cached_property
    def parameters(self) -> Mapping[str, Any]:
        """The type of each parameter that the claim ranges over."""
        if self.predicate is None:
            return {}
        # Without `localns`, Optional["Tree"] keeps what it meant in a file that was run earlier.
        hints = get_type_hints(self.predicate, localns={}, include_extras=True)
        names = [n for n in inspect.signature(self.predicate).parameters if n not in self.defaults]
        for name in names:
            if name not in hints:
                raise BadInput(f"the parameter {name} needs a type, such as int or list[int]")
        return {name: hints[name] for name in names}

    @cached_property
    def restrictions(self) -> Mapping[str, Test]:
        return {name: restrictions(annotation) for name, annotation in self.parameters.items()}

    def evaluate(self, case: Case) -> bool | None:
        """Whether the predicate holds in this case, or None if the hypothesis is not met."""
        if self.predicate is None:
            raise TypeError(f"{self.id} has no predicate")
        unmet: list[None] = []
        token = _unmet.set(unmet)
        try:
            for name, admits in self.restrictions.items():
                if not admits(case[name]):
                    return None
            holds = self.predicate(**case)
        except (Irrelevant, Exception):
            if not unmet:
                raise
        finally:
            _unmet.reset(token)
        # Whatever the predicate did after it caught a failed `assume`, the case is irrelevant.
        return None if unmet else truth(holds, "the predicate")


def claim(
    id: str,
    *,
    place: str = "",
    uses: Sequence[Any] = (),
    erratum: str = "",
    flaw: Literal["slip", "gap"] = "slip",
    caution: str = "",
    repair: str = "",
    exists: bool = False,
    note: str = "",
    weight: float = 1.0,
    main: bool = False,
    brief: str = "",
    draw: Callable[..., Iterable[Any]] | None = None,
) -> Callable[[Predicate], Claim]:
    """Make a typed predicate a claim about all its cases or, with `exists`, about at least one.

    Its docstring is the statement. The repair of an erratum or a caution has the same id with
    `-repaired` added, unless `repair` names another.
    """
    if not isinstance(id, str):
        raise TypeError('a claim needs an id, as in @claim("mine/lemma-1")')
    if sum(map(bool, (exists, erratum, caution))) > 1:
        raise TypeError("`exists`, `erratum` and `caution` exclude one another")
    flaws = ("slip", "gap") if erratum else ("slip",)
    if (repair and not (erratum or caution)) or flaw not in flaws:
        raise TypeError('`repair` needs an erratum or a caution, and flaw="gap" an erratum')
    if not 0 < weight <= 1e6:
        raise TypeError("a claim's weight is above 0 and at most 1,000,000")
    form = Form.EXISTENTIAL if exists else Form.UNIVERSAL
    repair = repair or (f"{id}-repaired" if erratum or caution else "")

    def state(predicate: Predicate) -> Claim:
        if not inspect.isfunction(inspect.unwrap(predicate)):
            raise TypeError("@claim goes on a function, once")
        statement = " ".join((predicate.__doc__ or predicate.__name__).split())
        return Claim(
            id,
            statement,
            form,
            predicate,
            place=place,
            uses=_used(uses),
            erratum=erratum,
            flaw=flaw,
            caution=caution,
            repair=repair,
            note=note,
            weight=weight,
            main=main,
            draw=draw,
            brief=brief,
        )

    return state


def derived(
    id: str,
    statement: str,
    *,
    uses: Sequence[Any],
    place: str = "",
    note: str = "",
    main: bool = False,
    brief: str = "",
) -> Claim:
    """A theorem with no predicate. Nothing checks the step from its premises."""
    if not (premises := _used(uses or ())):
        raise TypeError("a derived claim needs premises")
    return Claim(
        id,
        statement,
        Form.DERIVED,
        place=place,
        uses=premises,
        note=note,
        main=main,
        brief=brief,
    )


def assumed(id: str, statement: str, *, place: str = "", note: str = "", brief: str = "") -> Claim:
    """A result that is cited and not checked. `brief` names it in a summary."""
    return Claim(id, statement, Form.ASSUMED, place=place, note=note, brief=brief)


def gap(id: str, statement: str, *, reason: str, place: str = "", main: bool = False) -> Claim:
    """A statement that has no predicate yet. It is `unknown`, and does not fail an audit."""
    return Claim(id, statement, Form.GAP, place=place, note=reason, main=main)


@dataclass(frozen=True, eq=False)
class Paper:
    """Its claims are those whose ids begin with its name and a slash."""

    name: str
    title: str
    authors: str = ""
    reference: str = ""

    def __post_init__(self) -> None:
        if not all(isinstance(text, str) for text in vars(self).values()):
            raise TypeError("a paper's name, title, authors and reference are text")
        stated(self)


def claims_in(*modules: ModuleType) -> tuple[Claim, ...]:
    """The claims that these modules hold, in the order written."""
    values = (value for module in modules for value in vars(module).values())
    return tuple(dict.fromkeys(value for value in values if isinstance(value, Claim)))


def _used(uses: Any) -> tuple[Any, ...]:
    several = isinstance(uses, Iterable) and not isinstance(uses, str | Path)
    return tuple(uses) if several else (uses,)
