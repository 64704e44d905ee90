"""Why the Coq checker refused some tiles: a `verdict` of Checker.v as a sentence."""

import re

from lemmata_checkers.grid import Cell, Side, heading
from lemmata_checkers.tiles import TileSet

LARGER = "a larger `--effort` may decide it"
SENTENCES = {
    "Misdrawn": "{tile} does not fill its rectangle",
    "NotSealed": "{tile} has a region that merges across tiles, or that has two numbers",
    "BadRoutes": "{tile} does not have one path, which never meets itself, for each pair of exits",
    "ExitsApart": "it lays any tile beside any other, and some exits then do not line up",
    "NoCover": "some vertex has no tile in any pose that the set allows",
    "MayBeMissed": "nothing within {tile} alone makes the loop visit it",
    "Strays": "seen one tile at a time, the loop may cross the border of {tile} at {crossings}",
    "OtherPath": "seen one tile at a time, the loop may take an unlisted path through {tile}",
    "Undecided": "the search for other paths through {tile} ran out; " + LARGER,
    "LabelsOpen": "the automaton's states do not close up round the path {way} of {tile}",
    "ConditionOpen": "on the path {way} of {tile}, a condition at {cell} may fail beside some tile",
}


def reason(tiles: TileSet, printed: str) -> str:
    found = re.search(r"= (\w+)\s*(\d*)", printed)
    if found is None or found[1] not in SENTENCES:
        return f"its verdict is {' '.join(printed.split())}"
    # Each two cells that Coq prints are an arc, and one across the border is named by its side.
    cells = [Cell(int(r), int(c)) for r, c in re.findall(r"(-?\d+),\s*(-?\d+)", printed)]
    arcs, inside = list(zip(cells[::2], cells[1::2], strict=False)), tiles.tiles[0].board.has
    ports = [(a, heading(a, b)) if inside(a) else (b, heading(b, a)) for a, b in arcs]
    names = dict.fromkeys(
        f"{side.name}{cell.col if side in (Side.N, Side.S) else cell.row}" for cell, side in ports
    )
    pose = tiles.poses[int(found[2] or 0)]
    tile = f"tile {pose.tile + 1}" if len(tiles.tiles) > 1 else "the tile"
    tile += ", mirrored" * pose.mirrored + f", turned {90 * pose.turns} degrees" * bool(pose.turns)
    sentence = SENTENCES[found[1]].format(
        tile=tile,
        crossings=", ".join(names),
        way=f"{ports[0][1].name} to {ports[-1][1].name}" if ports else "",
        cell=cells[-1] if cells else "",
    )
    out_of_budget = re.search(r"\btrue\b", printed)
    return f"{sentence}; {LARGER}" if out_of_budget else sentence
