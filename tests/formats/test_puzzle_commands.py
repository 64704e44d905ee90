import io
import sys

import pytest

from answers import answer
from lemmata.checking import check
from lemmata.formats import read_puzzle, to_pzprv3, to_url
from lemmata_checkers.puzzles.slant import Slant

UNIQUE, MANY, NONE = "icewalk/3/3/103m3", "icewalk/3/2/00l", "remlen/3/2/0080/g"
ONE_WAY = "remlen/3/3/0gvg10/g3i"
OWN_KINDS = """
from lemmata import Description, LoopKind, no_crossing, unvisited

def broken(board, loop):
    return 1 / 0

def posts(board, loop):
    return unvisited([cell for cell in board.cells if board[cell].ground == "p"], loop, "post")

posts_visited = Description(must_visit=lambda square: square.ground == "p")
POSTS = LoopKind("posts", "Posts", (no_crossing, posts), posts_visited, ".p")
BROKEN = LoopKind("broken", "Broken", (broken,), Description())
"""


@pytest.fixture
def saved(tmp_path):
    def saved(text, name="puzzle.txt"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return saved


def drawn(url, moves):
    return to_pzprv3(read_puzzle(url)[0], answer(moves))


def test_check_draws_the_board_and_names_the_rule_its_place_and_a_link(run, saved):
    file = saved(drawn("icewalk/3/2/0045j", "0,0:RDLU"))
    ran = run("check", file)
    assert ran.status == 1
    assert ran.out.splitlines()[2:] == [
        "│ 4━━[5]  · │",
        "│ ┃   ┃     │",
        "│ ┗━━━┛   · │",
        "└───────────┘",
        "invalid",
        "  section-length at 0,1: the section through this 5 has length 4",
        "https://puzz.link/p?icewalk/3/2/0045j",
    ]


def test_check_gives_its_violations_as_json(run, saved):
    (line,) = run("check", "--json", saved(drawn("icewalk/3/2/00h.i", "0,0:RDLU"))).json
    fault = {"rule": "unvisited", "message": "the loop misses this clue", "places": [[0, 2]]}
    assert (line["valid"], line["violations"]) == (False, [fault])


def test_check_reads_standard_input_and_says_which_direction_works(run, monkeypatch):
    piped = drawn(ONE_WAY, "0,0:RRDDLLUU").replace("\n", "\r\n").encode("utf-8-sig")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(piped)))
    ran = run("check", "-")
    assert ran.status == 0
    assert "valid, going clockwise" in ran.out


def test_a_link_has_no_answer_and_so_is_not_valid(run):
    ran = run("check", "nothing/2/2/00")
    assert ran.status == 1
    assert "no answer drawn" in ran.out


def test_solve_decides_uniqueness_and_its_answers_are_valid(run):
    ran = run("solve", "--json", "--jobs", 1, "--seed", 7, UNIQUE, MANY, NONE, "3x2:0b1a3d2a")
    assert ran.status == 0
    assert [line["solutions"] for line in ran.json] == ["one", "many", "none", "one"]
    answers = [line["answer"] for line in ran.json]
    assert [x and check(*read_puzzle(x)).valid for x in answers] == [True, True, None, True]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bad_input_is_named_and_the_others_are_answered_in_order(run, jobs):
    ran = run("count", "--json", "--jobs", jobs, MANY, "missing.txt", UNIQUE[:-1], NONE)
    assert ran.status == 2
    assert [line["count"] for line in ran.json] == [3, None, None, 0]
    assert ["error" in line for line in ran.json] == [False, True, True, False]
    assert "missing.txt: no such file" in ran.err
    assert "icewalk/3/3/103m: the link is cut off" in ran.err


@pytest.mark.parametrize(
    ("command", "url", "established"),
    [
        ("solve", UNIQUE, "exactly 1 solution"),
        ("solve", NONE, "no solution"),
        ("solve", MANY, "at least 2 solutions"),
        ("count", "2x2:i", "exactly 15 solutions"),
    ],
)
def test_a_certificate_establishes_the_verdict(run, tmp_path, command, url, established):
    file = tmp_path / "evidence.json"
    assert run(command, url, "--json").json[0]["certified"] is False
    assert run(command, url, "--json", "--certificate", file).json[0]["certified"] is True
    assert established in run("verify", file).out


def test_a_count_too_large_to_list_says_that_it_is_uncertified(run, tmp_path):
    ran = run("count", "4x4:y", "--certificate", tmp_path / "evidence.json")
    assert ran.status == 0
    assert "32625 solutions\nuncertified" in ran.out
    assert "no certificate was written" in ran.err
    assert list(tmp_path.iterdir()) == []


def test_a_count_of_more_digits_than_python_prints_is_printed(run, monkeypatch):
    monkeypatch.setattr("lemmata.counting.count", lambda *_: 10**5000)
    assert f'"count": 1{"0" * 5000},' in run("count", "--json", MANY).out
    assert f"\n1{'0' * 5000} solutions" in run("count", MANY).out
    assert sys.get_int_max_str_digits() > 0


@pytest.mark.parametrize(
    ("command", "key", "value"), [("solve", "solutions", "unknown"), ("count", "count", None)]
)
def test_running_out_of_time_is_undecided(run, command, key, value):
    ran = run(command, "--json", "--timeout", 0.001, to_url(Slant(60, 60)))
    assert (ran.status, ran.json[0][key]) == (3, value)


def test_a_certificate_never_replaces_the_input_or_stands_for_several(run, saved):
    file = saved(UNIQUE)
    assert run("solve", file, "--certificate", file).status == 2
    assert run("solve", UNIQUE, MANY, "--certificate", file).status == 2
    assert run("solve", UNIQUE, "--certificate", file.parent / "missing" / "x").status == 2
    assert file.read_text() == UNIQUE


def test_a_kind_of_ones_own_is_solved_counted_and_checked(run, saved):
    kind, board = f"{saved(OWN_KINDS, 'kinds.py')}:POSTS", saved("p.p\n...")
    assert run("count", "--json", "--kind", kind, board).json[0]["count"] == 1
    (line,) = run("solve", "--json", "--kind", kind, board).json
    assert (line["ascii"], line["url"]) == ("p-.-p\n|   |\n.-.-.\n", None)
    assert run("check", "--kind", kind, saved(line["ascii"])).status == 0


def test_a_rule_that_crashes_is_bad_input_and_its_line_is_named(run, saved):
    ran = run("check", "--kind", f"{saved(OWN_KINDS, 'kinds.py')}:BROKEN", saved(".-.\n| |\n.-."))
    assert ran.status == 2
    assert "kinds.py, line 5: ZeroDivisionError" in ran.err


@pytest.mark.parametrize(
    ("url", "solutions"),
    [
        ("remlen/3/2/gs/21g", "none"),
        ("icewalk/5/5/0eee0-10zj", "one"),
        ("icewalk/3/2/4g4k", "one"),
        ("nothing/2/2/00", "one"),
    ],
)
def test_puzzles_that_other_solvers_got_wrong_are_decided(run, url, solutions):
    assert run("solve", "--json", url).json[0]["solutions"] == solutions
