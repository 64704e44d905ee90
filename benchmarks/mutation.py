"""Mutation testing of checkers/. Trying every mutant takes hours. It needs fork.

    python benchmarks/mutation.py [PART OF A NAME...] [--one-in N] [--seed N] [--state FILE]
                                  [--tests PATH...]

It works on a copy of the tree. The tests are collected once, and each is timed and traced in a
fork of its own. Each mutant is then patched into a fork, which runs the quickest tests that reach
its line until one fails or the budget is spent. So the share killed is a lower bound.
A mutant's name begins with the path of its file. With --one-in, only a sample of the mutants is
tried, chosen by a hash of the seed and their names.
With --state, kills are remembered for as long as the mutated function is unchanged.
"""

import argparse
import gc
import json
import os
import pickle
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from hashlib import sha256
from pathlib import Path
from types import CodeType, FunctionType

import pytest
from _pytest.runner import runtestprotocol
from mutants import Mutant, mutants

ROOT = Path(__file__).parents[1]
EXPLAINED = ROOT / "benchmarks" / "surviving-mutants.txt"
CHECKERS = "checkers/lemmata_checkers"
# These set a tracer of their own, so this script's sees only some of the lines that they run.
SELF_TRACING = ("polynomial.py", "traces.py")
PACKAGES = ("checkers", "spec", "proofs", "src")
TESTS = (
    "tests/checkers",
    "tests/solving",
    "tests/constraints",
    "tests/grids",
    "tests/library",
    "tests/problems",
    "tests/formats/test_corpus_formats.py",
    "tests/auditing/test_ordinary_types.py",
    "tests/faults/test_claim_faults.py",
    "tests/fuzzing/test_any_problem.py",
    "tests/certificates/test_certificate_folders.py",
    "tests/proofs/test_polynomial_certificates.py",
    "tests/slant/test_slant_algorithms.py",
    "tests/gadgets/test_gadget_checker.py",
    "tests/gadgets/test_gadget_checker_edges.py",
    "tests/gadgets/test_tile_condition_edges.py",
    "tests/gadgets/test_tile_conditions.py",
    "tests/gadgets/test_tile_shapes.py",
    "tests/tiles/test_atlas.py",
    "tests/tiles/test_tile_model.py",
)
# In seconds of processor time, with tracing: for one test, for all the tests of one mutant, and
# for those of a mutant that is already explained.
TEST_BUDGET, MUTANT_BUDGET, EXPLAINED_BUDGET = 6, 20, 1


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=[""])
    parser.add_argument("--one-in", type=int, default=1)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--state", type=Path)
    parser.add_argument("--tests", nargs="+", default=TESTS)
    options = parser.parse_args()
    every = {path: list(mutants(path, source)) for path, source in sources()}
    chosen = {path: [m for m in found if is_chosen(m, options)] for path, found in every.items()}
    names = {mutant.name for found in every.values() for mutant in found}
    del every
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "tree").resolve()
        for name in (*PACKAGES, "tests", "examples"):
            shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(ROOT / "pyproject.toml", copy)
        (copy.parent / "shared").symlink_to(ROOT.parent / "shared")
        run = Run(copy, chosen, options.state and options.state.absolute())
        os.chdir(copy)
        sys.path[:0] = [str(copy / name) for name in PACKAGES]
        os.environ["PYTHONPATH"] = os.pathsep.join(sys.path[: len(PACKAGES)])
        if pytest.main([*options.tests, "-qq", "-s", "-p", "no:cacheprovider"], plugins=[run]):
            sys.exit("the tests cannot be collected")
    sys.exit(report(run.fates, names))


def sources():
    for file in sorted((ROOT / CHECKERS).rglob("*.py")):
        yield file.relative_to(ROOT / CHECKERS).as_posix(), file.read_text()


def is_chosen(mutant, options):
    draw = int.from_bytes(sha256(f"{options.seed} {mutant.name}".encode()).digest())
    return draw % options.one_in == 0 and any(part in mutant.name for part in options.parts)


def explained():
    """The file has paragraphs: a reason after `# `, then the mutants that it covers."""
    return {line for line in EXPLAINED.read_text().splitlines() if line[:1] not in ("", "#")}


def report(fates, names):
    print(f"{len(fates):,} of {len(names):,} mutants were tried.\n")
    print("| Code | Mutants | Killed | Of those, by a time-out | Survived |\n" + "|---" * 5 + "|")
    counts = defaultdict(Counter)
    for name, fate in fates.items():
        folder = name.split()[0].rpartition("/")[0]
        counts[f"{folder}/" if folder else "the rest"][fate] += 1
    counts["all"] = every = Counter(fates.values())
    for code, c in counts.items():
        killed = c.total() - c["survived"]
        share = f"{killed} ({killed / c.total():.1%})"
        print(f"| {code} | {c.total()} | {share} | {c['hung']} | {c['survived']} |")
    new = sorted({name for name, fate in fates.items() if fate == "survived"} - explained())
    print(f"\n{len(new)} survivors have no explanation in {EXPLAINED.name}.", *new, sep="\n")
    if gone := sorted(explained() - names):
        print(f"\n{len(gone)} explanations there are of code that is gone.", *gone, sep="\n")
    return bool(new or gone) or every["survived"] > 0.05 * every.total()


class Run:
    """A pytest plugin that takes the place of its loop over the tests."""

    def __init__(self, copy, chosen, state):
        self.package, self.chosen, self.state = copy / CHECKERS, chosen, state
        self.remembered = json.loads(state.read_text()) if state and state.exists() else {}
        self.explained = {*explained(), "control"}
        self.fates, self.killers = {}, []

    def pytest_runtestloop(self, session):
        if session.testsfailed:
            return None
        self.items, self.seconds, self.reaching = session.items, {}, defaultdict(set)
        self.functions = [f for f in gc.get_objects() if type(f) is FunctionType]
        gc.freeze()
        for i, item in enumerate(self.items):
            if traced := forked(TEST_BUDGET, self.trace, item):
                self.seconds[i], lines = traced
                for line in lines:
                    self.reaching[line].add(i)
        self.control()
        for path in self.chosen:
            self.mutate(self.package / path, path)
        return True

    def control(self):
        """A harness that failed by itself would kill every mutant, so try one that is none."""
        file = self.package / "grid.py"
        same = Mutant("control", "", range(1000), True, file.read_text())
        tests = self.choose(str(file), same.lines, same)
        patched = forked(MUTANT_BUDGET, self.first_failure, [], tests)
        if not tests or patched != -1 or self.afresh(file, same.source, same) != "survived":
            sys.exit("the tests fail without any mutation")

    def trace(self, item):
        """The time and the lines of a test that passes."""
        lines, start, package = set(), time.process_time(), str(self.package)
        calls = Counter()

        def note(frame, event, _):
            lines.add((frame.f_code.co_filename, frame.f_lineno))
            return note

        def enter(frame, *_):
            if not frame.f_code.co_filename.startswith(package):
                return None
            calls[frame.f_code] = count = calls[frame.f_code] + 1
            return note if count < 100 or count % 17 == 0 else None

        sys.settrace(enter)
        passed = passes(item)
        sys.settrace(None)
        return passed and (time.process_time() - start, lines)

    def mutate(self, file, path):
        source = file.read_text()
        live = [f for f in self.functions if f.__code__.co_filename == str(file)]
        for mutant in self.chosen[path]:
            compile(mutant.source, path, "exec")  # a mutant that is no Python would die unfairly
            key = f"{mutant.context} {mutant.name}"
            fate = self.remembered.get(key)
            # A function that no test reaches may yet run at import, where a patch comes too late.
            tests = self.choose(str(file), mutant.lines, mutant)
            if fate is None and tests and (patches := self.patches(live, file, mutant)):
                killer = forked(MUTANT_BUDGET, self.first_failure, patches, tests)
                fate = "hung" if killer is None else "survived" if killer < 0 else "killed"
                if fate == "killed":
                    self.killers = [killer, *(k for k in self.killers[:20] if k != killer)]
            elif fate is None:
                fate = self.afresh(file, source, mutant)
            self.fates[mutant.name] = fate
            if fate != "survived":
                self.remembered[key] = fate
        if self.state:
            self.state.write_text(json.dumps(self.remembered))
        print(path, file=sys.stderr, flush=True)

    def choose(self, file, lines, mutant):
        """The quickest tests that reach these lines, recent killers first."""
        if Path(file).name in SELF_TRACING:
            lines = range(1000)
        reaching = set().union(*(self.reaching[file, line] for line in lines))
        budget = EXPLAINED_BUDGET if mutant.name in self.explained else MUTANT_BUDGET
        chosen, spent = [k for k in self.killers if k in reaching][:4], 0
        for i in [*chosen, *sorted(reaching.difference(chosen), key=self.seconds.get)]:
            if (spent := spent + self.seconds[i]) <= budget and i not in chosen:
                chosen.append(i)
        return chosen

    def patches(self, live, file, mutant):
        """The functions in memory with their new code, or none if the mutant needs a new import."""
        new = {place(code): code for code in codes(compile(mutant.source, str(file), "exec"))}
        named = [(f, new.get(place(f.__code__))) for f in live if f.__name__ != "<lambda>"]
        fits = all(code and code.co_freevars == f.__code__.co_freevars for f, code in named)
        return named if fits and mutant.in_function else []

    def first_failure(self, patches, tests):
        for function, code in patches:
            function.__code__ = code
        for i in tests:
            limit(2 * self.seconds[i] + 2)
            if not passes(self.items[i]):
                return i
        return -1

    def afresh(self, file, source, mutant):
        """What runs at import cannot be patched in, so it gets a new process."""
        everywhere = range(source.count("\n") + 1)
        # A test may well depend on a constant without running a line of its module.
        instant = [i for i in self.seconds if "checkers" in self.items[i].path.parts]
        tests = sorted({*instant, *self.choose(str(file), everywhere, mutant)})
        program = "import lemmata_spec.verify, pytest, sys; sys.exit(pytest.main(sys.argv[1:]))"
        arguments = ["-xq", "-p", "no:cacheprovider", *(self.items[i].nodeid for i in tests)]
        file.write_text(mutant.source)
        try:
            shutil.rmtree(file.parent / "__pycache__", ignore_errors=True)
            ran = subprocess.run(
                [sys.executable, "-c", program, *arguments],
                capture_output=True,
                preexec_fn=lambda: limit(5 * MUTANT_BUDGET),
            )
        finally:
            file.write_text(source)
            shutil.rmtree(file.parent / "__pycache__", ignore_errors=True)
        return "hung" if ran.returncode < 0 else "killed" if ran.returncode else "survived"


def place(code):
    return code.co_qualname, code.co_firstlineno


def codes(code):
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes(constant)


def passes(item):
    item.repr_failure = item._repr_failure_py = lambda *_, **__: ""
    return not any(report.failed for report in runtestprotocol(item, log=False))


def limit(seconds):
    signal.setitimer(signal.ITIMER_PROF, seconds)
    resource.setrlimit(resource.RLIMIT_AS, (4 * 2**30, 4 * 2**30))


def forked(seconds, function, *arguments):
    """The function's result, or None if it ran out of processor time or the process died."""
    read, write = os.pipe()
    if (child := os.fork()) == 0:
        try:
            limit(seconds)
            quiet = os.open(os.devnull, os.O_WRONLY)
            os.dup2(quiet, 1)
            os.dup2(quiet, 2)
            with open(write, "wb") as pipe:
                pickle.dump(function(*arguments), pipe)
        finally:
            os._exit(0)
    os.close(write)
    with open(read, "rb") as pipe:
        data = pipe.read()
    os.waitpid(child, 0)
    return pickle.loads(data) if data else None


if __name__ == "__main__":
    main()
