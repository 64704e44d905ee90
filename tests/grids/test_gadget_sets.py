"""Sets on a common grid, layouts made by hand, and the router."""

import json
import runpy
from dataclasses import replace
from itertools import product
from pathlib import Path
from random import Random

import pytest
from grid_kinds import DOMINOES

from lemmata import (
    ONE_IN_THREE_SAT,
    BadInput,
    Cnf,
    Count,
    GridKind,
    Placement,
    check_fragment,
    check_set,
    lay_out,
    load_fragment,
    load_set,
    sat_reduction,
    solutions,
    verify,
)
from lemmata.testing import assert_reduction
from lemmata_checkers.codec import certificate
from lemmata_checkers.errors import Rejected, Undecided
from lemmata_checkers.grids.sets import GadgetSet, Member
from lemmata_checkers.grids.theorem import kept_and_obstacles
from lemmata_checkers.puzzles.cells import AKARI, MINESWEEPER, SHAKASHAKA, YIN_YANG
from lemmata_spec.fragments.circuits import Router
from lemmata_spec.fragments.reading import read_fragment

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
AKARI_SET = load_set(EXAMPLES / "akari" / "set.gadget")


def member(kind, name, drawing, *settings):
    head = ["lemmata fragment 1", f"name: {name}", f"puzzle: {kind.name}", "unique: yes", *settings]
    gadget = read_fragment("\n".join([*head, *drawing.split()]), kind)
    return Member(gadget.fragment, gadget.expected or {(): 1})


def akari(name, drawing, *settings):
    """The shipped set, with one gadget replaced or added."""
    new = member(AKARI, name, drawing, *settings)
    return replace(
        AKARI_SET, members=(*(m for m in AKARI_SET.members if m.fragment.name != name), new)
    )


def stored(result):
    return json.loads(json.dumps(result.certificate))


WIRE = "in a: not 3,0", "out b: 3,6", "expect: b = a"


@pytest.mark.parametrize("folder", ["akari", "minesweeper"])
def test_the_shipped_sets_work_in_every_layout(folder):
    result = check_set(load_set(EXAMPLES / folder / "set.gadget"), "quick")
    assert (result.verdict, result.unique) == ("proved", True) and result.fuzzed >= 3
    assert verify(stored(result)).startswith("In every layout")


def test_two_gadgets_that_are_right_alone_are_wrong_side_by_side():
    folder = EXAMPLES / "side-by-side"
    gadgets = load_set(folder / "set.gadget")
    for kept, name in enumerate(["upper", "lower"]):
        assert check_fragment(load_fragment(folder / f"{name}.gadget")).verdict == "proved"
        alone = replace(gadgets, members=(gadgets.members[kept], *gadgets.members[2:]))
        assert check_set(alone, "quick").verdict == "proved"
    result = check_set(gadgets)
    assert [[m.fragment.name for m in row] for row in result.layout.slots] == [["upper"], ["lower"]]
    assert "have no solution" in verify(stored(result))
    with pytest.raises(Rejected, match="may break where gadgets meet"):
        verify(certificate("set", gadgets=gadgets))


@pytest.mark.parametrize(
    ("gadgets", "reason"),
    [
        # Its ports are off the middle, so they meet nothing.
        (
            akari(
                "wire",
                "####### ###0### .1...1. ####### ####### ####### #######",
                "in a: not 2,0",
                "out b: 2,6",
                WIRE[2],
            ),
            "no solution|not consistent",
        ),
        # It is a NOT that claims to be a wire.
        (
            akari(
                "wire",
                "####### ####### ###0### .1...1. ####### ####### #######",
                *WIRE[:2],
                "expect: b = not a",
            ),
            "no solution",
        ),
        # Its input forgets the `not`, as does its table.
        (
            akari(
                "wire",
                "####### ####### ###0### .1...1. ####### ####### #######",
                "in a: 3,0",
                WIRE[1],
                "expect: b = not a",
            ),
            "no solution|not consistent",
        ),
        # It leaves its output free.
        (
            akari(
                "wire",
                "####### ####### ####### .1..#.. ####### ####### #######",
                *WIRE,
            ),
            "no solution|not consistent|solutions, not",
        ),
        # A bulb has two places.
        (
            akari("wire", "####### #..#### ###0### .1...1. ####### ####### #######", *WIRE),
            "solutions, not 1",
        ),
        # A clue on its border needs a bulb that no neighbour has.
        (
            akari("wire", "#1##### ####### ###0### .1...1. ####### ####### #######", *WIRE),
            "no solution",
        ),
        # The filler lets light through.
        (
            akari("filler", "####### ####### ####### ####### ####### ####### ###.###"),
            "no solution|solutions, not",
        ),
    ],
)
def test_a_faulty_set_is_refuted_by_a_layout_and_has_no_certificate(gadgets, reason):
    result = check_set(gadgets)
    assert result.verdict == "refuted" and any(x in result.reason for x in reason.split("|"))
    assert result.reason in verify(stored(result))
    with pytest.raises(Rejected):
        verify(certificate("set", gadgets=gadgets))


def test_a_layout_that_works_refutes_nothing():
    evidence = stored(check_set(load_set(EXAMPLES / "side-by-side" / "set.gadget")))
    for row in evidence["layout"]["slots"]:
        row[0]["table"] = []
    with pytest.raises(Rejected, match="just the solutions"):
        verify(evidence)


def test_a_gadget_may_be_right_only_among_its_neighbours():
    """Alone, the cell in its north side might be lit from outside. Nothing in the set does that."""
    wire = member(AKARI, "wire", "#.##### ####### ###0### .1...1. ####### ####### #######", *WIRE)
    assert len(list(wire.fragment.local_solutions())) == 4
    assert (
        check_set(GadgetSet((wire, *AKARI_SET.members[3:5]), False, False), "quick").verdict
        == "proved"
    )


def test_values_on_edges_may_cross_between_gadgets():
    ports = "in a: 1,-1/1,0", "out b: 1,2/1,3"
    members = (
        member(DOMINOES, "not", "### ... ###", *ports, "expect: b = not a"),
        member(
            DOMINOES,
            "source",
            "### #.. ###",
            "out b: 1,2/1,3",
            "expect: b = 0",
        ),
        member(DOMINOES, "test", "### .## ###", ports[0], "expect: a = 1"),
    )
    assert check_set(GadgetSet(members, False, False), "quick").verdict == "proved"
    assert check_set(GadgetSet(members, True, True), "quick").verdict == "proved"
    wrong = member(DOMINOES, "filler", "#.# ### ###")
    assert check_set(GadgetSet((*members, wrong), False, False), "quick").verdict == "refuted"


def test_a_global_rule_leaves_a_set_unknown_unless_a_layout_fails():
    lax = GridKind("lax", symbols=".#", overall=lambda board: Count(board.everywhere, at_most=999))
    result = check_set(GadgetSet((member(lax, "block", "## ##"),)), "quick")
    assert (result.verdict, result.reason) == ("unknown", "lax has a rule about the whole board")
    assert check_set(GadgetSet((member(YIN_YANG, "corner", "@o oo"),))).verdict == "refuted"


def test_a_ray_through_any_number_of_gadgets_is_not_local():
    through = member(AKARI, "wire", "#0# ... #0#", "in a: 1,0", "out b: 1,2", "expect: a = b = 0")
    with pytest.raises(Undecided, match="not local"):
        kept_and_obstacles(GadgetSet((through,), False, False))


def test_a_gadget_that_may_be_empty_is_doubted_where_an_answer_may_not():
    empty = member(SHAKASHAKA, "end", "### .## ###", "in a: 1,0", "state: a=0")
    assert any(
        "may be empty" in doubt.reason
        for doubt in kept_and_obstacles(GadgetSet((empty,), False, False))[1]
    )


@pytest.mark.parametrize(
    ("drawing", "settings", "cause"),
    [
        ("000 000", [], "full square"),
        ("000 .00 000", ["port a: 1,0", "expect: a"], "must be `in` or `out`"),
        (".00 000 000", ["in a: 0,0", "expect: a"], "as near to two sides"),
        ("0..0 0000 0000 0000", ["in a: 0,1", "in b: 0,2", "expect: a"], "two ports on one side"),
    ],
)
def test_what_cannot_stand_in_a_set_is_refused(drawing, settings, cause):
    with pytest.raises(BadInput, match=cause):
        member(MINESWEEPER, "odd", drawing, *settings)


def test_gadgets_are_stretched_mirrored_turned_and_filled_round():
    wire = load_fragment(EXAMPLES / "minesweeper" / "wire.gadget")
    placed = Placement(wire, (1, 2), turned=1, mirrored=True, stretched=2)
    board = lay_out([placed], "?")
    assert (board.rows, board.cols, board[0, 0]) == (16, 11, "?")
    assert [placed.port(name).places for name in "ab"] == [((15, 6),), ((1, 6),)]
    assert check_fragment(wire.stretched(2)).verdict == "proved"
    with pytest.raises(BadInput, match="overlap at 3,1"):
        lay_out([Placement(wire, (0, 0)), Placement(wire, (1, 1))])
    turned = Placement(load_fragment(EXAMPLES / "tatamibari" / "wire.gadget"), turned=1)
    assert "|" not in turned.fragment.board.clues.values()
    assert len(check_fragment(replace(turned.gadget, fragment=turned.fragment)).table) == 8


def routed(router, variables, clauses):
    layout = router.layout(variables, clauses)
    rows = product((0, 1), repeat=variables)
    models = [
        list(row)
        for row in rows
        if all(any(row[abs(x) - 1] == (x > 0) for x in c) for c in clauses)
    ]
    found = {tuple(router.values(variables, s)): s for s in solutions(layout.board, 40)}
    assert sorted(map(list, found)) == models and len(list(solutions(layout.board, 40))) == len(
        models
    )
    assert all(router.solution(layout, row) == found[tuple(row)] for row in models)


def test_the_routers_boards_have_the_formulas_solutions():
    router, rng = Router(AKARI_SET), Random(0)
    assert router.side == 1
    for variables, clauses in (0, []), (0, [[]]), (2, []), (2, [[1], []]), (1, [[1], [-1]]):
        routed(router, variables, clauses)
    for _ in range(3):
        routed(router, 3, [[rng.choice((x, -x)) for x in rng.sample((1, 2, 3), k)] for k in (3, 2)])


def test_the_router_turns_and_negates_to_use_what_a_set_has():
    """With every port read the other way round, the OR is an AND, and the test wants a 0."""

    def negated(old):
        ports = [
            replace(p, reads={"not": "value", "value": "not"}[p.reads]) for p in old.fragment.ports
        ]
        return Member(
            replace(old.fragment, ports=ports),
            {tuple((1 - x,) for (x,) in s): n for s, n in old.table.items()},
        )

    router = Router(replace(AKARI_SET, members=tuple(negated(m) for m in AKARI_SET.members)))
    assert router.side == 3
    routed(router, 2, [[1, -2]])


def test_the_router_names_what_is_missing_and_needs_a_certified_set():
    with pytest.raises(BadInput, match="needs a crossover"):
        Router(replace(AKARI_SET, members=(*AKARI_SET.members[:8], AKARI_SET.members[9])))
    faulty = akari("wire", "#1##### ####### ###0### .1...1. ####### ####### #######", *WIRE)
    with pytest.raises(BadInput, match="not certified"):
        Router(faulty).layout(1, [[1]])


@pytest.mark.ci
@pytest.mark.parametrize(("folder", "share"), [("akari", 0.04), ("minesweeper", 0.015)])
def test_no_change_of_one_cell_that_breaks_a_board_passes(folder, share):
    tally = runpy.run_path(ROOT / "benchmarks" / "fragment_mutants.py")["study"](
        EXAMPLES / folder, share=share
    )
    assert tally["passes", "breaks a board"] == 0
    assert tally["border", "breaks a board"] and tally["passes", "breaks none"]


@pytest.mark.ci
def test_the_minesweeper_reduction_survives_fuzzing_and_a_faulty_one_does_not():
    """The tutorial fuzzes the one to Akari."""
    sound = runpy.run_path(EXAMPLES / "circuits.py")["TO_MINESWEEPER"]
    assert assert_reduction(sound, effort="quick").verdict in ("exhaustive", "sampled")

    def unsigned(cnf):
        return sound.build(replace(cnf, clauses=tuple(tuple(map(abs, c)) for c in cnf.clauses)))

    with pytest.raises(AssertionError, match="refuted"):
        assert_reduction(replace(sound, build=unsigned), effort="quick")


def test_a_source_that_is_not_plain_satisfiability_is_refused():
    reduction = sat_reduction("exactly-one", ONE_IN_THREE_SAT, AKARI_SET)
    with pytest.raises(BadInput, match="asks more of a clause"):
        reduction.build(Cnf(3, ((1, 2, 3),)))


def test_one_wrong_count_in_one_table_loses_the_theorem():
    gadgets = load_set(EXAMPLES / "akari" / "set.gadget")
    first, *others = gadgets.members
    assert len(first.table) > 1 and not list(kept_and_obstacles(gadgets, None)[1])
    wrong = replace(first, table={**first.table, min(first.table): 2})
    assert next(kept_and_obstacles(replace(gadgets, members=(wrong, *others)), None)[1], None)
