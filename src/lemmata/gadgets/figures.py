"""The figures that show what is wrong with a set of tiles."""

from lemmata.gadgets.regression import Change
from lemmata.gadgets.result import Counterexample
from lemmata.pictures.compositions import marked_scene, scene_legend
from lemmata.pictures.figures import Figure, figure, figure_of
from lemmata.pictures.tiles import route_scenes
from lemmata_spec.domain import View
from lemmata_spec.tiles.gadget import Gadget

# A tile with more paths than this would make a page that no browser opens.
MOST_PATHS = 300


def change_figures(gadget: Gadget, change: Change) -> list[Figure]:
    return [
        figure_of(scene, f"{how}: tile {index + 1}, {ends}")
        for how, routes in (("Lost", change.lost), ("Gained", change.gained))
        for index in range(len(gadget.tiles.tiles))
        for ends, scene in route_scenes(gadget.tiles, index, sorted(routes)[:MOST_PATHS])
    ]


def counterexample_figures(found: Counterexample) -> list[Figure]:
    laid = found.composition
    graph = f"The graph of {laid.rows}x{laid.cols} tiles"
    board = "Their board, with a solution"
    if found.cycle is not None:
        graph += ", with a Hamiltonian cycle"
        board = "Their board, with the crossings that this cycle needs"
    caption = f"{board}. {scene_legend(laid, found.strays)}"
    composed = figure_of(marked_scene(laid, found.drawing, found.strays), caption, found.url)
    return [figure(View(laid.graph, found.cycle, caption=graph)), composed]
