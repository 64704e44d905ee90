"""The search for a tile, with a size or a start: what it finds, and what it says if it fails."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from lemmata import (
    REMEMBERED_LENGTH,
    WATER_WALK,
    Cell,
    Tile,
    TileSet,
    check_gadget,
    find_gadget,
    kind_named,
    read_board,
    read_gadget,
    write_gadget,
)
from lemmata.synthesis import attempt
from lemmata.synthesis.drafts import drafts, read_start
from lemmata_spec.tmetacell import GADGETS

EXAMPLES = Path(__file__).parents[2] / "examples"
POOL = "~~~~~\n~___~\n~___~\n~___~\n~~~~~\n"
# Finding must work with the shipped tiles out of reach.
BLIND = """
import sys, lemmata_spec.tmetacell
lemmata_spec.tmetacell.GADGETS.clear()
lemmata_spec.tmetacell.TILE_REDUCTIONS.clear()
from lemmata.cli.commands import main
main(sys.argv[1:])
"""


def test_a_unique_water_walk_tile_is_found_from_nothing_and_its_certificate_replays(tmp_path, run):
    file = tmp_path / "mine.gadget"
    arguments = ["gadget", "find", "waterwalk", "--size", "5", "--unique", "--json", "-o", file]
    ran = subprocess.run([sys.executable, "-c", BLIND, *arguments], capture_output=True, check=True)
    answer = json.loads(ran.stdout)
    assert answer["found"] is True
    assert answer["url"].startswith("https://puzz.link/p?waterwalk/5/5/")
    for tile in (file, answer["url"]):
        (checked,) = run("gadget", "check", tile, "--json").json
        assert (checked["verdict"], checked["unique"]) == ("proved", True)
    assert run("verify", f"{file}.json").status == 0


def test_a_seed_fixes_the_tile_whatever_the_processes_and_a_checkpoint_resumes(
    tmp_path, run, monkeypatch
):
    (tmp_path / "pool.txt").write_text(POOL)
    command = "gadget", "find", "waterwalk", "--start", tmp_path / "pool.txt", "--seed", 3
    first = run(*command, "--jobs", 2, "--checkpoint", tmp_path / "saved")
    assert read_gadget(first.out).name == "waterwalk-5x5"
    assert run(*command, "--jobs", 1).out == first.out
    monkeypatch.setattr(attempt, "Designer", None)
    assert run(*command, "--jobs", 1, "--checkpoint", tmp_path / "saved").out == first.out


def test_a_seven_by_seven_all_or_nothing_tile_is_found():
    gadget = find_gadget(kind_named("nothing"), 7, unique=True).gadget
    assert gadget.unique
    assert check_gadget(gadget.tiles).unique


def test_the_five_by_five_all_or_nothing_tile_is_proved(run):
    ran = run("gadget", "check", EXAMPLES / "nothing-5x5.gadget", "--json", "--jobs", 1)
    assert (ran.status, ran.json[0]["verdict"]) == (0, "proved")


def test_minimising_leaves_one_clue_and_knows_that_none_would_not_do():
    start = POOL.replace("~___~", "~~~~~", 1)
    finding = find_gadget(WATER_WALK, start=start, minimise=True)
    assert len(finding.gadget.tiles.tiles[0].board.clues) == 1
    assert finding.fewest_clues is True


def test_what_is_drawn_already_is_kept():
    board = (
        find_gadget(WATER_WALK, start="~~~~~\n~___~\n~3_3~\n~___~\n~~~~~")
        .gadget.tiles.tiles[0]
        .board
    )
    assert (board[2, 1].clue, board[2, 3].clue) == (3, 3)


def test_a_directed_set_is_completed_around_its_given_tiles(monkeypatch):
    head = (
        "lemmata gadget 1\nname: mine\npuzzle: remlen\nprovenance: ours\nsymmetries: turn, mirror\n"
    )
    start = head + "tile\nin: S\nout: W, E\nmerges: none\naaaaa\naaa_a\naa__a\nb__aa\nbbcaa\na=1"
    first, *others = drafts(read_start(REMEMBERED_LENGTH, start).tiles, True, True, False)
    assert first.squares[Cell(0, 4)].clue == 1
    assert first.walls[Cell(2, 0), Cell(3, 0)] and not first.walls[Cell(0, 0), Cell(0, 1)]
    assert (Cell(1, 2), Cell(1, 3)) not in first.walls
    assert [(len(draft.ins), draft.squares) for draft in others] == [(2, {}), (2, {}), (1, {})]


@pytest.mark.ci
def test_a_complete_search_agrees_with_checking_every_tile_of_its_family():
    """A learnt clause that ruled out too much would make the search miss one of these."""
    outcomes = set()
    for top, left in ("~~~", "."), ("~~~", "3"), ("~~~", "~"), (".~~", "2"), (".~~", "3"):
        start = f"~~~~~\n~{top}~\n~{left}._~\n~~.~~\n~~~~~"
        tiles = (Tile(read_board(WATER_WALK, start.replace("_", cell))) for cell in ".~120?")
        results = [check_gadget(TileSet((tile,)), refute=False) for tile in tiles]
        for unique in (False, True):
            exists = any(r.verdict == "proved" and (r.unique or not unique) for r in results)
            finding = find_gadget(WATER_WALK, start=start, unique=unique, max_clue=2)
            assert (finding.gadget is not None, finding.complete) == (exists, not exists)
            outcomes.add(exists)
    assert outcomes == {False, True}


def test_none_says_for_which_family_the_search_was_complete(run):
    ran = run("gadget", "find", "waterwalk", "--size", 3, "--max-clue", 2, "--jobs", 1)
    assert ran.status == 3
    assert "leaves out tiles with: clues above 2;" in ran.out
    assert "complete for 3x3 Water Walk tiles with the grounds . ~; clues up to 2;" in ran.out


def test_a_search_that_runs_out_of_time_is_not_called_complete(run):
    ran = run("gadget", "find", "remlen", "--size", 7, "--timeout", 0.2, "--json", "--jobs", 1)
    (answer,) = ran.json
    assert (ran.status, answer["found"], answer["complete"]) == (3, False, False)
    assert answer["url"] is None


def test_a_tile_whose_flaws_are_overlooked_is_not_returned_and_nothing_is_ruled_out(monkeypatch):
    monkeypatch.setattr(attempt.FlawFinder, "_states", lambda *_: [])
    unsound = "~~~~~\n~.~~~\n~3.3~\n~~.~~\n~~~~~"
    finding = find_gadget(WATER_WALK, start=unsound, max_clue=3, rounds=1, effort="quick")
    assert (finding.gadget, finding.ruled_out) == (None, ())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["waterwalk", "--size", 14], "number from 3 to 13"),
        (["waterwalk", "--size", 4, "--forced"], "only one"),
        (["waterwalk", "--size", 5, "--max-clue", 10**9], "clues up to 40"),
        (["waterwalk", "--size", 5, "--grounds", "x"], "grounds of Water Walk"),
        (["waterwalk", "--size", 5, "-o", __file__], "exists"),
        (["remlen", "--size", 5, "--rounds", 1], "one at a time"),
        ([EXAMPLES / "masyu.py", "--size", 7, "--start", EXAMPLES / "masyu-frame.txt"], "side 9"),
    ],
)
def test_a_bad_request_is_refused_before_any_search(run, arguments, message):
    ran = run("gadget", "find", *arguments)
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err


def test_a_start_with_parts_that_merge_is_refused(tmp_path, run):
    (tmp_path / "start.gadget").write_text(write_gadget(GADGETS["nothing"]))
    assert (
        "merges: none" in run("gadget", "find", "nothing", "--start", tmp_path / "start.gadget").err
    )


@pytest.mark.slow
def test_four_directed_remembered_length_tiles_are_found(run):
    (answer,) = run("gadget", "find", "remlen", "--size", 5, "--unique", "--json").json
    assert (answer["found"], answer["unique"], len(answer["url"])) == (True, True, 4)
