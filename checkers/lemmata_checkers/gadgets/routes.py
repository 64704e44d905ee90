"""Lemma 7: whichever of the routes are laid along a Hamiltonian cycle, they make a solution."""

from collections.abc import Collection, Hashable, Sequence
from itertools import product

from lemmata_checkers.board import Region
from lemmata_checkers.description import RegionRules
from lemmata_checkers.encoding.moves import SIDES, Relation, compose
from lemmata_checkers.errors import Rejected
from lemmata_checkers.gadgets.conditions import check_conditions
from lemmata_checkers.gadgets.facts import Facts
from lemmata_checkers.gadgets.scope import merging
from lemmata_checkers.gadgets.symmetry import has_conditions
from lemmata_checkers.grid import Cell, Side, around, edge, heading
from lemmata_checkers.loops import turns
from lemmata_checkers.tiles import Pose, Route, Tile, other_colour, ports

MAX_PRODUCTS = 2000

# The heading into a tile, the heading out of it, and which states can lead to which.
Transit = tuple[Side, Side, Relation]


def check_routes(facts: Facts, routes: Collection[Route]) -> None:
    """Each route is allowed in its tile, each way through a tile has one, and they all combine."""
    transits = {route: transit_of(facts, route) for route in routes}
    served = {(r.tile, enters.opposite, leaves) for r, (enters, leaves, _) in transits.items()}
    for index, tile in enumerate(facts.tiles.tiles):
        for way_in, way_out in sorted(tile.ways, key=str):
            if tile.allows(way_in, way_out) and (index, way_in, way_out) not in served:
                raise Rejected(f"no path is listed from {way_in.name} to {way_out.name}")
    check_together(facts, transits)


def check_together(facts: Facts, transits: dict[Route, Transit]) -> None:
    """The conditions that reach across seams, for all routes in all poses."""
    laid = [(pose, r) for pose, r in product(facts.tiles.copies, transits) if pose.tile == r.tile]
    steps: set[tuple[Hashable, Hashable, Relation]] = set()
    for pose, route in laid:
        (enters, leaves, relation), colour = transits[route], facts.tiles.copies[pose].colour
        start, end = (pose.side(enters), colour), (pose.side(leaves), other_colour(colour))
        steps.add((start, end, relation))
    _check_labels_close(steps)
    if facts.tiles.kind.description.regions.unused_apart:
        _check_unused_apart(facts, laid)
    if has_conditions(facts.tiles):
        tiles = facts.tiles.tiles
        check_conditions(facts, [(i, tuple(walk_of(tiles[i], cells))) for i, cells in transits])


def transit_of(facts: Facts, route: Route) -> Transit:
    """What the automaton makes of a route, with no label in `once`, if the tile allows it."""
    if not 0 <= route.tile < len(facts.tiles.tiles):
        raise Rejected("a path names no tile of the set")
    tile, cells = facts.tiles.tiles[route.tile], route.cells
    board, rules, walk = tile.board, tile.board.kind.description, walk_of(tile, cells)
    segments = set(map(edge, walk, walk[1:]))
    if not tile.allows(heading(walk[1], walk[0]), heading(*walk[-2:])):
        raise Rejected("a path avoids the forced exit")
    if len(segments) <= len(cells) or not all(map(facts.inside, cells)):
        raise Rejected("a path repeats a segment, or leaves its tile")
    if any(b not in around(a) for a, b in segments) or any(rules.barred(board[c]) for c in cells):
        raise Rejected("a path jumps, or enters a barred cell")
    if any(board.full or rules.must_visit(board[c]) for c in set(board.cells) - set(cells)):
        raise Rejected("a path misses a cell that the loop must visit")
    # Lemma 7 (b): the last segment crosses a wall if this tile has one there, or every next tile.
    walls = segments & (board.walls | {edge(cell, cell.step(side)) for cell, side in tile.rim})
    walled = [(t.exit_cell(side), side) in t.rim for t in facts.tiles.tiles for side in t.ins]
    if all(walled):
        walls.add(edge(*walk[-2:]))
    if edge(*walk[-2:]) not in walls and any(walled):
        raise Rejected("whether a path leaves through a wall depends on the next tile")
    if rules.regions != RegionRules():
        _check_regions(tile, route, [cell for wall in walls for cell in wall])
    automaton = facts.automaton
    relation = tuple(1 << state for state in range(len(automaton.names)))
    for before, here, after in zip(walk, cells, walk[2:], strict=False):
        if cells.count(here) > 1 and (turns(before, after) or not rules.crossable(board[here])):
            raise Rejected("a path meets itself where it cannot cross")
        headings = SIDES.index(heading(before, here)), SIDES.index(heading(here, after))
        step = automaton.exact[board.reads(here), *headings, edge(here, after) in walls]
        relation = tuple(states & ~automaton.once for states in compose(relation, step))
    return heading(*walk[:2]), heading(*walk[-2:]), relation


def walk_of(tile: Tile, cells: Sequence[Cell]) -> list[Cell]:
    """A route's cells, after the one that it comes from and before the one that it goes to."""
    ins, outs = ({tile.exit_cell(side): side for side in sides} for sides in (tile.ins, tile.outs))
    if not cells or cells[0] not in ins or cells[-1] not in outs:
        raise Rejected("a path does not lead from a way in to a way out")
    first, last = Cell(*cells[0]), Cell(*cells[-1])
    return [first.step(ins[first]), *cells, last.step(outs[last])]


def _check_regions(tile: Tile, route: Route, beside_crossings: list[Cell]) -> None:
    """Lemma 7, (c) and (d), in one tile. Each wall that the route crosses gives its two cells."""
    board, rules = tile.board, tile.board.kind.description.regions
    if not merging(tile).isdisjoint(route.cells):
        raise Rejected("a path visits a part that can merge with another tile's")
    unused = _unused(tile, route)
    for part in board.regions:
        crossings = sum(cell in part for cell in beside_crossings)
        too_many = rules.most_crossings is not None and crossings > rules.most_crossings
        if too_many or crossings < rules.fewest_crossings:
            raise Rejected("a path crosses a region's walls too often or too seldom")
        if rules.all_or_nothing and not part <= unused.union(route.cells):
            raise Rejected("a path visits only some of a region")
    for a, b in board.walls if rules.unused_apart else ():
        if a in unused and b in unused and b not in board.region_of[a]:
            raise Rejected("two unvisited parts of a tile meet")


def _unused(tile: Tile, route: Route) -> frozenset[Cell]:
    return frozenset().union(*(part for part in tile.board.regions if part.isdisjoint(route.cells)))


def _check_unused_apart(facts: Facts, laid: list[tuple[Pose, Route]]) -> None:
    """Two unvisited parts that meet at a wall of a seam must merge elsewhere along that seam."""
    shape, copies = facts.tiles.shape, facts.tiles.copies
    unused = {route: _unused(facts.tiles.tiles[route.tile], route) for _, route in laid}
    # Along each side of a tile, by offset: each unvisited part, and whether it has a wall there.
    faces: dict[Side, list[tuple[Tile, dict[int, tuple[Region, bool]]]]] = {s: [] for s in Side}
    for pose, idle in {(pose, unused[route]) for pose, route in laid}:
        tile = facts.tiles.tiles[pose.tile]
        for side in Side:
            faces[side].append((copies[pose], {}))
        for cell, side in ports(shape):
            if cell in idle:
                offset = pose.cell(cell, shape)[pose.side(side) in (Side.N, Side.S)]
                part = tile.board.region_of[cell]
                faces[pose.side(side)][-1][1][offset] = part, (cell, side) in tile.rim
    for side in Side.E, Side.S:
        for (first, near), (second, far) in product(faces[side], faces[side.opposite]):
            met = [(near[k][0], far[k][0], near[k][1] or far[k][1]) for k in near if k in far]
            if first.fits(side, second) and any((a, b, False) not in met for a, b, _ in met):
                raise Rejected("two unvisited parts may meet at a wall between tiles")


def _check_labels_close(transits: set[tuple[Hashable, Hashable, Relation]]) -> None:
    """Every chain that ends on its first heading and colour takes some state to itself."""
    chains, seen = list(transits), set(transits)
    for enters, leaves, relation in chains:
        if enters == leaves and not any(states >> s & 1 for s, states in enumerate(relation)):
            raise Rejected("some chain of the paths cannot be labelled all the way round")
        longer = {
            (enters, end, compose(relation, r)) for start, end, r in transits if start == leaves
        }
        chains += longer - seen
        seen |= longer
        if len(seen) > MAX_PRODUCTS:
            raise Rejected(f"the paths combine in over {MAX_PRODUCTS:,} different ways")
