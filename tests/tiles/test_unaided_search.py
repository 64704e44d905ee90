"""The search with no size and no start, on richer descriptions, and what it says when it fails."""

from dataclasses import replace

import pytest

from lemmata import Automaton, Description, check_gadget, find_gadget, kind_named, read_gadget
from lemmata.synthesis.attempt import SearchTask, carry_out
from lemmata.synthesis.request import widest_families
from lemmata_spec.atlas import GADGETS


def only_in_ci(*names):
    return [pytest.param(name, marks=pytest.mark.ci) for name in names]


@pytest.mark.parametrize(
    "name",
    ["barns", "dotchi", *only_in_ci("simpleloop", "geradeweg", "reflect", "midloop", "mukkonn")],
)
def test_a_tile_is_found_from_the_description_alone(name):
    gadget = find_gadget(kind_named(name), unique=True).gadget
    assert gadget.tiles.plain and check_gadget(gadget.tiles, refute=False).unique


def test_even_tiles_and_forced_exits_are_found_on_request(run):
    even = read_gadget(run("gadget", "find", "dotchi", "--size", 4, "--jobs", 1).out).tiles
    assert (even.shape, even.mirror, even.tiles[0].colour) == ((4, 4), True, "black")
    forced = find_gadget(kind_named("barns"), 5, forced=True, unique=True).gadget
    assert (forced.tiles.forced, len(forced.routes)) == (True, 2)


def family_of(name, size, max_clue=None):
    return widest_families(kind_named(name), size, True, False, max_clue=max_clue)[0][0]


def test_directed_tiles_of_a_chiral_puzzle_are_six_and_are_not_mirrored():
    def step(state, visit):
        return [] if visit.square.ground == "~" and visit.arrives is visit.leaves.clockwise else [0]

    water = kind_named("waterwalk")
    chiral = replace(water, description=Description(lambda _: Automaton((0,), step)), name="right")
    for kind, tiles in (water, 4), (chiral, 6):
        (families,) = widest_families(kind, 5, unique=True, directed=True)
        assert [family.mirror for family in families] == [tiles == 4] * tiles


def test_an_attempt_goes_on_from_what_the_last_one_learnt():
    family = replace(family_of("mashu", 7), depth=1, unusual=False, rounds=1)
    task = SearchTask(family, "0", 400_000)
    first = carry_out(task, None).learnt
    second = carry_out(replace(task, learnt=first), None).learnt
    assert first.flaws and second.flaws[: len(first.flaws)] == first.flaws
    assert len(second.rejected) > len(first.rejected)


@pytest.mark.ci
@pytest.mark.parametrize("name", ["reflect", "koburin", "dotchi"])
def test_no_clause_learnt_from_a_flaw_rules_out_the_tile_that_is_known_to_be_there(name):
    """With some inner cells of a sound tile left open, the search must not exhaust the family."""
    board = GADGETS[name].tiles.tiles[0].board
    family = replace(family_of(name, board.rows, max_clue=3), unusual=False)
    family = replace(family, radius=family.radius and 0)
    kept = {c: board[c] for c in board.cells if not all(0 < x < board.rows - 1 for x in c)}
    family = replace(family, draft=replace(family.draft, squares=kept))
    assert carry_out(SearchTask(family, "0", 3 * 10**7), None).tile is not None


def test_a_failed_search_names_the_pair_of_exits_that_has_no_path(run, tmp_path):
    (tmp_path / "start.txt").write_text("_#_\n._#\n_._\n")
    ran = run("gadget", "find", "simpleloop", "--start", tmp_path / "start.txt", "--jobs", 1)
    assert ran.status == 1
    assert "has a path between W and E" in ran.out and "between W and S" not in ran.out


def test_a_failed_search_shows_its_nearest_miss_and_the_strays_that_survive_there(run):
    (answer,) = run("gadget", "find", "waterwalk", "--size", 3, "--json", "--jobs", 1).json
    survivors = check_gadget(read_gadget(answer["nearest"]), refute=False).survivors
    assert survivors[0].name in answer["reasons"][-1]
    assert (answer["complete"], "clues above 3" in answer["left_out"]) == (True, True)


def test_a_size_that_parity_forbids_is_passed_over_and_the_reason_given():
    search = find_gadget(kind_named("detour"), 7)
    assert (search.gadget, "chessboard" in search.reasons[0]) == (None, True)
