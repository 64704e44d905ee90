"""What is asked of a fragment's ports and of a user's rules, before any table is made."""

from dataclasses import replace
from pathlib import Path

import pytest

from lemmata import AKARI, BadInput, Count, GridKind, check_fragment, check_set, load_set
from lemmata.effort import Effort
from lemmata.fragments import preconditions, sets
from lemmata.fragments.finding import find_fragment
from lemmata.fragments.inputs import from_board, sketch
from lemmata.gadgets.judging import judge
from lemmata_checkers.grids.sets import GadgetSet, Member

EXAMPLES = Path(__file__).parents[2] / "examples"
# Any values will do, by the constraints and by the rules.
STATED_ONCE = GridKind("once", symbols=".#", at_cell=lambda board, cell: Count([cell], at_most=1))
STATED_TWICE = replace(STATED_ONCE, name="twice", title="Twice", rules=[lambda board, marks: []])


@pytest.mark.parametrize("port", ["a=1,1", "a=not 1,1", "a=1,0 1,1"])
def test_a_port_on_a_clue_is_refused(run, port):
    ran = run("gadget", "check", "mines/3/3/111g1g111", "--port", port)
    assert (ran.status, ran.out) == (2, "")
    assert "the port a is at 1,1, on the clue 1, whose value cannot vary" in ran.err


def test_a_port_on_a_clue_is_refused_in_a_set_and_in_a_start():
    fragment = from_board(AKARI.board("###\n###\n###"), ["a=1,0"], []).fragment
    fragment = replace(fragment, ports=[replace(fragment.ports[0], flow="in")], name="end")
    with pytest.raises(BadInput, match="the port a of end is at 1,0, on the clue #"):
        check_set(GadgetSet((Member(fragment, {((0,),): 1}),)))
    with pytest.raises(BadInput, match="cannot vary"):
        find_fragment(*sketch(AKARI, None, "#__", ["a=0,0"], ["not a"]))


def test_a_port_may_lie_on_a_clue_whose_cell_has_a_value_of_its_own():
    kind = replace(STATED_ONCE, values=lambda clue: (0, 1))
    assert len(check_fragment(from_board(kind.board("#"), ["a=0,0"], [])).table) == 2


def test_a_search_puts_no_clue_on_a_port():
    wanted, undecided = sketch(AKARI, "3x3", None, ["a=1,1"], ["not a"])
    assert find_fragment(wanted, undecided).found.gadget.fragment.board[1, 1] == "."


def test_boards_are_padded_only_to_compare_rules_and_a_search_gives_that_its_deadline(monkeypatch):
    compared = []
    monkeypatch.setattr(preconditions, "check_board", lambda b, _, end: compared.append(end))
    for kind, expected in (STATED_ONCE, []), (STATED_TWICE, [0, 0, 0]):
        search = find_fragment(*sketch(kind, "1x2", None, ["a=0,0"], ["a"]), deadline=0)
        assert (compared, search.complete) == (expected, False)


def test_a_verdict_that_rests_on_a_users_constraints_says_so_wherever_it_is_used():
    gadget = from_board(STATED_TWICE.board("#"), [], [])
    for checked in gadget, GadgetSet((Member(gadget.fragment, {(): 1}),)):
        judged = judge(checked, Effort.QUICK, 0, None)
        assert judged["verdict"] == "proved"
        assert "constraints of Twice" in judged["rests_on"][-2]
        assert all(sentence in judged["account"] for sentence in judged["rests_on"][-2:])


def test_a_layout_too_large_for_a_table_is_not_counted_as_compared(monkeypatch):
    def too_large(*_, **__):
        raise BadInput("the table has too many states")

    monkeypatch.setattr(sets, "table_of", too_large)
    gadgets = load_set(EXAMPLES / "side-by-side" / "set.gadget")
    assert check_set(GadgetSet(gadgets.members[1:], False, False), "quick").fuzzed == 0
