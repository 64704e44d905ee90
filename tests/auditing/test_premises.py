"""A derived statement rests on all that it uses: claims, gadgets, reductions and problems."""

import shutil

import pytest

from conftest import ROOT
from lemmata_spec.gadget_file import write_gadget
from lemmata_spec.tmetacell import GADGETS

THEOREM = 'derived("mine/theorem", "It is hard.", uses=[{}])'
TILE = write_gadget(GADGETS["waterwalk"])
NOT = (ROOT / "examples/minesweeper/not.gadget").read_text("utf-8")


def theorem(run, folder, uses):
    text = (ROOT / "examples" / "small_paper.py").read_text("utf-8")
    (folder / "paper.py").write_text(f"{text}\nfrom lemmata import derived\n{THEOREM.format(uses)}")
    ran = run("audit", f"{folder / 'paper.py'}:mine/theorem", "--effort", "quick", "--json")
    return ran.status, ran.json[0]


def test_a_gadget_file_is_checked_and_the_argument_on_paper_is_named(run, tmp_path):
    (tmp_path / "t.gadget").write_text(TILE)
    status, line = theorem(run, tmp_path, "'t.gadget', FIXED.source")
    assert (status, line["verdict"], line["weakest"]["verdict"]) == (0, "conditional", "proved")
    assert len(line["assumptions"]) == 1 and len(line["rests_on"]) >= 3
    (tmp_path / "t.gadget").write_text(TILE.replace("~2..~", "~?..~"))
    status, line = theorem(run, tmp_path, "'t.gadget'")
    assert (status, line["verdict"]) == (1, "unknown")


def test_a_gadget_with_ports_is_checked(run, tmp_path):
    shutil.copy(sorted((ROOT / "examples").glob("*/*wire*.gadget"))[0], tmp_path / "w.gadget")
    status, line = theorem(run, tmp_path, "'w.gadget'")
    assert (status, line["weakest"]["verdict"]) == (0, "proved")
    table = run("audit", f"{tmp_path / 'paper.py'}:mine/theorem", "--effort", "quick", "--table")
    assert "Taken alone" in table.out and "composition" not in table.out


def test_a_set_with_ports_names_its_argument_on_paper(run, tmp_path):
    shutil.copytree(ROOT / "examples" / "akari", tmp_path / "akari")
    status, line = theorem(run, tmp_path, "'akari/set.gadget'")
    assert status == 0 and any("argument on paper" in said for said in line["rests_on"])


@pytest.mark.ci
def test_a_reduction_is_fuzzed(run, tmp_path):
    assert theorem(run, tmp_path, "FIXED")[1]["weakest"]["verdict"] == "exhaustive"
    status, line = theorem(run, tmp_path, "PRINTED")
    assert (status, line["verdict"]) == (1, "unknown")


def test_a_fragment_that_expects_nothing_is_no_premise(run, tmp_path):
    text = "lemmata fragment 1\nname: not\npuzzle: mines\nin a: 1,0\nout b: 1,2\n\n111\n.1.\n111\n"
    (tmp_path / "f.gadget").write_text(text)
    (tmp_path / "paper.py").write_text("from lemmata import *\n" + THEOREM.format("'f.gadget'"))
    ran = run("audit", tmp_path / "paper.py")
    assert (ran.status, "expects nothing" in ran.err) == (2, True)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (TILE.replace("~2..~", "~~~~~"), "Yes becomes no"),
        (TILE.replace("~2..~", "~?..~"), "not by the paths that their file lists"),
        (NOT.replace("b = not a", "b = a"), "not as its file expects"),
    ],
    ids=["tile", "paths", "fragment"],
)
def test_the_fault_of_a_refuted_gadget_is_drawn_on_the_page(run, tmp_path, text, fault):
    (tmp_path / "t.gadget").write_text(text)
    (tmp_path / "paper.py").write_text("from lemmata import *\n" + THEOREM.format("'t.gadget'"))
    assert run("audit", tmp_path / "paper.py", "--out", tmp_path).status == 1
    page = (tmp_path / "index.html").read_text("utf-8")
    finding = page.partition('id="finding-1"')[2].partition("As plain text")[0]
    assert fault in finding and "<svg" in finding
