"""A parameter's type selects its domain: one that is attached, registered, or made of its parts."""

from fractions import Fraction
from itertools import islice
from types import NoneType
from typing import Any

from lemmata.domains import collections, records
from lemmata.domains.base import DOMAINS, Part, Registered
from lemmata.domains.either import Either
from lemmata.domains.refusals import check_problems, is_opaque, unsupported
from lemmata.domains.scalars import Characters, Choices, FromStrategy, Integers
from lemmata.effort import Effort
from lemmata.plugins import register
from lemmata_checkers.annotations import Build, Type, analyse, name_of
from lemmata_checkers.errors import BadInput
from lemmata_spec.domain import Domain
from lemmata_spec.restrictions import Positive, Sizes, is_strategy, lengths, span

MOST_NESTED = 30


def domain_of(annotation: Any, effort: Effort, marks: tuple[Any, ...] = ()) -> Domain[Any]:
    """`marks` are what `Annotated` adds to a type. These are added to the annotation's own."""
    builder = _Builder(effort)
    made = builder.domain(annotation, marks)
    if builder.caveats:
        made.caveat = "; ".join(dict.fromkeys(filter(None, [made.caveat, *builder.caveats])))
    return made


class _Builder:
    def __init__(self, effort: Effort) -> None:
        self.effort, self.depth = effort, 0
        self.records: dict[type, records.Records] = {}
        self.unfinished: list[records.Records] = []
        # A tuple, a record or a collection is listed only as far as the domains inside it are.
        self.containers, self.caveats = 0, list[str]()

    def part(self, annotation: Any, marks: tuple[Any, ...] = ()) -> Part:
        return Part(self.domain(annotation, marks), annotation)

    def domain(self, annotation: Any, more: tuple[Any, ...]) -> Domain[Any]:
        found = analyse(annotation)
        check_problems(found)
        found = found._replace(marks=(*found.marks, *more))
        if (made := self._attached_or_registered(found)) is not None:
            if self.containers:
                self.caveats += [made.caveat, _extent(made, name_of(annotation))]
            return made
        if found.build is not Build.UNION and any(isinstance(m, Sizes) for m in found.marks):
            raise BadInput(f"Sizes is for grids, not {name_of(annotation)}; use Between or MaxLen")
        if self.depth >= MOST_NESTED:
            raise BadInput(f"types may be nested {MOST_NESTED} deep")
        is_container = found.build is not Build.UNION
        self.depth, self.containers = self.depth + 1, self.containers + is_container
        made = self._derived(found)
        self.depth, self.containers = self.depth - 1, self.containers - is_container
        if made is None:
            raise unsupported(annotation)
        return made

    def _attached_or_registered(self, found: Type) -> Domain[Any] | None:
        attached = [m for m in found.marks if isinstance(m, Domain) or is_strategy(m)]
        if len(attached) > 1:
            raise BadInput("give one domain or strategy, not several")
        if attached:
            return attached[0] if isinstance(attached[0], Domain) else FromStrategy(attached[0])
        if found.origin.__module__.startswith(("lemmata_checkers", "lemmata_spec", "networkx")):
            register("domain", found.origin)
        if found.origin in DOMAINS:
            return DOMAINS[found.origin](found.origin, found.marks, self.effort)
        return None

    def _derived(self, found: Type) -> Domain[Any] | None:
        if found.build is Build.CHOICE or found.origin in (bool, NoneType):
            return Choices(found.parts or ((False, True) if found.origin is bool else (None,)))
        if found.origin is int:
            return Integers(span(found.marks), self.effort)
        if found.origin is str:
            return collections.texts(Part(Characters(), str), lengths(found.marks))
        if found.origin is Fraction:
            return records.fractions([self.part(int), self.part(Positive)])
        if found.build is Build.UNION and not is_opaque(found):
            return Either([self.part(part, found.marks) for part in found.parts])
        if found.build is Build.TUPLE:
            return records.Tuples(list(map(self.part, found.parts)))
        if found.build is Build.RECORD:
            return self._record(found)
        if found.build is Build.COLLECTION:
            return collections.of(found.origin, self.part(found.parts[0]), lengths(found.marks))
        if found.build is Build.MAPPING:
            pairs = Part(records.Tuples(list(map(self.part, found.parts))), tuple)
            return collections.mappings(pairs, lengths(found.marks))
        return None

    def _record(self, found: Type) -> Domain[Any]:
        if (known := self.records.get(found.origin)) is not None:
            for record in self.unfinished if known in self.unfinished or known.recursive else ():
                record.recursive = True
            return known
        record = self.records[found.origin] = records.Records(found)
        self.unfinished.append(record)
        for name, annotation in zip(found.names, found.parts, strict=True):
            try:
                record.fields.parts.append(self.part(annotation))
            except BadInput as error:
                raise BadInput(f"{found.origin.__name__}.{name}: {error}") from None
        return self.unfinished.pop()


def _extent(domain: Domain[Any], name: str) -> str:
    """Where the listing of a domain ends, if it does so before that of a container."""
    if isinstance(domain, FromStrategy):
        name = "value of a strategy"
    elif not isinstance(domain, Registered):
        name = f"value of {type(domain).__name__}"
    levels = list(islice(domain.levels(), records.LARGEST + 1))
    if not levels:
        return f"with no {name} listed"
    ends = len(levels) <= records.LARGEST
    return f"where each {name} is among those {levels[-1].bound}" if ends else ""
