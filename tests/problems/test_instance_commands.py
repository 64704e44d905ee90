"""The files of the standard problems, and the commands that take them."""

import json
from itertools import islice
from random import Random

import networkx as nx
import pytest
from hypothesis import given, strategies as st

from lemmata import BadInput, Cnf, Effort, SimpleGraph, witnesses
from lemmata.domains import domain_of
from lemmata.formats.instances import instance_to_json, read_instance, witness_from, witness_to_json
from lemmata.problems.graphs.layout import _turns_as, layout, plane_graph
from lemmata.problems.showing import ShownInstance
from lemmata.problems.standard import cubic
from lemmata.problems.standard.embedding import embedded
from lemmata_checkers.problems import PROBLEMS

FORMULA = Cnf(3, [[1, -2, 3], [-1]])
PATH = SimpleGraph(3, [(0, 1), (1, 2)])
OWN = """
from lemmata import Problem
EVEN = Problem("even", list[int], candidates=lambda x: x, valid=lambda x, n: n % 2 == 0)
"""


def read(name, text):
    return read_instance(text, PROBLEMS[name])


@pytest.fixture
def file(tmp_path):
    def written(text, name="instance.txt"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return written


@pytest.mark.parametrize("problem", PROBLEMS.values(), ids=PROBLEMS)
def test_an_instance_and_its_witness_are_read_back_and_drawn(problem):
    domain, rng = domain_of(problem.instance, Effort.QUICK, (problem,)), Random(0)
    samples = (domain.sample(rng, 1) for _ in range(50))
    x, w = next((x, w) for x in samples for w in islice(witnesses(problem, x), 1) if w)
    assert read_instance(json.dumps(instance_to_json(x, problem)), problem) == x
    assert witness_from(problem, x, json.loads(json.dumps(witness_to_json(problem, x, w)))) == w
    bare, solved = ShownInstance(problem, x), ShownInstance(problem, x, w)
    assert f"{problem.witness_noun}:" in solved.text
    assert bare.scene.svg() != solved.scene.svg()
    assert "[U+" not in solved.scene.tikz()


def test_the_fixed_forms_of_json_have_no_further_keys():
    forms = {
        "3sat": {"variables": 3, "clauses": [[1, -2, 3]]},
        "hamiltonian-path": {"vertices": 4, "edges": [[0, 1]]},
        "vertex-cover": {"vertices": 4, "edges": [[0, 1]], "k": 1},
    }
    for name, form in forms.items():
        assert instance_to_json(read(name, json.dumps(form)), PROBLEMS[name]) == form


def test_a_plane_graph_is_drawn_as_it_is_embedded():
    for edges in cubic.connected(10)[::4]:
        around = embedded(SimpleGraph(10, edges)).around
        for turned in around, [beside[::-1] for beside in around]:
            assert _turns_as(turned, layout(plane_graph(turned, True)))


@pytest.mark.parametrize(
    "text",
    [
        "p cnf 3 2\n1 -2 3 0\n-1 0\n",
        "\ufeffA title\r\nc note\r\nP  CNF 3 2 \r\n\r\n1 -2\r\n  3 0 -1 0\r\n%\r\n0\r\n",
        "```\np cnf 3 2\n1 -2 3 0\n-1\n```\n",
    ],
)
def test_dimacs_is_read_as_people_save_it(text):
    assert read("sat", text) == FORMULA


@pytest.mark.parametrize(
    "text",
    [
        "0 1\n1 2\n",
        "My graph\r\n1 2 {}\r\n\r\n0 1 {}  # a note\r\n",
        '"source","target",\n"a","b",\n"b","c",\n',
        "p edge 3 2\ne 1 2\ne 2 3\n",
        "(0, 1)\n(1, 2)\n",
        "('a', 'b')\n('b', 'c')\n",
        "0: 1\n1: 2\n",
        "0-1\n1-2\n",
        "u u'\nu' u''\n",
        nx.to_graph6_bytes(nx.path_graph(3)).decode(),
        nx.to_sparse6_bytes(nx.path_graph(3), header=False).decode(),
        '{"nodes": [{"id": "a"}, {"id": "b"}, {"id": "c"}], "links":'
        ' [{"source": "a", "target": "b"}, {"source": "c", "target": "b"}]}',
        '{"nodes": [{"id": 2}, {"id": 1}, {"id": 0}], "edges": [{"source": 0, "target": 1},'
        ' {"source": 1, "target": 2}], "directed": false}',
    ],
)
def test_a_graph_is_read_in_each_form(text):
    graph = read("3-colouring", text)
    assert (graph.vertices, sorted(graph.edges)) == (3, list(PATH.edges))


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("sat", "p cnf 3 3\n1 0\n", "gives 3 as the number of clauses"),
        ("sat", "p cnf 1 1\n2 0\n", "literal 2"),
        ("sat", "p cnf 1 1\nx 0\n", "no literal"),
        ("sat", "1 0\np cnf 1 1\n-1 0\n", "must come first"),
        ("sat", "p cnf 999999999 0\n", "from 0 to"),
        ("sat", '{"variables": 1, "clauses": [], "clauses": [[1]]}', "given twice"),
        ("3-colouring", '{"vertices": 1, "edges": [], "k": 4}', "'k' has no meaning"),
        ("3-colouring", "3 2\n0 1\n1 2\n", "may be a heading"),
        ("3-colouring", "my graph\na b\nb c\n", "may be a heading"),
        ("3-colouring", "4 3\n0 1\n1 2\n2 0\n", "may be a heading"),
        ("3-colouring", "s 1\n1 2\n2 3\n", "may be a heading"),
        ("3-colouring", "0-1 0-2\n", "not the two ends"),
        ("3-colouring", "&BP_\n", "no name of a vertex"),
        ("3-colouring", "0,1\n#REF!,2\n1,2\n", "'#REF!' is no name"),
        ("3-colouring", "a -> b\n", "is directed"),
        ("3-colouring", "0 1 2.5\n", "not the two ends"),
        ("3-colouring", "p edge 2 1\ne 0 1\n", "vertices 1 to 2"),
        ("3-colouring", ":~~~~~~~~", "from 0 to"),
        ("3-colouring", '{"nodes": [], "links": [], "directed": true}', "is directed"),
        ("3-colouring", '{"nodes": [], "links": [{"source": 0, "target": 1}]}', "no listed node"),
        ("directed-hamiltonian-path", "Bw", "undirected"),
        ("vertex-cover", "0 1\n", "no k"),
    ],
)
def test_a_file_that_is_wrong_or_ambiguous_is_refused_with_its_cause(name, text, words):
    with pytest.raises(BadInput, match=words):
        read(name, text)


KEYS = "variables clauses around levels vertices edges k nodes links id inputs gates sets numbers"
JSON = st.recursive(
    st.integers(-1, 3) | st.sampled_from([None, True, 0.5, "not"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS.split()), inner)
    ),
    max_leaves=8,
)


@given(JSON.map(json.dumps) | st.text("pcnfedg 012-\n:?~%,", max_size=30))
def test_no_text_crashes_a_reader(text):
    for problem in PROBLEMS.values():
        try:
            assert isinstance(read_instance(text, problem), problem.instance)
        except BadInput as error:
            assert "\n" not in str(error)


def test_no_witness_is_certified(run, file, tmp_path):
    petersen = file(nx.to_graph6_bytes(nx.petersen_graph()).decode())
    options = "--problem", "hamiltonian-cycle", "--certificate", tmp_path / "none.json"
    assert run("solve", petersen, *options, "--json").json[0]["solutions"] == "none"
    assert "The graph has no Hamiltonian cycle." in run("verify", tmp_path / "none.json").out
    assert run("count", petersen, "--kind", "3-coloring", "--json").json[0]["count"] == 120


def test_a_count_too_large_to_list_is_exact(run, file):
    ran = run("count", file("p cnf 80 1\n1 2 0\n", "wide.cnf"), "--json")
    assert ran.json[0]["count"] == 3 * 2**78


def test_a_witness_speaks_of_the_files_own_vertices(run, file):
    options = file("1 2\n2 3\n"), "--problem", "vertex-cover", "--k", 1
    solved = run("solve", *options, "--json")
    assert solved.json[0]["witness"] == ["2"]
    statuses = [run("check", *options, "--witness", w).status for w in ("{2}", "1", "[2, 3]", "0")]
    assert statuses == [0, 1, 1, 2]
    assert run("check", file(solved.out, "solved.json"), "--problem", "vertex-cover").status == 0


@pytest.mark.parametrize(
    ("options", "witness", "shown"),
    [
        (("vertex-cover", "--k", 2), "3 3 3 1", "[3, 3, 3, 1]"),
        (("3-colouring",), '{"4": 0, "1": 1}', "{'4': 0, '1': 1}"),
    ],
)
def test_a_refusal_shows_the_witness_as_it_was_typed(run, file, options, witness, shown):
    ran = run("check", file("1 2\n2 3\n3 4\n"), "--witness", witness, "--problem", *options)
    assert (ran.status, shown in ran.err) == (2, True)


OWN_ON_GRAPHS = """
from itertools import combinations
import networkx as nx
from lemmata import Problem

APART = Problem(
    "apart",
    nx.Graph,
    candidates=lambda g: map(frozenset, combinations(g, 2)),
    valid=lambda g, pair: not g.has_edge(*pair),
)
PARITY = Problem(
    "parity", nx.Graph, candidates=lambda g: [{v: v % 2 for v in g}], valid=lambda *_: True
)
"""


@pytest.mark.parametrize(
    ("name", "witness", "status"),
    [
        ("APART", "2 0", 0),
        ("APART", "1 0", 1),
        ("APART", "2 2", 1),
        ("PARITY", '{"2": 0, "1": 1, "0": 0}', 0),
        ("PARITY", "[[2, 0], [0, 0], [1, 1]]", 0),
        ("PARITY", '{"2": 1, "1": 1, "0": 0}', 1),
    ],
)
def test_a_set_or_a_dict_is_a_witness_in_any_order(run, file, name, witness, status):
    problem = f"{file(OWN_ON_GRAPHS, 'own.py')}:{name}"
    ran = run("check", file("0 1\n1 2\n"), "--problem", problem, "--witness", witness)
    assert ran.status == status


def test_a_users_own_problem_says_how_it_renumbered_the_vertices(run, file):
    options = file("1 2\n2 3\n"), "--problem", f"{file(OWN_ON_GRAPHS, 'own.py')}:APART"
    assert "1 is 0, 2 is 1, 3 is 2" in run("solve", *options).out
    assert run("solve", *options, "--json").json[0]["names"] == ["1", "2", "3"]
    ran = run("check", *options, "--witness", "1 3")
    assert (ran.status, "could mean either" in ran.err) == (2, True)


def test_a_sat_solvers_output_is_a_witness(run, file):
    formula = file("p cnf 3 2\n1 -2 3 0\n-1 0\n", "f.cnf")
    assert run("check", formula, "--witness", file("s SATISFIABLE\nv -1 2\nv 3 0\n")).status == 0
    assert run("check", formula, "--witness", file("SAT\n-1 2 3 0\n")).status == 0
    ran = run("check", formula, "--witness", "-1 2 -3")
    assert (ran.status, "[1, -2, 3] has no true literal" in ran.out) == (1, True)


def test_a_users_own_problem_goes_by_its_file(run, file, tmp_path):
    options = file("[1, 2, 4]"), "--problem", (own := file(OWN, "own.py"))
    assert run("count", *options, "--certificate", tmp_path / "two.json").status == 0
    assert "exactly 2 witnesses" in run("verify", tmp_path / "two.json", "--file", own).out
    assert run("draw", *options, "--solve", "-o", tmp_path / "own.svg").status == 0
    assert [run("check", *options, "--witness", w).status for w in ("2", "1")] == [0, 1]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("solve", "--problem", "exact-3sat"), "under 3 literals"),
        (("solve", "--problem", "3-colouring"), "a graph is wanted"),
        (("solve", "--problem", "sat", "--k", 1), "has no k"),
        (("solve", "--kind", "masyu", "--k", 1), "--k goes with"),
        (("check", "--problem", "sat"), "give --witness"),
        (("check", "--problem", "sat", "--witness", "yes"), "form of a witness"),
    ],
)
def test_a_wrong_option_gets_one_line(run, file, arguments, words):
    ran = run(*arguments, file("p cnf 1 1\n1 0\n"))
    assert (ran.status, ran.out, ran.err.count("\n"), words in ran.err) == (2, "", 1, True)
