"""From a gadget to the text that `read_gadget` turns back into it."""

import textwrap
from collections.abc import Iterator, Set
from itertools import groupby, pairwise

from lemmata_checkers.grid import Side, heading
from lemmata_checkers.tiles import Route, Tile, ports
from lemmata_spec.ascii import write_board
from lemmata_spec.gadget_file.reading import COMPASS, VERSION
from lemmata_spec.tiles.gadget import Gadget


def write_gadget(gadget: Gadget) -> str:
    tiles = gadget.tiles
    symmetries = ["turn"] * tiles.turn + ["mirror"] * tiles.mirror
    note = textwrap.wrap(gadget.note, 90, break_long_words=False, break_on_hyphens=False)
    lines = [
        f"lemmata gadget {VERSION}",
        f"name: {' '.join(gadget.name.split())}",
        f"puzzle: {tiles.kind.name}",
        f"provenance: {gadget.provenance}",
        *(f"note: {line}" for line in note),
        f"symmetries: {', '.join(symmetries) or 'none'}",
    ]
    if gadget.routes is not None:
        lines.append(f"table: {'complete' if gadget.complete else 'partial'}")
    for index, tile in enumerate(tiles.tiles):
        lines += ["", "tile", *_border(tile), write_board(tile.board).rstrip("\n")]
        lines += [_path(tile, r) for r in sorted(gadget.routes or ()) if r.tile == index]
    return "\n".join(lines) + "\n"


def _border(tile: Tile) -> Iterator[str]:
    if tile.directed:
        yield from (f"in: {_sides(tile, tile.ins)}", f"out: {_sides(tile, tile.outs)}")
    else:
        yield f"exits: {_sides(tile, tile.exits)}"
    if tile.forced:
        yield f"forced: {tile.forced.name}"
    if tile.colour:
        yield f"colour: {tile.colour}"
    if tile.board.kind.walled:
        yield f"merges: {', '.join(_stretches(tile)) or 'none'}"


def _sides(tile: Tile, sides: Set[Side]) -> str:
    offsets = dict(tile.offsets)
    return ", ".join(f"{x}{offsets.get(Side[x], '')}" for x in "NWES" if Side[x] in sides)


def _stretches(tile: Tile) -> Iterator[str]:
    """The longest stretches of the border that have no wall."""
    for name, side in COMPASS.items():
        walled = [port in tile.rim for port in ports(tile.shape) if port[1] == side]
        for wall, run in groupby(range(len(walled)), walled.__getitem__):
            offsets = list(run)
            ends = sorted({offsets[0], offsets[-1]})
            if not wall:
                yield name if len(offsets) == len(walled) else f"{name} {'-'.join(map(str, ends))}"


def _path(tile: Tile, route: Route) -> str:
    headings = groupby(heading(a, b).name for a, b in pairwise(route.cells))
    runs = ((name, len(list(run))) for name, run in headings)
    steps = " ".join(name if length == 1 else f"{name}{length}" for name, length in runs)
    start, end = tile.side_at(route.cells[0]), tile.side_at(route.cells[-1])
    return f"path {start.name} to {end.name}: {steps}"
