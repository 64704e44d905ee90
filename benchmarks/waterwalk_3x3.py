"""Is any 3x3 Water Walk tile a T-metacell, with clues of any size?

A sound tile has a solution on the 2x2 ring that is one path in every tile. That solution bounds the
clues: a cell may hold `?` only if all four tiles visit it, and a number only if that is the length
of its section in all four. So the search starts from the fullest clues that each such drawing
allows, and refutes them on whole boards. A stray solution stays one when clues are taken away, so
it settles every weaker tile too. A missing solution does not, and each weaker tile is tried.
"""

import sys
import time
from collections import Counter, defaultdict
from contextlib import suppress
from functools import cache
from itertools import chain, combinations, product
from random import Random

from lemmata import (
    ANY,
    WATER_WALK,
    Board,
    Cell,
    Composition,
    Pose,
    Side,
    Square,
    Tile,
    TileSet,
    Undecided,
    Visit,
    all_cells,
    check_gadget,
    solutions,
    write_board,
)
from lemmata.gadgets.laying import laid_along_cycles
from lemmata_checkers.grid import around
from lemmata_checkers.loops import cut, passes, segments_of
from lemmata_checkers.puzzles import solves
from lemmata_spec.small_loops import outline
from lemmata_spec.tiles.gadget import faithful

WEST, EAST, SOUTH = Cell(1, 0), Cell(1, 2), Cell(2, 1)
RECENT = 60
CELLS = all_cells(3, 3)
DRY, WET = WATER_WALK.grounds
# The ring that passes every tile from its W exit to its S exit.
PINWHEEL = (Pose(0, 3), Pose(0, 0)), (Pose(0, 2), Pose(0, 1))
CLOCKWISE = Cell(0, 1), Cell(1, 1), Cell(1, 0), Cell(0, 0)
DETOURS = [outline(faces) for n in (1, 2) for faces in combinations(all_cells(5, 5), n)]


def main() -> None:
    start, tally, strays = time.process_time(), Counter(), []
    for grounds in map("".join, product(DRY + WET, repeat=9)):
        # A tile is sound just if its mirror image is.
        if grounds <= "".join(grounds[3 * r + 2 - c] for r, c in CELLS):
            tally["patterns of ground and water"] += 1
            settle(grounds, tally, strays)
    print("| 3x3 Water Walk | Count |\n|---|---|")
    for name in dict.fromkeys([*tally, "proved", "unknown"]):
        print(f"| {name} | {tally[name]} |")
    print(f"| processor seconds | {time.process_time() - start:.0f} |")


def settle(grounds, tally, strays):
    drawn = fullest_clues(grounds)
    waiting, seen, settled = sorted(drawn, key=strength), set(), []
    while waiting:
        clues = waiting.pop()
        if clues in seen or any(is_weaker(clues, other) for other in settled):
            continue
        seen.add(clues)
        if not solves_long_rings(grounds, clues):
            # Only a tile that is weaker in one of the clues to blame can do better.
            blamed = clues
            for at in [*range(9)] * 2:
                if blamed[at] and not solves_long_rings(grounds, weakened(blamed, at)):
                    blamed = weakened(blamed, at)
            tally["refuted by a missing solution"] += 1
            waiting += [below(clues, blamed, at) for at in range(9) if blamed[at]]
            waiting.sort(key=strength)
            continue
        tiles = tile_set(grounds, clues)
        rings = [four for other in drawn if is_weaker(clues, other) for four in drawn[other]]
        if not strays_nearby(tiles, rings) and not has_small_stray(tiles, strays):
            result = check_gadget(tiles)
            found = result.counterexample
            if found is None:
                print(result.verdict, write_board(tiles.tiles[0].board), sep="\n", file=sys.stderr)
            if found is None or found.solution is None:
                tally["refuted by a missing solution" if found else result.verdict] += 1
                waiting = sorted([*waiting, *one_weaker(clues)], key=strength)
                continue
            strays.insert(0, (found.composition.poses, found.solution))
        tally["refuted by a stray solution"] += 1
        settled.append(clues)


@cache
def solves_long_rings(grounds, clues):
    """Whether rings of 2x7 tiles can be solved with one path in each tile.

    Such a loop has over 36 cells, so with a number on it, it is not dry all the way round.
    """
    squares = dict(zip(CELLS, map(Square, grounds, clues), strict=True))
    automaton = WATER_WALK.description.automaton(frozenset(k for k in clues if k and k > 0))
    needed = {cell for cell in CELLS if squares[cell].clue}

    @cache
    def after(state, start, end):
        reached = set()
        for way in filter(needed.issubset, paths((start,), end)):
            states = {state}
            for cell in way:
                visit = Visit(squares[cell], Side.E, Side.E, False)
                states = {t for s in states for t in automaton.step(s, visit)} - automaton.once
            reached |= states
        return reached

    def closes(first, word):
        states = {first}
        for ends in word:
            states = {t for s in states for t in after(s, *ends)}
        return first in states

    corners, sides = [(WEST, SOUTH), (SOUTH, EAST)], [(WEST, EAST), (EAST, WEST)]
    words = (([corner] * 2 + [side] * 5) * 2 for corner, side in product(corners, sides))
    return all(any(closes(first, word) for first in automaton.states) for word in words)


def strays_nearby(tiles, rings):
    """Whether one of these solutions of the ring can be rerouted, round two faces, into a stray."""
    laid = Composition(tiles, PINWHEEL)
    for four in rings[:12]:
        turned = (
            (at, PINWHEEL[at.row][at.col], way) for at, way in zip(CLOCKWISE, four, strict=True)
        )
        ring = segments_of(
            [laid.cell(at, pose.cell(c, 3)) for at, pose, way in turned for c in way]
        )
        if not solves(laid.board, ring) or not faithful(laid, ring):
            raise RuntimeError("the drawing that gave these clues does not solve the ring")
        if any(solves(laid.board, ring ^ d) and not faithful(laid, ring ^ d) for d in DETOURS):
            return True
    return False


def has_small_stray(tiles, strays):
    """Recent strays are tried first, and then a few boards, which is quicker than a whole check."""
    boards = cache(lambda poses: Composition(tiles, poses).board)
    for stray in strays[:RECENT]:
        if solves(boards(stray[0]), stray[1]):
            strays.insert(0, strays.pop(strays.index(stray)))
            return True
    rng = Random(0)
    rings = [laid for laid, _ in laid_along_cycles(tiles, 2, 2, 60, rng)]
    others = (
        Composition(tiles, tuple(tuple(rng.choices(tiles.poses, k=cols)) for _ in range(rows)))
        for rows, cols in [(1, 2), (2, 2), (2, 2), (2, 3)] * 12
    )
    for laid in chain(others, rings):
        with suppress(Undecided):
            for solution in solutions(laid.board, 6, conflicts=2000):
                if not faithful(laid, solution):
                    strays.insert(0, (laid.poses, solution))
                    return True
    return False


def fullest_clues(grounds):
    """For each drawing on the ring in which every tile is passed from its W exit to its S exit."""
    ground = dict(zip(CELLS, grounds, strict=True))
    ways = [way for way in paths((WEST,), SOUTH) if WET * 3 not in "".join(map(ground.get, way))]
    found = defaultdict(list)
    for four in product(ways, repeat=4):
        loop = tuple(cell for way in four for cell in way)
        text = "".join(map(ground.get, loop))
        if four[0] == min(four) and WET * 3 not in text + text[:2]:
            sections = cut(loop, [before != here for before, here, _ in passes(text)])
            lengths = {cell: [] for cell in CELLS}
            for section in (s for s in sections if ground[s[0]] == DRY):
                for cell in section:
                    lengths[cell].append(len(section))
            found[tuple(map(fullest_clue, lengths.values()))].append(four)
    return found


def fullest_clue(lengths):
    return None if len(lengths) < 4 else lengths[0] if len(set(lengths)) == 1 else ANY


@cache
def paths(path, end):
    if path[-1] == end:
        return [path]
    onward = (cell for cell in around(path[-1]) if cell in CELLS and cell not in path)
    return [way for cell in onward for way in paths((*path, cell), end)]


def tile_set(grounds, clues):
    squares = list(map(Square, grounds, clues))
    return TileSet((Tile(Board(WATER_WALK, (squares[:3], squares[3:6], squares[6:]))),))


def strength(clues):
    return sum((clue is not None) + (clue not in (None, ANY)) for clue in clues), repr(clues)


def is_weaker(clues, other):
    return all(a in (None, b) or (a == ANY and b) for a, b in zip(clues, other, strict=True))


def one_weaker(clues):
    return [weakened(clues, at) for at, clue in enumerate(clues) if clue is not None]


def below(clues, blamed, at):
    return (*clues[:at], weakened(blamed, at)[at], *clues[at + 1 :])


def weakened(clues, at):
    return (*clues[:at], None if clues[at] == ANY else ANY, *clues[at + 1 :])


if __name__ == "__main__":
    main()
