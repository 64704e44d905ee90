"""Section 2.1: the words for the regions of All or Nothing, and for the parts of its tile."""

from collections.abc import Set
from dataclasses import dataclass

from lemmata_checkers.board import Board, Region
from lemmata_checkers.gadgets.scope import merging
from lemmata_checkers.grid import Cell, Segments, all_cells, around
from lemmata_checkers.puzzles import ALL_OR_NOTHING, solves
from lemmata_checkers.tiles import Composition


@dataclass(frozen=True)
class RegionLoop:
    """An All or Nothing board, and a drawing on it."""

    board: Board
    loop: Segments

    @property
    def is_solution(self) -> bool:
        return self.board.kind is ALL_OR_NOTHING and solves(self.board, self.loop)

    @property
    def visited(self) -> list[Region]:
        """The regions that the loop visits. A region is dead if no solution has it here."""
        cells = {cell for segment in self.loop for cell in segment}
        return [region for region in self.board.regions if not region.isdisjoint(cells)]

    def crossings(self, region: Region) -> int:
        """How often the loop crosses the region's boundary."""
        return sum((a in region) != (b in region) for a, b in self.loop)

    def lies_inside(self, region: Region) -> bool:
        return all(a in region and b in region for a, b in self.loop)


def leaves(part: Set[Cell]) -> list[Cell]:
    """The cells that are adjacent to exactly one other cell of the part."""
    return [cell for cell in sorted(part) if sum(other in part for other in around(cell)) == 1]


def is_leaf_rich(part: Set[Cell]) -> bool:
    return len(leaves(part)) >= 3


def encloser(board: Board, region: Region) -> Region | None:
    """The region that lies on all four sides of this one-cell region, if there is one."""
    beside = {board.region_of.get(other) for cell in region for other in around(cell)}
    return beside.pop() if len(region) == 1 and len(beside) == 1 else None


def adjacent_regions(board: Board) -> set[frozenset[Region]]:
    pairs = (frozenset((board.region_of[a], board.region_of[b])) for a, b in board.walls)
    return {pair for pair in pairs if len(pair) == 2}


def foundational_regions(laid: Composition) -> set[Region]:
    """The regions that hold a foundational part: one that its tile does not wholly enclose."""
    return {
        laid.board.region_of[laid.cell(place, min(part))]
        for place in all_cells(laid.rows, laid.cols)
        for part in laid[place].board.regions
        if part <= merging(laid[place])
    }


def one_cell_regions(laid: Composition) -> set[Region]:
    return {region for region in laid.board.regions if len(region) == 1}
