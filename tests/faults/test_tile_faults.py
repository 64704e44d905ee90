"""Tiles that once got a wrong verdict, and others of their kind."""

from dataclasses import replace
from random import Random

import pytest

from conftest import outside
from lemmata import (
    Automaton,
    BadInput,
    Description,
    LoopKind,
    Side,
    Square,
    Tile,
    TileSet,
    Violation,
    check_gadget,
    find_gadget,
    gadget_reduction,
    kind_named,
    no_crossing,
    passes,
    read_board,
    read_gadget,
    solutions,
    unvisited,
)
from lemmata.gadgets.laying import laid_along_cycles
from lemmata_checkers.grid import heading
from lemmata_spec.tiles.gadget import Gadget, faithful

INPUTS = outside() / "faults"
GRAND_TOUR = INPUTS / "grandtour.py"
TURNED, MIRRORED = str.maketrans("NESWLFTJIH", "ESWNFTJLHI"), str.maketrans("EWLJFT", "WEJLTF")


def arrows(**moves):
    kind = kind_named(f"{GRAND_TOUR}:ARROWS")
    tables = {how: lambda s, t=t: Square(s.ground.translate(t)) for how, t in moves.items()}
    kind = replace(kind, description=replace(kind.description, **tables))
    return read_gadget((INPUTS / "gt-arrows.gadget").read_text(), {kind.name: kind})


def test_clues_with_a_direction_are_not_moved_without_being_turned(run):
    ran = run("gadget", "check", "--kind", f"{GRAND_TOUR}:ARROWS", INPUTS / "gt-arrows.gadget")
    assert (ran.status, ran.out) == (2, "")
    assert "does not say how its clues turn" in ran.err
    with pytest.raises(BadInput, match="how its clues turn"):
        gadget_reduction(arrows())


def test_once_the_kind_says_how_they_turn_the_tile_is_proved_and_whole_boards_agree():
    tiles = replace(arrows(turned=TURNED, mirrored=MIRRORED).tiles, mirror=True)
    result = check_gadget(tiles)
    assert (result.verdict, result.unique, result.tiles) == ("proved", True, tiles)
    for laid, _ in laid_along_cycles(tiles, 2, 3, 3, Random(0)):
        (solution,) = solutions(laid.board)
        assert faithful(laid, solution)


def test_turning_the_clues_says_nothing_of_mirroring_them():
    with pytest.raises(BadInput, match="how its clues mirror"):
        check_gadget(replace(arrows(turned=TURNED).tiles, mirror=True))


def test_clues_that_are_turned_the_wrong_way_are_refused():
    with pytest.raises(BadInput, match="even with its clues turned"):
        check_gadget(arrows(turned={b: a for a, b in TURNED.items()}))


def maze(rule, automaton):
    """`#` is barred, and `s` must be visited."""

    def rules(board, loop):
        yield from unvisited((c for c in board.cells if board[c].ground == "s"), loop, "star")
        if any(board[cell].ground == "#" for cell in loop) or not rule(board, loop):
            yield Violation("maze", "the loop breaks a rule")

    description = Description(automaton, lambda s: s.ground == "s", lambda s: s.ground == "#")
    return LoopKind("maze", "Maze", (no_crossing, rules), description, ".s#r")


def tee(kind, rows, mirror=False):
    return TileSet((Tile(read_board(kind, rows.replace(" ", "\n"))),), mirror=mirror)


def test_a_chiral_puzzle_is_turned_freely_and_is_not_mirrored_unless_it_says_how():
    def left_at_r(board, way):
        turns = (heading(a, b) is heading(b, c).clockwise for a, b, c in passes(way))
        return any(
            left and board[cell].ground == "r" for cell, left in zip(way, turns, strict=True)
        )

    def step(state, v):
        return [] if v.square.ground == "r" and v.arrives is v.leaves.clockwise else [0]

    kind = maze(
        lambda board, loop: not left_at_r(board, loop) or not left_at_r(board, loop[::-1]),
        lambda _: Automaton((0,), step),
    )
    assert check_gadget(tee(kind, "### rs. #.#")).verdict == "proved"
    with pytest.raises(BadInput, match="how its clues mirror"):
        check_gadget(tee(kind, "### rs. #.#", mirror=True))


def test_an_automaton_that_only_names_its_states_by_heading_needs_no_word_on_turning():
    def step(last, visit):
        return [visit.leaves] if last is visit.arrives else []

    kind = maze(lambda board, loop: True, lambda _: Automaton(tuple(Side), step))
    tiles = tee(kind, "### .s. #.#")
    assert check_gadget(tiles).unique
    gadget_reduction(Gadget("tee", tiles))


def test_no_neighbour_is_feared_to_add_a_wall_where_no_tile_has_one(run):
    ran = run("gadget", "check", "--kind", f"{GRAND_TOUR}:COUNTED", INPUTS / "gt-counted.gadget")
    assert (ran.status, ran.out.splitlines()[1]) == (0, "proved, locally unique")


def test_a_wall_that_a_neighbour_does_add_is_not_overlooked():
    kind = kind_named(f"{GRAND_TOUR}:COUNTED")
    text = (INPUTS / "gt-counted.gadget").read_text().replace(", west", ", west 0-1, west 3-4")
    assert check_gadget(read_gadget(text, {kind.name: kind}), refute=False).verdict == "unknown"


def test_a_tile_with_a_forced_exit_is_proved_once_its_file_names_the_exit():
    kind = kind_named(f"{GRAND_TOUR}:INVERTED")
    text = (INPUTS / "gt-forced.gadget").read_text().replace("merges", "forced: S\nmerges")
    assert check_gadget(read_gadget(text, {kind.name: kind})).unique


def test_the_search_tries_the_clue_0(run):
    start = INPUTS / "zero-loop-start.txt"
    ran = run("gadget", "find", INPUTS / "zero-loop.py", "--start", start, "--jobs", 1)
    assert (ran.status, "0.0000." in ran.out) == (0, True)


def test_the_search_tries_barred_grounds():
    kind = maze(lambda board, loop: True, Description().automaton)
    board = find_gadget(kind, start="_#_\n.s.\n_._").gadget.tiles.tiles[0].board
    assert "#" in {square.ground for square in board.alphabet}


def test_a_fruitless_search_is_a_refutation_only_if_it_left_nothing_out(run, tmp_path):
    (tmp_path / "start.txt").write_text("~~~\n._.\n~~~\n")
    command = "gadget", "find", "waterwalk", "--start", tmp_path / "start.txt", "--jobs", 1
    ran = run(*command)
    assert (ran.status, "leaves out tiles with: clues above 3" in ran.out) == (3, True)
    ran = run(*command, "--max-clue", 1, "--json")
    assert (ran.status, ran.json[0]["refuted"], ran.json[0]["left_out"]) == (1, True, [])
