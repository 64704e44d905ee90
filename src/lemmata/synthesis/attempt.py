"""One attempt on one family: propose, criticise, learn, until the gadget check accepts a tile."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from lemmata.synthesis.borders import Border, BorderSearch
from lemmata.synthesis.critic import Critic
from lemmata.synthesis.designer import Designer
from lemmata.synthesis.family import TileFamily
from lemmata.synthesis.lessons import Flaw
from lemmata.synthesis.minimising import FewerClues
from lemmata.synthesis.sketch import Model
from lemmata.synthesis.work import WorkLimit
from lemmata_checkers.errors import Undecided
from lemmata_checkers.tiles import Tile

# The share of an attempt's work that one border may take, and the work of checking a cell.
BORDER_SHARE, CHECKED_CELL = 1 / 4, 20_000


@dataclass(frozen=True)
class Learnt:
    """What the attempts on a family pass on: flaws in corners, and corners that lead nowhere."""

    flaws: tuple[tuple[int, Flaw], ...] = ()
    rejected: tuple[Border, ...] = ()
    doubted: bool = False  # whether something was dropped that may hold a sound tile


@dataclass(frozen=True)
class SearchTask:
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
    # The proposal that came nearest, after how far it came: the more, the nearer.
    nearest: tuple[int, Tile] | None = None


def carry_out(task: SearchTask, deadline: float | None) -> TaskResult:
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
        self.borders = BorderSearch(self.family, self.rng, meter) if self.family.depth else None
        if self.borders:
            self.borders.learn(task.learnt.flaws)
            for border in task.learnt.rejected:
                self.borders.reject(border)
        self.border: Border | None = None

    @cached_property
    def designer(self) -> Designer:
        designer = Designer(self.family, self.rng, self.meter)
        name = self.family.alphabet.state_name
        for state, x in designer.exit_state.items():
            designer.formula.add([(-x,)] * (self.task.exit_state not in (None, name(state))))
        return designer

    @cached_property
    def critic(self) -> Critic:
        return Critic(self.designer.patch, self.designer.offsets, self.rng, self.meter)

    @cached_property
    def fewer(self) -> FewerClues:
        return FewerClues(self.designer.sketch)

    @property
    def learnt(self) -> Learnt:
        if self.borders is None:
            return Learnt()
        return Learnt(tuple(self.borders.flaws), tuple(self.borders.rejected), self.doubted)

    def next_tile(self) -> TaskResult | None:
        """A tile that the gadget check proves, or None if the family has no more."""
        if self.borders is None:
            return self._fill([])
        while border := self.border or self.borders.next_border():
            names = self.designer.sketch.literals(border.design)
            labels = {label: self.designer.plan[0].alive[label] for label in sorted(border.alive)}
            given, blamed, self.border = [*names.values(), *labels.values()], None, border
            with self.meter.at_most(self.task.work * BORDER_SHARE):
                if found := self._fill(given):
                    return found
                blamed = self.designer.formula.core(given)
            if blamed is None:
                self.doubted, border = True, replace(border, alive=frozenset())
            else:
                design = {name: border.design[name] for name, x in names.items() if x in blamed}
                border = Border(design, frozenset(k for k, x in labels.items() if x in blamed))
            self.borders.reject(border)
            self.border = None
        return None

    def _fill(self, given: Sequence[int]) -> TaskResult | None:
        designer = self.designer
        while model := designer.propose(given):
            tile, design = designer.sketch.tile(model), designer.sketch.design(model)
            if self.task.minimise and self.fewer.objects_to(tile):
                continue
            last = [
                *self.critic.against_routes(design, designer.plan, model, designer.walks(model))
            ]
            flaws = [*last, *self.critic.against_plan(design, designer.plan, model)]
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
        self.doubted, sketch = True, self.designer.sketch
        design = {k: v for k, v in sketch.design(model).items() if not k.startswith("root")}
        sketch.formula.add([[-x for x in sketch.literals(design).values()]])
