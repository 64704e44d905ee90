"""The commands, for grid puzzles and for gadgets with ports."""

import shutil
from pathlib import Path
from typing import Annotated

import pytest

from lemmata import (
    AKARI,
    MINESWEEPER,
    Count,
    GridBoard,
    GridKind,
    audit,
    check_fragment,
    claim,
    count,
    load_fragment,
    solutions,
)
from lemmata.testing import assert_gadget

EXAMPLES = Path(__file__).parents[2] / "examples"
WIRE = "https://puzz.link/p?mines/3/3/111g1g111"


@pytest.fixture
def folder(tmp_path):
    return Path(shutil.copytree(EXAMPLES / "akari", tmp_path / "akari"))


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new, 1))
    return path


def test_a_link_with_ports_gives_a_table_and_a_certificate(run, tmp_path):
    options = "--port", "a=1,0", "--port", "b=1,2", "--json", "--certificate", tmp_path / "c.json"
    ran = run("gadget", "check", WIRE, *options)
    rows = [{"ports": {"a": a, "b": 1 - a}, "solutions": 1} for a in (0, 1)]
    assert (ran.status, ran.json[0]["table"]) == (0, rows)
    assert (
        "No board that holds the 3x3 Minesweeper fragment" in run("verify", tmp_path / "c.json").out
    )


def test_a_slant_link_has_ports_on_its_cells(run):
    ran = run("gadget", "check", "gokigen/2/2/j4j", "--port", "a=0,0", "--port", "b=0,1", "--json")
    assert ran.json[0]["table"] == [{"ports": {"a": 1, "b": 2}, "solutions": 1}]


def test_a_saved_link_is_a_gadget_file(run, tmp_path):
    ports = "--port", "a=1,0", "--port", "b=not 1,2"
    assert run("gadget", "check", WIRE, *ports, "--expect", "a = not b").status == 1
    saving = "--expect", "a = b", "--save", tmp_path / "w.gadget"
    assert run("gadget", "check", WIRE, *ports, *saving).status == 0
    assert assert_gadget(tmp_path / "w.gadget", unique=True).gadget.name == "w"


def test_a_difference_is_drawn_and_fails(run, folder):
    wire = edit(folder / "wire.gadget", "###0###", "#######")
    ran = run("gadget", "check", wire)
    assert ran.status == 1 and "a state that is not expected: a=0 b=1" in ran.out
    assert "[*]  1   ·   *   ·   1  [*]" in ran.out
    with pytest.raises(AssertionError, match="1 state gained"):
        assert_gadget(wire)
    before = wire.read_bytes()
    assert (run("gadget", "check", wire, "--record").status, wire.read_bytes()) == (1, before)


def test_a_changed_border_fails_until_it_is_recorded(run, folder):
    wire = edit(folder / "wire.gadget", "#######\n", "#0#####  // kept\n")
    ran = run("gadget", "check", wire)
    assert ran.status == 1 and "the border is:  outside, must be 0: -1,1" in ran.out
    assert run("gadget", "check", wire, "--record").status == 0
    assert run("gadget", "check", wire).status == 0 and "// kept" in wire.read_text()


def test_a_folder_of_fragments_sets_and_tiles_gets_one_page(run, tmp_path, folder):
    for name in "set", "cross", "split", "turn", "true":
        (folder / f"{name}.gadget").unlink()
    failing = EXAMPLES / "side-by-side" / "set.gadget"
    ran = run(
        "gadget",
        "check",
        folder,
        failing,
        "waterwalk",
        "--out",
        tmp_path / "out",
        "--json",
        "--jobs",
        "1",
    )
    assert (ran.status, [x["verdict"] for x in ran.json]) == (
        1,
        ["proved"] * 6 + ["refuted", "proved"],
    )
    page = (tmp_path / "out" / "index.html").read_text()
    assert "a layout that fails" in page and "nor, Akari, 7x23" in page and "waterwalk" in page
    checked = run("verify", tmp_path / "out" / "certificates", "--json")
    assert (checked.status, len(checked.json)) == (0, 8)


def test_a_layout_gives_a_gadget_or_a_board(run, folder):
    assert run("gadget", "compose", folder / "nor.gadget", "-o", folder / "flat.gadget").status == 0
    assert assert_gadget(folder / "flat.gadget").gadget.fragment.board.cols == 23
    url = run("gadget", "compose", folder / "nor.gadget", "--board").out.strip()
    assert run("count", url, "--json").json[0]["count"] == 1
    assert run("gadget", "compose", folder / "nor.gadget", "-o", folder / "flat.gadget").status == 2


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("or.gadget", "nor.gadget", "a layout holds itself"),
        ("or.gadget", "xor.gadget", "there is no file"),
        ("or.gadget", "set.gadget", "this is a set"),
        ("gate.b", "gate.z", "or has no port 'z'"),
        ("gate.b", "door.b", "no gadget is placed as 'door'"),
        ("at 0,16", "at 1,15", "overlap at"),
        ("at 0,16", "at 0,16 stretched 1", "not has no line such as `stretch"),
        ("at 0,16", "at 9999999,16", "over the limit"),
        ("at 0,16", "near 0,16", "expected a new name"),
    ],
)
def test_a_slip_in_a_layout_gets_one_line(run, folder, old, new, cause):
    ran = run("gadget", "check", edit(folder / "nor.gadget", f" {old}", f" {new}"))
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1) and cause in ran.err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["check", WIRE, "--port", "a=9,9"], "not among the cells of this 3x3 fragment"),
        (["check", WIRE], "needs its ports"),
        (["check", WIRE, "--port", "1,0"], "--port takes NAME=ROW,COL"),
        (["check", WIRE, "--port", "a=1"], "must be at ROW,COL"),
        (["check", WIRE, "--exits", "W,E"], "takes only --port"),
        (["check", "waterwalk/2/2/0j", "--port", "a=0,0"], "is a loop puzzle"),
        (["check", EXAMPLES / "akari" / "or.gadget", "--port", "a=0,0"], "has its own"),
        (["check", "mines/13/1/s", *(f"--port=p{c}=0,{c}" for c in range(13))], "too many to list"),
        (["find", "akari", "--port", "a=0,0", "--expect", "a"], "give either the box"),
        (["find", "akari", "--box", "3x3", "--port", "a=0,0"], "say what the ports are to do"),
        (["find", "akari", "--box", "wide"], "--box takes"),
        (["find", "akari", "--box", "3x3", "--minimise"], "a search with ports takes"),
        (
            ["find", "akari", "--box", "3", "--expect", "1", "--clues", "#7"],
            "--clues: '7' is no cell",
        ),
        (["find", "waterwalk", "--box", "3x3"], "is a loop puzzle"),
    ],
)
def test_a_bad_option_gets_one_line(run, arguments, cause):
    ran = run("gadget", *arguments)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1) and cause in ran.err


def test_a_time_out_is_unknown(run):
    ran = run(
        "gadget", "check", EXAMPLES / "tatamibari" / "clause.gadget", "--timeout", "0.01", "--json"
    )
    assert (ran.status, ran.json[0]["verdict"], ran.json[0]["table"]) == (3, "unknown", None)


def test_a_find_is_saved_with_its_certificate(run, tmp_path):
    asked = (
        "gadget",
        "find",
        "akari",
        "--port",
        "a=1,0",
        "--port",
        "b=1,2",
        "--unique",
        "--box",
        "3x3",
    )
    assert run(*asked, "--expect", "b = not a", "-o", tmp_path / "n.gadget").status == 0
    assert run("gadget", "check", tmp_path / "n.gadget").status == 0
    assert run("verify", tmp_path / "n.gadget.json").status == 0


def test_a_users_puzzle_is_solved_counted_checked_drawn_and_verified(run, tmp_path):
    own = EXAMPLES / "hitori.txt", "--kind", EXAMPLES / "hitori.py"
    (solved,) = run("solve", *own, "--json", "--certificate", tmp_path / "c.json", "--jobs", 1).json
    assert (solved["solutions"], solved["certified"]) == ("one", True)
    assert run("verify", tmp_path / "c.json", "--file", own[2]).status == 0
    assert run("count", *own, "--json", "--jobs", "1").json[0]["count"] == 1
    (tmp_path / "answer.txt").write_text(solved["ascii"])
    assert run("check", tmp_path / "answer.txt", *own[1:]).status == 0
    (tmp_path / "answer.txt").write_text("11\nanswer\n..")
    assert (
        "twice at 0,0: this number shows twice"
        in run("check", tmp_path / "answer.txt", *own[1:]).out
    )
    for thing in (
        own,
        [EXAMPLES / "akari" / "set.gadget"],
        [EXAMPLES / "tatamibari" / "wire.gadget"],
    ):
        assert run("draw", *thing, "-o", tmp_path / "picture.svg").status == 0


def test_a_rule_that_raises_is_the_users_slip(run, tmp_path):
    (tmp_path / "k.py").write_text(
        "from lemmata import GridKind\nK = GridKind('k', at_cell=lambda b, c: 1 / 0)"
    )
    (tmp_path / "b.txt").write_text("..")
    for command in ["gadget", "check", "--port", "a=0,0"], ["solve", "--jobs", "1"]:
        ran = run(*command, tmp_path / "b.txt", "--kind", tmp_path / "k.py")
        assert ran.status == 2 and "k.py, line 2: ZeroDivisionError" in ran.err


@pytest.mark.ci
def test_a_claim_ranges_over_boards():
    @claim("few-ways")
    def few_ways(board: Annotated[GridBoard, MINESWEEPER]) -> bool:
        """A board has at most three solutions."""
        return count(board) <= 3

    @claim("has-a-bulb")
    def has_a_bulb(board: Annotated[GridBoard, AKARI]) -> bool:
        """A solution has a bulb if the board has a white cell."""
        return all(
            len(bulbs) > 0 or "." not in board.clues.values() for bulbs in solutions(board, 2)
        )

    found = audit(few_ways, has_a_bulb, effort="quick", jobs=1)
    smallest = found["few-ways"].to_json()
    assert (found["few-ways"].verdict, found["has-a-bulb"].verdict) == ("refuted", "exhaustive")
    assert "[['.', '.']]" in str(smallest) or "[['.'], ['.']]" in str(smallest)


def test_reduce_draws_a_board_that_has_no_link(run, tmp_path):
    (tmp_path / "mine.py").write_text(
        "from lemmata import *\n"
        "KIND = GridKind('mine', at_cell=lambda board, cell: [])\n"
        "ROW = Reduction('row', SAT, lambda f: KIND.board('.' * f.variables))\n"
    )
    (tmp_path / "f.cnf").write_text("p cnf 3 0\n")
    assert run("reduce", tmp_path / "mine.py", tmp_path / "f.cnf").out.split() == ["..."]


def test_a_count_over_the_whole_board_is_named_on_the_border(tmp_path):
    kind = GridKind("two", overall=lambda board: Count(board.everywhere, 2, rule="total"))
    file = tmp_path / "row.gadget"
    file.write_text("lemmata fragment 1\nname: row\npuzzle: two\nport a: 0,0 0,1\n\n..\n")
    border = check_fragment(load_fragment(file, kind)).border
    assert border == ("the rule `total` also depends on the rest of the board",)


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ("border: rubbish\n", "line 5: this is no line of a report"),
        ("expect: a = -a + 1\n", "line 5: cannot read the formula"),
        ("111\n.1.\n\n", "a second fragment"),
    ],
)
def test_a_slip_in_a_fragments_file_refutes_nothing(run, tmp_path, more, cause):
    head = "lemmata fragment 1\nname: w\npuzzle: mines\nport a: 1,0\n"
    (tmp_path / "w.gadget").write_text(f"{head}{more}111\n.1.\n111\n")
    ran = run("gadget", "check", tmp_path / "w.gadget")
    assert (ran.status, cause in ran.err) == (2, True)


@pytest.mark.parametrize(
    ("loop", "status", "cause"),
    [("board[r, c] != '#': c += 1", 2, "beyond the board"), ("True: pass", 3, "time ran out")],
)
def test_a_rule_that_never_ends_does_not_hang_a_drawing(run, tmp_path, loop, status, cause):
    (kind := tmp_path / "mine.py").write_text(
        f"from lemmata import *\ndef rule(board, cell):\n  r, c = cell\n  while {loop}\n"
        "KIND = GridKind('mine', symbols='.#', marks='.*', at_cell=rule)\n"
    )
    (board := tmp_path / "board.txt").write_text("..\n")
    options = "--solve", "--timeout", 1 if status == 3 else 60, "-o", tmp_path / "a.svg"
    ran = run("draw", board, "--kind", kind, *options)
    assert (ran.status, cause in ran.err) == (status, True)


def test_the_search_lets_a_ray_pass_blanks_as_the_check_does(run, tmp_path):
    (kind := tmp_path / "eyes.py").write_text(
        "from lemmata import *\ndef rule(board, cell):\n  if board[cell] == 'e':\n"
        "    yield Count([board.ray(cell, Side.E, through='g')], 1)\n"
        "KIND = GridKind('eyes', symbols='.eg#', marks='.*', at_cell=rule)\n"
    )
    (start := tmp_path / "start.txt").write_text("e_.#\n")
    asked = "--start", start, "--port", "a=0,2", "--expect", "a", "--clues", "g"
    ran = run("gadget", "find", kind, *asked)
    assert (ran.status, "eg.#" in ran.out) == (0, True)
