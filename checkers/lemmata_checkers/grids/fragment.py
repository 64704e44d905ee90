"""A fragment of a board, with named ports.

A *local solution* gives values to the fragment's own places that break no rule as far as the
fragment can see. The values that it gives to the ports are its *state*. Every solution of a board
that holds the fragment is a local solution there.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

from lemmata_checkers.constraints import System
from lemmata_checkers.constraints.conditions import Values, met, variables_in
from lemmata_checkers.constraints.cuts import parts_of
from lemmata_checkers.constraints.graphs import Global
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import Cell, Edge
from lemmata_checkers.grids.kind import GridBoard, GridKind
from lemmata_checkers.grids.overall import covered
from lemmata_checkers.grids.places import Marks, Places, place_text
from lemmata_checkers.grids.statement import own_ranges, system_of
from lemmata_checkers.grids.view import Outside

# For each port, a value for each of its places.
State = tuple[tuple[int, ...], ...]
# For each state, its number of local solutions, or None if they were not counted.
StateTable = Mapping[State, int | None]


@dataclass(frozen=True)
class NamedPort:
    """Some places of a fragment, and what is read from them.

    - `value`: their values. `not`: the opposites of those.
    - `covers`: for each of these cells, which are then optional, whether it is part of the board.
    - `joined`: whether the first is connected to one of the others within the fragment.
    """

    name: str
    places: tuple[Cell | Edge, ...]
    reads: Literal["value", "not", "covers", "joined"] = "value"
    flow: Literal["", "in", "out"] = ""


@dataclass(frozen=True)
class Fragment:
    board: GridBoard
    ports: tuple[NamedPort, ...] = ()
    open: bool = True  # whether its surroundings are unknown; if not, there are none
    name: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "ports", tuple(self.ports))
        if not self.kind.stated:
            raise BadInput(f"a fragment needs constraints, and {self.kind.title} has only rules")
        if not self.board.clues:
            raise BadInput("a fragment needs at least one cell")
        names = [port.name for port in self.ports]
        for port in self.ports:
            if not re.fullmatch(r"[^\W\d][\w.]{0,39}", port.name) or names.count(port.name) > 1:
                raise BadInput(f"{port.name[:40]!r} is no name for a port, or two ports have it")
            if cause := self._fault(port):
                raise BadInput(f"the port {port.name} {cause}")
        if self.optional:
            self._check_exact()

    def _check_exact(self) -> None:
        """A board of its own has just the states of its table, so no rule may be left out."""
        system, cut_short = self._stated
        free = [x.cell for x in system.ranges if isinstance(x, Outside) and x not in self.own]
        if unread := cut_short + free:
            raise BadInput(
                f"at {place_text(unread[0])}, the rules of {self.kind.title} depend on an optional "
                "cell in a way that `covers` cannot follow; ask about it with board.has(cell)"
            )

    def _fault(self, port: NamedPort) -> str:
        """What is wrong with the port, if anything."""
        if len(port.places) < (2 if port.reads == "joined" else 1):
            return "names too few places"
        if port.reads == "covers" and (self.open or self.kind.frame or self.kind.on != "edges"):
            return "can cover cells only in a puzzle of walls, and with `surroundings: none`"
        for place in port.places:
            where = place_text(place)
            if port.reads == "joined":
                if not any(place in rule.number for rule in self._graphs):
                    return f"names {where}, which no rule of {self.kind.title} joins to anything"
            elif place not in (self.board.clues if port.reads == "covers" else self.own):
                size, on = "{}x{}".format(*self.board.shape), self.kind.on.partition(",")[0]
                on = "cells" if port.reads == "covers" else on
                return f"is at {where}, which is not among the {on} of this {size} fragment"
            elif port.reads == "not" and not {0, 1}.issuperset(self.own[place]):
                return f"cannot take `not`, since {where} is not just 0 or 1"
        return ""

    @property
    def kind(self) -> GridKind:
        return self.board.kind

    @cached_property
    def optional(self) -> frozenset[Cell]:
        covering = (port for port in self.ports if port.reads == "covers")
        return frozenset(Cell(*place) for port in covering for place in port.places)

    @cached_property
    def own(self) -> Mapping[Any, tuple[int, ...]]:
        """The variables that tell local solutions apart."""
        covers = {covered(cell): (0, 1) for cell in sorted(self.optional)}
        return own_ranges(self.board, self.open) | covers

    @cached_property
    def _stated(self) -> tuple[System, list[Any]]:
        return system_of(self.board, self.open, self.optional)

    @property
    def system(self) -> System:
        return self._stated[0]

    @property
    def cut_short(self) -> list[Any]:
        """The places whose rules asked about an unseen cell, and so say less than they might."""
        return self._stated[1]

    def variables(self, port: NamedPort) -> list[Any]:
        """Those on which the port depends."""
        if port.reads == "joined":
            return list(self.own)
        return [covered(Cell(*p)) if port.reads == "covers" else p for p in port.places]

    @cached_property
    def port_variables(self) -> list[Any]:
        return list(dict.fromkeys(name for port in self.ports for name in self.variables(port)))

    def state(self, values: Values) -> State:
        return tuple(self._read(port, values) for port in self.ports)

    def _read(self, port: NamedPort, values: Values) -> tuple[int, ...]:
        if port.reads != "joined":
            found = (values[name] for name in self.variables(port))
            return tuple(1 - x if port.reads == "not" else x for x in found)
        first, *others = port.places
        return (int(any(first in p and not p.isdisjoint(others) for p in self._parts(values))),)

    @cached_property
    def _graphs(self) -> list[Global]:
        return [rule for rule in self.system.constraints if isinstance(rule, Global)]

    def _parts(self, values: Values) -> Iterator[set[Any]]:
        """The pieces of the global rules' graphs, with nothing that lies outside."""

        def inside(condition: Any) -> bool:
            return all(x in self.own for x in variables_in([condition])) and met(condition, values)

        for rule in self._graphs:
            nodes = {node for node, condition in enumerate(rule.nodes) if inside(condition)}
            edges = [(a, b) for a, b, c in rule.edges if {a, b} <= nodes and inside(c)]
            yield from ({rule.names[node] for node in part} for part in parts_of(nodes, edges))

    def marks(self, values: Values) -> Marks:
        return Marks({place: values[place] for place in self.own if isinstance(place, tuple)})

    def local_solutions(self, deadline: float | None = None) -> Iterator[dict[Any, int]]:
        """By plain backtracking. Each comes with some values for what lies outside."""
        return self.system.solutions(deadline, self.own)

    def mirrored(self) -> "Fragment":
        """With left and right swapped."""
        grid = [row[::-1] for row in self.board.grid]
        return self._moved(grid, self.kind.mirrored, lambda y, x: (y, 2 * self.board.cols - 2 - x))

    def turned(self) -> "Fragment":
        """A quarter turn clockwise."""
        grid = list(zip(*self.board.grid[::-1], strict=True))
        return self._moved(grid, self.kind.turned, lambda y, x: (x, 2 * self.board.rows - 2 - y))

    def _moved(self, grid: Any, renamed: Mapping[Any, Any], move: Any) -> "Fragment":
        board = GridBoard(self.kind, tuple(tuple(renamed.get(x, x) for x in row) for row in grid))
        return replace(self, board=board, ports=tuple(self.moved(p, move) for p in self.ports))

    def moved(self, port: NamedPort, move: Any) -> NamedPort:
        """The port, with `move` applied to the spot of each place."""
        if port.reads == "joined" and self.kind.places not in (Places.CELLS, Places.SQUARES):
            raise BadInput(f"the port {port.name} cannot be moved; leave it out")
        on = self.kind.places if port.reads in ("value", "not") else Places.CELLS
        places: Any = tuple(on.place(*move(*on.spot(place))) for place in port.places)
        return replace(port, places=places)
