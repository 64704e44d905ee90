"""Solving a puzzle and deciding uniqueness, against clingo and CP-SAT, on one thread each.

Every run starts from a fresh board and empty caches, and includes building the model. Only
Lemmata's includes checking the answer by the rules. Each time is the least of three.
"""

import gc
import random
import sys
import time
from dataclasses import replace
from statistics import geometric_mean

from solving_boards import corpus, gadget_boards, one_cycle
from solving_peers import with_clingo, with_cpsat

from lemmata.solving import solve
from lemmata_checkers.encoding.moves import members, moves_of
from lemmata_checkers.measuring import conditions
from lemmata_spec.icewalk.construction import ICEWALK

RUNS = 3


def main():
    puzzles = [puzzle for puzzle, _ in corpus()]
    slants = [p for p in puzzles if p.name == "slant" and min(p.rows, p.cols) >= 20]
    loops, tiled = [p for p in puzzles if p.name != "slant"], gadget_boards()
    print("| Work | Boards | Lemmata | Peer | Ratio | Worst | Best |\n" + "|---" * 7 + "|")
    compare("Slant corpus, 20x20 and up", slants, "clingo", with_clingo)
    both = compare("Loop puzzles of the corpus", loops, "CP-SAT", with_cpsat)
    both += compare("Gadget boards, 20x20 to 50x50", tiled, "CP-SAT", with_cpsat)
    row("The last two together", both, "CP-SAT")
    for side, count in (4, 200), (10, 5):
        each = reduction_boards(side, count)
        print(f"\nIce Walk boards of {side}x{side} graphs: {each:.2f} ms each")


def compare(work, boards, name, peer):
    times = []
    for board in boards:
        (ours, found), (theirs, wanted) = timed(with_lemmata, board), timed(peer, board)
        if found != wanted:
            sys.exit(f"{found} solutions, not {wanted}, on {board.rows}x{board.cols} {board.name}")
        times.append((ours, theirs))
    if times:
        row(work, times, name)
    return times


def row(work, times, name):
    ours, theirs = (geometric_mean(column) * 1000 for column in zip(*times, strict=True))
    ratios = [b / a for a, b in times]
    spread = f"{theirs / ours:.1f}x | {min(ratios):.1f}x | {max(ratios):.1f}x"
    print(
        f"| {work} | {len(times)} | {ours:.1f} ms | {name}, {theirs:.1f} ms | {spread} |",
        flush=True,
    )


def with_lemmata(board):
    return len(solve(board).found)


def timed(solver, board):
    times = []
    for _ in range(RUNS):
        fresh = replace(board)
        moves_of.cache_clear()
        members.cache_clear()
        conditions.cache_clear()
        # Otherwise whoever is running pays for sweeping the other's objects.
        gc.collect()
        gc.freeze()
        start = time.process_time()
        found = solver(fresh)
        times.append(time.process_time() - start)
        if times[0] > 2:
            break
    return min(times), found


def reduction_boards(side, count):
    """What the audit solves most, with warm caches. Each graph is one Hamiltonian cycle."""
    chance = random.Random(0)
    graphs = (one_cycle(side, chance) for _ in range(count))
    boards = list(map(ICEWALK.build, graphs))
    start = time.process_time()
    if any(solve(board).solutions != "one" for board in boards):
        sys.exit("a board of a graph with one cycle does not have one solution")
    return (time.process_time() - start) / count * 1000


if __name__ == "__main__":
    main()
