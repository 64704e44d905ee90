"""The checkers give up at their stated limits, and refuse what they cannot honour."""

import gc
from collections import deque
from collections.abc import Callable
from dataclasses import InitVar, dataclass, is_dataclass
from typing import NewType

import pytest

from lemmata import SAT, SUBSET_SUM, WATER_WALK, Board, Cnf, Problem, Square, verify
from lemmata_checkers import grid, quantities as q
from lemmata_checkers.annotations import Build, analyse, is_a
from lemmata_checkers.codec import certificate
from lemmata_checkers.constraints import All, AnyOf, Is, Not, System, Table, Variables, local
from lemmata_checkers.constraints.view import ClauseView
from lemmata_checkers.encoding import formula
from lemmata_checkers.encoding.circuit import Circuit
from lemmata_checkers.encoding.conditions import ConditionEncoder
from lemmata_checkers.encoding.formula import TRUE
from lemmata_checkers.errors import BadInput, Undecided
from lemmata_checkers.grid import Cell, Side
from lemmata_checkers.grids import overall, view
from lemmata_checkers.grids.text import tokens_of
from lemmata_checkers.measuring import Demand
from lemmata_checkers.problems.circuits import BooleanCircuit
from lemmata_checkers.problems.sets import EXACT_COVER, NumbersWithTarget, SetSystem
from lemmata_checkers.puzzles.cells import TATAMIBARI
from lemmata_checkers.traces import traced


def test_backtracking_stops_when_time_runs_out(monkeypatch):
    monkeypatch.setattr(formula, "monotonic", lambda: 0)
    solutions = System.of([Variables("ab")]).solutions(deadline=1)
    next(solutions)
    monkeypatch.setattr(formula, "monotonic", lambda: 2)
    with pytest.raises(Undecided, match="time ran out"):
        next(solutions)


def test_a_counter_is_refused_before_it_is_built(monkeypatch):
    def count():
        circuit = Circuit(ClauseView({}))
        return circuit.count(circuit.view.fresh(10), 3)

    monkeypatch.setattr(formula, "MAX_CLAUSES", 1 + 4 * 3 * 10)
    assert len(count()) == 3
    monkeypatch.setattr(formula, "MAX_CLAUSES", 4 * 3 * 10)
    with pytest.raises(Undecided, match="over 120 clauses"):
        count()


def test_a_table_may_reach_its_limit_and_not_pass_it(monkeypatch):
    system = System.of([Variables("ab"), Table("ab", [(0, 1)])])
    monkeypatch.setattr(local, "MAX_TABLE", 4)
    assert list(system.solutions()) == [{"a": 0, "b": 1}]
    monkeypatch.setattr(local, "MAX_TABLE", 3)
    with pytest.raises(BadInput, match="over 3 rows"):
        system.solutions()


def test_a_board_with_too_many_rectangles_is_undecided(monkeypatch):
    monkeypatch.setattr(overall, "MAX_CLAUSES", 1 + 2 + 2 + 4)
    assert TATAMIBARI.board("?.\n..").system
    monkeypatch.setattr(overall, "MAX_CLAUSES", 8)
    with pytest.raises(Undecided, match="too many possible rectangles"):
        assert TATAMIBARI.board("?.\n..").system


def test_a_drawing_is_refused_at_the_first_row_that_makes_it_too_large(monkeypatch):
    monkeypatch.setattr(grid, "MAX_CELLS", 5)
    with pytest.raises(BadInput, match="2x3 is over"):
        tokens_of([(1, "..."), (2, "...")])


def test_a_rule_that_reads_on_beyond_the_board_is_stopped(monkeypatch):
    monkeypatch.setattr(view, "MAX_MISSES", 2)
    board = view.BoardView({(0, 0): "."}.get, ".")
    assert [board[0, c] for c in (1, 2, 0, 1, 2)] == [None, None, ".", None, None]
    with pytest.raises(BadInput, match="beyond the board"):
        board[0, 3]


def test_a_conjunction_with_a_false_part_is_false_and_needs_no_clause():
    clauses = ClauseView({})
    assert clauses.all_of([*clauses.fresh(2), -TRUE]) == -TRUE
    assert clauses.clauses == [(TRUE,)]


@pytest.mark.parametrize(
    ("west", "east", "exact"), [(7, 8, True), (8, 7, True), (7, 7, True), (8, 8, False)]
)
def test_two_lengths_are_compared_exactly_unless_both_can_reach_eight(west, east, exact):
    clauses, cols = ClauseView({}), west + east + 1
    segments = {}
    for c, x in enumerate(clauses.fresh(cols - 1)):
        segments[Cell(0, c), Side.E] = segments[Cell(0, c + 1), Side.W] = x
    longer = Demand(Cell(0, west), q.Arm(Side.E) >= q.Arm(Side.W))
    board = Board(WATER_WALK, [[Square()] * cols])
    assert ConditionEncoder(clauses, board, segments, [longer]).exact == exact


@pytest.mark.parametrize("shape", [*q.Quantity.__subclasses__(), Is, Not, All, BooleanCircuit])
def test_quantities_conditions_and_circuits_are_frozen(shape):
    assert is_dataclass(shape) and shape.__dataclass_params__.frozen


@dataclass
class Scaled:
    value: int
    factor: InitVar[int]


@pytest.mark.parametrize("annotation", [deque[int], Callable[[int], int], dict, Scaled])
def test_nothing_is_presumed_about_a_type_that_cannot_be_stored(annotation):
    assert analyse(annotation).build is Build.OTHER


def test_a_value_has_a_union_type_if_it_has_one_of_its_members():
    assert [is_a(int | None, x) for x in (1, None, True, "1")] == [True, True, False, False]
    pairs = (1, 2), (1,), [1, 2], (1, None)
    assert [is_a(tuple[int, int], x) for x in pairs] == [True, False, False, False]


@pytest.mark.parametrize("name", ["", None, 3])
def test_a_problem_needs_a_name(name):
    with pytest.raises(TypeError, match="needs a name"):
        Problem(name, int, constraints=lambda x: [AnyOf([])])


def test_a_narrowed_problem_is_named_after_its_promise_unless_it_is_given_a_name():
    def short(formula):
        return len(formula.clauses) < 2

    narrowed = SAT.where(short), SAT.where(lambda x: True), SAT.where(short, "mine")
    assert [(x.name, x.title) for x in narrowed] == [
        ("sat where short", "SAT where short"),
        ("sat where a promise holds", "SAT where a promise holds"),
        ("mine", "mine"),
    ]


def test_an_instance_of_a_narrowed_problem_is_described_in_good_english():
    pick = Problem("pick", int, constraints=lambda x: [])
    assert pick.describe(0) == "pick instance"
    assert pick.where(lambda x: True).describe(0) == "instance of pick where a promise holds"


def test_a_narrowed_standard_problem_takes_nothing_more_on_trust():
    mine = SAT.where(lambda x: True, "mine")
    fields = {"instance": Cnf(1, [[1], [-1]]), "witnesses": [], "complete": "candidates"}
    sentence = verify(certificate("witnesses", problem=mine, **fields), kinds={"mine": mine})
    assert sentence == "The formula has no satisfying assignment."


def test_a_target_must_be_an_integer():
    assert SUBSET_SUM.admits(NumbersWithTarget([1], 1))
    with pytest.raises(BadInput, match="the target must be an integer"):
        NumbersWithTarget([1], 1.5)


@pytest.mark.parametrize("collecting", [True, False])
def test_the_collector_is_off_in_a_traced_call_and_afterwards_as_it_was(collecting):
    before = gc.isenabled()
    try:
        (gc.enable if collecting else gc.disable)()
        assert traced(gc.isenabled, "symbols")[0] is False
        assert gc.isenabled() == collecting
    finally:
        (gc.enable if before else gc.disable)()


@pytest.mark.parametrize(("error", "doubt"), [(ValueError, ""), (TypeError, "a caught TypeError")])
def test_only_an_error_that_a_symbol_could_cause_is_a_doubt(error, doubt):
    def catches():
        try:
            raise error
        except error:
            return 1

    assert traced(catches, "symbols")[::2] == (1, doubt)


def test_a_new_type_is_its_supertype():
    assert analyse(NewType("Flags", tuple[bool, bool])) == analyse(tuple[bool, bool])


def test_a_ray_needs_a_direction():
    with pytest.raises(BadInput, match="needs a direction"):
        view.BoardView({}.get, ".").ray(Cell(0, 0), (0, 0))


@pytest.mark.parametrize(
    ("values", "message"), [({}, "x1 has no value"), ({1: True, 2: True}, "x2 is no variable")]
)
def test_an_assignment_to_other_variables_is_told_which(values, message):
    assert [fault.message for fault in SAT.violations(Cnf(1, []), values)] == [message]


def test_the_size_of_a_set_system_counts_its_elements_and_its_sets():
    assert EXACT_COVER.size(SetSystem(3, [[0], [1, 2]])) == 5
