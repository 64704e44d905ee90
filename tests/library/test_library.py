"""Each puzzle of the library: its statements agree, and it passes through every format."""

import random
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from itertools import product
from pathlib import Path
from xml.etree import ElementTree

import pytest
from library_boards import NAMES, fitted_board

from lemmata import (
    BadInput,
    Board,
    Cell,
    Square,
    check,
    check_kind,
    count_by_sweep,
    kind_named,
    picture,
    read_board,
    read_puzzle,
    solutions,
    solve,
    to_pzprv3,
    to_url,
    write_board,
)
from lemmata.formats import link
from lemmata.links import Bits, Link, Numbers
from lemmata.pictures.text import draw_puzzle
from lemmata.solving import completeness
from lemmata_checkers.certificates import check_complete
from lemmata_checkers.codec import dump, load
from lemmata_checkers.puzzles import KINDS, LIBRARY
from small_boards import by_trusted_formula, enumerated

SMALL = [(2, 2), (2, 4), (3, 3), (3, 4), (4, 3)]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    "boards",
    [4, pytest.param(20, marks=pytest.mark.ci), pytest.param(600, marks=pytest.mark.slow)],
)
def test_the_rules_the_solver_and_the_sweep_agree(name, boards):
    rng = random.Random(f"{name} {boards}")
    for i in range(boards):
        board = fitted_board(KINDS[name], rng, SMALL + [(4, 4)] * 2 * (i % 3 == 2))
        expected, found = enumerated(board), list(solutions(board))
        assert len(found) == count_by_sweep(board) == len(expected), write_board(board)
        assert set(found) == set(by_trusted_formula(board)) == expected, write_board(board)
        check_complete(board.kind, board, found, completeness(board.kind, board, found))


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    "boards", [pytest.param(4, marks=pytest.mark.ci), pytest.param(60, marks=pytest.mark.slow)]
)
def test_the_solvers_and_the_sweep_agree_on_boards_too_large_to_enumerate(name, boards):
    rng = random.Random(name)
    for _ in range(boards):
        board = fitted_board(KINDS[name], rng, [(3, 10), (5, 6), (6, 6), (8, 4)], 150)
        listed = {len(list(solutions(board, 30))), len(by_trusted_formula(board, 30))}
        assert listed == {min(count_by_sweep(board), 30)}, write_board(board)


@pytest.mark.ci
@pytest.mark.parametrize("name", NAMES)
def test_no_rule_can_be_left_out_unnoticed(name):
    kind = KINDS[name]
    for rule in kind.rules:
        rng, mutant = random.Random(0), replace(kind, rules=tuple(set(kind.rules) - {rule}))
        boards = (fitted_board(kind, rng, [*SMALL, (4, 4)], 12) for _ in range(400))
        differs = any(len(enumerated(replace(b, kind=mutant))) != count_by_sweep(b) for b in boards)
        # Two lines that cross in Moon or Sun, say, may break another rule on every small board.
        assert differs or "cross" in rule.__name__, rule.__name__


@pytest.mark.parametrize("name", NAMES)
def test_a_board_and_its_answer_are_read_back_from_every_format(name):
    rng, kind, links = random.Random(name), KINDS[name], 0
    for _ in range(6):
        board = fitted_board(kind, rng, SMALL, 10)
        answer = next(solutions(board), None)
        assert read_puzzle(write_board(board, answer), kind) == (board, answer)
        assert load(Board, dump(board)) == board
        assert draw_puzzle(board, answer, [Cell(0, 0)])
        assert ElementTree.fromstring(picture(board, answer).svg()) is not None
        if url := link(board):
            links += 1
            assert same(read_puzzle(url)[0], board)
            saved, drawn = read_puzzle(to_pzprv3(board, answer))
            assert same(saved, board) and drawn == (answer or frozenset())
    assert links


def same(a, b):
    """A region's number may move to its usual cell."""
    if not a.kind.description.numbered_regions:
        return a == b
    return (a.kind, a.walls, a.region_clues) == (b.kind, b.walls, b.region_clues)


@pytest.mark.parametrize("name", [name for name in NAMES if KINDS[name].description.turned])
def test_a_board_has_as_many_solutions_when_turned_or_mirrored(name):
    rng, rules = random.Random(name), KINDS[name].description
    for board in (fitted_board(KINDS[name], rng, SMALL) for _ in range(10)):
        turned = [map(rules.turned, row) for row in zip(*board.squares[::-1], strict=True)]
        mirrored = [map(rules.mirrored, row[::-1]) for row in board.squares]
        counts = {count_by_sweep(replace(board, squares=s)) for s in (turned, mirrored)}
        assert counts == {count_by_sweep(board)}


@pytest.mark.parametrize(
    ("url", "name"),
    [
        ("masyu/2/2/00", "mashu"),
        ("slitherlink/1/1/4", "slither"),
        ("yajilin/b/2/2/d", "yajilin"),
        ("yajirin/ob/2/2/d", "yajilin-outside"),
        ("koburin/mo/2/2/j", "koburin-diagonal-outside"),
        ("country/e/2/2/00g", "country-empty"),
        ("dotchi2/2/1/09", "dotchi2"),
        ("simpleloop/2/2", "simpleloop"),
    ],
)
def test_an_alias_or_a_flag_names_its_kind(url, name):
    assert read_puzzle(url)[0].kind is KINDS[name]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("mashu", "x.\n.."),
        ("slither", "5"),
        ("reflect", "L0 .\n. ."),
        ("balance", "o0 .\n. ."),
        ("yajilin", "^ .\n. ."),
        ("tapaloop", "9,1 .\n. ."),
    ],
)
def test_a_clue_that_a_link_would_lose_gets_no_link(name, text):
    with pytest.raises(BadInput, match="cannot hold"):
        to_url(read_board(KINDS[name], text))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("yajilin/2/2/1", "cut off"),
        ("yajilin/2/2/!c", "starts no clue"),
        ("yajilin/2/2/e", "run past the end"),
        ("yajilin/f/2/2/d", "no flag 'f'"),
        ("mashu/2/2/0r", "cannot be in the circles"),
        ("mashu/2/2/01", "circles run past the end"),
        ("balance/2/2/.i", "stands for no clue"),
        ("midloop/2/2/j9", "corner"),
        ("mukkonn/2/2/12.", "cut off"),
        ("pzprv3/mukkonn/1/1/1,2,3", "cannot be among the cells"),
        ("pzprv3/geradeweg/1/1/1,2", "cannot be among the cells"),
    ],
)
def test_a_damaged_link_or_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        read_puzzle(text)


@pytest.mark.parametrize(
    ("shading", "valid"), [("# . ./. . .", True), (". . ./. . .", False), ("# . ./. # .", False)]
)
def test_the_shading_of_a_file_must_be_the_cells_that_the_loop_misses(shading, valid):
    text = f"pzprv3/yajilin/2/3/. . ./0,- . ./{shading}/0 1/0 1/0 1 1"
    judged = check(*read_puzzle(text))
    assert [fault.rule for fault in judged.violations] == ["shading"] * (not valid)
    assert read_puzzle(to_pzprv3(*read_puzzle(text))) == read_puzzle(text)


def test_a_kind_of_ones_own_may_have_a_library_name_and_comes_first():
    own = replace(KINDS["waterwalk"], name="simpleloop", title="Mine", link=None)
    assert check_kind(own) is (KINDS | {own.name: own})["simpleloop"]
    assert kind_named("simpleloop") is kind_named("Simple Loop") is not own
    assert link(read_board(own, "..\n..")) is None
    with pytest.raises(BadInput, match="no `link`"):
        read_puzzle("simpleloop/2/2/", own)


def test_a_certificate_of_ones_own_kind_is_not_linked_to_the_library_puzzle(run, tmp_path):
    own, board, proof = (str(tmp_path / name) for name in ("own.py", "board.txt", "proof.json"))
    Path(own).write_text(
        "from lemmata import Description, LoopKind, no_crossing\n"
        "OWN = LoopKind('simpleloop', 'Mine', (no_crossing,), Description())\n"
    )
    Path(board).write_text("...\n...\n")
    assert (
        run("count", "--kind", own, board, "--certificate", proof, "--json").json[0]["count"] == 3
    )
    ran = run("verify", proof, "--file", own, "--json")
    assert (ran.status, ran.json[0]["url"]) == (0, None)
    assert run("verify", proof).status == 1


def test_a_kind_of_ones_own_may_declare_a_link():
    own = replace(KINDS["waterwalk"], name="mine", link=Link("mashu", (Numbers(), Bits("~"))))
    board = read_board(own, "2~\n.~")
    assert to_url(board) == "https://puzz.link/p?mashu/2/2/2ia"
    assert read_puzzle(to_url(board), own) == (board, None)
    with pytest.raises(BadInput, match="does not say what its pzprv3 files hold"):
        to_pzprv3(board, solve(board).answer)


@pytest.mark.parametrize(
    ("arguments", "loaded"),
    [
        (["--help"], []),
        (["check", "icewalk/2/2/0j"], []),
        (["check", "slither/1/1/4"], ["slither"]),
    ],
)
def test_a_command_loads_only_the_puzzle_that_it_needs(arguments, loaded):
    script = (
        "import atexit, runpy, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr));"
        "import os; os._exit = sys.exit; runpy.run_module('lemmata', run_name='__main__')"
    )
    ran = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, text=True)
    modules = ran.stderr.split()
    assert "lemmata.cli" in modules and "lemmata_checkers.encoding.loop" not in modules
    assert [name for name in LIBRARY if f"lemmata_checkers.puzzles.{name}" in modules] == loaded


@pytest.mark.parametrize(
    "name", [n for n in NAMES if "." in KINDS[n].numbered and not KINDS[n].clue_lengths]
)
def test_a_loop_that_is_all_one_stretch_meets_just_the_clues_that_its_rules_say(name):
    boards = []
    for number, blank in product(range(8), ([Square()] * 2, [Square()] * 3)):
        with suppress(BadInput):  # some puzzles have no such clue
            boards.append(Board(KINDS[name], [[Square(".", number), *blank[1:]], blank]))
    assert boards
    for board in boards:
        assert set(by_trusted_formula(board)) == enumerated(board), write_board(board)


@pytest.mark.parametrize("name", ["koburin", "koburin-diagonal"])
def test_a_koburin_clue_counts_alike_toward_every_corner(name):
    def solved(place):
        rows = [[Square(".", 1 if (r, c) == place else None) for c in range(5)] for r in range(5)]
        return count_by_sweep(Board(KINDS[name], rows))

    (total,) = set(map(solved, product((1, 3), repeat=2)))
    assert total > 0
