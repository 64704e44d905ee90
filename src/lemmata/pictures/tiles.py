"""The scenes of tiles, of the paths through them, and of boards laid from them."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from lemmata.pictures import puzzles
from lemmata.pictures.geometry import (
    ANSWER,
    WALL,
    arrowhead,
    blocks,
    centre,
    frame,
    strokes,
)
from lemmata.pictures.scene import (
    Areas,
    Ink,
    Inset,
    Lines,
    Polyline,
    Scene,
    Shape,
    Spot,
    captioned,
    in_rows,
    moved,
    stacked,
    wall,
)
from lemmata.pictures.symbols import symbols
from lemmata_checkers.description import RegionRules
from lemmata_checkers.grid import Cell, Segments, Side, edge
from lemmata_checkers.tiles import Composition, Route, Tile, TileSet, ports

IN_A_ROW = 4


def tiles_scene(tiles: TileSet, routes: Iterable[Route] = ()) -> Scene:
    """Each tile bare, and then with each path through it."""
    rows, routes = [], list(routes)
    for index, tile in enumerate(tiles.tiles):
        name = f"tile {index + 1}" if len(tiles.tiles) > 1 else "tile"
        scenes = [captioned(tile_scene(tile), name) if routes else tile_scene(tile)]
        scenes += [captioned(scene, ends) for ends, scene in route_scenes(tiles, index, routes)]
        rows += in_rows(scenes, IN_A_ROW, 0.2)
    return stacked(rows, f"{tiles.kind.title} tiles of {tiles.shape[0]}x{tiles.shape[1]}")


def route_scenes(tiles: TileSet, index: int, routes: Iterable[Route]) -> list[tuple[str, Scene]]:
    """One tile's routes, each with the name of its pair of exits. Those of a pair are together."""
    tile, scenes = tiles.tiles[index], []
    paths = (route.cells for route in routes if route.tile == index)
    for path in sorted(paths, key=lambda path: (path[0], path[-1], path)):
        start, end = tile.side_at(path[0]), tile.side_at(path[-1])
        walk = (path[0].step(start), *path, path[-1].step(end))
        name = start.name + (" to " if tile.directed else " and ") + end.name
        scenes.append((name, tile_scene(tile, [walk])))
    return scenes


def tile_scene(tile: Tile, walks: Sequence[Sequence[Cell]] = ()) -> Scene:
    """A walk begins and ends just beyond the border.

    Regions that merge with those of the next tile are tinted, and have no wall on that side.
    """
    board = tile.board
    unwalled = {cell for cell, side in ports(tile.shape) if (cell, side) not in tile.rim}
    merging = [c for region in board.regions if not region.isdisjoint(unwalled) for c in region]
    rules = board.kind.description
    regional = rules.regions != RegionRules() or rules.numbered_regions or rules.in_region
    steps = frozenset(edge(a, b) for walk in walks for a, b in pairwise(walk))
    used = [s for s in Side if edge(tile.exit_cell(s), tile.exit_cell(s).step(s)) in steps]
    stubs = [(_outside(tile, s, 0.5), _outside(tile, s, 1.0)) for s in Side if s in tile.exits]
    rim = sorted(edge(cell, cell.step(side)) for cell, side in tile.rim)
    shapes: list[Shape] = [
        Areas(blocks(merging if board.kind.walled and regional else ()), Ink.MERGING),
        *puzzles.grounds(board),
        *puzzles.rulings(board),
        Lines([frame(*tile.shape)], Ink.SHADE, 0.035),
        Lines([wall(pair) for pair in rim], Ink.BLACK, WALL),
        Lines(stubs, Ink.SHADE, WALL),
        Areas(_arrows(tile, [side for side in Side if side not in used], 0.17), Ink.SHADE),
        Lines(strokes(steps), Ink.ANSWER, ANSWER),
        Areas(_arrows(tile, used, 0.25), Ink.ANSWER),
        *symbols(board),
    ]
    title = f"A {board.kind.title} tile" + (", with a path through it" if walks else "")
    return puzzles.padded(board, shapes, 0.8, title)


def composition_scene(
    composition: Composition, drawing: Segments | None = None, more: Sequence[Shape] = ()
) -> Scene:
    """The composed board, with dashes where its tiles meet, and `more` drawn over it."""
    board, (rows, cols) = composition.board, composition.tiles.shape
    scene = puzzles.puzzle_scene(board, drawing)
    seams: list[Polyline] = [((0, r), (board.cols, r)) for r in range(rows, board.rows, rows)]
    seams += [((c, 0), (c, board.rows)) for c in range(cols, board.cols, cols)]
    margin = (scene.width - board.cols) / 2
    over = puzzles.padded(board, [Lines(seams, Ink.SHADE, 0.05, dashed=True), *more], margin, "")
    return Scene(scene.width, scene.height, (*scene.shapes, Inset(over, (0, 0))), scene.title)


def _outside(tile: Tile, side: Side, distance: float) -> Spot:
    """The spot this far out from the middle of the side's exit cell."""
    return moved(centre(tile.exit_cell(side)), side, distance)


def _arrows(tile: Tile, sides: Iterable[Side], size: float) -> list[Polyline]:
    heads = []
    for side in sides:
        if tile.directed and side in tile.exits:
            near, far = _outside(tile, side, 0.45), _outside(tile, side, 1.45)
            heads.append(arrowhead(*((far, near) if side in tile.ins else (near, far)), size))
    return heads
