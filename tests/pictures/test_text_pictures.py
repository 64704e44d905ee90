from dataclasses import replace

from answers import answer
from lemmata.formats import read_graph, read_puzzle
from lemmata.pictures.text import draw_graph, draw_puzzle, side_by_side
from lemmata_checkers.grid import Cell, Point
from lemmata_checkers.puzzles import KINDS
from lemmata_spec.ascii import read_board


def test_a_loop_is_drawn_through_walls_with_its_marks():
    board = read_puzzle("remlen/3/3/0gvg10/g3i")[0]
    assert draw_puzzle(board, answer("0,0:RRDDLLUU"), [Cell(1, 0)]).splitlines() == [
        "┌───────────┐",
        "│ ┏━━━━━━━┓ │",
        "├─╂───────╂─┤",
        "│[3]  #   ┃ │",
        "├─╂─────┬─╂─┤",
        "│ ┗━━━━━┿━┛ │",
        "└───────┴───┘",
    ]


def test_slant_tells_a_marked_point_from_a_marked_cell():
    board = read_puzzle("2x2:0c4d")[0]
    assert draw_puzzle(board, answer("12/2."), [Point(0, 0), Cell(1, 1)]).splitlines() == [
        "[0]  ·   ·",
        "   ╲   ╱",
        " ·   4   ·",
        "   ╱  [ ]",
        " ·   ·   ·",
    ]


def test_a_kind_of_ones_own_shows_its_grounds_and_wide_clues():
    pearls = replace(KINDS["icewalk"], grounds=".w", numbered=".w")
    assert draw_puzzle(read_board(pearls, "w w12 .\n7 . ?")).splitlines() == [
        "┌───────────┐",
        "│ w  w12  · │",
        "│ 7   ·   ? │",
        "└───────────┘",
    ]


def test_a_cycle_is_thick_and_is_dashed_where_the_graph_has_no_edge():
    graphs = map(read_graph, ["o-o-o\n|   |\no-o-o", "o>o\n^ v\no<o", "oo.\nooo"])
    pictures = [draw_graph(graph, answer("0,0:RDLU")) for graph in graphs]
    assert side_by_side(*pictures).splitlines() == [
        "o━━━o---o    o━>━o    o━━━o   .",
        "┃   ╏   |    ▲   ▼    ┃   ┃",
        "o━━━o---o    o━<━o    o━━━o---o",
    ]


def test_what_is_off_the_board_is_left_out():
    board, line = read_puzzle("icewalk/2/2/0j")[0], answer("0,0:R")
    stray = line | answer("0,1:R 0,0:U") | {(Cell(0, 0), Cell(1, 1))}
    assert draw_puzzle(board, stray, [Cell(-1, 0), Cell(9, 9)]) == draw_puzzle(board, line)
