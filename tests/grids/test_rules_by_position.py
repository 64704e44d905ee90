"""Rules that depend on where a cell is are refused, and a verdict says that it assumes none do."""

import pytest

from lemmata import (
    Acyclic,
    AnyOf,
    BadInput,
    Cell,
    Count,
    GridKind,
    Is,
    Not,
    Side,
    Sum,
    Table,
    check_fragment,
    check_set,
)
from lemmata.fragments.inputs import from_board
from lemmata_checkers.grids.sets import GadgetSet, Member

SENTENCE = "This takes the rules of k to be the same all over a board."


def checked(rule, drawing="..", **options):
    kind = GridKind("k", symbols=".x", at_cell=rule, **options)
    return check_fragment(from_board(kind.board(drawing), ["a=0,0"], []))


def odd(cell):
    return sum(cell) % 2


@pytest.mark.parametrize(
    "rule",
    [
        lambda b, c: Table([c], [(odd(c),)]),
        lambda b, c: Table([c], lambda x: x == odd(c)),
        lambda b, c: AnyOf([Not(c) if odd(c) else c]),
        lambda b, c: AnyOf([Is(c, odd(c))]),
        lambda b, c: Sum({c: 1 + odd(c)}, at_most=1),
        lambda b, c: AnyOf([c], when=bool(odd(c))),
        lambda b, c: AnyOf([c, b.has(c.step(Side.N), ".x"[odd(c)])]),
        lambda b, c: Count(b.ray(c, Side.N).where(odd(c)), 1),
        lambda b, c: Acyclic([(0, 1, c), (0, 1, c)], directed=bool(odd(c))),
        lambda b, c: [AnyOf([c])] * (c.col >= 15),
        lambda b, c: [AnyOf([c])] * (c.row > 1000),
        lambda b, c: [AnyOf([c])] * (c.row % 9 == 8),
        lambda b, c: [AnyOf([c])] * (c.col == 20),
    ],
)
def test_any_change_of_a_constraint_with_its_place_is_refused(rule):
    with pytest.raises(BadInput, match="depend on where a cell is"):
        checked(rule)


@pytest.mark.parametrize(
    "rule",
    [
        lambda b, c: Count(set(b.ring(c)), at_most=7, rule=f"ring of {c}"),
        lambda b, c: Table(set(b.around(c)), lambda *values: sum(values) < 4),
        lambda b, c: Acyclic({(str(c), str(x)): x for x in set(b.around(c))}),
    ],
)
def test_the_order_of_a_set_of_cells_and_a_name_may_change_with_the_place(rule):
    assert checked(rule).verdict == "proved"


def test_a_rule_that_shows_only_where_gadgets_meet_is_tested_in_the_layouts():
    def rule(board, cell):
        if board[cell.step(Side.E)] == "." and cell.col >= 15:
            yield AnyOf([cell])

    kind = GridKind("k", at_cell=rule)
    fragment = from_board(kind.board("."), [], []).fragment
    with pytest.raises(BadInput, match="depend on where a cell is"):
        check_set(GadgetSet((Member(fragment, {(): 2}),)))


def test_a_rule_that_the_moves_miss_is_taken_on_trust():
    result = checked(lambda board, cell: [AnyOf([cell])] * (cell == Cell(50, 7)))
    assert (result.verdict, result.rests_on) == ("proved", (SENTENCE,))


@pytest.mark.parametrize("name", ["one.gadget", "set.gadget"])
def test_the_terminal_the_json_and_the_page_say_what_verify_says(run, tmp_path, name):
    files = {
        "k.py": "from lemmata import *\nK = GridKind('k', at_cell=lambda b, c: AnyOf([c]))\n",
        "one.gadget": "lemmata fragment 1\nname: one\npuzzle: k\nexpect: true\n\n.\n",
        "set.gadget": "lemmata set 1\nsymmetries: none\ngadget: one.gadget\n",
    }
    for file, text in files.items():
        (tmp_path / file).write_text(text)
    check = "gadget", "check", tmp_path / name, "--kind", tmp_path / "k.py", "--effort", "quick"
    assert SENTENCE in run(*check, "--out", tmp_path / "out").out
    assert SENTENCE in (tmp_path / "out" / "index.html").read_text()
    assert run(*check, "--json").json[0]["rests_on"] == [SENTENCE]
    verified = run("verify", tmp_path / "out" / "certificates", "--file", tmp_path / "k.py")
    assert SENTENCE in verified.out
