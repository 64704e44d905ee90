"""A condition means the same by definition, to the solver, in certificates and to the sweep."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from lemmata import (
    ANY,
    BadInput,
    Board,
    Cell,
    Coverage,
    Description,
    LoopKind,
    Rejected,
    Side,
    Square,
    Violation,
    check,
    check_kind,
    count,
    count_by_sweep,
    no_crossing,
    quantities as q,
    read_board,
    segments_of,
    solutions,
    solve,
    write_board,
)
from lemmata.solving import completeness
from lemmata.solving.models import Models
from lemmata.solving.quick.bitboards import Unsuitable
from lemmata.solving.quick.loop import QuickLoop
from lemmata_checkers.certificates import check_complete
from lemmata_checkers.codec import dump, load
from lemmata_checkers.encoding import conditions
from lemmata_checkers.grid import Point, all_edges
from lemmata_checkers.measuring import Measurer, unmet
from lemmata_checkers.quantities import ENDLESS
from lemmata_spec.ascii import read_drawn_board
from random_conditions import is_x, random_condition
from small_boards import by_trusted_formula, enumerated


def by_definition(board, loop):
    return [Violation("condition", "it fails", (d.cell,)) for d in unmet(board, segments_of(loop))]


def kind_with(crossable=False, **hooks):
    rules = (by_definition,) if crossable else (no_crossing, by_definition)
    description = Description(crossable=lambda square: crossable, **hooks)
    return LoopKind("own", "Own", rules, description, grounds=".xy", walled=True)


def random_board(rng, crossable=0.3):
    condition, hook = random_condition(rng, rng.randint(0, 2)), rng.randrange(5)
    hooks = {"around_square": lambda square: [condition] * (square.ground == "y")}
    if hook < 2:
        hooks = {("around_wall", "in_region")[hook]: lambda _: [condition]}
    rows, cols = rng.choice([(2, 4), (4, 2), (3, 3), (3, 4), (4, 3)])
    squares = [[Square(rng.choice("......x")) for _ in range(cols)] for _ in range(rows)]
    for row in squares if rng.random() < 0.2 else ():
        row[:] = [Square("y")] * cols
    squares[rng.randrange(rows)][rng.randrange(cols)] = Square("y")
    walls = [pair for pair in all_edges(rows, cols) if rng.random() < 0.15]
    return Board(kind_with(rng.random() < crossable, **hooks), squares, walls)


@pytest.mark.parametrize(
    ("horizon", "boards"),
    [(8, 25), *(pytest.param(horizon, 200, marks=pytest.mark.ci) for horizon in (1, 3))],
)
def test_random_conditions_mean_the_same_to_all(monkeypatch, horizon, boards):
    monkeypatch.setattr(conditions, "HORIZON", horizon)
    rng, cuts, counts = random.Random(horizon), 0, set()
    for _ in range(boards):
        board = random_board(rng)
        expected = enumerated(board)
        assert count_by_sweep(board) == len(expected)
        for found in list(solutions(board)), by_trusted_formula(board):
            assert len(found) == len(expected) and set(found) == expected
        evidence = completeness(board.kind, board, found)
        check_complete(board.kind, board, found, evidence)
        cuts += sum(cut[0] < 0 for cut in evidence["lemmas"])
        counts.add(len(found))
    assert len(counts) > 5 and (cuts or horizon > 1)


@pytest.mark.parametrize("boards", [40, pytest.param(600, marks=pytest.mark.ci)])
def test_random_conditions_mean_the_same_to_the_quick_formula(boards):
    rng = random.Random(boards)
    while boards:
        board = random_board(rng, crossable=0)
        with suppress(Unsuitable):
            found, expected = (
                list(Models(board.kind, board, QuickLoop(board)).witnesses()),
                enumerated(board),
            )
            assert len(found) == len(expected) and set(found) == expected
            boards -= 1


DRAWN = """
+---+---+---+---+
| .***.***. | x |
+ * +   + * +   +
| .   . | .***x |
+ * +   +---+ * +
| .***.***.***x |
+---+---+---+---+
"""


@pytest.mark.parametrize(
    ("quantity", "cell", "value"),
    [
        (q.Arm(Side.E), (0, 0), 2),
        (q.Arm(Side.W), (2, 3), 3),
        (q.Arm(Side.N), (0, 0), 0),
        (q.Stretch(), (1, 2), 7),
        (q.Stretch(), (0, 0), 4),
        (q.Stretch(), (1, 3), 1),
        (q.Stretch(), (1, 1), 0),
        (q.Inside(), (1, 1), 1),
        (q.Inside(), (0, 2), 0),
        (q.At((-1, 0), q.ALWAYS), (0, 0), 0),
        (q.Along(Side.S, q.VISITED), (0, 1), 1),
        (q.Along(Side.E, q.UNVISITED.where(is_x)), (0, 0), 1),
        (q.InRegion(q.TURNS), (0, 0), 6),
        (q.STRAIGHT + 2, (0, 1), 3),
        (q.Arm(Side.E).equals(1, 2) & ~q.CROSSED, (0, 0), 1),
    ],
)
def test_each_quantity_has_the_value_that_its_docstring_says(quantity, cell, value):
    board, drawing = read_drawn_board(kind_with(), DRAWN)
    measurer = Measurer(board, lambda c, side: tuple(sorted((c, c.step(side)))) in drawing)
    assert measurer.value(quantity, Cell(*cell)) == value


def test_a_stretch_that_is_the_whole_loop_is_endless():
    kind = kind_with(around_square=lambda square: [q.Stretch() >= 1000])
    board, drawing = read_drawn_board(kind, ".-.\n| |\n.-.")
    assert (
        Measurer(board, lambda c, s: board.has(c.step(s))).value(q.Stretch(), Cell(0, 0)) == ENDLESS
    )
    assert list(solutions(board)) == [drawing] and count_by_sweep(board) == 1


def test_a_cut_is_refused_unless_its_segments_break_its_condition():
    kind = kind_with(around_square=lambda s: [q.Arm(Side.E) > q.Arm(Side.S)] * is_x(s))
    encoding = kind.encode(read_board(kind, "x..\n...\n..."))
    east, south = (encoding.conditions.segment(Cell(0, 0), side) for side in (Side.E, Side.S))
    further = encoding.conditions.segment(Cell(0, 1), Side.E)
    assert set(encoding.cut([-1, -east, -south])) == {-1, east, south}
    for cut in [-1, -east], [-1, east, -further, -south], [-2, -east, -south]:
        with pytest.raises(Rejected):
            encoding.cut(cut)


@pytest.mark.parametrize(
    ("hook", "cause"),
    [
        (lambda square: [q.Arm(Side.N) == 2], "write .equals"),
        (lambda square: [q.Arm(Side.N)], "compare it"),
        (lambda square: [q.VISITED or q.TURNS], "write &, | and ~"),
        (lambda square: [1 <= q.Arm(Side.N) <= 2], "write &, | and ~"),
        (lambda square: q.VISITED, "not iterable"),
        (lambda square: None, "not iterable"),
    ],
)
def test_a_slip_in_writing_a_condition_is_refused(hook, cause):
    with pytest.raises(BadInput) as refusal:
        solve(read_board(kind_with(around_square=hook), "..\n.."))
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("covers", "inside", "outside"),
    [
        (Coverage("of a sort", square=lambda s: s.ground != "y"), "x.\n..", "y.\n.."),
        (Coverage("of a sort", pair=lambda a, b, wall: not is_x(a) or a != b), "x.\n.x", "xx\n.."),
        (Coverage("of a sort", region=lambda squares: len(squares) < 4), "ab\nab", "aa\naa"),
    ],
)
def test_a_board_that_the_description_does_not_cover_is_refused(covers, inside, outside):
    kind = kind_with(covers=covers)
    assert count(read_board(kind, inside)) == 1
    for job in solve, count, count_by_sweep, kind.encode:
        with pytest.raises(BadInput, match="covers only the boards of a sort"):
            job(read_board(kind, outside))
    assert check(read_board(kind, outside), solve(read_board(kind, inside)).answer)


def test_the_self_test_looks_only_at_covered_boards():
    def avoids_y(board, loop):
        return [Violation("y", "it enters a y") for cell in loop if board[cell].ground == "y"]

    careless = replace(kind_with(), rules=(no_crossing, avoids_y))
    with pytest.raises(BadInput, match="differ"):
        check_kind(careless)
    covers = Coverage("with no y", square=lambda square: square.ground != "y")
    check_kind(replace(careless, description=Description(covers=covers)))


FENCES = LoopKind(
    "fences",
    "Fences",
    (no_crossing, by_definition),
    Description(around_square=lambda s: [q.SIDES_DRAWN.equals(*s.numbers)] if s.clue else []),
    numbered=".",
    clue_lengths=(1, 2),
    on_lines=True,
)


def test_a_loop_on_grid_lines_has_its_clues_in_the_faces():
    board = read_board(FENCES, "3 2,3 1")
    assert (board.shape, board.rows, board[0, 1]) == ((1, 3), 2, Square(".", (2, 3)))
    assert FENCES.describe(board) == "1x3 Fences puzzle"
    (answer,) = solutions(board)
    text = write_board(board, answer)
    assert text == "+-----+-----+     +\n| 3     2,3 | 1\n+-----+-----+     +\n"
    assert read_drawn_board(FENCES, text) == (board, answer)
    assert load(Board, dump(board), {"fences": FENCES}) == board
    (fault, _) = check(board, sorted(answer)[1:]).violations
    assert type(fault.places[0]) is Point


@pytest.mark.parametrize("square", [Square(".", 3), Square(".", (1, 2, 3)), Square(".", (-2,))])
def test_a_clue_of_the_wrong_form_is_refused(square):
    with pytest.raises(BadInput, match="no clue"):
        Board(FENCES, [[square, Square()], [Square(), Square()]])
    with pytest.raises(BadInput, match="no face"):
        Board(FENCES, [[Square(), Square(".", (ANY,))], [Square(), Square()]])
