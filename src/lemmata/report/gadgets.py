"""The page of a gadget check, and the figures of a gadget's tiles and paths."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from lemmata.formats import link
from lemmata.fragments.running import PortResult
from lemmata.gadgets.figures import MOST_PATHS, change_figures, counterexample_figures
from lemmata.gadgets.regression import Checked
from lemmata.gadgets.result import GadgetResult
from lemmata.library import library
from lemmata.pictures.figures import Figure, figure_of
from lemmata.pictures.tiles import route_scenes, tile_scene
from lemmata.report.folder import ReportFolder
from lemmata.report.fragments import port_section
from lemmata.report.page import write_page
from lemmata_checkers.tiles import Route
from lemmata_spec.tiles.gadget import Gadget


class GadgetFigures(NamedTuple):
    gadget: Gadget
    tiles: list[list[Figure]]  # each tile bare, and then with each of its paths
    left_out: int


class CheckEntry(NamedTuple):
    drawn: GadgetFigures
    result: GadgetResult
    counterexample: list[Figure]
    survivors: list[Figure]
    changed: list[Figure]  # the paths gained and lost, against the table in the gadget's file
    provenance: str | None
    certificates: list[str]

    @property
    def holds(self) -> bool:
        return self.result.verdict == "proved" and not self.changed


def write_gadgets(
    folder: Path | str,
    results: Iterable[Checked | tuple[Gadget, GadgetResult]],
    ported: Iterable[PortResult] = (),
) -> Path:
    """Write `index.html` and `certificates/`, and give the path of the page."""
    report = ReportFolder(Path(folder))
    named = (x if isinstance(x, Checked) else Checked(x[0].name, *x) for x in results)
    checks = [_entry(report, checked) for checked in named]
    sections = [port_section(report, result) for result in ported]
    return write_page(report, "gadgets.html", library().files.runs, checks=checks, ported=sections)


def gadget_figures(gadget: Gadget, routes: Iterable[Route]) -> GadgetFigures:
    tiles, listed, left_out = [], sorted(routes), 0
    for index, tile in enumerate(gadget.tiles.tiles):
        own = [route for route in listed if route.tile == index]
        left_out += len(own[MOST_PATHS:])
        name = f"Tile {index + 1}" if len(gadget.tiles.tiles) > 1 else "The tile"
        scenes = route_scenes(gadget.tiles, index, own[:MOST_PATHS])
        bare = figure_of(tile_scene(tile), name, link(tile.board))
        tiles.append([bare, *(figure_of(scene, ends) for ends, scene in scenes)])
    return GadgetFigures(gadget, tiles, left_out)


def _entry(report: ReportFolder, checked: Checked) -> CheckEntry:
    gadget, result = checked.gadget, checked.result
    if result.verdict == "unknown":
        report.keep_certificates(gadget.name)
    tiles = result.tiles.tiles
    survivors = [
        figure_of(tile_scene(tiles[s.tile], s.walks), f"Tile {s.tile + 1}: {s.name}")
        for s in result.survivors[:MOST_PATHS]
    ]
    return CheckEntry(
        gadget_figures(gadget, result.routes),
        result,
        counterexample_figures(result.counterexample) if result.counterexample else [],
        survivors,
        change_figures(gadget, checked.change) if checked.change else [],
        checked.provenance,
        [report.add_certificate(gadget.name, result.certificate)] if result.certificate else [],
    )
