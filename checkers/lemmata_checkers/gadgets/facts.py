"""What has been shown of each tile, in every labelled solution of every composition."""

from collections.abc import Mapping
from enum import Enum
from typing import NamedTuple

from lemmata_checkers.encoding.moves import union
from lemmata_checkers.errors import Rejected
from lemmata_checkers.gadgets.automaton import TileAutomaton
from lemmata_checkers.gadgets.scope import check_scope
from lemmata_checkers.gadgets.symmetry import is_symmetric
from lemmata_checkers.grid import Cell, Side, heading
from lemmata_checkers.tiles import Pose, TileSet, ports

# A window has a tile at its centre, and reaches at most so many places from it.
CENTRE, REACH = Cell(0, 0), 2

# A segment in the direction of travel. Where it crosses a tile's border, one cell is off the tile.
Arc = tuple[Cell, Cell]
# What lies at some places: a tile, or None where the board has ended.
Placing = Mapping[Cell, Pose | None]


class Crossing(NamedTuple):
    """The loop crosses a tile's border along this arc, with this label."""

    arc: Arc
    state: int


class Event(Enum):
    USES = "the loop makes one of these crossings, or visits one of these cells"
    EMPTY = "the loop misses the tile"
    UNLISTED = "the loop enters the tile, and follows none of the listed routes"
    PASSES = "the loop enters by the first of these cells, leaves by the last, and crosses no more"


class Goal(NamedTuple):
    """Something that is to be shown impossible in the tile with this index."""

    tile: int
    event: Event
    crossings: tuple[Crossing, ...] = ()
    cells: tuple[Cell, ...] = ()

    @property
    def needs_labels(self) -> bool:
        return bool(self.crossings) or self.event in (Event.UNLISTED, Event.PASSES)


class Facts:
    """At first nothing is known. Each goal that is ruled out adds to the facts."""

    def __init__(self, tiles: TileSet, long: int) -> None:
        check_scope(tiles)
        self.automaton = TileAutomaton(tiles, long)
        if not is_symmetric(tiles, self.automaton):
            # Nothing carries over from a tile to its turned copies, so each stands for itself.
            poses = sorted(tiles.copies, key=lambda pose: pose[::-1])
            tiles = TileSet(tuple(tiles.copies[pose] for pose in poses), False, False)
        self.tiles = tiles
        outward = [(cell, cell.step(side)) for cell, side in ports(tiles.shape)]
        arcs = outward + [(b, a) for a, b in outward]
        # For each tile: the states with which the loop may still cross, and the cells that it
        # never visits.
        self.allowed = [dict.fromkeys(arcs, self.automaton.states) for _ in tiles.tiles]
        self.dead: list[set[Cell]] = [set() for _ in tiles.tiles]
        # Each arc in each pose, by a name that both its tiles give it and by whether it leaves.
        self._seams = {}
        for pose in tiles.copies:
            to = {a: tiles.locate(pose.cell(a, tiles.shape))[1] for a, _ in arcs}
            self._seams[pose] = {
                (to[a], to[b], pose.side(heading(a, b)), self.inside(a)): (a, b) for a, b in arcs
            }
        self.excluded: set[tuple[int, Event]] = set()
        # A tile with the cells of a way in and a way out, between which the loop never passes.
        self.impassable: set[tuple[int, Cell, Cell]] = set()

    def rule_out(self, goal: Goal) -> None:
        self.excluded.add((goal.tile, goal.event))
        if goal.event is Event.PASSES:
            self.impassable.add((goal.tile, goal.cells[0], goal.cells[-1]))
        if goal.event is Event.USES:
            self.dead[goal.tile].update(goal.cells)
            for arc, state in goal.crossings:
                if arc not in self.allowed[goal.tile] or not 0 <= state < self.automaton.width:
                    raise Rejected("a goal names no crossing of the tile's border")
                self.allowed[goal.tile][arc] &= ~(1 << state)
            self._match()

    def excludes(self, event: Event) -> bool:
        return all((index, event) in self.excluded for index in range(len(self.tiles.tiles)))

    def strays(self, index: int) -> list[Arc]:
        """Where the loop may still cross the border, but for the tile's ways in and out."""
        tile = self.tiles.tiles[index]
        proper = [(tile.exit_cell(side).step(side), tile.exit_cell(side)) for side in tile.ins]
        proper += [(tile.exit_cell(side), tile.exit_cell(side).step(side)) for side in tile.outs]
        return [arc for arc, states in self.allowed[index].items() if states and arc not in proper]

    def bypasses(self, index: int) -> list[tuple[Cell, Cell]]:
        """The ends of the ways that avoid the tile's forced exit, and are not yet ruled out."""
        tile = self.tiles.tiles[index]
        ways = (way for way in tile.ways if not tile.allows(*way))
        ends = ((tile.exit_cell(a), tile.exit_cell(b)) for a, b in ways)
        return [(a, b) for a, b in ends if (index, a, b) not in self.impassable]

    def inside(self, cell: Cell) -> bool:
        rows, cols = self.tiles.shape
        return 0 <= cell.row < rows and 0 <= cell.col < cols

    def neighbours(self, pose: Pose, side: Side) -> list[Pose]:
        """The copies that may lie on this side of this one."""
        copies = self.tiles.copies
        return [other for other in copies if copies[pose].fits(side, copies[other])]

    def cases(self, places: Placing, place: Cell) -> list[Pose | None]:
        """All that can lie at one more place."""
        known = [
            (pose, s) for s in Side if (pose := places.get(place.step(s.opposite))) is not None
        ]
        fitting = [self.neighbours(pose, side) for pose, side in known]
        return [None, *(pose for pose in self.tiles.copies if all(pose in f for f in fitting))]

    def _match(self) -> None:
        """Lemma 5. What leaves one tile enters another, at that offset and in that state."""
        before = [dict(allowed) for allowed in self.allowed]
        for index, allowed in enumerate(self.allowed):
            beside = {side: self.neighbours(Pose(index), side) for side in Side}
            for (a, b, way, leaves), arc in self._seams[Pose(index)].items():
                allowed[arc] &= union(
                    before[other.tile][self._seams[other][a, b, way, not leaves]]
                    for other in beside[way if leaves else way.opposite]
                )
