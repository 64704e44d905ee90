import json

import pytest
import reduction_mutants
from reduction_mutants import HARMFUL, HARMLESS, SWAPPED, placing

from lemmata import DEGREES_2_AND_3, Effort, count
from lemmata.formats import read_graph
from lemmata.fuzzing import command, fuzz, run as plan, subject
from lemmata.shards import Runner
from lemmata_spec.verify import verify


def graph_of(result):
    return read_graph(json.dumps(result.failure["instance"]))


def catch(name, effort, seed, checkpoint=None):
    mutant = HARMFUL[name]
    named, runner = f"{reduction_mutants.__file__}:{name}", Runner(jobs=1, checkpoint=checkpoint)
    result = fuzz(named, effort=effort, seed=seed, runner=runner)
    assert result.verdict == "refuted"
    graph = graph_of(result)
    assert (graph.rows * graph.cols, len(graph.edges)) <= (mutant.vertices, mutant.edges)
    if mutant.obligation:
        assert result.failure["obligation"] == mutant.obligation.name.lower().replace("_", "-")
    assert " fails on " in verify(result.found.certificate, reductions={name: mutant.reduction})


@pytest.mark.ci
@pytest.mark.parametrize("name", HARMFUL)
def test_each_mutant_is_caught_with_a_small_witness_that_replays(name):
    catch(name, "quick", 0)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("name", HARMFUL)
def test_each_mutant_is_caught_at_default_effort_with_ten_seeds(name, seed, tmp_path_factory):
    # The lists of graphs are the same for every seed, so checkpoints spare nine tenths of them.
    catch(name, "standard", seed, tmp_path_factory.getbasetemp() / "checkpoints")


@pytest.mark.parametrize("name", HARMLESS)
@pytest.mark.parametrize("effort", ["quick", pytest.param("standard", marks=pytest.mark.slow)])
def test_harmless_mutants_pass(name, effort, monkeypatch):
    monkeypatch.setitem(plan.BUDGETS, Effort.QUICK, 1e6)
    assert fuzz(HARMLESS[name], effort=effort).verdict == "exhaustive"


def test_a_right_count_does_not_hide_a_wrong_set():
    ring = read_graph("""
        o-o-o-o
        |     |
        o-o-o-o""")
    only_the_ring = DEGREES_2_AND_3.where(lambda graph: graph == ring)
    counted, mapped = (placing("s", **SWAPPED, source=only_the_ring, maps=m) for m in (False, True))
    assert count(counted.build(ring)) == count(ring) == 1
    assert fuzz(counted, effort="quick").ok
    result = fuzz(mapped, effort="quick")
    assert (graph_of(result), result.failure["obligation"]) == (ring, "forward")


@pytest.mark.parametrize("name", ["index mod 2", "r and c swapped"])
def test_the_far_fewer_graphs_that_a_command_gets_give_the_same_witnesses(name, monkeypatch):
    monkeypatch.setattr(subject, "TRIAL", command.PROCESS)
    catch(name, "standard", 0)
