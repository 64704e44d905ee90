"""What a search starts from: nothing, or tiles in which `_` marks each undecided cell."""

from dataclasses import replace

from lemmata.synthesis.family import Draft
from lemmata_checkers.board import LoopKind
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import Side, all_edges
from lemmata_checkers.tiles import Tile, TileSet
from lemmata_spec.ascii import read_board
from lemmata_spec.gadget_file import is_gadget_file, read_gadget
from lemmata_spec.tiles.orientation import VertexType

UNDECIDED = "_"
EXITS = frozenset((Side.W, Side.E, Side.S))
# The ways in of each directed vertex of degree 3. The last two are mirror images of two others.
WAYS_IN = [frozenset(Side[name] for name in names) for names in ("WS", "WE", "E", "S", "ES", "W")]


def read_start(kind: LoopKind, text: str) -> TileSet:
    """The tiles of a gadget file, or the one of a bare drawing, which has the exits W, E and S."""
    if UNDECIDED in kind.grounds:
        raise BadInput(f"{UNDECIDED} marks an undecided cell, but is a ground of {kind.title}")
    rules = kind.description
    # As a barred cell, an undecided one needs no region letter and joins no region.
    opened = replace(
        rules, barred=lambda square: square.ground == UNDECIDED or rules.barred(square)
    )
    kind = replace(kind, grounds=kind.grounds + UNDECIDED, description=opened)
    if not is_gadget_file(text):
        return TileSet((Tile(read_board(kind, text)),))
    tiles = read_gadget(text, {kind.name: kind}).tiles
    if not tiles.turn:
        raise BadInput("the search turns its tiles, so its start must say `symmetries: turn`")
    return tiles


def drafts(start: tuple[Tile, ...], directed: bool, mirror: bool, forced: bool) -> list[Draft]:
    """A draft for each tile of the start, and an empty one for each type of vertex left."""
    if any(tile.directed != directed for tile in start):
        raise BadInput(
            "the start's exits must be directed just if the search is; for directed tiles give a "
            "gadget file with `in:` and `out:`"
        )
    if any(tile.board.full for tile in start) or (len(start) > 1 and not directed):
        raise BadInput("an undirected search starts from one tile, and no start may say `full`")
    given = [_draft(tile, forced) for tile in start]
    if not directed:
        return given or [Draft(EXITS, EXITS, {}, {}, Side.W if forced else None)]
    for ins in WAYS_IN:
        types = [VertexType(draft.ins, draft.outs) for draft in given]
        types += [each.reflected() for each in types] * mirror
        if not any(VertexType(ins, EXITS - ins) in each.rotations() for each in types):
            given.append(Draft(ins, EXITS - ins, {}, {}))
    return given


def _draft(tile: Tile, forced: bool) -> Draft:
    """An edge beside an undecided cell is undecided too, unless a wall is drawn there."""
    board = tile.board
    squares = {cell: board.reads(cell) for cell in board.cells if board[cell].ground != UNDECIDED}
    edges = all_edges(*tile.shape) if board.kind.walled else []
    fixed = (e for e in edges if e in board.walls or all(cell in board.region_of for cell in e))
    walls, side = {pair: pair in board.walls for pair in fixed}, tile.closed.clockwise.opposite
    return Draft(
        tile.ins, tile.outs, squares, walls, tile.forced or (side if forced else None), tile.rim
    )
