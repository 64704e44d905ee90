"""Laying gadgets out by hand, at any places, to get a larger gadget or a board."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import Cell, check_size
from lemmata_checkers.grids.fragment import Fragment, NamedPort
from lemmata_checkers.grids.kind import GridBoard
from lemmata_checkers.grids.view import Clue
from lemmata_spec.fragments.gadget import PortGadget


@dataclass(frozen=True)
class Placement:
    """The gadget is stretched, mirrored and turned clockwise. Its top left then goes `at`."""

    gadget: PortGadget
    at: tuple[int, int] = (0, 0)
    turned: int = 0
    mirrored: bool = False
    stretched: int = 0

    @cached_property
    def fragment(self) -> Fragment:
        fragment = self.gadget.stretched(self.stretched).fragment
        fragment = fragment.mirrored() if self.mirrored else fragment
        for _ in range(self.turned % 4):
            fragment = fragment.turned()
        return fragment

    def port(self, name: str, called: str = "") -> NamedPort:
        """One of its ports, where it now lies."""
        for port in self.fragment.ports:
            if port.name == name:
                moved = self.fragment.moved(
                    port, lambda y, x: (y + 2 * self.at[0], x + 2 * self.at[1])
                )
                return replace(moved, name=called or name)
        known = ", ".join(port.name for port in self.fragment.ports) or "none"
        raise BadInput(f"{self.gadget.name} has no port {name[:40]!r}; it has {known}")


def lay_out(
    placements: Iterable[Placement], filler: Clue = None, size: tuple[int, int] | None = None
) -> GridBoard:
    """Gadgets may overlap where their clues agree. With no filler, the gaps are no cells."""
    placed = list(placements)
    if len({placement.fragment.kind for placement in placed}) != 1:
        raise BadInput("a layout needs at least one gadget, and all of one puzzle")
    if min(x for placement in placed for x in placement.at) < 0:
        raise BadInput("a gadget cannot lie above or left of the cell 0,0")
    rows = max(p.at[0] + p.fragment.board.rows for p in placed)
    cols = max(p.at[1] + p.fragment.board.cols for p in placed)
    if size is not None and (size[0] < rows or size[1] < cols):
        raise BadInput(f"the gadgets need {rows}x{cols} cells, more than the size given")
    rows, cols = size or (rows, cols)
    check_size(rows, cols)
    clues: dict[tuple[int, int], Clue] = {}
    for placement in placed:
        for (r, c), clue in placement.fragment.board.clues.items():
            cell = Cell(r + placement.at[0], c + placement.at[1])
            if clues.setdefault(cell, clue) != clue:
                raise BadInput(f"two gadgets overlap at {cell}, with {clues[cell]} and {clue}")
    grid = tuple(tuple(clues.get((r, c), filler) for c in range(cols)) for r in range(rows))
    return GridBoard(placed[0].fragment.kind, grid)
