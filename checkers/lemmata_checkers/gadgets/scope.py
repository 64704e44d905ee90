"""What must be true of a set before the argument can speak of its compositions."""

from itertools import product

from lemmata_checkers import quantities as q
from lemmata_checkers.description import Coverage
from lemmata_checkers.errors import BadInput, Rejected
from lemmata_checkers.grid import Cell
from lemmata_checkers.measuring import conditions
from lemmata_checkers.tiles import Tile, TileSet, ports

MAX_SIDE, MAX_TILES = 31, 16


def check_scope(tiles: TileSet) -> None:
    """The set is within the limits, and its regions mean the same in a tile as on a board."""
    rules = tiles.kind.description
    if tiles.size > MAX_SIDE or len(tiles.tiles) > MAX_TILES:
        raise BadInput(f"the limit is {MAX_TILES} tiles in a set, of side {MAX_SIDE}")
    if rules.covers is not None:
        _check_covered(tiles, rules.covers)
    boards = [(tile, tile.board) for tile in tiles.copies.values()]
    clues = {board.reads(cell).clue for tile, board in boards for cell in merging(tile)}
    if rules.numbered_regions and len(clues) > 1:
        raise Rejected("parts that can merge are numbered differently")
    if rules.in_region is None:
        return
    numbers = {board.reads(cell).number for _, board in boards for cell in board.region_of}
    for number in numbers if rules.numbered_regions else [None]:
        if not all(map(is_of_the_region, conditions(rules.in_region, number))):
            raise Rejected("a condition on a region depends on which of its cells comes first")


def merging(tile: Tile) -> frozenset[Cell]:
    """The cells of the parts that reach the tile's border where it has no wall."""
    gaps = {cell for cell, side in ports(tile.shape) if (cell, side) not in tile.rim}
    return frozenset().union(*(part for part in tile.board.regions if part & gaps))


def is_of_the_region(of: q.Quantity) -> bool:
    """Whether the quantity has one value in all the cells of a region."""
    match of:
        case q.Total(parts):
            return all(map(is_of_the_region, parts))
        case q.AtLeast(left, right):
            return is_of_the_region(left) and is_of_the_region(right)
    return isinstance(of, q.Constant | q.InRegion)


def _check_covered(tiles: TileSet, covers: Coverage) -> None:
    """Lemma 10. Every composition is a board that the description speaks of."""
    copies, border = list(tiles.copies.values()), ports(tiles.shape)
    for tile in copies:
        tile.board.check_covered()
    for (cell, side), near, far in product(border, copies, copies):
        facing = tiles.locate(cell.step(side))[1]
        wall = (cell, side) in near.rim or (facing, side.opposite) in far.rim
        if near.fits(side, far) and not covers.pair(near.board[cell], far.board[facing], wall):
            raise BadInput(
                f"the description of {tiles.kind.title} covers only the boards {covers.text}, "
                "and two of these tiles side by side are none"
            )
    if covers.region is not Coverage.region and any(map(merging, copies)):
        raise Rejected("parts that merge may make a region that the description does not cover")
