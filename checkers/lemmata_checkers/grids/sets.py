"""A set of gadgets on a common grid, and its layouts.

The gadgets are squares of one size, with at most one port on a side. A *layout* puts gadgets into
some slots of a grid of that size, so that each output faces an input. Its other slots are no part
of the board. Values for its ports are *consistent* if facing ports are equal and each gadget's
ports are in its table.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from math import prod

from lemmata_checkers.constraints import System, Table
from lemmata_checkers.errors import BadInput, Rejected
from lemmata_checkers.grid import Cell, Side
from lemmata_checkers.grids.fragment import Fragment, State, StateTable
from lemmata_checkers.grids.kind import GridBoard, GridKind

MAX_GADGETS = 40


@dataclass(frozen=True)
class Member:
    """A gadget of a set, and the table that it is meant to have."""

    fragment: Fragment
    table: Mapping[State, int | None]

    def __post_init__(self) -> None:
        fragment, board = self.fragment, self.fragment.board
        if board.rows != board.cols or len(board.clues) < board.rows**2 or not fragment.open:
            raise BadInput(f"{fragment.name} must be a full square with unknown surroundings")
        for port in fragment.ports:
            if not port.flow or len(port.places) > 1 or port.reads not in ("value", "not"):
                raise BadInput(f"{port.name} of {fragment.name} must be `in` or `out` at one place")
        if len(self.sides) < len(fragment.ports):
            raise BadInput(f"{fragment.name} has two ports on one side")
        if any(list(map(len, state)) != [1] * len(fragment.ports) for state in self.table):
            raise BadInput(f"a state of {fragment.name} does not give each port one value")

    @cached_property
    def sides(self) -> Mapping[Side, int]:
        """The number of the port on each side. A port belongs to the side that is nearest."""
        sides, last = {}, 2 * self.fragment.board.rows - 2
        for number, port in enumerate(self.fragment.ports):
            y, x = self.fragment.kind.places.spot(port.places[0])
            far = {Side.N: y, Side.E: last - x, Side.S: last - y, Side.W: x}
            side, *tied = (side for side in Side if far[side] == min(far.values()))
            if tied:
                raise BadInput(f"{port.name} of {self.fragment.name} is as near to two sides")
            sides[side] = number
        return sides

    def flow(self, side: Side) -> str:
        return self.fragment.ports[self.sides[side]].flow if side in self.sides else ""


FACING = {"": "", "in": "out", "out": "in"}


@dataclass(frozen=True)
class GadgetSet:
    members: tuple[Member, ...]
    turn: bool = True
    mirror: bool = True

    def __post_init__(self) -> None:
        if not 1 <= len(self.members) <= MAX_GADGETS:
            raise BadInput(f"a set has 1 to {MAX_GADGETS} gadgets")
        for fragment in (member.fragment for member in self.members):
            if fragment.kind is not self.kind or fragment.board.rows != self.size:
                first = self.members[0].fragment.name
                raise BadInput(f"{fragment.name} and {first} differ in their size or their puzzle")

    @property
    def kind(self) -> GridKind:
        return self.members[0].fragment.kind

    @property
    def size(self) -> int:
        return self.members[0].fragment.board.rows

    @cached_property
    def posed(self) -> list[Member]:
        """Each gadget in each position that is allowed."""
        found = []
        for member in self.members:
            last = (
                [member.fragment, member.fragment.mirrored()] if self.mirror else [member.fragment]
            )
            poses = list(last)
            for _ in range(3 if self.turn else 0):
                last = [pose.turned() for pose in last]
                poses += last
            found += [Member(pose, member.table) for pose in dict.fromkeys(poses)]
        return found


@dataclass(frozen=True)
class GadgetLayout:
    """A port that faces an empty slot is *loose*. The surroundings are then taken as unknown."""

    slots: tuple[tuple[Member | None, ...], ...]

    def __post_init__(self) -> None:
        if len({(m.fragment.kind, m.fragment.board.rows) for m in self.placed.values()}) != 1:
            raise BadInput("a layout needs gadgets of one size and one puzzle")
        for slot, member in self.placed.items():
            for side in Side:
                other = self.placed.get(slot.step(side))
                if other and other.flow(side.opposite) != FACING[member.flow(side)]:
                    raise BadInput(
                        f"the gadgets in the slots {slot} and {slot.step(side)} do not fit"
                    )

    @cached_property
    def placed(self) -> Mapping[Cell, Member]:
        rows = enumerate(self.slots)
        return {Cell(i, j): member for i, row in rows for j, member in enumerate(row) if member}

    @cached_property
    def loose(self) -> bool:
        placed = self.placed
        return any(slot.step(side) not in placed for slot in placed for side in placed[slot].sides)

    @cached_property
    def board(self) -> GridBoard:
        first = next(iter(self.placed.values())).fragment
        n, width = first.board.rows, max(map(len, self.slots))
        empty, grid = ((None,) * n,) * n, []
        for row in self.slots:
            grids = [m.fragment.board.grid if m else empty for m in (*row, *[None] * width)[:width]]
            grid += [tuple(clue for part in grids for clue in part[r]) for r in range(n)]
        return GridBoard(first.kind, tuple(grid))

    @cached_property
    def fragment(self) -> Fragment:
        """It has all the ports of all the gadgets, in order."""
        ports = []
        for (i, j), member in self.placed.items():
            step = 2 * member.fragment.board.rows
            for number, port in enumerate(member.fragment.ports):
                moved = member.fragment.moved(port, lambda y, x: (y + step * i, x + step * j))  # noqa: B023
                ports.append(replace(moved, name=f"r{i}c{j}.{number}"))
        return Fragment(self.board, tuple(ports), self.loose)

    def consistent(self, deadline: float | None = None) -> Iterator[tuple[State, int | None]]:
        """The consistent values of the ports, each with the solutions that the tables promise."""
        wires = {
            slot: [frozenset([slot, slot.step(side)]) for side in member.sides]
            for slot, member in self.placed.items()
        }
        rules = [Table(wires[s], (sum(row, ()) for row in m.table)) for s, m in self.placed.items()]
        anything = tuple(range(len(self.board.kind.marks)))
        ranges = {wire: anything for ends in wires.values() for wire in ends}
        for values in System(ranges, rules).solutions(deadline):
            states = {slot: tuple((values[wire],) for wire in ends) for slot, ends in wires.items()}
            counts = [self.placed[slot].table[state] for slot, state in states.items()]
            yield sum(states.values(), ()), None if None in counts else prod(filter(None, counts))

    def failure(self, table: StateTable, deadline: float | None = None) -> tuple[str, State] | None:
        """How the layout's true table differs from what its gadgets promise, and in what state.

        With a loose port the table may be too large, so only a missing state counts.
        """
        promised = set()
        for state, count in self.consistent(deadline):
            promised.add(state)
            if state not in table:
                return "consistent values of its ports have no solution", state
            found = table[state]
            if not self.loose and None not in (count, found) and count != found:
                return f"consistent values of its ports have {found} solutions, not {count}", state
        if not self.loose and (extra := table.keys() - promised):
            return "it has a solution whose ports are not consistent", min(extra)
        return None

    def refutation(self, table: StateTable) -> str:
        """How the layout fails. If it does not, the evidence is Rejected."""
        if (failure := self.failure(table)) is None:
            raise Rejected("the layout has just the solutions that its gadgets' tables promise")
        return failure[0]
