"""Reading a model: either it is a solution, or here are lemmas that rule it out."""

from collections.abc import Iterator

from lemmata_checkers.encoding.loop import LoopEncoding
from lemmata_checkers.encoding.slant import FIRST, SlantEncoding
from lemmata_checkers.grid import Cell, Segments
from lemmata_checkers.puzzles.slant import Diagonals

Lemma = list[int]


class LoopReader:
    def __init__(self, encoding: LoopEncoding) -> None:
        self.encoding = encoding
        arcs = encoding.network.arcs
        self.links = [(x, *arcs[a][:2]) for a, x in encoding.used.items() if not a & 1]
        board, needs = encoding.board, encoding.rules.must_visit
        self.required = {
            stops[0]
            for cell, stops in encoding.network.stops_at.items()
            if len(stops) == 1 and (board.full or needs(board[cell]))
        }

    def opening(self) -> Iterator[Lemma]:
        yield from ()

    def objections(self, model: list[int]) -> list[Lemma]:
        loops = self._loops(model)
        if len(loops) == 1:
            return []
        # A stop that every solution visits makes a cut hold whatever else the loop does.
        anchors = [min(self.required.intersection(loop), default=loop[0]) for loop in loops]
        order = sorted(
            range(len(loops)), key=lambda i: (anchors[i] not in self.required, -len(loops[i]))
        )
        return [[anchors[i], *loops[i], anchors[order[i == order[0]]]] for i in order]

    def _loops(self, model: list[int]) -> list[list[int]]:
        beside: dict[int, list[int]] = {}
        for x, u, v in self.links:
            if model[x] > 0:
                beside.setdefault(u, []).append(v)
                beside.setdefault(v, []).append(u)
        loops = []
        while beside:
            first, (here, _) = beside.popitem()
            loop = [first]
            while here != first:
                a, b = beside.pop(here)
                loop.append(here)
                here = b if a == loop[-2] else a
            loops.append(loop)
        return loops

    def drawing(self, model: list[int]) -> Segments:
        stops = self.encoding.network.stops
        segments = []
        for x, u, v in self.links:
            if model[x] > 0:
                a, b = stops[u][0], stops[v][0]
                across = [Cell(a.row, c) for c in range(a.col + 1, b.col)]
                down = [Cell(r, a.col) for r in range(a.row + 1, b.row)]
                segments += zip([a, *across, *down], [*across, *down, b], strict=True)
        return frozenset(segments)


class SlantReader:
    def __init__(self, encoding: SlantEncoding) -> None:
        self.encoding = encoding

    def opening(self) -> Iterator[Lemma]:
        yield from ()

    def objections(self, model: list[int]) -> list[Lemma]:
        """A cycle for each diagonal that a spanning forest leaves out."""
        rows, cols = self.encoding.board.rows, self.encoding.board.cols
        width = cols + 1
        beside: list[list[tuple[int, int]]] = [[] for _ in range((rows + 1) * width)]
        for i, x in enumerate(model[FIRST : FIRST + rows * cols]):
            corner = i + i // cols
            a, b = (corner, corner + width + 1) if x > 0 else (corner + 1, corner + width)
            beside[a].append((b, x))
            beside[b].append((a, x))
        up: list[tuple[int, int] | None] = [None] * len(beside)
        depth = [-1] * len(beside)
        cycles = []
        for root in range(len(beside)):
            if depth[root] < 0:
                depth[root], tree = 0, [root]
                for a in tree:
                    for b, x in beside[a]:
                        if depth[b] < 0:
                            depth[b], up[b] = depth[a] + 1, (a, x)
                            tree.append(b)
                        elif depth[b] > depth[a]:
                            # The graph is bipartite, so b is one level below a.
                            (b, y), top = up[b], a
                            cycle = [x, y]
                            while top != b:
                                (top, p), (b, q) = up[top], up[b]
                                cycle += p, q
                            cycles.append(cycle)
        return cycles

    def drawing(self, model: list[int]) -> Diagonals:
        cells = self.encoding.cells
        return frozenset(map(self.encoding.diagonal, model[cells.start : cells.stop]))
