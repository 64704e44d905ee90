"""Constraints on each connected part of a graph.

At an `open` node the graph may go on out of sight, so less is asked of a part that holds one.
"""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from lemmata_checkers.constraints.conditions import Values, met
from lemmata_checkers.constraints.cuts import OnePiece, parts_of
from lemmata_checkers.constraints.graphs import Edges, Global, Nodes
from lemmata_checkers.constraints.sums import at_most, between
from lemmata_checkers.constraints.view import ClauseView
from lemmata_checkers.encoding.formula import TRUE, Clause
from lemmata_checkers.grid import Violation


class Partition(Global):
    def __init__(
        self, edges: Edges, nodes: Nodes, open: Iterable[Hashable], rule: str, **details: Any
    ) -> None:
        super().__init__(edges, nodes, rule, **details)
        self.open = frozenset(self.number[name] for name in open)
        # From each node: a neighbour, and the number of the edge to it.
        self.beside: list[list[tuple[int, int]]] = [[] for _ in self.nodes]
        for number, (a, b, _) in enumerate(self.edges):
            self.beside[a].append((b, number))
            self.beside[b].append((a, number))

    def literals(self, view: ClauseView) -> tuple[list[int], list[int]]:
        return list(map(view.literal, self.nodes)), [view.literal(c) for _, _, c in self.edges]

    def unowned(self, view: ClauseView, owners: Sequence[Sequence[int]]) -> list[int]:
        """For each node, the literal that it is there and lies in none of the known parts.

        `owners` has, for each node, the literals that put it in such a part. At most one of them is
        true, and a node with none must be joined to an open one.
        """
        there, edges = self.literals(view)
        for literals in owners:
            view.add(at_most(view, 1, literals))
        if not self.open:
            view.add([-x, *literals] for x, literals in zip(there, owners, strict=True))
            return [-TRUE] * len(there)
        unowned = [view.all_of([x, *(-y for y in ys)]) for x, ys in zip(there, owners, strict=True)]
        arcs = [(a, b, x) for (a, b, _), x in zip(self.edges, edges, strict=True)]
        arcs += [(node, len(there), TRUE) for node in sorted(self.open)]
        view.deferred.append(OnePiece(view, [*unowned, TRUE], arcs))
        return unowned


class Islands(Partition):
    """Each part holds exactly one of the seeds, and has that seed's size if it has one."""

    def __init__(
        self,
        edges: Edges,
        nodes: Nodes,
        seeds: Mapping[Any, int | None],
        open: Iterable[Hashable] = (),
        *,
        rule: str = "island",
        **details: Any,
    ) -> None:
        super().__init__(edges, nodes, open, rule, **details)
        self.seeds = {self.number[name]: size for name, size in seeds.items()}

    def violations(self, values: Values) -> Iterator[Violation]:
        there, edges = self.graph(values)
        if absent := self.seeds.keys() - there:
            yield self.blame("this clue lies in no region", absent)
        for part in parts_of(there, edges):
            closed = self.open.isdisjoint(part)
            sizes = [self.seeds[node] for node in part if node in self.seeds]
            if len(sizes) > 1 or (closed and not sizes):
                yield self.blame(f"this region has {len(sizes)} clues", part)
            elif sizes and sizes[0] not in (None, len(part)) and (closed or len(part) > sizes[0]):
                yield self.blame(f"this region has the size {len(part)}, not {sizes[0]}", part)

    def clauses(self, view: ClauseView) -> Iterable[Clause]:
        """A fresh variable says that a node is in a seed's part."""
        there, edges = self.literals(view)
        owners: list[list[int]] = [[] for _ in there]
        for seed, size in self.seeds.items():
            reach = self._reach(seed, size, there)
            member = dict(zip(reach, [TRUE, *view.fresh(len(reach) - 1)], strict=True))
            number, arcs = {node: i for i, node in enumerate(reach)}, []
            for node, x in member.items():
                owners[node].append(x)
                yield -x, there[node]
                if node != seed:
                    yield -x, *(member.get(other, -TRUE) for other, _ in self.beside[node])
                for other, edge in self.beside[node]:
                    yield -x, -edges[edge], -there[other], member.get(other, -TRUE)
                    if other in member and node < other:
                        arcs.append((number[node], number[other], edges[edge]))
            view.deferred.append(OnePiece(view, list(member.values()), arcs))
            if size is not None:
                terms = [(x, 1) for x in member.values()]
                ways_out = [x for node, x in member.items() if node in self.open]
                view.add(between(view, terms, None, size))
                view.add((*clause, *ways_out) for clause in between(view, terms, size, None))
        self.unowned(view, owners)

    def _reach(self, seed: int, size: int | None, there: Sequence[int]) -> list[int]:
        """The nodes that a part of this size could hold, with the seed first."""
        reach, far = [seed], {seed: 1}
        for node in reach:
            for other, _ in self.beside[node] if size is None or far[node] < size else ():
                if other not in far and other not in self.seeds and there[other] != -TRUE:
                    far[other] = far[node] + 1
                    reach.append(other)
        return reach


class PlacedPieces(Partition):
    """Each part is one of the pieces, which must be connected, with all its inner edges there.

    An edge whose condition is not met is a wall. No wall may touch a node that is not there.
    """

    def __init__(
        self,
        edges: Edges,
        nodes: Nodes,
        pieces: Iterable[Iterable[Hashable]],
        open: Iterable[Hashable] = (),
        *,
        rule: str = "piece",
        **details: Any,
    ) -> None:
        super().__init__(edges, nodes, open, rule, **details)
        number = self.number.__getitem__
        self.pieces = dict.fromkeys(frozenset(map(number, piece)) for piece in pieces)

    def violations(self, values: Values) -> Iterator[Violation]:
        there, edges = self.graph(values)
        closed = [part for part in parts_of(there, edges) if self.open.isdisjoint(part)]
        for part in closed:
            if part not in self.pieces:
                yield self.blame("this is none of the pieces that are allowed", part)
        present, closed_part = set(there), {node: part for part in closed for node in part}
        for a, b, condition in self.edges:
            # Only a closed part is forbidden a wall within it.
            apart = a in present and b in present and b not in closed_part.get(a, ())
            if not apart and not met(condition, values):
                yield self.blame("this wall does not part two pieces", (a, b))

    def clauses(self, view: ClauseView) -> Iterable[Clause]:
        """A fresh variable says that a piece is one of the parts."""
        there, edges = self.literals(view)
        view.check_room(3 * sum(map(len, self.pieces)))
        owners: list[list[int]] = [[] for _ in there]
        ending: dict[tuple[int, int], list[int]] = {}
        clauses: list[Clause] = []
        for piece, x in zip(self.pieces, view.fresh(len(self.pieces)), strict=True):
            for node in sorted(piece):
                owners[node].append(x)
                if there[node] != TRUE:
                    clauses.append((-x, there[node]))
                for other, edge in self.beside[node]:
                    if other not in piece:
                        ending.setdefault((node, edge), []).append(x)
                        clauses.append((-x, -edges[edge], -there[other]))
        for node, free in enumerate(self.unowned(view, owners)):
            for _, edge in self.beside[node]:
                clauses.append((edges[edge], free, *ending.get((node, edge), ())))
        return clauses
