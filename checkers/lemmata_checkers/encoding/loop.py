"""A loop puzzle as a formula, from its description alone.

A solution gives a model thus: `visited` and `used` say which nodes and edges are on its loop, and
`labels` which value each edge has. What the domains already decide is TRUE or its negation.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import combinations

from lemmata_checkers.board import Board
from lemmata_checkers.constraints.view import ClauseView
from lemmata_checkers.description import RegionRules
from lemmata_checkers.encoding.circuit import Circuit
from lemmata_checkers.encoding.conditions import ConditionEncoder
from lemmata_checkers.encoding.formula import TRUE, Clause, Formula
from lemmata_checkers.encoding.moves import members
from lemmata_checkers.encoding.network import Network
from lemmata_checkers.encoding.node import ACROSS, CORNER, DOWN, PLAIN, UNUSED
from lemmata_checkers.errors import Rejected
from lemmata_checkers.grid import Cell, Edge, Segments, Side, heading
from lemmata_checkers.loops import passes, trace, turns
from lemmata_checkers.measuring import demands


class LoopEncoding(ClauseView):
    def __init__(self, board: Board, deadline: float | None = None) -> None:
        super().__init__({}, deadline)
        board.check_covered()
        wanted = demands(board)
        self.board, self.network = board, Network(board, self.check_room, contract=not wanted)
        self.used = list(map(self._in_use, self.network.domains))
        self.visited: list[int] = []
        self.labels: list[Sequence[int]] = []
        self._degrees()
        self._cells()
        self._colours()
        self._automaton()
        if board.kind.description.regions != RegionRules():
            self._regions(board.kind.description.regions)
        self.conditions = ConditionEncoder(self, board, self._segments() if wanted else {}, wanted)

    @cached_property
    def held_back(self) -> list[Clause]:
        """An edge has at most one label."""
        rest = Formula(self.deadline)
        rest.variables = self.variables
        for labels in self.labels:
            rest.at_most(1, labels)
        return rest.clauses

    def cut(self, cut: Sequence[int]) -> Clause:
        """A loop through the first node and the last one leaves the set of all but the last.

        A cut that starts with a negative number n is about the demand with the index -1 - n.
        """
        if cut and cut[0] < 0:
            return self.conditions.cut(-1 - cut[0], cut[1:])
        inside = set(cut[:-1])
        if not inside or cut[-1] in inside or min(cut) < 0 or max(cut) >= len(self.visited):
            raise Rejected("a cut does not part two nodes of the board")
        leaving: set[int] = set()
        for node in inside:
            leaving.symmetric_difference_update(self.network.edges_at[node])
        crossed = {self.used[edge] for edge in leaving}
        return (-self.visited[cut[0]], -self.visited[cut[-1]], *sorted(crossed))

    def other_than(self, solution: Segments) -> Clause:
        """A clause that every solution but this one obeys: no simple cycle holds another."""
        network, route = self.network, []
        for before, here, after in passes(trace(solution)[0]):
            lane = CORNER if turns(before, after) else ACROSS if before.row == after.row else DOWN
            for node in network.nodes_at.get(here, ()):
                if network.nodes[node][1] in (PLAIN, lane):
                    route.append(node)
        at, ends = network.edges_at, network.ends
        clause = [-self.used[k] for _, u, v in passes(route) for k in at[u] if v in ends[k]]
        if len(clause) != len(route) or TRUE in clause:
            raise Rejected("the rules accept a loop that the description does not")
        return clause

    def _in_use(self, values: int) -> int:
        """The literal that an edge with this domain is on the loop."""
        if not values & ~UNUSED:
            return -TRUE
        return self.fresh(1)[0] if values & UNUSED else TRUE

    def _degrees(self) -> None:
        """A node on the loop has two edges, and any other node has none."""
        clauses, used = self.clauses, self.used
        for rule, edges in zip(self.network.node_rules, self.network.edges_at, strict=True):
            self.check_room()
            live = [used[edge] for edge in edges if used[edge] != -TRUE]
            free = [x for x in live if x != TRUE]
            lacking = 2 - len(live) + len(free)
            visited = TRUE if rule.needed or lacking < 2 else self.fresh(1)[0] if live else -TRUE
            self.visited.append(visited)
            if visited != TRUE:
                clauses += [(visited, -x) for x in free]
            if lacking and visited != -TRUE:
                # Leave out any but one of the edges that it lacks, and one of the rest is used.
                rests = combinations(free, max(len(free) - lacking + 1, 0))
                clauses += [(-visited, *rest) for rest in rests]
            clauses += combinations([-x for x in free], lacking + 1)

    def _cells(self) -> None:
        """The loop is somewhere, and on each cell that needs it. A corner excludes the lanes."""
        self.clauses.append((-TRUE, *dict.fromkeys(self.visited)))
        for cell, nodes in self.network.nodes_at.items():
            if len(nodes) != 1:
                lanes = [self.visited[node] for node in nodes]
                self.clauses += [(-lane, -lanes[-1]) for lane in lanes[:-1]]
                if self.board[cell] in self.network.needed:
                    self.clauses.append((-TRUE, *lanes))

    def _colours(self) -> None:
        """A loop has as many black nodes as white. Resolution would take for ever to see that."""
        colour = [sum(cell) % 2 for cell, _ in self.network.nodes]
        if all(colour[u] != colour[v] for u, v in self.network.ends):
            seen = Counter(zip(colour, self.visited, strict=True))
            for one, other in (0, 1), (1, 0):
                if seen[one, TRUE] > colour.count(other) - seen[other, -TRUE]:
                    self.clauses.append((-TRUE,))

    def _automaton(self) -> None:
        """A used edge has a label, which both its nodes continue. At most one label is `once`."""
        network, clauses = self.network, self.clauses
        domains = [values & ~UNUSED for values in network.domains]
        around = [tuple([domains[edge] for edge in edges]) for edges in network.edges_at]
        once = network.both_ways(network.moves.once)
        if not any(values & once for values in domains) and all(
            rule.indifferent(near)
            for rule, near in set(zip(network.node_rules, around, strict=True))
        ):
            return
        self.check_room(3 * sum(map(int.bit_count, domains)))
        rare = []
        for values, used in zip(domains, self.used, strict=True):
            labels: Sequence[int] = [used] if values else []
            if values.bit_count() > 1:
                labels = self.fresh(values.bit_count())
                clauses.append((-used, *labels))
                clauses += [(used, -x) for x in labels if used != TRUE]
            if values & once:
                rare += [x for x, v in zip(labels, members(values), strict=True) if once >> v & 1]
            self.labels.append(labels)
        self.at_most(1, rare)
        signed = [[y for x in labels for y in (x, -x)] for labels in self.labels]
        for rule, edges, near in zip(network.node_rules, network.edges_at, around, strict=True):
            self.check_room()
            literals = [x for edge in edges for x in signed[edge]]
            clauses += [pick(literals) for pick in rule.supports(near)]

    def _segments(self) -> dict[tuple[Cell, Side], int]:
        """Each segment is drawn if one of the edges between its two cells is used."""
        edges: dict[Edge, list[int]] = {}
        for (u, v), used in zip(self.network.ends, self.used, strict=True):
            edges.setdefault((self.network.nodes[u][0], self.network.nodes[v][0]), []).append(used)
        circuit, segments = Circuit(self), {}
        for (a, b), literals in edges.items():
            segments[a, heading(a, b)] = segments[b, heading(b, a)] = circuit.any(literals)
        return segments

    def _regions(self, rules: RegionRules) -> None:
        board, network, visited = self.board, self.network, self.visited
        entered = dict(zip(board.regions, self.fresh(len(board.regions)), strict=True))
        for region, literal in entered.items():
            self.check_room()
            cells = [[visited[node] for node in network.nodes_at[cell]] for cell in sorted(region)]
            self.clauses.append([-literal, *(x for cell in cells for x in cell)])
            self.clauses += [(literal, -x) for cell in cells for x in cell]
            if rules.all_or_nothing:
                self.clauses += [(-literal, *cell) for cell in cells]
        at = {cell: entered[region] for cell, region in board.region_of.items()}
        if rules.unused_apart:
            pairs = {(at[a], at[b]) for a, b in board.walls if a in at and b in at}
            self.clauses += sorted((x, y) for x, y in pairs if x != y)
        crossings: dict[int, list[int]] = {literal: [] for literal in entered.values()}
        for (u, v), used in zip(network.ends, self.used, strict=True):
            a, b = network.nodes[u][0], network.nodes[v][0]
            if (a, b) in board.walls:
                crossings[at[a]].append(used)
                crossings[at[b]].append(used)
        for edges in crossings.values():
            self.at_least(rules.fewest_crossings, edges)
            if rules.most_crossings is not None:
                self.at_most(rules.most_crossings, edges)
