"""A formula in conjunctive normal form as a layout of a certified set.

Each variable runs from west to east along a row of its own. Each literal has a column, which
branches off its variable's row, crosses the rows below, and passes a NOT if it is negative. Under
that, the literals of a clause are joined by ORs, and the result is tested to be 1.

    variable  split  horizontal  horizontal  end
    variable  cross  split       horizontal  end
              not    vertical
              turn   or          true
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from lemmata_checkers.errors import BadInput, Undecided
from lemmata_checkers.grid import Cell, check_size
from lemmata_checkers.grids.fragment import State
from lemmata_checkers.grids.places import Marks
from lemmata_checkers.grids.sets import GadgetLayout, GadgetSet, Member
from lemmata_checkers.grids.theorem import kept_and_obstacles
from lemmata_spec.fragments.blocks import blocks_of

Clauses = Sequence[Sequence[int]]  # as in DIMACS: variables count from 1, and -x is not x


class Router:
    """Lays out formulas with one set, and maps their assignments to solutions and back."""

    def __init__(self, gadgets: GadgetSet) -> None:
        self.gadgets = gadgets
        self.side, self.blocks = blocks_of(gadgets)
        self.filler = next((member for member in gadgets.posed if not member.sides), None)

    @cached_property
    def solutions(self) -> Mapping[tuple[int, State], Marks]:
        """A local solution for each gadget and state. Asking for them certifies the set."""
        try:
            kept, obstacles = kept_and_obstacles(self.gadgets)
            reason = next((obstacle.reason for obstacle in obstacles), "")
        except Undecided as error:
            reason = str(error)
        if reason:
            raise BadInput(f"the set is not certified: {reason}; see `lemmata gadget check`")
        return {(id(x[0]), x[0].fragment.state(x[1])): x[1] for x in reversed(kept) if x}

    def shape(self, variables: int, clauses: Clauses) -> tuple[int, int]:
        """The rows and the columns of cells."""
        variables, clauses = _with_a_variable(variables, clauses)
        cells = self.side * self.gadgets.size
        return cells * (variables + 2), cells * (2 + sum(len(clause) + 1 for clause in clauses))

    def layout(self, variables: int, clauses: Clauses) -> GadgetLayout:
        rows, cols = self.shape(variables, clauses)
        check_size(rows, cols)
        _ = self.solutions  # this refuses a set that is not certified
        n, k = self.gadgets.size, self.side
        slots = [[self.filler] * (cols // n) for _ in range(rows // n)]
        for (i, j), role in _plan(*_with_a_variable(variables, clauses)):
            for (r, c), member in self.blocks[role].items():
                slots[k * i + r][k * j + c] = member
        return GadgetLayout(tuple(map(tuple, slots)))

    def solution(self, layout: GadgetLayout, values: Sequence[int]) -> Marks:
        """Follow the wires from the variables. A gadget with no fitting state stays empty."""
        starts = {self._source(i): x ^ self._negated for i, x in enumerate(values or [1])}
        states: dict[Cell, State] = {}
        for slot in (waiting := list(layout.placed)):
            member, known = layout.placed[slot], _inputs(layout, slot, states)
            if slot in states or known is None:
                continue
            known |= {0: (starts[slot],)} if slot in starts else {}
            fitting = (s for s in member.table if all(s[port] == known[port] for port in known))
            if (state := next(fitting, None)) is not None:
                states[slot] = state
                waiting += (slot.step(side) for side in member.sides if member.flow(side) == "out")
        places, n, marks = self.gadgets.kind.places, 2 * self.gadgets.size, {}
        for (i, j), state in states.items():
            for place, value in self.solutions[id(layout.placed[Cell(i, j)]), state].items():
                y, x = places.spot(place)
                marks[places.place(y + n * i, x + n * j)] = value
        return Marks(marks)  # type: ignore[arg-type]

    def values(self, variables: int, solution: Marks) -> list[int]:
        """The variables' values, read at the gadgets where they start."""
        fragment, n = self._variable.fragment, 2 * self.gadgets.size
        found = []
        for i, j in map(self._source, range(variables)):
            y, x = fragment.kind.places.spot(place := fragment.ports[0].places[0])
            there = solution[fragment.kind.places.place(y + n * i, x + n * j)]
            found.append(fragment.state({place: there})[0][0] ^ self._negated)
        return found

    def _source(self, variable: int) -> Cell:
        return Cell(self.side * variable + self.side // 2, self.side // 2)

    @cached_property
    def _variable(self) -> Member:
        return self.blocks["variable"][self._source(0)]

    @cached_property
    def _negated(self) -> int:
        """Whether a variable's block negates what the gadget at its centre puts out."""
        links = (m for m in self.blocks["variable"].values() if m is not self._variable)
        return sum(((0,), (1,)) in member.table for member in links) % 2


def _with_a_variable(variables: int, clauses: Clauses) -> tuple[int, Clauses]:
    """An equivalent formula with as many solutions, at least one variable, and no empty clause."""
    if not all(clauses):
        return max(variables, 1), [[1], [-1]]
    return (variables, clauses) if variables else (1, [[1]])


def _plan(variables: int, clauses: Clauses) -> Iterator[tuple[tuple[int, int], str]]:
    """Each block's row and column, and its name among the `ROLES`."""
    column = 1
    for clause in clauses:
        for number, literal in enumerate(clause):
            tapped = abs(literal) - 1
            for row in range(variables):
                role = "horizontal" if row < tapped else "cross" if row > tapped else "split"
                yield (row, column), role
            yield (variables, column), "vertical" if literal > 0 else "not"
            yield (variables + 1, column), "or" if number else "turn"
            column += 1
        yield from (((row, column), "horizontal") for row in range(variables))
        yield (variables + 1, column), "true"
        column += 1
    for row in range(variables):
        yield from (((row, 0), "variable"), ((row, column), "end"))


def _inputs(
    layout: GadgetLayout, slot: Cell, states: Mapping[Cell, State]
) -> dict[int, tuple[int, ...]] | None:
    """By the number of each input port, its value; or None if one is not known yet."""
    member, known = layout.placed[slot], {}
    for side, number in member.sides.items():
        if member.flow(side) == "in":
            if (other := slot.step(side)) not in states:
                return None
            known[number] = states[other][layout.placed[other].sides[side.opposite]]
    return known
