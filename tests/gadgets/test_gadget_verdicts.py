"""The gadget check from end to end: which tiles it proves, refutes and leaves unknown."""

import json
import time
from dataclasses import replace
from pathlib import Path
from random import Random
from runpy import run_path

import pytest
from gadget_kinds import ALL_KINDS, FIGURE_OF_EIGHT, TEE, maze, tile_set

from lemmata.effort import Effort
from lemmata.gadgets import check_gadget
from lemmata.solving import solve
from lemmata_checkers.errors import BadInput
from lemmata_checkers.graphs import hamiltonian_cycles
from lemmata_checkers.tiles import Route, ports
from lemmata_spec.tiles.gadget import faithful
from lemmata_spec.tmetacell import GADGETS
from lemmata_spec.verify import verify

STUDY = run_path(Path(__file__).parents[2] / "benchmarks" / "gadget_mutants.py")


def quick(tiles, **options):
    return check_gadget(tiles, effort=Effort.QUICK, **options)


def established(result):
    return verify(json.loads(json.dumps(result.certificate)), kinds=ALL_KINDS)


def strays_on_a_real_board(result):
    found = result.counterexample
    assert result.verdict == "refuted"
    assert found.composition.board.violations(found.solution) == []
    assert not faithful(found.composition, found.solution)
    has_cycle = any(hamiltonian_cycles(found.composition.graph))
    assert found.changes_solvability == (not has_cycle)
    assert "not one path from exit to exit" in established(result)
    return found.composition.rows, found.composition.cols


@pytest.mark.parametrize(
    ("name", "paths", "unique"),
    [
        ("waterwalk", [1, 1, 1], True),
        ("waterwalk-paper", [3, 2, 2], False),
        ("nothing", [1, 1, 1], True),
        ("nothing-paper", [4, 4, 2], False),
        ("remlen", [1] * 8, True),
    ],
)
def test_a_shipped_set_is_proved_from_its_tiles_alone(name, paths, unique):
    result = check_gadget(GADGETS[name].tiles)
    assert (result.verdict, result.unique, result.complete) == ("proved", unique, True)
    assert list(result.paths.values()) == paths
    assert result.routes == GADGETS[name].routes
    assert result.survivors == ()


def test_an_ocean_too_large_to_list_is_proved_by_counting_its_cells():
    gadget = GADGETS["remlen-paper"]
    last = {Route(0, cells) for tile, cells in gadget.routes if tile == 3}
    tiles = replace(gadget.tiles, tiles=gadget.tiles.tiles[3:])
    result = check_gadget(replace(gadget, tiles=tiles, routes=frozenset(last)))
    assert (result.verdict, result.unique, result.complete) == ("proved", False, False)
    assert last < result.routes
    assert not any(state.exact for state in result.table)


def test_an_ocean_that_is_one_cell_too_small_is_refuted_without_solving_a_board():
    gadget = GADGETS["remlen-paper"]
    tile = gadget.tiles.tiles[3]
    squares = [
        [square._replace(clue=156) if square.clue == 155 else square for square in row]
        for row in tile.board.squares
    ]
    tiles = (replace(tile, board=replace(tile.board, squares=squares)),)
    result = check_gadget(replace(gadget.tiles, tiles=tiles))
    assert (result.verdict, set(result.paths.values())) == ("refuted", {0})
    assert result.counterexample.changes_solvability


@pytest.mark.slow
def test_the_large_directed_set_is_proved_without_the_paths_in_its_file():
    assert check_gadget(GADGETS["remlen-paper"].tiles).verdict == "proved"


def test_the_outside_water_walk_tiles_get_their_known_verdicts(shared):
    lines = (shared / "gadgets" / "waterwalk-tiles.jsonl").read_text().splitlines()
    assert len(lines) == 24
    for known in map(json.loads, lines):
        result = check_gadget(tile_set("waterwalk", " ".join(known["tile"])))
        assert list(result.paths.values()) == [1, 1, 1]
        if known["sound"]:
            assert (result.verdict, result.unique) == ("proved", True)
        else:
            rows, cols = strays_on_a_real_board(result)
            assert rows * cols <= len("".join(known["blocked"]))


def test_a_tile_that_is_perfect_alone_is_refuted_on_the_smallest_board():
    result = check_gadget(tile_set("waterwalk", "~~~~~ ~.~~~ ~3.3~ ~~.~~ ~~~~~"))
    assert list(result.paths.values()) == [1, 1, 1]
    assert strays_on_a_real_board(result) == (2, 2)
    assert result.counterexample.changes_solvability
    assert result.counterexample.url.startswith("https://puzz.link/p?waterwalk/10/10/")
    assert result.unique is None


def test_without_the_search_for_a_board_the_surviving_states_are_shown():
    result = quick(tile_set("waterwalk", "~~~~~ ~.~~~ ~3.3~ ~~.~~ ~~~~~"), refute=False)
    assert (result.verdict, result.certificate) == ("unknown", None)
    counts = {state.name: state.solutions for state in result.survivors}
    assert (counts["W-W1"], counts["N1-S"], len(counts)) == (1, 2, 8)
    assert all(state.exact and state.walks and state.labels for state in result.survivors)


def test_parts_that_merge_are_shown_dead_or_shown_to_be_visited():
    sound = (
        "######### #oo#oo### oooooo### oooo#o### oo#oooooo ##ooooooo #oo#oo#oo #ooooo### ###oo####"
    )
    unsound = "####### ####### #oooooo ooooooo o##oo## ooooo## ###oo##"
    assert quick(tile_set("nothing", sound, merges="#")).unique
    strays_on_a_real_board(quick(tile_set("nothing", unsound, merges="#")))


def test_a_tile_that_is_sound_when_turned_fails_when_mirrored():
    strays_on_a_real_board(quick(replace(GADGETS["nothing"].tiles, mirror=True)))


def test_unvisited_regions_that_touch_across_a_seam_cost_a_cycle_its_solution():
    tile = GADGETS["nothing-paper"].tiles.tiles[0]
    walled_in = replace(tile, rim=frozenset(ports(tile.size)))
    result = quick(replace(GADGETS["nothing-paper"].tiles, tiles=(walled_in,)))
    assert result.verdict == "refuted"
    assert solve(result.counterexample.composition.board).solutions == "none"


def test_a_tile_that_the_loop_can_miss_is_refuted():
    result = quick(tile_set("maze", "### ... #.#"))
    assert strays_on_a_real_board(result) == (2, 3)
    assert [state.name for state in result.survivors] == ["unvisited"]


def test_a_loop_closed_in_one_tile_solves_only_the_board_of_one_tile():
    tiles = GADGETS["waterwalk-paper"].tiles
    assert solve(tiles.tiles[0].board).found
    assert "two or more" in quick(tiles).reason


def test_a_pair_of_exits_with_no_path_is_refuted_by_a_certified_missing_solution():
    result = quick(tile_set("maze", "### .ss #.#"))
    found = result.counterexample
    assert (result.verdict, result.paths["W-S"], found.solution) == ("refuted", 0, None)
    assert solve(found.composition.board).solutions == "none"
    assert "no solution follows. On that board, solvability changes" in established(result)


def test_paths_that_each_pass_but_do_not_close_up_are_not_proved():
    assert quick(tile_set("thirds", TEE)).counterexample.cycle is not None


def test_a_sound_tile_beyond_the_argument_is_unknown():
    # Every cycle of a grid is even, which the check does not use.
    result = quick(tile_set("even", TEE))
    assert (result.verdict, result.unique, result.certificate) == ("unknown", None, None)
    assert "labelled all the way round" in result.reason
    assert "No failing board was found up to 3x3" in result.reason


def test_rules_that_tell_north_from_east_are_checked_in_each_pose():
    assert quick(tile_set("compass", "##### #s..# ..#.. #...# ##.##")).unique
    result = quick(tile_set("compass", TEE))
    assert len(result.tiles.tiles) == 4
    assert (result.counterexample.composition.rows, result.counterexample.cycle is None) == (
        3,
        False,
    )


def test_a_state_that_a_loop_may_have_once_is_not_granted_to_every_tile():
    assert quick(tile_set("onewall", TEE, merges="north, east, south, west")).unique
    assert quick(tile_set("onewall", TEE, merges="none")).verdict == "refuted"


@pytest.mark.parametrize(
    ("puzzle", "tile", "merges", "paths"),
    [
        ("maze", FIGURE_OF_EIGHT, None, [4, 3, 2]),
        ("maze", "##### #..## .xs.. #..## ##.##", None, [3, 3, 3]),
        ("rooms", "### ... #.#", "none", [1, 1, 1]),
    ],
)
def test_the_table_of_a_users_puzzle_gives_the_counts_of_whole_boards(puzzle, tile, merges, paths):
    result = quick(tile_set(puzzle, tile, merges=merges))
    assert (result.verdict, result.complete) == ("proved", True)
    assert list(result.paths.values()) == paths
    solved, fault = STUDY["whole_boards"](result, Random(0), each=1)
    assert (solved > 6, fault) == (True, None)


def test_a_path_may_cross_itself():
    routes = quick(tile_set("maze", FIGURE_OF_EIGHT)).routes
    assert any(len(set(cells)) < len(cells) for _, cells in routes)


def test_arrows_that_the_rules_do_not_enforce_are_refuted():
    result = quick(tile_set("maze", f"in: W, E;out: S|{TEE}", f"in: S;out: W, E|{TEE}"))
    assert strays_on_a_real_board(result) == (2, 2)


def test_arrows_against_the_direction_of_the_rules_are_pointed_out():
    tile = GADGETS["remlen"].tiles.tiles[0]
    backward = (replace(tile, ins=tile.outs, outs=tile.ins),)
    result = quick(replace(GADGETS["remlen"].tiles, tiles=backward))
    assert (result.verdict, "reverse all the arrows" in result.reason) == ("unknown", True)


def test_a_question_too_hard_for_the_solver_does_not_end_the_check():
    result = quick(tile_set("nothing", " ".join(["a" * 11] * 11), merges="none"), refute=False)
    assert (result.verdict, len(result.survivors) > 0) == ("unknown", True)


def test_too_many_paths_give_a_lower_bound_and_still_a_proof():
    roomy = "####### #.....# #.....# ...s... #.....# #.....# ###.###"
    result = quick(tile_set("maze", roomy))
    assert (result.verdict, result.unique, result.complete) == ("proved", False, False)
    assert min(result.paths.values()) >= 20
    assert "No solution takes any other path" not in established(result)


def test_a_deadline_gives_unknown():
    result = check_gadget(GADGETS["nothing"], deadline=time.monotonic())
    assert (result.verdict, result.reason, result.table) == ("unknown", "Time ran out.", ())


def test_a_huge_clue_gives_unknown_at_once():
    tiles = tile_set("remlen", "aaa aaa aaa a=999999999", merges="none")
    result = check_gadget(tiles)
    assert result.verdict == "unknown"
    assert "states" in result.reason


def test_parts_that_merge_with_different_numbers_are_beyond_the_check():
    result = check_gadget(tile_set("remlen", "aaa bbb bbb a=2", merges="a, b"))
    assert (result.verdict, result.reason) == (
        "unknown",
        "Parts that can merge are numbered differently.",
    )


def test_a_description_that_is_laxer_than_its_rules_on_large_boards_proves_nothing():
    short = maze("short", lambda board, loop: board.rows * board.cols < 54)
    tile = tile_set("maze", TEE).tiles[0]
    tiles = replace(
        tile_set("maze", TEE), tiles=(replace(tile, board=replace(tile.board, kind=short)),)
    )
    with pytest.raises(BadInput, match="the description accepts this loop, but the rules say"):
        quick(tiles)


def test_a_seed_fixes_the_result_and_its_certificate():
    tiles = tile_set("maze", "### .ss #.#")
    assert quick(tiles, seed=3).certificate == quick(tiles, seed=3).certificate


@pytest.mark.parametrize(
    ("name", "sample"), [("waterwalk", 6), ("waterwalk-paper", 4), ("remlen", 2)]
)
def test_mutants_of_shipped_tiles_are_decided_and_never_wrongly_proved(name, sample):
    tally = STUDY["study"](GADGETS[name], sample)
    assert tally["proved"] + tally["refuted"] == sample
    assert tally["wrong"] == 0


def test_the_trial_on_whole_boards_notices_a_false_proof():
    result = quick(tile_set("maze", FIGURE_OF_EIGHT))
    fewer = replace(result, routes=result.routes - {max(result.routes)})
    assert STUDY["whole_boards"](fewer, Random(0))[1] is not None
