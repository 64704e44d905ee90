"""The algorithms that the Slant paper announces after Corollary 3.3, where our copy stops.

The statements are reconstructed from its introduction and the authors' slides, and the algorithms
are ours. A failure here would refute nothing in the paper.
"""

from itertools import combinations
from typing import Annotated

from lemmata_checkers.errors import Rejected
from lemmata_checkers.matroids import Element, check_min_max, elements, tree_size
from lemmata_checkers.puzzles import solves
from lemmata_checkers.puzzles.slant import Slant, cell_of
from lemmata_spec.claims import assume, claim
from lemmata_spec.restrictions import Sizes
from lemmata_spec.slant.cases import (
    POSSIBLE_CLUES,
    Allowed,
    BoardWithElements,
    BoardWithWitness,
    Clues,
    possible,
)
from lemmata_spec.slant.definitions import fillings
from lemmata_spec.slant.greedy import greedy
from lemmata_spec.slant.matroids import (
    CLASSES,
    Rank,
    drawing_of,
    five_matroids,
    is_separated,
    point_class,
    solve_separated,
)
from lemmata_spec.slant.sparse import settles, solve_sparse, ways

RECONSTRUCTED = "Reconstructed: our copy of the paper announces this, but stops before it."


@claim(
    "slant/sparse",
    place="Section 3.1",
    uses=["slant/filled-clues"],
    note=RECONSTRUCTED,
    weight=0.4,
)
def sparse(p: Annotated[BoardWithWitness, POSSIBLE_CLUES]) -> bool:
    """Slant is in NP even in the sparse representation, which gives only the board's size and its k
    clues. The at most 4k diagonals of a solution that lie round the clues are a certificate, and
    can be checked without the rest of the board."""
    assume(solves(p.board, p.witness))
    near = {cell for point in p.board.clues for cell in p.board.cells_at(point)}
    part = frozenset(d for d in p.witness if cell_of(d) in near)
    short = len(part) <= 4 * len(p.board.clues)
    return short and settles(p.board, part) and solves(p.board, greedy(p.board, part))


@claim("slant/fpt", place="Results", uses=["slant/sparse"], note=RECONSTRUCTED, weight=0.4)
def fpt(p: Annotated[BoardWithWitness, POSSIBLE_CLUES, Sizes(sampled=(6, 6))]) -> bool:
    """Slant is fixed-parameter tractable in the number of clues. The cells round a clue can satisfy
    it in at most 6 ways, and trying those and then applying Theorem 3.1 decides a board."""
    part = solve_sparse(p.board)
    few = all(len(ways(p.board, point)) <= 6 for point in p.board.clues)
    return few and p.agrees_with(None if part is None else greedy(p.board, part))


def only_in(kind: tuple[int, ...]) -> Allowed:
    return lambda board, point: possible(board, point) if point_class(point) == kind else ()


ONE_CLASS = Clues(*map(only_in, CLASSES))


def obeys_axioms(rank: Rank, ground: list[Element], subset: frozenset[Element]) -> bool:
    """Whitney's axioms, at one subset: the rank starts at 0, an element adds 0 or 1, and two
    elements that add nothing alone add nothing together."""
    r = rank(subset)
    gains = [(e, rank(frozenset([*subset, e])) - r) for e in ground if e not in subset]
    idle = combinations([e for e, gain in gains if gain == 0], 2)
    steps = rank(frozenset()) == 0 and all(gain in (0, 1) for _, gain in gains)
    return steps and all(rank(frozenset([*subset, *two])) == r for two in idle)


@claim("slant/matroid-axioms", place="Slides", note=RECONSTRUCTED, weight=0.25)
def matroid_axioms(c: Annotated[BoardWithElements, ONE_CLASS, Sizes(sampled=(4, 4))]) -> bool:
    """The five matroids of a board obey the rank axioms. One is the graphic matroid of the even
    diagonals and a ring round the boundary. The others are partition matroids, one for the clues at
    the points of each (row mod 2, column mod 2)."""
    ground = elements(c.board)
    assume(c.elements.issubset(ground))
    return all(obeys_axioms(rank, ground, c.elements) for rank in five_matroids(c.board))


@claim(
    "slant/five-matroids",
    place="Slides",
    uses=["slant/matroid-axioms", "slant/tree-cotree"],
    note=RECONSTRUCTED,
    weight=0.6,
)
def common_bases(board: Annotated[Slant, POSSIBLE_CLUES, Sizes(sampled=(2, 3))]) -> bool:
    """The common bases of one graphic and four partition matroids map onto the solutions: draw the
    even diagonals that a base holds, and the odd diagonal in every other cell."""
    size, ranks = tree_size(board), five_matroids(board)
    candidates = map(frozenset, combinations(elements(board), size))
    bases = (base for base in candidates if all(rank(base) == size for rank in ranks))
    solutions = {drawing for drawing in fillings(board) if solves(board, drawing)}
    return {drawing_of(board, base) for base in bases} == solutions


def intersection_decides(p: BoardWithWitness) -> bool:
    """Whether the answer is right and, if it is "no", the two ranks of its witness show that."""
    answer, witness = solve_separated(p.board)
    try:
        check_min_max(p.board, witness)
    except Rejected:
        return answer is not None and p.agrees_with(answer)
    return answer is None and p.agrees_with(None)


@claim(
    "slant/matroid-intersection",
    place="Results",
    uses=["slant/five-matroids"],
    note=RECONSTRUCTED,
    weight=0.3,
)
def matroid_intersection(p: Annotated[BoardWithWitness, ONE_CLASS]) -> bool:
    """If all clues have the same (row mod 2, column mod 2), intersecting two matroids gives a
    solution, or else a set of elements whose two ranks show that there is none."""
    return intersection_decides(p)


@claim("slant/separated-clues", place="ours", uses=["slant/five-matroids"], weight=0.5)
def separated_clues(p: Annotated[BoardWithWitness, POSSIBLE_CLUES]) -> bool:
    """Two matroids are enough whenever each cell that clues share is forced, by a 0 or by a clue
    equal to its number of cells. That covers the boards whose clues have the same (row mod 2,
    column mod 2), and those of Corollary 3.3."""
    assume(is_separated(p.board))
    return intersection_decides(p)
