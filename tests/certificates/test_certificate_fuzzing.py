"""No edit of a certificate gets a false statement accepted, or crashes the checker.

Whatever is still accepted after an edit is judged again, by plain enumeration.
"""

import json
import random
from collections import Counter
from functools import cache

import own_paper as own
import pytest
from write_folders import HERE, LEMMA, RING, VALUES, case

from lemmata import BadInput, Claim, LoopKind, Reduction, Rejected, Undecided, hamiltonian_cycles
from lemmata.counting import count_by_sweep
from lemmata.gadgets import check_gadget
from lemmata_checkers.certificates import load_witnesses
from lemmata_checkers.codec import load
from lemmata_checkers.puzzle import Puzzle
from lemmata_checkers.puzzles import KINDS, solves
from lemmata_checkers.tiles import Composition, Tile, TileSet
from lemmata_spec.ascii import read_board
from lemmata_spec.hamiltonian import Solved
from lemmata_spec.icewalk.construction import ICEWALK
from lemmata_spec.papers import CLAIMS
from lemmata_spec.verify import verify

OWN_CLAIMS = {x.id: x for x in VALUES if isinstance(x, Claim)}
ALL_KINDS = KINDS | {x.name: x for x in VALUES if isinstance(x, LoopKind)}
REDUCTIONS = {x.name: x for x in VALUES if isinstance(x, Reduction)}
SEEDS = {file.stem: file.read_text() for file in sorted(HERE.glob("accepted/*.json"))}
NAMES = [*OWN_CLAIMS, *ALL_KINDS, *REDUCTIONS, *".~#x", "solution", "solutions", "case"]
JUNK = [None, True, False, 0, -1, 1, 2, 10**30, 0.5, "", [], [[]], [[], []], {}]


def is_true(certificate):
    match certificate:
        case {"type": "solution" | "solutions" | "min-max", "puzzle": data}:
            puzzle = load(Puzzle, data, ALL_KINDS)
            given = certificate.get(
                "solutions", [certificate["solution"]] if "solution" in certificate else []
            )
            listed = set(load_witnesses(puzzle.problem, puzzle, given))
            exact = certificate.get("complete") or certificate["type"] == "min-max"
            valid = len(listed) == len(given) and all(solves(puzzle, x) for x in listed)
            return valid and (not exact or count_by_sweep(puzzle) == len(listed))
        case {"type": "case", "claim": id, "holds": True}:
            return id == own.some_square.id
        case {"type": "case", "claim": id}:
            return id == own.small_square.id or bool(CLAIMS[id].erratum)
        case {"type": "polynomial", "claim": id}:
            return id == own.growth.id
        case {"type": "reduction", "reduction": name, "graph": data}:
            return fails(REDUCTIONS[name], load(REDUCTIONS[name].source.shape, data))
        case {"type": "gadget", "tiles": data}:
            return is_proved(load(TileSet, data))
        case {"type": "gadget-refutation", "composition": data}:
            return not is_proved(load(Composition, data).tiles)


@cache
def is_proved(tiles):
    return check_gadget(tiles, refute=False).verdict == "proved"


def fails(reduction, graph):
    cycles, found = len(list(hamiltonian_cycles(graph))), count_by_sweep(reduction.build(graph))
    if reduction.promise == "solvability":
        return bool(cycles) != bool(found)
    planted = {own.LARGE: 0, own.ASTRAY: 1, own.LOST: 1, own.FLAT: 2}
    return cycles != found or cycles >= planted.get(reduction, cycles + 1)


def edit(certificate, rng):
    """Change one place, reached by a random walk, so that every depth has its share."""
    parent, key = certificate, rng.choice([*certificate][2:])
    while isinstance(inner := parent[key], list | dict) and inner and rng.random() < 0.85:
        parent, key = inner, rng.choice([*inner] if isinstance(inner, dict) else range(len(inner)))
    value, way = parent[key], rng.random()
    if way < 0.1:
        parent[key] = json.loads(json.dumps(rng.choice(JUNK)))
    elif way < 0.25 and parent is certificate:
        parent[key] = json.loads(rng.choice([*SEEDS.values()])).get(key, value)
    elif way < 0.25 and isinstance(parent, list):
        del parent[key]
    elif isinstance(value, list) and value:
        part = value[: rng.randrange(len(value))]
        parent[key] = rng.choice([value[::-1], part, value + part, value[1:]])
    elif isinstance(value, str):
        parent[key] = rng.choice(NAMES)
    elif isinstance(value, bool):
        parent[key] = not value
    else:
        number = value if isinstance(value, int) else 2
        parent[key] = rng.choice([number - 1, number + 1, -number])


def fuzz(text, rounds):
    rng, outcomes = random.Random(text), Counter()
    for _ in range(rounds):
        certificate = json.loads(text)
        for _ in range(rng.choice([1, 1, 2, 3])):
            edit(certificate, rng)
        try:
            verify(certificate, OWN_CLAIMS, ALL_KINDS, REDUCTIONS)
        except (BadInput, Rejected, Undecided) as error:
            # A crash would come out as a rejection, with the crash as its cause.
            assert error.__cause__ is None or certificate["claim"] == own.crash.id, certificate
            outcomes[type(error)] += 1
        else:
            assert is_true(certificate), certificate
    return outcomes


@pytest.mark.parametrize("rounds", [100, pytest.param(3000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", SEEDS)
def test_no_edit_gets_a_false_statement_accepted(name, rounds):
    assert is_true(json.loads(SEEDS[name]))
    assert fuzz(SEEDS[name], rounds).total() > rounds / 3


@cache
def gadget_certificate(rows):
    board = read_board(KINDS["waterwalk"], rows.replace("/", "\n"))
    return json.dumps(check_gadget(TileSet((Tile(board),))).certificate)


@pytest.mark.parametrize("rounds", [20, pytest.param(300, marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ("~~~~~/~~~~~/~2..~/~~.~~/~~~~~", "one to one"),
        (".../.../...", "fail"),
        ("~~~/~1~/~~~", "fail"),
    ],
)
def test_no_edit_gets_a_false_verdict_on_a_gadget_accepted(rows, said, rounds):
    assert said in verify(json.loads(gadget_certificate(rows)))
    assert fuzz(gadget_certificate(rows), rounds).total() > rounds / 3


@pytest.mark.parametrize("rounds", [150, pytest.param(3000, marks=pytest.mark.slow)])
def test_no_edit_turns_a_case_of_a_true_claim_into_a_counterexample(rounds):
    solved = Solved(RING, ICEWALK.forward(RING, RING.edges))
    assert fuzz(json.dumps(case(LEMMA, False, witness=solved)), rounds).total() == rounds


def test_the_fuzzer_catches_a_checker_that_skips_the_refutation(monkeypatch):
    monkeypatch.setattr("lemmata_checkers.certificates.check_refutation", lambda *_: None)
    with pytest.raises(AssertionError):
        fuzz(SEEDS["all-tolls"], 300)
