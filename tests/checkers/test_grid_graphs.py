import pytest

from lemmata import (
    BadInput,
    Cell,
    DirectedGraph,
    GridGraph,
    InducedGraph,
    Side,
    all_cells,
    all_edges,
    hamiltonian_cycles,
    is_hamiltonian_cycle,
    segments_of,
    trace,
)
from lemmata_checkers.grid import MAX_CELLS, check_size, components, heading, is_grid_edge
from lemmata_spec.small_loops import all_loops


def cells(text):
    return [Cell(int(word[0]), int(word[1])) for word in text.split()]


def arcs(text):
    loop = cells(text)
    return frozenset(zip(loop, loop[1:] + loop[:1], strict=True))


RING = segments_of(cells("00 01 02 12 11 10"))


@pytest.mark.parametrize(
    ("rows", "cols", "cycles"),
    [(1, 1, 0), (1, 2, 0), (1, 4, 0), (2, 2, 1), (3, 3, 0), (3, 4, 2), (4, 4, 6), (4, 5, 14)],
)
def test_a_full_grid_has_its_known_number_of_cycles(rows, cols, cycles):
    grid = GridGraph(rows, cols, all_edges(rows, cols))
    found = list(hamiltonian_cycles(grid))
    assert len(found) == len(set(found)) == cycles
    assert set(found) == {x for x in all_loops(rows, cols) if is_hamiltonian_cycle(grid, x)}


def test_a_cycle_must_use_the_graphs_edges_and_pass_every_vertex_once():
    assert is_hamiltonian_cycle(GridGraph(2, 3, RING), RING)
    assert not is_hamiltonian_cycle(GridGraph(2, 3, RING - {min(RING)}), RING)
    assert not is_hamiltonian_cycle(GridGraph(2, 4, all_edges(2, 4)), RING)
    two = segments_of(cells("00 01 11 10")) | segments_of(cells("02 03 13 12"))
    assert not is_hamiltonian_cycle(GridGraph(2, 4, two), two)
    eight = segments_of(cells("00 01 11 21 22 12 11 10"))
    assert not is_hamiltonian_cycle(InducedGraph(3, 3, cells("00 01 10 11 12 21 22")), eight)
    assert not is_hamiltonian_cycle(InducedGraph(2, 2, []), frozenset())


@pytest.mark.parametrize("way", ["00 01 02 12 11 10", "00 10 11 12 02 01"])
def test_a_directed_cycle_goes_one_way_all_round(way):
    graph = DirectedGraph(2, 3, arcs(way))
    assert list(hamiltonian_cycles(graph)) == [RING]
    assert is_hamiltonian_cycle(graph, RING)
    a, b = min(graph.arcs)
    crossed = DirectedGraph(2, 3, graph.arcs - {(a, b)} | {(b, a)})
    assert not list(hamiltonian_cycles(crossed))
    assert not is_hamiltonian_cycle(crossed, RING)


def test_an_induced_graph_has_every_edge_between_its_vertices():
    graph = InducedGraph(3, 3, all_cells(2, 3))
    assert graph.edges == frozenset(all_edges(2, 3))
    assert [graph.degree(v) for v in cells("00 01 21")] == [2, 3, 0]
    assert list(hamiltonian_cycles(graph)) == [RING]


def test_edges_may_be_given_as_plain_pairs_either_way_round():
    assert GridGraph(1, 2, [((0, 1), (0, 0))]).edges == {(Cell(0, 0), Cell(0, 1))}


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: GridGraph(2, 2, [((0, 0), (1, 1))]), "not an edge"),
        (lambda: GridGraph(2, 2, [((1, 1), (1, 2))]), "not an edge"),
        (lambda: GridGraph(0, 2, []), "at least one row"),
        (lambda: DirectedGraph(1, 2, arcs("00 01")), "both directions"),
        (lambda: InducedGraph(2, 2, [(2, 0)]), "not a vertex"),
        (lambda: InducedGraph(2, 2, [(0, 2)]), "not a vertex"),
        (lambda: InducedGraph(2, 2, [(-1, 0)]), "not a vertex"),
        (lambda: InducedGraph(2, 2, [(0, -1)]), "not a vertex"),
        (lambda: InducedGraph(2, 0, []), "at least one row"),
    ],
)
def test_what_is_no_grid_graph_is_refused(make, cause):
    with pytest.raises(BadInput, match=cause):
        make()


def test_the_size_limit_is_exact():
    check_size(1, MAX_CELLS)
    with pytest.raises(BadInput, match="over the limit of 4,000,000 cells"):
        check_size(1, MAX_CELLS + 1)


def test_only_the_listed_pairs_are_edges_of_a_grid():
    near = [Cell(r, c) for r in range(-1, 4) for c in range(-1, 5)]
    assert [(a, b) for a in near for b in near if is_grid_edge((a, b), 2, 3)] == all_edges(2, 3)


def test_sides_turn_clockwise_and_lead_to_neighbours():
    assert [side.clockwise for side in Side] == [Side.E, Side.S, Side.W, Side.N]
    assert [side.opposite for side in Side] == [Side.S, Side.W, Side.N, Side.E]
    assert [Cell(1, 2).step(side) for side in Side] == cells("02 13 22 11")
    assert [heading(Cell(1, 2), cell) for cell in cells("02 13 22 11")] == list(Side)


def test_components_come_in_the_order_of_their_first_node():
    assert list(components([3, 0, 1], lambda n: [(n + 2) % 6])) == [{1, 3, 5}, {0, 2, 4}]


def test_a_loop_is_traced_eastward_and_straight_through_its_crossings():
    eight = cells("00 01 11 21 22 12 11 10")
    assert trace(segments_of(eight[::-1])) == (tuple(eight), [])


@pytest.mark.parametrize(("rows", "cols", "loops"), [(1, 5, 0), (2, 3, 3), (3, 3, 13), (4, 4, 213)])
def test_a_small_grid_has_its_known_number_of_loops(rows, cols, loops):
    assert len(set(all_loops(rows, cols))) == loops
