"""Three finite facts about a pattern. Together they make the reduction right for every graph.

They speak of the whole plane, and look at one period of it.
"""

from collections.abc import Iterator

from lemmata_checkers.grid import Cell, Edge, Point, all_cells, components
from lemmata_spec.slant.definitions import EVEN, parity
from lemmata_spec.slant.tile import EAST, SOUTH, Pattern

WIRES = EAST, SOUTH


def fixed_cells_are_forced(pattern: Pattern) -> bool:
    """Whether counting forces each fixed cell, at points that have only fixed cells and so a clue.

    If a point's cells that are not yet forced all touch it, or all avoid it, its clue forces them.
    """
    n = pattern.period
    left = {cell for cell in all_cells(n, n) if pattern.wire_at(cell) is None}
    stars = [
        {
            Cell(cell.row % n, cell.col % n): point in pattern.diagonal(cell)
            for cell in cells_round(point)
        }
        for point in (Point(*corner) for corner in all_cells(n, n))
    ]
    stars = [star for star in stars if star.keys() <= left]
    while ready := [s for s in stars if len({s[cell] for cell in left & s.keys()}) == 1]:
        left = left.difference(*ready)
    return not left


def wires_turn_whole(pattern: Pattern) -> bool:
    """Whether, given the fixed cells, a wire is all on or all off, and can be held in either state.

    Two cells of a wire turn together if they are the only ones that can turn at a point whose
    degree the wire keeps. A point whose degree it alone changes holds it, once it is given a clue.
    It adds 1 to the degree of each of its two vertices.
    """
    for wire in WIRES:
        cells, changes = pattern.cells_of(wire), pattern.changes(wire)
        corners = {Point(c.row + i, c.col + j) for c in cells for i in (0, 1) for j in (0, 1)}
        loose = {p: {cell for cell in cells_round(p) if pattern.wire_at(cell)} for p in corners}
        own = {p: some for p, some in loose.items() if some.issubset(cells)}
        pairs = [some for p, some in own.items() if len(some) == 2 and p not in changes]
        tied = {cell: {x for pair in pairs if cell in pair for x in pair} for cell in cells}
        whole = len(list(components(cells, tied.__getitem__))) == 1
        counted = all(changes.get(pattern.vertex(v)) == 1 for v in wire)
        if not (whole and counted and own.keys() & changes.keys()):
            return False
    return True


def wires_are_crossroads(pattern: Pattern) -> bool:
    """Whether each even point is a vertex, in a face's wall, or private to one wire; and a wire
    adds its points to four trees, two vertices and two walls, and joins just one pair of them."""
    n = pattern.period
    centre = Point(n // 2, n // 2)
    [wall] = _trees(pattern, [centre], None, False)
    shares = [Point(0, 0), *wall]
    for wire in WIRES:
        v, w = map(pattern.vertex, wire)
        beyond = Point(centre.row - w.col, centre.col - w.row)
        anchors = [v, w, centre, beyond]
        on, off = (_trees(pattern, anchors, wire, state) for state in (True, False))
        if not (len(on) == len(off) == 3 and {v, w} <= on[0] and {centre, beyond} <= off[2]):
            return False
        reached = set[Point]().union(*on)
        if reached != set[Point]().union(*off):
            return False
        shares += reached.difference((v, w), wall, *_trees(pattern, [beyond], None, False))
    evens = [corner for corner in all_cells(n, n) if parity(Point(*corner)) == EVEN]
    return sorted((p.row % n, p.col % n) for p in shares) == evens


def _trees(
    pattern: Pattern, starts: list[Point], wire: Edge | None, on: bool
) -> list[frozenset[Point]]:
    """What the fixed cells and this wire join to each start: nothing, if that is not a tree."""
    state = {wire} if wire and on else set()
    beside: dict[Point, list[Point]] = {}

    def neighbours(point: Point) -> list[Point]:
        # The bound ends the walk in a faulty pattern, and makes it look like no tree.
        cells = cells_round(point) if max(map(abs, point)) < 3 * pattern.period else ()
        drawn = (pattern.diagonal(c, state) for c in cells if pattern.wire_at(c) in (None, wire))
        beside[point] = [b if a == point else a for a, b in drawn if point in (a, b)]
        return beside[point]

    return [
        part if sum(len(beside[p]) for p in part) == 2 * (len(part) - 1) else frozenset()
        for part in components(starts, neighbours)
    ]


def cells_round(point: Point) -> Iterator[Cell]:
    return (Cell(point.row - i, point.col - j) for i in (0, 1) for j in (0, 1))
