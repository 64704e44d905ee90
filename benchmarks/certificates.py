"""Certificates: their sizes, and the time to make and to verify them.

Give it the folder that `lemmata audit --out` wrote to time that too.
"""

import gc
import json
import random
import sys
import time
from pathlib import Path
from statistics import median

from solving_boards import corpus, one_cycle

from lemmata.solving import certify, solve
from lemmata_checkers.encoding.moves import moves_of
from lemmata_spec.papers import REDUCTIONS
from lemmata_spec.replay import replay
from lemmata_spec.verify import verify


def main():
    unique = [puzzle for puzzle, is_unique in corpus() if is_unique]
    print(
        "| Uniqueness of | Puzzles | Median size | Largest | Making all | Verifying all | A byte |"
    )
    print("|---" * 7 + "|")
    row("Slant corpus", [p for p in unique if p.name == "slant"])
    row("Loop puzzles of the corpus", [p for p in unique if p.name != "slant"])
    for side in 4, 8, 16, 32:
        board = REDUCTIONS["waterwalk"].build(one_cycle(side, random.Random(0)))
        row(f"Water Walk tiles, {board.rows}x{board.cols}", [board])
    for folder in sys.argv[1:]:
        replays, seconds = timed(lambda f=folder: list(replay([Path(f, "certificates")])))
        accepted = sum(found.verdict == "accepted" for found in replays)
        print(
            f"\nThe audit's certificates: {accepted} of {len(replays)} accepted in {seconds:.1f} s"
        )


def row(name, puzzles):
    if not puzzles:
        return
    sizes, making, verifying = zip(*map(measured, puzzles), strict=True)
    size = f"{median(sizes) / 1000:,.0f} kB | {max(sizes) / 1000:,.0f} kB"
    times = (
        f"{sum(making):.2f} s | {sum(verifying):.2f} s | {sum(verifying) / sum(sizes) * 1e9:.0f} ns"
    )
    print(f"| {name} | {len(puzzles)} | {size} | {times} |", flush=True)


def measured(puzzle):
    def make():
        return json.dumps(certify(puzzle, solve(puzzle).found), separators=(",", ":"))

    text, making = timed(make)
    sentence, verifying = timed(lambda: verify(json.loads(text)))
    if not sentence.endswith("has exactly 1 solution."):
        sys.exit(sentence)
    return len(text), making, verifying


def timed(work):
    moves_of.cache_clear()
    gc.collect()
    start = time.process_time()
    return work(), time.process_time() - start


if __name__ == "__main__":
    main()
