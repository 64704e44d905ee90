"""Claims about integers, proved for all values: replay a stored certificate, or search for one."""

import json
from contextlib import suppress
from pathlib import Path

from lemmata_checkers import codec
from lemmata_checkers.errors import BadInput, Rejected
from lemmata_checkers.polynomial import Branch, Refutations, check_point, check_polynomial, runs
from lemmata_proofs.attempt import Attempt, NoProof
from lemmata_spec.claims import Claim, Predicate, claim
from lemmata_spec.purity import state
from lemmata_spec.verify.cases import is_about_integers

STORE = Path(__file__).parent / "certificates"

Ways = list[Branch]


def prove_arithmetic(formula: Claim | Predicate) -> Attempt:
    """Prove a claim, or a function from `int` parameters to `bool`, for all integers.

    It may add, subtract, multiply, raise to fixed powers, compare, branch and `assume`. The
    attempt carries a certificate, already checked in exact arithmetic. An attempt that fails
    says why; the claim may still be true.
    """
    subject = formula if isinstance(formula, Claim) else claim(formula.__name__)(formula)
    if not is_about_integers(subject):
        raise BadInput(f"{subject.id} must be a claim for all values of parameters typed int")
    try:
        before = state(subject.predicate)
        ways = list(runs(subject.evaluate, list(subject.parameters)))
        attempt = _replayed(subject, ways) or _searched(subject, ways)
        if state(subject.predicate) != before:
            raise NoProof("the predicate keeps state from one call to the next")
        return attempt
    except (NoProof, Rejected) as reason:
        return Attempt("sympy", False, str(reason))


def is_arithmetic(subject: Claim) -> bool:
    """Whether the predicate runs on symbols. One that divides, or builds a board, does not."""
    if is_about_integers(subject):
        with suppress(Rejected):
            return bool(list(runs(subject.evaluate, list(subject.parameters))))
    return False


def stored_at(id: str) -> Path:
    return STORE / f"{id.replace('/', '-')}.json"


def search(ways: Ways) -> Refutations:
    from lemmata_proofs.search import refute  # SymPy takes a second to import

    refutations = []
    for facts in (way.facts for way in ways if way.outcome is False):
        products = refute(facts)
        if products is None:
            raise NoProof("SymPy found no certificate of low degree")
        refutations.append(products)
    return tuple(refutations)


def _searched(subject: Claim, ways: Ways) -> Attempt:
    """A way on which the claim holds counts only if plain integers are seen to take it too."""
    from lemmata_proofs.search import point_on

    refutations, names = search(ways), list(subject.parameters)
    met = False
    for way in (way for way in ways if way.outcome is not False):
        if (point := point_on(way.facts, len(names))) is not None:
            check_point(subject.evaluate, names, ways, point)
            met |= way.outcome is True
    if not met:
        raise NoProof("no integers meet the hypothesis")
    return _checked(subject, ways, refutations, "found by SymPy")


def _replayed(subject: Claim, ways: Ways) -> Attempt | None:
    # The id only picks a file. What is checked is this claim's own predicate, as it is now.
    with suppress(OSError, ValueError, KeyError, Rejected):
        stored = json.loads(stored_at(subject.id).read_text(encoding="utf-8"))
        return _checked(subject, ways, codec.load(Refutations, stored["refutations"]), "stored")
    return None


def _checked(subject: Claim, ways: Ways, refutations: Refutations, origin: str) -> Attempt:
    check_polynomial(subject.evaluate, list(subject.parameters), refutations)
    certificate = codec.certificate("polynomial", claim=subject.id, refutations=refutations)
    note = f"a polynomial certificate, {origin}, was checked in exact arithmetic"
    return Attempt("sympy", True, note, len(ways), certificate)
