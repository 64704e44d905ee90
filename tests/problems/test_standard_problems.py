"""Each standard problem's rules, constraints, quick count and listing, against brute force."""

from itertools import (
    chain,
    combinations,
    combinations_with_replacement,
    islice,
    permutations,
    product,
)
from random import Random

import networkx as nx
import pytest

from lemmata import (
    CUBIC_PLANAR_HAMILTONIAN_CYCLE,
    EXACT_3SAT,
    HAMILTONIAN_CYCLE,
    PLANAR_RECTILINEAR_3SAT,
    THREE_SAT,
    BadInput,
    BooleanCircuit,
    Cnf,
    Digraph,
    GraphWithK,
    NumberList,
    PlanarCnf,
    PlaneGraph,
    RectilinearCnf,
    Rejected,
    SetSystem,
    SimpleGraph,
    embedded,
    rectilinear,
    verify,
    witnesses,
)
from lemmata.domains import domain_of
from lemmata.effort import Effort
from lemmata.problems.aiming import WitnessCount
from lemmata.problems.standard import cubic
from lemmata.problems.standard.domain_formulas import CRITICAL
from lemmata.solving.evidence import certify_witnesses
from lemmata.solving.models import Models
from lemmata_checkers.problems import PROBLEMS
from lemmata_checkers.problems.embeddings import is_plane
from lemmata_checkers.witness import key

EACH = pytest.mark.parametrize("problem", PROBLEMS.values(), ids=PROBLEMS)


def domain(problem):
    return domain_of(problem.instance, Effort.QUICK, (problem,))


def listed(levels):
    return (x for level in levels for x in level.items())


def small(problem):
    """The first of the listing, and some that are a little larger."""
    found, rng = domain(problem), Random(0)
    aim = found.aim(problem, found)
    first = islice(listed(found.levels()), 0, 120, 3) if "cubic" not in problem.name else ()
    sampled = (aim.sample(rng, sort, size) for sort in WitnessCount for size in (0, 3, 6))
    return [x for x in chain(first, sampled) if x and getattr(x, "vertices", 0) <= 6]


def subsets(items):
    return (set(c) for k in range(len(items) + 1) for c in combinations(items, k))


def by_definition(name, x):
    """The number of witnesses, written with none of the checkers' code."""
    if isinstance(x, Cnf):
        good = {1} if "1-in-3" in name else {1, 2} if "nae" in name else range(1, 99)
        truths = subsets(range(1, x.variables + 1))
        return sum(
            all(sum((abs(y) in true) == (y > 0) for y in c) in good for c in x.clauses)
            for true in truths
        )
    if isinstance(x, BooleanCircuit):
        gates = {"and": min, "or": max, "not": lambda bits: 1 - bits[0]}
        rows = [[None, *bits] for bits in product((0, 1), repeat=x.inputs)]
        for row, (gate, *wires) in product(rows, x.gates):
            row.append(gates[gate]([row[a] for a in wires]))
        return sum(row[-1] for row in rows)
    if isinstance(x, SetSystem):
        unions = (sorted(y for i in s for y in x.sets[i]) for s in subsets(range(len(x.sets))))
        return sum(union == list(range(x.elements)) for union in unions)
    if isinstance(x, NumberList):
        goal = getattr(x, "target", sum(x.numbers) / 2)
        return sum(sum(x.numbers[i] for i in s) == goal for s in subsets(range(len(x.numbers))))
    vertices = range(x.vertices)
    if name == "vertex-cover":
        return sum(len(s) <= x.k and all(s & {*e} for e in x.edges) for s in subsets(vertices))
    if name == "independent-set":
        return sum(len(s) >= x.k and not any(s >= {*e} for e in x.edges) for s in subsets(vertices))
    if name == "3-colouring":
        colourings = product(range(3), repeat=x.vertices)
        return sum(all(c[a] != c[b] for a, b in x.edges) for c in colourings)
    pair, closed = tuple if "directed" in name else frozenset, "cycle" in name
    walks = (zip(p, p[1:] + p[:closed], strict=False) for p in permutations(vertices))
    used = {frozenset(map(pair, walk)) for walk in walks}
    edges = set(map(pair, x.edges))
    return sum(s <= edges and len(s) == x.vertices - (not closed) for s in used)


@EACH
def test_the_solver_the_constraints_and_the_quick_count_agree_with_the_definition(problem):
    aim, counts = domain(problem).aim(problem, domain(problem)), set()
    aim.most = 10**6
    for x in small(problem):
        counts.add(min(expected := by_definition(problem.name, x), 1))
        found = list(witnesses(problem, x))
        assert (len(found), aim.count(x), problem.admits(x)) == (expected, expected, True), x
        by_formula = Models(problem, x, problem.encode(x)).witnesses()
        assert set(map(key, by_formula)) == set(map(key, found))
    assert counts == {0, 1} or "cubic" in problem.name


def would_be_witnesses(problem, x):
    if hasattr(problem, "misshapen"):
        n = getattr(x, "variables", None) or x.inputs
        return map(problem.as_witness, product((0, 1), repeat=n))
    if hasattr(problem, "faults"):
        return map(frozenset, subsets(range(problem.count(x))))
    if hasattr(problem, "closed"):
        return (p for k in (0, 1) for p in permutations(range(x.vertices), x.vertices - k))
    return product(range(4), repeat=x.vertices)


@EACH
def test_the_rules_accept_each_witness_once_and_nothing_else(problem):
    for x in small(problem)[::3]:
        accepted = sum(not problem.violations(x, w) for w in would_be_witnesses(problem, x))
        assert accepted == by_definition(problem.name, x), x


@EACH
def test_a_list_is_certified_and_is_rejected_with_a_witness_left_out(problem):
    aim = domain(problem).aim(problem, domain(problem))
    no, yes = next(aim.first(), None), aim.walk(Random(1), WitnessCount.MANY, 2)
    yes = yes if aim.count(yes) else next(listed(domain(problem).levels()))
    if no is not None:
        assert " has no " in verify(certify_witnesses(problem, no, [], True, None))
    made = certify_witnesses(problem, yes, list(witnesses(problem, yes)), True, None)
    assert " has exactly " in verify(made)
    with pytest.raises(Rejected):
        verify(made | {"witnesses": made["witnesses"][1:]})


@EACH
def test_the_aim_reaches_each_sort_and_shrinking_stays_in_the_class(problem):
    found, rng = domain(problem), Random(0)
    aim, sorts, odd = found.aim(problem, found), set(), 0
    for sort, size in product(WitnessCount, (6, 10, 14, 18, 22)):
        x = aim.sample(rng, sort, size)
        sorts.add(aim.sort_of(x, aim.count(x)))
        odd += aim.is_degenerate(x)
        assert all(map(problem.admits, [x, *islice(found.smaller(x), 5)]))
    # Each edge of a cubic graph is on an even number of Hamiltonian cycles, so none has just one.
    wanted = {WitnessCount.MANY, WitnessCount.NEAR_MISS} | (
        set() if "cubic" in problem.name else {WitnessCount.ONE}
    )
    assert sorts >= wanted
    assert odd or "cubic" in problem.name


@EACH
def test_each_problem_says_what_is_known_and_where_that_was_read(problem):
    assert "P-complete" in problem.known
    assert "reports" in problem.known or "abstract" in problem.known


def renamings(formula):
    for names in permutations(range(1, formula.variables + 1)):
        renamed = ([names[abs(x) - 1] * (x // abs(x)) for x in c] for c in formula.clauses)
        yield formula.variables, tuple(sorted(tuple(sorted(c)) for c in renamed))


def clauses_on(n):
    signed = product((1, -1, 0), repeat=n)
    return [tuple(s * x for x, s in enumerate(signs, 1) if s) for signs in signed if any(signs)]


def test_the_listing_has_each_formula_once_up_to_renaming():
    every = (
        Cnf(n, clauses)
        for n in range(1, 6)
        for m in range(6 - n)
        for clauses in combinations_with_replacement(clauses_on(n), m)
    )
    classes = {min(renamings(x)) for x in every if THREE_SAT.admits(x)}
    ours = [min(renamings(x)) for x in listed(islice(domain(THREE_SAT).levels(), 5))]
    assert sorted(ours) == sorted(classes)


def test_the_narrow_listing_has_just_the_formulas_with_no_clause_to_spare():
    def fails(clauses):
        return not by_definition("sat", Cnf(2, clauses))

    every = (tuple(s) for s in subsets(clauses_on(2)) if fails(s))
    tight = (s for s in every if not any(map(fails, combinations(s, len(s) - 1))))
    classes = {min(renamings(Cnf(2, s))) for s in tight if len(s) > 2}
    [_, two] = islice(domain(THREE_SAT).listings()[CRITICAL], 2)
    assert sorted(min(renamings(x)) for x in two.items()) == sorted(classes)
    assert [len(x.clauses) for x in listed(domain(EXACT_3SAT).listings()[CRITICAL])] == [8]


def test_the_listing_has_each_set_system_and_each_circuit_up_to_renaming():
    def least(n, sets):
        renamed = ([sorted(p[x] for x in s) for s in sets] for p in permutations(range(n)))
        return n, str(min(map(sorted, renamed)))

    every = (
        (n, s)
        for n in range(1, 7)
        for m in range(7 - n)
        for s in product(subsets(range(n)), repeat=m)
    )
    ours = listed(islice(domain(PROBLEMS["exact-cover"]).levels(), 6))
    assert sorted(least(x.elements, x.sets) for x in ours) == sorted({least(*x) for x in every})

    def gates(wires):
        ends = range(1, wires + 1)
        return [("not", a) for a in ends] + list(product(("and", "or"), ends, ends))

    ours = {
        x.gates
        for x in listed(islice(domain(PROBLEMS["circuit-sat"]).levels(), 5))
        if x.inputs == 3
    }
    for pair in product(gates(3), gates(4)):
        names = ((0, *p, 4) for p in permutations((1, 2, 3)))
        assert any(tuple((g, *sorted(p[a] for a in ws)) for g, *ws in pair) in ours for p in names)


def test_the_cubic_planar_graphs_are_as_many_as_nauty_finds_and_all_differ():
    for n, count in {4: 1, 6: 1, 8: 3, 10: 9, 12: 32, 14: 133}.items():
        graphs = [nx.Graph(edges) for edges in cubic.connected(n)]
        assert len(graphs) == count
        assert all(nx.is_connected(g) and nx.is_planar(g) and nx.is_k_regular(g, 3) for g in graphs)
        rings = [sorted(list(map(len, nx.bfs_layers(g, v))) for v in g) for g in graphs]
        alike = (pair for pair in combinations(range(count), 2) if rings[pair[0]] == rings[pair[1]])
        assert not any(nx.is_isomorphic(graphs[i], graphs[j]) for i, j in alike)
    eight = list(listed(islice(domain(CUBIC_PLANAR_HAMILTONIAN_CYCLE).levels(), 2, 3)))
    assert len(eight) == 4  # two copies of K4 among them


def test_a_drawing_is_plane_just_where_networkx_finds_it_so():
    rng, verdicts = Random(0), set()
    for graph in nx.graph_atlas_g()[1:209]:
        around = [rng.sample(list(graph[v]), len(graph[v])) for v in graph]
        theirs = nx.PlanarEmbedding()
        theirs.set_data(dict(enumerate(around)))
        try:
            theirs.check_structure()
        except nx.NetworkXException:
            theirs = None
        verdicts.add(is_plane(around))
        assert is_plane(around) == (theirs is not None)
        found = embedded(SimpleGraph(len(graph), graph.edges))
        assert is_plane(found.around) == nx.is_planar(graph)
    assert verdicts == {True, False}


def segments_meet(formula):
    """With the legs of each variable in the order that `legs` gives."""
    at = {
        (j, x): (x, i)
        for x, above in product(range(1, formula.variables + 1), (True, False))
        for i, j in enumerate(formula.legs(x, above))
    }
    legs = [[at[j, abs(x)] for x in clause] for j, clause in enumerate(formula.clauses)]
    return any(
        0 < formula.levels[i] / formula.levels[j] <= 1 and min(legs[i]) < leg < max(legs[i])
        for i, j in permutations(range(len(legs)), 2)
        for leg in legs[j]
    )


def test_a_rectilinear_formula_is_admitted_just_where_no_leg_meets_a_bar():
    rng, verdicts = Random(0), set()
    for _ in range(150):
        clauses = [rng.sample(range(1, 6), rng.randint(1, 3)) for _ in range(3)]
        drawings = [RectilinearCnf(5, clauses, ls) for ls in product((1, 2, 3, -1), repeat=3)]
        admitted = list(map(PLANAR_RECTILINEAR_3SAT.admits, drawings))
        assert admitted == [not segments_meet(x) for x in drawings]
        above = rectilinear(Cnf(5, clauses), [True] * 3)
        possible = any(ok and min(x.levels) > 0 for ok, x in zip(admitted, drawings, strict=True))
        assert PLANAR_RECTILINEAR_3SAT.admits(above) == possible
        assert PLANAR_RECTILINEAR_3SAT.admits(rectilinear(Cnf(5, clauses))) == any(admitted)
        verdicts.add(possible)
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    ("name", "instance", "words"),
    [
        ("3sat", Cnf(4, [[1, 2, 3, 4]]), "has 4 literals"),
        ("3sat", Cnf(1, [[]]), "has 0 literals"),
        ("3sat", Cnf(1, [[1, -1]]), "a variable twice"),
        ("exact-3sat", Cnf(2, [[1, 2]]), "under 3"),
        ("positive-1-in-3-sat", Cnf(3, [[1, 2, -3]]), "negative literal -3"),
        ("planar-3sat", embedded(Cnf(3, [[1, 2, 3]] * 3)), "crossings"),
        ("planar-3sat", PlanarCnf(3, [[1, 2, 3]] * 2, [[0, 1]] * 3), "crossings"),
        ("planar-3sat", Cnf(1, []), "no PlanarCnf"),
        ("planar-monotone-rectilinear-3sat", RectilinearCnf(1, [[1]], [-1]), "neither positive"),
        ("3-colouring", SimpleGraph(1, [(0, 0)]), "has a loop"),
        ("planar-hamiltonian-path", embedded(SimpleGraph(5, combinations(range(5), 2))), "cross"),
        ("cubic-planar-hamiltonian-path", embedded(SimpleGraph(2, [(0, 1)])), "degree 1"),
        ("partition", NumberList([1, -1]), "-1 is negative"),
    ],
)
def test_what_is_outside_a_class_is_refused_with_the_reason(name, instance, words):
    assert not PROBLEMS[name].admits(instance)
    assert words in PROBLEMS[name].objection(instance)


@pytest.mark.parametrize(
    ("shape", "fields", "words"),
    [
        (Cnf, (2, [[0, 1]]), "literal 0"),
        (Cnf, (2, [[3]]), "literal 3"),
        (Cnf, (2, [1, 2]), "must be a list"),
        (Cnf, (2.0, []), "must be an integer"),
        (Cnf, (10**9, []), "from 0 to"),
        (PlanarCnf, (1, [[1]], [[]]), "each of its clauses"),
        (RectilinearCnf, (1, [[1]], [0]), "other than 0"),
        (SimpleGraph, (2, [(1, 2)]), "vertices 0 to 1"),
        (Digraph, (2, [(1, 0, 1)]), "no pair"),
        (GraphWithK, (2, [], None), "k must be"),
        (PlaneGraph, (2, [(0, 1)], [[1], []]), "each of its neighbours"),
        (BooleanCircuit, (1, [("xor", 1, 1)]), "is not"),
        (BooleanCircuit, (1, [("not", 2)]), "wires 1 to 1"),
        (SetSystem, (1, [[1]]), "elements 0 to 0"),
    ],
)
def test_a_malformed_instance_cannot_be_made(shape, fields, words):
    with pytest.raises(BadInput, match=words):
        shape(*fields)


def test_a_certificate_cannot_count_one_cycle_twice():
    triangle = SimpleGraph(3, [(0, 1), (1, 2), (0, 2)])
    made = certify_witnesses(HAMILTONIAN_CYCLE, triangle, [(0, 1, 2), (0, 2, 1)], False, None)
    with pytest.raises(Rejected, match="must be written"):
        verify(made)
    assert HAMILTONIAN_CYCLE.as_witness([2, 1, 0, 2]) == (0, 1, 2)
