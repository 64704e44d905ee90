"""One attempt on one family: propose a tile and rule out its flaws, until one is proved."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from lemmata.gadgets.windows import Model
from lemmata.synthesis.corners import Corner, CornerSearch
from lemmata.synthesis.designer import Designer
from lemmata.synthesis.family import TileFamily
from lemmata.synthesis.flaws import Flaw, FlawFinder
from lemmata.synthesis.minimising import FewerClues
from lemmata.synthesis.work import WorkLimit
from lemmata_checkers.errors import Undecided
from lemmata_checkers.tiles import Tile

# The share of an attempt's work that one corner may take, and the work of checking a cell.
CORNER_SHARE, CHECKED_CELL = 1 / 4, 20_000


@dataclass(frozen=True)
class Learnt:
    """What the attempts on a family pass on: flaws in corners, and corners that lead nowhere."""

    flaws: tuple[tuple[int, Flaw], ...] = ()
    rejected: tuple[Corner, ...] = ()
    doubted: bool = False  # whether something was dropped that may hold a sound tile


@dataclass(frozen=True)
class SearchTask:
    """One attempt, as another process gets it. `work` is in the unit of `WorkLimit`."""

    family: TileFamily
    seed: str
    work: int
    exit_state: str | None = None  # the state at the exits, if other tiles of the set have fixed it
    minimise: bool = False
    learnt: Learnt = Learnt()


@dataclass(frozen=True)
class TaskResult:
    tile: Tile | None = None
    exit_state: str = ""
    exhausted: bool = False  # the family has no tile or, if one was found, none with fewer clues
    learnt: Learnt = Learnt()
    # A score, which is higher for a nearer miss, and the proposal that had the highest.
    nearest: tuple[int, Tile] | None = None


def carry_out(task: SearchTask, deadline: float | None) -> TaskResult:
    """Search until a tile is found, the family is exhausted, or the work or the time is spent."""
    result, search = TaskResult(), None
    with suppress(Undecided, MemoryError), WorkLimit(task.work, deadline) as meter:
        search = _Search(task, meter)
        while found := search.next_tile():
            result = found
            if not task.minimise or found.tile is None:
                return result
            search.fewer.than(found.tile)
            meter.limit = max(meter.limit, meter.used + task.work / 4)
        result = replace(result, exhausted=not search.doubted)
    return replace(result, learnt=search.learnt, nearest=search.nearest) if search else result


class _Search:
    def __init__(self, task: SearchTask, meter: WorkLimit) -> None:
        self.task, self.family, self.meter, self.rng = task, task.family, meter, Random(task.seed)
        self.doubted = task.learnt.doubted
        self.nearest: tuple[int, Tile] | None = None
        self.corners = CornerSearch(self.family, self.rng, meter) if self.family.depth else None
        if self.corners:
            self.corners.learn(task.learnt.flaws)
            for corner in task.learnt.rejected:
                self.corners.reject(corner)
        self.corner: Corner | None = None

    @cached_property
    def designer(self) -> Designer:
        designer = Designer(self.family, self.rng, self.meter)
        name = self.family.alphabet.state_name
        for state, x in designer.exit_state.items():
            designer.formula.add([(-x,)] * (self.task.exit_state not in (None, name(state))))
        return designer

    @cached_property
    def finder(self) -> FlawFinder:
        return FlawFinder(self.designer.patch, self.designer.offsets, self.rng, self.meter)

    @cached_property
    def fewer(self) -> FewerClues:
        return FewerClues(self.designer.sketch)

    @property
    def learnt(self) -> Learnt:
        if self.corners is None:
            return Learnt()
        return Learnt(tuple(self.corners.flaws), tuple(self.corners.rejected), self.doubted)

    def next_tile(self) -> TaskResult | None:
        """A tile that the gadget check proves, or None if the family has no more."""
        if self.corners is None:
            return self._fill([])
        while corner := self.corner or self.corners.next_corner():
            names = self.designer.sketch.literals(corner.design)
            labels = {label: self.designer.plan[0].alive[label] for label in sorted(corner.alive)}
            given, blamed, self.corner = [*names.values(), *labels.values()], None, corner
            with self.meter.at_most(self.task.work * CORNER_SHARE):
                if found := self._fill(given):
                    return found
                blamed = self.designer.formula.core(given)
            if blamed is None:  # Its share of the work ran out.
                self.doubted, corner = True, replace(corner, alive=frozenset())
            else:
                design = {name: corner.design[name] for name, x in names.items() if x in blamed}
                corner = Corner(design, frozenset(k for k, x in labels.items() if x in blamed))
            self.corners.reject(corner)
            self.corner = None
        return None

    def _fill(self, given: Sequence[int]) -> TaskResult | None:
        """A proved tile whose corners are as these literals say, or None if there is none."""
        designer = self.designer
        while model := designer.propose(given):
            tile, design = designer.sketch.tile(model), designer.sketch.design(model)
            if self.task.minimise and self.fewer.rules_out(tile):
                continue
            plan, routes = designer.plan, designer.walks(model)
            flaws = [
                *self.finder.against_routes(design, plan, model, routes),
                *self.finder.against_plan(design, plan, model),
            ]
            for flaw in flaws:
                designer.learn(flaw)
            if not flaws and self._is_proved(tile):
                state = next(s for s, x in designer.exit_state.items() if model[x] > 0)
                return TaskResult(tile, self.family.alphabet.state_name(state))
            if not flaws:
                self._drop(model)
            closeness = 100 * bool(self.family.depth) + 100 * (not flaws) - len(flaws)
            if self.nearest is None or closeness >= self.nearest[0]:
                self.nearest = closeness, tile
        return None

    def _is_proved(self, tile: Tile) -> bool:
        self.meter.used += CHECKED_CELL * tile.size**2
        return self.family.is_met_by(self.family.check(tile, self.meter.deadline))

    def _drop(self, model: Model) -> None:
        """Pass over a tile that has no flaw and yet is not proved. It may be sound all the same."""
        self.doubted, sketch = True, self.designer.sketch
        design = {k: v for k, v in sketch.design(model).items() if not k.startswith("root")}
        sketch.formula.add([[-x for x in sketch.literals(design).values()]])
