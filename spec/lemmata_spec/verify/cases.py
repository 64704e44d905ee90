"""Certificates about claims: one case, every case, and polynomials."""

from collections import ChainMap
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from lemmata_checkers.annotations import analyse, is_mutable, types_in
from lemmata_checkers.codec import dump, dump_as, load
from lemmata_checkers.errors import BadInput, Rejected
from lemmata_checkers.polynomial import Refutations, check_polynomial
from lemmata_checkers.problem import Problem
from lemmata_spec.claims import Case, Claim, Form
from lemmata_spec.domain import Domain
from lemmata_spec.finite import every_case
from lemmata_spec.library import Library, problems_in
from lemmata_spec.purity import state
from lemmata_spec.restrictions import is_strategy
from lemmata_spec.subclasses import classes_left_out
from lemmata_spec.verify.wording import named, some


def case(library: Library, claim: Any, case: Any, holds: Any) -> str:
    stated, wanted = named(library.named("claim"), claim, "claim"), load(bool, holds)
    if stated.form is not (Form.EXISTENTIAL if wanted else Form.UNIVERSAL):
        raise Rejected(f"no such case settles {stated.id}, whose form is '{stated.form.value}'")
    with _inside_its_file(library, stated):
        found = stated.evaluate(load_case(library, stated, case))
    if found is None:
        raise Rejected(f"the case does not meet the hypothesis of {stated.id}")
    if found != wanted:
        raise Rejected(f"{stated.id} {'holds' if found else 'fails'} in this case")
    settled = "true: the case is a witness" if found else "false: the case is a counterexample"
    types = [found for part in stated.parameters.values() for found in types_in(part)]
    # Neither a strategy nor a domain with no `admits` of its own can say whether it gives a value.
    untested = any(
        is_strategy(mark) or (isinstance(mark, Domain) and type(mark).admits is Domain.admits)
        for found in types
        for mark in found.marks
    )
    proviso = " This takes the case to be one that its domain or strategy gives." * untested
    return f'{stated.id} is {settled} to "{stated.statement}"{proviso}'


def every(library: Library, claim: Any) -> str:
    stated, relevant = named(library.named("claim"), claim, "claim"), 0
    mutable = [(name, part) for name, part in stated.parameters.items() if is_mutable(part)]
    with _inside_its_file(library, stated), _pure(stated):
        for each in every_case(stated):
            # Cases share their parts, so the predicate gets a copy of what it could change.
            copies = {name: load(part, dump_as(part, each[name])) for name, part in mutable}
            holds = stated.evaluate(each | copies)
            if holds is False:
                raise Rejected(f"{stated.id} fails in one of its cases")
            relevant += holds is True
    if not relevant:
        raise Rejected(f"no case meets the hypothesis of {stated.id}")
    tried = f"Its hypothesis leaves {some(relevant, 'case')}, and it holds in each."
    return " ".join(
        [f'{stated.id} says "{stated.statement}"', tried, *classes_left_out(stated.parameters)]
    )


def polynomial(library: Library, claim: Any, refutations: Any) -> str:
    stated, sums = named(library.named("claim"), claim, "claim"), load(Refutations, refutations)
    if not is_about_integers(stated):
        raise Rejected(f"{stated.id} is not a claim about all integers")
    with _inside_its_file(library, stated), _pure(stated):
        sentence = check_polynomial(stated.evaluate, list(stated.parameters), sums)
    return f'{stated.id} says "{stated.statement}" {sentence}'


def is_about_integers(claim: Claim) -> bool:
    types = {analyse(annotation).origin for annotation in claim.parameters.values()}
    return claim.form is Form.UNIVERSAL and types == {int}


def load_case(library: Library, claim: Claim, data: Any) -> Case:
    if type(data) is not dict or data.keys() - claim.defaults.keys() != claim.parameters.keys():
        raise BadInput(f"a case of {claim.id} gives {', '.join(claim.parameters) or 'nothing'}")
    if any(data[name] != dump(claim.defaults[name]) for name in data.keys() & claim.defaults):
        raise Rejected("the case does not leave a parameter at its default")
    problems = problems_for(library, claim)
    return {name: load(part, data[name], problems) for name, part in claim.parameters.items()}


def problems_for(library: Library, claim: Claim) -> Mapping[str, Problem]:
    """The problems that a case may name. Those in the claim's own types come first."""
    inside = {problem.name: problem for problem in problems_in(claim.parameters.values())}
    return ChainMap(inside, library.named("problem"))  # type: ignore[arg-type]


def _inside_its_file(library: Library, claim: Claim) -> AbstractContextManager[None]:
    file = library.files.file_of(claim)
    return library.files.inside(file) if file else nullcontext()


@contextmanager
def _pure(claim: Claim) -> Iterator[None]:
    """A proof calls the predicate many times, and must meet the same predicate each time."""
    if claim.form is not Form.UNIVERSAL:
        raise Rejected(f"{claim.id} is not a claim about all cases")
    before = state(claim.predicate)
    yield
    if state(claim.predicate) != before:
        raise Rejected(f"the predicate of {claim.id} keeps state from one call to the next")
