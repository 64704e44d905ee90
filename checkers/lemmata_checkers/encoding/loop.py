"""A loop puzzle as a formula, from its description alone.

A solution gives a model thus: `visited` and `used` say which stops and links are on its loop,
`taken` which way round the automaton reads it, and `labelled` with which state it reaches a stop.
"""

from collections.abc import Sequence
from itertools import combinations

from lemmata_checkers.board import Board
from lemmata_checkers.description import RegionRules
from lemmata_checkers.encoding.formula import TRUE, Clause, Formula
from lemmata_checkers.encoding.moves import members, moves_of
from lemmata_checkers.encoding.network import ACROSS, CORNER, DOWN, PLAIN, Network
from lemmata_checkers.errors import Rejected
from lemmata_checkers.grid import Cell, Segments
from lemmata_checkers.loops import passes, trace, turns


class LoopEncoding(Formula):
    def __init__(self, board: Board, deadline: float | None = None) -> None:
        super().__init__(deadline)
        self.board, self.rules = board, board.kind.description
        moves = moves_of(self.rules, board.numbers)
        self.network = network = Network(board, moves, self.check_room)
        labels = network.labels
        self.check_room(5 * sum(states.bit_count() for states in labels))
        # The arcs that some labels allow. A link with no such arc is left out.
        self.open = [bool(move.after(labels[u]) & labels[v]) for u, v, _, move in network.arcs]
        self.used: dict[int, int] = {}  # by either arc of the link
        self.exits: list[list[int]] = [[] for _ in labels]
        for a in range(0, len(self.open), 2):
            if self.open[a] or self.open[a + 1]:
                self.used[a] = self.used[a + 1] = self.fresh(1)[0]
                self.exits[network.arcs[a].start].append(a)
                self.exits[network.arcs[a].end].append(a + 1)
        self.visited = self.fresh(len(labels))
        self.taken: dict[int, int] = {}
        self._cells()
        self._degrees()
        self._automaton()
        if self.rules.regions != RegionRules():
            self._regions(self.rules.regions)

    def lemma(self, cut: Sequence[int]) -> list[Clause]:
        """A loop through the first stop and the last one leaves the set of all but the last."""
        inside = set(cut[:-1])
        if not inside or cut[-1] in inside or not all(0 <= s < len(self.exits) for s in cut):
            raise Rejected("a lemma's cut does not part two stops of the board")
        arcs = self.network.arcs
        leaving = [a for s in sorted(inside) for a in self.exits[s] if arcs[a].end not in inside]
        unless = [-self.visited[cut[0]], -self.visited[cut[-1]]]
        if not self.taken:
            return [unless + [self.used[a] for a in leaving]]
        return [unless + [self.taken[a ^ back] for a in leaving] for back in (0, 1)]

    def other_than(self, solution: Segments) -> Clause:
        """A clause that every solution but this one obeys: no simple cycle holds another."""
        network, route = self.network, []
        for before, here, after in passes(trace(solution)[0]):
            lane = CORNER if turns(before, after) else ACROSS if before.row == after.row else DOWN
            route += [
                s for s in network.stops_at.get(here, ()) if network.stops[s][1] in (PLAIN, lane)
            ]
        steps = ((a, end) for _, start, end in passes(route) for a in self.exits[start])
        clause = [-self.used[a] for a, end in steps if network.arcs[a].end == end]
        if not clause or len(clause) != len(route):
            raise Rejected("the rules accept a loop that the description does not")
        return clause

    def _on_loop(self, cell: Cell) -> list[int]:
        return [self.visited[stop] for stop in self.network.stops_at[cell]]

    def _cells(self) -> None:
        board, visited = self.board, self.visited
        needed = {s for s in board.alphabet if board.full or self.rules.must_visit(s)}
        for (r, c), stops in self.network.stops_at.items():
            if board.squares[r][c] in needed:
                self.clauses.append([-TRUE, *visited[stops.start : stops.stop]])
            for lane in stops[:-1]:
                self.clauses.append((-visited[lane], -visited[stops[-1]]))
        self.clauses.append([-TRUE, *visited])

    def _degrees(self) -> None:
        """A stop on the loop has two links, and any other stop has none."""
        for visited, exits in zip(self.visited, self.exits, strict=True):
            self.check_room()
            links = [self.used[a] for a in exits]
            self.clauses += [(visited, -link) for link in links]
            self.clauses += [
                (-visited, *rest) for rest in combinations(links, max(len(links) - 1, 0))
            ]
            self.clauses += combinations([-link for link in links], 3)

    def _automaton(self) -> None:
        arcs, labels, once = self.network.arcs, self.network.labels, self.network.moves.once
        labelled = [self._label(v, states) for v, states in zip(self.visited, labels, strict=True)]
        if once:
            self.at_most(1, [x for at in labelled for s, x in at.items() if once >> s & 1])
        # Each demand is the arcs that bring it on, and a clause.
        demands: list[tuple[tuple[int, ...], list[int]]] = []
        for a in self.used:
            self.check_room(len(demands))
            u, v, heading, move = arcs[a]
            if not self.open[a]:
                demands.append(((a,), []))
                continue
            ways = [((a,), move.relation)]
            if not move.uniform:
                arrivals = [b ^ 1 for b in self.exits[u] if arcs[b].heading != heading]
                ways = [((a, b), move.by_arrival[arcs[b].heading]) for b in arrivals]
            for way, relation in ways:
                for state, literal in labelled[u].items():
                    following = relation[state] & labels[v]
                    if following != labels[v]:
                        demands.append(
                            (way, [-literal, *[labelled[v][s] for s in members(following)]])
                        )
        # If every label allows every move, either direction will do and none need be chosen.
        if demands:
            self._directions()
            self.clauses += [[-self.taken[a] for a in way] + clause for way, clause in demands]

    def _label(self, visited: int, states: int) -> dict[int, int]:
        """A stop on the loop has exactly one label."""
        if states.bit_count() <= 1:
            return dict.fromkeys(members(states), visited)
        literals = self.fresh(states.bit_count())
        self.clauses.append((-visited, *literals))
        self.at_most(1, literals)
        return dict(zip(members(states), literals, strict=True))

    def _directions(self) -> None:
        """A used link is taken one way, and a stop on the loop is entered once and left once."""
        self.taken = taken = dict(zip(self.used, self.fresh(len(self.used)), strict=True))
        for a, used in self.used.items():
            self.clauses.append((-taken[a], used))
            if a & 1:
                self.clauses += (-used, taken[a], taken[a ^ 1]), (-taken[a], -taken[a ^ 1])
        for visited, exits in zip(self.visited, self.exits, strict=True):
            self.check_room()
            for ways in [taken[a] for a in exits], [taken[a ^ 1] for a in exits]:
                self.clauses.append((-visited, *ways))
                self.clauses += combinations([-way for way in ways], 2)

    def _regions(self, rules: RegionRules) -> None:
        board, stops = self.board, self.network.stops
        entered = dict(zip(board.regions, self.fresh(len(board.regions)), strict=True))
        for region, literal in entered.items():
            self.check_room()
            cells = [self._on_loop(cell) for cell in sorted(region)]
            self.clauses.append([-literal, *(x for cell in cells for x in cell)])
            self.clauses += [(literal, -x) for cell in cells for x in cell]
            if rules.all_or_nothing:
                self.clauses += [(-literal, *cell) for cell in cells]
        at = {cell: entered[region] for cell, region in board.region_of.items()}
        if rules.unused_apart:
            pairs = {(at[a], at[b]) for a, b in board.walls if a in at and b in at}
            self.clauses += sorted((x, y) for x, y in pairs if x != y)
        crossings: dict[int, list[int]] = {literal: [] for literal in entered.values()}
        for a, used in self.used.items():
            start, end = stops[self.network.arcs[a].start][0], stops[self.network.arcs[a].end][0]
            if (start, end) in board.walls:
                crossings[at[start]].append(used)
                crossings[at[end]].append(used)
        for links in crossings.values():
            self.at_least(rules.fewest_crossings, links)
            if rules.most_crossings is not None:
                self.at_most(rules.most_crossings, links)
