"""A graph with a witness: one of its Hamiltonian cycles, or one solution of its puzzle."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from random import Random
from typing import Any

from lemmata import shards
from lemmata.domains.base import Registered, domain_for
from lemmata.domains.grids import random_shape
from lemmata.effort import Effort
from lemmata.kinds import check_board
from lemmata.problems.grid_graphs import families
from lemmata.problems.grid_graphs.domain import GridGraphs
from lemmata.problems.grid_graphs.random_loops import has_tour, random_loop, random_tour
from lemmata.solving import SolverFault, solutions
from lemmata_checkers.errors import BadInput, Undecided
from lemmata_checkers.graphs import Graph, InducedGraph, hamiltonian_cycles
from lemmata_spec.domain import Fresh, Level, NotSymbolic, Value, View
from lemmata_spec.hamiltonian import Solved, Source, Toured
from lemmata_spec.reduction import Reduction

MOST_SOLUTIONS = 5_000
# Past this, a shrunk graph's cycles are too slow to find by backtracking.
MOST_SHRUNK_CELLS = 48


class WithGraph(Registered[Value]):
    """A value has a `graph`. Those are listed, and `expand` makes the values of each."""

    graphs: GridGraphs

    def levels(self) -> Iterator[Level]:
        return self.graphs.levels()

    def listings(self) -> dict[str, Iterator[Level]]:
        return self.graphs.listings()

    def size(self, value: Any) -> tuple[int, ...]:
        return self.graphs.size(value.graph)


@domain_for(Toured)
class Tours(WithGraph[Toured]):
    def __init__(self, shape: type[Toured], marks: Sequence[object], effort: Effort) -> None:
        super().__init__(shape, marks, effort)
        if (source := self.mark(Source)) is None:
            raise BadInput("write Annotated[Toured, SOURCE], with a class such as MAX_DEGREE_3")
        self.graphs = GridGraphs(source.shape, marks, effort)
        self.rounds = self.graphs.rounds

    def levels(self) -> Iterator[Level]:
        """A graph with a smaller degree than 2 has no cycle."""
        return self.graphs.levels(2)

    def listings(self) -> dict[str, Iterator[Level]]:
        return self.graphs.listings() if self.graphs.shape is InducedGraph else {"": self.levels()}

    def expand(self, item: Graph) -> Iterable[Toured]:
        return (Toured(item, cycle) for cycle in hamiltonian_cycles(item))

    def sample(self, rng: Random, size: int) -> Toured | None:
        widest = self.graphs.widest
        rows, cols = families.tourable(*random_shape(rng, size, widest), widest)
        if not has_tour(rows, cols):
            return None
        if self.graphs.shape is InducedGraph:
            loop = random_loop(rng, rows, cols)
            return Toured(InducedGraph(rows, cols, frozenset(sum(loop, ()))), loop)
        tour = random_tour(rng, rows, cols)
        arcs = families.directed(rng, tour)
        return Toured(families.holding(rng, self.graphs.source, rows, cols, arcs), tour)

    def symbolic(self, fresh: Fresh) -> tuple[Toured, str]:
        graph, covered = self.graphs.symbolic(fresh)
        cycles = list(hamiltonian_cycles(graph)) or [frozenset()]
        return Toured(graph, cycles[fresh.integer(0, len(cycles) - 1)]), f"each cycle of {covered}"

    def smaller(self, value: Toured) -> Iterator[Toured]:
        for graph in self.graphs.smaller(value.graph):
            if (graph.rows, graph.cols) == (value.graph.rows, value.graph.cols):
                yield Toured(graph, value.cycle)
            elif graph.rows * graph.cols <= MOST_SHRUNK_CELLS:
                yield from islice(self.expand(graph), 4)

    def views(self, value: Toured) -> list[View]:
        return [View(value.graph, value.cycle)]


@domain_for(Solved)
class Solutions(WithGraph[Solved]):
    """The solver sees the puzzle only, never the graph or the reduction."""

    caveat, cost, partly_symbolic = "relative to the solver", 400.0, True

    def __init__(self, shape: type[Solved], marks: Sequence[object], effort: Effort) -> None:
        super().__init__(shape, marks, effort)
        reduction = self.mark(Reduction)
        if reduction is None or not isinstance(reduction.source, Source) or reduction.target:
            raise BadInput(
                "write Annotated[Solved, REDUCTION], for one from grid graphs to puzzles"
            )
        self.reduction = reduction
        self.graphs = GridGraphs(reduction.source.shape, [*marks, reduction.source], effort)
        self.graphs.widest = self.sizes.sampled or effort.pick((4, 4), (6, 6), (10, 10))

    def expand(self, item: Graph) -> list[Solved]:
        found = self._solved(item, MOST_SOLUTIONS + 1)
        if len(found) > MOST_SOLUTIONS:
            raise Undecided(f"a puzzle has over {MOST_SOLUTIONS:,} solutions, too many to list")
        mapped = self.reduction.forward and self.reduction.takes(item)
        for cycle in hamiltonian_cycles(item) if mapped else ():
            image = self.reduction.on(item)
            if Solved(item, drawn := image.forward(cycle)) not in found and not image.objections(
                drawn
            ):
                check_board(image.built, True, shards.deadline())
                raise SolverFault("the solver missed a solution that the rules accept")
        return found

    def _solved(self, graph: Graph, limit: int) -> list[Solved]:
        if not self.reduction.takes(graph):
            return []
        check_board(puzzle := self.reduction.on(graph).built, False, shards.deadline())
        return [Solved(graph, solution) for solution in solutions(puzzle, limit, shards.deadline())]

    def sample(self, rng: Random, size: int) -> Solved | None:
        # A solution of a graph with no cycle is the likeliest fault, so those are drawn too.
        graph = self.graphs.sample(
            rng, size, [*families.CYCLIC, *families.CYCLIC[:2], families.Family.ANY]
        )
        return next(reversed(self._solved(graph, rng.randint(1, 4))), None)

    def symbolic(self, fresh: Fresh) -> tuple[Solved, str]:
        raise NotSymbolic("its solutions come from a SAT solver, which needs a concrete board")

    def smaller(self, value: Solved) -> Iterator[Solved]:
        return (s for graph in self.graphs.smaller(value.graph) for s in self._solved(graph, 4))

    def views(self, value: Solved) -> list[View]:
        return [View(value.graph), View(self.reduction.build(value.graph), value.solution)]
