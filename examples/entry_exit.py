"""Entry Exit. The loop visits every cell, and enters each region exactly once."""

from collections import Counter
from pathlib import Path

from lemmata import (
    Description,
    LoopKind,
    RegionRules,
    Violation,
    edge,
    everywhere,
    gadget_reduction,
    no_crossing,
    passes,
    read_gadget,
    unvisited,
)


def every_cell_visited(board, loop):
    return unvisited(board.cells, loop, "cell")


def regions_entered_once(board, loop):
    entered = (here for before, here, _ in passes(loop) if edge(before, here) in board.walls)
    entries = Counter(board.region_of[cell] for cell in entered)
    for region in board.regions:
        if entries[region] != 1:
            message = f"the loop enters this region {entries[region]} times"
            yield Violation("entries", message, tuple(sorted(region)))


ENTRY_EXIT = LoopKind(
    "entry-exit",
    "Entry Exit",
    rules=(no_crossing, every_cell_visited, regions_entered_once),
    description=Description(
        must_visit=everywhere, regions=RegionRules(fewest_crossings=2, most_crossings=2)
    ),
    walled=True,
)

# lemmata gadget find examples/entry_exit.py --size 5 --unique
TILE = Path(__file__).with_suffix(".gadget").read_text(encoding="utf-8")
REDUCTION = gadget_reduction(read_gadget(TILE, {ENTRY_EXIT.name: ENTRY_EXIT}))
