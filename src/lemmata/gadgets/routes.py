"""The paths from exit to exit: finding them, and choosing those that fit one another."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice, pairwise, product
from random import Random

from lemmata.gadgets.prover import Prover
from lemmata.gadgets.windows import Budget, LoopCuts, WindowSolver, long_stay_cells
from lemmata_checkers.errors import Rejected
from lemmata_checkers.gadgets.facts import CENTRE, Event, Facts, Goal
from lemmata_checkers.gadgets.routes import Transit, check_routes, check_together, transit_of
from lemmata_checkers.gadgets.symmetry import has_conditions
from lemmata_checkers.grid import Cell, Side, edge
from lemmata_checkers.loops import walks_and_loops
from lemmata_checkers.tiles import Pose, Route, Tile
from lemmata_spec.tiles.gadget import pairs

# To find routes that fit together: the random orders to try, and the groups of routes in each.
SHUFFLES, MOST_GROUPS = 12, 48
# What the solver may spend on redrawing one patch of a path.
PATCH_CONFLICTS = 1000


@dataclass
class RouteList:
    """The routes that survive the check, each in its direction of travel."""

    found: list[Route] = field(default_factory=list)
    # The tiles and pairs of exits that may have more.
    cut_short: set[tuple[int, frozenset[Side]]] = field(default_factory=set)


def list_routes(prover: Prover, most: int, hints: Iterable[Route]) -> RouteList:
    """At most so many for each way in and way out, besides any hints that are such routes."""
    listing = RouteList()
    hints = sorted({Route(t, way) for t, cells in hints for way in (cells, cells[::-1])})
    for index, tile in enumerate(prover.facts.tiles.tiles):
        with prover.solver_for(index) as local:
            for pair in _ordered_pairs(tile):
                ends = (index, *map(tile.exit_cell, pair))
                hinted = [r for r in hints if (r.tile, r.cells[0], r.cells[-1]) == ends]
                if long_stay_cells(local.window):
                    found, more = _redrawn_routes(prover, index, pair, hinted), True
                else:
                    limit = most + len(hinted)
                    found, more = [], True
                    local.allow(prover.budget.conflicts // 10)
                    with prover.budget.trying():
                        found += islice(_routes(local, index, pair), limit + 1)
                        found, more = found[:limit], len(found) > limit
                if more:
                    listing.cut_short.add((index, frozenset(pair)))
                    found += [r for r in hinted if r not in found and _transit(prover.facts, r)]
                listing.found += found
    return listing


def choose(facts: Facts, routes: Sequence[Route], random: Random) -> frozenset[Route]:
    """Routes that make a solution of every cycle: all if possible. Otherwise it is Rejected."""
    transits = {route: transit for route in routes if (transit := _transit(facts, route))}
    try:
        check_routes(facts, transits)
        return frozenset(transits)
    except Rejected as error:
        complaint = error
    # Routes that act alike at the seams stand or fall together. A condition tells any two apart.
    conditional = has_conditions(facts.tiles)
    alike: dict[object, dict[Route, Transit]] = {}
    for route, transit in transits.items():
        region_of = facts.tiles.tiles[route.tile].board.region_of
        key = route.tile, transit, frozenset(region_of[cell] for cell in route.cells)
        drawn = conditional and min(route.cells, route.cells[::-1])
        alike.setdefault((key, drawn), {})[route] = transit
    groups = list(alike.values())
    served = {(route.tile, *transit[:2]) for route, transit in transits.items()}
    enough = len(served) == sum(len(_ordered_pairs(tile)) for tile in facts.tiles.tiles)
    for _ in range(SHUFFLES if enough else 0):
        chosen: dict[Route, Transit] = {}
        for group in random.sample(groups, len(groups))[: MOST_GROUPS if conditional else None]:
            with suppress(Rejected):
                check_together(facts, chosen | group)
                chosen |= group
        with suppress(Rejected):
            check_routes(facts, chosen)
            return frozenset(chosen)
    for route in routes:
        # A rule that a route breaks says more than that its pair of exits is left with none.
        transit_of(facts, route)
    raise complaint


def show_complete(prover: Prover, routes: frozenset[Route]) -> None:
    """Show of each tile that it has no other route."""
    prover.routes = routes
    for index in prover.indices:
        goal = Goal(index, Event.UNLISTED)
        with prover.solver_for(index) as local, prover.budget.trying():
            if local.find(local.switch(local.window.suppose(goal, routes))) is None:
                prover.add_fact(goal)
            elif has_conditions(prover.facts.tiles):
                prover.attempt(goal, 3)


def show_impassable(prover: Prover, routes: Collection[Route]) -> Goal | None:
    """Show of some way through a tile, for which no route was found, that it has none."""
    served = {(index, cells[0], cells[-1]) for index, cells in routes}
    for loose, index in product((True, False), prover.indices):
        tile = prover.facts.tiles.tiles[index]
        for pair in pairs(tile):
            ends = tuple(map(tile.exit_cell, pair))
            ways = [ends] if tile.directed else [ends, ends[::-1]]
            goals = [Goal(index, Event.PASSES, cells=way) for way in ways]
            unserved = served.isdisjoint((index, *way) for way in ways)
            if unserved and all(prover.attempt_alone(goal, loose) for goal in goals):
                return goals[0]
    return None


def _ordered_pairs(tile: Tile) -> list[tuple[Side, Side]]:
    return [way for way in tile.ways if tile.allows(*way)]


def _routes(
    local: WindowSolver, index: int, pair: tuple[Side, Side], assumptions: Sequence[int] = ()
) -> Iterator[Route]:
    """Each new route that enters by the first exit, leaves by the second, and crosses no more."""
    window, tile = local.window, local.window.facts.tiles.tiles[index]
    first, last = map(tile.exit_cell, pair)
    passes = local.switch(window.suppose(Goal(index, Event.PASSES, cells=(first, last)), ()))
    while model := local.find(passes, *assumptions):
        (walk,), _ = walks_and_loops(local.segments(model), window.squares)
        route = Route(index, walk[1:-1] if walk[1] == first else walk[-2:0:-1])
        local.solver.add(window.not_along(route))
        yield route


def _redrawn_routes(
    prover: Prover, index: int, pair: tuple[Side, Side], hints: list[Route]
) -> list[Route]:
    """Two routes through a tile with a long stay, where there are far too many to list.

    A solver fills a large region badly, so it redraws one patch of a known path at a time.
    """
    facts, found = prover.facts, [route for route in hints if _transit(prover.facts, route)]
    places = {CENTRE: Pose(index)}
    with WindowSolver(
        facts, places, True, Budget(prover.budget.deadline, 0), LoopCuts(loose=False)
    ) as local:
        for free in _patches(facts.tiles.size):
            if len(found) >= 2:
                break
            for known in (found or hints)[:1] if len(free) < facts.tiles.size**2 else [None]:
                drawn = {edge(a, b) for a, b in pairwise(known.cells)} if known else set()
                kept = [
                    x if segment in drawn else -x
                    for segment, x in local.window.used.items()
                    if all(facts.inside(cell) and cell not in free for cell in segment)
                ]
                local.allow(PATCH_CONFLICTS if known else prover.budget.conflicts)
                with prover.budget.trying():
                    routes = islice(_routes(local, index, pair, kept), 4)
                    found += [r for r in routes if r not in found and _transit(facts, r)]
    return found[: max(2, len(hints))]


def _patches(size: int) -> Iterator[set[Cell]]:
    """Squares of growing size, and at last the whole tile."""
    for side in sorted({min(side, size) for side in (4, 6, 8, size)}):
        starts = sorted({*range(0, size - side, 2), size - side})
        for top, left in product(starts, starts):
            yield {Cell(top + r, left + c) for r in range(side) for c in range(side)}


def _transit(facts: Facts, route: Route) -> Transit | None:
    with suppress(Rejected):
        transit = transit_of(facts, route)
        return transit if any(transit[2]) else None
    return None
