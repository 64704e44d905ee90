"""A puzzle's rules about the whole board, as the search for a fragment sees them.

Connectivity does not depend on the clues. Islands and rectangles do, but once the values are fixed
the regions are known, and each is a small condition on the clues in it.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from lemmata_checkers.constraints import All, Constraint, Is, Not, Some
from lemmata_checkers.constraints.conditions import Condition, Values, met
from lemmata_checkers.constraints.cuts import parts_of
from lemmata_checkers.constraints.partitions import Islands, Partition
from lemmata_checkers.grid import Cell
from lemmata_checkers.grids.fragment import Fragment
from lemmata_checkers.grids.overall import WholeView
from lemmata_checkers.grids.statement import yielded
from lemmata_checkers.grids.view import Clue, Unseen


class ClueAt(NamedTuple):
    """The variable for an undecided cell's clue. Its second field tells it from a place."""

    cell: Cell
    what: str = "clue"


class Region(NamedTuple):
    shape: Condition  # on the values: that this is one of the regions
    fine: Condition  # on the clues: that it then breaks no rule


class OverallRules(WholeView):
    """`plain` do not depend on the clues. If `exact`, they and the regions are all the rules."""

    def __init__(self, blank: Fragment, undecided: Mapping[Cell, Sequence[Clue]]) -> None:
        kind, self.undecided, self.exact = blank.kind, undecided, True
        super().__init__(kind, blank.board.clues, blank.open)
        self.graphs: dict[Partition, Callable[[Any, int, int], bool] | None] = {}
        self.plain: list[Constraint] = []
        try:
            for rule in yielded(kind, kind.overall, self) if kind.overall else ():
                self.plain += [rule] * (rule not in self.graphs)
        except Unseen:
            self.exact = False

    def __getitem__(self, cell: Any) -> Clue:
        if cell in self.undecided:
            self.exact = False
            raise Unseen
        return super().__getitem__(cell)

    def has(self, cell: Any, *clues: Clue) -> Condition:
        self._check(cell, clues)
        return (
            self[cell] in clues if clues and cell in self.undecided else super().has(cell, *clues)
        )

    def ray(self, *_: Any, **__: Any) -> Any:
        self.exact = False
        raise Unseen

    def islands(self, *values: int, **details: Any) -> Any:
        self.graphs[graph := super().islands(*values, **details)] = None
        return graph

    def rectangles(self, fits: Callable[[Any, int, int], bool], **details: Any) -> Any:
        self.graphs[graph := self._pieces([], [], details)] = fits
        return graph

    def regions(self, values: Values) -> Iterator[Region]:
        for graph, fits in self.graphs.items():
            for part in parts_of(*graph.graph(values)):
                shape = [graph.nodes[node] for node in part]
                walled = False
                for other, number in (step for node in part for step in graph.beside[node]):
                    step = All([graph.nodes[other], graph.edges[number][2]])
                    shape.append(step if met(step, values) else Not(step))
                    walled |= other in part and not met(step, values)
                cells, closed = [graph.names[node] for node in part], graph.open.isdisjoint(part)
                if isinstance(graph, Islands):
                    yield Region(All(shape), self._island(cells, closed))
                elif closed and fits:
                    yield Region(All(shape), False if walled else self._rectangle(cells, fits))

    def wrong(self, values: Values, design: Values) -> list[Region]:
        """The regions that break a rule. Of an island that is too large, a part shows as much."""
        found = []
        for graph in (graph for graph in self.graphs if isinstance(graph, Islands)):
            there = set(graph.graph(values)[0])
            for start in (node for node in there if self._is_clue(graph.names[node], design)):
                part = [start]
                for other in (b for a in part for b, _ in graph.beside[a] if b in there):
                    if other not in part:
                        part.append(other)
                        fine = self._island([graph.names[node] for node in part], closed=False)
                        if not met(fine, design):
                            found.append(Region(All(graph.nodes[node] for node in part), fine))
                            break
        return found or [region for region in self.regions(values) if not met(region.fine, design)]

    def _is_clue(self, cell: Cell, design: Values) -> bool:
        return bool(design.get(ClueAt(cell), self._clues.get(cell, self._blank)) != self._blank)

    def _island(self, cells: list[Cell], closed: bool) -> Condition:
        def fits(clue: Any) -> bool:
            return isinstance(clue, str) or (clue == len(cells) if closed else clue >= len(cells))

        return self._one_clue([cell for cell in cells if cell in self._clues], fits, not closed)

    def _rectangle(self, cells: list[Cell], fits: Callable[[Any, int, int], bool]) -> Condition:
        height, width = (max(line) - min(line) + 1 for line in zip(*cells, strict=True))
        if len(cells) < height * width:
            return False
        return self._one_clue(cells, lambda clue: fits(clue, height, width), False)

    def _one_clue(self, cells: list[Cell], fits: Callable[[Any], bool], or_none: bool) -> Condition:
        def holds(cell: Cell, test: Callable[[Any], bool]) -> Condition:
            if cell not in self.undecided:
                return bool(test(self._clues[cell]))
            return Is(ClueAt(cell), None, *filter(test, self.undecided[cell]))

        blanks = [holds(cell, lambda clue: clue == self._blank) for cell in cells]
        good = [holds(cell, lambda clue: clue != self._blank and fits(clue)) for cell in cells]
        ways = [All([*blanks[:i], x, *blanks[i + 1 :]]) for i, x in enumerate(good)]
        return Some([*ways, All(blanks) if or_none else False])
