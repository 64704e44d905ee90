"""A grid puzzle's constraints on a board or a fragment say neither more nor less than its rules."""

import pytest

from lemmata import BadInput, Cell, Connected, Count, GridKind, Is, Side
from lemmata_checkers.grids.fragment import Fragment, NamedPort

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
