"""Deciding a set: the theorem for every layout, or else a layout that fails."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import chain, islice
from random import Random
from typing import Any, Literal

from lemmata.effort import Effort
from lemmata.fragments.layouts import LayoutSearch, Pins
from lemmata.fragments.preconditions import check_ports, check_rules, taken_on_trust
from lemmata.fragments.tables import table_of
from lemmata.fragments.translation import check_same_everywhere
from lemmata_checkers.codec import certificate
from lemmata_checkers.encoding.formula import check_time
from lemmata_checkers.errors import BadInput, Undecided
from lemmata_checkers.grid import Cell
from lemmata_checkers.grids.fragment import State
from lemmata_checkers.grids.meetings import HERE
from lemmata_checkers.grids.places import Marks
from lemmata_checkers.grids.sets import GadgetLayout, GadgetSet, Member
from lemmata_checkers.grids.text import write_grid
from lemmata_checkers.grids.theorem import Obstacle, kept_and_obstacles
from lemmata_spec.fragments.gadget import shown

# For each effort: the random layouts to try, and the obstacles to follow up. An *obstacle* is a
# meeting of gadgets at which the checker's argument for every layout does not go through.
LAYOUTS = {Effort.QUICK: 4, Effort.STANDARD: 20, Effort.DEEP: 400}
OBSTACLES = {Effort.QUICK: 20, Effort.STANDARD: 100, Effort.DEEP: 2000}
BOXES = (2, 2), (2, 3), (3, 3), (3, 4), (4, 4)
Search = Callable[[int, int, bool, bool], LayoutSearch]


@dataclass(frozen=True)
class SetResult:
    gadgets: GadgetSet
    verdict: Literal["proved", "refuted", "unknown"]
    reason: str = ""
    fuzzed: int = 0  # the layouts that were solved and compared with their circuits
    layout: GadgetLayout | None = None  # one that fails, in this state, with this solution if any
    state: State = ()
    solution: Marks | None = None
    certificate: dict[str, Any] | None = None

    @property
    def unique(self) -> bool | None:
        counts = (count for member in self.gadgets.members for count in member.table.values())
        return all(count == 1 for count in counts) if self.verdict == "proved" else None

    @property
    def rests_on(self) -> tuple[str, ...]:
        return () if self.verdict == "unknown" else taken_on_trust(self.gadgets.kind)

    def to_json(self) -> dict[str, Any]:
        failing = None
        if layout := self.layout:
            ports = zip(layout.fragment.ports, self.state, strict=True)
            failing = {
                "slots": [[m and m.fragment.name for m in row] for row in layout.slots],
                "ports": {port.name: shown(value) for port, value in ports},
                "ascii": write_grid(layout.board, self.solution),
            }
        return {
            "kind": self.gadgets.kind.name,
            "gadgets": [member.fragment.name for member in self.gadgets.members],
            "verdict": self.verdict,
            "reason": self.reason,
            "rests_on": self.rests_on,
            "unique": self.unique,
            "fuzzed": self.fuzzed,
            "counterexample": failing,
        }


def check_set(
    gadgets: GadgetSet,
    effort: Effort | str = Effort.STANDARD,
    seed: int = 0,
    deadline: float | None = None,
) -> SetResult:
    """Prove that the set works in every layout, or find a layout in which it fails.

    Random layouts are tried even if the theorem holds, as a test of it.
    """
    for member in gadgets.members:
        check_ports(member.fragment, in_set=True)
    obstacles = _obstacles(gadgets, OBSTACLES[Effort(effort)], deadline)
    result = SetResult(gadgets, "proved", certificate=certificate("set", gadgets=gadgets))
    if obstacles:
        result = SetResult(gadgets, "unknown", obstacles[0].reason)
    search, rng = cache(partial(LayoutSearch, gadgets, deadline=deadline)), Random(seed)
    around = (_layouts_around(obstacle, search, x) for x in (None, rng) for obstacle in obstacles)
    layouts = chain(*around, random_layouts(search, rng, LAYOUTS[Effort(effort)]))
    tried = set()
    try:
        for layout in filter(None, layouts):
            if layout.fragment in tried:
                continue
            tried.add(layout.fragment)
            if not obstacles:
                # A rule that reads across a gadget's border shows in full only in a layout.
                check_same_everywhere(layout.board, deadline)
            # A layout with too many states for a table is not compared, and so is not counted.
            with suppress(BadInput):
                if failed := failure_of(gadgets, layout, deadline):
                    return replace(failed, fuzzed=result.fuzzed + 1)
                result = replace(result, fuzzed=result.fuzzed + 1)
    except (Undecided, MemoryError) as error:
        return replace(result, reason=result.reason or f"the random layouts stopped early: {error}")
    return result


def _obstacles(gadgets: GadgetSet, most: int, deadline: float | None) -> list[Obstacle]:
    """There are none if the theorem holds. If the argument gives up, each gadget is in question."""
    try:
        for member in gadgets.members:
            check_rules(member.fragment, deadline)
        return list(islice(kept_and_obstacles(gadgets, deadline)[1], most))
    except Undecided as error:
        obstacles = [Obstacle(str(error), {HERE: [(m, Marks())]}) for m in gadgets.posed if m.sides]
        return obstacles[:most] or [Obstacle(str(error), {})]


def random_layouts(search: Search, rng: Random, count: int) -> Iterator[GadgetLayout | None]:
    """From small to large. Every other one has consistent values, and every fourth loose ports."""
    for number in range(count):
        rows, cols = BOXES[number * len(BOXES) // count]
        yield search(rows, cols, number % 2 == 0, number % 4 == 3).find({}, rng)


def _layouts_around(
    obstacle: Obstacle, search: Search, rng: Random | None
) -> Iterator[GadgetLayout | None]:
    """Layouts with its gadgets: alone, and then with more and more room to close the ports."""
    if not obstacle.slots:
        return
    (top, bottom), (left, right) = ((min(x), max(x)) for x in zip(*obstacle.slots, strict=True))
    valued = obstacle.consistent or (rng is not None and len(obstacle.slots) == 1)
    for margin, loose in (0, False), (0, True), (1, False), (2, False):
        pins: Pins = {
            Cell(slot.row - top + margin, slot.col - left + margin): [
                x and (x[0], state)
                for x in options
                for state in ([None] if not (x and valued) else _states(obstacle, x))
            ]
            for slot, options in obstacle.slots.items()
        }
        box = bottom - top + 1 + 2 * margin, right - left + 1 + 2 * margin
        layout = search(*box, valued, loose).find(pins, rng)
        yield layout and _trimmed(layout, pins)
        if layout and not loose:
            return


def _states(obstacle: Obstacle, option: tuple[Member, Marks]) -> list[State]:
    member, marks = option
    return [member.fragment.state(marks)] if obstacle.consistent else list(member.table)


def _trimmed(layout: GadgetLayout, pins: Pins) -> GadgetLayout:
    """Without the rows and columns at its outside that hold only filler."""
    needed = [*pins, *(slot for slot, member in layout.placed.items() if member.sides)]
    rows, cols = (slice(min(line), max(line) + 1) for line in zip(*needed, strict=True))
    return GadgetLayout(tuple(row[cols] for row in layout.slots[rows]))


def failure_of(
    gadgets: GadgetSet, layout: GadgetLayout, deadline: float | None
) -> SetResult | None:
    """Solve the layout's board, and compare it with the circuit that the layout stands for."""
    check_time(deadline)
    if not layout.failure(table_of(layout.fragment, deadline, certify=False).counts, deadline):
        return None
    tabled = table_of(layout.fragment, deadline)
    reason, state = layout.failure(tabled.counts, deadline) or ("", ())
    solution = (
        layout.fragment.marks(tabled.examples[state][-1]) if state in tabled.examples else None
    )
    evidence = certificate("layout", layout=layout) | (tabled.evidence or {})
    return SetResult(gadgets, "refuted", reason, 0, layout, state, solution, evidence)
