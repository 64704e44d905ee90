"""Searching a box for a fragment whose ports have a given relation."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from lemmata.effort import Effort
from lemmata.fragments.checking import FragmentResult, check_fragment
from lemmata.fragments.designs import Designs
from lemmata.fragments.preconditions import check_ports, check_rules, taken_on_trust, valued_places
from lemmata.fragments.regions import ClueAt
from lemmata.fragments.solver import ViewSolver
from lemmata.fragments.tables import Values
from lemmata.solving.constraints import values_in_model
from lemmata_checkers.errors import BadInput, Undecided
from lemmata_checkers.grid import Cell
from lemmata_checkers.grids.fragment import Fragment, State
from lemmata_checkers.grids.kind import GridBoard, GridKind
from lemmata_checkers.grids.places import Places
from lemmata_checkers.grids.tables import encoding_of
from lemmata_checkers.grids.view import Clue
from lemmata_spec.fragments.gadget import PortGadget
from lemmata_spec.fragments.writing import write_fragment

# For each effort: the designs to try, and the solver's conflicts in all.
BUDGETS = {
    Effort.QUICK: (300, 100_000),
    Effort.STANDARD: (3_000, 2_000_000),
    Effort.DEEP: (100_000, 100_000_000),
}
MAX_UNDECIDED, MAX_WANTED, MAX_NUMBERS = 400, 64, 10


@dataclass(frozen=True)
class FragmentSearch:
    found: FragmentResult | None
    # If none was found: whether the search came to its end. That rests on the SAT solver and has no
    # certificate, so it refutes nothing.
    complete: bool
    designs: int  # how many were tried
    kind: GridKind
    clues: tuple[Clue, ...]  # those that it could use
    reason: str = ""

    @property
    def left_out(self) -> list[str]:
        """The clues of the puzzle that the search could not use."""
        kind, used = self.kind, set(self.clues)
        numbers = list(islice((n for n in kind.numbers if n not in used), MAX_NUMBERS + 1))
        words = [*(x for x in kind.symbols if x not in used), *map(str, numbers[:MAX_NUMBERS])]
        return [*words, "..."] if len(numbers) > MAX_NUMBERS else words

    def to_json(self) -> dict[str, Any]:
        return {
            "found": bool(self.found),
            "complete": self.complete,
            "designs": self.designs,
            "clues": self.clues,
            "left_out": [] if self.found else self.left_out,
            "gadget": self.found and write_fragment(self.found.recorded),
            "table": self.found and self.found.to_json()["table"],
            "reason": self.reason,
            "rests_on": taken_on_trust(self.kind),
        }


class Unwanted(NamedTuple):
    """A local solution that a design should not have, as a change to one copy of the values."""

    copy: int
    changed: dict[Any, int]
    same_state: bool  # whether it is a second solution of the copy's own state


def find_fragment(
    wanted: PortGadget,
    undecided: Sequence[Cell],
    clues: Sequence[Clue] | None = None,
    effort: Effort | str = Effort.STANDARD,
    seed: int = 0,
    deadline: float | None = None,
) -> FragmentSearch:
    """Fill the undecided cells, which are blank in `wanted`, to get the table that it expects."""
    blank, states = wanted.fragment, list(wanted.expected or ())
    _check_request(blank, len(states), len(undecided))
    most, conflicts = BUDGETS[Effort(effort)]
    search = FragmentSearch(None, True, 0, blank.kind, tuple(clues or default_clues(blank.kind)))
    choices = _choices(blank, undecided, search.clues, seed)
    if not all(choices.values()):
        return replace(search, reason="none of those clues lets the value at a port vary")
    at_ports = [values for state in states if (values := _port_values(blank, state)) is not None]
    if len(at_ports) < len(states):
        return replace(search, reason="two ports would need different values of one place")
    try:
        check_rules(blank, deadline)
        designs = Designs(blank, choices, deadline)
        for copy, values in enumerate(at_ports):
            designs.require(copy, values)
        with ViewSolver(designs, conflicts) as solver:
            while (design := _next_design(solver, designs, len(states))) is not None:
                if search.designs == most:
                    raise Undecided(f"{most:,} designs were tried")
                search = replace(search, designs=search.designs + 1)
                fragment = _drawn(blank, {name.cell: clue for name, clue in design.items()})
                unwanted = list(_unwanted(fragment, at_ports, wanted.unique, designs, solver.last))
                if not unwanted and (found := _proved(wanted, fragment, deadline)):
                    return replace(search, found=found)
                designs.add([designs.differing(design, design)])
                for solution in unwanted if designs.can_block else ():
                    designs.block(*solution)
    except (Undecided, MemoryError) as error:
        return replace(search, complete=False, reason=str(error) or "memory ran out")
    return search


def default_clues(kind: GridKind) -> list[Clue]:
    """A `?` is left out, since most puzzles as they are published have none."""
    return [*kind.symbols[0], *kind.symbols[1:].replace("?", ""), *kind.numbers[:MAX_NUMBERS]]


def _check_request(blank: Fragment, states: int, undecided: int) -> None:
    if not 0 < states <= MAX_WANTED:
        raise BadInput(f"a search needs 1 to {MAX_WANTED} states, not {states}")
    if undecided > MAX_UNDECIDED:
        raise BadInput(f"a search takes at most {MAX_UNDECIDED} undecided cells")
    if any(port.reads in ("covers", "joined") for port in blank.ports):
        raise BadInput("a search takes only ports that read values")
    check_ports(blank)


def _choices(
    blank: Fragment, undecided: Sequence[Cell], clues: Sequence[Clue], seed: int
) -> dict[Cell, list[Clue]]:
    """The clues that each cell may take. Any seed but 0 shuffles them, and so steers the solver."""
    kind, choices = blank.kind, {cell: list(clues) for cell in undecided}
    for _, place in valued_places(blank) if kind.places is Places.CELLS else ():
        if place in choices:
            choices[place] = [clue for clue in clues if len(kind.values_at(clue)) > 1]
    if seed == 0:
        return choices
    random = Random(seed)
    cells = random.sample(undecided, len(undecided))
    return {cell: random.sample(choices[cell], len(choices[cell])) for cell in cells}


def _next_design(solver: ViewSolver, designs: Designs, copies: int) -> dict[Any, Clue] | None:
    """One that has a local solution in each wanted state, and satisfies the blocking clauses."""
    while (design := solver.values((), map(ClueAt, designs.undecided))) is not None:
        blocked = [designs.block_regions(copy, solver.last, design) for copy in range(copies)]
        if not any(blocked):
            return design if designs.overall.graphs else _fuller(solver, designs, design)
        solver.spend(10)
    return None


def _proved(
    wanted: PortGadget, fragment: Fragment, deadline: float | None
) -> FragmentResult | None:
    gadget = replace(wanted, fragment=fragment, border=None, provenance="ours")
    result = check_fragment(gadget, deadline)
    if result.verdict == "unknown":
        raise Undecided(result.reason)
    return result if result.verdict == "proved" else None


def _port_values(fragment: Fragment, state: State) -> dict[Any, int] | None:
    """None if two ports want different values of one place."""
    values: dict[Any, int] = {}
    for port, row in zip(fragment.ports, state, strict=True):
        for place, read in zip(port.places, row, strict=True):
            value = 1 - read if port.reads == "not" else read
            if values.setdefault(place, value) != value:
                return None
    return values


def _fuller(solver: ViewSolver, designs: Designs, design: dict[Any, Clue]) -> dict[Any, Clue]:
    """With a clue wherever the same copies allow one. That leaves far fewer unwanted solutions."""
    blank, model = designs.kind.symbols[0], solver.last
    copies = [model[abs(x)] for x in designs.copied]
    while True:
        kept = solver.literals(design, (name for name in design if design[name] != blank))
        more = [-designs.choices(name)[blank] for name in design if design[name] == blank]
        switch = solver.switch([more])
        solver.prefer(more)
        if (fuller := solver.values([switch, *copies, *kept], design)) is None:
            return design
        design = fuller


def _drawn(blank: Fragment, design: Mapping[Cell, Clue]) -> Fragment:
    rows = enumerate(blank.board.grid)
    grid = tuple(tuple(design.get(Cell(r, c), x) for c, x in enumerate(row)) for r, row in rows)
    return replace(blank, board=GridBoard(blank.kind, grid))


def _unwanted(
    fragment: Fragment, at_ports: Sequence[Values], unique: bool, designs: Designs, model: list[int]
) -> Iterator[Unwanted]:
    """For each copy, the local solutions that should not be there, as near to it as may be."""
    view = encoding_of(fragment, True, designs.deadline)
    names = [x for x in view.ranges if x in designs.about or x in fragment.own]
    other_state = [view.differing(values, fragment.port_variables) for values in at_ports]
    with ViewSolver(view) as solver:
        for copy in range(len(at_ports)):
            designs.select(copy)
            known = [name for name in names if (copy, name) in designs.ranges]
            values = dict.fromkeys(names, 0) | values_in_model(designs, model, known)
            literals = {x: view.choices(x).get(values[x], 0) for x in names}
            ports = [literals[name] for name in fragment.port_variables]
            cases: list[tuple[bool, Any, list[int]]] = [(False, other_state, [])]
            cases += [(True, [view.differing(values, fragment.own)], ports)] * unique
            for same_state, clauses, assumed in cases:
                if bad := _nearest(solver, [solver.switch(clauses), *assumed], literals):
                    changed = {x: bad[x] for x in names if bad[x] != values[x]}
                    yield Unwanted(copy, bad if fragment.kind.overall else changed, same_state)


def _nearest(
    solver: ViewSolver, assumed: list[int], preferred: Mapping[Any, int]
) -> dict[Any, int] | None:
    """A solution that keeps a set of the preferred literals to which no other can be added."""
    found = solver.values(assumed)
    for name, literal in preferred.items():
        if found is not None and literal and solver.view.choices(name)[found[name]] != literal:
            kept = [x for n, x in preferred.items() if solver.view.choices(n)[found[n]] == x]
            found = solver.values([*assumed, *kept, literal]) or found
    return found
