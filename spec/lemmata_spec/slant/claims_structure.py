"""The introduction and section 2 of the Slant paper, claim by claim.

A board has n by m points. They form two *classes*, by whether their coordinates have an even or an
odd sum.
"""

from fractions import Fraction
from typing import Annotated

from lemmata_checkers.grid import Cell, Point
from lemmata_checkers.matroids import ring
from lemmata_checkers.puzzles.slant import Diagonal, Slant, diagonals
from lemmata_spec.claims import claim
from lemmata_spec.restrictions import Between
from lemmata_spec.slant import pictures
from lemmata_spec.slant.cases import NO_CLUES, Filling, PartialBoard
from lemmata_spec.slant.definitions import (
    EVEN,
    ODD,
    average_degree,
    degree_sum,
    edge_bounds,
    in_class,
    is_spanning_tree,
    joined_by,
    on_boundary,
    other,
    parity,
    points,
    star,
    trees,
    turned,
)
from lemmata_spec.slant.greedy import greedy

# Clues only remove solutions, so what holds for the solutions of blank boards holds for all.
Blank = Annotated[Slant, NO_CLUES]
Solution = Annotated[PartialBoard, NO_CLUES, Filling.SOLUTION]
Length = Annotated[int, Between(2)]  # of a side of the board, in points
SHARPENED = "The exact figures are ours."


def class_of(kind: int, s: PartialBoard) -> tuple[list[Point], list[Diagonal]]:
    """The points of one class, and the diagonals drawn between them."""
    return [p for p in points(s.board) if parity(p) == kind], in_class(kind, sorted(s.diagonals))


@claim(
    "slant/two-trees",
    place="Related Work",
    caution="It says only that Slant is equivalent to such a problem, and Section 2 adds the "
    "boundary edges that make single trees. Without them each class is a forest, and a board of n "
    "by m points has n+m-1 trees in all, so at least 3.",
    draw=pictures.marked_trees,
)
def two_trees(s: Solution) -> bool:
    """In a solution, the points whose coordinates have an even sum form a single tree, and so do
    those with an odd sum."""
    return all(is_spanning_tree(*class_of(kind, s)) for kind in (EVEN, ODD))


@claim("slant/two-trees-repaired", place="Related Work", weight=0.2)
def two_trees_repaired(s: Solution) -> bool:
    """In a solution, edges along the boundary complete the even points to a single tree, and
    likewise the odd points."""
    for kind in EVEN, ODD:
        nodes, lines = class_of(kind, s)
        forest = joined_by(lines)
        added = [(a, b) for a, _, b in ring(s.board, kind) if forest.add((a, b))]
        if not is_spanning_tree(nodes, lines + added):
            return False
    return True


@claim("slant/parity", place="Section 2", weight=0.2)
def parity_classes(row: int, col: int) -> bool:
    """The points form two classes, by whether their coordinates have an even or an odd sum. In
    every cell, one diagonal joins two even points and the other joins two odd points."""
    (a, b), (c, d) = diagonals(Cell(row, col))
    return parity(a) == parity(b) != parity(c) == parity(d)


@claim("slant/duality", place="Section 2", uses=["slant/parity"], weight=0.15)
def duality(board: Blank) -> bool:
    """Turned by 45 degrees, each class of points with all its possible diagonals is an induced grid
    graph. Its bounded faces are the squares round the interior points of the other class."""
    for kind in EVEN, ODD:
        place = {turned(p): p for p in points(board) if parity(p) == kind}
        lines = in_class(kind, (d for cell in board.cells for d in diagonals(cell)))
        unit = [(p, (p[0] + i, p[1] + 1 - i)) for p in place for i in (0, 1)]
        induced = {frozenset((place[p], place[q])) for p, q in unit if q in place}
        inside = [p for p in points(board) if parity(p) != kind and not on_boundary(board, p)]
        faces = [{frozenset(other(d)) for d in star(board, p)} for p in inside]
        # By Euler's formula, a connected plane graph has no bounded faces besides these.
        if not (
            induced == set(map(frozenset, lines))
            and all(len(face) == 4 and face <= induced for face in faces)
            and len(trees(place.values(), lines)) == 1
            and len(faces) == len(lines) - len(place) + 1
        ):
            return False
    return True


@claim("slant/forests-touch-boundary", place="Section 2", uses=["slant/duality"], note=SHARPENED)
def forests_touch_boundary(s: Solution) -> bool:
    """In a solution every tree touches the boundary. On n by m points there are exactly n+m-1
    trees, if a point that no diagonal touches counts as one."""
    n, m, found = s.board.rows + 1, s.board.cols + 1, trees(points(s.board), s.diagonals)
    touch = all(any(on_boundary(s.board, p) for p in tree) for tree in found)
    return touch and len(found) == n + m - 1


@claim(
    "slant/tree-cotree",
    place="Section 2",
    uses=["slant/forests-touch-boundary"],
    note="The paper does not say which edges to add. The ring and the outer vertex are ours.",
    weight=0.2,
)
def tree_cotree(s: Solution) -> bool:
    """Give either class a ring through its boundary points, and the other an outer vertex with a
    spoke across each ring edge. Ring edges complete the first class to a spanning tree, and the
    spokes across the unused ones complete the second."""
    outer = Point(-1, -1)
    for kind, dual in (EVEN, ODD), (ODD, EVEN):
        (nodes, tree), (dual_nodes, cotree) = class_of(kind, s), class_of(dual, s)
        forest = joined_by(tree)
        for a, between, b in ring(s.board, kind):
            if forest.add((a, b)):
                tree.append((a, b))
            else:
                cotree.append((outer, between))
        if not (is_spanning_tree(nodes, tree) and is_spanning_tree([outer, *dual_nodes], cotree)):
            return False
    return True


@claim(
    "slant/edge-count", place="Section 2", uses=["slant/tree-cotree"], note=SHARPENED, weight=0.3
)
def edge_count(s: Solution) -> bool:
    """About half the diagonals of a solution lie in each class. On n by m points the even class has
    from ceil((n-2)(m-2)/2) to ceil(nm/2)-1 of them, and the odd class the same with floors."""
    n, m = s.board.rows + 1, s.board.cols + 1
    bounds = {kind: edge_bounds(kind, n, m) for kind in (EVEN, ODD)}
    return all(low <= len(in_class(k, s.diagonals)) <= high for k, (low, high) in bounds.items())


@claim("slant/edge-count-tight", place="ours", weight=0.15)
def edge_count_tight(board: Blank) -> bool:
    """The bounds of slant/edge-count are tight at every size. Drawing a diagonal of one class
    wherever it closes no cycle attains that class's upper bound, and the other's lower bound."""
    n, m = board.rows + 1, board.cols + 1
    for most, least in (EVEN, ODD), (ODD, EVEN):
        found = greedy(board, (), in_class(most, (d for c in board.cells for d in diagonals(c))))
        counts = len(in_class(most, found)), len(in_class(least, found))
        bounds = edge_bounds(most, n, m)[1], edge_bounds(least, n, m)[0]
        if board.violations(found) or counts != bounds:
            return False
    return True


@claim("slant/degree-formula", place="Section 2", note=SHARPENED, weight=0.2)
def degree_formula(n: Length, m: Length) -> bool:
    """One diagonal in each cell gives n by m points an average degree of 2 - 2(n+m-1)/(nm), which
    is below 2 by less than 2(n+m)/(nm)."""
    above, below = average_degree(n, m)
    exact = degree_sum(n, m) * below == above * n * m
    return exact and 0 < 2 * n * m - degree_sum(n, m) < 2 * (n + m)


@claim(
    "slant/average-degree",
    place="Section 2",
    uses=["slant/degree-formula"],
    note=SHARPENED,
    weight=0.2,
)
def average(s: Solution) -> bool:
    """In a solution on n by m points the average degree is 2 + O((n+m)/(nm)). It is exactly
    2 - 2(n+m-1)/(nm)."""
    n, m = s.board.rows + 1, s.board.cols + 1
    total = sum(d in s.diagonals for p in points(s.board) for d in star(s.board, p))
    mean = Fraction(total, len(points(s.board)))
    return total == degree_sum(n, m) and mean == Fraction(*average_degree(n, m))
