"""A claim as the subject of a search: for a counterexample or, if it is existential, a witness."""

from collections.abc import Hashable, Mapping
from contextlib import suppress
from typing import Any

from lemmata import work
from lemmata.auditing.cases import Cases
from lemmata.auditing.fixed_width import may_overflow
from lemmata.domains.base import drawn
from lemmata.domains.either import Either
from lemmata.domains.records import BELOW, Values
from lemmata.effort import Effort
from lemmata.library import library
from lemmata.pictures.views import views_text
from lemmata.search.meter import Meter
from lemmata.search.subject import Subject
from lemmata_checkers.annotations import (
    Build,
    analyse,
    best_fits,
    is_mutable,
    is_ours,
    members,
    name_of,
)
from lemmata_checkers.codec import certificate, dump_as, load
from lemmata_checkers.errors import BadInput, Rejected
from lemmata_spec.claims import Claim, Form
from lemmata_spec.domain import View
from lemmata_spec.finite import every_case
from lemmata_spec.library import Library, split
from lemmata_spec.subclasses import classes_left_out
from lemmata_spec.verify import verify_in
from lemmata_spec.verify.cases import problems_for


class Counterexamples(Subject):
    domain: Cases

    def __init__(self, word: str, effort: str) -> None:
        self.claim: Claim = library().find("claim", word)
        self.file, self.domain = split(word)[0], Cases(self.claim, Effort(effort))
        self.code, self.types = self.claim.predicate, list(self.claim.parameters.values())
        self.shipped = library().shipped("claim").get(self.claim.id) is self.claim
        # A shipped claim's weight already says how costly it is.
        self.meter = Meter(getattr(self.code, "__globals__", None), counts=not self.shipped)
        self.problems = problems_for(library(), self.claim)
        self.copied = any(map(is_mutable, self.types))
        self.unions = [(i, d) for i, d in enumerate(self.domain.domains) if isinstance(d, Either)]
        self.has_other_classes = bool(classes_left_out(self.claim.parameters))
        if not self.shipped and may_overflow(self.claim):
            self.domain.partly_symbolic = True

    def test(self, value: Values) -> bool | None:
        given = value
        if self.copied:  # the predicate may change what it is given
            work.charge(self.domain.cost)
            given = self.plain(value)
        holds: bool | None = self.meter.call(self.test_symbolic, given)
        for at, union in self.unions:
            for member in union.holders(value[at]):
                if not self.tally[name := self.member_name(at, member.annotation)]:
                    self.tally[name] += holds is not None or member.admits(value[at])
        return holds

    def test_symbolic(self, value: Values) -> bool | None:
        holds = self.claim.evaluate(dict(zip(self.domain.names, value, strict=True)))
        return holds if holds is None or self.claim.form is Form.UNIVERSAL else not holds

    def member_name(self, at: int, annotation: Any) -> str:
        parts = [member.annotation for member in dict(self.unions)[at].members]
        place = next(n for n, part in enumerate(parts, 1) if part is annotation)
        return f"member {place} of the type of {self.domain.names[at]}, {name_of(annotation)}"

    def stored(self, value: Values) -> dict[str, Any]:
        parts = list(zip(self.domain.names, self.types, value, strict=True))
        for _, part, x in parts if self.has_other_classes else ():
            _require_own_class(part, x)
        return {name: dump_as(part, x, self.problems) for name, part, x in parts}

    def key(self, value: Values) -> Hashable:
        return value if not self.copied and _is_hashable(value) else super().key(value)

    def loaded(self, stored: Mapping[str, Any]) -> Values:
        try:
            return tuple(
                load(t, stored[name], self.problems) for name, t in self.claim.parameters.items()
            )
        except BadInput as error:
            raise BadInput(
                f"a value does not have its parameter's type, or cannot be stored: {error}"
            ) from None

    def plain(self, value: Values) -> Values:
        return self.loaded(self.stored(value))

    def views(self, value: Values) -> list[View]:
        if self.claim.draw is None:
            return self.domain.views(value)
        made = self.claim.draw(**dict(zip(self.domain.names, self.plain(value), strict=True)))
        if isinstance(made, View):
            return [made]
        return [view if isinstance(view, View) else View(view) for view in made]

    def show(self, value: Values) -> dict[str, Any]:
        parts = list(zip(self.domain.names, self.domain.domains, value, strict=True))
        drawings = {name: drawn(domain, x) for name, domain, x in parts}
        # A part that has a picture is only named in the text of its whole.
        inner = [view for _, d, x in parts if BELOW in d.draw(x) for view in d.views(x)]
        if self.claim.draw is not None:
            pictured = [name for name, d, x in parts if d.views(x) or len(parts) == 1]
            drawings = {name: text for name, text in drawings.items() if name not in pictured}
            inner = self.views(value)
        return {"case": self.stored(value), "drawings": drawings, "views": views_text(inner)}

    def evidence(self, value: Values) -> tuple[dict[str, Any], dict[str, Any]]:
        shown, holds = self.show(value), self.claim.form is Form.EXISTENTIAL
        self.loaded(shown["case"])  # a case that cannot be read back is refused here
        made = certificate("case", claim=self.claim.id, holds=holds)
        return shown, made | {"case": shown["case"]}

    def proof(self, listed: int) -> Mapping[str, Any] | None:
        with suppress(Rejected):
            if self.claim.form is Form.UNIVERSAL and every_case(self.claim, 8 * listed + 1_000):
                return certificate("every-case", claim=self.claim.id)
        return None

    def confirm(self, shown: Any, certificate: Mapping[str, Any]) -> str:
        own = Library(library().files, [*library().given, self.claim])
        return verify_in(own, certificate)


def _require_own_class(annotation: Any, value: Any) -> None:
    """A domain may give a value of a subclass, which would be stored as one of the base class."""
    found = analyse(annotation)
    if found.build is Build.UNION:
        for member in best_fits(found.parts, value)[:1]:
            _require_own_class(member, value)
    elif not is_ours(found.origin):
        base, shape = found.origin, type(value)
        if found.build is Build.RECORD and shape is not base and isinstance(value, base):
            raise BadInput(
                f"a value is of the class {shape.__name__}, but {base.__name__} stands for itself "
                f"alone; write {base.__name__} | {shape.__name__}"
            )
        for inner in members(annotation, value):
            _require_own_class(*inner)


def _is_hashable(value: Any) -> bool:
    with suppress(TypeError):
        hash(value)
        return True
    return False
