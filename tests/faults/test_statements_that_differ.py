"""If a user's rules and description differ, every route refuses the kind and shows a loop."""

from dataclasses import replace
from random import Random
from typing import Annotated

import pytest

import lemmata
from conftest import outside
from lemmata import ANY, BadInput, Square, Violation, read_board, read_gadget, write_gadget
from lemmata.kinds import check_board, checks
from lemmata.kinds.faces import every_loop, faces_inside, loop_round
from lemmata_checkers.grid import all_cells
from lemmata_checkers.loops import trace
from lemmata_checkers.puzzles import KINDS
from lemmata_spec.ascii import read_drawn_board
from lemmata_spec.small_loops import outline
from lemmata_spec.tmetacell import GADGETS
from planted_slips import SLIPS, Anything, AtMost, Lines, Misread, kind_of, planted, slipped_kind

pytestmark = pytest.mark.compares
INPUTS = outside() / "faults"
SLIDE = (INPUTS / "slide.py").read_text()
MENDED = SLIDE.replace("slid + 1 < MOST", "slid < MOST")
# It allows a slide of 30 cells where the rules allow 31, which no fixed sample would reach.
FAR = SLIDE.replace("MOST = 4", "MOST = 31")
LONG = ("o" + "~" * 31 + "o\n") * 2


def kind_in(text):
    exec(text, names := {})
    return names["SLIDE"]


def unsampled(kind):
    """As if the slip had got past the sample that every kind is put to."""
    checks._history(kind).passed = True
    return kind


def shown(kind, refusal):
    """Whether the rules accept the loop that the refusal draws."""
    board, drawing = read_drawn_board(kind, refusal.value.__notes__[0])
    return not board.violations(drawing)


@pytest.mark.parametrize(
    ("command", "kind", "thing"),
    [
        (["solve"], "slide.py", "slide-board.txt"),
        (["gadget", "check"], "slide.py", "slide.gadget"),
        (["gadget", "check"], "slide.py", "slide-true.gadget"),
        (["count"], "moonsun.py", "moonsun-board.txt"),
    ],
)
def test_the_known_inputs_are_refused_with_a_loop(run, command, kind, thing):
    ran = run(*command, "--kind", INPUTS / kind, INPUTS / thing)
    assert (ran.status, ran.out) == (2, "")
    assert "the two statements of" in ran.err and len(ran.err.splitlines()) > 3


@pytest.mark.ci
def test_the_mended_kind_gets_the_right_results_and_says_what_they_rest_on(run, tmp_path):
    (kind := tmp_path / "slide.py").write_text(MENDED)
    (tmp_path / "long").write_text("o~~~~o\n" + "~####~\n" * 4 + "o~~~~o\n")
    boards = INPUTS / "slide-board.txt", tmp_path / "long"
    small, large = run("solve", "--kind", kind, *boards, "--json", "--jobs", 1).json
    assert (small["solutions"], small["rests_on"]) == ("one", [])
    assert large["solutions"] == "one" and "tested and not proved" in large["rests_on"][0]
    assert (
        f"1 solution\n{large['rests_on'][0]}" in run("count", "--kind", kind, tmp_path / "long").out
    )
    gadgets = INPUTS / "slide.gadget", INPUTS / "slide-true.gadget"
    false, true = run("gadget", "check", "--kind", kind, *gadgets, "--json", "--jobs", 1).json
    assert (false["verdict"], false["rests_on"]) == ("refuted", [])
    assert (true["verdict"], true["rests_on"]) == ("proved", large["rests_on"])
    assert true["reason"].endswith(true["rests_on"][0])


ROUTES = {
    "solve": lemmata.solve,
    "solutions": lambda board: list(lemmata.solutions(board)),
    "count": lemmata.count,
    "count_by_sweep": lemmata.count_by_sweep,
    "certify": lambda board: lemmata.certify(board, []),
    "check_board": check_board,
}


@pytest.mark.parametrize("route", ROUTES)
def test_every_route_in_python_looks_at_the_board_in_hand(route):
    kind = unsampled(kind_in(FAR))
    with pytest.raises(BadInput, match="the rules accept this loop") as refusal:
        ROUTES[route](read_board(kind, LONG))
    assert shown(kind, refusal)
    with pytest.raises(BadInput, match="differ"):
        lemmata.count(read_board(kind, "..\n.."))


@pytest.mark.parametrize("command", ["solve", "count"])
def test_the_drawing_comes_back_from_a_worker(run, tmp_path, command):
    (tmp_path / "far.py").write_text(FAR)
    (tmp_path / "board").write_text(LONG)
    options = "--timeout", 100, "--certificate", tmp_path / "c.json"
    ran = run(command, "--kind", tmp_path / "far.py", tmp_path / "board", *options)
    assert (ran.status, ran.out, (tmp_path / "c.json").exists()) == (2, "", False)
    assert "o" + "-~" * 31 + "-o" in ran.err


@pytest.mark.parametrize("name", ["slide", "slide-true"])
def test_a_verdict_on_tiles_is_compared_on_their_compositions(name):
    kind = unsampled(kind_in(SLIDE))
    gadget = read_gadget((INPUTS / f"{name}.gadget").read_text(), {"slide": kind})
    with pytest.raises(BadInput, match="the rules accept this loop"):
        lemmata.check_gadget(gadget)


@pytest.mark.ci
def test_a_rule_that_only_a_large_composition_breaks_is_found_by_joining_the_paths():
    def short(board, loop):
        return [Violation("long", "the loop is too long")] * (len(loop) > 200)

    kind = kind_in(MENDED)
    kind = unsampled(replace(kind, rules=(*kind.rules, short)))
    gadget = read_gadget((INPUTS / "slide-true.gadget").read_text(), {"slide": kind})
    with pytest.raises(BadInput, match="the loop is too long"):
        lemmata.check_gadget(gadget)


@pytest.mark.parametrize(("clue", "token"), [(0, "0"), (ANY, "?"), (11, "11")])
def test_a_slip_on_one_clue_refuses_only_the_jobs_that_have_it(clue, token):
    kind = unsampled(kind_of([Lines()], [Misread(Lines(), Square(".", clue), Square(".", 2))]))
    assert lemmata.count(read_board(kind, ". 1 .\n. . .")) == 1
    rows = [". " * 6 + token + " ." * 6, *[". " * 12 + "."] * 5]
    with pytest.raises(BadInput, match="differ") as refusal:
        check_board(read_board(kind, "\n".join(rows)))
    assert token in refusal.value.__notes__[0]


@pytest.mark.ci
@pytest.mark.parametrize("table", [True, False])
def test_sound_tiles_are_not_refuted_for_a_slip_on_their_largest_clue(table):
    right = KINDS["remlen"].description

    def automaton(numbers):
        exact = right.automaton(numbers | {15})
        wrong = {Square(".", 14): Square(".", 15)}

        def step(state, visit):
            return exact.step(state, visit._replace(square=wrong.get(visit.square, visit.square)))

        return replace(exact, step=step)

    description = replace(right, automaton=automaton)
    kind = unsampled(replace(KINDS["remlen"], name="mine", description=description))
    gadget = read_gadget(write_gadget(GADGETS["remlen"]), {"remlen": kind})
    with pytest.raises(BadInput, match="differ"):
        lemmata.check_gadget(gadget if table else gadget.tiles)


@pytest.mark.ci
def test_a_search_that_finds_no_tile_is_compared_on_the_clues_that_it_tried():
    kind = unsampled(kind_of([Lines(3)], [Misread(Lines(3), Square(".", 0), Square(".", 2))]))
    with pytest.raises(BadInput, match="differ"):
        lemmata.find_gadget(kind, start="###\n#_#\n###", max_clue=2, directed=False, effort="quick")


@pytest.mark.ci
def test_a_count_too_large_to_list_is_sampled():
    def rare(board, loop):
        return len(loop) != 44 or board.rows != 7

    kind = unsampled(kind_of([Anything()], [Anything()], extra=rare))
    with pytest.raises(BadInput, match="the description accepts this loop"):
        lemmata.count_by_sweep(read_board(kind, ".......\n" * 7))


def test_a_time_out_during_the_comparison_is_no_verdict(monkeypatch):
    kind = unsampled(kind_of([AtMost("ice", 3)], [AtMost("ice", 3)]))
    monkeypatch.setattr(checks, "EXPLORING", float("inf"))
    assert lemmata.solve(read_board(kind, "o#....\n#.....\n" * 3), 0.3).solutions == "unknown"


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(n, marks=pytest.mark.ci) for n in range(2, 36))]
)
def test_a_planted_slip_never_gets_a_verdict(seed):
    slip, board = planted(seed)
    with pytest.raises(BadInput, match="the two statements of Planted differ") as refusal:
        lemmata.count(board)
    assert slip in SLIPS
    assert shown(board.kind, refusal) == ("the rules accept" in str(refusal.value))


@pytest.mark.ci
@pytest.mark.parametrize("seed", range(6))
def test_a_kind_with_no_slip_is_never_refused(seed):
    random = Random(seed)
    kind, squares = slipped_kind(random, None)
    for rows, cols in (4, 4), (4, 7):
        rows_of = [random.choices([squares[0]] * 30 + squares, k=cols) for _ in range(rows)]
        board = lemmata.Board(kind, rows_of)
        total = lemmata.count(board)
        if cols == 4:
            drawings = map(lemmata.segments_of, every_loop(rows, cols))
            assert total == sum(not board.violations(drawing) for drawing in drawings)


@pytest.mark.ci
@pytest.mark.parametrize("name", ["icewalk", "waterwalk", "nothing", "remlen"])
def test_the_shipped_kinds_pass_what_a_users_kind_must(name):
    board = lemmata.reduce(
        name, lemmata.read_graph("o>o\n^ v\no<o" if name == "remlen" else "o-o\n| |\no-o")
    )
    kind = replace(KINDS[name], name="mine")
    check_board(replace(board, kind=kind), thorough=True)
    assert checks._history(kind).thorough


@pytest.mark.parametrize(("rows", "cols"), [(1, 5), (2, 6), (3, 5), (5, 3), (4, 4)])
def test_the_loops_that_are_listed_are_all_that_can_be_traced(rows, cols):
    faces, traced = all_cells(rows - 1, cols - 1), []
    for chosen in range(2 ** len(faces)):
        inside = [face for i, face in enumerate(faces) if chosen >> i & 1]
        bits = sum(1 << r * cols + c for r, c in inside)
        loop = trace(outline(inside))[0]
        assert loop == loop_round(bits, rows, cols)
        if loop:
            assert faces_inside(loop, rows, cols) == bits
            traced.append(loop)
    assert sorted(every_loop(rows, cols)) == sorted(traced)


@pytest.mark.ci
def test_a_predicate_that_counts_is_not_charged_for_the_comparison():
    kind = replace(KINDS["simpleloop"], name="mine")

    @lemmata.claim("mine/few")
    def few(board: Annotated[lemmata.Board, kind]) -> bool:
        return lemmata.count(board) < 2

    assert lemmata.audit(few, engines="hypothesis", jobs=1).findings[0].verdict == "refuted"
