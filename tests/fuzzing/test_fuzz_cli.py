import json
import os
import shlex
import subprocess
import sys
import time
from pathlib import Path

import pytest

from lemmata import GridGraph, claim, count, read_puzzle
from lemmata.effort import Effort
from lemmata.formats import graph_to_json, read_graph
from lemmata.fuzzing import run as plan
from lemmata.testing import assert_claim, assert_gadget, assert_reduction

EXAMPLES = Path(__file__).parents[2] / "examples"
PAPER = EXAMPLES / "small_paper.py"
SCRIPT = shlex.join([sys.executable, "-S", str(EXAMPLES / "small_paper_command.py")])
QUICK = ("--effort", "quick", "--jobs", 1)
RING = "o-o-o\n|   |\no-o-o\n"


@pytest.fixture(autouse=True)
def brief(monkeypatch):
    monkeypatch.setitem(plan.BUDGETS, Effort.QUICK, 6e5)


def graph_of(part):
    return read_graph(json.dumps(part["graph"]))


def test_reduce_prints_the_link_of_a_puzzle_with_the_graphs_count(run, tmp_path):
    (file := tmp_path / "ring.txt").write_text(RING)
    url = run("reduce", "icewalk", file).out.strip()
    assert run("reduce", "IceWalk", file, "--json").json[0]["url"] == url
    puzzle, _ = read_puzzle(url)
    assert (puzzle.rows, puzzle.cols, count(puzzle)) == (14, 15, 1)


@pytest.mark.parametrize(
    ("name", "drawing", "words"),
    [
        ("icewalk", "o o o\n  |\no-o-o\n  |\no o o", "the vertex 1,1 has degree 4"),
        ("icewalk", "o>o\n^ v\no<o", "directed"),
        ("icewak", RING, "did you mean icewalk"),
        (f"{PAPER}:NOTHING", RING, "PRINTED, FIXED"),
    ],
)
def test_reduce_refuses_in_one_line(run, tmp_path, name, drawing, words):
    (file := tmp_path / "graph.txt").write_text(drawing)
    ran = run("reduce", name, file)
    assert (ran.status, ran.out, len(ran.err.splitlines())) == (2, "", 1)
    assert words in ran.err


@pytest.mark.parametrize("option", ["--draw", "--dimacs"])
def test_reduce_refuses_what_json_has_no_place_for(run, tmp_path, option):
    (file := tmp_path / "ring.txt").write_text(RING)
    assert run("reduce", "icewalk", file, "--json", option).status == 2


@pytest.mark.parametrize(
    "arguments",
    [
        (),
        ("icewalk", "--command", "true"),
        ("icewalk", "--kind", "icewalk"),
        ("icewalk", "--promise", "more"),
        ("icewalk", "--certificate", "no/such/folder/failure.json"),
        ("--command", " "),
        ("--command", "true", "--promise", "bijection"),
        ("--command", "true", "--source", "planar"),
    ],
)
def test_fuzz_refuses_options_that_make_no_sense(run, arguments):
    ran = run("fuzz", *arguments)
    assert (ran.status, ran.out, len(ran.err.splitlines())) == (2, "", 1)


def test_the_small_papers_mistake_is_found_and_its_fix_passes(run, tmp_path):
    out, certificate = tmp_path / "out", tmp_path / "failure.json"
    ran = run(
        "fuzz", f"{PAPER}:PRINTED", *QUICK, "--json", "--out", out, "--certificate", certificate
    )
    assert (ran.status, ran.json[0]["verdict"]) == (1, "refuted")
    assert graph_of(ran.json[0]["counterexample"]) == read_graph(RING)
    assert run("verify", certificate, "--file", PAPER).status == 0
    assert "small-printed" in (out / "index.html").read_text()
    ran = run("fuzz", f"{PAPER}:FIXED", *QUICK, "--json")
    assert (ran.status, ran.json[0]["counterexample"]) == (0, None)


def test_a_file_that_raises_is_bad_input_with_its_line_and_graph(run, tmp_path):
    (file := tmp_path / "mine.py").write_text(
        "from lemmata import INDUCED, Reduction\nR = Reduction('r', INDUCED, lambda g: g.nil)\n"
    )
    ran = run("fuzz", file, "--effort", "quick", "--jobs", 2, "--json")
    [line] = ran.json
    assert (ran.status, line["verdict"], line["counterexample"]) == (2, "unknown", None)
    assert "mine.py, line 2: AttributeError" in ran.err
    assert graph_of(ran.json[0]["error"]) == read_graph(".")


def test_a_run_resumes_from_its_checkpoints(run, tmp_path):
    arguments = ("fuzz", "remlen-shaded", *QUICK, "--json", "--checkpoint", tmp_path)
    first = run(*arguments)
    saved = {file: file.stat().st_mtime_ns for file in tmp_path.iterdir()}
    assert len(saved) > 3
    assert run(*arguments) == first
    assert saved == {file: file.stat().st_mtime_ns for file in tmp_path.iterdir()}


def test_a_stronger_promise_can_be_tried_on_a_reduction(run, tmp_path):
    certificate = tmp_path / "failure.json"
    ran = run("fuzz", "waterwalk-paper", "--promise", "count", *QUICK, "--certificate", certificate)
    assert (ran.status, "a solution for each" in ran.out) == (1, True)
    assert "has at least" in run("verify", certificate).out


def test_a_command_is_fuzzed_like_any_reduction(run, tmp_path):
    certificate = tmp_path / "failure.json"
    ran = run("fuzz", "--command", f"{SCRIPT} 0", *QUICK, "--json", "--certificate", certificate)
    assert (ran.status, ran.json[0]["counterexample"]["obligation"]) == (1, "complete")
    assert "has no solution" in run("verify", certificate).out
    assert run("fuzz", "--command", f"{SCRIPT} 1", *QUICK).status == 0


def test_a_command_must_keep_the_count_unless_it_promises_less(run):
    square = json.dumps(graph_to_json(read_graph("o-o\n| |\no-o")))
    # Slant puzzles with several solutions for the square, and with none for any other graph.
    command = f"grep -qF '{square}' && echo 2x2:d2d || echo 2x2:d0d"
    strict, lax = (
        run("fuzz", "--command", command, *QUICK, "--json", *more).json[0]["counterexample"]
        for more in ((), ("--promise", "solvability"))
    )
    assert (strict["obligation"], graph_of(strict).cols) == ("count", 2)
    assert lax["obligation"] == "complete"


def test_a_command_may_print_an_ascii_board(run):
    ran = run("fuzz", "--command", r"printf '..\n..\n'", "--kind", "waterwalk", *QUICK, "--json")
    assert ran.json[0]["counterexample"]["obligation"] == "sound"


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("echo oops >&2; exit 7", "status 7: oops"),
        ("true", "printed nothing"),
        ("echo hello", "printed 'hello'"),
        (r"printf '\377\033[2J'", "printed"),
        ("echo https://puzz.link/p?icewalk/9/9/0", "icewalk"),
        ("no-such-program-anywhere", "status 127"),
        ("yes", "printed over"),
    ],
)
def test_a_command_that_fails_is_reported_with_its_graph(run, command, words):
    ran = run("fuzz", "--command", command, *QUICK)
    assert (ran.status, words in ran.err, '"rows": 1' in ran.out) == (2, True, True)
    assert "\033" not in ran.out + ran.err


def test_a_command_that_hangs_is_reported_and_leaves_no_process(run, tmp_path):
    pid = tmp_path / "pid"
    command = f"sleep 60 & echo $! > {shlex.quote(str(pid))}; wait"
    ran = run("fuzz", "--command", command, "--patience", 0.5, *QUICK, "--json")
    assert (ran.status, "no answer" in ran.json[0]["error"]["message"]) == (3, True)
    assert graph_of(ran.json[0]["error"]).rows == 1
    assert ends(int(pid.read_text()))


def test_a_hung_command_does_not_outlive_a_killed_run(tmp_path):
    pid = tmp_path / "pid"
    command = f"sleep 60 & echo $! > {shlex.quote(str(pid))}; wait"
    with subprocess.Popen(
        [sys.executable, "-m", "lemmata", "fuzz", "--command", command]
    ) as fuzzer:
        while fuzzer.poll() is None and not (pid.exists() and pid.read_text()):
            time.sleep(0.05)
        fuzzer.kill()
    assert ends(int(pid.read_text()))


def ends(pid):
    for _ in range(100):
        try:
            os.kill(pid, 0)
            # Where nothing reaps orphans, a killed one stays on as a zombie.
            if Path("/proc").is_dir() and ") Z " in Path(f"/proc/{pid}/stat").read_text():
                return True
        except (ProcessLookupError, FileNotFoundError):
            return True
        time.sleep(0.05)
    return False


def test_assert_reduction_draws_the_counterexample():
    assert assert_reduction(f"{PAPER}:FIXED", effort="quick").instances > 50
    with pytest.raises(AssertionError, match=r"(?s)o━━━o.*puzz\.link"):
        assert_reduction(f"{PAPER}:PRINTED", effort="quick")
    with pytest.raises(AssertionError, match="time ran out"):
        assert_reduction("icewalk", timeout=0.01)


def test_assert_claim_draws_the_counterexample():
    @claim("test/no-edges")
    def no_edges(g: GridGraph) -> bool:
        return not g.edges

    with pytest.raises(AssertionError, match="o---o"):
        assert_claim(no_edges, effort="quick")
    assert assert_claim(PAPER, effort="quick")["small/apart"].verdict == "refuted"


def test_assert_gadget_needs_a_proof_and_uniqueness_if_asked():
    assert assert_gadget("waterwalk", unique=True).verdict == "proved"
    with pytest.raises(AssertionError, match="not shown to be locally unique"):
        assert_gadget("waterwalk-paper", unique=True)
    with pytest.raises(AssertionError, match="refuted"):
        assert_gadget("https://puzz.link/p?waterwalk/3/3/00o")
