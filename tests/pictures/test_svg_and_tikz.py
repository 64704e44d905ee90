import re
import shutil
import subprocess
import sys
from dataclasses import replace
from importlib.util import find_spec
from xml.etree import ElementTree

import pytest

from answers import answer
from conftest import lacking
from lemmata.formats import read_graph, read_puzzle, to_pzprv3
from lemmata.pictures.figures import picture
from lemmata.pictures.scene import Areas, Ink, Label, Lines, flatten
from lemmata.pictures.tex import ESCAPES, escape
from lemmata_checkers.errors import BadInput
from lemmata_checkers.puzzles.slant import Slant
from lemmata_spec.gadget_file import write_gadget
from lemmata_spec.tmetacell import GADGETS

SVG = "{http://www.w3.org/2000/svg}"
HOSTILE = r"<script>alert(1)</script> & \input{secret} 100% $#_^~ --"
URL = "icewalk/3/3/103m3"
ICE, EIGHT = read_puzzle(URL)[0], answer("0,0:RDDRULLU")


def inked(scene, sort, ink):
    """The lines or polygons in this ink, measured from the corner of the grid."""
    shapes = flatten(scene.shapes[0].scene)
    return {tuple(x) for s in shapes if isinstance(s, sort) and s.ink is ink for x in s[0]}


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def has_answer(svg):
    return f'stroke="#{Ink.ANSWER.value}"' in svg


def test_a_scene_puts_columns_across_and_rows_down():
    board = read_puzzle("waterwalk/3/2/40i7h")[0]
    scene = picture(board, [((0, 0), (0, 1)), ((0, 2), (0, 1)), ((0, 2), (1, 2))])
    assert inked(scene, Areas, Ink.WET) == {((2, 0), (3, 0), (3, 1), (2, 1))}
    assert inked(scene, Lines, Ink.ANSWER) == {((0.5, 0.5), (2.5, 0.5)), ((2.5, 0.5), (2.5, 1.5))}
    labels = [shape[:2] for shape in scene.shapes[0].scene.shapes if isinstance(shape, Label)]
    assert labels == [((0.5, 1.5), "7")]


def test_a_wall_lies_between_its_two_cells():
    walls = inked(picture(read_puzzle("nothing/3/2/84")[0]), Lines, Ink.BLACK)
    assert {wall for wall in walls if len(wall) == 2} == {((2, 0), (2, 1)), ((2, 1), (3, 1))}


def test_slants_diagonals_lean_the_right_way():
    scene = picture(Slant(1, 2), answer("12"))
    assert inked(scene, Lines, Ink.ANSWER) == {((0, 0), (1, 1)), ((2, 0), (1, 1))}


@pytest.mark.parametrize(("drawn", "sign"), [("o>o", 1), ("o<o", -1)])
def test_an_arrow_points_along_its_arc(drawn, sign):
    ((tip, left, _),) = inked(picture(read_graph(drawn)), Areas, Ink.BLACK)
    assert sign * (tip[0] - left[0]) > 0


@pytest.mark.parametrize("name", GADGETS)
def test_a_gadget_is_drawn_with_every_path_of_its_table(name):
    captions = [text for text in texts(picture(GADGETS[name]).svg()) if text[0] in "NESW"]
    assert len(captions) == len(GADGETS[name].routes)


def test_hostile_text_stays_text_in_svg():
    titled = replace(ICE, kind=replace(ICE.kind, title=HOSTILE + "\0"))
    svg = picture(titled, caption=HOSTILE).svg()
    assert texts(svg) == ["3", "3", HOSTILE]
    assert ElementTree.fromstring(svg).find(f"{SVG}title").text.startswith(HOSTILE)
    assert "<script" not in svg


def test_hostile_text_stays_text_in_tikz():
    tikz = picture(ICE, caption=HOSTILE + "\n好").tikz()
    assert r"\& \textbackslash{}input\{secret\} 100\% \$\#\_" in tikz
    assert r"\input" not in tikz
    assert tikz.isascii()


def test_the_signs_of_mathematics_are_set_as_such():
    assert escape("Δ ≤ 3, n×n") == r"$\Delta$ $\leq$ 3, n$\times$n"


def pdflatex(file):
    if not shutil.which("pdflatex"):
        lacking("pdflatex")
    command = ["pdflatex", "-interaction=nonstopmode", "-no-shell-escape", file.name]
    return subprocess.run(
        command, cwd=file.parent, capture_output=True, text=True, errors="replace"
    )


@pytest.mark.parametrize("main", ["picture.tex", "paper.tex"])
def test_tikz_compiles_alone_and_inside_a_paper_to_one_page(tmp_path, main):
    caption = HOSTILE + "".join(map(chr, range(32, 0x180))) + "".join(ESCAPES)
    (tmp_path / "picture.tex").write_text(picture(ICE, EIGHT, caption=caption).tikz(), "utf-8")
    paper = r"\documentclass{article}\usepackage{tikz}\begin{document}\input{picture}"
    (tmp_path / "paper.tex").write_text(paper + r"\typeout{AFTER}\end{document}")
    done = pdflatex(tmp_path / main)
    assert done.returncode == 0, done.stdout
    assert re.search(r"\(1 page", done.stdout)
    assert ("AFTER" in done.stdout) == (main == "paper.tex")


def crowded(side):
    """A Slant with a clue at every point and a diagonal in every cell."""
    clues = {(r, c): 2 for r in range(side + 1) for c in range(side + 1)}
    return picture(Slant(side, side, clues), answer("/".join(["1" * side] * side)))


def test_a_picture_that_pdflatex_has_no_memory_for_is_refused_as_tikz_alone():
    assert crowded(68).svg()
    with pytest.raises(BadInput, match="too large for TikZ"):
        crowded(68).tikz()


@pytest.mark.ci
def test_the_largest_picture_that_is_not_refused_compiles(tmp_path):
    (tmp_path / "large.tex").write_text(crowded(67).tikz())
    assert pdflatex(tmp_path / "large.tex").returncode == 0


def test_a_board_too_large_for_a_picture_is_refused():
    with pytest.raises(BadInput, match="limit of 250,000 cells"):
        picture(Slant(10**6, 10**6))


def test_ipython_shows_puzzles_graphs_and_gadgets_once_lemmata_is_imported(tmp_path):
    if not find_spec("IPython"):
        lacking("IPython")
    notebook = f"""
from IPython.core.interactiveshell import InteractiveShell
shell = InteractiveShell.instance(ipython_dir={str(tmp_path)!r})
import lemmata
from lemmata_spec.tmetacell import GADGETS
board = lemmata.read_puzzle({URL!r})[0]
for thing in board, lemmata.read_graph("o>o"), GADGETS["nothing"], lemmata.picture(board), 7:
    print("image/svg+xml" in shell.display_formatter.format(thing)[0])
"""
    done = subprocess.run([sys.executable, "-c", notebook], capture_output=True, text=True)
    assert done.stdout.split() == ["True"] * 4 + ["False"], done.stderr


@pytest.fixture
def draw(run, tmp_path):
    def draw(thing, *options):
        if "\n" in thing:
            (tmp_path / "thing").write_text(thing)
            thing = tmp_path / "thing"
        ran = run("draw", thing, "-o", tmp_path / "out.svg", *options)
        assert ran.status == 0, ran.err
        return (tmp_path / "out.svg").read_text()

    return draw


def test_draw_shows_the_answer_of_a_file_or_finds_one(draw):
    solved, bare = picture(ICE, EIGHT).svg(), picture(ICE).svg()
    assert draw(to_pzprv3(ICE, EIGHT)) == draw(URL, "--solve") == solved
    assert draw(to_pzprv3(ICE, EIGHT), "--bare") == draw(URL) == bare
    assert draw("3..\n.~.\n..3", "--kind", "icewalk") == bare


def test_draw_takes_gadgets_by_name_and_by_file(draw):
    gadget = GADGETS["waterwalk"]
    assert draw("waterwalk") == draw(write_gadget(gadget)) == picture(gadget).svg()
    assert not has_answer(draw("waterwalk", "--bare"))


def test_draw_finds_a_cycle_and_carries_it_through_a_reduction(draw):
    ladder = "o-o-o\n| | |\no-o-o"
    assert draw(ladder, "--solve") == picture(read_graph(ladder), answer("0,0:RRDLLU")).svg()
    both = draw(ladder, "--solve", "--reduction", "icewalk")
    assert both.count(f'stroke="#{Ink.ANSWER.value}"') == 2
    assert texts(both) == ["1"] * 6
    assert not has_answer(draw("o-o\n|\no-o", "--solve", "--reduction", "icewalk"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((URL, "-o", "x.png"), "must end in .svg or .tex"),
        (("no-such-thing", "-o", "x.svg"), "no such file"),
        ((URL[:-1], "-o", "x.tex"), "cut off"),
        (("waterwalk", "--kind", "icewalk", "-o", "x.svg"), "not icewalk"),
        ((URL, "-o", "missing/x.svg"), "cannot write"),
    ],
)
def test_draw_refuses_bad_input_and_writes_nothing(run, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    ran = run("draw", *arguments)
    assert (ran.status, list(tmp_path.iterdir())) == (2, [])
    assert cause in ran.err
