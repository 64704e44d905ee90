import json
import random
from itertools import islice

import pytest

from lemmata.counting import count, count_by_sweep, packed
from lemmata.formats import read_puzzle
from lemmata.solving import solutions
from lemmata_checkers.board import Board
from lemmata_checkers.description import Square
from lemmata_checkers.errors import BadInput, Undecided
from lemmata_checkers.graphs import DirectedGraph, GridGraph, InducedGraph, hamiltonian_cycles
from lemmata_checkers.grid import all_cells, all_edges
from lemmata_checkers.loops import passes, trace
from lemmata_checkers.puzzles import ICE_WALK, WATER_WALK
from lemmata_checkers.puzzles.slant import Slant
from small_boards import ALL_KINDS, SHAPES, enumerated, random_puzzle


def full_grid(rows, cols):
    return GridGraph(rows, cols, frozenset(all_edges(rows, cols)))


def blank(kind, rows, cols):
    return Board(kind, [[Square()] * cols] * rows)


@pytest.mark.parametrize("name", [*ALL_KINDS, "slant"])
def test_plain_enumeration_the_solver_and_the_sweep_agree(name):
    rng, counts = random.Random(name), set()
    for _ in range(100):
        puzzle = random_puzzle(name, rng)
        expected = len(enumerated(puzzle))
        assert count_by_sweep(puzzle) == expected, puzzle
        assert sum(1 for _ in solutions(puzzle)) == expected, puzzle
        counts.add(min(expected, 2))
    assert counts == {0, 1, 2}


@pytest.mark.parametrize("narrowest", [1, 99], ids=["packed", "dictionary"])
def test_cycles_of_all_three_sorts_of_graph_agree_with_backtracking(narrowest, monkeypatch):
    monkeypatch.setattr(packed, "MIN_WIDTH", narrowest)
    rng, hamiltonian = random.Random(1), set()
    for _ in range(60):
        rows, cols = rng.choice([*SHAPES, (4, 5), (5, 4)])
        edges = all_edges(rows, cols)
        arcs = {e: e[:: rng.choice([1, -1])] for e in edges}
        for cycle in islice(hamiltonian_cycles(full_grid(rows, cols)), rng.randrange(3)):
            arcs |= {(min(a, b), max(a, b)): (a, b) for _, a, b in passes(trace(cycle)[0])}
        for graph in (
            GridGraph(rows, cols, [e for e in edges if rng.random() < 0.93]),
            DirectedGraph(rows, cols, arcs.values()),
            InducedGraph(rows, cols, [v for v in all_cells(rows, cols) if rng.random() < 0.9]),
        ):
            expected = sum(1 for _ in hamiltonian_cycles(graph))
            assert count_by_sweep(graph) == expected, graph
            hamiltonian |= {type(graph)} if expected else set()
    assert len(hamiltonian) == 3


def test_every_count_of_the_corpus_comes_out(shared):
    for line in (shared / "corpus" / "counts.jsonl").read_text().splitlines():
        entry = json.loads(line)
        puzzle, _ = read_puzzle(entry["url"])
        assert count_by_sweep(puzzle) == count(puzzle) == entry["count"], entry["url"]


def test_slant_without_clues_has_the_known_counts():
    known = [2, 15, 384, 32_625, 9_085_440, 8_238_791_743]
    assert [count(Slant(n, n)) for n in range(1, 7)] == known


def test_full_grids_have_the_known_counts_even_beyond_64_bits():
    known = [6, 1072, 4_638_576, 467_260_456_608, 1_076_226_888_605_605_706]
    known.append(56_126_499_620_491_437_281_263_608)
    assert [count(full_grid(n, n)) for n in range(4, 15, 2)] == known


def test_both_sweeps_agree_on_a_count_of_several_digits_with_cells_left_out(monkeypatch):
    board = blank(WATER_WALK, 7, 40)
    vectorised = count_by_sweep(board)
    monkeypatch.setattr(packed, "MAX_WIDTH", 0)
    assert count_by_sweep(board) == vectorised > 2**150


def test_a_sweep_that_runs_out_of_memory_hands_over_to_the_solver():
    assert count(full_grid(4, 4), memory=1) == 6


@pytest.mark.parametrize("thing", [full_grid(20, 20), Slant(30, 30), blank(ICE_WALK, 40, 40)])
def test_a_count_that_outgrows_its_limits_is_undecided(thing):
    with pytest.raises(Undecided, match="time"):
        count(thing, timeout=0.05)
    with pytest.raises(Undecided, match="MiB"):
        count_by_sweep(thing, memory=2**21)


def test_listing_gives_up_too_when_the_sweep_has_no_room(monkeypatch):
    monkeypatch.setattr("lemmata.counting.LAST_TURN", 10_000)
    with pytest.raises(Undecided, match=r"MiB; there are at least \d+ solutions"):
        count(Slant(5, 5), memory=1)


def test_a_board_over_the_limit_is_refused():
    with pytest.raises(BadInput, match="limit"):
        count(Slant(10**6, 10**6))


def test_a_parity_obstacle_that_would_stall_the_solver_is_left_to_the_sweep():
    assert count(full_grid(13, 13)) == 0
