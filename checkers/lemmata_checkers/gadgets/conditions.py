"""A description's conditions on tiles: in a window (Lemma 3), and along any routes (Lemma 9)."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import pairwise, product, starmap

from lemmata_checkers import quantities as q
from lemmata_checkers.constraints.view import ClauseView
from lemmata_checkers.description import Square
from lemmata_checkers.encoding.circuit import Circuit
from lemmata_checkers.encoding.formula import TRUE
from lemmata_checkers.errors import Rejected
from lemmata_checkers.gadgets.bounds import HIGH, LOW, Bounds
from lemmata_checkers.gadgets.facts import CENTRE, REACH, Facts, Placing
from lemmata_checkers.gadgets.scope import merging
from lemmata_checkers.grid import Cell, Edge, Segments, Side, edge
from lemmata_checkers.measuring import conditions, demands
from lemmata_checkers.tiles import Pose, Tile, ports

MAX_CASES, HORIZON = 50_000, 32
# A copy, and the segments of a route through it, with the two that leave it.
Drawn = tuple[Pose, Segments]


class Laid:
    """The `Surroundings` of tiles at some places, with a literal for each of their segments."""

    def __init__(self, facts: Facts, places: Placing, used: Mapping[Edge, int]) -> None:
        self.tiles, self.places, self.used = facts.tiles, places, used
        self.asked: list[Cell] = []  # the unknown places that were looked at

    def holds(self, cell: Cell) -> bool | None:
        place = self.tiles.locate(cell)[0]
        if place not in self.places:
            self.asked.append(place)
            return None
        return self.places[place] is not None

    def segment(self, cell: Cell, side: Side) -> int:
        return self.used.get(edge(cell, cell.step(side)), -TRUE)

    def passes(self, cell: Cell, test: Callable[[Square], bool]) -> int:
        tile, inner = self._find(cell)
        return TRUE if test(tile.board[inner]) else -TRUE

    def joins(self, cell: Cell, side: Side) -> int:
        (tile, inner), beyond = self._find(cell), cell.step(side)
        if self.walled(cell, side):
            return -TRUE
        ground = tile.board[inner].ground
        return self.passes(beyond, lambda s: s.ground == ground) if self.holds(beyond) else TRUE

    def walled(self, cell: Cell, side: Side) -> bool:
        """Whether a wall is known on this side of a known cell, if the board goes on there."""
        tile, inner = self._find(cell)
        if edge(inner, inner.step(side)) in tile.board.walls or (inner, side) in tile.rim:
            return True
        if self.places.get(self.tiles.locate(cell.step(side))[0]) is None:
            return False
        other, facing = self._find(cell.step(side))
        return (facing, side.opposite) in other.rim

    def region(self, cell: Cell, of: q.Quantity) -> tuple[Iterable[tuple[Cell, int]], bool]:
        (tile, inner), place = self._find(cell), self.tiles.locate(cell)[0]
        part = sorted(tile.board.region_of.get(inner, ()))
        return [(self.tiles.cell(place, c), TRUE) for c in part], inner not in _merging(tile)

    def adds_nothing(self, cell: Cell, side: Side, of: q.Quantity) -> bool:
        return False

    def demands(self) -> Iterator[tuple[Cell, q.Quantity]]:
        """Those of each tile, and of each wall on a seam between two."""
        hook = self.tiles.kind.description.around_wall
        for place, pose in self.places.items():
            if pose is not None:
                for inner, condition in demands(self.tiles.copies[pose].board):
                    yield self.tiles.cell(place, inner), condition
                for inner, side in ports(self.tiles.shape) if hook else ():
                    cell = self.tiles.cell(place, inner)
                    if hook and self.holds(cell.step(side)) and self.walled(cell, side):
                        yield from ((cell, condition) for condition in conditions(hook, side))

    def _find(self, cell: Cell) -> tuple[Tile, Cell]:
        place, inner = self.tiles.locate(cell)
        return self.tiles.copies[self.places[place]], inner  # type: ignore[index]


_merging = lru_cache(64)(merging)


class Routed(Laid):
    """Tiles with a route drawn in each. Any other tile of the board is one of `options`."""

    def __init__(
        self, facts: Facts, drawn: Mapping[Cell, Drawn | None], options: Collection[Drawn] = ()
    ) -> None:
        laid = [(place, at[1]) for place, at in drawn.items() if at]
        moved = ((facts.tiles.cell(p, a), facts.tiles.cell(p, b)) for p, at in laid for a, b in at)
        places = {place: at[0] if at else None for place, at in drawn.items()}
        super().__init__(facts, places, dict.fromkeys(moved, TRUE))
        self.facts, self.options = facts, options
        self.bounds = Bounds(Circuit(ClauseView({})), self, HORIZON)

    def region(self, cell: Cell, of: q.Quantity) -> tuple[Iterable[tuple[Cell, int]], bool]:
        cells, whole = super().region(cell, of)
        return cells, whole or self._never(of, _merging)

    def adds_nothing(self, cell: Cell, side: Side, of: q.Quantity) -> bool:
        # The ray stays in one column, or in one row, of each tile that it meets.
        axis, inner = 1 if side in (Side.N, Side.S) else 0, self.tiles.locate(cell)[1]
        return self._never(of, lambda t: [c for c in t.board.cells if c[axis] == inner[axis]])

    def _never(self, of: q.Quantity, cells: Callable[[Tile], Iterable[Cell]]) -> bool:
        """Whether the quantity is 0 at these cells of every tile, whatever lies round the tile."""
        for option in self.options:
            bounds = Routed(self.facts, {CENTRE: option}).bounds
            copy = self.tiles.copies[option[0]]
            if any(TRUE in bounds.digits(of, cell, 1, HIGH) for cell in cells(copy)):
                return False
        return bool(self.options)


def check_conditions(facts: Facts, walks: Collection[tuple[int, tuple[Cell, ...]]]) -> None:
    """Lemma 9. Each walk is a route through a tile, with the two cells beyond its ends."""
    tiles, hook = facts.tiles, facts.tiles.kind.description.around_wall
    options = {
        (pose, frozenset(starmap(edge, pairwise(pose.cell(cell, tiles.shape) for cell in walk))))
        for pose, (index, walk) in product(tiles.copies, walks)
        if pose.tile == index
    }
    cases = _Cases(facts, sorted(options, key=lambda option: (option[0], sorted(option[1]))))
    for pose, segments in cases.options:
        if pose == Pose(pose.tile):
            alone = Routed(facts, {CENTRE: (pose, segments)}, options)
            for cell, condition in alone.demands():
                if alone.bounds.holds(condition, cell, LOW) != TRUE:
                    cases.settle({CENTRE: (pose, segments)}, cell, condition, None)
            for cell, side in ports(tiles.shape) if hook else ():
                for condition in conditions(hook, side):
                    cases.settle({CENTRE: (pose, segments)}, cell, condition, side)


class _Cases:
    """The search of Lemma 9, over what may lie at the places that a condition looks at."""

    def __init__(self, facts: Facts, options: list[Drawn]) -> None:
        self.facts, self.options, self.count = facts, options, 0

    def settle(
        self, drawn: dict[Cell, Drawn | None], cell: Cell, condition: q.Quantity, wall: Side | None
    ) -> None:
        """The condition holds; or, if it is that of a wall on the border, there is no such wall."""
        self.count += 1
        if self.count > MAX_CASES:
            raise Rejected(f"the conditions across seams fall into over {MAX_CASES:,} cases")
        known = Routed(self.facts, drawn, self.options)
        beyond = wall and known.holds(cell.step(wall))
        if wall and beyond is not None and not (beyond and known.walled(cell, wall)):
            return
        if known.bounds.holds(condition, cell, LOW) == TRUE:
            return
        place = next((p for p in known.asked if max(map(abs, p)) <= REACH), None)
        if place is None:
            raise Rejected(f"a path breaks the condition at {cell}, or leaves it to far tiles")
        for option in (None, *self.options):
            if all(self._meets(option, side, drawn.get(place.step(side))) for side in Side):
                self.settle(drawn | {place: option}, cell, condition, wall)

    def _meets(self, option: Drawn | None, side: Side, other: Drawn | None) -> bool:
        """Whether it may have the other on this side: they fit, and both or neither go across."""
        if other is None:
            return True
        copies = self.facts.tiles.copies
        fits = option is None or copies[option[0]].fits(side, copies[other[0]])
        return fits and self._leaves(option, side) == self._leaves(other, side.opposite)

    def _leaves(self, option: Drawn | None, side: Side) -> bool:
        if option is None:
            return False
        cell = self.facts.tiles.copies[option[0]].exit_cell(side)
        return edge(cell, cell.step(side)) in option[1]
