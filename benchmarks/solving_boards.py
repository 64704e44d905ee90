"""The boards of benchmarks/solving.py and benchmarks/certificates.py."""

import json
import random
import sys
from pathlib import Path

from lemmata.formats import read_puzzle
from lemmata_checkers.graphs import GridGraph
from lemmata_checkers.grid import Cell, all_cells, all_edges, components, heading
from lemmata_checkers.loops import passes, segments_of, trace
from lemmata_checkers.tiles import Composition
from lemmata_spec.small_loops import outline
from lemmata_spec.tmetacell import GADGETS

CORPUS = Path(__file__).parents[2] / "shared" / "corpus" / "puzzles.jsonl"


def corpus():
    """Each puzzle, and whether its solution is unique."""
    if not CORPUS.is_file():
        print("The corpus in ../shared is absent, so its rows are left out.", file=sys.stderr)
        return []
    entries = map(json.loads, CORPUS.read_text().splitlines())
    return [(read_puzzle(e.get("url") or e["tatham_id"])[0], e["unique"]) for e in entries]


def gadget_boards():
    """Boards of 20x20 to 50x50 cells, from each shipped set of tiles but the 13x13 one."""
    sets = [gadget.tiles for name, gadget in GADGETS.items() if name != "remlen-paper"]
    return [
        tiled(tiles, side, seed=side)
        for tiles in sets
        for side in range(2, 11, 2)
        if 20 <= side * tiles.size <= 50
    ]


def tiled(tiles, side, seed):
    """A board of side by side tiles, laid along a random Hamiltonian cycle. The side is even."""
    chance, poses = random.Random(seed), {}
    for before, here, after in passes(random_cycle(side, chance)):
        way_in, way_out = heading(here, before), heading(here, after)
        fit = [pose for pose, t in tiles.copies.items() if way_in in t.ins and way_out in t.outs]
        poses[here] = chance.choice(fit)
    rows = tuple(tuple(poses[Cell(r, c)] for c in range(side)) for r in range(side))
    return Composition(tiles, rows).board


def one_cycle(side, chance):
    """A graph that is one Hamiltonian cycle and nothing more."""
    return GridGraph(side, side, segments_of(random_cycle(side, chance)))


def random_cycle(side, chance):
    """The outline of a random spanning tree of the grid of half the side."""
    half = side // 2
    faces = {Cell(2 * r, 2 * c) for r, c in all_cells(half, half)}
    beside = {cell: [] for cell in all_cells(half, half)}
    edges = all_edges(half, half)
    for a, b in chance.sample(edges, len(edges)):
        if b not in next(components([a], beside.get)):
            beside[a].append(b)
            beside[b].append(a)
            faces.add(Cell(a.row + b.row, a.col + b.col))
    return trace(outline(faces))[0]
