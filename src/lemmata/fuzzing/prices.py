"""What a graph costs to try, judged by the size of the puzzles and never by a clock.

The unit is roughly a microsecond of one core.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log, sqrt

# For each graph, each vertex, each cell of its puzzle and each clause of the puzzle's formula.
GRAPH, VERTEX, CELL, CLAUSE = 300, 40, 0.25, 4
# For each segment of a solution, and each conflict of the solver on a small formula.
SEGMENT, CONFLICT = 35, 100
# For each run of a command, and each cell that it prints.
PROCESS, READ = 30_000, 1

# The vertices of a graph, the cells of its puzzle, and the clauses.
Measure = Sequence[int]


@dataclass(frozen=True)
class Prices:
    measures: Sequence[Measure]  # of up to two graphs, the smaller first
    command: bool

    def cells(self, vertices: int) -> float:
        return self._grown(1, vertices)

    def graph(self, vertices: int, solutions: int = 0) -> float:
        """Each solution costs about as much as the formula to find, and is then mapped."""
        formula = CLAUSE * self._grown(2, vertices)
        return self.built(vertices) + formula + solutions * (formula + self.mapped(vertices))

    def built(self, vertices: int) -> float:
        cells = self.cells(vertices)
        outside = PROCESS + READ * cells if self.command else 0
        return GRAPH + VERTEX * vertices + CELL * cells + outside

    def mapped(self, vertices: int) -> float:
        """A solution crosses about one block of the puzzle for each vertex."""
        return SEGMENT * sqrt(vertices * self.cells(vertices))

    def conflict(self, vertices: int) -> float:
        return CONFLICT + self._grown(2, vertices) / 1000

    def _grown(self, what: int, vertices: int) -> float:
        """A power law through the measures, and no slower than linear."""
        if not self.measures:
            return 100 * vertices
        small, large = self.measures[0], self.measures[-1]
        power = 1.0
        if small[0] < large[0]:
            power = min(max(log(large[what] / small[what], large[0] / small[0]), 1), 3)
        return float(large[what] * (vertices / large[0]) ** power)
