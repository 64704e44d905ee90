"""Deciding a board from its size and its list of clues, in time that depends on the clues alone.

Reconstructed: the paper announces that Slant is fixed-parameter tractable in the number of clues.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, product

from lemmata_checkers.encoding.formula import check_time
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import Point, components
from lemmata_checkers.puzzles.slant import Diagonals, Slant, clues_met
from lemmata_spec.slant.definitions import acyclic, is_partial, numbers, other, star

# Each step of the search copies what is drawn, so memory is quadratic in the size of a cluster.
MAX_CLUSTER = 1_000


def solve_sparse(board: Slant, deadline: float | None = None) -> Diagonals | None:
    """Diagonals for the cells round the clues that Theorem 3.1 extends to a solution, or None.

    For k clues the search has at most 6^k leaves.
    """
    found: list[Diagonals] = []
    for cluster in clusters(board):
        part = next(settlements(cluster, deadline), None)
        if part is None:
            return None
        found.append(part)
    return frozenset().union(*found)


def settles(board: Slant, drawn: Diagonals) -> bool:
    """Whether the diagonals are an acyclic partial board that fills and satisfies every clue."""
    sound = is_partial(board, drawn) and acyclic(drawn)
    return sound and clues_are_filled(board, drawn) and not any(clues_met(board, drawn))


def clues_are_filled(board: Slant, drawn: Diagonals) -> bool:
    return all(d in drawn or other(d) in drawn for p in numbers(board) for d in star(board, p))


def clusters(board: Slant) -> list[Slant]:
    """The clues in groups whose cells share no point, so that no cycle joins two groups."""
    clues = numbers(board)

    def near(point: Point) -> Iterator[Point]:
        box = (Point(point.row + r, point.col + c) for r, c in product(range(-2, 3), repeat=2))
        return (p for p in box if p in clues)

    groups = sorted(components(clues, near), key=len)
    return [Slant(board.rows, board.cols, {p: clues[p] for p in group}) for group in groups]


def ways(board: Slant, point: Point) -> list[Diagonals]:
    """Each way to fill the cells round a clue so that it is met."""
    ends = star(board, point)
    chosen = combinations(ends, board.clues[point])
    return [frozenset(d if d in touch else other(d) for d in ends) for touch in chosen]


def settlements(board: Slant, deadline: float | None = None) -> Iterator[Diagonals]:
    """Each acyclic way to fill the cells round the clues so that all are met."""
    options = {point: ways(board, point) for point in numbers(board)}
    if len(options) > MAX_CLUSTER:
        raise BadInput(f"a cluster of {len(options):,} clues is over the limit of {MAX_CLUSTER:,}")
    dead_ends: Counter[Point] = Counter()
    stack: list[tuple[Diagonals, Diagonals, list[Point]]] = [(frozenset(), frozenset(), [*options])]
    while stack:
        check_time(deadline)
        before, added, waiting = stack.pop()
        drawn = before | added
        if not waiting:
            yield drawn
            continue
        # Any order is right. The clue that has failed most goes first, or it would fail again
        # under every choice for the others.
        point = max(waiting, key=dead_ends.__getitem__)
        fitting = [way for way in options[point] if drawn.isdisjoint(map(other, way))]
        fitting = [way for way in fitting if way <= drawn or acyclic(drawn | way)]
        dead_ends[point] += not fitting
        rest = [p for p in waiting if p != point]
        stack += [(drawn, way, rest) for way in reversed(fitting)]
