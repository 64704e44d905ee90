"""A composition with its faults marked: each tile's exits and closed side, and stray crossings."""

from collections.abc import Collection

from lemmata.pictures.board_text import label_of
from lemmata.pictures.canvas import THICK, Canvas
from lemmata.pictures.geometry import (
    arrowhead,
    centre,
)
from lemmata.pictures.scene import Areas, Discs, Ink, Lines, Polyline, Scene, Shape, Spot, moved
from lemmata.pictures.tiles import composition_scene
from lemmata_checkers.grid import Cell, Edge, Segments, Side, all_cells, edge, heading
from lemmata_checkers.tiles import Composition, Tile, ports

ARROWS = dict(zip(Side, "↑→↓←", strict=True))


def text_legend(laid: Composition, strays: Collection[Edge]) -> str:
    exits = "an arrow is an exit" if laid.tiles.directed else "○ is an exit"
    forced = ", ● a forced exit" if laid.forced else ""
    crossing = ", and X a stray crossing" if strays else ""
    return f"▒ is a closed side, {exits}{forced}{crossing}."


def scene_legend(laid: Composition, strays: Collection[Edge]) -> str:
    exits = "an arrowhead an exit" if laid.tiles.directed else "a ring an exit"
    forced = ", a black dot a forced exit" if laid.forced else ""
    crossing = ", and a yellow disc a stray crossing" if strays else ""
    return f"A grey bar is a closed side, {exits}{forced}{crossing}."


def marked_text(laid: Composition, drawing: Segments, strays: Collection[Edge]) -> str:
    """Each tile has a border of its own, so a seam is two characters thick."""
    board, (rows, cols) = laid.board, laid.tiles.shape
    labels = {square: label_of(board, square) for square in board.alphabet}
    half = (max(1, *map(len, labels.values())) + 4) // 2
    height, width = 2 * rows + 1, 2 * half * cols + 1
    canvas = Canvas(height * laid.rows, width * laid.cols)

    def spot(cell: Cell, side: Side | None = None) -> tuple[int, int]:
        (place, inner), (down, right) = laid.locate(cell), side.value if side else (0, 0)
        y = place.row * height + 2 * inner.row + 1
        x = place.col * width + half * (2 * inner.col + 1)
        return y + down, x + half * right

    def stroke(cell: Cell, side: Side, level: str, upright: str) -> None:
        y, x = spot(cell, side)
        if side in (Side.N, Side.S):
            canvas.put(y, x - half, level * (2 * half + 1))
        for row in range(y - 1, y + 2) if side in (Side.E, Side.W) else ():
            canvas.put(row, x, upright)

    for a, b in board.walls:
        if laid.locate(a)[0] == laid.locate(b)[0]:
            y, x = spot(a, side := heading(a, b))
            line = "│" if side is Side.E else "─" * (2 * half - 1)
            wall = "•" if "wall" in board.kind.looks else line
            canvas.put(y, x - len(wall) // 2, wall)
    tiles = {place: laid[place] for place in all_cells(laid.rows, laid.cols)}
    for place, tile in tiles.items():
        for cell, side in sorted(ports(tile.shape), key=lambda port: port[1] is tile.closed):
            look = "▒▒" if side is tile.closed else "─│" if (cell, side) in tile.rim else "┄┆"
            stroke(laid.cell(place, cell), side, *look)
    for a, b in drawing:
        (y, x), (last_y, last_x) = spot(a), spot(b)
        for row in range(y, last_y + 1):
            canvas.put(row, x, "━" * (last_x - x + 1) if y == last_y else "┃")
    for cell in board.cells:
        (y, x), label = spot(cell), labels[board[cell]]
        arms = sum((edge(cell, cell.step(side)) in drawing) << i for i, side in enumerate(Side))
        canvas.put(y, x, THICK[arms] if arms else "·")
        down = board.kind.on_lines
        canvas.put(y + down, x + half * down - (len(label) - 1) // 2, label)
    for place, tile in tiles.items():
        for side in tile.exits:
            canvas.put(*spot(laid.cell(place, tile.exit_cell(side)), side), _exit_sign(tile, side))
    for a, b in strays:
        for at in spot(a, heading(a, b)), spot(b, heading(b, a)):
            canvas.put(*at, "X")
    return str(canvas)


def _exit_sign(tile: Tile, side: Side) -> str:
    if tile.directed:
        return ARROWS[side if side in tile.outs else side.opposite]
    return "●" if side is tile.forced else "○"


def marked_scene(laid: Composition, drawing: Segments, strays: Collection[Edge]) -> Scene:
    bars: list[Polyline] = []
    heads: list[Polyline] = []
    exits: dict[bool, list[Spot]] = {False: [], True: []}
    for place in all_cells(laid.rows, laid.cols):
        tile = laid[place]
        closed = [laid.cell(place, cell) for cell, side in ports(tile.shape) if side is tile.closed]
        along = Side.E if tile.closed in (Side.N, Side.S) else Side.S
        ends = (closed[0], along.opposite), (closed[-1], along)
        bars.append([moved(moved(centre(c), tile.closed, 0.39), s, 0.4) for c, s in ends])
        for side in sorted(tile.exits, key=str):
            middle = centre(laid.cell(place, tile.exit_cell(side)))
            if tile.directed:
                way = [moved(middle, side, 0.1), moved(middle, side, 0.6)]
                heads.append(arrowhead(way[side in tile.ins], way[side in tile.outs], 0.17))
            else:
                exits[side is tile.forced].append(moved(middle, side, 0.36))
    crossed = [moved(centre(a), heading(a, b), 0.5) for a, b in sorted(strays)]
    shapes: list[Shape] = [
        Lines(bars, Ink.SHADE, 0.16),
        Areas(heads, Ink.BLACK),
        Discs(exits[False], 0.13, Ink.PAPER, 0.04),
        Discs(exits[True], 0.14, Ink.BLACK),
        Discs(crossed, 0.26, Ink.MARK, 0.05),
    ]
    return composition_scene(laid, drawing, shapes)
