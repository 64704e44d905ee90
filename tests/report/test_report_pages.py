import json
import re
from dataclasses import replace
from html.parser import HTMLParser

import pytest

from conftest import ROOT
from lemmata import Effort, GridGraph, assumed, claim, derived, report
from lemmata.auditing import audit
from lemmata.fuzzing import fuzz
from lemmata.gadgets import check_gadget
from lemmata.report.lanes import diagrams
from lemmata.shards import Runner
from lemmata_checkers.puzzles import KINDS
from lemmata_checkers.tiles import Tile, TileSet
from lemmata_spec.ascii import read_board
from lemmata_spec.papers import REDUCTIONS
from lemmata_spec.tiles.gadget import Gadget
from lemmata_spec.tmetacell import GADGETS
from lemmata_spec.verify import verify

HOSTILE = r'<script>alert("x")</script> & \input{secret}'


class Page(HTMLParser):
    """A written page. Reading it checks that it runs nothing and that its links lead somewhere."""

    def __init__(self, path):
        super().__init__()
        self.text, self.tags, self.ids, self.links = "", [], [], []
        self.feed(path.read_text("utf-8"))
        self.text = " ".join(self.text.split())
        assert not {"script", "img", "iframe", "object"} & set(self.tags)
        assert len(set(self.ids)) == len(self.ids)
        for link in self.links:
            if link.startswith("#"):
                assert link[1:] in self.ids
            elif not link.startswith(("https://puzz.link/p?", "data:")):
                assert (path.parent / link).is_file()

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.tags.append(tag)
        self.ids += [attributes["id"]] if "id" in attributes else []
        self.links += [attributes["href"]] if "href" in attributes else []

    def handle_data(self, data):
        self.text += data


@claim(f"mine/{HOSTILE}", place=HOSTILE, erratum=HOSTILE, repair="mine/few")
def no_edges(g: GridGraph) -> bool:
    r"""<script>alert("x")</script> & \input{secret}"""
    return not g.edges


@claim("mine/few", weight=0.1)
def few(b: bool) -> bool:
    """A truth value is below two."""
    return b < 2


CITED = assumed("mine/cited", "It is in the literature.")
THEOREM = derived(
    "mine/theorem", "It all follows.", uses=[no_edges.id, CITED.id, GADGETS["waterwalk"]]
)


@pytest.fixture(scope="module")
def audited():
    return audit(few, no_edges, CITED, THEOREM, effort=Effort.QUICK, jobs=1)


def test_an_audit_starts_with_its_findings_and_its_certificates_replay(audited, tmp_path):
    page = Page(report.write_audit(tmp_path, audited))
    assert page.text.index("It all follows") < page.text.index("A truth value")
    assert "Graph, 1x2" in page.text
    assert "def few(b: bool) -> bool: return b < 2" in page.text
    (file,) = (tmp_path / "certificates").glob("*script*")
    assert "is false" in verify(json.loads(file.read_text()), {no_edges.id: no_edges})


def test_hostile_ids_and_statements_appear_as_text(audited, tmp_path):
    page = Page(report.write_audit(tmp_path, audited))
    assert f"mine/{HOSTILE}" in page.text
    assert page.text.count(HOSTILE) > 3


def test_a_search_that_was_cut_short_says_so_at_the_top(tmp_path):
    result = audit(few, runner=Runner(deadline=0))
    page = Page(report.write_audit(tmp_path, result))
    assert page.text.index("cut short") < page.text.index("A truth value")


def test_a_lane_runs_from_each_premise_to_the_last_claim_that_uses_it():
    (rows,) = diagrams({"alone": [], "c": ["a", "b"], "a": [], "b": ["a", "elsewhere"], "d": ["b"]})
    assert [(row.id, [row.above[lane] for lane in row.joined]) for row in rows] == [
        ("a", []),
        ("b", ["a"]),
        ("c", ["a", "b"]),
        ("d", ["b"]),
    ]
    assert rows[-1].below == {}


def test_a_refuted_reduction_shows_the_graph_the_puzzle_and_a_link(tmp_path):
    wrong = replace(REDUCTIONS["icewalk"], name=HOSTILE, forward=lambda graph, cycle: cycle)
    page = Page(report.write_fuzz(tmp_path, fuzz(wrong, effort=Effort.QUICK, jobs=1)))
    assert f"{HOSTILE} The reduction is refuted." in page.text
    assert "with what is no solution" in page.text
    assert page.tags.count("svg") == 2
    assert any(link.startswith("https://puzz.link/p?icewalk/") for link in page.links)
    assert len(list((tmp_path / "certificates").iterdir())) == 1


def test_a_gadget_page_draws_every_path_and_the_board_that_refutes(tmp_path, run):
    board = read_board(KINDS["waterwalk"], "~~~~~\n~.~.~\n~2..~\n~~.~~\n~~~~~")
    gadgets = GADGETS["waterwalk-paper"], Gadget(HOSTILE, TileSet((Tile(board),)))
    results = [(gadget, check_gadget(gadget, effort=Effort.QUICK)) for gadget in gadgets]
    page = Page(report.write_gadgets(tmp_path, results))
    assert f"Findings {HOSTILE} ✕ refuted" in page.text
    assert results[1][1].counterexample.url in page.links
    assert page.tags.count("svg") == 2 + (1 + 7) + (1 + len(results[1][1].routes))
    replays = run("verify", "--json", tmp_path / "certificates").json
    assert [replay["accepted"] for replay in replays] == [True, True]


def test_a_refuted_fragment_beside_a_proved_tile_heads_the_page(tmp_path, run):
    text = (ROOT / "examples/minesweeper/not.gadget").read_text("utf-8")
    (tmp_path / "f.gadget").write_text(re.sub("(?m)^expect.*", "expect: b = a", text))
    assert run("gadget", "check", tmp_path / "f.gadget", "waterwalk", "--out", tmp_path).status == 1
    head, _, rest = Page(tmp_path / "index.html").text.partition(" Findings ")
    assert "2 gadgets" in head and "✕ refuted" in head and rest.startswith("not, Minesweeper")


def test_paths_that_were_never_counted_do_not_show_as_none(tmp_path, run):
    assert run("gadget", "check", "nothing", "--timeout", 1e-6, "--out", tmp_path).status == 3
    assert "Paths They were not counted." in Page(tmp_path / "index.html").text


def test_the_printed_command_leaves_out_someone_elses_files(tmp_path, run, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "certificates").mkdir()
    (tmp_path / "certificates/notes.json").write_text("[]")
    run("gadget", "check", "waterwalk", "--out", ".")
    command = re.search('"command">lemmata ([^<]*)', (tmp_path / "index.html").read_text())[1]
    assert [replay["accepted"] for replay in run(*command.split(), "--json").json] == [True]


def test_a_path_that_the_gadgets_table_lacks_is_a_finding(tmp_path):
    gadget = GADGETS["waterwalk"]
    stale = replace(gadget, routes=frozenset(sorted(gadget.routes)[1:]))
    result = check_gadget(gadget)
    assert "findings" not in Page(report.write_gadgets(tmp_path, [(gadget, result)])).ids
    assert "Gained: tile 1" in Page(report.write_gadgets(tmp_path, [(stale, result)])).text


@pytest.mark.parametrize(
    "command", [("audit", "icewalk"), ("fuzz", "icewalk"), ("gadget", "check", "waterwalk")]
)
def test_each_command_refuses_someone_elses_page_before_it_starts(run, tmp_path, command):
    (tmp_path / "index.html").write_text("mine")
    ran = run(*command, "--out", tmp_path)
    assert (ran.status, ran.out, (tmp_path / "index.html").read_text()) == (2, "", "mine")
    assert "was not written by Lemmata" in ran.err
