r"""The sweep over a Slant board.

Before the cell (r, c), the frontier holds the points (r + 1, 0) to (r + 1, c), and then (r, c) to
the end of that row. A state says which of them are joined, and what each clue still needs.
"""

from collections.abc import Callable, Iterator

from lemmata.counting.limits import Limits, Sweep, next_layer
from lemmata_checkers.description import ANY
from lemmata_checkers.grid import Point
from lemmata_checkers.puzzles.slant import Slant

# For each point, the number of its tree; and the diagonals that must still end there, or ANY.
State = tuple[tuple[int, ...], tuple[int, ...]]

_NEW_TREE = -1


def sweep_slant(board: Slant, limits: Limits) -> Sweep:
    if board.cols > board.rows:
        board = Slant(board.cols, board.rows, {Point(c, r): k for (r, c), k in board.clues.items()})
    top = [Point(1, 0), *(Point(0, c) for c in range(board.cols + 1))]
    layer = {(tuple(range(len(top))), tuple(board.clues.get(p, ANY) for p in top)): 1}
    for r in range(board.rows):
        for c in range(board.cols):
            layer = next_layer(layer, _successors(board, r, c), limits, 2 * board.cols)
            if not layer:
                return 0
            yield len(layer) * ((board.rows - r) * board.cols - c)
    return sum(layer.values())


def _successors(board: Slant, r: int, c: int) -> Callable[[State], Iterator[State]]:
    # The cell's corners, in the order of the frontier, and the cells still to come at each.
    corners = (Point(r + 1, c), Point(r, c), Point(r, c + 1), Point(r + 1, c + 1))
    room = [sum(cell > (r, c) for cell in board.cells_at(point)) for point in corners]
    fresh, next_row = board.clues.get(corners[3], ANY), board.clues.get(Point(r + 2, 0), ANY)

    def needs_after(needs: tuple[int, ...], ends: tuple[int, ...]) -> tuple[int, ...] | None:
        left = []
        for need, end, cells in zip((*needs[c : c + 3], fresh), ends, room, strict=True):
            if need != ANY and not 0 <= need - end <= cells:
                return None
            left.append(ANY if need == ANY else need - end)
        return (*needs[:c], left[0], left[3], left[2], *needs[c + 3 :])

    def state(trees: list[int], needs: tuple[int, ...]) -> State:
        if c + 1 == board.cols:
            trees, needs = [_NEW_TREE - 1, *trees[:-1]], (next_row, *needs[:-1])
        numbers: dict[int, int] = {}
        return tuple([numbers.setdefault(tree, len(numbers)) for tree in trees]), needs

    def successors(before: State) -> Iterator[State]:
        trees, needs = before
        # `\` hangs the new point on the tree of the point that it replaces, and closes no cycle.
        if (after := needs_after(needs, (0, 1, 0, 1))) is not None:
            yield state(list(trees), after)
        low, high = trees[c], trees[c + 2]
        if low != high and (after := needs_after(needs, (1, 0, 1, 0))) is not None:
            joined = [low if tree == high else tree for tree in trees]
            joined[c + 1] = _NEW_TREE
            yield state(joined, after)

    return successors
