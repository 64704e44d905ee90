"""Input as people save it is read as they meant it, or refused with its cause."""

import json
from dataclasses import replace
from urllib.parse import quote

import networkx
import pytest

from answers import answer
from lemmata import ALL_OR_NOTHING, ICE_WALK, REMEMBERED_LENGTH, BadInput, DirectedGraph
from lemmata.formats import read_graph, read_puzzle, to_networkx, to_pzprv3
from lemmata.formats.instances import read_instance
from lemmata_spec.ascii import read_board, read_drawn_board, write_board
from lemmata_spec.forced_edges import FORCED_SIDE_EDGES

URL, ID = "https://puzz.link/p?icewalk/3/3/103m3", "3x2:0b1a3d2a"
ICE, SLANT = read_puzzle(URL)[0], read_puzzle(ID)[0]
ICY, ROOMS, NUMBERED = "3..\n.~.\n..3", "aab\nacb", "aab\nacb\nb=2, c=1"
RING, TURN, ELL = map(read_graph, ["o-o-o\n|   |\no-o-o", "o>o\n^ v\no<o", "o.\noo"])


def refusal(read, *arguments):
    with pytest.raises(BadInput) as error:
        read(*arguments)
    return str(error.value)


@pytest.mark.parametrize(
    ("kind", "text", "clean"),
    [
        (ALL_OR_NOTHING, "a,a,b\na,c,b", ROOMS),
        (ALL_OR_NOTHING, '"a";"a";"b"\r\n"a";"c";"b"\r\n', ROOMS),
        (ALL_OR_NOTHING, "a, a, b\na, c, b", ROOMS),
        (ALL_OR_NOTHING, "a\ta\tb\na\t\tb", ROOMS),
        (ALL_OR_NOTHING, "```\naab\nacb\n```", ROOMS),
        (ALL_OR_NOTHING, "The board:\n\n  ```text\n  aab\n  acb\n  ```\nIt is easy.", ROOMS),
        (ALL_OR_NOTHING, "~~~\naab\nacb\n~~~\n", ROOMS),
        (ALL_OR_NOTHING, "First example\naab\nacb", ROOMS),
        (ALL_OR_NOTHING, "\taab\t\n\tacb\t\n", ROOMS),
        (REMEMBERED_LENGTH, 'a,a,b\na,c,b\n"b=2, c=1",,', NUMBERED),
        (ICE_WALK, "3\t\t\n\t~\t\n\t\t3\n", ICY),
        (ICE_WALK, "3\t\t\n\t\t\n\t\t3\n", "3..\n...\n..3"),
        (ICE_WALK, "3,,\n,~,\n,,3\nfull,,", ICY + "\nfull"),
        (ICE_WALK, "Ice puzzle,,,\n3,.,.,\n.,~,.,\n.,.,3,\n,,,\n", ICY),
        (ICE_WALK, "3.0,,\n,~,\n,,3.0", ICY),
        (ICE_WALK, "3\t\t\n\t~\t\n\t\t\n", "3..\n.~.\n..."),
        (ICE_WALK, "# Figure 3\n3..\n.~.\n..3", ICY),
        (ICE_WALK, "3..\n\n.~.\n\n..3\n\n", ICY),
        (ICE_WALK, "~~~\n.3.\n~~~", "~ ~ ~\n. 3 .\n~ ~ ~"),
        (replace(ICE_WALK, grounds=".#"), "3#.\n...", "3 # .\n. . ."),
        (ICE_WALK, f"// from {URL}\n..\n..", "..\n.."),
    ],
)
def test_a_board_is_read_however_it_was_saved(kind, text, clean):
    assert read_puzzle(text, kind)[0] == read_board(kind, clean)


@pytest.mark.parametrize(
    ("kind", "text", "cause"),
    [
        (ICE_WALK, f"{ICY}\n\n{ICY}", "line 5: a second board may begin here"),
        (ICE_WALK, f"{ICY}\nfull\n{ICY}", "line 5: a second board"),
        (ICE_WALK, ".-.\n| |\n.-.\n\n.-.\n| |\n.-.", "line 5: a second board"),
        (ICE_WALK, "3,,\n,~,\n\n,,3\n,,3", "a second board"),
        (ICE_WALK, f"```\n{ICY}\n```\n```\n{ICY}\n```", "2 fenced blocks"),
        (ICE_WALK, f"```\n{ICY}\n```\nfull", "inside the fence"),
        (ICE_WALK, "3\n\t~\n\t\t3", "write . in each blank one"),
        (ICE_WALK, "3  \n ~ \n  3", "a space is no cell"),
        (ICE_WALK, "3   3\n~   ~", "a space is no cell"),
        (ICE_WALK, "3,,,\n,~,,\n,,3,", "a row or column is empty"),
        (ICE_WALK, "three,,~\n,~,\n,,3", "line 1"),
        (ICE_WALK, "0,1,2\n3,.,.\n.,.,3", "number the columns"),
        (ICE_WALK, "3.. the top row\n.~.\n..3", "line 2"),
        (ICE_WALK, "top 3..\n.~.\n..3", "line 2"),
        (ALL_OR_NOTHING, "a,a,b,\na,c,b,", "a row or column is empty"),
        (ALL_OR_NOTHING, "a,a,b\naacbb", "this row has 1 cells"),
        (ALL_OR_NOTHING, '"aab"\n"acb"', '" is no region'),
        (ALL_OR_NOTHING, "[aab]\n[acb]", "[ is no region"),
        (ALL_OR_NOTHING, "a&a&b\na&c&b", "& is no region"),
        (ALL_OR_NOTHING, "```\naab\nacb", "no partner"),
        (ALL_OR_NOTHING, "Easy\naabb\naccb", "is a title and not a row"),
        (ALL_OR_NOTHING, "abc  # the top row\nabc\nabc", "line 2"),
        (ALL_OR_NOTHING, "abc d\nabcd\nabcd", "line 2"),
    ],
)
def test_a_board_that_could_be_read_in_two_ways_is_refused(kind, text, cause):
    assert cause in refusal(read_board, kind, text)


def test_an_answer_in_two_parts_is_written_so_that_it_reads_as_one_board():
    drawn = read_board(ICE_WALK, "..\n" * 4), answer("0,0:RDLU 2,0:RDLU")
    assert read_drawn_board(ICE_WALK, write_board(*drawn)) == drawn


@pytest.mark.parametrize(
    "text",
    [
        f"[my puzzle]({URL})",
        f"# Notes\n\nTry [{URL[8:30]}...]({URL} 'easy'), from <https://example.org/a?b=c>.\nThanks!",
        f"See {URL}.",
        f"* **{URL}** (easy)",
        f"| Name | Link |\n|---|---|\n| one | {URL} |",
        f'name,url\none,"{URL}",7',
        f'<a href="{URL}&amp;x=1">{URL}</a>',
        f"# {URL[:-1]}2\n{URL}",
        f"1: {URL} at 12:30",
        f"https://swaroopg92.github.io/penpa-edit/#m=solve&p={URL}",
        f"https://swaroopg92.github.io/penpa-edit/?m=edit&p={quote(URL, safe='')}&a=x",
        f"Here it is:\n```\n{to_pzprv3(ICE, frozenset())}```\nThanks",
    ],
)
def test_a_link_is_found_among_other_text(text):
    assert read_puzzle(text)[0] == ICE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("https://swaroopg92.github.io/penpa-edit/#m=edit&p=7VRNb9pAEL3zK6I9z8Fr", "Penpa's own"),
        (f"{URL}\n3x2;0b1a3d2a", "line 2"),
        (f"3x2;0b1a3d2a\n{URL}", "line 1"),
        (f"{URL}\n3..\n.~.", "line 2: surplus"),
        (to_pzprv3(ICE, frozenset()) + "info:{}\n" + to_pzprv3(ICE, frozenset()), "second puzzle"),
    ],
)
def test_no_puzzle_in_a_text_is_passed_over(text, cause):
    assert cause in refusal(read_puzzle, text)


@pytest.mark.parametrize("command", ["check", "solve", "count"])
def test_each_puzzle_of_a_file_is_answered_and_named_by_its_line(run, tmp_path, command):
    (file := tmp_path / "list.md").write_text(f"Mine\n- {URL}\n\n- {URL[:-1]}\n- `{ID}`, {ID}\n")
    ran = run(command, file, "--json", *["--jobs", 1] * (command != "check"))
    assert [line["input"] for line in ran.json] == [f"{file}:{n}" for n in (2, 4, 5)]
    assert [line.get("kind") for line in ran.json] == ["icewalk", None, "slant"]
    assert ran.status == 2 and "list.md:4: the link is cut off" in ran.err


def test_each_fenced_board_is_a_puzzle_and_a_certificate_takes_one(run, tmp_path):
    (file := tmp_path / "two.md").write_text(f"```\n{ICY}\n```\nand\n```\n...\n...\n```\n")
    ran = run("count", "--kind", "icewalk", file, "--json", "--jobs", 1)
    assert [(line["input"][-2:], line["count"]) for line in ran.json] == [(":2", 1), (":8", 3)]
    assert run("count", "--kind", "icewalk", file, "--certificate", tmp_path / "c").status == 2


def save_file(*moves, at=None, game="Slant"):
    records = [("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"), ("VERSION", "1")]
    records += [("GAME", game), ("PARAMS", "8x8dh"), ("CPARAMS", "3x2de"), ("DESC", ID[4:])]
    records += [("NSTATES", str(len(moves) + 1)), ("STATEPOS", str(at or len(moves) + 1)), *moves]
    return "".join(f"{key:8}:{len(value)}:{value}\r\n" for key, value in records)


def test_a_save_file_of_tathams_gives_the_diagonals_as_they_stood():
    solved = ("SOLVE", r"S;/0,0;/1,0;/2,0;/0,1;\1,1;/2,1")
    moves = [("MOVE", r"\0,0"), ("MOVE", "/2,1"), ("MOVE", "C0,0"), ("RESTART", ID[4:]), solved]
    assert read_puzzle(save_file(*moves)) == (SLANT, answer("222/212"))
    assert [len(read_puzzle(save_file(*moves, at=n))[1]) for n in range(1, 6)] == [0, 1, 2, 1, 0]
    assert "of Loopy" in refusal(read_puzzle, save_file(game="Loopy"))
    assert "no move" in refusal(read_puzzle, save_file(("MOVE", "/3,0")))
    for cut in 4, 46:
        assert "cut off" in refusal(read_puzzle, save_file(*moves)[:-cut])


def listed(graph, form):
    edges = to_networkx(graph).edges
    return "\n".join(form.format(*a, *b) for a, b in edges)


@pytest.mark.parametrize(
    ("text", "graph"),
    [
        ("ooo  # the top row\nooo\nooo", read_graph("ooo\nooo\nooo")),
        ("# A ring\no-o-o # top\n|   |\no-o-o", RING),
        ("Notes\n```\no-o-o\n|   |\no-o-o\n```\nMore notes", RING),
        ("o-o\n| |\no-o\n\no-o\n| |\no-o", read_graph("o-o\n| |\no-o\no-o\n| |\no-o")),
        ("\n".join(networkx.generate_edgelist(to_networkx(RING))), RING),
        ("r1,c1,r2,c2\n" + listed(RING, "{},{},{},{}"), RING),
        ("# a ring\n" + listed(RING, "{} {} {} {}"), RING),
        (listed(RING, "{},{} -- {},{};"), RING),
        (str(list(to_networkx(RING).edges)), RING),
        (json.dumps(list(to_networkx(RING).edges)), RING),
        (listed(TURN, "({}, {}) -> ({}, {})"), TURN),
        ("# directed\n" + listed(TURN, "{},{} {},{}"), TURN),
        (listed(ELL, "{},{}\t{},{}"), ELL),
        ("1,1 2,1\n2,1 2,2", ELL),
    ],
)
def test_a_graph_is_read_however_it_was_saved(text, graph):
    assert read_graph(text) == graph


def test_a_reduction_settles_whether_a_list_of_edges_is_directed():
    assert read_graph(listed(TURN, "{},{} {},{}"), DirectedGraph) == TURN


@pytest.mark.parametrize("key", ["edges", "links"])
@pytest.mark.parametrize("graph", [RING, TURN, ELL, read_graph("o.\n..")])
def test_node_link_json_is_read(graph, key):
    data = networkx.node_link_data(to_networkx(graph))
    data[key] = data.pop("edges" if "edges" in data else "links")
    assert read_graph(json.dumps(data)) == graph


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("..#\n...\n#..", "is # a vertex, or a blocked cell?"),
        ("..*\n...", "is * a vertex"),
        ("oo#\nooo", "is # a vertex"),
        ("oo0\nooo", "both vertices"),
        ("oo \n oo", "a space is no place"),
        ("oo oo\noo oo", "a space is no place"),
        ("o\t\to\no\to\t", "a space is no place"),
        ("ooo the top row\nooo\nooo", "line 1"),
        ("top: ooo\nooo\nooo", "line 1"),
        ("### the top row\n###", "line 1"),
        ("oo\noo\n\noo\noo", "line 4: a second graph"),
        ("o-o\n| |\no-o\n\n\no-o\n| |\no-o", "line 6: a second graph"),
        ("0 1\n1 2\n2 3\n3 0", "a row and a column"),
        ("#REF!,0,0,1\n0,1,1,1\n1,0,1,1", "line 1"),
        ("0,0 0,1 7\n0,1 1,1 7", "line 1"),
        ("0,0 -> 0,1\n0,1 1,1", "some edges have arrows"),
        ("0,0 0,1\n0,1 1,0\n1,0 1,1", "is not an edge"),
        ('{"nodes": [{"id": 0}], "links": []}', "the node 0 has no place"),
        ('{"nodes": [{"id": [0, 0]}], "links": [{"source": [0, 0]}]}', '"target"'),
    ],
)
def test_a_graph_that_could_be_read_in_two_ways_is_refused(text, cause):
    assert cause in refusal(read_graph, text)


def test_a_key_that_is_given_twice_beside_forced_edges_is_refused():
    text = '{"rows": 1, "rows": 2, "cols": 2, "edges": [], "forced": []}'
    assert "given twice" in refusal(read_instance, text, FORCED_SIDE_EDGES)
