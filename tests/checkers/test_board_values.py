"""Boards and graphs are frozen values, and refuse what is not one."""

from dataclasses import FrozenInstanceError, replace

import pytest

from answers import answer
from lemmata_checkers.board import Board
from lemmata_checkers.codec import load
from lemmata_checkers.description import (
    ANY,
    Automaton,
    Description,
    RegionRules,
    Square,
    everywhere,
    nowhere,
)
from lemmata_checkers.errors import BadInput
from lemmata_checkers.graphs import DirectedGraph
from lemmata_checkers.grid import Cell, Point, components
from lemmata_checkers.loops import cut
from lemmata_checkers.puzzles import ALL_OR_NOTHING, ICE_WALK, REMEMBERED_LENGTH
from lemmata_checkers.puzzles.slant import Slant, diagonals, touching
from lemmata_spec.ascii import read_board

BLANK = Square()


@pytest.mark.parametrize(
    ("kind", "squares", "walls", "cause"),
    [
        (ICE_WALK, [], [], "not 0x0"),
        (ICE_WALK, [[]], [], "not 1x0"),
        (ICE_WALK, [[BLANK], [BLANK, BLANK]], [], "equally long"),
        (ICE_WALK, [[Square("#")]], [], "no ground '#'"),
        (ICE_WALK, [[Square("~", 1)]], [], "no clue 1 on the ground '~'"),
        (ICE_WALK, [[Square(".", ANY - 1)]], [], "no clue -2"),
        (ICE_WALK, [[BLANK, BLANK]], [((0, 0), (0, 1))], "has no walls"),
        (ALL_OR_NOTHING, [[BLANK, BLANK]], [((0, 1), (0, 2))], "two adjacent cells"),
        (REMEMBERED_LENGTH, [[Square(".", 1), Square(".", 2)]], [], "two different clues"),
    ],
)
def test_what_is_no_board_is_refused(kind, squares, walls, cause):
    with pytest.raises(BadInput, match=cause):
        Board(kind, squares, walls)


@pytest.mark.parametrize(
    ("rows", "cols", "clues", "cause"),
    [
        (0, 5, {}, "not 0x1"),
        (5, 0, {}, "not 1x0"),
        (1, 1, {(0, 2): 1}, "not on a 1x1 board"),
        (1, 1, {(2, 0): 1}, "not on a 1x1 board"),
        (1, 1, {(0, 0): 5}, "clues are 0 to 4"),
    ],
)
def test_what_is_no_slant_board_is_refused(rows, cols, clues, cause):
    with pytest.raises(BadInput, match=cause):
        Slant(rows, cols, clues)


def test_a_slant_board_too_large_to_draw_on_refuses_to_be_walked():
    vast = Slant(2001, 2000)
    for walk in (lambda: vast.cells, lambda: vast.violations(frozenset())):
        with pytest.raises(BadInput, match="over the limit"):
            walk()


def test_values_are_equal_however_they_were_written():
    typed = Board(ALL_OR_NOTHING, [[BLANK, BLANK]], [[[0, 1], [0, 0]]])
    assert {typed} == {read_board(ALL_OR_NOTHING, "ab")}
    arc = (Cell(0, 1), Cell(0, 0))
    assert {DirectedGraph(1, 2, [[[0, 1], [0, 0]]])} == {DirectedGraph(1, 2, frozenset([arc]))}


def test_a_kind_is_equal_only_to_itself():
    assert replace(ICE_WALK) != ICE_WALK
    assert repr(ICE_WALK) == "<Ice Walk>"


@pytest.mark.parametrize(
    ("value", "field"),
    [
        (ICE_WALK, "name"),
        (Slant(1, 1), "rows"),
        (Board(ICE_WALK, [[BLANK]]), "full"),
        (Automaton((), lambda state, visit: ()), "once"),
        (Description(), "barred"),
        (RegionRules(), "unused_apart"),
    ],
)
def test_a_value_cannot_be_changed(value, field):
    with pytest.raises(FrozenInstanceError):
        setattr(value, field, None)


def test_a_question_mark_is_stored_as_minus_one():
    """Certificates hold this number."""
    assert read_board(ICE_WALK, "?")[0, 0].clue == -1


def test_a_tuple_of_one_item_is_read_as_one_item():
    assert load(tuple[int], [1]) == (1,)


def test_neighbours_stay_on_the_board():
    board = Board(ICE_WALK, [[BLANK] * 2] * 2)
    assert board.neighbours(Cell(0, 0)) == board.neighbours(Cell(1, 1)) == [(0, 1), (1, 0)]
    assert Slant(1, 1).cells_at(Point(1, 1)) == Slant(1, 1).cells_at(Point(0, 0)) == [(0, 0)]


def test_a_corner_is_touched_by_the_diagonal_that_ends_there():
    falling, rising = diagonals(Cell(0, 0))
    assert (touching(Cell(0, 0), Point(1, 1)), touching(Cell(0, 0), Point(1, 0))) == (
        falling,
        rising,
    )


def test_an_arc_leads_one_way_only():
    graph = DirectedGraph(1, 2, [((0, 1), (0, 0))])
    assert graph.leads(Cell(0, 1), Cell(0, 0)) and not graph.leads(Cell(0, 0), Cell(0, 1))


def test_a_node_given_twice_has_one_component():
    assert list(components([1, 1], lambda _: [])) == [{1}]


def test_a_loop_is_cut_into_pieces_that_cover_it():
    assert cut((1, 2, 3, 4), [True, False, True, False]) == [(1, 2), (3, 4)]


def test_the_stock_tests_of_a_square_say_what_their_names_do():
    assert everywhere(BLANK) and not nowhere(BLANK)


def test_regions_that_touch_along_several_walls_are_reported_once():
    board = read_board(ALL_OR_NOTHING, "aabc\naabc")
    assert [fault.rule for fault in board.violations(answer("0,0:RDLU"))] == ["unused-touch"]


def test_a_wrong_length_names_the_number_that_was_due():
    board = read_board(REMEMBERED_LENGTH, "abb\nabb\na=3")
    (fault,) = board.violations(answer("0,0:RRDLLU"))
    assert fault.message == "this visit has length 4, after a region numbered 3"
