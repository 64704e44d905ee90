"""What `gadget check` is given: gadget files, folders of them, shipped names, and tiles as URLs."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from lemmata.formats import read_puzzle
from lemmata.formats.puzzles import holds_puzzle
from lemmata.formats.sources import short_name, text_of
from lemmata.fragments.inputs import Ported, check_puzzle, from_board, from_file
from lemmata.library import library
from lemmata_checkers.board import Board, LoopKind
from lemmata_checkers.errors import BadInput
from lemmata_checkers.puzzles import KINDS
from lemmata_checkers.tiles import TileSet, ports
from lemmata_spec.ascii import write_board
from lemmata_spec.fragments.settings import sort_of
from lemmata_spec.gadget_file import SUFFIX, is_gadget_file, read_gadget
from lemmata_spec.gadget_file.reading import VERSION
from lemmata_spec.tiles.gadget import Gadget


@dataclass(frozen=True)
class Details:
    """What a gadget file says and a bare board cannot."""

    exits: str | None = None
    merges: str | None = None
    symmetries: str | None = None
    forced: str | None = None
    ports: tuple[str, ...] = ()
    formulas: tuple[str, ...] = ()


@dataclass(frozen=True)
class Loaded:
    """A set of tiles, as it was read."""

    gadget: Gadget
    text: str | None = None  # of the gadget file, if it came from one


def expand(argument: str) -> list[str]:
    """A folder stands for the gadget files in it and below it."""
    if not os.path.isdir(argument):
        return [argument]
    found = (path for path in Path(argument).rglob("*") if path.suffix.lower() == SUFFIX)
    files = sorted(str(path) for path in found if not path.is_dir())
    if not files:
        raise BadInput(f"there is no {SUFFIX} file in this folder")
    return files


def load_gadget(argument: str, details: Details, kind: Any = None) -> Loaded | Ported:
    """If a `kind` is given, the gadget must be of that puzzle."""
    loaded = _load(argument, details, kind)
    if isinstance(loaded, Loaded):
        check_puzzle(loaded.gadget.tiles.kind, kind)
    return loaded


def kinds_with(own: Any) -> Mapping[str, LoopKind]:
    """The loop puzzles that a gadget file may name."""
    return KINDS | ({own.name: own} if isinstance(own, LoopKind) else {})


def _load(argument: str, details: Details, kind: Any) -> Loaded | Ported:
    if argument == "-" or os.path.exists(argument):
        text = text_of(argument)
    elif holds_puzzle(argument):
        text = argument
    elif re.fullmatch(r"[-\w ]+", argument):
        return _without_details(Loaded(_shipped(argument)), details)
    else:
        shipped = ", ".join(library().shipped("gadget"))
        raise BadInput(f"no such file, and not a puzz.link URL or one of {shipped}")
    if sort_of(text):
        return _without_details(from_file(argument, text, kind), details)
    if details.ports and not (kind or holds_puzzle(text) or is_gadget_file(text)):
        raise BadInput("this is no link or pzprv3 file; for an ASCII board, name its --kind")
    if is_gadget_file(text) or not (kind or holds_puzzle(text)):
        return _without_details(Loaded(read_gadget(text, kinds_with(kind)), text), details)
    board = read_puzzle(text, kind)[0]
    if details.ports or details.formulas or not isinstance(board, Board):
        gadget = from_board(board, details.ports, details.formulas)
        if details != Details(ports=details.ports, formulas=details.formulas):
            raise BadInput(f"{board.problem.title} is no loop puzzle, so it takes only --port")
        if not details.ports:
            title = board.problem.title
            raise BadInput(f"a fragment of {title} needs its ports, as in --port a=0,2")
        return Ported(gadget)
    name = "tile" if text is argument else Path(short_name(argument)).stem
    return Loaded(_from_board(board, name, details))


def _shipped(name: str) -> Gadget:
    try:
        gadget: Gadget = library().find("gadget", name)
    except BadInput as error:
        raise BadInput(f"no such file, and {error}".replace(" and no FILE.py:NAME", "")) from None
    return gadget


def _without_details(loaded: Loaded | Ported, details: Details) -> Loaded | Ported:
    """A gadget that says all of itself takes no details."""
    if details.ports or details.formulas:
        raise BadInput("--port and --expect are for a board; this gadget has its own")
    if details != Details():
        raise BadInput(
            "--exits, --forced, --merges and --symmetries are for a URL; this gadget has its own"
        )
    return loaded


def _from_board(board: Board, name: str, details: Details) -> Gadget:
    """The options are read as the lines of a gadget file that they stand for."""
    if board.kind.walled and details.merges is None:
        raise BadInput(
            "a URL cannot say which parts merge with those of the next tile; add --merges none, "
            "--merges rest (all that hold no exit), or stretches, as in --merges 'north, west 0-2'"
        )
    if any(text is not None and not text.strip() for text in (details.exits, details.symmetries)):
        raise BadInput("--exits and --symmetries cannot be empty")
    exits, merges, symmetries = (
        " ".join((text or "").split())
        for text in (details.exits, details.merges, details.symmetries)
    )
    ways = [_sides(part) for part in re.split(r"(?i)\bto\b|-?>", exits or "W, E, S", maxsplit=1)]
    keys = ["exits"] if len(ways) == 1 else ["in", "out"]
    rest = merges.lower() == "rest"
    lines = [
        f"lemmata gadget {VERSION}",
        f"name: {name if re.fullmatch(r'[-_. a-zA-Z0-9]*[a-zA-Z]', name) else 'tile'}",
        f"puzzle: {board.kind.name}",
        "provenance: ours",
        f"symmetries: {symmetries or 'turn'}",
        "tile",
        *(f"{key}: {way}" for key, way in zip(keys, ways, strict=True)),
        *([f"merges: {'none' if rest else merges}"] if details.merges is not None else []),
        *([f"forced: {' '.join(details.forced.split())}"] if details.forced is not None else []),
        write_board(board),
    ]
    try:
        gadget = read_gadget("\n".join(lines), {board.kind.name: board.kind})
    except BadInput as error:
        cause = re.sub(r"^line [0-9]+: ", "", str(error))
        raise BadInput(f"in --exits, --forced, --merges or --symmetries: {cause}") from None
    if not rest:
        return gadget
    tile = gadget.tiles.tiles[0]
    exit_cells = set(map(tile.exit_cell, tile.exits))
    sealed = {cell for part in board.regions if part & exit_cells for cell in part}
    rim = frozenset(port for port in ports(tile.shape) if port[0] in sealed)
    tiles = TileSet((replace(tile, rim=rim),), gadget.tiles.turn, gadget.tiles.mirror)
    return replace(gadget, tiles=tiles)


def _sides(text: str) -> str:
    """`WES` is short for `W, E, S`."""
    return ", ".join(text.strip()) if re.fullmatch(r"(?i) *[nesw]{1,4} *", text) else text
