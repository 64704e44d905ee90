"""Certificates cite clauses by number, so users' stored ones break if any of these changes."""

import json
from hashlib import sha256
from random import Random

import pytest

from lemmata import Board, Square, all_edges
from lemmata_checkers.constraints.sums import between
from lemmata_checkers.encoding.formula import Formula
from lemmata_checkers.puzzles import KINDS

DIGESTS = {
    "icewalk": "cd8564ee",
    "waterwalk": "c8f8470e",
    "nothing": "a2c7277f",
    "remlen": "5cf77ea3",
    "simpleloop": "632fbe1e",
    "mashu": "94e069bd",
    "geradeweg": "16c59f5b",
    "balance": "8d74c58e",
    "midloop": "cc08a095",
    "detour": "f8f4aa59",
    "maxi": "6f2baa05",
    "moonsun": "d6f8b329",
    "dotchi": "f181f11d",
    "country": "f0f83032",
    "koburin": "7f8b2dd5",
    "tapaloop": "b34486ff",
    "yajilin": "c8af21ee",
    "slither": "14ee7480",
    "barns": "b8156f30",
    "doubleback": "d415a3cc",
    "reflect": "20d7d979",
    "mukkonn": "d2d6a420",
    "turnaround": "38d314e9",
    "bwloop": "4a87cb51",
    "roboticwalk": "20208c60",
    "morningwalk": "359681e6",
    "dotchi2": "fa2d92c5",
    "bhaibahan": "b36d02a8",
    "country-empty": "275c0bde",
    "yajilin-outside": "faf048a5",
    "koburin-outside": "0f5f6020",
    "koburin-diagonal": "7e83ae4a",
    "koburin-diagonal-outside": "f22aa599",
}


def digest(formulas):
    return sha256(json.dumps(formulas).encode()).hexdigest()[:8]


def some_board(kind, rng):
    squares, full = [[Square()] * 5 for _ in range(4)], rng.random() < 0.2
    for _ in range(1 if kind.description.numbered_regions else 2):
        ground, clue = rng.choice(kind.grounds), None
        if ground in kind.numbered:
            numbers = [rng.choice([-1, 1, 2, 3, 4]) for _ in range(4)]
            clue = (
                tuple(numbers[: rng.choice(kind.clue_lengths)]) if kind.clue_lengths else numbers[0]
            )
        squares[rng.randrange(3)][rng.randrange(4)] = Square(ground, clue)
    walls = [pair for pair in all_edges(4, 5) if kind.walled and rng.random() < 0.3]
    return Board(kind, squares, walls, full)


def formulas_of(name):
    rng = Random(0)
    encodings = [KINDS[name].encode(some_board(KINDS[name], rng)) for _ in range(4)]
    return [[*encoding.clauses, *encoding.held_back] for encoding in encodings]


@pytest.mark.parametrize("name", KINDS)
def test_the_formula_of_a_loop_puzzle_is_as_it_was_released(name):
    assert digest(formulas_of(name)) == DIGESTS[name]


def sums():
    found = []
    for weights in [*([1] * n for n in range(15)), *([w, 4, 4, 4] for w in (-3, 4, 5, 8, 9))]:
        for low, high in ((low, high) for k in range(15) for low, high in ((k, None), (None, k))):
            formula = Formula()
            terms = zip(formula.fresh(len(weights)), weights, strict=True)
            found.append(between(formula, terms, low, high))
    return found


def test_the_clauses_of_a_sum_are_as_they_were_released():
    assert digest(sums()) == "531c69e9"
