import json
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, strategies as st

from lemmata_checkers.errors import BadInput, Rejected
from lemmata_checkers.polynomial import Product, add, check_polynomial, expand, runs, times
from lemmata_proofs import arithmetic, prove, prove_arithmetic
from lemmata_spec.claims import assume, claim
from lemmata_spec.icewalk import claims as icewalk
from lemmata_spec.icewalk.construction import PRINTED
from lemmata_spec.papers import CLAIMS
from lemmata_spec.restrictions import Natural, Positive
from lemmata_spec.verify import verify

ONE = {(): 1}
ARITHMETIC = [id for id, stated in CLAIMS.items() if arithmetic.is_arithmetic(stated)]


def value(polynomial, point):
    total = 0
    for monomial, coefficient in polynomial.items():
        for variable in monomial:
            coefficient *= point[variable]
        total += coefficient
    return total


def ways(formula):
    return list(runs(lambda case: formula(**case), ["a", "b"]))


def check(formula, *refutations):
    return check_polynomial(lambda case: formula(**case), ["a"], refutations)


monomials = st.lists(st.integers(0, 1), max_size=3).map(sorted).map(tuple)
polynomials = st.dictionaries(monomials, st.integers(-9, 9), max_size=4)


@given(polynomials, polynomials, st.tuples(st.integers(), st.integers()))
def test_sums_and_products_agree_with_integers(p, q, point):
    assert value(add(p, q), point) == value(p, point) + value(q, point)
    assert value(times(p, q), point) == value(p, point) * value(q, point)
    assert times(p, q) == times(q, p)


@pytest.mark.parametrize(
    "formula",
    [
        lambda a, b: a < b,
        lambda a, b: a <= b + 1,
        lambda a, b: 2 - a > b * 2,
        lambda a, b: 1 + a >= 3 * b,
        lambda a, b: a == -b,
        lambda a, b: a != b - 1,
        lambda a, b: bool(a) and not b,
        lambda a, b: a**2 - b**3 > a**0,
        lambda a, b: abs(a - b) == max(a, b) - min(b, 1),
        lambda a, b: a in (1, b) or (a, b) < (0, 2),
        lambda a, b: sum([a, b, a > 0]) > 1,
        lambda a, b: a - a >= 0 > b - b - 1 and isinstance(a, int),
    ],
)
def test_each_point_takes_exactly_one_way_and_it_has_the_true_outcome(formula):
    found = ways(formula)
    for point in product(range(-3, 4), repeat=2):
        taken = [out for out, facts, _ in found if all(value(fact, point) >= 0 for fact in facts)]
        assert taken == [formula(*point)]


def swallows(a, b):
    try:
        return a // 2 > a
    except BaseException:
        return True


def counts_down(a, b):
    while a > 0:
        a -= 1
    return True


@pytest.mark.parametrize(
    "formula",
    [
        swallows,
        counts_down,
        lambda a, b: a % 2 == 0,
        lambda a, b: a / 2 < b,
        lambda a, b: a != 2.0,
        lambda a, b: a != Fraction(2),
        lambda a, b: a not in {2},
        lambda a, b: str(a) != "2",
        lambda a, b: f"{a}" != "2",
        lambda a, b: not hasattr(a, "real"),
        lambda a, b: len(range(a)) >= 0,
        lambda a, b: 2**a > 0,
        lambda a, b: a**b > 0,
        lambda a, b: a**-1 > 0,
        lambda a, b: a**25 > 0,
        lambda a, b: a**24 * b > 0,
        lambda a, b: pow(a, 2, 3) >= 0,
        lambda a, b: sum(a > k for k in range(10)) >= 0,
    ],
)
def test_what_symbols_cannot_do_as_integers_would_is_refused(formula):
    with pytest.raises(Rejected):
        ways(formula)


def test_a_product_with_too_many_terms_is_refused():
    wide = {(variable,): 1 for variable in range(150)}
    with pytest.raises(Rejected, match="terms"):
        times(wide, wide)


def test_a_product_is_its_weight_its_root_squared_and_its_facts():
    facts = [{(0,): 1}, {(1,): 1, (): 2}]
    assert value(expand(Product(3, {(0,): 1, (): 1}, (1, 1, 0)), facts), (2, 5)) == 3 * 9 * 49 * 2


def test_a_square_refutes_a_negative_square():
    said = check(lambda a: a * a >= 0, (Product(1, ONE, (0,)), Product(1, {(0,): 1}, ())))
    assert said == "The claim holds for all integers a that meet its hypothesis."


@pytest.mark.parametrize(
    "refutations",
    [
        [],
        [()],
        [(Product(1, ONE, ()),)],
        [(Product(0, ONE, ()),)],
        [(Product(-1, ONE, ()),)],
        [(Product(1, ONE, (0,)),)],
        [(Product(1, ONE, (1,)),)],
        [(Product(1, ONE, (-1,)),)],
        [(Product(1, ONE, (0,) * 25),)],
        [(), ()],
    ],
)
def test_no_certificate_proves_a_false_claim(refutations):
    with pytest.raises(Rejected):
        check(lambda a: a >= 0, *refutations)


def test_a_sum_that_comes_to_zero_refutes_nothing():
    with pytest.raises(Rejected):
        check(lambda a: a != 0, (Product(1, ONE, (0,)), Product(1, ONE, (1,))))


def test_the_papers_arithmetic_is_stored_and_nothing_else_is():
    names = ["order", "gap", "bounds", "area", "compact-gap", "compact-bounds", "compact-area"]
    assert {"slant/degree-formula", *(f"icewalk/{name}" for name in names)} <= set(ARITHMETIC)
    assert set(arithmetic.STORE.iterdir()) == set(map(arithmetic.stored_at, ARITHMETIC))


def test_stored_certificates_replay_without_sympy():
    script = f"""
import sys
from lemmata_proofs import prove_arithmetic
from lemmata_spec.papers import CLAIMS
print(all(prove_arithmetic(CLAIMS[id]).proved for id in {ARITHMETIC}), "sympy" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "True False\n", "run `python -m lemmata_proofs store`"


@pytest.mark.parametrize("id", ARITHMETIC)
def test_sympy_finds_each_certificate_afresh_and_it_verifies(id, monkeypatch, tmp_path):
    monkeypatch.setattr(arithmetic, "STORE", tmp_path)
    attempt = prove_arithmetic(CLAIMS[id])
    assert attempt.proved and "found by SymPy" in attempt.note
    assert id in verify(json.loads(json.dumps(attempt.certificate)))


def test_a_shorter_stride_loses_the_arithmetic_that_needs_it(monkeypatch):
    stored = json.loads(arithmetic.stored_at("icewalk/gap").read_text())
    monkeypatch.setattr(
        icewalk, "PRINTED", replace(PRINTED, x=lambda r, j, v: j * 2 * r + 2 * v + 1)
    )
    assert not prove_arithmetic(icewalk.gap).proved
    assert prove_arithmetic(icewalk.order).proved
    with pytest.raises(Rejected):
        verify(stored)


def test_a_stored_certificate_does_not_pass_to_a_false_claim_with_its_id():
    @claim("icewalk/area")
    def area(r: Positive, c: Positive) -> bool:
        return r * c > 1

    assert [attempt.proved for attempt in prove(area)] == [False]


def test_users_prove_their_own_formulas():
    def rows_apart(n: Positive, i: Natural, s: Natural, t: Natural) -> bool:
        assume(s < n and t < n)
        return (i + 1) * (3 * n) + 3 * t - (i * (3 * n) + 3 * s) >= 3

    def means(a: int, b: int) -> bool:
        return a * a + b * b >= 2 * a * b

    def triangle(a: int, b: int) -> bool:
        return abs(a + b) <= abs(a) + abs(b)

    for formula in (rows_apart, means, triangle):
        attempt = prove_arithmetic(formula)
        assert attempt.proved
        verify(attempt.certificate, {formula.__name__: claim(formula.__name__)(formula)})


def test_a_formula_that_fails_only_far_out_is_not_proved():
    def small(n: Natural) -> bool:
        return n * n < 10**12 * n + 1

    assert not prove_arithmetic(small).proved


def test_an_impossible_hypothesis_proves_nothing():
    def vacuous(n: Positive) -> bool:
        assume(n < 0)
        return n == 7

    assert prove_arithmetic(vacuous).note == "no integers meet the hypothesis"


def test_a_formula_that_divides_is_told_why_and_gets_no_attempt_in_an_audit():
    def halves(n: int) -> bool:
        return n // 2 * 2 <= n

    assert "only +, -, *" in prove_arithmetic(halves).note
    assert prove(claim("mine/halves")(halves)) == []


def test_a_formula_needs_integer_parameters():
    with pytest.raises(BadInput, match="needs a type"):
        prove_arithmetic(lambda n: n >= n)
