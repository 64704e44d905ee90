"""Counting the witnesses of a small graph by backtracking. A set of vertices is an integer."""

from lemmata.work import charge
from lemmata_checkers.errors import Undecided
from lemmata_checkers.problems.graphs import NumberedGraph

# The work of one step of a search, and the most steps.
STEP, MOST_STEPS = 2.0, 20_000


def masks(graph: NumberedGraph) -> list[int]:
    """The set of the neighbours of each vertex."""
    charge(3 * (graph.vertices + len(graph.edges)))
    return [sum(1 << v for v in beside) for beside in graph.neighbours]


class Backtracking:
    """Each count stops once it has reached `most`."""

    def __init__(self, beside: list[int], most: int) -> None:
        self.beside, self.most, self.left = beside, most, MOST_STEPS
        self.all = (1 << len(beside)) - 1

    def colourings(self, v: int = 0, classes: tuple[int, ...] = (0, 0, 0)) -> int:
        self._step()
        if v == len(self.beside):
            return 1
        total = 0
        for i, members in enumerate(classes):
            # Colours that are still unused are alike.
            if total < self.most and not members & self.beside[v] and 0 not in classes[:i]:
                more = (*classes[:i], members | 1 << v, *classes[i + 1 :])
                total += self.colourings(v + 1, more) * (1 if members else classes.count(0))
        return total

    def independent_sets(self, fewest: int, free: int) -> int:
        self._step()
        if free.bit_count() < fewest or not free:
            return int(fewest <= 0)
        v = free.bit_length() - 1
        total = self.independent_sets(fewest - 1, (free ^ 1 << v) & ~self.beside[v])
        return total if total >= self.most else total + self.independent_sets(fewest, free ^ 1 << v)

    def walks(self, here: int, free: int, ends: int) -> int:
        """The ways from here through all free vertices, to finish at one of `ends`."""
        self._step()
        if not free:
            return ends >> here & 1
        total, onward = 0, self.beside[here] & free if free & ends else 0
        while onward and total < self.most:
            onward ^= (bit := onward & -onward)
            total += self.walks(bit.bit_length() - 1, free ^ bit, ends)
        return total

    def cycles(self) -> int:
        """An undirected cycle counts once for each direction, and so does a path."""
        ends = sum(1 << v for v, beside in enumerate(self.beside) if beside & 1)
        return self.walks(0, self.all ^ 1, ends) if all(self.beside) else 0

    def paths(self) -> int:
        starts = range(len(self.beside))
        return sum(self.walks(v, self.all ^ 1 << v, self.all) for v in starts)

    def _step(self) -> None:
        charge(STEP)
        self.left -= 1
        if self.left < 0:
            raise Undecided("the graph is too large to count by backtracking")
