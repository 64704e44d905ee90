"""If a user's plain rules and constraints differ on the job in hand, that is refused."""

from itertools import product

import pytest

import lemmata
from lemmata import BadInput, Count, GridKind, Problem, Variables, Violation
from lemmata.kinds import rests_on
from lemmata.kinds.constraints import compare_instance


def kind_with(ruled_run=None, stated_run=None, misread=None):
    """Numbers count marks round them. Either statement may also forbid a long run in a row."""

    def rules(board, marks):
        for cell in board.cells:
            row = [(cell.row, cell.col + i) for i in range(ruled_run or 0)]
            if row and all(marks[x] for x in row):
                yield Violation("run", "the run is too long", (cell,))
            if board[cell] != "." and sum(marks[x] for x in board.ring(cell)) != board[cell]:
                yield Violation("clue", "the number is wrong", (cell,))

    def at_cell(board, cell):
        if stated_run:
            row = [(cell.row, cell.col + i) for i in range(stated_run)]
            yield Count(row, at_most=stated_run - 1, rule="run")
        if board[cell] != ".":
            yield Count(board.ring(cell), board[cell] - (board[cell] == misread), rule="clue")

    return GridKind("mine", numbers=range(9), at_cell=at_cell, rules=[rules])


ROW = "......."
FIELD = "\n".join(["." * 9] * 3 + ["....7...."] + ["." * 9] * 2)
SLIPS = {
    "a rule that the constraints lack": {"ruled_run": 6},
    "a constraint that the rules lack": {"stated_run": 6},
    "a bound one too low": {"ruled_run": 7, "stated_run": 6},
    "a bound one too high": {"ruled_run": 6, "stated_run": 7},
}


@pytest.mark.parametrize("drawing", [ROW, FIELD], ids=["listed", "searched"])
@pytest.mark.parametrize("slip", SLIPS)
def test_a_count_is_refused_where_the_statements_differ(slip, drawing):
    kind = kind_with(**SLIPS[slip])
    assert kind.agrees
    with pytest.raises(BadInput, match=r"disagree|allows what its rules forbid"):
        lemmata.count(kind.board(drawing))


def test_a_clue_that_no_small_board_holds_is_compared_where_it_occurs():
    kind = kind_with(misread=7)
    assert kind.agrees
    with pytest.raises(BadInput, match=r"disagree|allows what its rules forbid"):
        lemmata.count(kind.board(FIELD))


def test_a_solvable_board_is_not_certified_to_have_no_solution():
    board = kind_with(stated_run=6).board("......\n466664\n......")
    assert not board.violations([(r, c) for r in (0, 2) for c in range(6)])
    for ask in lemmata.solve, lambda board: lemmata.certify(board, []):
        with pytest.raises(BadInput, match="only the constraints reject"):
            ask(board)


def test_statements_that_agree_pass_and_say_whether_every_answer_was_tried():
    kind = kind_with(ruled_run=6, stated_run=6)
    small, large = kind.board(ROW), kind.board(FIELD)
    assert (lemmata.count(small), rests_on(small)) == (125, [])
    assert lemmata.count(large) > 0 and "not proved" in rests_on(large)[0]


@pytest.mark.parametrize("slip", list(SLIPS)[:2])
def test_a_fragment_is_refused_where_the_statements_differ(slip, tmp_path):
    file = tmp_path / "row.gadget"
    file.write_text("lemmata fragment 1\nname: row\npuzzle: mine\nport a: 0,0 0,5\n\n......\n")
    with pytest.raises(BadInput, match="disagree"):
        lemmata.check_fragment(lemmata.load_fragment(file, kind_with(**SLIPS[slip])))


def test_a_problem_with_no_candidates_is_compared_on_a_large_instance():
    def constraints(n):
        yield Variables(range(n))
        yield Count([0, 1], at_most=1)

    problem = Problem("p", int, constraints=constraints, valid=lambda *_: True)
    assert problem.encode(40)
    with pytest.raises(BadInput, match="disagree"):
        compare_instance(problem, 40, None)


def test_a_late_candidate_that_only_the_constraints_reject_refutes_no_reduction():
    def constraints(n):
        yield Variables(range(n))
        yield Count(range(n), at_least=n + 1)  # the slip: it should be n

    def candidates(n):
        return product((0, 1), repeat=n)

    ones = Problem(
        "ones",
        int,
        constraints=constraints,
        candidates=candidates,
        valid=lambda n, w: all(w[i] for i in range(n)),
    )
    yes = Problem("yes", bool, candidates=lambda _: [0], valid=lambda *_: True)
    right = lemmata.Reduction("right", yes, lambda _: 15, "solvability", target=ones)
    result = lemmata.fuzz(right, effort="quick", jobs=1)
    assert (result.verdict, "disagree" in result.error) == ("unknown", True)
