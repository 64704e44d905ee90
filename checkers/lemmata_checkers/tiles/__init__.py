"""T-metacells: rectangular tiles with an exit on each of three sides, and boards laid from them."""

from lemmata_checkers.tiles.poses import Port, Pose, ports
from lemmata_checkers.tiles.sets import Composition, TileSet
from lemmata_checkers.tiles.tile import Colour, Route, Tile, other_colour

__all__ = ["Colour", "Composition", "Port", "Pose", "Route", "Tile", "TileSet"]
__all__ += ["other_colour", "ports"]
