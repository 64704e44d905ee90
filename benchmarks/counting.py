"""Hamiltonian cycles of full grids, against Graphillion. Each count has a process of its own."""

import os
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from statistics import geometric_mean

from lemmata_checkers.graphs import GridGraph
from lemmata_checkers.grid import all_edges


def lemmata(side):
    import lemmata.counting.packed  # noqa: F401 (imports are not timed, here or for the peer)
    from lemmata.counting import count

    return measured(lambda: count(GridGraph(side, side, frozenset(all_edges(side, side)))))


def graphillion(side):
    from graphillion import GraphSet

    def count():
        # Reading order gives the narrowest frontier.
        edges = [(a.row * side + a.col, b.row * side + b.col) for a, b in all_edges(side, side)]
        GraphSet.set_universe(edges, traversal="as-is")
        return GraphSet.cycles(is_hamilton=True).len()

    return measured(count)


def measured(count):
    start = time.process_time()
    total = count()
    seconds = time.process_time() - start
    return total, seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main():
    os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
    print("| Grid | Cycles | Lemmata | Graphillion | Ratio |\n|---|---|---|---|---|")
    ratios = []
    for side in map(int, sys.argv[1:] or (12, 14)):
        with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
            ours, theirs = (pool.submit(way, side).result() for way in (lemmata, graphillion))
        if ours[0] != theirs[0]:
            sys.exit(f"the counts differ at {side}x{side}: {ours[0]} and {theirs[0]}")
        ratios.append(theirs[1] / ours[1])
        costs = " | ".join(f"{seconds:.2f} s, {mib:,.0f} MiB" for _, seconds, mib in (ours, theirs))
        print(f"| {side}x{side} | {ours[0]:,} | {costs} | {ratios[-1]:.1f}x |")
    print(f"| Geometric mean | | | | {geometric_mean(ratios):.1f}x |")


if __name__ == "__main__":
    main()
