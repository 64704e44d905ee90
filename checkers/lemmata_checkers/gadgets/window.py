"""A few tiles as a formula, with nothing known beyond them.

Lemma 3: a labelled solution of any composition that holds these tiles, and in which the facts are
true, gives a model. `visited`, `used` and `labels` say what it does at each cell, edge and arc.
"""

from collections.abc import Iterable, Sequence
from itertools import combinations, product

from lemmata_checkers.constraints.view import ClauseView
from lemmata_checkers.description import RegionRules, Square
from lemmata_checkers.encoding.circuit import Circuit
from lemmata_checkers.encoding.formula import TRUE, Clause
from lemmata_checkers.encoding.moves import HEADINGS, SIDES
from lemmata_checkers.errors import Rejected
from lemmata_checkers.gadgets.bounds import HIGH, Bounds
from lemmata_checkers.gadgets.conditions import Laid
from lemmata_checkers.gadgets.facts import CENTRE, Arc, Event, Facts, Goal, Placing
from lemmata_checkers.gadgets.labels import add_labels
from lemmata_checkers.gadgets.routes import walk_of
from lemmata_checkers.grid import Cell, Edge, components, edge
from lemmata_checkers.loops import trace, turns
from lemmata_checkers.tiles import Pose, Route, ports


class Window(ClauseView):
    def __init__(
        self, facts: Facts, places: Placing, labelled: bool, deadline: float | None = None
    ) -> None:
        super().__init__({}, deadline)
        self.facts, self.rules = facts, facts.tiles.kind.description
        # Only the automaton reads a region's number in every cell. The rest sees what is written.
        self.squares: dict[Cell, Square] = {}
        self.crossable: set[Cell] = set()
        self.walls: set[Edge] = set()
        self.visited: dict[Cell, int] = {}
        self.allowed: dict[Arc, int] = {}
        self.outside = self.fresh(1)[0]  # the loop visits a cell beyond the window
        self.laid = laid = {place: pose for place, pose in places.items() if pose is not None}
        for place, pose in laid.items():
            self._lay(place, pose)
        if len(laid) == 1 and facts.excludes(Event.EMPTY):
            self.clauses.append((self.outside,))  # there is a second tile, and the loop visits it
        # The cells that the loop may go to next, by heading, whether in the window or beyond it.
        self.beside: dict[Cell, dict[int, Cell]] = {cell: {} for cell in self.squares}
        self.used: dict[Edge, int] = {}
        for cell, heading in product(self.squares, HEADINGS):
            other = cell.step(SIDES[heading])
            if other in self.squares or facts.tiles.locate(other)[0] not in places:
                self.beside[cell][heading] = other
                self.used[edge(cell, other)] = self.used.get(edge(cell, other)) or self.fresh(1)[0]
        self._degrees()
        self._strips(places)
        joined = {
            c: [x for x in self.beside[c].values() if edge(c, x) not in self.walls]
            for c in self.squares
        }
        self.regions = list(components(self.squares, lambda c: self.squares.keys() & joined[c]))
        # A region that cannot go on beyond the window is a whole region of the board.
        self.whole = {r for r in self.regions if all(r.issuperset(joined[cell]) for cell in r)}
        if self.rules.regions != RegionRules():
            self._regions(self.rules.regions)
        known = Laid(facts, places, self.used)
        bounds = Bounds(Circuit(self), known)
        for cell, condition in known.demands():
            self.add([[bounds.holds(condition, cell, HIGH)]])
        self.labels: dict[Arc, dict[int, int]] = {}
        if labelled:
            add_labels(self)

    def suppose(self, goal: Goal, routes: Iterable[Route]) -> list[Clause]:
        """Clauses which say that the goal's event occurs in the tile at the centre."""
        if goal.event is Event.EMPTY:
            return [(-x,) for cell, x in self.visited.items() if self.facts.inside(cell)]
        if goal.event is Event.USES:
            made = [self.labels.get(arc, {}).get(state, -TRUE) for arc, state in goal.crossings]
            return [[-TRUE, *made, *(self.visited.get(cell, -TRUE) for cell in goal.cells)]]
        if goal.event is Event.PASSES:
            walk = walk_of(self.facts.tiles.tiles[goal.tile], goal.cells)
            ways = (walk[0], walk[1]), (walk[-2], walk[-1])
            rest = {edge(*arc) for arc in self.facts.allowed[goal.tile]} - {edge(*w) for w in ways}
            unused = [[-self.used.get(pair, -TRUE)] for pair in sorted(rest)]
            return [*unused, *([-TRUE, *self.labels.get(way, {}).values()] for way in ways)]
        inward = [arc for arc in self.facts.allowed[goal.tile] if self.facts.inside(arc[1])]
        entered = [-TRUE, *(x for arc in inward for x in self.labels.get(arc, {}).values())]
        listed = sorted(route for route in routes if route.tile == goal.tile)
        return [entered, *(clause for route in listed for clause in self.not_along(route))]

    def not_along(self, route: Route) -> list[Clause]:
        """If the loop enters where the route does, it departs from the route."""
        walk = walk_of(self.facts.tiles.tiles[route.tile], route.cells)
        return [[-x, *self.departs(walk)] for x in self.labels.get((walk[0], walk[1]), {}).values()]

    def departs(self, walk: Sequence[Cell]) -> Clause:
        """A segment of the walk is missing, or another meets it at a corner and leads it away."""
        segments = list(map(edge, walk, walk[1:]))
        corners = (b for a, b, c in zip(walk, walk[1:], walk[2:], strict=False) if turns(a, c))
        crossable = self.crossable.intersection(corners)
        meeting = {edge(a, b) for a in crossable for b in self.beside[a].values()} - set(segments)
        missing = [-self.used.get(pair, -TRUE) for pair in segments]
        return missing + [self.used[pair] for pair in sorted(meeting)]

    def cut(self, numbers: Sequence[int]) -> Clause:
        """A loop through the first cell and the last one leaves the set of all but the last.

        Cells are numbered as they were laid. The next number stands for any beyond the window.
        """
        cells, literals = list(self.visited), [*self.visited.values(), self.outside]
        if len(numbers) < 2 or numbers[-1] in numbers[:-1] or not 0 <= numbers[-1] <= len(cells):
            raise Rejected("a cut does not part two cells")
        if not all(0 <= n < len(cells) for n in numbers[:-1]):
            raise Rejected("a cut reaches beyond its window")
        inside = {cells[n] for n in numbers[:-1]}
        leaving = (
            edge(a, b) for a in sorted(inside) for b in self.beside[a].values() if b not in inside
        )
        return [-literals[numbers[0]], -literals[numbers[-1]], *map(self.used.__getitem__, leaving)]

    def ring(self, numbers: Sequence[int]) -> Clause:
        """A loop that closes in the window is the whole solution. Cuts miss one that is crossed."""
        chosen = set(numbers)
        loop, faults = trace(frozenset(pair for pair, x in self.used.items() if x in chosen))
        if faults or not self.squares.keys() >= set(loop):
            raise Rejected("a ring is no closed loop in its window")
        return [-self.outside, *self.departs((*loop, *loop[:2]))]

    def _lay(self, place: Cell, pose: Pose) -> None:
        """Put a copy at this place, with the facts about its tile."""
        tile = self.facts.tiles.tiles[pose.tile]
        board, allowed = tile.board, self.facts.allowed[pose.tile]
        posed, to = self.facts.tiles.copies[pose].board, {}
        for cell in {*board.cells, *(arc[0] for arc in allowed)}:
            to[cell] = self.facts.tiles.cell(place, pose.cell(cell, tile.shape))
        for cell in board.cells:
            if not self.rules.barred(board[cell]):
                self.squares[to[cell]] = posed.reads(pose.cell(cell, tile.shape))
                if self.rules.crossable(board[cell]):
                    self.crossable.add(to[cell])
                self.visited[to[cell]] = x = self.fresh(1)[0]
                if board.full or self.rules.must_visit(board[cell]):
                    self.clauses.append((x,))
                if cell in self.facts.dead[pose.tile]:
                    self.clauses.append((-x,))
        rim = ((cell, cell.step(side)) for cell, side in tile.rim)
        self.walls.update(edge(to[a], to[b]) for a, b in (*board.walls, *rim))
        for (a, b), states in allowed.items():
            self.allowed[to[a], to[b]] = states & self.allowed.get((to[a], to[b]), states)

    def _degrees(self) -> None:
        """A visited cell has two segments, or four if it is crossable. Any other cell has none."""
        for cell, visited in self.visited.items():
            links = [self.used[edge(cell, other)] for other in self.beside[cell].values()]
            self.clauses += [(visited, -link) for link in links]
            self.clauses += [
                (-visited, *rest) for rest in combinations(links, max(len(links) - 1, 0))
            ]
            for three in combinations(links, 3):
                fourth = set(links) - set(three) if cell in self.crossable else ()
                self.clauses.append((-three[0], -three[1], -three[2], *fourth))
        for (a, b), used in self.used.items():
            if a not in self.squares or b not in self.squares:
                self.clauses.append((-used, self.outside))
            if self.allowed.get((a, b)) == 0 == self.allowed.get((b, a)):
                self.clauses.append((-used,))

    def _strips(self, places: Placing) -> None:
        """On a board one tile wide each seam cuts it in two, so no seam is crossed just once."""
        shape, ended = self.facts.tiles.shape, {p for p in places if places[p] is None}
        for side in SIDES:
            across = side.clockwise
            if CENTRE.step(across) in ended and CENTRE.step(across.opposite) in ended:
                seam = (edge(cell, cell.step(side)) for cell, at in ports(shape) if at is side)
                links = [self.used[pair] for pair in seam if pair in self.used]
                self.clauses += [[-x, *(y for y in links if y != x)] for x in links]

    def _regions(self, rules: RegionRules) -> None:
        """Of a region that may go on, only what no continuation can mend is demanded."""
        region_of = {cell: region for region in self.regions for cell in region}
        entered = dict(zip(self.regions, self.fresh(len(self.regions)), strict=True))
        walls = [pair for pair in self.used if pair in self.walls]
        for region, literal in entered.items():
            cells = [self.visited[cell] for cell in sorted(region)]
            self.clauses += [(literal, -x) for x in cells]
            if rules.all_or_nothing:
                self.clauses += [(-literal, x) for x in cells]
            crossings = [self.used[wall] for wall in walls for cell in wall if cell in region]
            if rules.most_crossings is not None:
                self.at_most(rules.most_crossings, crossings)
            if region in self.whole:
                self.clauses.append((-literal, *cells))
                self.at_least(rules.fewest_crossings, crossings)
        for a, b in walls if rules.unused_apart else ():
            pair = {region_of.get(a), region_of.get(b)}
            if None not in pair and len(pair) == 2 and pair & self.whole:
                self.clauses.append((entered[region_of[a]], entered[region_of[b]]))
