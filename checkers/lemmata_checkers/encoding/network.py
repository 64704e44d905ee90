"""A board as a graph in which every solution is a simple cycle, and the values of its edges.

A cell is one *node*. A cell where the loop may cross itself is three: a lane across, a lane down,
and a corner. A *slide*, where it can only go straight, is no node: one *edge* spans a run of them.
"""

from collections.abc import Callable, Iterable
from itertools import compress

from lemmata_checkers.board import Board
from lemmata_checkers.description import RegionRules, Square
from lemmata_checkers.encoding.moves import EAST, SOUTH, members, moves_of, union
from lemmata_checkers.encoding.node import (
    ACROSS,
    CORNER,
    DOWN,
    PLAIN,
    UNUSED,
    HalfEdge,
    NodeRule,
    node_rule,
)
from lemmata_checkers.grid import Cell, components


class Network:
    def __init__(self, board: Board, check_room: Callable[..., None], contract: bool) -> None:
        self.board, self.rules, self.check_room = board, board.kind.description, check_room
        self.moves = moves = moves_of(self.rules, board.numbers)
        self.needed = {s for s in board.alphabet if board.full or self.rules.must_visit(s)}
        self.nodes: list[tuple[Cell, int]] = []  # with the lane
        self.nodes_at: dict[Cell, range] = {}  # for every cell that is no slide
        self.ends: list[tuple[int, int]] = []  # of each edge, the upper or left node first
        self.edges_at: list[list[int]] = []
        self._halves: list[list[HalfEdge]] = []
        self._lay_out(self._slide() if contract else None)
        self.node_rules = list(map(self._node_rule, self.nodes, self._halves))
        # Only values that no solution gives an edge are ever removed from its domain.
        self.domains = [UNUSED | self.both_ways(moves.everything)] * len(self.ends)
        waiting = self._narrow(range(len(self.nodes)))
        for state in members(moves.once):
            waiting |= self._test_family(1 << state)
        while waiting:
            waiting = self._narrow(sorted(waiting))

    def _slide(self) -> Square | None:
        """The square whose runs become edges, if there is one and no rule looks at its cells."""
        board, rules = self.board, self.rules
        if board.full or board.walls or rules.numbered_regions or rules.regions != RegionRules():
            return None
        return min(filter(self.moves.is_slide, board.alphabet), key=repr, default=None)

    def _lay_out(self, slide: Square | None) -> None:
        board, nodes = self.board, self.nodes
        lanes = {square: self._lanes(square) for square in board.alphabet}
        above: dict[int, Cell] = {}
        for r, row in enumerate(board.squares):
            self.check_room(5 * len(self.ends))
            left = None
            for c in [c for c, square in enumerate(row) if square != slide]:
                cell, first = Cell(r, c), len(nodes)
                for lane in lanes[row[c]]:
                    nodes.append((cell, lane))
                    self.edges_at.append([])
                    self._halves.append([])
                self.nodes_at[cell] = range(first, len(nodes))
                if left is not None:
                    self._join(left, cell, EAST, DOWN, slide if left.col < c - 1 else None)
                if c in above:
                    over = slide if above[c].row < r - 1 else None
                    self._join(above[c], cell, SOUTH, ACROSS, over)
                left = above[c] = cell

    def _lanes(self, square: Square) -> tuple[int, ...]:
        if self.rules.barred(square):
            return ()
        return (ACROSS, DOWN, CORNER) if self.rules.crossable(square) else (PLAIN,)

    def _join(self, a: Cell, b: Cell, heading: int, crosswise: int, slide: Square | None) -> None:
        """Add an edge for each two nodes of these cells, but for the lanes that run crosswise."""
        wall = (a, b) in self.board.walls
        for u in self.nodes_at[a]:
            for v in self.nodes_at[b]:
                if crosswise not in (self.nodes[u][1], self.nodes[v][1]):
                    self.edges_at[u].append(len(self.ends))
                    self.edges_at[v].append(len(self.ends))
                    self._halves[u].append((heading, wall, slide))
                    self._halves[v].append((heading ^ 2, wall, slide))
                    self.ends.append((u, v))

    def _node_rule(self, node: tuple[Cell, int], halves: list[HalfEdge]) -> NodeRule:
        self.check_room()
        cell, lane = node
        needed = lane == PLAIN and self.board[cell] in self.needed
        return node_rule(self.moves, self.board.reads(cell), lane, needed, *halves)

    def both_ways(self, states: int) -> int:
        """The values of an edge that has one of these labels, in either direction."""
        return (states << 1) | (states << (1 + len(self.moves.bit)))

    def _narrow(self, nodes: Iterable[int]) -> set[int]:
        """Narrow the domains at these nodes. Return the nodes that then need another look."""
        domains, waiting = self.domains, set[int]()
        for node in nodes:
            self.check_room()
            edges = self.edges_at[node]
            before = tuple([domains[edge] for edge in edges])
            after = self.node_rules[node].narrow(before)
            if after != before:
                for edge, values in zip(edges, after, strict=True):
                    if domains[edge] != values:
                        domains[edge] = values
                        waiting.update(self.ends[edge])
            waiting.discard(node)
        return waiting

    def _test_family(self, family: int) -> set[int]:
        """Remove a `once` state and all that moves join to it, if no solution can have them.

        A loop with one label of the family has them all round. All its edges but one then have
        labels that are not `once`, so such edges must join up the nodes that it needs.
        """
        moves = {move for rule in set(self.node_rules) for *_, move in rule.passes}
        while joined := union(move.after(family) | move.before(family) for move in moves) & ~family:
            self.check_room()
            family |= joined
        common = self.both_ways(family & ~self.moves.once)

        def beside(node: int) -> list[int]:
            return [
                s for k in self.edges_at[node] if self.domains[k] & common for s in self.ends[k]
            ]

        needed = list(compress(range(len(self.nodes)), [rule.needed for rule in self.node_rules]))
        if not needed or next(components(needed, beside)).issuperset(needed):
            return set()
        others = ~self.both_ways(family)
        self.domains[:] = [values & others for values in self.domains]
        return set(range(len(self.nodes)))
