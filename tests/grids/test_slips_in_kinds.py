"""A user's kind gives the right count however its arguments are written, or else is refused."""

from dataclasses import replace

import pytest

from lemmata import (
    All,
    AnyOf,
    Automaton,
    BadInput,
    Cell,
    Count,
    Description,
    GridKind,
    Is,
    LoopKind,
    Side,
    Some,
    Table,
    Violation,
    no_crossing,
)
from lemmata.fragments.finding import find_fragment
from lemmata.fragments.inputs import sketch
from lemmata.links import Link, Numbers
from lemmata.quantities import VISITED, At


def solutions(drawing, **options):
    kind = GridKind("kind", **{"symbols": ".x", "numbers": range(3)} | options)
    return len(list(kind.witnesses(kind.board(drawing))))


def at_numbers(make):
    return lambda board, cell: make(board, cell) if isinstance(board[cell], int) else []


def one_mark(board, marks):
    return [Violation("one", "there must be one mark")] * (len(marks) != 1)


def test_a_grid_kind_reads_an_iterator_once_and_keeps_it():
    assert solutions("...", rules=iter([one_mark])) == 3
    assert solutions(".", on="points", frame=True, rules=[one_mark], values=iter([0, 1])) == 4
    assert GridKind("k", rules=[one_mark], values=iter([0, 1])).values == (0, 1)
    with pytest.raises(TypeError, match="a list of `rules`"):
        GridKind("k", rules=iter([]))


@pytest.mark.parametrize("answer", [None, True, ["wrong"]])
def test_a_rule_that_gives_no_violations_is_refused(answer):
    with pytest.raises(BadInput, match=r"the rule <lambda> gave .* a Violation for each fault"):
        solutions(".", rules=[lambda board, marks: answer])


def test_a_loop_kind_and_its_description_keep_what_an_iterator_gave():
    kind = LoopKind("k", "K", iter([no_crossing]), Description(), clue_lengths=iter([2]))
    assert (kind.rules, kind.clue_lengths) == ((no_crossing,), (2,))
    automaton = Automaton(iter("aba"), lambda state, visit: "ab", iter("b"))
    assert (automaton.states, automaton.once) == (("a", "b"), {"b"})
    assert Automaton(("dry", "d"), automaton.step, once="dry").once == {"dry"}
    assert At(iter([0, 1]), VISITED) == At((0, 1), VISITED)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"grounds": iter(".#")}, "`grounds` cannot take a generator"),
        ({"numbered": iter(".")}, "`numbered` cannot take a generator"),
        ({"link": Link("k", iter([Numbers()]))}, "`link` cannot take a generator"),
        ({"rules": no_crossing}, "in brackets"),
    ],
)
def test_a_loop_kind_refuses_any_other_iterator(options, cause):
    with pytest.raises(TypeError, match=cause):
        replace(LoopKind("k", "K", (), Description()), **options)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"symbols": iter(".#")}, "`symbols` cannot take a generator"),
        ({"link": Link("k", iter([Numbers()]))}, "`link` cannot take a generator"),
        ({"symbols": ".-|", "turned": {"-": "I"}}, "'I', which is no clue"),
        ({"mirrored": {"<": "."}}, "'<', which is no clue"),
    ],
)
def test_a_grid_kind_refuses_what_it_would_ignore(options, cause):
    with pytest.raises(TypeError, match=cause):
        GridKind("k", rules=[one_mark], **options)


@pytest.mark.parametrize("through", [lambda: 0, lambda: [0], lambda: iter([0])])
def test_each_ray_passes_the_clues_that_it_is_given(through):
    def rule(board, cell):
        return Count(board.rays(cell, through()), 2) if board[cell] == 2 else []

    assert solutions(".020.", at_cell=rule) == 1


@pytest.mark.parametrize(
    ("rule", "count"),
    [
        (lambda zeros: Count([*zeros], 1), 3 * 4),
        (lambda zeros: AnyOf([All(zeros)]), 1),
        (lambda zeros: AnyOf([Some(zeros)]), 27 - 8),
    ],
)
def test_a_ray_that_is_unpacked_keeps_its_values(rule, count):
    at_cell = at_numbers(lambda board, cell: rule(board.ray(cell, Side.E).where(0)))
    assert solutions("1...", marks=".ab", at_cell=at_cell) == count
    assert solutions("...", marks=".ab", overall=lambda b: rule(b.everywhere.where(0))) == count


def test_the_search_for_a_gadget_unpacks_a_ray_with_its_values():
    rule = at_numbers(lambda board, cell: AnyOf([All(board.ray(cell, Side.E).where(0))]))
    kind = GridKind("k", symbols=".x", numbers=range(1), at_cell=rule)
    found = find_fragment(*sketch(kind, None, "_.x", ["a=0,1"], ["not a"])).found
    assert found.gadget.fragment.board[0, 0] == 0


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        (lambda b, c: AnyOf([Is(c, "#")]), "takes '#' for a value"),
        (lambda b, c: AnyOf([c], when=Is(c, (0, 1))), r"takes \(0, 1\) for a value"),
        (lambda b, c: Table([c], ["."]), r"takes '\.' for a value"),
        (lambda b, c: Count(b.ray(c, Side.E).where("#"), 0), "takes '#' for a value"),
        (lambda b, c: Count(b.everywhere.where([0, 1]), 0), "for a value"),
        (lambda b, c: b.connected("#"), "takes '#' for a value"),
        (lambda b, c: b.islands("."), "for a value"),
        (lambda b, c: b.connected(2), "can have the value 2"),
        (lambda b, c: AnyOf([b.has(c, "1")]), "the clue '1'"),
        (lambda b, c: AnyOf([b.has(c, "#")]), "the clue '#'"),
        (lambda b, c: AnyOf([b.has(c, [0, 1])]), r"the clue \[0, 1\]"),
        (lambda b, c: AnyOf([b.has(c, ".x")]), r"the clue '\.x'"),
        (lambda b, c: AnyOf(b.rays(c, through="X")), "the clue 'X'"),
        (lambda b, c: AnyOf([b[x] == 1 for x in b.everywhere.where(0)]), "not cells"),
        (lambda b, c: AnyOf(map(b.has, b.everywhere.where(0))), "not cells"),
        (lambda b, c: AnyOf([c in b.everywhere.where(0)]), "`in` cannot tell"),
    ],
)
def test_a_value_or_a_clue_that_no_board_has_is_refused(rule, cause):
    with pytest.raises(BadInput, match=cause):
        solutions("..", overall=lambda board: rule(board, Cell(0, 0)))


def test_a_number_is_no_clue_in_a_puzzle_that_has_none():
    with pytest.raises(BadInput, match="the clue 1"):
        solutions(".", numbers=range(0), at_cell=lambda board, cell: AnyOf([board.has(cell, 1)]))


def test_a_rule_may_ask_about_the_next_number_a_fixed_cell_or_a_place_off_the_board():
    def rule(board, cell):
        east = cell.step(Side.E)
        yield Count([Is(cell, 2), board.has(east, 3)], 0)
        yield AnyOf([Is(cell, 0), Is(east, 1), board.has(east, None)])

    assert solutions("..2.", at_cell=rule) == 2


def test_a_slip_is_status_2_and_one_line(run, tmp_path):
    (tmp_path / "board").write_text("...\n")
    (tmp_path / "k.py").write_text(
        "from lemmata import GridKind\nK = GridKind('k', overall=lambda b: b.connected('#'))\n"
    )
    ran = run("count", tmp_path / "board", "--kind", tmp_path / "k.py")
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
