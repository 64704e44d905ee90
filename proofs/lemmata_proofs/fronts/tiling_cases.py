"""Graphs, boards and drawings as Tiling.v takes them, and back."""

from collections import Counter
from collections.abc import Iterable, Iterator
from random import Random

from lemmata_checkers.board import Board, LoopKind
from lemmata_checkers.description import Square
from lemmata_checkers.graphs import DirectedGraph, GridGraph
from lemmata_checkers.grid import Cell, Edge, Segments, all_edges, edge
from lemmata_proofs.agreement import Case
from lemmata_proofs.fronts.cases import some, some_tour

Arcs = frozenset[Edge]


def graphs(random: Random, directed: bool) -> Iterator[Case]:
    """Of any degrees."""
    for r, c in [(1, 1), (1, 3), (2, 2), (2, 3), (3, 2), (3, 3), (3, 4), (4, 3)]:
        for share in (0.5, 0.8, 0.9, 1):
            edges = some(random, all_edges(r, c), share)
            yield r, c, at_random(random, edges) if directed else both_ways(edges)


def graph_of(directed: bool, rows: int, cols: int, arcs: Arcs) -> GridGraph | DirectedGraph:
    return (DirectedGraph if directed else GridGraph)(rows, cols, arcs)


def board_of(
    kind: LoopKind, rows: int, cols: int, marked: frozenset[Cell], numbers: Case, walls: Segments
) -> Board:
    def square(cell: Cell) -> Square:
        return Square(kind.grounds[-1] if cell in marked else ".", dict(numbers).get(cell))

    squares = tuple(tuple(square(Cell(r, c)) for c in range(cols)) for r in range(rows))
    return Board(kind, squares, walls)


def both_ways(edges: Iterable[Edge]) -> Arcs:
    return frozenset(arc for a, b in edges for arc in ((a, b), (b, a)))


def lines_of(arcs: Arcs) -> Segments:
    return frozenset(edge(*arc) for arc in arcs)


def arcs_of(lines: Segments) -> Arcs:
    """Direct any drawing as well as can be: along trails, first from its loose ends."""
    left, arcs = sorted(lines), set()
    degree = Counter(cell for line in left for cell in line)
    for here in sorted(degree, key=lambda cell: degree[cell] % 2 == 0):
        while line := next((line for line in left if here in line), None):
            left.remove(line)
            arcs.add(arc := line if line[0] == here else line[::-1])
            here = arc[1]
    return frozenset(arcs)


def at_random(random: Random, edges: Iterable[Edge]) -> Arcs:
    return frozenset(random.choice([e, e[::-1]]) for e in sorted(edges))


def toured(random: Random, directed: bool) -> Iterator[Case]:
    """A cycle, in a graph with some more edges."""
    for r, c in [(2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (3, 4), (4, 3)]:
        grid, cycle = all_edges(r, c), some_tour(random, r, c)
        edges, tour = set(cycle), arcs_of(cycle)
        for extra in random.sample(grid, len(grid) * 3 // 4):
            if all(sum(end in e for e in edges) < 3 for end in extra):
                edges.add(extra)
        if r > c:
            tour = frozenset(arc[::-1] for arc in tour)
        yield r, c, tour | at_random(random, edges - cycle) if directed else both_ways(edges), tour
