"""Seeded cases, aimed at solutions and at drawings that only just fail."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from random import Random
from typing import TypeVar

from lemmata_checkers.board import Board
from lemmata_checkers.graphs import Graph, GridGraph, hamiltonian_cycles, is_hamiltonian_cycle
from lemmata_checkers.grid import Segments, all_cells, all_edges
from lemmata_proofs.agreement import Case, Comparison
from lemmata_spec.hamiltonian import Solved, Toured
from lemmata_spec.small_loops import is_simple_loop, outline

Item = TypeVar("Item")


def some(random: Random, items: Iterable[Item], share: float) -> frozenset[Item]:
    """A random subset, with about this share of the items."""
    return frozenset(item for item in items if random.random() < share)


def drawing(random: Random, rows: int, cols: int) -> Segments:
    """Mostly closed lines, which may cross or be several; now and then one segment is wrong."""
    lines = outline(some(random, all_cells(rows - 1, cols - 1), random.uniform(0.3, 0.9)))
    if random.random() < 0.1:
        return lines ^ {random.choice(all_edges(rows, cols))}
    if random.random() < 0.05:
        return frozenset((a._replace(row=a.row + 1), b._replace(row=b.row + 1)) for a, b in lines)
    return lines


def few_of_each(items: Iterable[Item], sort: Callable[[Item], tuple[Hashable, int]]) -> list[Item]:
    """The first few items of each sort. `sort` names an item's sort, and how many to keep."""
    seen: Counter[Hashable] = Counter()
    kept = []
    for item in items:
        name, most = sort(item)
        seen[name] += 1
        if seen[name] <= most:
            kept.append(item)
    return kept


def by_rules_broken(board: Board, lines: Segments, *traits: Hashable) -> tuple[Hashable, int]:
    """Solutions tell most, then drawings that break a single rule."""
    broken = frozenset(violation.rule for violation in board.violations(lines))
    return (broken, traits), {0: 16, 1: 6}.get(len(broken), 1)


def some_tour(random: Random, rows: int, cols: int) -> Segments:
    grid = GridGraph(rows, cols, frozenset(all_edges(rows, cols)))
    return random.choice(sorted(hamiltonian_cycles(grid), key=sorted))


def whole_and_broken(g: Graph, cycle: Segments, solution: Segments) -> list[Case]:
    """A cycle and its solution, and each with a piece missing, which a claim must pass over."""
    broken = Toured(g, cycle - {min(cycle)}), Solved(g, solution - {min(solution)})
    return [(witness,) for witness in (Toured(g, cycle), Solved(g, solution), *broken)]


def undirected_cycles(random: Random) -> Comparison:
    return Comparison(
        "Hamiltonian cycles",
        near_tours(random),
        "fun '(r, c, g, cycle) => holds (hamiltonian r c g cycle)",
        lambda r, c, edges, cycle: is_hamiltonian_cycle(GridGraph(r, c, edges), cycle),
        [is_hamiltonian_cycle],
    )


def near_tours(random: Random) -> list[tuple[int, int, Segments, Segments]]:
    """Graphs, each with a Hamiltonian cycle or with lines that only just fail to be one."""

    def one() -> tuple[int, int, Segments, Segments]:
        r, c = random.choice([(2, 2), (2, 3), (2, 4), (4, 2), (3, 4), (4, 3)])
        return r, c, some(random, all_edges(r, c), 0.95), drawing(random, r, c)

    def sort(case: tuple[int, int, Segments, Segments]) -> tuple[Hashable, int]:
        r, c, edges, lines = case
        return (lines <= edges, len(lines) == r * c, is_simple_loop(lines), r * c > 6), 5

    return few_of_each((one() for _ in range(600)), sort)
