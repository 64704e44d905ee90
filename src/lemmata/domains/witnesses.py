"""A graph with a witness: one of its Hamiltonian cycles, or one solution of its puzzle."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from random import Random
from typing import Any

from hypothesis import strategies as st

from lemmata import shards
from lemmata.domains.base import Domain, Fresh, Level, NotSymbolic, domain_for
from lemmata.domains.graph_families import Family, directed, graphs, holding, tourable
from lemmata.domains.graphs import Graphs
from lemmata.domains.random_loops import has_tour, random_loop, random_tour
from lemmata.effort import Effort
from lemmata.kinds import check_kind
from lemmata.pictures.text import draw_graph, draw_puzzle, side_by_side
from lemmata.solving import solutions
from lemmata_checkers.board import Board
from lemmata_checkers.errors import BadInput, Undecided
from lemmata_checkers.graphs import Graph, InducedGraph, hamiltonian_cycles
from lemmata_checkers.puzzles import solves
from lemmata_spec.reduction import Reduction, Solved, Source, Toured

MOST_SOLUTIONS = 5_000
# How many graphs could be tested in the time that building and solving one puzzle takes.
SOLVER_COST = 5
# Past this, a shrunk graph's cycles are too slow to find by backtracking.
MOST_BACKTRACKED = 48


class SolverFault(Exception):
    """The solver missed a solution, so nothing that was searched with it can be believed."""


@domain_for(Toured)
class Tours(Domain[Toured]):
    def __init__(self, shape: type[Toured], marks: Sequence[object], effort: Effort) -> None:
        super().__init__(shape, marks, effort)
        source = self.mark(Source)
        if source is None:
            raise BadInput("write Annotated[Toured, SOURCE], with a class such as MAX_DEGREE_3")
        self.graphs = Graphs(source.shape, marks, effort)
        self.rounds = self.graphs.rounds

    def levels(self) -> Iterator[Level]:
        return self.graphs.levels()

    def expand(self, item: Graph) -> Iterable[Toured]:
        return (Toured(item, cycle) for cycle in hamiltonian_cycles(item))

    def strategy(self) -> st.SearchStrategy[Toured | None]:
        sides = (st.integers(1, most) for most in self.graphs.largest)
        return st.builds(self._planted, *sides, st.integers(0, 2**32))

    def _planted(self, rows: int, cols: int, seed: int) -> Toured | None:
        rng = Random(f"{rows} {cols} {seed}")
        rows, cols = tourable(rows, cols, self.graphs.largest)
        if not has_tour(rows, cols):
            return None
        if self.graphs.shape is InducedGraph:
            loop = random_loop(rng, rows, cols)
            return Toured(InducedGraph(rows, cols, frozenset(sum(loop, ()))), loop)
        tour = random_tour(rng, rows, cols)
        return Toured(holding(rng, self.graphs.source, rows, cols, directed(rng, tour)), tour)

    def symbolic(self, fresh: Fresh) -> tuple[Toured, str]:
        graph, covered = self.graphs.symbolic(fresh)
        cycles = list(hamiltonian_cycles(graph)) or [frozenset()]
        return Toured(graph, cycles[fresh.integer(0, len(cycles) - 1)]), f"each cycle of {covered}"

    def smaller(self, value: Toured) -> Iterator[Toured]:
        for graph in self.graphs.smaller(value.graph):
            if (graph.rows, graph.cols) == (value.graph.rows, value.graph.cols):
                yield Toured(graph, value.cycle)
            elif graph.rows * graph.cols <= MOST_BACKTRACKED:
                yield from islice(self.expand(graph), 4)

    def size(self, value: Toured) -> tuple[int, ...]:
        return self.graphs.size(value.graph)

    def draw(self, value: Toured) -> str:
        return draw_graph(value.graph, value.cycle)

    def picture(self, value: Toured) -> list[tuple[Any, Any]]:
        return [(value.graph, value.cycle)]


@domain_for(Solved)
class Solutions(Domain[Solved]):
    """The solver sees the puzzle only, never the graph or the reduction."""

    caveat = "relative to the solver"

    def __init__(self, shape: type[Solved], marks: Sequence[object], effort: Effort) -> None:
        super().__init__(shape, marks, effort)
        reduction = self.mark(Reduction)
        if reduction is None:
            raise BadInput("write Annotated[Solved, REDUCTION], to say whose solutions are meant")
        self.reduction = reduction
        self.graphs = Graphs(reduction.source.shape, [*marks, reduction.source], effort)
        self.largest = self.sizes.sampled or effort.pick((4, 4), (6, 6), (10, 10))

    def levels(self) -> Iterator[Level]:
        return (replace(level, count=level.count * SOLVER_COST) for level in self.graphs.levels())

    def expand(self, item: Graph) -> list[Solved]:
        found = self._solved(item, MOST_SOLUTIONS + 1)
        if len(found) > MOST_SOLUTIONS:
            raise Undecided(f"a puzzle has over {MOST_SOLUTIONS:,} solutions, too many to list")
        forward = self.reduction.forward
        if forward is not None and self.reduction.source.admits(item):
            for image in (forward(item, cycle) for cycle in hamiltonian_cycles(item)):
                if Solved(item, image) not in found and solves(self.reduction.build(item), image):
                    raise SolverFault("the solver missed a solution that the rules accept")
        return found

    def _solved(self, graph: Graph, limit: int) -> list[Solved]:
        if not self.reduction.source.admits(graph):
            return []
        puzzle = self.reduction.build(graph)
        if isinstance(puzzle, Board):
            check_kind(puzzle.kind)
        found = solutions(puzzle, limit, shards.deadline())
        return [Solved(graph, solution) for solution in found]

    def strategy(self) -> st.SearchStrategy[Solved | None]:
        def nth(graph: Graph, limit: int) -> Solved | None:
            return next(reversed(self._solved(graph, limit)), None)

        # A solution of a graph with no cycle is the likeliest fault, so those are drawn too.
        families = [*Family, Family.HAMILTONIAN, Family.MANY_CYCLES]
        chosen = graphs(self.reduction.source, self.largest, families)
        return st.builds(nth, chosen, st.integers(1, 4))

    def symbolic(self, fresh: Fresh) -> tuple[Solved, str]:
        raise NotSymbolic("its solutions come from a SAT solver, which needs a concrete board")

    def smaller(self, value: Solved) -> Iterator[Solved]:
        return (s for graph in self.graphs.smaller(value.graph) for s in self._solved(graph, 4))

    def size(self, value: Solved) -> tuple[int, ...]:
        return self.graphs.size(value.graph)

    def draw(self, value: Solved) -> str:
        puzzle = self.reduction.build(value.graph)
        return side_by_side(draw_graph(value.graph), draw_puzzle(puzzle, value.solution))

    def picture(self, value: Solved) -> list[tuple[Any, Any]]:
        return [(value.graph, None), (self.reduction.build(value.graph), value.solution)]
