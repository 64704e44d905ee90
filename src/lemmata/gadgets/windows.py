"""Asking a window for models. Closed loops are cut away as they turn up."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Self

from lemmata.solving.sat import Solver
from lemmata_checkers.encoding.formula import TRUE, Clause, check_time
from lemmata_checkers.errors import Undecided
from lemmata_checkers.gadgets.facts import Facts, Placing
from lemmata_checkers.gadgets.window import Window
from lemmata_checkers.grid import Cell, Edge, edge
from lemmata_checkers.loops import segments_of, walks_and_loops
from lemmata_checkers.tiles import Pose

Walk = tuple[Cell, ...]
Model = Sequence[int]


@dataclass(frozen=True)
class Budget:
    """What one question to the solver may cost."""

    deadline: float | None
    conflicts: int

    @contextmanager
    def trying(self) -> Iterator[None]:
        """Go on past a question that proves too hard, but not past the deadline."""
        with suppress(Undecided):
            yield
        check_time(self.deadline)


@dataclass
class LoopCuts:
    """The clauses against closed loops that one window has needed, as in Lemma 3 of the proof.

    They stay true as more facts are learnt.
    """

    cuts: list[list[int]] = field(default_factory=list)
    rings: list[list[int]] = field(default_factory=list)
    loose: bool = True  # whether they were found with the window `loosened`

    def clauses(self, window: Window) -> list[Clause]:
        return [*map(window.cut, self.cuts), *map(window.ring, self.rings)]

    def copy(self) -> "LoopCuts":
        return LoopCuts(self.cuts[:], self.rings[:], self.loose)


class WindowSolver:
    """A window and its solver. Use it in a `with` block."""

    def __init__(
        self,
        facts: Facts,
        places: Placing,
        labelled: bool,
        budget: Budget,
        loop_cuts: LoopCuts,
    ) -> None:
        self.window = window = Window(facts, places, labelled, budget.deadline)
        self.loop_cuts = loop_cuts
        # A closed loop in these cells can be erased from a model, so it needs no cut.
        self.idle = long_stay_cells(window) if loop_cuts.loose else frozenset()
        self.numbers = {cell: number for number, cell in enumerate(window.visited)}
        clauses = loosened(window) if loop_cuts.loose else window.clauses
        self.solver = Solver(clauses + loop_cuts.clauses(window), budget.deadline, budget.conflicts)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.solver.__exit__()

    def allow(self, conflicts: int) -> None:
        """Add to the budget."""
        self.solver.conflicts = (self.solver.conflicts or 0) + conflicts

    def switch(self, clauses: Iterable[Clause]) -> int:
        """A literal that turns these clauses on."""
        literal = self.window.fresh(1)[0]
        self.solver.add([-literal, *clause] for clause in clauses)
        return literal

    def find(self, *assumptions: int) -> Model | None:
        """A model in which no loop closes, unless it is the whole solution."""
        while self.solver.satisfiable(assumptions):
            model = self.solver.model(self.window.variables)
            if not self._cut_loops(model):
                return model
            self.solver.spend(1)
        return None

    def segments(self, model: Model) -> list[Edge]:
        return [pair for pair, x in self.window.used.items() if model[x] > 0]

    def _cut_loops(self, model: Model) -> bool:
        """Add a clause against each closed loop that cannot be the solution. False if none."""
        window = self.window
        walks, loops = walks_and_loops(self.segments(model), window.squares)
        beyond = model[window.outside] > 0
        if len(loops) <= (0 if beyond else 1):
            return False
        found = LoopCuts()
        for loop in loops:
            if self.idle.issuperset(loop):
                continue
            others = [cell for other in (*walks, *loops) if other is not loop for cell in other]
            if set(loop).isdisjoint(others):
                anchored = sorted(loop, key=self.idle.__contains__)
                last = len(self.numbers) if beyond else self.numbers[others[0]]
                found.cuts.append([*map(self.numbers.__getitem__, anchored), last])
            elif beyond:
                found.rings.append(sorted(window.used[pair] for pair in segments_of(loop)))
        if beyond and found.cuts:
            # A cut round all that the walks leave also rules out every other loop in that space.
            walked = {cell for walk in walks for cell in walk}
            rest = [number for cell, number in self.numbers.items() if cell not in walked]
            found.cuts += [[cut[0], *rest, len(self.numbers)] for cut in found.cuts[:2]]
        self.loop_cuts.cuts += found.cuts
        self.loop_cuts.rings += found.rings
        self.solver.add(found.clauses(window))
        return bool(found.cuts or found.rings)


def straying(window: Window, pose: Pose) -> list[int]:
    """Literals of which one is true if the loop strays in a window of this copy alone."""
    facts, tile = window.facts, window.facts.tiles.copies[pose]
    arcs = ([pose.cell(cell, tile.shape) for cell in arc] for arc in facts.strays(pose.tile))
    literals = [x for a, b in arcs for x in window.labels.get((a, b), {}).values()]
    if tile.forced and facts.bypasses(pose.tile):
        cell = tile.exit_cell(tile.forced)
        literals.append(-window.used.get(edge(cell, cell.step(tile.forced)), -TRUE))
    return literals


def long_stay_cells(window: Window) -> frozenset[Cell]:
    """The cells of the regions that a long stay can fit in."""
    room = min(window.facts.automaton.shortest.values(), default=len(window.squares) + 1)
    return frozenset().union(*(region for region in window.regions if len(region) >= room))


def loosened(window: Window) -> list[Clause]:
    """The window's clauses, but that a long stay need not really fill its region.

    Counting cells settles such a tile. Filling them only leads a solver into questions of parity.
    """
    demands = {(window.visited[cell],) for cell in long_stay_cells(window)}
    if not demands:
        return window.clauses
    return [(TRUE,) if tuple(clause) in demands else clause for clause in window.clauses]
