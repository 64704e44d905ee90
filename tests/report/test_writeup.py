"""`lemmata writeup`: the section compiles, and says no more than was checked."""

import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from conftest import ROOT, lacking
from lemmata_spec.gadget_file import write_gadget
from lemmata_spec.tmetacell import GADGETS

EXAMPLES = ROOT / "examples"
PAPER = EXAMPLES / "small_paper.py"
HOST = r"""\documentclass{article}\usepackage{amsthm,tikz}\newtheorem{theorem}{Satz}
\begin{document}Before.\input{one.tex}\input{two.tex}After.\end{document}"""


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def compiles(name):
    if not shutil.which("pdflatex"):
        lacking("pdflatex")
    for _ in range(2):
        words = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", name]
        ran = subprocess.run(words, capture_output=True, text=True, errors="replace")
    assert (ran.returncode, "undefined" in ran.stdout) == (0, False), ran.stdout[-2000:]
    return True


def plain(name):
    return Path(name).read_text().replace("-{}", "-").replace("\\_", "_")


def test_a_proved_tile_is_a_theorem_whose_evidence_replays_as_printed(run):
    assert run("writeup", "waterwalk").status == 0
    text = plain("writeup.tex")
    assert r"\begin{theorem}" in text and "keeps the number of solutions" in text
    assert "This step is not checked" in text and "MIT Hardness Group" in text
    command = re.search(r"ttfamily lemmata (verify .*?)\\end", text)[1]
    assert run(*shlex.split(command)).status == 0
    assert compiles("writeup.tex")


@pytest.mark.ci
def test_a_fuzzed_reduction_is_only_a_claim_and_hostile_text_stays_text(run):
    Path("a_$b.py").write_text(
        f"{PAPER.read_text()}\nimport dataclasses\n"
        r"SOURCE = FIXED.source.where(bool, r'\input{x} 100% & #1 ☃')"
        "\nMINE = dataclasses.replace(FIXED, name='mine', source=SOURCE)\n"
    )
    assert run("writeup", "a_$b.py:MINE", "--effort", "quick").status == 0
    text = plain("writeup.tex")
    assert r"\begin{claim}" in text and r"\begin{theorem}" not in text
    assert text.count(r"\begin{figure}") == 2 and r"\input{x}" not in text
    assert compiles("writeup.tex")


@pytest.mark.ci
@pytest.mark.parametrize(
    "words",
    [
        ["remlen"],
        ["nothing-paper"],
        ["icewalk", "--effort", "quick"],
        [EXAMPLES / "masyu.gadget", "--kind", EXAMPLES / "masyu.py"],
        *([EXAMPLES / "akari" / name] for name in ("cross.gadget", "set.gadget")),
    ],
    ids=lambda words: Path(words[0]).name,
)
def test_every_sort_of_write_up_compiles_alone_and_in_a_paper(run, words, coq):
    assert run("writeup", *words, "-o", "one.tex").status == 0
    assert run("writeup", "waterwalk-paper", "-o", "two.tex").status == 0
    assert r"\begin{theorem}" in plain("one.tex")
    assert ("argument on paper" in plain("one.tex")) or Path(words[0]).name != "set.gadget"
    Path("host.tex").write_text(HOST)
    assert compiles("one.tex") and compiles("host.tex")


def test_what_is_refuted_is_not_written_up(run):
    Path("t.gadget").write_text(write_gadget(GADGETS["waterwalk"]).replace("~2..~", "~?..~"))
    assert run("writeup", "t.gadget").status == 1
    assert run("writeup", f"{PAPER}:PRINTED", "--effort", "quick").status == 1
    assert not list(Path().glob("writeup*"))


def test_an_edited_write_up_is_never_replaced(run):
    assert [run("writeup", "waterwalk").status for _ in range(2)] == [0, 0]
    Path("writeup.tex").write_text(edited := Path("writeup.tex").read_text() + "Mine.")
    assert (run("writeup", "waterwalk").status, Path("writeup.tex").read_text()) == (2, edited)


def test_a_certificate_of_something_else_is_never_replaced(run):
    run("solve", "icewalk/3/3/103m3", "--certificate", "other.json")
    other = Path("other.json").read_text()
    for _ in ("with no section beside it", "beside an unedited section"):
        Path("writeup.json").write_text(other)
        assert (run("writeup", "waterwalk").status, Path("writeup.json").read_text()) == (2, other)
        Path("writeup.json").unlink()
        assert run("writeup", "waterwalk").status == 0


def test_a_fragment_with_no_surroundings_is_not_said_to_cover_larger_boards(run):
    head = "lemmata fragment 1\nname: not\npuzzle: mines\nin a: 1,0\nout b: 1,2\n"
    Path("f.gadget").write_text(f"{head}surroundings: none\n\n111\n.1.\n111\n")
    assert run("writeup", "f.gadget").status == 0
    assert "every size" not in plain("writeup.tex") and "nothing of a larger" in plain(
        "writeup.tex"
    )
