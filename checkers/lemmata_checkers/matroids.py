"""Slant as matroid intersection, and the min-max witness that a board has no solution.

An element is an even diagonal, or an edge of a ring through the even boundary points. A solution's
even diagonals have no cycle, so ring edges complete them to a spanning tree of the even points.
That tree has exactly a block's capacity of elements in each block. For any set of elements, it has
at most their graphic rank inside the set, and at most the partition rank of the rest outside it.
"""

from collections.abc import Iterable, Set

from lemmata_checkers.description import ANY
from lemmata_checkers.errors import BadInput, Rejected
from lemmata_checkers.grid import Point, check_size
from lemmata_checkers.puzzles.slant import Forest, Slant, diagonals

# The points that a line passes: two for a diagonal, three for an edge of the ring.
Element = tuple[Point, ...]
# Disjoint blocks that cover the elements, each with its capacity.
Partition = list[tuple[frozenset[Element], int]]


def check_min_max(board: Slant, witness: Set[Element]) -> str:
    """The ranks inside and outside the witness add up to less than a spanning tree needs.

    The elements are counted and not listed, since a short certificate may name a vast board.
    """
    check_size(board.rows, board.cols)
    on_ring = set(ring(board))
    if not all(element in on_ring or _is_even_diagonal(board, element) for element in witness):
        raise Rejected("the witness holds something that is no element of the board's matroids")
    most = graphic_rank(witness)
    if (blocks := clue_blocks(board)) is not None:
        clued = frozenset[Element]().union(*(block for block, _ in blocks))
        rest = board.rows * board.cols + len(on_ring) - len(clued | witness)
        most += partition_rank(blocks, clued - witness) + min(rest, _spare(board, blocks))
    if most >= tree_size(board):
        raise Rejected(f"the ranks add up to {most}, which is not below {tree_size(board)}")
    return f"The {board.rows}x{board.cols} Slant puzzle has no solution."


def ring(board: Slant, parity: int = 0) -> list[Element]:
    """An edge past each boundary point of the other parity, between its two neighbours."""
    rows, cols = board.rows, board.cols
    rim = [Point(0, c) for c in range(cols)] + [Point(r, cols) for r in range(rows)]
    rim += [Point(rows - r, cols - c) for r, c in rim]
    return [(rim[i - 2], rim[i - 1], p) for i, p in enumerate(rim) if sum(p) % 2 == parity]


def elements(board: Slant) -> list[Element]:
    return [*(diagonals(cell)[sum(cell) % 2] for cell in board.cells), *ring(board)]


def tree_size(board: Slant) -> int:
    """The edges of a spanning tree of the even points."""
    return ((board.rows + 1) * (board.cols + 1) + 1) // 2 - 1


def graphic_rank(chosen: Iterable[Element]) -> int:
    forest = Forest()
    return sum(forest.add((line[0], line[-1])) for line in chosen)


def partition_rank(blocks: Partition, chosen: Set[Element]) -> int:
    return sum(min(len(block & chosen), capacity) for block, capacity in blocks)


def partition(board: Slant) -> Partition:
    """The clues' blocks, and one for all the rest. Without them it is the matroid of rank 0."""
    ground, blocks = frozenset(elements(board)), clue_blocks(board)
    if blocks is None:
        return [(ground, 0)]
    return [*blocks, (ground.difference(*(block for block, _ in blocks)), _spare(board, blocks))]


def clue_blocks(board: Slant) -> Partition | None:
    """A block for each forced cell, and one for each clue's other cells.

    There are none if counting alone shows that the clues cannot be met.
    """
    wanted = {}
    for point, clue in board.clues.items():
        if clue != ANY:
            block = {diagonals(cell)[sum(cell) % 2] for cell in board.cells_at(point)}
            wanted[point] = block, (len(block) - clue if sum(point) % 2 else clue)
    forced = {e: min(k, 1) for block, k in wanted.values() if k in (0, len(block)) for e in block}
    blocks: Partition = [(frozenset([element]), k) for element, k in forced.items()]
    for block, k in wanted.values():
        left = frozenset(e for e in block if e not in forced)
        blocks.append((left, k - sum(forced.get(e, 0) for e in block)))
    if not all(0 <= k <= len(block) for block, k in blocks):
        return None
    clued = [element for block, _ in blocks for element in block]
    if len(set(clued)) < len(clued):
        raise BadInput("two clues share a cell that no clue forces, so they make no one matroid")
    return blocks if _spare(board, blocks) >= 0 else None


def _spare(board: Slant, blocks: Partition) -> int:
    """How many elements of a spanning tree lie in none of these blocks."""
    return tree_size(board) - sum(k for _, k in blocks)


def _is_even_diagonal(board: Slant, element: Element) -> bool:
    cells = board.cells_at(element[0]) if element else []
    return any(element == diagonals(cell)[sum(cell) % 2] for cell in cells)
