import random
import time
from itertools import combinations, product

import pytest

from lemmata.solving import elaborate
from lemmata.solving.elaborate import refute
from lemmata.solving.sat import Solver
from lemmata_checkers.encoding.formula import Formula
from lemmata_checkers.errors import BadInput, Rejected, Undecided
from lemmata_checkers.refutation import check_refutation, read_proof

SQUARE = [[1, 2], [-1, 2], [1, -2], [-1, -2]]
PROOF = [([2], [0, 1]), ([], [4, 2, 3])]


def pigeons(holes):
    sits = [range(1 + p * holes, 1 + (p + 1) * holes) for p in range(holes + 1)]
    shared = (pair for hole in zip(*sits, strict=True) for pair in combinations(hole, 2))
    return [*map(list, sits), *([-a, -b] for a, b in shared)]


def has_model(clauses, variables):
    models = product(*((v, -v) for v in range(1, variables + 1)))
    return any(all(set(model).intersection(clause) for clause in clauses) for model in models)


def test_a_sound_proof_is_accepted_even_with_repeats():
    check_refutation(SQUARE, PROOF)
    check_refutation(SQUARE, [([2, 2], [0, 0, 1]), ([], [4, 2, 3])])
    check_refutation([[]], [([], [0])])


@pytest.mark.parametrize(
    ("proof", "reason"),
    [
        ([], "does not end with the empty clause"),
        (PROOF[:1], "does not end with the empty clause"),
        ([*PROOF, ([2], [0, 1])], "does not end with the empty clause"),
        ([([], [])], "step 0"),
        (PROOF[1:], "step 0"),
        ([([], [0, 2, 3])], "step 0"),
        ([([2], [0]), PROOF[1]], "step 0"),
        ([([2], [4]), PROOF[1]], "step 0"),
        ([([2], [0, -3]), PROOF[1]], "step 0"),
        ([PROOF[0], ([], [-1, 2, 3])], "step 1"),
        ([PROOF[0], ([], [2, 4, 3])], "step 1"),
    ],
)
def test_a_proof_with_a_gap_is_rejected(proof, reason):
    with pytest.raises(Rejected, match=reason):
        check_refutation(SQUARE, proof)


@pytest.mark.parametrize(
    "data",
    [
        None,
        {},
        [[[]]],
        [[[], [], []]],
        ["ab"],
        [[[], []], 0],
        [[[], 0]],
        [[[True], []]],
        [[[], [1.0]]],
        [[{}, []]],
    ],
)
def test_what_is_no_proof_is_bad_input(data):
    with pytest.raises(BadInput):
        read_proof(data)


def test_random_formulas_are_refuted_just_when_they_have_no_model():
    rng, seen = random.Random(0), set()
    for _ in range(300):
        # Repeated literals, tautologies and units are all simplified as CaDiCaL reads them.
        sizes = rng.choices([0, 1, 2, 3, 4], [1, 20, 80, 200, 50], k=rng.randint(1, 30))
        clauses = [[rng.choice((-1, 1)) * rng.randint(1, 5) for _ in range(n)] for n in sizes]
        seen.add(satisfiable := has_model(clauses, 5))
        if satisfiable:
            with pytest.raises(Rejected, match="have a model"):
                refute(clauses)
        else:
            check_refutation(clauses, refute(clauses))
    assert seen == {False, True}


def test_a_proof_that_takes_many_slices_and_simplifications_still_checks():
    proof = refute(pigeons(7))
    assert len(proof) > 2000
    check_refutation(pigeons(7), proof)


def test_refuting_and_checking_obey_their_limits(monkeypatch):
    with pytest.raises(Undecided, match="time"):
        refute(pigeons(20), time.monotonic() + 0.05)
    with pytest.raises(Undecided, match="time"):
        check_refutation(SQUARE, PROOF, time.monotonic() - 1)
    monkeypatch.setattr(elaborate, "MAX_LOG_BYTES", 1000)
    with pytest.raises(Undecided, match="over 1,000 bytes"):
        refute(pigeons(5))


@pytest.mark.parametrize("size", [0, 1, 4, 5, 6, 7])
def test_the_counters_allow_exactly_the_counts_in_range(size):
    for bound, way in product(range(size + 2), (Formula.at_most, Formula.at_least)):
        formula = Formula()
        variables = formula.fresh(size)
        way(formula, bound, variables)
        with Solver(formula.clauses) as solver:
            for model in product(*((v, -v) for v in variables)):
                true = sum(literal > 0 for literal in model)
                allowed = true <= bound if way is Formula.at_most else true >= bound
                assert solver.satisfiable(model) == allowed
