"""What a gadget check found. One value feeds the terminal, the JSON and the page."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Literal

from lemmata.formats import link
from lemmata_checkers.codec import dump
from lemmata_checkers.grid import Cell, Edge, Segments, all_cells, heading
from lemmata_checkers.tiles import Composition, Route, Tile, TileSet
from lemmata_spec.tiles.gadget import crossings, exit_segment, pairs

TileVerdict = Literal["proved", "refuted", "unknown"]


@dataclass(frozen=True)
class BorderState:
    """One way in which the loop may meet a tile's border, and the local solutions that do so."""

    tile: int
    ends: tuple[str, ...]  # for each path, as in "W-S", "W>S" or "N1-W3"
    intended: bool
    solutions: int
    exact: bool  # if not, there are at least that many
    # One local solution. Each walk begins and ends with the cell just beyond the border.
    walks: tuple[tuple[Cell, ...], ...] = ()
    labels: tuple[str, ...] = ()  # the automaton's states that were seen at the ends

    @property
    def name(self) -> str:
        return " ".join(self.ends) or "unvisited"


@dataclass(frozen=True)
class Counterexample:
    """A whole board with a solution that strays, or else with a cycle that no solution follows."""

    composition: Composition
    solution: Segments | None
    cycle: Segments | None
    changes_solvability: bool

    @property
    def url(self) -> str | None:
        return link(self.composition.board)

    @property
    def drawing(self) -> Segments:
        """The solution or, where one is missing, the crossings that it would have to make."""
        return self.solution or frozenset(
            exit_segment(self.composition, *e) for e in self.cycle or ()
        )

    @property
    def strays(self) -> list[Edge]:
        """The solution's segments that cross a seam where the two tiles are not joined."""
        laid = self.composition
        proper = {exit_segment(laid, a, b) for a, b in laid.graph.edges}
        across = (e for e in self.solution or () if laid.locate(e[0])[0] != laid.locate(e[1])[0])
        return sorted(set(across) - proper)

    @property
    def fault(self) -> str:
        """A sentence on what is wrong, and where. Tiles go by row and column, from 0."""
        laid, solution = self.composition, self.solution
        if solution is None:
            return "No solution makes just the crossings that the Hamiltonian cycle needs."
        if self.strays:
            (a, b), more = self.strays[0], len(self.strays) - 1
            names = [
                f"{port_name(laid[place], inner, inner.step(heading(here, there)))} of tile {place}"
                for here, there in ((a, b), (b, a))
                for place, inner in [laid.locate(here)]
            ]
            others = f", and in {more} more place{'s' * (more > 1)}" * bool(more)
            return f"The loop strays across a seam, from {' to '.join(names)}{others}."
        visited = {laid.locate(cell)[0] for pair in solution for cell in pair}
        if missed := sorted(set(all_cells(laid.rows, laid.cols)) - visited):
            return (
                f"The loop misses tile{'s' * (len(missed) > 1)} {' and '.join(map(str, missed))}."
            )
        if not laid.forced <= crossings(laid, solution):
            return "The loop leaves a forced exit unused."
        return "The loop runs along some arrows and against others."

    @property
    def solvability(self) -> str:
        """A sentence on which way solvability changes."""
        if not self.changes_solvability:
            return (
                "The graph has a Hamiltonian cycle and the board a solution, but they do not match."
            )
        if self.solution is None:
            return "Yes becomes no: the graph has a Hamiltonian cycle, but the board no solution."
        return "No becomes yes: the graph has no Hamiltonian cycle, but the board has a solution."

    @property
    def closed_sides(self) -> list[str]:
        copies = self.composition.tiles.copies
        return ["".join(copies[pose].closed.name for pose in row) for row in self.composition.poses]

    def to_json(self) -> dict[str, Any]:
        laid = self.composition
        return {
            "url": self.url,
            "fault": "stray-solution" if self.cycle is None else "missing-solution",
            "changes_solvability": self.changes_solvability,
            "strays": dump(self.strays),
            "explanation": f"{self.fault} {self.solvability}",
            "rows": laid.rows,
            "cols": laid.cols,
            "closed": self.closed_sides,
            "poses": dump(laid.poses),
            "solution": dump(self.solution),
            "cycle": dump(self.cycle),
        }


@dataclass(frozen=True)
class GadgetResult:
    # As given, unless the rules tell directions apart. Then each pose is a tile of its own, and
    # those that were given come first.
    tiles: TileSet
    verdict: TileVerdict
    reason: str  # what was established, or what stands in the way
    # The paths from exit to exit. A directed one runs from its way in, any other from its smaller
    # end. They are certified if the verdict is `proved`, and otherwise only survive the check.
    routes: frozenset[Route] = frozenset()
    complete: bool = False  # whether there is no other such path
    unique: bool | None = None  # None unless it was settled
    table: tuple[BorderState, ...] = ()
    counterexample: Counterexample | None = None
    certificate: dict[str, Any] | None = field(default=None, repr=False, compare=False)
    rests_on: tuple[str, ...] = ()  # for a user's kind: what the verdict takes on trust

    @property
    def survivors(self) -> tuple[BorderState, ...]:
        """The states that survive the check and are not one path from exit to exit."""
        return tuple(state for state in self.table if not state.intended)

    @property
    def paths(self) -> dict[str, int]:
        """The number of paths for each pair of exits. In a set, `2:W>S` is of the second tile."""
        found = Counter((route.tile, route.cells[0], route.cells[-1]) for route in self.routes)
        several, join = len(self.tiles.tiles) > 1, ">" if self.tiles.directed else "-"
        return {
            f"{index + 1}:" * several + a.name + join + b.name: found[
                index, tile.exit_cell(a), tile.exit_cell(b)
            ]
            for index, tile in enumerate(self.tiles.tiles)
            for a, b in pairs(tile)
        }

    def to_json(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict,
            "unique": self.unique,
            "paths": self.paths,
            "paths_complete": self.complete,
            "counterexample": self.counterexample and self.counterexample.to_json(),
            "reason": self.reason,
            "rests_on": self.rests_on,
            "table": [dump(state) for state in self.table],
        }


def port_name(tile: Tile, inner: Cell, outer: Cell) -> str:
    """The side and, but for its exit or the centre of a closed side, the row or column."""
    side, offset = heading(inner, outer), inner.row if inner.row == outer.row else inner.col
    middle = side in tile.exits or tile.shape[inner.col == outer.col] % 2
    return side.name + ("" if middle and offset == tile.offset(side) else str(offset))
