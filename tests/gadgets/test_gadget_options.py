"""An option of a gadget command is honoured or refused, and a status says only what was shown."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from gadget_kinds import MAZE, gadget_text, maze

from lemmata import Coverage, find_gadget
from lemmata.gadgets.judging import gadget_in
from lemmata.library import job
from lemmata.synthesis.completions import settle
from lemmata.synthesis.request import widest_families
from lemmata_checkers.errors import BadInput
from lemmata_checkers.puzzles import KINDS

EXAMPLES = Path(__file__).parents[2] / "examples"
AKARI = EXAMPLES / "akari"
NOT = "find", "akari", "--port", "a=1,0", "--port", "b=1,2", "--expect", "b = not a"
BOXED = *NOT, "--box", "3x3"
TILE = "waterwalk/5/5/vvhrvq3g3q"
DRAWING = "~~~~~ ~~~~~ ~2..~ ~~.~~ ~~~~~"


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("tile.gadget").write_text(gadget_text("waterwalk", DRAWING))
    Path("still.gadget").write_text(gadget_text("waterwalk", DRAWING, symmetries="none"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["check", AKARI / "or.gadget", "--kind", "mines"], "kind lightup, not mines"),
        (["check", AKARI / "or.gadget", "--kind", "waterwalk"], "kind lightup, not waterwalk"),
        (["check", AKARI / "set.gadget", "--kind", "mines"], "kind lightup, not mines"),
        (["check", "tile.gadget", "--kind", "akari"], "kind waterwalk, not lightup"),
        (["check", "tile.gadget", "--kind", "icewalk"], "kind waterwalk, not icewalk"),
        (["check", "waterwalk", "--kind", "icewalk"], "kind waterwalk, not icewalk"),
        (["compose", AKARI / "nor.gadget", "--kind", "mines"], "kind lightup, not mines"),
        (["check", AKARI / "set.gadget", "--record"], "no table to record"),
        (["check", AKARI / "set.gadget", "--save", "a.gadget"], "this is a set"),
        (["check", "waterwalk/5/5/vnhrvq3g3q", "--record"], "needs a gadget file"),
        (["check", TILE, "--exits", " "], "cannot be empty"),
        (["check", TILE, "--save", "A.v", "--coq", "A.v"], "two options would write A.v"),
        (["check", TILE, "--save", "a", "--certificate", "./a"], "two options would write a"),
        ([*BOXED, "-o", "a", "--certificate", "a"], "two options would write a"),
        ([*BOXED, "--forced"], "--forced is for a loop puzzle's tiles"),
        ([*BOXED, "--undirected"], "--undirected is for"),
        ([*BOXED, "--max-clue", 0], "--max-clue is for"),
        ([*BOXED, "--size", 5], "only one of"),
        ([*BOXED, "--clues", ""], "one or more clues"),
        ([*BOXED, "--clues", ".~"], "no `~`"),
        (["find", "akari", "--start", AKARI / "nor.gadget"], "the start is a layout"),
        (["find", "mines", "--start", AKARI / "or.gadget"], "kind lightup, not mines"),
        (["find", "waterwalk", "--clues", ""], "is a loop puzzle"),
        (["find", "waterwalk", "--start", "still.gadget"], "`symmetries: turn`"),
    ],
)
def test_what_would_be_ignored_is_refused_before_any_work(run, arguments, cause):
    ran = run("gadget", *arguments)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert cause in ran.err


def test_a_folder_may_mix_puzzles_if_one_of_them_is_the_kind_named(run):
    Path("mixed").mkdir()
    shutil.copy(AKARI / "wire.gadget", "mixed/a.gadget")
    shutil.copy(EXAMPLES / "minesweeper" / "wire.gadget", "mixed/b.gadget")
    ran = run("gadget", "check", "mixed", "--kind", "akari", "--json")
    assert (ran.status, [line["kind"] for line in ran.json]) == (0, ["lightup", "mines"])
    assert run("gadget", "check", "mixed", "--kind", "nurikabe").status == 2


def test_slant_may_be_named_for_its_own_fragments(run):
    file = EXAMPLES.parent / "spec/lemmata_spec/slant/gadgets/edge-strip.gadget"
    assert run("gadget", "check", file, "--kind", "slant").status == 0


def test_a_slip_in_a_premise_of_a_users_puzzle_is_named_and_the_puzzle_is_not_blamed():
    Path("k.py").write_text("from lemmata import *\nK = GridKind('own', at_cell=lambda b, c: [])")
    Path("a.gadget").write_text("lemmata fragment 1\nname: a\npuzzle: own\n\n.x\n")
    with job() as library, pytest.raises(BadInput, match="'x' is no cell"):
        library.files.load("k.py")
        gadget_in(Path("a.gadget"))


@pytest.mark.parametrize(
    ("clues", "said"), [(".", "leaves out the clues # 0 1 2 3 4,"), ("#", "at a port vary")]
)
def test_a_complete_search_with_ports_refutes_nothing_and_names_its_clues(run, clues, said):
    ran = run("gadget", *BOXED, "--clues", clues, "-o", "a.gadget")
    assert (ran.status, list(Path().glob("a.*"))) == (3, [])
    assert said in ran.out and "no certificate" in ran.out


def test_the_seed_steers_a_search_with_ports(run):
    found = [run("gadget", *BOXED, "--seed", seed).out for seed in (0, 1, 2, 3, 1)]
    assert len(set(found)) > 1 and found[1] == found[-1]


def test_a_start_that_may_be_mirrored_gives_a_tile_that_may():
    start = gadget_text("waterwalk", DRAWING.replace("2", "_"), symmetries="turn, mirror")
    assert find_gadget(KINDS["waterwalk"], start=start).gadget.tiles.mirror


def test_a_filling_that_the_description_does_not_cover_is_neither_found_nor_refuted():
    apart = Coverage("with no two x", pair=lambda a, b, wall: not a.ground == b.ground == "x")
    ((family,),) = widest_families(maze("apart", covers=apart), start="###\nxs_\n#.#", grounds="x")
    assert settle(family, False, None) == (None, False)


def test_of_the_few_fillings_of_a_start_one_with_the_fewest_clues_is_taken_on_request():
    ((family,),) = widest_families(MAZE, start="###\n_s_\n#_#")
    for grounds in "x.", ".x":
        tile = settle(replace(family, grounds=grounds), True, None)[0]
        assert "x" not in {square.ground for square in tile.board.alphabet}
