"""What a graph costs to try, judged by the size of the puzzles and never by a clock.

The unit is roughly a microsecond of one core.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log

# For each graph, each vertex, each cell of its puzzle and each clause of the puzzle's formula.
GRAPH, VERTEX, CELL, CLAUSE = 300, 40, 0.25, 3
PROCESS = 30_000
CONFLICT = 100

# The vertices of a graph, the cells of its puzzle, and the clauses.
Measure = Sequence[int]


@dataclass(frozen=True)
class Prices:
    measures: Sequence[Measure]  # of up to two graphs, the smaller first
    command: bool

    def cells(self, vertices: int) -> float:
        return self._grown(1, vertices)

    def graph(self, vertices: int, solutions: int = 0) -> float:
        """Each solution is found, checked and mapped, for about as much again as the formula."""
        formula = CLAUSE * self._grown(2, vertices) + VERTEX * vertices
        fixed = (
            GRAPH + PROCESS * self.command + CELL * self.cells(vertices) * (1 + 4 * self.command)
        )
        return fixed + formula * (1 + solutions)

    def _grown(self, what: int, vertices: int) -> float:
        """A power law through the measures, and no slower than linear."""
        if not self.measures:
            return 100 * vertices
        small, large = self.measures[0], self.measures[-1]
        power = 1.0
        if small[0] < large[0]:
            power = min(max(log(large[what] / small[what], large[0] / small[0]), 1), 3)
        return float(large[what] * (vertices / large[0]) ** power)
