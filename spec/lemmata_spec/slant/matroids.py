"""Slant as the intersection of five matroids, and the boards for which two are enough.

Reconstructed from the introduction and the last slide. `lemmata_checkers.matroids` defines the
elements, the graphic matroid and the partition matroids.
"""

from collections.abc import Callable, Iterator, Set
from functools import partial
from itertools import product
from typing import NamedTuple

from lemmata_checkers.encoding.formula import check_time
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import Point
from lemmata_checkers.matroids import (
    Element,
    Partition,
    elements,
    graphic_rank,
    partition,
    partition_rank,
    tree_size,
)
from lemmata_checkers.puzzles.slant import Diagonals, Forest, Slant, diagonals

Rank = Callable[[Set[Element]], int]
CLASSES = tuple(product((0, 1), repeat=2))


class Intersection(NamedTuple):
    """A largest common independent set, and the set whose two ranks show that none is larger."""

    common: frozenset[Element]
    witness: frozenset[Element]


def five_matroids(board: Slant) -> list[Rank]:
    """The graphic matroid, and a partition matroid for each class (row mod 2, column mod 2)."""
    clues = [{p: k for p, k in board.clues.items() if point_class(p) == c} for c in CLASSES]
    parts = [partition(Slant(board.rows, board.cols, some)) for some in clues]
    return [graphic_rank, *(partial(partition_rank, blocks) for blocks in parts)]


def point_class(point: Point) -> tuple[int, int]:
    return point.row % 2, point.col % 2


def drawing_of(board: Slant, base: Set[Element]) -> Diagonals:
    """The even diagonals that the base holds, and the odd one in every other cell."""
    pairs = (diagonals(cell)[:: -1 if sum(cell) % 2 else 1] for cell in board.cells)
    return frozenset(even if even in base else odd for even, odd in pairs)


def is_separated(board: Slant) -> bool:
    """Whether the clues share only forced cells, so that one partition matroid holds them all."""
    try:
        partition(board)
    except BadInput:
        return False
    return True


def solve_separated(
    board: Slant, deadline: float | None = None
) -> tuple[Diagonals | None, frozenset[Element]]:
    """A solution or None, and the min-max witness. Clues may share only cells that one forces."""
    common, witness = intersect(elements(board), partition(board), deadline)
    return drawing_of(board, common) if len(common) == tree_size(board) else None, witness


def intersect(
    ground: list[Element], blocks: Partition, deadline: float | None = None
) -> Intersection:
    """Edmonds' algorithm for a graphic and a partition matroid: start greedily, then augment."""
    block_of = {element: index for index, (block, _) in enumerate(blocks) for element in block}
    room = [capacity for _, capacity in blocks]
    common, forest = set[Element](), Forest()
    # The free block is the last, and has the most to choose from.
    for element in sorted(ground, key=lambda e: (block_of[e], e)):
        if room[block_of[element]] and forest.add((element[0], element[-1])):
            room[block_of[element]] -= 1
            common.add(element)
    while True:
        check_time(deadline)
        reached, end = _search(ground, block_of, room, common)
        if end is None:
            return Intersection(frozenset(common), frozenset(reached))
        while end is not None:
            room[block_of[end]] += 1 if end in common else -1
            common ^= {end}
            end = reached[end]


def _search(
    ground: list[Element], block_of: dict[Element, int], room: list[int], common: set[Element]
) -> tuple[dict[Element, Element | None], Element | None]:
    """Breadth-first search of the exchange graph: how each element was reached, and the end of a
    shortest augmenting path.

    A path starts at an element whose block has room. If that closes a cycle, an element of the
    cycle must go, which makes room in another block. It ends at an element that closes no cycle.
    """
    tree = _RootedForest([element for element in ground if element in common])
    unused: dict[int, list[Element]] = {}
    for element in ground:
        if element not in common:
            unused.setdefault(block_of[element], []).append(element)
    queue = [e for block in list(unused) if room[block] for e in unused.pop(block)]
    reached: dict[Element, Element | None] = dict.fromkeys(queue)
    for entering in queue:
        if not tree.joins(entering[0], entering[-1]):
            return reached, entering
        for leaving in tree.new_on_path(entering[0], entering[-1]):
            reached[leaving] = entering
            for element in unused.pop(block_of[leaving], ()):
                reached[element] = leaving
                queue.append(element)
    return reached, None


class _RootedForest:
    """A forest that hands out each of its elements once, so a search takes near-linear time."""

    def __init__(self, lines: list[Element]) -> None:
        beside: dict[Point, list[tuple[Point, Element]]] = {}
        for line in lines:
            beside.setdefault(line[0], []).append((line[-1], line))
            beside.setdefault(line[-1], []).append((line[0], line))
        self.root: dict[Point, Point] = {}
        self.depth: dict[Point, int] = {}
        self.above: dict[Point, tuple[Point, Element]] = {}
        self.handed_out = Forest()
        for root in (point for point in beside if point not in self.root):
            self.root[root], self.depth[root], found = root, 0, [root]
            for point in found:
                for child, line in beside[point]:
                    if child not in self.root:
                        self.root[child], self.depth[child] = root, self.depth[point] + 1
                        self.above[child] = point, line
                        found.append(child)

    def joins(self, a: Point, b: Point) -> bool:
        return self.root.get(a, a) == self.root.get(b, b)

    def new_on_path(self, a: Point, b: Point) -> Iterator[Element]:
        # `Forest.add` keeps the root of its first end, so each root is the top of what it joins.
        while (a := self.handed_out.root(a)) != (b := self.handed_out.root(b)):
            lower = max(a, b, key=self.depth.__getitem__)
            parent, line = self.above[lower]
            self.handed_out.add((parent, lower))
            yield line
