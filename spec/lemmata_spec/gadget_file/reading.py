"""From the text of a gadget file to its value. The file names its puzzle, and never runs code."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, get_args

from lemmata_checkers.board import LoopKind
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import Cell, Side
from lemmata_checkers.puzzles import KINDS
from lemmata_checkers.tiles import Colour, Port, Route, Tile, TileSet, ports
from lemmata_spec.ascii import layouts, read_layout
from lemmata_spec.ascii.keyed import KeyedLines
from lemmata_spec.ascii.layouts import Line
from lemmata_spec.tiles.gadget import Gadget, Provenance, pairs

VERSION = 1
MAX_CHARACTERS, MAX_TILES, MAX_SIZE = 2_000_000, 64, 51
HEADER = re.compile(r"\s*lemmata\s+gadget\s+(\S+)", re.IGNORECASE)
FILE_KEYS = ("name", "puzzle", "provenance", "note", "symmetries", "table")
TILE_KEYS = ("exits", "in", "out", "forced", "colour", "merges", "path")
COMPASS = {"north": Side.N, "east": Side.E, "south": Side.S, "west": Side.W}
SIDES = COMPASS | {side.name.lower(): side for side in Side}


def read_gadget(text: str, kinds: Mapping[str, LoopKind] = KINDS) -> Gadget:
    head, *sections = _sections(text)
    if not 1 <= len(sections) <= MAX_TILES:
        raise BadInput(f"a gadget file holds 1 to {MAX_TILES} tiles, each under a line `tile`")
    kind = _kind(head.one("puzzle"), kinds)
    tiles = [_tile(section, kind) for section in sections]
    symmetries = set(_words(head.one("symmetries"), ("turn", "mirror", "none")))
    if "none" in symmetries and len(symmetries) > 1:
        raise head.one("symmetries").fault("`none` stands alone")
    routes = frozenset(
        Route(index, read_path(line, tile))
        for index, (section, tile) in enumerate(zip(sections, tiles, strict=True))
        for line in section.all("path")
    )
    table = _word(head.one("table"), ("complete", "partial")) if head.all("table") else ""
    return Gadget(
        head.one("name").text,
        TileSet(tuple(tiles), "turn" in symmetries, "mirror" in symmetries),
        _word(head.one("provenance"), get_args(Provenance)),
        " ".join(line.text for line in head.all("note")),
        routes if routes or table else None,
        table != "partial",
    )


def is_gadget_file(text: str) -> bool:
    return any(HEADER.fullmatch(line.text) for line in layouts.lines_of(text))


def _sections(text: str) -> list[KeyedLines]:
    """The head of the file, then each tile. What stands above the header is a title."""
    if len(text) > MAX_CHARACTERS:
        raise BadInput(f"a gadget file has at most {MAX_CHARACTERS:,} characters")
    raw = text.splitlines()
    sections: list[KeyedLines] = []
    for line in layouts.lines_of(text):
        setting = re.match(r"\s*(path\b|[a-z]+(?=\s*:))\s*:?(.*)", line.text, re.IGNORECASE)
        if header := HEADER.fullmatch(line.text):
            if header[1] != str(VERSION):
                raise line.fault(f"this is version {header[1][:20]}; only {VERSION} can be read")
            if sections:
                raise line.fault("a second gadget begins here; give each a file of its own")
            sections.append(KeyedLines(line, FILE_KEYS, raw))
        elif not sections:
            continue
        elif re.fullmatch(r"\s*tile(\s+[0-9]+)?\s*:?", line.text, re.IGNORECASE):
            sections.append(KeyedLines(line, TILE_KEYS, raw))
        elif setting:
            sections[-1].add(line, setting[1].lower().replace("color", "colour"), setting[2])
        elif len(sections) == 1:
            raise line.fault("expected `key: value`, or a line `tile` above the drawing")
        else:
            sections[-1].drawing.append(line)
    if not sections:
        raise BadInput(f"a gadget file begins with the line `lemmata gadget {VERSION}`")
    return sections


def _kind(line: Line, kinds: Mapping[str, LoopKind]) -> LoopKind:
    # Only if the user gives no kind can a shipped name be taken without a look at all the others.
    if line.text in kinds and len(kinds) == len(KINDS) and kinds[line.text] is KINDS.get(line.text):
        return kinds[line.text]
    for name, kind in reversed(list(kinds.items())):
        if line.text.lower() in (name.lower(), kind.title.lower()):
            return kind
    known = ", ".join(kinds)
    raise line.fault(f"{line.text[:40]!r} is none of {known}; give your own with --kind FILE.py")


def _tile(section: KeyedLines, kind: LoopKind) -> Tile:
    if not section.drawing:
        raise section.start.fault("this tile has no drawing")
    # Blank lines keep the numbering of the file in any complaint about the drawing.
    margin = min(len(line.text) - len(line.text.lstrip()) for line in section.drawing)
    drawn = {line.number: line.text[margin:] for line in section.drawing}
    board = read_layout(kind, "\n".join(drawn.get(n, "") for n in range(1, max(drawn) + 1)))[0]
    if max(board.rows, board.cols) > MAX_SIZE:
        raise section.start.fault(f"a tile has at most {MAX_SIZE} cells a side")
    directed = bool(section.all("in") or section.all("out"))
    if directed and section.all("exits"):
        raise section.one("exits").fault("give `exits:`, or `in:` and `out:`, but not both")
    ins, outs = (_exits(section.one(key if directed else "exits")) for key in ("in", "out"))
    offsets = frozenset((s, at) for s, at in (*ins.items(), *outs.items()) if at is not None)
    forced = SIDES[_word(section.one("forced"), SIDES)] if section.all("forced") else None
    colour = _word(section.one("colour"), get_args(Colour)) if section.all("colour") else None
    if kind.walled and not section.all("merges"):
        raise section.start.fault("say which parts merge across tiles, as in `merges: none`")
    if section.all("merges") and not kind.walled:
        raise section.one("merges").fault(f"{kind.title} has no walls, and so no parts to merge")
    shape = board.rows, board.cols
    rim = set(ports(shape)) - set(_merging(section, shape)) if kind.walled else set()
    try:
        return Tile(board, frozenset(rim), frozenset(ins), frozenset(outs), offsets, forced, colour)
    except BadInput as error:
        raise section.start.fault(str(error)) from None


def _exits(line: Line) -> dict[Side, int | None]:
    """Each side, and the row or column that follows it, as in `W1`."""
    exits: dict[Side, int | None] = {}
    for word, number in re.findall(r"([^ ,;][^ ,;0-9]*) ?([0-9]*)", line.text) or [(line.text, "")]:
        side = SIDES[_word(line._replace(text=word), SIDES)]
        at = int(number[:9]) if number else None
        if exits.setdefault(side, at) != at:
            raise line.fault(f"the exit {side.name} is given twice")
    return exits


def _merging(section: KeyedLines, shape: tuple[int, int]) -> Iterator[Port]:
    line = section.one("merges")
    if line.text.lower() == "none":
        return
    rows = [row for row in section.drawing if "=" not in row.text]
    picture = layouts.read([row for row in rows if row.text.strip().lower() != "full"])
    letters = {(r, c): t[:1] for r, (_, row) in enumerate(picture.rows) for c, t in enumerate(row)}
    for item in filter(None, map(str.strip, re.split("[,;]", line.text))):
        found = [port for port in ports(shape) if letters.get(port[0]) == item]
        stretch = re.fullmatch(r"([a-z]+) ?(?:([0-9]{1,4})(?: ?- ?([0-9]{1,4}))?)?", item.lower())
        if stretch and stretch[1] in COMPASS:
            side = [port for port in ports(shape) if port[1] == COMPASS[stretch[1]]]
            first, last = int(stretch[2] or 0), int(stretch[3] or stretch[2] or len(side) - 1)
            found = side[first : last + 1] if last < len(side) else []
        if not found:
            raise line.fault(f"{item[:20]!r} is no letter on the border, or stretch as `west 0-2`")
        yield from found


def read_path(line: Line, tile: Tile) -> tuple[Cell, ...]:
    found = re.fullmatch(r"(\w+) to (\w+) ?:((?: ?[nesw][0-9]{0,2},?)+)", line.text.lower())
    if not found or found[1] not in SIDES or found[2] not in SIDES:
        raise line.fault("expected a path such as `path W to S: E2 S2`")
    start, end = SIDES[found[1]], SIDES[found[2]]
    if (start, end) not in tile.ways or not tile.allows(start, end):
        raise line.fault(f"the exits of this tile allow no path from {start.name} to {end.name}")
    cells = [tile.exit_cell(start)]
    for letter, steps in re.findall(r"([nesw])([0-9]*)", found[3]):
        for _ in range(int(steps or 1)):
            cells.append(cells[-1].step(SIDES[letter]))
        if not tile.board.has(cells[-1]) or len(cells) > 2 * tile.size**2:
            raise line.fault("this path does not fit in the tile")
    if cells[-1] != tile.exit_cell(end):
        raise line.fault(f"this path ends at {cells[-1]}, and not at the exit {end.name}")
    return tuple(cells if (start, end) in pairs(tile) else reversed(cells))


def _words(line: Line, allowed: Iterable[str]) -> list[str]:
    words = re.findall(r"[^ ,;]+", line.text.lower()) or [line.text]
    for word in words:
        if word not in allowed:
            raise line.fault(f"{word[:20]!r} is none of {', '.join(allowed)}")
    return words


def _word(line: Line, allowed: Iterable[str]) -> Any:
    word, *more = _words(line, allowed)
    if more:
        raise line.fault(f"give just one of {', '.join(allowed)}")
    return word
