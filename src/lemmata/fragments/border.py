"""What a fragment shows to its surroundings besides its ports, and what it needs from them."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from lemmata.fragments.solver import ViewSolver
from lemmata.fragments.tables import Tabled, Values
from lemmata_checkers.constraints import Constraint
from lemmata_checkers.constraints.graphs import Global
from lemmata_checkers.grid import Cell
from lemmata_checkers.grids.fragment import Fragment, State
from lemmata_checkers.grids.overall import BEYOND
from lemmata_checkers.grids.places import place_text
from lemmata_checkers.grids.tables import encoding_of
from lemmata_checkers.grids.view import BoardView, Outside

Seen = dict[State, set[int]]  # the values that a variable takes in each state


def border_of(fragment: Fragment, tabled: Tabled, deadline: float | None = None) -> tuple[str, ...]:
    """One line for each thing that can be said of some places, inside the fragment or outside."""
    if not fragment.open or not tabled.counts:
        return ()
    system, inner = fragment.system, _exposed(fragment)
    outer = [
        x for x in system.ranges if x not in fragment.own and (_is_ray(x) or type(x) is not Outside)
    ]
    seen: dict[Any, Seen] = {name: {} for name in [*inner, *outer]}
    with ViewSolver(encoding_of(fragment, False, deadline)) as solver:
        for state, examples in tabled.examples.items():
            for name, taken in _reachable(solver, fragment, examples[0], list(seen)).items():
                seen[name][state] = taken
    facts: dict[str, list[Any]] = {}
    for name, values in seen.items():
        inside = name in fragment.own
        if fact := _fact(fragment, values, inside, len(system.ranges[name])):
            facts.setdefault(f"{'inside' if inside else 'outside'}, {fact}", []).append(name)
    lines = [f"{fact}: {_places(names)}" for fact, names in sorted(facts.items())]
    rules = dict.fromkeys(rule.rule for rule in system.constraints if _is_global(rule))
    lines += [f"the rule `{rule}` also depends on the rest of the board" for rule in rules]
    asks = any(type(x) is Outside and x.what == "the clue at" for x in system.ranges)
    if not lines and (asks or fragment.cut_short):
        return ("some rules depend on clues outside",)
    return tuple(lines) or ("nothing varies, and nothing outside matters",)


def _is_global(rule: Constraint) -> bool:
    unseen = (name.what for name in rule.variables() if type(name) is Outside)
    return isinstance(rule, Global) or BEYOND.what in unseen


def _is_ray(name: Any) -> bool:
    return type(name) is Outside and name.what.startswith("the ray") and name.detail[-1] == 0  # type: ignore[index]


def _exposed(fragment: Fragment) -> list[Any]:
    """The own places, other than ports, that lie on the outline or on a ray that leaves."""
    clues, places = fragment.board.clues, fragment.kind.places
    rim = (cell for cell in clues if not all(other in clues for other in BoardView.ring(cell)))
    found: dict[Any, None] = dict.fromkeys(place for cell in rim for place in places.touching(cell))
    for rule in fragment.system.constraints:
        if any(map(_is_ray, names := rule.variables())):
            found.update(dict.fromkeys(names))
    ports = {place for port in fragment.ports if port.reads != "joined" for place in port.places}
    return [place for place in found if place in fragment.own and place not in ports]


def _reachable(
    solver: ViewSolver, fragment: Fragment, example: Values, names: Sequence[Any]
) -> dict[Any, set[int]]:
    """The values that these variables take in local solutions with the example's state."""
    assumed, view = solver.literals(example, fragment.port_variables), solver.view
    found, values = {name: set[int]() for name in names}, example
    while True:
        for name in names:
            found[name].add(values[name])
        unseen = [
            x for name in names for v, x in view.choices(name).items() if v not in found[name]
        ]
        if (other := solver.values([*assumed, solver.switch([unseen])], names)) is None:
            return found
        values = other


def _fact(fragment: Fragment, seen: Seen, inside: bool, size: int) -> str:
    """What is worth saying of a variable that has `size` values and takes those seen, or ""."""
    every = set[int]().union(*seen.values())
    if len(every) == 1 and not inside:
        return f"must be {min(every)}"
    if len(every) == 1:
        return "" if every == {0} else f"always {min(every)}"
    if all(len(values) == 1 for values in seen.values()):
        for number, port in enumerate(fragment.ports):
            if all(values == {state[number][0]} for state, values in seen.items()):
                return f"equals {port.name}"
            if all(values == {1 - state[number][0]} for state, values in seen.items()):
                return f"equals not {port.name}"
        return "follows the ports"
    if inside:
        return "varies freely"
    return "can rule out a state" * any(len(values) < size for values in seen.values())


def _places(names: Sequence[Any]) -> str:
    """Cells in a row or column are written as a run, such as `0,1..0,5`. Rays come last."""
    cells = sorted(name for name in names if type(name) is not Outside)
    rays = sorted(f"({name})" for name in names if type(name) is Outside)
    if any(isinstance(cell[0], tuple) for cell in cells):
        return " ".join([*map(place_text, cells), *rays])
    level = list(_runs(cells, 1))
    upright = _runs(sorted((run[0] for run in level if len(run) == 1), key=lambda c: c[::-1]), 0)
    runs = sorted([*(run for run in level if len(run) > 1), *upright])
    ends = ("..".join(map(place_text, dict.fromkeys([run[0], run[-1]]))) for run in runs)
    return " ".join([*ends, *rays])


def _runs(cells: Sequence[Cell], axis: int) -> Iterator[list[Cell]]:
    steps = groupby(enumerate(cells), lambda pair: (pair[1][axis] - pair[0], pair[1][1 - axis]))
    return ([cell for _, cell in run] for _, run in steps)
