"""Papers in several files, stale state, and every way out of the program."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from distributed import LocalCluster

import lemmata_checkers
import lemmata_spec
from lemmata import audit
from lemmata.shards import executors

QUICK = ("--effort", "quick", "--engines", "exhaustive")
HEAD = "from lemmata import *\n"
TRUE = HEAD + "@claim('mine/true')\ndef true(b: bool) -> bool:\n    return b in (0, 1)\n"
FALSE = HEAD + "@claim('mine/false')\ndef false(n: Natural) -> bool:\n    return n * n < 50\n"
OWN_FOLDER = "import os, sys\nsys.path.insert(0, os.path.dirname(__file__))\n"
KIND = HEAD + "from dataclasses import replace\nimport sys, time\n{}\n"
KIND += "KIND = replace(ICE_WALK, name='mine', title='Mine', rules=(*ICE_WALK.rules, rule))\n"
REDUCTION = HEAD + "import sys, time\n{}\nR = Reduction('r', MAX_DEGREE_3, build)\n"


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.setattr(sys, "path", sys.path[:])

    def write(**files):
        for name, text in files.items():
            path = tmp_path / (name.replace("__", "/", 1) + ".py" * ("." not in name))
            path.parent.mkdir(exist_ok=True)
            path.write_text(text)

    return write


def lemmata(*words, **options):
    command = [sys.executable, "-m", "lemmata", *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, **options)


def ids(ran):
    return [line["id"] for line in ran.json]


def test_the_claims_of_an_imported_module_count_from_any_folder(run, write, monkeypatch):
    write(paper=OWN_FOLDER + "import section2\n" + TRUE, section2=FALSE, sub__empty="")
    monkeypatch.chdir("sub")
    assert run("audit", "../paper.py", *QUICK).status == 1


def test_claims_that_are_imported_by_the_search_path_or_in_a_package_count(run, write, monkeypatch):
    write(lib__section2=FALSE, a__paper="import section2\n" + TRUE)
    write(pkg____init__="", pkg__two=FALSE, pkg__paper="from . import two\n" + TRUE)
    monkeypatch.syspath_prepend("lib")
    assert [run("audit", f"{name}/paper.py", *QUICK).status for name in ("a", "pkg")] == [1, 1]


def test_a_module_that_two_files_import_counts_for_each_and_once_for_both(run, write):
    write(a="import section2\n" + TRUE, b="import section2\n", section2=FALSE)
    for files in ("a.py", "b.py"), ("a.py", "section2.py"), ("section2.py", "a.py", "./a.py"):
        assert sorted(ids(run("audit", *files, *QUICK, "--json"))) == ["mine/false", "mine/true"]
    assert [audit("b.py", effort="quick", jobs=1).ok for _ in range(2)] == [False, False]


@pytest.mark.parametrize(
    "text",
    [
        "@dataclass\nclass R:\n    n: 'N'\n@claim('a')\ndef a(r: R):\n    return r.n < 5\n",
        "@claim('a')\ndef a(n: Optional['N']):\n    return n is None or n < 5\n",
    ],
    ids=["field", "parameter"],
)
def test_a_quoted_type_means_what_it_does_in_its_own_file(write, text):
    head = HEAD + "from dataclasses import *\nfrom typing import *\n" + text
    write(**{f"to{top}": f"{head}N = Annotated[int, Between(0, {top})]" for top in (3, 6)})
    results = [audit(name, effort="quick", jobs=1) for name in ("to3.py", "to6.py")]
    assert [result["a"].verdict for result in results] == ["proved", "refuted"]


def test_no_checkpoint_outlives_an_edit_to_a_helper_in_another_folder(write):
    paper = "import sys; sys.path.append('lib')\nfrom helper import side\n" + HEAD
    write(paper=paper + "@claim('a')\ndef a(n: Natural) -> bool:\n    return side(n) > n\n")
    statuses = []
    for sign in "+-":
        write(lib__helper=f"def side(n): return n {sign} 1")
        os.utime("lib/helper.py", (1e9, 1e9))  # so that cached bytecode would pass for fresh
        subprocess.run([sys.executable, "-c", "import helper"], cwd="lib", check=True)
        statuses.append(lemmata("audit", "paper.py", *QUICK, "--checkpoint", "saved").returncode)
    assert statuses == [0, 1]


def test_no_checkpoint_outlives_a_change_to_a_variable_that_the_claim_reads(
    run, write, monkeypatch
):
    write(paper=HEAD + "import os\nclaim('a')(lambda: os.environ['ANSWER'] == 'yes')")
    statuses = []
    for answer in "yes", "no":
        monkeypatch.setenv("ANSWER", answer)
        statuses.append(run("audit", "paper.py", *QUICK, "--checkpoint", "saved").status)
    assert statuses == [0, 1]


@pytest.mark.parametrize("code", ["", "0", "1"])
@pytest.mark.parametrize(
    ("text", "words", "line"),
    [
        (HEAD + "import sys\n@claim('a')\ndef a(n: int):\n    sys.exit({})", ["audit"], 5),
        (KIND.format("def rule(board, loop): sys.exit({})"), ["solve", "board.txt", "--kind"], 4),
        (KIND.format("def rule(board, loop): sys.exit({})"), ["gadget", "find", "--size", 3], 4),
        (REDUCTION.format("def build(g): sys.exit({})"), ["fuzz"], 3),
    ],
    ids=["predicate", "rule", "search", "build"],
)
def test_sys_exit_is_a_mistake_with_its_line(run, write, text, words, line, code):
    write(mine=text.format(code), **{"board.txt": "..\n..\n"})
    ran = run(*words, "mine.py", "--jobs", 1)
    assert (ran.status, f"mine.py, line {line}" in ran.err) == (2, True)


def test_a_reader_that_leaves_early_changes_neither_the_page_nor_the_status(write):
    words = "-m lemmata gadget check waterwalk waterwalk-paper --out rep"
    command = [sys.executable, *words.split()]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
    assert Path("rep/index.html").is_file()


@pytest.mark.parametrize(
    "fault",
    [
        "raise ZeroDivisionError",
        "raise MemoryError",
        "raise RecursionError",
        "raise OSError(28, 'No space left')",
        "raise SystemExit(1)",
        "raise __import__('typer').Abort",
        "raise EOFError",
    ],
)
def test_no_crash_ends_with_the_status_of_a_refutation(fault):
    script = (
        "import sys, lemmata.cli, lemmata.cli.puzzles as commands, lemmata.formats as formats\n"
        f"def crash(*_, **__): {fault}\n"
        "import lemmata.cli.puzzle_replies as replies; replies._solve = crash\n"
        "sys.argv[1:] = ['solve', 'icewalk/3/3/103m3']; lemmata.cli.program()"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode > 1


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (KIND.format("def rule(board, loop): time.sleep(99)"), ["solve", "board.txt", "--kind"]),
        (KIND.format("def rule(board, loop): time.sleep(99)"), ["gadget", "find", "--size", 3]),
        ("import time\ntime.sleep(99)\n", ["audit"]),
        (REDUCTION.format("def build(g): time.sleep(99)"), ["fuzz"]),
    ],
    ids=["rule", "search", "import", "build"],
)
def test_a_time_out_ends_slow_code_of_the_users(run, write, text, words):
    write(mine=text.replace("99", "1e6"), **{"board.txt": "..\n..\n"})
    before = psutil.Process().children(recursive=True)
    assert run(*words, "mine.py", "--timeout", 0.5).status == 3
    assert psutil.Process().children(recursive=True) == before


def test_coq_does_not_outlive_a_time_out(write, coq, tmp_path):
    (slow := tmp_path / "bin" / "coqc").parent.mkdir()
    real = shutil.which("coqc") or shutil.which("rocq")
    slow.write_text(
        f'#!/bin/sh\ncase "$*" in *.v*) echo $$ >> {tmp_path}/pids; exec sleep 999;; esac\n'
        f'exec {real} "$@"\n'
    )
    slow.chmod(0o755)
    fresh = {"PATH": f"{slow.parent}:{os.environ['PATH']}", "LEMMATA_CACHE": str(tmp_path)}
    words = "audit icewalk/lemma-2.1 --engines coq --timeout 8"
    assert lemmata(*words.split(), env=os.environ | fresh).returncode == 3
    time.sleep(0.3)
    left = (
        psutil.Process(int(p))
        for p in Path("pids").read_text().split()
        if psutil.pid_exists(int(p))
    )
    assert [process for process in left if process.status() != psutil.STATUS_ZOMBIE] == []


def test_what_a_rule_prints_stays_out_of_the_json(write):
    write(mine=KIND.format("def rule(board, loop): print('hi'); return []"))
    ran = lemmata("solve", "-", "--kind", "mine.py", "--json", input="..\n..\n")
    assert json.loads(ran.stdout)["solutions"] == "one"


def test_escape_codes_do_not_reach_the_terminal(run, write):
    write(
        paper=HEAD + "@claim('a')\ndef a(n: int):\n    '\\x1b[2J\\x9b'\n    raise OSError('\\x1b')"
    )
    ran = run("audit", "paper.py", *QUICK)
    assert (ran.status, {"\x1b", "\x9b"} & set(ran.out + ran.err)) == (2, set())


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_file_may_change_the_working_directory(run, write, jobs):
    text = "import os\nos.chdir(os.path.dirname(__file__))\n" + FALSE
    write(sub__paper=text.replace("50", "int(open('n.txt').read())"), **{"sub__n.txt": "50"})
    assert run("audit", "sub/paper.py", *QUICK, "--out", "out", "--jobs", jobs).status == 1
    assert Path("out/index.html").is_file()


def test_a_worker_that_dies_is_named_as_the_cause(run, write):
    write(paper=HEAD + "import os\nclaim('a')(lambda: os.kill(os.getpid(), 9))")
    ran = run("audit", "paper.py", *QUICK, "--json")
    assert (ran.status, "killed by SIGKILL" in ran.json[0]["reason"]) == (3, True)


def test_a_cluster_with_no_worker_or_no_scheduler_is_named_in_a_line(run, write, monkeypatch):
    write(paper=FALSE)
    monkeypatch.setattr(executors, "IDLE_SECONDS", 0.1)
    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as cluster:
        ran = run("audit", "paper.py", "--scheduler", cluster.scheduler_address)
    assert (ran.status, ran.err.count("\n"), "no worker" in ran.err) == (3, 1, True)


@pytest.mark.ci
def test_a_cluster_that_closes_during_the_run_is_named_in_a_line(write):
    write(paper=HEAD + "import time\nclaim('a')(lambda: open('up', 'w') and time.sleep(4))")
    options = {"n_workers": 1, "host": "127.0.0.1", "dashboard_address": None, "processes": False}
    with LocalCluster(**options, protocol="tcp") as cluster:
        words = ["-m", "lemmata", "audit", "paper.py", "--scheduler", cluster.scheduler_address]
        process = subprocess.Popen([sys.executable, *words], stderr=subprocess.PIPE, text=True)
        while process.poll() is None and not Path("up").exists():
            time.sleep(0.1)
    said = process.communicate(timeout=120)[1]
    assert (process.returncode, said.count("\n"), "has closed" in said) == (3, 1, True)


def test_the_bare_verifier_runs_a_users_file(run, write):
    write(squares=FALSE)
    run("audit", "squares.py", *QUICK, "--out", "out")
    Path("trusted").mkdir()
    for package in lemmata_spec, lemmata_checkers:
        Path("trusted", package.__name__).symlink_to(package.__path__[0])
    words = ["-S", "-m", "lemmata_spec", "out/certificates/mine-false.json", "--file", "squares.py"]
    ran = subprocess.run(
        [sys.executable, *words], env={"PYTHONPATH": "trusted"}, capture_output=True, text=True
    )
    assert (ran.returncode, "mine/false" in ran.stdout, ran.stderr) == (0, True, "")


def test_a_script_with_no_main_guard_audits_where_workers_are_spawned(write):
    script = "import lemmata, lemmata.shards.executors as e\ne.FORKS = False\n"
    script += (
        "print(*(f.verdict for f in lemmata.audit('mine.py', effort='quick', jobs=2).findings))"
    )
    write(mine=FALSE + TRUE, script=script)
    ran = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True)
    assert (ran.stdout, ran.stderr) == ("refuted proved\n", "")
