"""The picture of any of Lemmata's values."""

from collections.abc import Iterable
from functools import singledispatch
from typing import Any, NamedTuple

from lemmata.formats import link
from lemmata.pictures.puzzles import graph_scene, puzzle_scene
from lemmata.pictures.scene import Areas, Ink, Lines, Place, Scene, beside, captioned, scaled
from lemmata.pictures.tiles import composition_scene, tile_scene, tiles_scene
from lemmata.pictures.views import view_text
from lemmata.plugins import register
from lemmata_checkers.errors import BadInput
from lemmata_checkers.graphs import Graph
from lemmata_checkers.grid import Segments
from lemmata_checkers.puzzle import Puzzle
from lemmata_checkers.puzzles import Drawing
from lemmata_checkers.tiles import Composition, Tile, TileSet
from lemmata_spec.domain import View
from lemmata_spec.gadget_file import Gadget
from lemmata_spec.hamiltonian import Toured

Drawable = Puzzle | Graph | Toured | Tile | TileSet | Composition | Gadget

# A picture smaller than this many cells is enlarged on a page, by up to twice.
SMALL = 4.5
ARROW = Scene(
    1.2,
    0.4,
    (
        Lines([((0.05, 0.2), (0.9, 0.2))], Ink.SHADE, 0.06),
        Areas([((1.2, 0.2), (0.82, 0.03), (0.82, 0.37))], Ink.SHADE),
    ),
)


def picture(
    thing: Any, drawing: Any = None, marks: Iterable[Place] = (), caption: str = ""
) -> Scene:
    """Call `.svg()` or `.tikz()` on it, or let Jupyter show it.

    The drawing is an answer on a puzzle or a cycle in a graph.
    """
    if scene_of.dispatch(type(thing)) is scene_of.dispatch(object):
        register("pictures", type(thing))
    scene = scene_of(thing, drawing, marks)
    return captioned(scene, caption) if caption else scene


def reduction_picture(
    graph: Graph, puzzle: Puzzle, cycle: Segments | None = None, solution: Drawing | None = None
) -> Scene:
    """A graph beside its puzzle. The graph is enlarged to stand up to the board."""
    left, right = graph_scene(graph), puzzle_scene(puzzle, solution)
    factor = max(1.0, 0.6 * min(right.height / left.height, right.width / left.width))
    left = graph_scene(graph, cycle, pen=factor**-0.4)
    arrow = max(1.0, factor / 2)
    parts = [scaled(left, factor), scaled(ARROW, arrow), right]
    return beside(parts, f"{left.title}, beside its puzzle: {right.title}", 0.5 * arrow)


class Figure(NamedTuple):
    """A view, ready for a page. It has a picture, or else text."""

    svg: str
    caption: str
    url: str | None = None
    text: str = ""


def figure(view: View) -> Figure:
    url = link(view.thing) if isinstance(view.thing, Puzzle) else None
    try:
        scene = picture(view.thing, view.drawing, view.marks)
    except BadInput:
        return Figure("", view.caption, url, view_text(view.thing, view))
    return figure_of(scene, view.caption or scene.title, url)


def figure_of(scene: Scene, caption: str, url: str | None = None) -> Figure:
    factor = min(2.0, max(1.0, SMALL / max(scene.width, scene.height)))
    return Figure(scaled(scene, factor).svg(), caption, url)


@singledispatch
def scene_of(thing: Any, drawing: Any, marks: Iterable[Any]) -> Scene:
    """Each type registers its picture, here or in a module `pictures*.py`."""
    raise BadInput(f"there is no picture of a {type(thing).__name__}")


scene_of.register(Puzzle, puzzle_scene)
scene_of.register(Graph, lambda g, cycle, marks: scaled(graph_scene(g, cycle, marks=marks), 1.5))
scene_of.register(Toured, lambda toured, _, marks: scene_of(toured.graph, toured.cycle, marks))
scene_of.register(Composition, lambda laid, drawing, _: composition_scene(laid, drawing))
scene_of.register(Tile, lambda tile, *_: tile_scene(tile))
scene_of.register(TileSet, lambda tiles, *_: tiles_scene(tiles))
scene_of.register(Gadget, lambda gadget, *_: tiles_scene(gadget.tiles, gadget.routes or ()))
