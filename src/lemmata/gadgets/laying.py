"""Random compositions of a set of tiles."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random

from lemmata_checkers.graphs import GridGraph, hamiltonian_cycles
from lemmata_checkers.grid import Cell, Segments, Side, all_cells, all_edges, heading
from lemmata_checkers.loops import passes, trace
from lemmata_checkers.tiles import Composition, Pose, TileSet

TRIES = 50


def laid_along_cycles(
    tiles: TileSet, rows: int, cols: int, count: int, random: Random
) -> Iterator[tuple[Composition, Segments]]:
    """Compositions, each laid at random along a Hamiltonian cycle, with no repeats."""
    grid = GridGraph(rows, cols, frozenset(all_edges(rows, cols)))
    cycles, seen = list(hamiltonian_cycles(grid)) if count else [], set()
    for _ in range(count if cycles else 0):
        cycle = random.choice(cycles)
        fitting = {
            here: [
                pose
                for pose, tile in tiles.copies.items()
                if (way := (heading(here, before), heading(here, after))) in tile.ways
                and tile.allows(*way)
            ]
            for before, here, after in passes(trace(cycle)[0][:: random.choice((1, -1))])
        }
        laid = _fit(tiles, rows, cols, fitting, random) if all(fitting.values()) else None
        if laid and (laid.poses, cycle) not in seen:
            seen.add((laid.poses, cycle))
            yield laid, cycle


def laid_at_random(tiles: TileSet, rows: int, cols: int, random: Random) -> Composition | None:
    """Most such compositions have no Hamiltonian cycle. None if no tiles were found to fit."""
    return _fit(tiles, rows, cols, dict.fromkeys(all_cells(rows, cols), tiles.poses), random)


def _fit(
    tiles: TileSet, rows: int, cols: int, choices: Mapping[Cell, Sequence[Pose]], random: Random
) -> Composition | None:
    """One of its choices for each place, such that neighbours fit, if a few tries find that."""
    for _ in range(TRIES):
        at: dict[Cell, Pose] = {}
        for place, poses in choices.items():
            beside = [(s, tiles.copies[at[place.step(s)]]) for s in Side if place.step(s) in at]
            fitting = [p for p in poses if all(tiles.copies[p].fits(*other) for other in beside)]
            if not fitting:
                break
            at[place] = random.choice(fitting)
        else:
            lines = (tuple(at[Cell(r, c)] for c in range(cols)) for r in range(rows))
            return Composition(tiles, tuple(lines))
    return None
