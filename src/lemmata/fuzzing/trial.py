"""One graph against every obligation of a reduction."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property

from lemmata.counting import count_by_sweep
from lemmata.domains.base import unchecked
from lemmata.fuzzing.results import Obligation
from lemmata.fuzzing.sorts import cycles_of
from lemmata.reductions import Fault
from lemmata.solving import solutions
from lemmata_checkers.errors import Undecided
from lemmata_checkers.graphs import Graph, is_hamiltonian_cycle
from lemmata_checkers.grid import Segments
from lemmata_checkers.puzzles import Drawing
from lemmata_spec.reduction import Reduction, Solved, Toured

# Where only solvability is promised, the maps are tried on this many cycles and solutions.
FEW = 3
RECOUNT_CELLS, RECOUNT_WORK = 1500, 30_000


class SolverFault(Exception):
    """The solver missed a solution, so nothing that it said can be believed."""


@dataclass(frozen=True)
class Breach:
    """A broken obligation, with just the evidence that a certificate needs."""

    obligation: Obligation
    detail: str
    cycles: Sequence[Segments] = ()
    solutions: Sequence[Drawing] = ()
    complete: bool = False  # whether it matters that there is no other solution
    cycle: Segments | None = None  # this and the next are for the picture
    drawing: Drawing | None = None


class Trial:
    """Builds the puzzle, and lists up to `most` cycles and a little over as many solutions."""

    def __init__(
        self, reduction: Reduction, graph: Graph, most: int, conflicts: int, deadline: float | None
    ) -> None:
        self.graph, self.puzzle = graph, reduction.build(graph)
        # The checks come back to the same puzzle and the same images again and again. `replace`
        # would wrap each map once more, outside its cache.
        maps = {name: getattr(reduction, name) for name in ("forward", "back")}
        cached = {name: way and cache(way) for name, way in maps.items()}
        self.reduction = unchecked(
            Reduction, **vars(reduction) | cached | {"build": lambda _: self.puzzle}
        )
        self.counted = reduction.promise != "solvability"
        self.cycles, self.all_cycles = cycles_of(graph, most + 1 if self.counted else FEW, deadline)
        if not self.all_cycles:
            wanted = len(self.cycles) if self.counted or reduction.back else 1
        elif self.counted or not self.cycles:
            # One more would show a breach. Two more say, most often, how many there are.
            wanted = len(self.cycles) + 2
        else:
            wanted = FEW if reduction.back else 1
        self.solutions: list[Drawing] = []
        self.gave_up = True
        with suppress(Undecided):
            if conflicts:
                self.solutions.extend(solutions(self.puzzle, wanted, deadline, conflicts))
                self.gave_up = False
        self.all_solutions = not self.gave_up and len(self.solutions) < wanted

    @property
    def decided(self) -> bool:
        """Whether a pass means anything. A cycle's image shows solvability without the solver."""
        shown = bool(self.cycles and (self.solutions or self.reduction.forward))
        return not self.gave_up or (shown and not self.counted)

    @property
    def in_full(self) -> bool:
        """Whether a pass leaves nothing open about the promise on this graph."""
        return self.decided and (self.all_cycles or not self.counted)

    @cached_property
    def breach(self) -> Breach | None:
        return self._size() or self._counts() or self._maps()

    def recount(self) -> bool:
        """Checks the solver against the counter, if that is cheap. True if it was."""
        if not self.all_solutions or self.puzzle.rows * self.puzzle.cols > RECOUNT_CELLS:
            return False
        try:
            total = count_by_sweep(self.puzzle, work=RECOUNT_WORK)
        except Undecided:
            return False
        if total != len(self.solutions):
            found = some(len(self.solutions), "solution")
            raise SolverFault(f"the solver found {found} where the counter found {total:,}")
        return True

    def _size(self) -> Breach | None:
        size, cells = self.reduction.size, self.puzzle.rows * self.puzzle.cols
        if size is None or cells <= (bound := size(self.graph)):
            return None
        return Breach(Obligation.SIZE, f"The puzzle has {cells:,} cells, over {bound:,}.")

    def _counts(self) -> Breach | None:
        cycles, found, back = self.cycles, self.solutions, self.reduction.back
        short = self.all_solutions and len(found) < len(cycles)
        surplus = self.all_cycles and len(found) > len(cycles)
        if not (short or surplus) or (cycles and found and not self.counted):
            return None
        detail = (
            f"The graph has {some(len(cycles), 'Hamiltonian cycle', self.all_cycles)}, "
            f"and its puzzle has {some(len(found), 'solution', self.all_solutions)}."
        )
        if short:
            lost = _odd_one(cycles, lambda c: self._image(c) in found)
            obligation = Obligation.COUNT if found else Obligation.COMPLETE
            return Breach(obligation, detail, cycles, found, complete=True, cycle=lost)
        extra = _odd_one(
            found,
            lambda s: (
                s in map(self._image, cycles)
                or (back is not None and is_hamiltonian_cycle(self.graph, back(self.graph, s)))
            ),
        )
        obligation = Obligation.COUNT if cycles else Obligation.SOUND
        return Breach(obligation, detail, (), found, drawing=extra)

    def _image(self, cycle: Segments) -> Drawing | None:
        return self.reduction.forward and self.reduction.forward(self.graph, cycle)

    def _maps(self) -> Breach | None:
        reduction, graph = self.reduction, self.graph
        for cycle in self.cycles:
            image = self._image(cycle)
            if fault := reduction.fault(Toured(graph, cycle)):
                why = next(iter(self.puzzle.violations(image or frozenset())), None)
                detail = (
                    f"The image of the cycle shown is no solution: {why.message}."
                    if why
                    else "The cycle shown maps to the solution shown, which maps back to another."
                )
                return Breach(Obligation(fault), detail, [cycle], cycle=cycle, drawing=image)
            if image is not None and self.all_solutions and image not in self.solutions:
                raise SolverFault("the solver missed a solution that the rules accept")
        images = filter(None, map(self._image, self.cycles))
        for found in dict.fromkeys([*self.solutions, *images]):
            if reduction.back and (fault := reduction.fault(Solved(graph, found))):
                detail = "The solution shown maps back to the edges shown."
                shown = reduction.back(graph, found)
                return Breach(
                    Obligation(fault), detail, self.cycles[:1], [found], False, shown, found
                )
        if reduction.promise != "bijection":
            return None
        if pair := _collision(reduction.forward, graph, self.cycles):
            detail = "Two cycles map to the solution shown."
            return Breach(
                Obligation.ONE_TO_ONE, detail, pair, (), False, pair[1], self._image(pair[1])
            )
        if pair := _collision(reduction.back, graph, self.solutions):
            detail = "The solution shown and another map back to the same cycle."
            return Breach(Obligation.ONE_TO_ONE, detail, self.cycles[:2], pair, drawing=pair[1])
        return None


def some(count: int, noun: str, exactly: bool = True) -> str:
    return "at least " * (not exactly) + f"{count or 'no'} {noun}" + "s" * (count > 1)


def _odd_one(items: Sequence[Drawing], accounted_for: Callable[[Drawing], bool]) -> Drawing:
    """The one to show. A map that fails on it must not hide the wrong count."""
    for item in items:
        try:
            if not accounted_for(item):
                return item
        except Fault:
            return item
    return items[-1]


def _collision(
    way: Callable[[Graph, Drawing], Drawing] | None, graph: Graph, items: Sequence[Drawing]
) -> list[Drawing]:
    first: dict[Drawing, Drawing] = {}
    for item in items:
        if way and (other := first.setdefault(way(graph, item), item)) != item:
            return [other, item]
    return []
