"""Changes each shipped tile in one cell, wall or number, and tries the verdicts on whole boards.

    python benchmarks/gadget_mutants.py [--sample N] [NAME...]      N = 0 takes every mutant

Each `proved` is tried on random compositions up to 4x4, whose solutions the whole-board solver
lists. The same trial is run on the refuted mutants, to show how much it notices.
"""

import argparse
import json
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from math import inf, prod
from pathlib import Path
from random import Random

from lemmata.files import write_text
from lemmata.gadgets import GadgetResult, check_gadget
from lemmata.gadgets.laying import laid_along_cycles
from lemmata.solving import solutions
from lemmata_checkers.description import Square
from lemmata_checkers.errors import BadInput, Undecided
from lemmata_checkers.graphs import hamiltonian_cycles
from lemmata_checkers.grid import Side, all_cells, all_edges, edge
from lemmata_checkers.tiles import Composition, Tile, TileSet, ports
from lemmata_spec.gadget_file import write_gadget
from lemmata_spec.tiles.gadget import Gadget, crossings, draw_cycle, faithful
from lemmata_spec.tmetacell import GADGETS

SHAPES = (1, 2), (2, 2), (2, 3), (3, 3), (3, 4), (4, 4)
MOST_SOLUTIONS, CONFLICTS = 40, 20_000
# The whole-board solver cannot fill the large regions of these tiles, so only drawings are checked.
LARGEST_SOLVED = 11
SAMPLES = {"waterwalk": 25, "waterwalk-paper": 25, "nothing": 6, "nothing-paper": 4, "remlen": 4}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--sample", type=int)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="save outcomes, and resume")
    parser.add_argument("--timeout", type=float, default=inf, help="seconds for each set")
    options = parser.parse_args()
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)
    print(
        "| Set | Mutants | Tried | Proved | Refuted | Unknown | Boards solved | Wrong | Noticed |"
    )
    print("|---|--:|--:|--:|--:|--:|--:|--:|--:|")
    for name in options.names or GADGETS:
        sample = SAMPLES.get(name, 1) if options.sample is None else options.sample
        tally = study(GADGETS[name], sample, options.keep, options.timeout)
        columns = "mutants", "tried", "proved", "refuted", "unknown", "boards", "wrong", "noticed"
        print(f"| `{name}` | {' | '.join(f'{tally[c]:,}' for c in columns)} |", flush=True)
    print(f"\n{time.process_time():.0f} s of CPU")


def study(
    gadget: Gadget, sample: int, keep: Path | None = None, timeout: float = inf
) -> Counter[str]:
    everything, deadline = list(mutants(gadget.tiles)), time.monotonic() + timeout
    Random(0).shuffle(everything)
    tally = Counter(mutants=len(everything))
    for number, tiles in enumerate(everything[: sample or None]):
        saved = keep and keep / f"{gadget.name}-{number}.json"
        if saved and saved.exists():
            tally.update(json.loads(saved.read_text()))
        elif time.monotonic() < deadline:
            mutant = replace(gadget, tiles=tiles)
            tally.update(outcome := trial(mutant, Random(number)))
            if saved:
                write_text(saved, json.dumps(outcome))
            if saved and (outcome.get("unknown") or outcome.get("wrong")):
                write_text(saved.with_suffix(".gadget"), write_gadget(mutant))
    return tally


def trial(mutant: Gadget, random: Random) -> dict[str, int]:
    result = check_gadget(mutant)
    if result.verdict == "unknown":
        return {"tried": 1, "unknown": 1}
    solved, fault = whole_boards(result, random)
    if result.verdict == "refuted":
        return {"tried": 1, "refuted": 1, "noticed": int(fault is not None)}
    return {"tried": 1, "proved": 1, "boards": solved, "wrong": int(fault is not None)}


def mutants(tiles: TileSet) -> Iterator[TileSet]:
    """Each different set that is one change away and still makes boards."""
    for index, tile in enumerate(tiles.tiles):
        for changed in dict.fromkeys(filter(None, _changed(tile))):
            if changed != tile:
                yield replace(
                    tiles, tiles=(*tiles.tiles[:index], changed, *tiles.tiles[index + 1 :])
                )


def whole_boards(result: GadgetResult, random: Random, each: int = 2) -> tuple[int, str | None]:
    """How many boards were solved, and the first way in which one contradicts `proved`."""
    tiles, solved = result.tiles, 0
    gadget = Gadget("", tiles, routes=result.routes, complete=result.complete)
    for rows, cols in SHAPES:
        boards = [laid for laid, _ in laid_along_cycles(tiles, rows, cols, each, random)]
        for _ in range(each):
            poses = [tuple(random.choices(list(tiles.copies), k=cols)) for _ in range(rows)]
            boards.append(Composition(tiles, tuple(poses)))
        for laid in boards:
            cycles = list(hamiltonian_cycles(laid.graph))
            if any(laid.board.violations(draw_cycle(gadget, laid, cycle)) for cycle in cycles):
                return solved, f"the table fails on a cycle of {laid.poses}"
            if tiles.size > LARGEST_SOLVED:
                continue
            try:
                found = list(solutions(laid.board, MOST_SOLUTIONS, conflicts=CONFLICTS))
            except Undecided:
                continue
            solved += 1
            if not all(faithful(laid, drawing) for drawing in found):
                return solved, f"a solution strays on {laid.poses}"
            expected = {cycle: _product(gadget, laid, cycle) for cycle in cycles}
            counted = Counter(crossings(laid, drawing) for drawing in found)
            if result.complete and len(found) < MOST_SOLUTIONS and counted != expected:
                return solved, f"the count is wrong on {laid.poses}"
            if result.complete and len(found) > sum(expected.values()):
                return solved, f"there are too many solutions on {laid.poses}"
    return solved, None


def _product(gadget: Gadget, laid: Composition, cycle: frozenset) -> int:
    counts = []
    for place in all_cells(laid.rows, laid.cols):
        pose = laid.poses[place.row][place.col]
        used = frozenset(side for side in Side if edge(place, place.step(pose.side(side))) in cycle)
        counts.append(len(gadget.table[pose.tile, used]))
    return prod(counts)


def _changed(tile: Tile) -> Iterator[Tile | None]:
    board, kind = tile.board, tile.board.kind

    def with_board(**changes: object) -> Tile | None:
        try:
            return replace(tile, board=replace(board, **changes))
        except BadInput:  # a region would have two numbers
            return None

    def with_squares(new: dict) -> Tile | None:
        span = range(tile.size)
        return with_board(squares=[[new.get((r, c), board[r, c]) for c in span] for r in span])

    for cell in board.cells:
        for ground in kind.grounds:
            yield with_squares({cell: Square(ground)}) if ground != board[cell].ground else None
    # A number belongs to a region if regions are numbered, and otherwise to a cell.
    for holder in (
        board.regions if kind.description.numbered_regions else [{c} for c in board.cells]
    ):
        first = min(holder)
        ground, clue = board.reads(first)
        for number in (None, 1, 2, 3, *((clue - 1, clue + 1) if clue else ())):
            if ground in kind.numbered and number not in (0, clue):
                blank = dict.fromkeys(holder, Square(ground))
                yield with_squares(blank | {first: Square(ground, number)})
    if kind.walled:
        for wall in all_edges(tile.size, tile.size):
            yield with_board(walls=board.walls ^ {wall})
        for port in ports(tile.size):
            yield replace(tile, rim=tile.rim ^ {port})
        # A cell goes over to the region of a neighbour.
        for cell in board.cells:
            beside = board.neighbours(cell)
            for region in dict.fromkeys(board.region_of[b] for b in beside):
                if cell not in region:
                    walls = board.walls | {edge(cell, b) for b in beside}
                    yield with_board(walls=walls - {edge(cell, b) for b in beside if b in region})


if __name__ == "__main__":
    main()
