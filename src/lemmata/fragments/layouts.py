"""Layouts of a set in a box of slots, found by the SAT solver."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random

from lemmata.fragments.solver import ViewSolver
from lemmata_checkers.constraints import Is
from lemmata_checkers.constraints.view import ClauseView
from lemmata_checkers.grid import Cell, Side, all_cells, edge
from lemmata_checkers.grids.fragment import State
from lemmata_checkers.grids.sets import FACING, GadgetLayout, GadgetSet, Member

# A gadget in some position, with the state that it is to have if that matters; or an empty slot.
Filling = tuple[Member, State | None] | None
# For some slots, the fillings of which each must have one.
Pins = Mapping[Cell, Sequence[Filling]]


class LayoutSearch:
    """With `valued` a layout has consistent values, and with `loose` ports may leave the box."""

    def __init__(
        self,
        gadgets: GadgetSet,
        rows: int,
        cols: int,
        valued: bool,
        loose: bool,
        deadline: float | None,
    ) -> None:
        self.rows, self.cols, self.slots = rows, cols, all_cells(rows, cols)
        self.fillings: list[Filling] = [None]
        self.fillings += [(m, s) for m in gadgets.posed for s in (m.table if valued else [None])]
        self.numbers = {_key(filling): number for number, filling in enumerate(self.fillings)}
        blanks = (i for i, filling in enumerate(self.fillings) if filling and not filling[0].sides)
        self.blank = next(blanks, 0)
        labels = {side: [_label(filling, side) for filling in self.fillings] for side in Side}
        every = tuple(dict.fromkeys(label for side in Side for label in labels[side]))
        ranges: dict[object, Sequence[object]] = dict.fromkeys(
            self.slots, range(len(self.fillings))
        )
        for slot in self.slots:
            for other in map(slot.step, Side):
                ranges[edge(slot, other)] = every if loose or other in ranges else every[:1]
        self.view = view = ClauseView(ranges, deadline)
        for slot in self.slots:
            for side in Side:
                between = edge(slot, slot.step(side))
                for x, label in zip(view.choices(slot).values(), labels[side], strict=True):
                    view.add([(-x, view.literal(Is(between, label)))])

    def find(self, pins: Pins, rng: Random | None = None) -> GadgetLayout | None:
        """A layout with one of each slot's pins. The rest is random, or else as blank as may be."""
        view = self.view
        assumed = [view.literal(self._among(slot, fillings)) for slot, fillings in pins.items()]
        slots = [slot for slot in self.slots if slot not in pins]
        if rng:
            rng.shuffle(slots)
        with ViewSolver(view) as solver:
            if (values := solver.values(assumed, self.slots)) is None:
                return None
            for slot in slots:
                tried = rng.choices(range(1, len(self.fillings)), k=6) if rng else []
                for literal in (view.choices(slot)[number] for number in [*tried, self.blank]):
                    if better := solver.values([*assumed, literal], self.slots):
                        values, assumed = better, [*assumed, literal]
                        break
        chosen = {slot: x[0] for slot in self.slots if (x := self.fillings[values[slot]])}
        rows, cols = range(self.rows), range(self.cols)
        grid = tuple(tuple(chosen.get(Cell(i, j)) for j in cols) for i in rows)
        return GadgetLayout(grid) if chosen else None

    def _among(self, slot: Cell, fillings: Iterable[Filling]) -> Is:
        return Is(slot, -1, *(self.numbers.get(_key(filling), -1) for filling in fillings))


def _key(filling: Filling) -> object:
    return filling and (id(filling[0]), filling[1])


def _label(filling: Filling, side: Side) -> object:
    """What crosses this side, as the slot above it or left of it sees that."""
    if filling is None or side not in filling[0].sides:
        return None
    member, state = filling
    flow = member.flow(side) if side in (Side.E, Side.S) else FACING[member.flow(side)]
    return flow, state and state[member.sides[side]]
