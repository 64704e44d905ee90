"""Times `find_gadget` from nothing, for locally unique tiles.

By default it leaves out Remembered Length, which takes minutes: name the puzzles to choose them.
"""

import argparse
import os
import time

from lemmata import find_gadget
from lemmata.shards import Runner

# Each puzzle's size, and the seconds that it may take on two cores.
TARGETS = {"waterwalk": (5, 60), "nothing": (7, 600), "remlen": (5, 600)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("puzzles", nargs="*", default=["waterwalk", "nothing"])
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1, 2])
    parser.add_argument("--jobs", type=int, default=2)
    arguments = parser.parse_args()
    print("| Puzzle | Size | Seed | Tiles found | Wall (s) | CPU (s) | Target (s) |")
    print("|---|---|--:|--:|--:|--:|--:|")
    for name in arguments.puzzles:
        size, target = TARGETS[name]
        for seed in arguments.seeds:
            start, used = time.monotonic(), sum(os.times()[:4])
            runner = Runner(arguments.jobs)
            gadget = find_gadget(name, size, unique=True, seed=seed, runner=runner).gadget
            wall, cpu = time.monotonic() - start, sum(os.times()[:4]) - used
            found = len(gadget.tiles.tiles) if gadget else 0
            figures = f"{found} | {wall:.1f} | {cpu:.1f} | {target}"
            print(f"| {name} | {size}x{size} | {seed} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
