"""A grid puzzle's constraints on a board or a fragment say neither more nor less than its rules."""

import pytest

from lemmata import BadInput, Cell, Connected, Count, GridKind, Is, Marks, Side, Undecided
from lemmata_checkers.grids.agreement import compare
from lemmata_checkers.grids.fragment import Fragment, NamedPort
from lemmata_checkers.grids.meetings import Meetings
from lemmata_checkers.grids.sets import GadgetSet, Member
from lemmata_checkers.grids.text import read_grid, write_grid
from lemmata_checkers.grids.theorem import kept_and_obstacles
from lemmata_checkers.puzzles.cells.slant import SLANT_GRID

RIGHT = Cell(0, 1)


def on_edges(**rules):
    return GridKind("walls", symbols=".x", on="edges", **rules)


def covering_the_right_cell(kind, drawing):
    return Fragment(kind.board(drawing), (NamedPort("a", (RIGHT,), "covers"),), open=False)


def states(fragment):
    return sorted(fragment.state(values)[0][0] for values in fragment.local_solutions())


@pytest.mark.parametrize(("frame", "solutions"), [(False, 1), (True, 7)])
@pytest.mark.parametrize(
    "zeros", [lambda places: places.where(0), lambda places: [Is(place, 0) for place in places]]
)
def test_an_edge_of_the_outline_counts_as_a_zero_only_if_it_takes_a_value(zeros, frame, solutions):
    kind = on_edges(frame=frame, overall=lambda board: Count(zeros(board.everywhere), 1))
    assert len(list(kind.witnesses(kind.board("..")))) == solutions


def test_a_fragment_does_not_count_zeros_on_edges_that_the_board_may_lack():
    kind = on_edges(overall=lambda board: Count(board.everywhere.where(0), 0))
    (solution,) = kind.witnesses(kind.board(".."))
    fragment = Fragment(kind.board(".."))
    assert solution in map(fragment.marks, fragment.local_solutions())


def test_the_rule_at_an_optional_cell_reads_its_clue():
    def walled_in(board, cell):
        if board[cell] == "x":
            yield Count(board.sides(cell), 4)

    assert states(covering_the_right_cell(on_edges(at_cell=walled_in), ".x")) == [0]
    assert states(covering_the_right_cell(on_edges(at_cell=walled_in), "..")) == [0, 1, 1]


def test_an_answer_that_may_not_be_empty_needs_the_optional_cell_for_its_only_edge():
    kind = on_edges(at_cell=lambda board, cell: [], nonempty=True)
    assert states(covering_the_right_cell(kind, "..")) == [1]


@pytest.mark.parametrize(
    "rules",
    [
        {"at_cell": lambda board, cell: Count([board[cell.step(Side.E)] == "x"], 0)},
        {"at_cell": lambda board, cell: Count([board.has(cell.step(Side.E), None)], 1)},
        {"at_cell": lambda board, cell: Connected([], [0, 1])},
        {"overall": lambda board: Count(board.everywhere, 1)},
        {"overall": lambda board: Count([], len(board.cells))},
        {"overall": lambda board: board.acyclic(lambda cell: {})},
        {"overall": lambda board: board.pieces(lambda cell: [[cell]] * (board[cell] == "."))},
    ],
)
def test_optional_cells_are_refused_where_a_rule_would_be_left_out(rules):
    with pytest.raises(BadInput, match="depend on an optional cell"):
        covering_the_right_cell(on_edges(**rules), ".x")


def test_constraints_that_are_too_strict_only_on_larger_boards_are_caught():
    def overall(board):
        if len(board.cells) > 8:
            yield Count(board.everywhere, 0)

    with pytest.raises(BadInput, match="only the constraints reject"):
        compare(GridKind("strict", overall=overall, rules=[lambda board, marks: []]), boards=1)


@pytest.mark.parametrize(
    ("on", "frame", "text"),
    [
        ("points", True, "..\nanswer\n#..\n..#\n"),
        ("edges", False, ".~\n..\n..\nanswer\n+-+ +\n|.|.\n+ +-+\n|.|.|\n+-+ +\n|. .|\n+-+-+\n"),
    ],
)
def test_an_answer_on_points_or_edges_is_written_as_it_was_read(on, frame, text):
    kind = GridKind("any", on=on, frame=frame, at_cell=lambda board, cell: [])
    board, answer = read_grid(kind, text)
    assert len(answer) == 2 and write_grid(board, answer) == text


def test_what_one_slot_rules_out_passes_along_a_whole_row_of_slots():
    (wire,) = loose_ends().members
    options = [None, (wire, Marks()), (wire, Marks({Cell(1, 0): 1, Cell(1, 2): 1}))]
    meetings, off, either = Meetings(GadgetSet((wire,)), options, None), 0b010, 0b110
    row = {Cell(0, 0): either, Cell(0, 1): either, Cell(0, 2): off}
    assert meetings.narrowed(row, equal=True) == dict.fromkeys(row, off)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"name": ""}, "needs a name"),
        ({"numbers": [1]}, "are a range"),
        ({"on": "faces"}, "`on` is"),
        ({"symbols": ""}, "a blank symbol"),
        ({"symbols": ".~"}, "a blank symbol"),
        ({"numbers": range(-1, 2)}, "no number below 0"),
        ({"numbers": range(1, -2, -1)}, "no number below 0"),
        ({"marks": "."}, "one character for each value"),
        ({"marks": ".##"}, "one character for each value"),
        ({"marks": ". "}, "one character for each value"),
        ({"on": "edges", "values": lambda clue: [0]}, "can depend on a clue"),
        ({"at_cell": None}, "give `at_cell`"),
        ({"rules": lambda board, marks: []}, "a list of `rules`"),
    ],
)
def test_a_senseless_kind_is_refused_at_once(options, cause):
    with pytest.raises(TypeError, match=cause):
        GridKind(**{"name": "kind", "at_cell": lambda board, cell: []} | options)


@pytest.mark.parametrize("answer", [{(0, 0): 0.5}, [((0, 0), (0, 1))]])
def test_an_answer_gives_whole_numbers_to_places_of_the_right_sort(answer):
    with pytest.raises(TypeError, match="whole numbers to cells"):
        GridKind("kind", at_cell=lambda board, cell: []).as_witness(answer)


def loose_ends():
    """A gadget whose two ports take any values, since its puzzle has no rule."""
    kind = GridKind("free", symbols=".#", at_cell=lambda board, cell: [])
    ports = NamedPort("a", (Cell(1, 0),), flow="in"), NamedPort("b", (Cell(1, 2),), flow="out")
    table = {((a,), (b,)): 1 for a in (0, 1) for b in (0, 1)}
    return GadgetSet((Member(Fragment(kind.board("###\n.#.\n###"), ports), table),))


def test_a_set_is_not_proved_if_nothing_makes_facing_ports_equal():
    doubts = kept_and_obstacles(loose_ends())[1]
    assert {doubt.reason for doubt in doubts} == {"two facing ports may differ"}


def test_the_search_for_broken_rules_stops_when_time_runs_out():
    gadgets = loose_ends()
    meetings = Meetings(gadgets, [None, (gadgets.members[0], Marks())], deadline=-1)
    with pytest.raises(Undecided, match="time ran out"):
        list(meetings.breaches())


def test_a_slant_fragment_has_clues_up_to_four_and_a_cell_between_four_points():
    text = "..\n.4\nanswer\n/\n"
    assert write_grid(*read_grid(SLANT_GRID, text)) == text
    with pytest.raises(BadInput, match="'5' is no cell"):
        SLANT_GRID.board(".5")
