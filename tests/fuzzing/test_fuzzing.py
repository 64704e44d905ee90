import json
from dataclasses import replace
from itertools import islice

import pytest
from reduction_mutants import HARMFUL, altering, compact

from lemmata import MAX_DEGREE_3, GridGraph, Reduction, Rejected, count, solving
from lemmata.effort import Effort
from lemmata.engines import hunt
from lemmata.files import state_folder
from lemmata.formats import read_graph
from lemmata.fuzzing import Obligation, fuzz, plan, terminal, trial
from lemmata.fuzzing.shrinking import shrink
from lemmata.fuzzing.sorts import Sort, looks_hamiltonian
from lemmata_spec.icewalk.construction import COMPACT, ICEWALK_COMPACT
from lemmata_spec.papers import REDUCTIONS
from lemmata_spec.verify import verify

SQUARE = read_graph("o-o\n| |\no-o")
CLUE_2 = HARMFUL["clue 2"].reduction


@pytest.fixture
def brief(monkeypatch):
    """A fraction of the least effort."""
    monkeypatch.setitem(plan.BUDGETS, Effort.QUICK, 4e5)


def test_a_pass_reports_its_bounds_and_meets_its_quotas():
    result = fuzz("icewalk-compact", effort="quick", jobs=1)
    assert result.verdict == "exhaustive"
    text = " ".join(result.coverage)
    assert "every graph of up to 7 vertices" in text
    assert "10x10" in text
    assert "relative to the solver" in text
    assert all(share.sampled >= share.quota for share in result.mix)
    assert all(share.quota >= 5 for share in result.mix if share.sort != Sort.PLAIN_NO)


@pytest.mark.slow
@pytest.mark.parametrize("name", REDUCTIONS)
def test_each_shipped_reduction_passes(name):
    assert fuzz(name).ok


@pytest.mark.parametrize("name", ["remlen-shaded", "remlen", "waterwalk-paper", "slant"])
def test_each_sort_of_source_and_of_puzzle_passes_briefly(name, brief):
    assert fuzz(name, effort="quick", jobs=1).ok


def test_a_seed_fixes_the_result_whatever_the_jobs(brief):
    def outcome(seed, jobs):
        return fuzz("remlen-shaded", effort="quick", seed=seed, jobs=jobs).to_json()

    assert outcome(3, jobs=1) == outcome(3, jobs=2)
    assert outcome(3, jobs=1)["coverage"] != outcome(4, jobs=1)["coverage"]


def test_a_failure_is_shown_beside_its_puzzle_with_a_link():
    text = terminal.describe(fuzz(HARMFUL["v dropped"].reduction, effort="quick"))
    assert "no Hamiltonian cycle, and its puzzle has 1 solution" in text
    assert any(("o---o" in line and "~" in line) or "┌" in line for line in text.splitlines())
    assert "━" in text
    assert "https://puzz.link/p?icewalk/" in text


def test_shrinking_leaves_a_cycle_that_no_cut_makes_smaller():
    comb = read_graph("""
        o-o o-o o-o
        | | | | | |
        o o-o o-o o
        |         |
        o-o-o-o-o-o""")

    def fails(graph):
        return graph.cols >= 6 and count(graph) > 0

    graph, minimal = shrink(comb, MAX_DEGREE_3, fails, lambda vertices: 1, 1000, passed=0)
    assert (graph.rows, graph.cols, len(graph.edges), minimal) == (2, 6, 12, True)


def test_a_certificate_is_rejected_once_the_reduction_is_mended():
    certificate = fuzz(CLUE_2, effort="quick").failure.certificate
    with pytest.raises(Rejected):
        verify(certificate, reductions={CLUE_2.name: ICEWALK_COMPACT})


def test_a_failure_is_remembered_and_tried_first(brief):
    mutant = HARMFUL["fooled by a hard no"].reduction
    first, again = fuzz(mutant, effort="quick"), fuzz(mutant, effort="quick")
    assert (again.graphs, again.failure.graph) == (1, first.failure.graph)
    assert first.graphs > 1
    mended = fuzz(compact(mutant.name), effort="quick")
    assert mended.ok
    assert "Remembered failures were tried first: all pass." in mended.coverage


@pytest.mark.parametrize("damage", ["", "[1]", '{"format": "lemmata-failures", "version": 1}'])
def test_damaged_memory_is_ignored(damage):
    fuzz(CLUE_2, effort="quick")
    [file] = (state_folder() / "failures").iterdir()
    assert json.loads(file.read_text())["version"] == 1
    file.write_text(damage)
    assert fuzz(CLUE_2, effort="quick").graphs > 1


def test_a_state_folder_that_cannot_be_written_costs_no_verdict():
    (state_folder() / "failures").write_text("in the way")
    assert fuzz(CLUE_2, effort="quick").verdict == "refuted"


def test_a_reduction_that_raises_is_named_with_its_line_and_refutes_nothing():
    def build(g):
        return COMPACT.board(g) if 1 / (2 - len(g.edges)) else None

    result = fuzz(Reduction("raises", MAX_DEGREE_3, build), effort="quick")
    assert (result.verdict, result.failure, result.trouble.mistake) == ("unknown", None, True)
    assert f"line {build.__code__.co_firstlineno + 1}: ZeroDivisionError" in result.reason
    assert result.trouble.graph == read_graph("o-o-o")


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"build": lambda g: None}, "build returned None, not a Board or a Slant"),
        ({"forward": lambda g, cycle: None}, "(in forward)"),
        ({"back": lambda g, solution: {}[1]}, "KeyError: 1 (in back)"),
        ({"size": lambda g: "big"}, "size returned 'big', not a number"),
        ({"source": MAX_DEGREE_3.where(lambda g: g.colour)}, "(in the promise)"),
    ],
)
def test_a_mistake_in_any_of_a_reductions_functions_is_named(changes, words):
    result = fuzz(compact("mistaken", **changes), effort="quick")
    assert result.verdict == "unknown"
    assert words in result.trouble.message


def test_a_reduction_that_never_returns_is_stopped(monkeypatch):
    monkeypatch.setattr(hunt, "CASE_SECONDS", 0.1)

    def build(g):
        while True:
            pass

    trouble = fuzz(Reduction("loops", MAX_DEGREE_3, build), effort="quick").trouble
    assert ("no answer" in trouble.message, trouble.mistake) == (True, False)


def test_a_map_that_raises_on_a_spurious_solution_does_not_hide_it():
    mutant = replace(HARMFUL["v dropped"].reduction, back=lambda g, solution: {}[g.edges])
    no_squares = replace(mutant, source=MAX_DEGREE_3.where(lambda g: len(g.edges) < 4))
    assert fuzz(no_squares, effort="quick").failure.obligation == Obligation.SOUND


def test_maps_may_give_plain_lists_in_any_order(brief):
    def forward(g, cycle):
        return [(tuple(b), tuple(a)) for a, b in COMPACT.forward(g, cycle)]

    assert fuzz(compact("plain", forward=forward), effort="quick").ok


def test_a_reduction_that_is_no_function_of_the_graph_is_not_refuted():
    calls = []

    def build(g):
        calls.append(g)
        return (CLUE_2.build if calls.count(SQUARE) <= 2 else COMPACT.board)(g)

    result = fuzz(Reduction("fickle", MAX_DEGREE_3, build), effort="quick")
    assert (result.verdict, "did not replay" in result.reason) == ("unknown", True)


def dropping(monkeypatch, keep):
    def solutions(*arguments):
        return islice(solving.solutions(*arguments), keep)

    monkeypatch.setattr(trial, "solutions", solutions)


@pytest.mark.parametrize("keep", [0, 1])
def test_a_solver_that_drops_solutions_refutes_no_sound_reduction(keep, monkeypatch):
    dropping(monkeypatch, keep)
    result = fuzz(compact("sound"), effort="quick")
    assert (result.verdict, result.trouble.mistake) == ("unknown", False)
    assert "solver" in result.reason


def test_a_solver_that_drops_solutions_passes_no_unsound_reduction(monkeypatch):
    # Every puzzle has a solution, and the solver finds just as many as the graph has cycles.
    dropping(monkeypatch, 0)
    result = fuzz(altering("always yes", lambda g: SQUARE), effort="quick")
    assert "the solver found no solution where the counter found 1" in result.reason


def test_a_class_with_no_hamiltonian_graph_gets_no_verdict(brief):
    trees = MAX_DEGREE_3.where(lambda g: len(g.edges) < len(g.vertices))
    assert fuzz(compact("vacuous", source=trees), effort="quick").verdict == "unknown"


def test_graphs_that_the_solver_gives_up_on_are_not_counted_as_covered(brief, monkeypatch):
    def solutions(puzzle, *rest):
        if len(puzzle.clues) == 5:
            raise solving.Undecided("too hard")
        return solving.solutions(puzzle, *rest)

    monkeypatch.setattr(trial, "solutions", solutions)
    result = fuzz(compact("hard"), effort="quick")
    assert [line for line in result.coverage if line.startswith(("Listed", "Undecided"))] == [
        "Listed: every graph of up to 4 vertices.",
        "Undecided: 32 graphs, too much for the solver.",
    ]


def test_a_search_that_is_cut_short_is_unknown():
    result = fuzz(compact("slow"), timeout=0.2)
    assert (result.verdict, "cut short" in result.reason) == ("unknown", True)


def test_a_hard_no_instance_is_connected_balanced_and_without_leaves():
    bridged = read_graph("o-o-o-o\n| | | |\no-o o-o")
    assert looks_hamiltonian(bridged)
    for lost in bridged.edges:
        assert not looks_hamiltonian(GridGraph(2, 4, bridged.edges - {lost}))
    assert not looks_hamiltonian(read_graph("o-o-o\n| | |\no-o-o\n|   |\no-o-o"))
    assert not looks_hamiltonian(read_graph("o>o\nv v\no>o"))
