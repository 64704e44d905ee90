"""The formula's models are the rules' solutions, no more and no fewer.

A model that the rules refuse would raise BadInput, so equal lists show both directions.
"""

import random
from dataclasses import replace
from itertools import chain, combinations, product

import pytest

from lemmata.counting import count_by_sweep
from lemmata.solving import completeness, solutions
from lemmata_checkers.board import Board
from lemmata_checkers.certificates import check_complete
from lemmata_checkers.description import ANY, Automaton, Description, Square, everywhere
from lemmata_checkers.encoding.moves import Moves
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import Cell, all_cells, all_edges
from lemmata_checkers.puzzles import ICE_WALK
from lemmata_checkers.puzzles.slant import Slant, diagonals
from lemmata_spec.ascii import read_board
from small_boards import (
    ALL_KINDS,
    by_trusted_formula,
    encode,
    enumerated,
    random_board,
    random_puzzle,
)

slow = pytest.mark.slow


def agree(puzzles, certified=False):
    counts = set()
    for puzzle in puzzles:
        expected = enumerated(puzzle)
        for found in list(solutions(puzzle)), by_trusted_formula(puzzle):
            assert len(found) == len(expected) and set(found) == expected, puzzle
        if certified:
            check_complete(
                puzzle.problem, puzzle, found, completeness(puzzle.problem, puzzle, found)
            )
        counts.add(min(len(found), 2))
    return counts


def every_board(kind, rows, cols, clues, most_clues):
    """Every choice of grounds, of walls, and of up to so many of these clues."""
    cells, edges = all_cells(rows, cols), all_edges(rows, cols) if kind.walled else []
    all_walls = chain.from_iterable(combinations(edges, n) for n in range(len(edges) + 1))
    numberings = [
        dict(zip(places, values, strict=True))
        for n in range(most_clues + 1)
        for places in combinations(cells, n)
        for values in product(clues, repeat=n)
    ]
    all_grounds = product(kind.grounds, repeat=len(cells))
    for grounds, walls, numbers in product(all_grounds, all_walls, numberings):
        flat = [Square(g, numbers.get(cell)) for g, cell in zip(grounds, cells, strict=True)]
        try:
            yield Board(kind, [flat[r * cols : (r + 1) * cols] for r in range(rows)], walls)
        except BadInput:
            continue  # a clue on the wrong ground, or two in one region


@pytest.mark.parametrize(
    ("name", "rows", "cols", "clues", "most_clues"),
    [
        ("icewalk", 2, 3, range(ANY, 8), 1),
        ("icewalk", 3, 3, [], 0),
        ("waterwalk", 2, 3, range(ANY, 8), 1),
        ("waterwalk", 3, 3, [], 0),
        ("nothing", 2, 4, [], 0),
        ("remlen", 2, 2, range(ANY, 5), 1),
        ("threes", 2, 3, [], 0),
        pytest.param("threes", 3, 3, [], 0, marks=slow),
        pytest.param("icewalk", 3, 3, range(ANY, 10), 1, marks=slow),
        pytest.param("icewalk", 2, 3, range(ANY, 8), 2, marks=slow),
        pytest.param("waterwalk", 3, 3, range(ANY, 10), 1, marks=slow),
        pytest.param("waterwalk", 2, 3, range(ANY, 8), 2, marks=slow),
        pytest.param("nothing", 3, 3, [], 0, marks=slow),
        pytest.param("remlen", 2, 3, range(ANY, 7), 1, marks=slow),
    ],
)
def test_the_formula_and_the_rules_agree_on_every_small_board(name, rows, cols, clues, most_clues):
    assert len(agree(every_board(ALL_KINDS[name], rows, cols, clues, most_clues))) > 1


@pytest.mark.parametrize(
    ("rows", "cols", "most_clues"), [(1, 1, 4), (2, 2, 2), pytest.param(2, 2, 3, marks=slow)]
)
def test_the_formula_and_the_rules_agree_on_every_small_slant(rows, cols, most_clues):
    boards = (
        Slant(rows, cols, dict(zip(points, clues, strict=True)))
        for n in range(most_clues + 1)
        for points in combinations(all_cells(rows + 1, cols + 1), n)
        for clues in product(range(5), repeat=n)
    )
    assert agree(boards) == {0, 1, 2}


@pytest.mark.parametrize("name", [*ALL_KINDS, "slant"])
def test_the_formula_and_the_rules_agree_on_random_boards(name):
    rng = random.Random(f"solver {name}")
    puzzles = (random_puzzle(name, rng) for _ in range(50))
    assert agree(puzzles, certified=name != "arrows") == {0, 1, 2}


@pytest.mark.parametrize("name", ALL_KINDS)
@pytest.mark.parametrize("boards", [8, pytest.param(100, marks=slow)])
def test_the_solver_and_the_counter_agree_on_boards_too_large_to_enumerate(name, boards):
    rng = random.Random(name)
    for _ in range(boards):
        board = random_board(ALL_KINDS[name], rng, [(3, 7), (5, 4), (5, 5), (4, 6)])
        listed = {len(list(solutions(board, limit=40))), len(by_trusted_formula(board, 40))}
        assert listed == {min(count_by_sweep(board), 40)}, board


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        pytest.param("icewalk", "8../.../...", id="a dry lap of 8 is not two laps of 4"),
        pytest.param("waterwalk", "4../.../...", id="a dry loop of 8 is not two laps of 4"),
        pytest.param("icewalk", ".../.~./...", id="a figure of eight"),
        pytest.param("icewalk", ".~~./~~~~/.~~.", id="runs of ice"),
        pytest.param("icewalk", "..../.~~./.~~./..../full", id="ice that must be visited"),
        pytest.param("icewalk", ".~../~~~./.~../....", id="a crossing of two runs of ice"),
        pytest.param("arrows", ".../.>./...", id="a loop may turn where it may cross"),
        pytest.param("once", "x../.../..x", id="a label that is allowed once"),
        pytest.param("once", "x.x/...", id="two such labels side by side"),
        pytest.param("rink", ".xx./.xx./.xx.", id="slippery ground that counts"),
        pytest.param("rink", ".../.@./...", id="a crossing that must be visited"),
        pytest.param("remlen", "+-+-+-+/|3|. .|/+ + + +/|. . .|/+-+-+-+", id="one wall crossed"),
        pytest.param("remlen", "aabb/aabb/a=4", id="a region that is left once"),
        pytest.param("remlen", "aabb/aabb/a=3", id="a length that cannot be"),
    ],
)
def test_the_formula_and_the_rules_agree_in_the_odd_cases(name, rows):
    assert agree([read_board(ALL_KINDS[name], rows.replace("/", "\n"))], certified=True)


def test_slant_cycles_longer_than_four_are_forbidden_and_nothing_else():
    assert agree([Slant(3, 3, {(1, 1): 1}), Slant(3, 3, {(1, 2): 1})], certified=True) == {2}


def test_a_slant_literal_stands_for_its_diagonal():
    encoding = encode(Slant(1, 2))
    assert (encoding.diagonal(3), encoding.diagonal(-3)) == diagonals(Cell(0, 1))


@pytest.mark.parametrize("turn", ["NE", "NW", "EN", "ES", "SE", "SW", "WN", "WS"])
def test_ground_that_allows_any_one_turn_in_any_one_state_is_no_slide(turn):
    def step(state, visit):
        allowed = visit.arrives.name + visit.leaves.name == turn and state == 1 and not visit.wall
        return [0] if allowed or not visit.turns else []

    description = Description(lambda _: Automaton((0, 1), step), crossable=everywhere)
    assert not Moves(description, frozenset()).is_slide(Square())


def test_ground_that_counts_its_cells_is_no_slide():
    counter = Automaton((0, 1), lambda n, visit: [] if visit.turns or visit.wall else [1 - n])
    description = Description(lambda _: counter, crossable=everywhere)
    assert not Moves(description, frozenset()).is_slide(Square())


def test_no_wall_is_read_on_a_run_of_slides():
    def automaton(numbers):
        plain = ICE_WALK.description.automaton(numbers)
        return replace(plain, step=lambda run, visit: () if visit.wall else plain.step(run, visit))

    kind = replace(ICE_WALK, description=replace(ICE_WALK.description, automaton=automaton))
    board = read_board(kind, ".~.\n.~.")
    assert len(encode(board).network.nodes) == 4 and agree([board]) == {1}


def test_a_barred_cell_is_no_region_to_keep_apart():
    apart = ALL_KINDS["apart"]
    description = replace(apart.description, barred=lambda square: square.ground == "#")
    kind = replace(apart, grounds=".#", description=description, rules=())
    board = Board(kind, [[Square(), Square(), Square("#")]] * 2, [((0, 1), (0, 2))])
    assert len(list(solutions(board))) == 1


@pytest.mark.parametrize(
    ("step", "once"),
    [
        pytest.param(lambda n, visit: [] if visit.wall else [0], (), id="no such label"),
        pytest.param(lambda n, visit: [1] if n < 2 else [], [1], id="it leads to one"),
        pytest.param(lambda n, visit: [0] if n < 2 else [], [1, 2], id="it follows one"),
    ],
)
def test_slippery_ground_is_no_slide_if_it_deals_in_labels_allowed_once(step, once):
    def slide(state, visit):
        return [] if visit.turns else step(state, visit)

    description = Description(
        lambda _: Automaton((0, 1, 2), slide, frozenset(once)), crossable=everywhere
    )
    assert Moves(description, frozenset()).is_slide(Square()) == (not once)
