"""Each rule catches a wrong drawing, and each point that the papers leave open is settled."""

from dataclasses import replace

import pytest

from answers import answer
from lemmata import REMEMBERED_LENGTH, Board, Square
from lemmata.checking import check
from lemmata.formats import read_puzzle
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import Cell, Point
from lemmata_checkers.measuring import unmet
from lemmata_checkers.puzzles import KINDS, PAPER_KINDS
from lemmata_checkers.puzzles.slant import Slant, diagonals
from lemmata_spec.ascii import read_board

SQUARE, OBLONG, LONG = "0,0:RDLU", "0,0:RRDLLU", "0,0:RRRDLLLU"
EIGHT = "0,0:RDDRULLU"


def faults(kind, rows, moves):
    board = read_board(KINDS[kind], rows.replace("/", "\n"))
    return [(v.rule, " ".join(map(str, v.places))) for v in board.violations(answer(moves))]


@pytest.mark.parametrize("kind", PAPER_KINDS)
@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("", [("no-line", "")]),
        ("0,0:RD", [("loose-end", "0,0"), ("loose-end", "1,1")]),
        (f"{OBLONG} 0,1:D", [("branch", "0,1"), ("branch", "1,1")]),
        (f"{SQUARE} 0,2:RDLU", [("several-loops", "0,2 0,3")]),
        ("0,3:RDLU", [("off-board", p) for p in ("0,3 0,4", "0,4 1,4", "1,3 1,4")]),
    ],
)
def test_every_loop_puzzle_wants_one_closed_loop_on_the_board(kind, moves, expected):
    assert faults(kind, "..../....", moves) == expected


@pytest.mark.parametrize("kind", PAPER_KINDS)
def test_no_loop_crosses_itself_on_plain_ground(kind):
    assert ("crossing", "1,1") in faults(kind, ".../.../...", EIGHT)


@pytest.mark.parametrize(
    ("kind", "rows", "right", "wrong", "expected"),
    [
        ("icewalk", ".~./...", OBLONG, SQUARE, [("turn-on-ice", "0,1")]),
        ("icewalk", "4../...", SQUARE, OBLONG, [("section-length", "0,0")]),
        ("icewalk", "6../...", OBLONG, SQUARE, [("section-length", "0,0")]),
        ("icewalk", "..?/...", OBLONG, SQUARE, [("unvisited", "0,2")]),
        ("waterwalk", ".~~/..~", SQUARE, OBLONG, [("long-swim", "0,1 0,2 1,2")]),
        ("waterwalk", "3~./...", SQUARE, OBLONG, [("section-length", "0,0")]),
        ("waterwalk", "..0/...", OBLONG, SQUARE, [("unvisited", "0,2")]),
        ("waterwalk", ".../.../full", OBLONG, SQUARE, [("unvisited", "0,2"), ("unvisited", "1,2")]),
        ("nothing", "aaa/aaa", OBLONG, SQUARE, [("partly-visited", "0,2 1,2")]),
        ("nothing", "aab/aac", OBLONG, SQUARE, [("unused-touch", "0,2 1,2")]),
        ("nothing", "abc/abc", SQUARE, OBLONG, [("entered-twice", "0,1 1,1")]),
        ("remlen", "..#/..#", SQUARE, OBLONG, [("shaded", "0,2"), ("shaded", "1,2")]),
        ("remlen", ".../...", OBLONG, SQUARE, [("unvisited", "0,2"), ("unvisited", "1,2")]),
    ],
)
def test_each_rule_tells_a_right_drawing_from_a_wrong_one(kind, rows, right, wrong, expected):
    assert faults(kind, rows, right) == []
    assert faults(kind, rows, wrong) == expected


def test_only_ice_may_be_crossed():
    assert faults("icewalk", ".../.~./...", EIGHT) == []
    assert faults("waterwalk", ".../.~./...", EIGHT) == [("crossing", "1,1")]


def test_a_remembered_length_is_that_of_the_next_visit():
    assert faults("remlen", "abb/abb/a=4", OBLONG) == []
    assert faults("remlen", "abb/abb/a=2", OBLONG) == [("remembered-length", "0,1 0,2 1,2 1,1")]


@pytest.mark.parametrize(
    ("rows", "ways"),
    [
        ("abb\nacd\na=2", ("clockwise",)),
        ("abb\nacd\na=1", ("anticlockwise",)),
        ("abb\nabb\na=4", ("clockwise", "anticlockwise")),
        ("abb\nacd\na=3", ()),
    ],
)
def test_remembered_length_says_which_direction_works(rows, ways):
    judged = check(read_board(KINDS["remlen"], rows), answer(OBLONG))
    assert (judged.directions, bool(judged)) == (ways, bool(ways))


@pytest.mark.parametrize(
    ("clues", "drawn", "expected"),
    [
        ({(1, 1): 4}, "12/21", []),
        ({(1, 1): 3}, "12/21", [("clue", (Point(1, 1),))]),
        ({(0, 0): 0}, "12/21", [("clue", (Point(0, 0),))]),
        ({(1, 1): 0}, "21/12", [("cycle", (Cell(1, 1),))]),
        ({}, "12/2.", [("empty-cell", (Cell(1, 1),))]),
    ],
)
def test_each_rule_of_slant_names_its_place(clues, drawn, expected):
    found = Slant(2, 2, clues).violations(answer(drawn))
    assert [(fault.rule, fault.places) for fault in found] == expected


def test_slant_wants_one_diagonal_in_each_cell_and_none_elsewhere():
    both = frozenset(diagonals(Cell(0, 0)))
    assert [fault.rule for fault in Slant(1, 1).violations(both)] == ["two-diagonals"]
    assert [fault.rule for fault in Slant(1, 1).violations(answer("11"))] == ["off-board"]


# What is settled, a puzzle, an answer, and the rule that it breaks.
SETTLED = [
    ("Slant's ? demands nothing", "gokigen/1/1/.i", "2", None),
    ("there is one loop", "nothing/4/2/900", f"{SQUARE} 0,2:RDLU", "several-loops"),
    ("a ? leaves the length free", "icewalk/3/2/00.k", SQUARE, None),
    ("a ? must be visited", "icewalk/3/2/00h.i", SQUARE, "unvisited"),
    ("a blank board needs a line", "waterwalk/2/2/0j", "", "no-line"),
    ("blank Ice Walk needs a line", "icewalk/2/2/0j", "", "no-line"),
    ("a dry loop is one section", "icewalk/3/2/4g4k", SQUARE, None),
    ("a dry loop has its length", "icewalk/3/2/4g5k", SQUARE, "section-length"),
    ("sections follow the line", "waterwalk/3/2/902g2i", OBLONG, None),
    ("every clue of a section counts", "waterwalk/3/2/805g4i", OBLONG, "section-length"),
    ("a 0 acts as ?", "waterwalk/3/2/000k", SQUARE, None),
    ("a blank cell may be missed", "icewalk/3/2/4gl", SQUARE, None),
    ("the flag f wants every cell", "icewalk/f/3/2/4gl", SQUARE, "unvisited"),
    ("a loop may turn on water", "waterwalk/2/2/oh2g", SQUARE, None),
    ("water counts round corners", "waterwalk/2/2/si1", SQUARE, "long-swim"),
    ("no loop is all ice", "icewalk/2/2/uj", SQUARE, "turn-on-ice"),
    ("a loop may cross itself on ice", "icewalk/3/3/103m3", EIGHT, None),
    ("crossing loops stay two", "icewalk/4/4/0900v", "0,0:RRDDLLUU 1,1:RRDDLLUU", "several-loops"),
    ("one pass over ice is a visit", "icewalk/f/3/2/90l", OBLONG, None),
    ("a clue may have two digits", "icewalk/5/5/0eee0-10zj", "0,0:RRRRDDDDLLLLUUUU", None),
    ("one region needs a line too", "nothing/2/2/00", "", "no-line"),
    ("two regions need a line", "nothing/2/2/o0", "", "no-line"),
    ("a path through every cell is no loop", "nothing/3/2/00", "0,0:RRDLL", "loose-end"),
    ("a loop may stay in one region", "nothing/3/2/a0", SQUARE, None),
    ("and must then fill it", "nothing/3/2/00", SQUARE, "partly-visited"),
    ("a region has two crossings", "nothing/3/2/u0", OBLONG, "entered-twice"),
    ("an inner wall counts twice", "nothing/4/2/kg0", LONG, "entered-twice"),
    ("an inner wall may be the only crossing", "nothing/3/2/g0", OBLONG, None),
    ("a region is not its own neighbour", "nothing/4/2/d00", SQUARE, None),
    ("unused regions may share a corner", "nothing/4/4/770aqg", "0,0:RRDRDDLLULUU", None),
    ("either direction will do", "remlen/3/2/gs/2h", OBLONG, None),
    ("all clues share one direction", "remlen/3/2/gs/21g", OBLONG, "remembered-length"),
    ("only the next visit counts", "remlen/3/2/u0/1h", OBLONG, None),
    ("every exit counts", "remlen/4/2/r00/g2g", LONG, "remembered-length"),
    ("a region never left demands nothing", "remlen/2/2/00/3", SQUARE, None),
    ("an inner wall ends a visit", "remlen/4/2/q00/1g", LONG, None),
    ("a visit does not run over an inner wall", "remlen/4/2/q00/6g", LONG, "remembered-length"),
    ("a lone crossing demands nothing", "remlen/3/2/g0/3", OBLONG, None),
    ("shaded cells are barred", "remlen/3/2/0080/g", OBLONG, "shaded"),
    ("a shaded corner is barred", "remlen/2/2/00g/g", SQUARE, "shaded"),
    ("shading cuts regions", "remlen/3/3/0gvg10/g3i", "0,0:RRDDLLUU", None),
    ("a ? matches no length", "remlen/3/2/gs/.h", OBLONG, "remembered-length"),
    ("a 0 matches no length", "remlen/3/2/gs/0h", OBLONG, "remembered-length"),
    ("a board all shaded has no solution", "remlen/2/2/00u//", "", "no-line"),
    ("blank Remembered Length needs a line", "remlen/2/2/00/g", "", "no-line"),
]


@pytest.mark.parametrize(
    ("url", "moves", "rule"), [x[1:] for x in SETTLED], ids=[x[0] for x in SETTLED]
)
def test_what_the_papers_leave_open_is_settled(url, moves, rule):
    broken = {fault.rule for fault in read_puzzle(url)[0].violations(answer(moves))}
    assert broken == ({rule} if rule else set())


def test_no_clue_stands_on_ice():
    with pytest.raises(BadInput, match="no clue such as '~1'"):
        read_board(KINDS["icewalk"], ". ~1 .\n. . .")


def test_a_clue_that_would_number_no_region_is_refused():
    kind = replace(REMEMBERED_LENGTH, numbered=".#")
    with pytest.raises(BadInput, match="the clue at 0,1 lies in no region"):
        Board(kind, [[Square(), Square("#", 2)]])


@pytest.mark.parametrize(
    ("url", "square"),
    [
        ("tapaloop/1/1/aa", Square(".", (1, 2))),
        ("tapaloop/1/1/+2u", Square(".", (1, 2, 3))),
        ("tapaloop/1/1/-8f", Square(".", (1, 1, 2, 3))),
        ("yajilin/1/1/+", Square("#")),
    ],
)
def test_the_rarer_words_of_a_link_mean_what_they_do_on_puzz_link(url, square):
    assert read_puzzle(url)[0][0, 0] == square


@pytest.mark.parametrize(
    ("name", "counted"),
    [("koburin", ".#. #.# .#."), ("koburin-diagonal", "### #.# ###")],
)
def test_a_koburin_clue_counts_just_the_cells_next_to_it(name, counted):
    board = read_board(KINDS[name], ".....\n.....\n..0..\n.....\n.....")
    counts_shading = board.kind.rules[-1]

    def counts(shaded):
        return any(counts_shading(board, tuple(cell for cell in board.cells if cell != shaded)))

    rows = enumerate(counted.split(), 1)
    drawn = [(r, c) for r, row in rows for c, mark in enumerate(row, 1) if mark == "#"]
    assert list(filter(counts, board.cells)) == drawn


@pytest.mark.parametrize(("clue", "met"), [("?", True), ("8", True), ("7", False), ("9", False)])
def test_a_tapa_like_visit_may_take_all_eight_cells_and_no_more(clue, met):
    board = read_board(KINDS["tapaloop"], f"...\n...\n.{clue}.\n...")
    loop = answer("0,0:RDRDDLLUUU")
    assert (not board.violations(loop), not list(unmet(board, loop))) == (met, met)


def test_a_dot_that_the_loop_misses_is_reported_once():
    assert faults("midloop", "..@/...", SQUARE) == [("unvisited", "0,2")]
