"""A user's function may use up what it is given. That changes no verdict."""

from itertools import product
from typing import Annotated

import pytest

from lemmata import Count, Natural, Problem, Reduction, Variables, audit, claim, fuzz, witnesses

Numbers = list[Natural]


def bits(numbers):
    return product((0, 1), repeat=len(numbers))


def one_bit(numbers, chosen):
    return sum(chosen) == 1 and len(chosen) == len(numbers)


def emptying(function, at=0):
    def careless(*arguments):
        answer = function(*arguments)
        arguments[at].clear()
        return answer

    return careless


def refilled(numbers):
    """Every candidate is the same list."""
    chosen = []
    for some in bits(numbers):
        chosen[:] = some
        yield chosen


def constraints(numbers):
    return [Variables(range(len(numbers))), Count(range(len(numbers)), exactly=1)]


PLAIN = Problem("plain", Numbers, candidates=bits, valid=one_bit, size=len)
CARELESS = {
    "valid": {"candidates": bits, "valid": emptying(one_bit)},
    "witness": {"candidates": lambda x: map(list, bits(x)), "valid": emptying(one_bit, 1)},
    "candidates": {"candidates": emptying(bits), "valid": one_bit},
    "refilled": {"candidates": refilled, "valid": one_bit},
    "constraints": {"constraints": emptying(constraints)},
    "size": {"candidates": bits, "valid": one_bit, "size": emptying(len)},
}


@pytest.mark.parametrize("name", CARELESS)
def test_a_problem_keeps_its_instance_and_its_witnesses(name):
    problem, numbers = Problem("careless", Numbers, **CARELESS[name]), [5, 6, 7]
    problem.size(numbers)
    found = list(witnesses(problem, numbers))
    assert numbers == [5, 6, 7]
    assert sorted([w[i] for i in range(3)] for w in found) == [[0, 0, 1], [0, 1, 0], [1, 0, 0]]


def test_a_right_reduction_is_not_refuted():
    source = PLAIN.where(emptying(lambda numbers: len(numbers) < 4))
    target = Problem("careless", Numbers, **CARELESS["valid"], size=len)
    same = Reduction("same", source, list, "count", size=emptying(len), target=target)
    result = fuzz(same, effort="quick", jobs=1, engines="exhaustive")
    assert result.verdict == "exhaustive" and result.mix[-1].listed


def test_a_function_in_an_annotation_leaves_the_case_as_it_was():
    @claim("test/full")
    def full(numbers: Annotated[Numbers, emptying(bool)]) -> bool:
        return len(numbers) > 0

    assert audit(full, effort="quick", jobs=1).ok
