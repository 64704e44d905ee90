"""Section 2.3: the ocean and the islands of a Remembered Length tile."""

from collections.abc import Iterator
from itertools import groupby

from lemmata_checkers.board import Region
from lemmata_checkers.grid import Segments, all_cells, around, components
from lemmata_checkers.loops import cut, passes, trace
from lemmata_checkers.puzzles.remlen import wrong_lengths
from lemmata_checkers.tiles import Composition, Tile

# A section of the loop: whether it lies in the ocean, and its number of cells.
Section = tuple[bool, int]


def ocean(tile: Tile) -> Region:
    return max(tile.board.regions, key=len)


def islands(tile: Tile) -> list[Region]:
    """The connected pieces of all that is not ocean. One may hold several regions."""
    land = set(tile.board.cells) - ocean(tile)
    return list(components(sorted(land), lambda cell: land.intersection(around(cell))))


def passages(laid: Composition, solution: Segments) -> Iterator[tuple[Tile, list[Section]]]:
    """Each passage of a solution through a tile, in each direction in which its lengths work."""
    ocean_of = {place: ocean(laid[place]) for place in all_cells(laid.rows, laid.cols)}
    traced = trace(solution)[0]
    for loop in (way for way in (traced, traced[::-1]) if not wrong_lengths(laid.board, way)):
        places = [laid.locate(cell)[0] for cell in loop]
        for passage in cut(loop, [before != here for before, here, _ in passes(places)]):
            place = laid.locate(passage[0])[0]
            in_ocean = (laid.locate(cell)[1] in ocean_of[place] for cell in passage)
            yield laid[place], [(inside, len(list(cells))) for inside, cells in groupby(in_ocean)]
