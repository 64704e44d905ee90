"""A scene: the shapes of a picture, which SVG and TikZ both draw. A cell is one unit; y is down."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from lemmata_checkers.grid import Cell, Edge, Point, Side

Place = Cell | Point
Spot = tuple[float, float]
Polyline = Sequence[Spot]


class Ink(Enum):
    """Any two that meet in a picture also differ in lightness, so it survives a grey printer."""

    PAPER = "ffffff"
    BLACK = "1a1a1a"
    GRID = "aab2ba"
    SHADE = "6b7178"
    WET = "c4e2f5"
    MERGING = "e6e2d8"
    ANSWER = "c8402b"
    MARK = "ffe08a"


class Lines(NamedTuple):
    polylines: Sequence[Polyline]
    ink: Ink
    width: float
    dashed: bool = False


class Areas(NamedTuple):
    polygons: Sequence[Polyline]
    ink: Ink


class Discs(NamedTuple):
    centres: Sequence[Spot]
    radius: float
    ink: Ink
    outline: float = 0.0  # the width of a black rim


class Label(NamedTuple):
    centre: Spot
    text: str
    size: float
    ink: Ink = Ink.BLACK


@dataclass(frozen=True, repr=False)
class Scene:
    """Later shapes cover earlier ones. Jupyter shows a scene as it is."""

    width: float
    height: float
    shapes: tuple["Lines | Areas | Discs | Label | Inset", ...]
    title: str = ""  # for those who cannot see the picture

    def svg(self) -> str:
        from lemmata.pictures.svg import to_svg

        return to_svg(self)

    def tikz(self) -> str:
        from lemmata.pictures.tikz import to_tikz

        return to_tikz(self)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __repr__(self) -> str:
        return f"<picture: {self.title}>"


class Inset(NamedTuple):
    scene: Scene
    corner: Spot
    scale: float = 1.0


Shape = Lines | Areas | Discs | Label


def moved(spot: Spot, side: Side, distance: float) -> Spot:
    return spot[0] + distance * side.value[1], spot[1] + distance * side.value[0]


def box_round(centre: Spot, reach: float) -> Polyline:
    """A square, from its top left corner round to it again."""
    corners = (-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)
    return [(centre[0] + reach * dx, centre[1] + reach * dy) for dx, dy in corners]


def wall(pair: Edge) -> Polyline:
    """The side that two cells share."""
    a, b = sorted(pair)
    return (b[1], b[0]), (a[1] + 1, a[0] + 1)


def flatten(scene: Scene, corner: Spot = (0, 0), scale: float = 1) -> Iterator[Shape]:
    """The shapes that show, with those of insets moved and scaled into place."""

    def placed(spots: Sequence[Spot]) -> list[Spot]:
        return [(corner[0] + scale * x, corner[1] + scale * y) for x, y in spots]

    for shape in scene.shapes:
        match shape:
            case Inset(inner, at, factor):
                yield from flatten(inner, placed([at])[0], scale * factor)
            case Lines(polylines, ink, width, dashed) if polylines:
                yield Lines([placed(line) for line in polylines], ink, width * scale, dashed)
            case Areas(polygons, ink) if polygons:
                yield Areas([placed(polygon) for polygon in polygons], ink)
            case Discs(centres, radius, ink, outline) if centres:
                yield Discs(placed(centres), radius * scale, ink, outline * scale)
            case Label(centre, text, size, ink):
                yield Label(placed([centre])[0], printable(text), size * scale, ink)


def beside(scenes: Sequence[Scene], title: str, gap: float = 0.6) -> Scene:
    """In a row, with their middles level."""
    height, x, insets = max(scene.height for scene in scenes), 0.0, []
    for scene in scenes:
        insets.append(Inset(scene, (x, (height - scene.height) / 2)))
        x += scene.width + gap
    return Scene(x - gap, height, tuple(insets), title)


def stacked(scenes: Sequence[Scene], title: str, gap: float = 0.4) -> Scene:
    """In a column, with their left sides flush."""
    y, insets = 0.0, []
    for scene in scenes:
        insets.append(Inset(scene, (0, y)))
        y += scene.height + gap
    return Scene(max(scene.width for scene in scenes), y - gap, tuple(insets), title)


def in_rows(scenes: Sequence[Scene], abreast: int, gap: float = 0.6) -> list[Scene]:
    return [beside(scenes[i : i + abreast], "", gap) for i in range(0, len(scenes), abreast)]


def scaled(scene: Scene, factor: float) -> Scene:
    inset = Inset(scene, (0, 0), factor)
    return Scene(scene.width * factor, scene.height * factor, (inset,), scene.title)


def captioned(scene: Scene, caption: str) -> Scene:
    """With a line of text under it. No font is measured, so the width is a generous guess."""
    size = max(0.5, scene.width / 36)
    width = max(scene.width, 0.62 * size * (len(caption) + 1))
    label = Label((width / 2, scene.height + 0.6 * size), caption, size)
    inset = Inset(scene, ((width - scene.width) / 2, 0))
    return Scene(width, scene.height + 1.5 * size, (inset, label), f"{scene.title}: {caption}")


def is_our_picture(content: bytes) -> bool:
    """Whether a file begins and ends as `Scene.svg` or `Scene.tikz` makes it."""
    svg = rb'<svg xmlns=[^<>]* role="img" font-family="Helvetica[^<>]*>\s*<(defs|title)>.*</svg>'
    tikz = rb"% Drawn by Lemmata\..*\\lemmataend"
    return any(re.fullmatch(form, content.strip(), re.DOTALL) for form in (svg, tikz))


def printable(text: str) -> str:
    """Neither XML nor TeX has a place for control characters."""
    return "".join(c if c.isprintable() else " " for c in text)


def number(value: float) -> str:
    return f"{value:.3f}".rstrip("0").rstrip(".")
